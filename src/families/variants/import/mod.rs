//! Reads the game ids and saved games of Solo, from Simon Tatham's puzzle collection, f-puzzles and its
//! links, 16×16 grids in plain text, and packgen's own full levels and compact records.

mod lines;
mod plain;
mod rows;
mod solo;

use serde_json::Value;

use self::lines::TextLevels;
use super::cells::Grid;
use super::export::Puzzle;
use super::layout::usual_box_rows;
use super::level::Level;
use super::params::{Params, SWITCHES};
use super::rules;
use super::solver::Solver;
use crate::base::error::Result;
use crate::families::sudoku_shared::fpuzzles;
use crate::puzzle::Flaw;
use crate::puzzle::import::{ImportLines, LevelText, LevelTexts, json_levels};

/// Ends the message about a level in an unknown form.
const FORMS: &str = "the forms that are read are game ids and saved games of Solo, the JSON and the links of \
    f-puzzles and SudokuPad, 16×16 grids in plain text, and packgen's full levels and compact records; classic puzzles in other forms take `--family sudoku`";

pub(super) fn split(mut source: ImportLines) -> LevelTexts {
    match source.peek() {
        Ok([b'{' | b'[', ..]) => json_levels(source),
        Ok(start) if start.starts_with(b"SAVEFILE:") => {
            Box::new(std::iter::from_fn(move || next_saved_game(&mut source).transpose()))
        }
        Ok(_) => Box::new(TextLevels::new(source)),
        Err(error) => Box::new(std::iter::once(Err(error))),
    }
}

/// A saved game has lines such as `PARAMS  :4:3x3k`, with a key, a length and a value. Its id is the
/// parameters and the description. The player's moves are not needed.
fn next_saved_game(source: &mut ImportLines) -> Result<Option<LevelText>> {
    let mut kind = String::new();
    while let Some((line, text)) = source.next_line()? {
        let mut parts = text.splitn(3, ':').map(str::trim);
        match (parts.next(), parts.nth(1)) {
            (Some("GAME"), Some(game)) if game != "Solo" => {
                let flaw = Flaw::broken(format_args!("this is a saved game of {game:.20}, not of Solo"));
                return Ok(Some(LevelText::new(line, Err(flaw))));
            }
            (Some("PARAMS" | "CPARAMS"), Some(params)) => params.clone_into(&mut kind),
            (Some("DESC"), Some(cells)) if !kind.is_empty() => {
                return Ok(Some(LevelText::new(line, Ok(format!("{kind}:{cells}")))));
            }
            _ => {}
        }
    }
    Ok(None)
}

fn read_json(text: &str) -> Result<Level, Flaw> {
    let json: Value = serde_json::from_str(text).map_err(Flaw::broken)?;
    if json.get("regions").is_some() {
        Puzzle::read(&json)
    } else if json.get("areas").is_some() {
        Level::from_record(text.as_bytes())
    } else if fpuzzles::is_fpuzzles(&json) {
        Level::from_common(fpuzzles::read(&json)?)
    } else {
        Err(Flaw::broken(format_args!("it has no `regions`, `areas` or `grid`; {FORMS}")))
    }
}

pub(super) fn adopt(text: &str, solver: &mut Solver) -> Result<(Params, Level), Flaw> {
    let mut level = if text.trim_start().starts_with('{') {
        read_json(text)?
    } else if let Some(link) = fpuzzles::find_link(text) {
        Level::from_common(fpuzzles::read_link(link)?)?
    } else {
        plain::read_line(text).unwrap_or_else(|| solo::read_id(text))?
    };
    if level.solution == Grid::default() {
        rules::solve(&level, solver)?;
        level.solution = *solver.digits();
    }
    let size = level.size();
    let box_rows = level.layout.box_rows();
    let killer = !level.cages.is_empty();
    let mut params = Params {
        size: size as u32,
        box_rows: box_rows.filter(|_| box_rows != usual_box_rows(size)).map(|rows| rows as u32),
        jigsaw: box_rows.is_none(),
        diagonals: level.layout.diagonals,
        killer,
        max_cage_size: killer.then_some(size as u32),
        house_style: (level.has_uncaged_cells() || !level.constraints.is_empty()).then_some(false),
        ..Params::default()
    };
    for switch in &SWITCHES {
        *(switch.flag)(&mut params) = level.constraints.iter().any(|one| switch.kinds.contains(&one.kind));
    }
    Ok((params, level))
}
