//! Finds the candidates that no complete placement of their digit uses.
//!
//! A *template* places one digit once in every row, column and box that still lacks it. A candidate that
//! is part of no template is *unplaceable*. For example, if the 5 of row 1 can only be in columns 1 and 5,
//! and so can the 5 of row 4, then every template uses both columns in these two rows. Any other 5 in the
//! two columns is unplaceable.
//!
//! Fish, turbot fish, colouring and X-chains reason about one digit alone, so they can only strike
//! unplaceable candidates. Most digits have none, and these strategies skip such a digit.

use std::cell::Cell;

use crate::families::sudoku::bands::CellSet;

/// For each digit, the candidates that were last asked about, and the unplaceable ones among them. A step
/// leaves most digits as they were, so one value of this type is kept for a whole solve.
#[derive(Default)]
pub(super) struct Templates([Cell<(CellSet, CellSet)>; 9]);

impl Templates {
    /// The unplaceable ones among a digit's `candidates`.
    pub fn unplaceable(&self, digit: usize, candidates: CellSet) -> CellSet {
        let (known, unplaceable) = self.0[digit].get();
        // If only unplaceable candidates have gone since the last call, all templates are still there.
        if candidates.is_within(known) && (known - candidates).is_within(unplaceable) {
            return unplaceable & candidates;
        }
        let mut untried = candidates;
        let mut unplaceable = CellSet::NONE;
        while !untried.is_empty() {
            let cell = untried.first();
            let placement =
                complete(candidates - cell.block().cells(), candidates - cell.peers() - unplaceable, untried);
            untried -= cell.as_set();
            match placement {
                Some(cells) => untried -= cells,
                None => unplaceable |= cell.as_set(),
            }
        }
        self.0[digit].set((candidates, unplaceable));
        unplaceable
    }
}

/// Completes a template: it picks a `free` cell in each box that has a cell in `left`, so that no two
/// share a line. It tries the `preferred` cells first, so that each template settles many candidates.
fn complete(left: CellSet, free: CellSet, preferred: CellSet) -> Option<CellSet> {
    if left.is_empty() {
        return Some(CellSet::NONE);
    }
    let block = left.first().block().cells();
    let mut choices = free & block;
    while !choices.is_empty() {
        let cell = if choices.meets(preferred) { choices & preferred } else { choices }.first();
        if let Some(cells) = complete(left - block, free - cell.peers(), preferred) {
            return Some(cells | cell.as_set());
        }
        choices -= cell.as_set();
    }
    None
}
