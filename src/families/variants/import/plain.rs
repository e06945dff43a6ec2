//! Reads 16×16 puzzles in plain text: a line for each puzzle, or a line for each row.

use super::FORMS;
use super::rows::{CELLS, Entry, SIZE};
use crate::families::sudoku_shared::digits::symbol;
use crate::families::variants::layout::Layout;
use crate::families::variants::level::{Level, read_grid};
use crate::puzzle::Flaw;
use crate::puzzle::import::LevelText;

const BOX_ROWS: usize = 4;

/// The rows of a grid that is being read.
pub(super) struct OpenGrid {
    first_line: u64,
    cells: Vec<Entry>,
    /// The first line within it that is no row. It stands for one, so that the next grid starts in its place.
    damaged_line: Option<u64>,
    /// Whether its empty cells are dashes, so that a line of 16 dashes is a row and no border.
    has_dashes: bool,
    /// Whether an empty line has stood within a row of boxes.
    is_spaced_out: bool,
}

impl OpenGrid {
    pub(super) fn new(first_line: u64) -> Self {
        Self { first_line, cells: Vec::new(), damaged_line: None, has_dashes: false, is_spaced_out: false }
    }

    /// Adds the cells of a line, or `None` for a line that cannot be read.
    pub(super) fn push(&mut self, line: u64, text: &str, cells: Option<Vec<Entry>>) {
        self.has_dashes |= text.contains('-');
        if cells.is_none() {
            self.damaged_line.get_or_insert(line);
        }
        self.cells.extend(cells.unwrap_or(vec![Entry::Blank; SIZE]));
    }

    pub(super) fn has_dashes(&self) -> bool {
        self.has_dashes
    }

    /// Takes an empty line, and tells whether the grid goes on after it. Within the last row of boxes such a
    /// line most likely ends a grid that lacks a row, unless the earlier rows were spaced out too.
    pub(super) fn skips_empty_line(&mut self) -> bool {
        let rows = self.cells.len() / SIZE;
        self.is_spaced_out |= rows < SIZE - BOX_ROWS && !rows.is_multiple_of(BOX_ROWS);
        self.is_spaced_out || rows <= SIZE - BOX_ROWS
    }

    pub(super) fn is_complete(&self) -> bool {
        self.cells.len() == CELLS
    }

    /// The grid as a text for [`read_line`].
    pub(super) fn finish(self) -> LevelText {
        let text = if let Some(line) = self.damaged_line {
            Err(Flaw::broken(format_args!(
                "line {line} is no row of a 16×16 grid, which has 16 cells: each is a number up to 16, a letter \
                 up to `p`, or a sign for an empty cell, such as `.`"
            )))
        } else if !self.is_complete() {
            let rows = self.cells.len() / SIZE;
            Err(Flaw::broken(format_args!(
                "a 16×16 grid starts here, but has only {rows} of its rows; {FORMS}"
            )))
        } else {
            digits(&self.cells)
                .map(|digits| digits.into_iter().map(|digit| char::from(symbol(digit))).collect())
        };
        LevelText::new(self.first_line, text)
    }
}

/// The digits from 1 to 16 that the cells stand for, with 0 for an empty one.
fn digits(cells: &[Entry]) -> Result<Vec<u8>, Flaw> {
    let has_number_from =
        |lowest: u8| cells.iter().any(|&cell| matches!(cell, Entry::Number(number) if number >= lowest));
    let has_letter_from = |first: char| {
        cells.iter().any(|&cell| matches!(cell, Entry::Letter(letter) if char::from(b'a' + letter) >= first))
    };
    let has_letters = has_letter_from('a');
    let zeros = cells.iter().filter(|&&cell| cell == Entry::Number(0)).count();
    let has_blanks = cells.contains(&Entry::Blank);
    let mixed = || {
        Flaw::broken(
            "the grid mixes alphabets: its digits must be `1` to `G`, `0` to `f`, `a` to `p`, or the numbers \
             1 to 16, and its empty cells must all be `0`, or none of them",
        )
    };

    if has_letters && !has_number_from(1) {
        return if zeros > 0 && has_blanks { Err(mixed()) } else { Ok(shifted(cells, 0, 1)) };
    }
    if has_letter_from('h') || (has_letters && has_number_from(10)) {
        return Err(mixed());
    }
    let has_sixteen = has_letter_from('g') || has_number_from(16);
    match (zeros, has_blanks, has_sixteen) {
        // Empty cells have a sign of their own, so the `0` is a digit.
        (1.., true, false) => Ok(shifted(cells, 1, 11)),
        (1.., true, true) => Err(mixed()),
        // A puzzle may lack one digit altogether, which could then be the first or the last.
        (0, true, false) if has_number_from(1) => Err(Flaw::broken(
            "the grid has neither `0` nor `G` (16), so its digits could start at 0 or at 1; to have them \
             start at 1, write its empty cells as `0`",
        )),
        (SIZE, false, false) => Err(Flaw::broken(
            "the grid could be a solution in the digits `0` to `f` (15), or a puzzle that lacks only its \
             `G` (16); remove it if it is a solution, and fill in one `G` if it is a puzzle",
        )),
        _ => Ok(shifted(cells, 0, 10)),
    }
}

/// Adds one amount to each number, and another to each letter's place in the alphabet.
fn shifted(cells: &[Entry], to_numbers: u8, to_letters: u8) -> Vec<u8> {
    let digit = |cell: &Entry| match *cell {
        Entry::Blank => 0,
        Entry::Number(number) => number + to_numbers,
        Entry::Letter(letter) => letter + to_letters,
    };
    cells.iter().map(digit).collect()
}

/// The level of a text that [`OpenGrid::finish`] wrote, or `None` for any other text.
pub(super) fn read_line(text: &str) -> Option<Result<Level, Flaw>> {
    let puzzle = read_grid("puzzle", text, SIZE).ok()?;
    if !text.contains('.') {
        return Some(Err(Flaw::broken("the grid has no empty cell")));
    }
    Some(Level::new(Layout::banded(SIZE, BOX_ROWS, false), &[], puzzle))
}
