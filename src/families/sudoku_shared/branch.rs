//! The cases of a branching step, as data. They name only cells, digits and houses, so they fit any Sudoku.

use serde::Serialize;

use super::clues::ClueName;
use super::places::{CellDigit, HouseName};

/// One case: what is supposed, and what follows from it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub(crate) struct Branch {
    /// The candidates that are supposed to be true. There is at least one.
    pub supposed: Vec<CellDigit>,
    /// What follows, in order. The last one is the step's conclusion, or a contradiction.
    pub inferences: Vec<Inference>,
}

/// Some candidates that are false in a branch, and what that leaves in their cell or house.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub(crate) struct Inference {
    /// Digits of one cell, or places of one digit. The true candidates before them rule them out.
    pub off: Vec<CellDigit>,
    /// The only candidate that is then left.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub on: Option<CellDigit>,
    /// The house in which the digit has one place left, or none. Without it, the inference is about a cell.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub house: Option<HouseName>,
    /// The cage or the constraint that rules `off` out. They may then be any candidates of its cells.
    #[serde(flatten)]
    pub clue: Option<ClueName>,
    /// Whether no candidate is left, so that the branch is impossible.
    pub contradiction: bool,
}

/// The first candidate that each branch supposes.
pub(super) fn first_supposed(branches: &[Branch]) -> Vec<CellDigit> {
    branches.iter().filter_map(|branch| branch.supposed.first().copied()).collect()
}

/// All other candidates that the branches suppose.
pub(super) fn later_supposed(branches: &[Branch]) -> Vec<CellDigit> {
    branches.iter().flat_map(|branch| branch.supposed.iter().skip(1).copied()).collect()
}
