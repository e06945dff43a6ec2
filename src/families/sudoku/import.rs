//! Takes in puzzles from any file that `sudoku solve` reads.

use serde::Deserialize;

use super::level::Level;
use super::params::Params;
use super::rules::{AMBIGUOUS, UNSOLVABLE};
use super::{Backtracker, Grid, Outcome, Reader, Solver};
use crate::base::typed;
use crate::puzzle::Flaw;
use crate::puzzle::import::{ImportLines, LevelText, LevelTexts};

pub(super) fn split(source: ImportLines) -> LevelTexts {
    let mut reader = Reader::of_lines(source);
    Box::new(std::iter::from_fn(move || reader.next_or_damaged()).map(|found| {
        Ok(match found? {
            Ok(entry) => LevelText::new(entry.line(), Ok(entry.to_string())),
            Err(fault) => LevelText::new(fault.line, Err(Flaw::broken(fault.cause))),
        })
    }))
}

/// Takes the cells in one line, or a full level. A solution that the level states is kept, so
/// that the checker finds it if it is wrong.
pub(super) fn adopt(text: &str, search: &mut Backtracker) -> Result<(Params, Level), Flaw> {
    #[derive(Deserialize)]
    struct Full {
        puzzle: Grid,
        solution: Option<Grid>,
    }
    let Full { puzzle, solution } = if text.trim_start().starts_with('{') {
        typed::parse(text.as_bytes()).map_err(Flaw::Broken)?
    } else {
        Full { puzzle: text.parse().map_err(Flaw::broken)?, solution: None }
    };
    if puzzle.is_solved() {
        return Err(Flaw::broken("the grid has no empty cell"));
    }
    let solution = match search.solve(&puzzle) {
        Outcome::Solved(found) => solution.unwrap_or(found),
        Outcome::Multiple => return Err(AMBIGUOUS.into()),
        _ => return Err(UNSOLVABLE.into()),
    };
    let params = Params { size: puzzle.shape().size() as u32, ..Params::default() };
    Ok((params, Level { puzzle, solution, hardest: String::new() }))
}
