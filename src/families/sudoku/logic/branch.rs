//! The cases that a branching step goes through.

use serde::Serialize;

use super::candidate::Candidate;
use crate::families::sudoku::House;
use crate::families::sudoku_shared as shared;

/// One case of a [branching](super::Strategy::branches) step: what it supposes, and what follows from that.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Branch {
    /// The candidates that are supposed to be true.
    pub supposed: Vec<Candidate>,
    /// What follows, in order. The last one is the step's conclusion, or a contradiction.
    pub inferences: Vec<Inference>,
}

/// Some candidates that are false in a [`Branch`], and what that leaves in their cell or house.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Inference {
    /// Each of these conflicts with a candidate that the branch has supposed or found true before.
    pub off: Vec<Candidate>,
    /// The only candidate that is then left, which must be true.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub on: Option<Candidate>,
    /// The house in which the digit has one place left, or none. Without it, the inference is about a cell.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub house: Option<House>,
    /// Whether no candidate is left, so that the branch is impossible.
    pub contradiction: bool,
}

impl From<&Branch> for shared::Branch {
    fn from(branch: &Branch) -> Self {
        let entries = |list: &[Candidate]| list.iter().map(|&candidate| candidate.into()).collect();
        let inference = |inference: &Inference| shared::Inference {
            clue: None,
            off: entries(&inference.off),
            on: inference.on.map(Into::into),
            house: inference.house.map(Into::into),
            contradiction: inference.contradiction,
        };
        Self {
            supposed: entries(&branch.supposed),
            inferences: branch.inferences.iter().map(inference).collect(),
        }
    }
}
