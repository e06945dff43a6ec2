//! A level as it ships, and its compact record.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::Grid;
use super::logic::Strategy;
use crate::puzzle::Flaw;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Level {
    pub(super) puzzle: Grid,
    pub(super) solution: Grid,
    /// As the record has it, since a later release may rate otherwise. Empty in a fresh level.
    pub(super) hardest: String,
}

/// The members of a record.
#[derive(Serialize, Deserialize)]
pub(super) struct Record<'a> {
    #[serde(borrow)]
    puzzle: Cow<'a, str>,
    #[serde(borrow)]
    solution: Cow<'a, str>,
    hardest: Cow<'a, str>,
}

impl Level {
    pub(super) fn record(&self, hardest: Option<Strategy>) -> Record<'static> {
        Record {
            puzzle: self.puzzle.to_string().into(),
            solution: self.solution.to_string().into(),
            hardest: hardest.map_or("", Strategy::name).into(),
        }
    }

    pub(super) fn from_record(line: &[u8]) -> Result<Self, Flaw> {
        let record: Record = serde_json::from_slice(line).map_err(Flaw::broken)?;
        let grid = |key: &str, text: &str| {
            text.parse::<Grid>().map_err(|cause| Flaw::broken(format_args!("`{key}`: {cause}")))
        };
        let (puzzle, solution) = (grid("puzzle", &record.puzzle)?, grid("solution", &record.solution)?);
        if solution.shape() != puzzle.shape() || !solution.is_solved() {
            return Err(Flaw::broken(format_args!("`solution` is not a full {} grid", puzzle.shape())));
        }
        Ok(Self { puzzle, solution, hardest: record.hardest.into_owned() })
    }
}
