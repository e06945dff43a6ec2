//! What a step saw when it last ran, so that it can skip the clues whose cells have not changed.

use super::board::VariantBoard;
use crate::families::variants::cells::{Cells, MAX_SIZE};

pub(super) const EVERYWHERE: Cells = Cells([u64::MAX; 4]);

/// Watches which cells are filled.
#[derive(Debug, Default)]
pub(super) struct FillWatch {
    /// The cells that were empty at the last look.
    open: Option<Cells>,
}

impl FillWatch {
    #[inline]
    pub(super) fn forget(&mut self) {
        self.open = None;
    }

    /// The cells that were filled since the last call, or all cells at the first.
    #[inline]
    pub(super) fn changes(&mut self, board: &VariantBoard) -> Cells {
        let open = board.open.cells();
        self.open.replace(open).map_or(EVERYWHERE, |before| before - open)
    }
}

/// Watches the candidates.
#[derive(Debug, Default)]
pub(super) struct CandidateWatch {
    /// Each digit's places at the last look. They are valid only if `has_looked` is set.
    places: [Cells; MAX_SIZE],
    has_looked: bool,
}

impl CandidateWatch {
    #[inline]
    pub(super) fn forget(&mut self) {
        self.has_looked = false;
    }

    /// The cells whose candidates have changed since the last call, or all cells at the first.
    #[inline(always)]
    pub(super) fn changes(&mut self, board: &VariantBoard, size: usize) -> Cells {
        let has_looked = std::mem::replace(&mut self.has_looked, true);
        let mut changed = if has_looked { Cells::NONE } else { EVERYWHERE };
        let open = board.open.cells();
        board.each_digit(
            size,
            #[inline(always)]
            |digit, places| {
                let open_places = places.cells() & open;
                changed |=
                    std::mem::replace(&mut self.places[usize::from(digit) - 1], open_places) ^ open_places;
            },
        );
        changed
    }
}
