//! A digit in a cell, as the public API names it.

use std::fmt;

use serde::Serialize;

use crate::families::sudoku::{Cell, Digit};
use crate::families::sudoku_shared::CellDigit;

/// A digit in a cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Candidate {
    /// The cell.
    pub cell: Cell,
    /// The digit.
    pub digit: Digit,
}

impl From<Candidate> for CellDigit {
    fn from(Candidate { cell, digit }: Candidate) -> Self {
        Self { place: cell.into(), value: digit.get() }
    }
}

/// Writes `r1c5:2`.
impl fmt::Display for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.cell, self.digit)
    }
}
