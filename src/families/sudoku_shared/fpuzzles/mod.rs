//! The JSON of f-puzzles, in which setters exchange Sudoku variants, and the links of SudokuPad that carry it.

mod link;
mod read;
mod write;

pub(crate) use self::link::find_link;
pub(crate) use self::read::{is_fpuzzles, read};
use super::level::CommonLevel;
use crate::puzzle::Flaw;

/// The names of the two export formats.
pub(crate) const JSON: &str = "fpuzzles";
pub(crate) const LINK: &str = "sudokupad";

/// The level in the format [`JSON`] or [`LINK`].
pub(crate) fn line(format: &str, level: &CommonLevel) -> String {
    let json = write::json(level).to_string();
    if format == LINK { link::to_link(&json) } else { json }
}

/// The level in a link. Its `solution` is empty if the link has none.
pub(crate) fn read_link(link: &str) -> Result<CommonLevel, Flaw> {
    let json = serde_json::from_str(&link::to_json(link)?);
    read(&json.map_err(|_| Flaw::broken("the link is cut off or damaged"))?)
}
