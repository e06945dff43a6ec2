//! Takes in puzzles from any file that `sudoku solve` reads, and from f-puzzles and its links.

use serde::Deserialize;

use super::level::Level;
use super::params::Params;
use super::rules::{AMBIGUOUS, UNSOLVABLE};
use super::{Backtracker, Grid, Outcome, Reader, Solver};
use crate::base::error::Result;
use crate::base::typed;
use crate::families::sudoku_shared::digits::symbol;
use crate::families::sudoku_shared::fpuzzles;
use crate::puzzle::import::{ImportLines, LevelText, LevelTexts};
use crate::puzzle::{Flaw, json_levels};

pub(super) fn split(mut source: ImportLines) -> LevelTexts {
    let start = match source.peek() {
        Ok(start) => String::from_utf8_lossy(start).into_owned(),
        Err(error) => return Box::new(std::iter::once(Err(error))),
    };
    if start.split_whitespace().collect::<String>().contains(r#""grid":[[{"#) {
        return json_levels(source);
    } else if start.lines().take(3).any(|line| !line.starts_with('#') && fpuzzles::find_link(line).is_some())
    {
        return Box::new(std::iter::from_fn(move || next_link(&mut source).transpose()));
    }
    let mut reader = Reader::of_lines(source);
    Box::new(std::iter::from_fn(move || reader.next_or_damaged()).map(|found| {
        Ok(match found? {
            Ok(entry) => LevelText::new(entry.line(), Ok(entry.to_string())),
            Err(fault) => LevelText::new(fault.line, Err(Flaw::broken(fault.cause))),
        })
    }))
}

/// The next line that is no comment and no title. One that has no link is handed on too, so that it is rejected.
fn next_link(source: &mut ImportLines) -> Result<Option<LevelText>> {
    while let Some((line, text)) = source.next_line()? {
        let link = fpuzzles::find_link(text);
        if !text.trim_start().starts_with('#')
            && (link.is_some() || text.split_whitespace().any(|word| word.len() > 15))
        {
            return Ok(Some(LevelText::new(line, Ok(link.unwrap_or(text).to_owned()))));
        }
    }
    Ok(None)
}

/// The puzzle in the JSON or the link of f-puzzles, or `None` for any other text.
fn from_fpuzzles(text: &str) -> Result<Option<Grid>, Flaw> {
    let level = match serde_json::from_str(text) {
        Ok(json) if fpuzzles::is_fpuzzles(&json) => fpuzzles::read(&json)?,
        Ok(_) => return Ok(None),
        Err(_) if fpuzzles::find_link(text).is_some() => fpuzzles::read_link(text)?,
        Err(_) => return Ok(None),
    };
    let is_classic = [4, 6, 9].contains(&level.size)
        && !level.has_pieces
        && !level.has_diagonals
        && level.clues().next().is_none();
    if !is_classic {
        return Err(Flaw::broken("it is no classic Sudoku, so import it with `--family variants`"));
    }
    String::from_iter(level.givens.iter().map(|&digit| char::from(symbol(digit))))
        .parse()
        .map(Some)
        .map_err(Flaw::broken)
}

/// Takes the cells in one line, or a full level. A solution that the level states is kept, so
/// that the checker finds it if it is wrong.
pub(super) fn adopt(text: &str, search: &mut Backtracker) -> Result<(Params, Level), Flaw> {
    #[derive(Deserialize)]
    struct Full {
        puzzle: Grid,
        solution: Option<Grid>,
    }
    let Full { puzzle, solution } = if let Some(puzzle) = from_fpuzzles(text)? {
        Full { puzzle, solution: None }
    } else if text.trim_start().starts_with('{') {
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
