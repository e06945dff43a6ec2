//! Finds the candidates that no complete placement of their digit uses.
//!
//! Fish, turbot fish, colouring and X-chains reason about one digit alone, so they can strike
//! nothing else. Most digits have no such candidate, which spares a dozen searches each.

use std::cell::Cell;

use crate::families::sudoku::bands::Cells;

/// The latest answer for each digit. A step leaves most digits alone, so a solve keeps one of these.
#[derive(Default)]
pub(super) struct Templates([Cell<(Cells, Cells)>; 9]);

impl Templates {
    /// Those of a digit's `candidates` that are in no placement.
    pub fn doomed(&self, digit: usize, candidates: Cells) -> Cells {
        let (known, doomed) = self.0[digit].get();
        if candidates.is_within(known) && (known - candidates).is_within(doomed) {
            return doomed & candidates;
        }
        let (mut untried, mut doomed) = (candidates, Cells::NONE);
        while !untried.is_empty() {
            let spot = untried.first();
            let placement =
                complete(candidates - spot.block().cells(), candidates - spot.peers() - doomed, untried);
            untried -= spot.alone();
            match placement {
                Some(cells) => untried -= cells,
                None => doomed |= spot.alone(),
            }
        }
        self.0[digit].set((candidates, doomed));
        doomed
    }
}

/// Picks a `free` cell in each box that has a cell `left`, no two in a line, `preferred` ones first.
fn complete(left: Cells, free: Cells, preferred: Cells) -> Option<Cells> {
    if left.is_empty() {
        return Some(Cells::NONE);
    }
    let block = left.first().block().cells();
    let mut choices = free & block;
    while !choices.is_empty() {
        let spot = if choices.meets(preferred) { choices & preferred } else { choices }.first();
        if let Some(cells) = complete(left - block, free - spot.peers(), preferred) {
            return Some(cells | spot.alone());
        }
        choices -= spot.alone();
    }
    None
}
