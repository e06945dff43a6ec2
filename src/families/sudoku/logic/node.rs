//! A candidate as the chains follow it.

use crate::families::sudoku::bands::{CellId, CellSet};

/// A digit, counted from 0, in a cell.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Node {
    pub digit: u8,
    pub cell: CellId,
}

impl Node {
    pub fn new(digit: usize, cell: CellId) -> Self {
        Self { digit: digit as u8, cell }
    }

    /// The digit in each of these cells.
    pub fn each(digit: usize, cells: CellSet) -> impl Iterator<Item = Self> {
        cells.into_iter().map(move |cell| Self::new(digit, cell))
    }

    pub fn digit(self) -> usize {
        self.digit.into()
    }

    /// Whether at most one of the two can be true.
    pub fn conflicts_with(self, other: Self) -> bool {
        if self.digit == other.digit { self.cell.peers().has(other.cell) } else { self.cell == other.cell }
    }
}
