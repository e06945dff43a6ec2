//! Reads puzzles in the forms that people have them in. No form needs to be named.

pub(super) mod bank;
mod boxed;
mod cells;
mod json;
mod key;
mod line;
mod link;
mod names;
mod progress;
mod reader;
mod rows;
#[cfg(any(test, fuzzing))]
pub(crate) mod samples;
mod source_code;
mod state;
mod table;
#[cfg(test)]
mod tests;
mod variant;
mod xml;

use std::fmt::{self, Display};

use self::cells::Cells;
use self::progress::SavedGame;
pub use self::reader::Reader;
use super::{Grid, GridError};
use crate::base::error::{Error, Result};

/// Ends the message about a file in an unknown form.
const FORMS: &str = "the forms that are read are a puzzle per line, grids of rows (.sdk, .ss), CSV, JSON, \
    arrays of source code, pencil marks, puzzle bank records, links, and files of HoDoKu, OpenSudoku and KSudoku";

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

    /// The same with rows and columns swapped, which turns tall boxes into wide ones.
    pub(crate) fn transposed(&self) -> Self {
        let digits = self.digits();
        let size = digits.len().isqrt();
        let mut cells = Cells::default();
        for cell in 0..digits.len() {
            cells.push(digits[cell % size * size + cell / size]);
        }
        Self { cells, ..*self }
    }
}

/// A character per cell, with `.` for an empty one.
impl Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = Vec::with_capacity(81);
        self.write_line(&mut line);
        f.write_str(std::str::from_utf8(&line).map_err(|_| fmt::Error)?)
    }
}

/// A puzzle, or the fault of a damaged one that leaves the others readable.
type Found = Result<SavedGame, Fault>;

/// What is wrong with a line.
#[derive(Debug, Clone)]
pub(super) struct Fault {
    pub line: u64,
    pub cause: Error,
}

impl Fault {
    fn new(line: u64, cause: impl Display) -> Self {
        Self { line, cause: Error::input(cause) }
    }

    fn in_file(self, name: &str) -> Error {
        self.cause.at_line(name, self.line)
    }
}

/// All puzzles in a text, or the first error with its line and field. `name` stands in messages.
///
/// The text may hold a puzzle per line with a note after it, grids with or without frames (`.sdk`,
/// `.ss`, qqwing), pencil marks, CSV with a puzzle per line or a cell per field, records of the Sudoku
/// Exchange puzzle bank, JSON, arrays of source code, the XML of OpenSudoku and KSudoku, HoDoKu's lines
/// or links. Of a saved game it takes the givens. A puzzle that is marked as a variant is an error.
/// Clashing givens are an error
/// here; use [`Reader`] to go on past them, or for large files.
///
/// # Errors
/// At the first line that cannot be read or has clashing givens, and if there is no puzzle.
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
    let to_grid = |entry: Entry| entry.grid().map_err(|clash| Error::input(clash).at_line(name, entry.line));
    Reader::new(text.as_ref(), name).map(|entry| to_grid(entry?)).collect()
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
