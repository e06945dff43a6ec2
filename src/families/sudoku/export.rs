//! The full level, and the formats with a line per level.

use serde::{Deserialize, Serialize};

use super::level::Level;
use super::logic::{Strategies, explain};
use super::{Grid, Shape, formats};
use crate::base::language::Language;
use crate::base::score::Score;
use crate::families::sudoku_shared::fpuzzles;
use crate::puzzle::{Flaw, play};

/// A Sudoku level as a game uses it. It reads the JSON of a full level.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Puzzle {
    /// The givens.
    pub puzzle: Grid,
    /// The only way to fill the other cells.
    pub solution: Grid,
    /// The [name](super::logic::Strategy::name) of the strategy of its hardest step.
    #[serde(default)]
    pub hardest: String,
}

impl play::sealed::Sealed for Puzzle {}

impl play::Puzzle for Puzzle {
    const FAMILY: &'static str = "sudoku";
}

pub(super) fn full(level: &Level) -> Puzzle {
    Puzzle { puzzle: level.puzzle, solution: level.solution, hardest: level.hardest.clone() }
}

pub(super) fn steps(puzzle: &Grid, allowed: Strategies, language: Language) -> Option<serde_json::Value> {
    let path = explain(puzzle, allowed);
    serde_json::to_value(Vec::from_iter(path.steps().iter().map(|step| step.graded(language)))).ok()
}

pub(super) const LINE_FORMATS: &[&str] = &["sdm", "bank", fpuzzles::JSON, fpuzzles::LINK];

pub(super) fn line(format: &str, level: &Level, score: Score) -> Result<String, Flaw> {
    let puzzle = &level.puzzle;
    match (format, puzzle.shape()) {
        ("sdm", _) => Ok(formats::with_zeros(puzzle)),
        ("bank", Shape::Nine) => Ok(formats::bank::write(puzzle, score)),
        (fpuzzles::JSON | fpuzzles::LINK, _) => Ok(fpuzzles::line(format, &level.common())),
        (_, shape) => Err(Flaw::broken(format_args!("{shape} Sudoku levels have no `{format}` form"))),
    }
}
