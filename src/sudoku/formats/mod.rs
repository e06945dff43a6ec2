//! Reads puzzles in the forms that people have them in. No form needs to be named.

pub(super) mod bank;
mod cells;
mod line;
mod reader;
mod rows;
mod table;
#[cfg(test)]
mod tests;

use self::cells::Cells;
pub use self::reader::Reader;
use super::{Grid, GridError};
use crate::base::error::{Error, Result};

/// A puzzle as it was written down. Its givens may still clash.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Entry {
    line: u64,
    cells: Cells,
}

impl Entry {
    /// The line on which the puzzle starts, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The values in reading order, 0 for an empty cell.
    pub fn digits(&self) -> &[u8] {
        self.cells.values()
    }

    /// The grid, or which of its givens clash.
    pub fn grid(&self) -> Result<Grid, GridError> {
        Grid::from_digits(self.digits())
    }

    /// Appends a character per cell, `.` for an empty one.
    pub(crate) fn write_line(&self, out: &mut Vec<u8>) {
        out.extend(self.digits().iter().map(|&digit| if digit == 0 { b'.' } else { b'0' + digit }));
    }
}

/// What is wrong with a line.
struct Fault {
    line: u64,
    cause: String,
}

/// All puzzles in a text, or the first error with its line and field. `name` stands in messages.
///
/// The text may hold a puzzle per line with a note after it, grids with or without frames (`.sdk`,
/// `.ss`, qqwing), CSV with a puzzle per line or a cell per field, records of the Sudoku Exchange
/// puzzle bank, or JSON lines with a `puzzle`. Clashing givens are an error here; use [`Reader`] to
/// go on past them, or for large files.
///
/// ```
/// let grids = packgen::sudoku::parse("# for Monday\n1.|..\n..|2.\n--+--\n.3|..\n..|.4\n", "week.txt")?;
/// assert_eq!(grids[0].to_string(), "1.....2..3.....4");
///
/// let error = packgen::sudoku::parse("1.....2..3.....4\n1.....2..3.....4.\n", "week.txt").unwrap_err();
/// assert_eq!(error.to_string(), "week.txt:2: a puzzle has 81, 36 or 16 cells, but this has 17");
/// # Ok::<(), packgen::Error>(())
/// ```
pub fn parse(text: impl AsRef<[u8]>, name: &str) -> Result<Vec<Grid>> {
    let to_grid =
        |entry: Entry| entry.grid().map_err(|clash| Error::input(format!("{name}:{}: {clash}", entry.line)));
    Reader::new(text.as_ref(), name).map(|entry| to_grid(entry?)).collect()
}

/// The only puzzle in a text.
pub(crate) fn read_one(text: &str, name: &str) -> Result<Entry> {
    match Reader::new(text.as_bytes(), name).take(2).collect::<Result<Vec<_>>>()?[..] {
        [entry] => Ok(entry),
        _ => Err(Error::input(format!("{name}: there is more than one puzzle"))),
    }
}

/// A line of `.sdm`: a digit per cell, 0 for an empty one.
pub(super) fn with_zeros(puzzle: &Grid) -> String {
    puzzle.digits().iter().map(|&digit| char::from(b'0' + digit)).collect()
}

/// The start of a text in quotes, safe to print.
fn excerpt(text: &str) -> String {
    const LENGTH: usize = 24;
    let start: String = text.chars().take(LENGTH).collect();
    match text.chars().count() {
        0 => "nothing".to_owned(),
        1..=LENGTH => format!("{start:?}"),
        _ => format!("{:?}", start + "…"),
    }
}
