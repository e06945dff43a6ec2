//! A level as it ships, and its compact record.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::Grid;
use super::logic::Strategy;
use crate::families::sudoku_shared::CommonLevel;
use crate::puzzle::Flaw;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Level {
    pub(super) puzzle: Grid,
    pub(super) solution: Grid,
    /// The name of the hardest strategy as the record states it. It is kept as text, because the release
    /// that wrote the record may rate differently. It is empty in a level that was just generated.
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

/// A puzzle and its solution in the form that is drawn and played.
pub(super) fn common_level(puzzle: &Grid, solution: &Grid) -> CommonLevel {
    let shape = puzzle.shape();
    CommonLevel {
        size: shape.size(),
        areas: shape.cells().map(|cell| shape.box_at(cell.row(), cell.column())).collect(),
        has_pieces: false,
        has_diagonals: false,
        cages: Vec::new(),
        constraints: Vec::new(),
        givens: puzzle.digits().to_vec(),
        solution: solution.digits().to_vec(),
    }
}

impl Level {
    pub(super) fn common(&self) -> CommonLevel {
        common_level(&self.puzzle, &self.solution)
    }

    /// The record of the level, whose rating found this `hardest` strategy.
    pub(super) fn record(&self, hardest: Option<Strategy>) -> Record<'static> {
        Record {
            puzzle: self.puzzle.to_line().into(),
            solution: self.solution.to_line().into(),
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
