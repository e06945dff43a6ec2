//! A level as it ships, and its compact record.

use std::borrow::Cow;

use serde::Deserialize;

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

impl Level {
    pub(super) fn write_record(&self, hardest: Option<Strategy>, out: &mut Vec<u8>) {
        out.extend_from_slice(b"\"puzzle\":\"");
        self.puzzle.write_line(out);
        out.extend_from_slice(b"\",\"solution\":\"");
        self.solution.write_line(out);
        out.extend_from_slice(b"\",\"hardest\":\"");
        out.extend_from_slice(hardest.map_or("", Strategy::name).as_bytes());
        out.push(b'"');
    }

    pub(super) fn from_record(line: &[u8]) -> Result<Self, Flaw> {
        #[derive(Deserialize)]
        struct Record<'a> {
            #[serde(borrow)]
            puzzle: Cow<'a, str>,
            #[serde(borrow)]
            solution: Cow<'a, str>,
            hardest: String,
        }
        let record: Record = serde_json::from_slice(line).map_err(Flaw::broken)?;
        let grid = |key: &str, text: &str| {
            text.parse::<Grid>().map_err(|cause| Flaw::broken(format_args!("`{key}`: {cause}")))
        };
        let (puzzle, solution) = (grid("puzzle", &record.puzzle)?, grid("solution", &record.solution)?);
        if solution.shape() != puzzle.shape() || !solution.is_solved() {
            return Err(Flaw::broken(format_args!("`solution` is not a full {} grid", puzzle.shape())));
        }
        Ok(Self { puzzle, solution, hardest: record.hardest })
    }
}
