//! Turns characters into cells.

use crate::base::error::{Error, Result};
use crate::families::sudoku::Shape;

/// The cells of a row or a grid in reading order, with 0 for an empty one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Cells {
    values: [u8; 81],
    /// Goes on counting past the values that fit.
    count: usize,
}

impl Default for Cells {
    fn default() -> Self {
        Self::zeros(0)
    }
}

/// The value that a character stands for.
pub(super) fn value_of(mark: char) -> Option<u8> {
    match mark {
        '0'..='9' => Some(mark as u8 - b'0'),
        '.' | 'x' | 'X' | 'o' | 'O' | '_' | '*' | '?' | '·' | '•' => Some(0),
        _ => is_dash(mark).then_some(0),
    }
}

/// The hyphen, and what word processors turn it into.
pub(super) fn is_dash(mark: char) -> bool {
    matches!(mark, '-' | '\u{2010}'..='\u{2015}' | '−')
}

/// Whether a character only sets cells apart.
pub(super) fn is_frame(mark: char) -> bool {
    mark.is_whitespace() || is_box_drawing(mark) || "|¦!:+/[]\"".contains(mark)
}

pub(super) fn is_box_drawing(mark: char) -> bool {
    ('\u{2500}'..='\u{257f}').contains(&mark)
}

/// Whether a text has more cells in a row than any row or ordinary number, so that it is meant as a
/// whole puzzle.
pub(super) fn holds_a_run(text: &str) -> bool {
    text.split(|mark| value_of(mark).is_none()).any(|run| run.len() >= 16 && run.chars().count() >= 16)
}

impl Cells {
    pub(super) fn zeros(count: usize) -> Self {
        Self { values: [0; 81], count }
    }

    /// The usual line of 81 digits and dots, read without a branch per cell.
    pub(super) fn from_plain_line(line: &str) -> Option<Self> {
        let bytes: &[u8; 81] = line.as_bytes().try_into().ok()?;
        let plain = bytes.iter().fold(true, |plain, &byte| plain & (byte.is_ascii_digit() | (byte == b'.')));
        plain.then(|| Self { values: bytes.map(|byte| byte.saturating_sub(b'0')), count: 81 })
    }

    /// Reads cells and passes over frames. The error names the first other character.
    pub(super) fn from_text(text: &str) -> Result<Self> {
        if let Some(cells) = Self::from_plain_line(text) {
            return Ok(cells);
        }
        let mut cells = Self::default();
        for (position, mark) in (1..).zip(text.chars()) {
            match value_of(mark) {
                Some(value) => cells.push(value),
                None if is_frame(mark) => {}
                None => {
                    return Err(Error::input(format!(
                        "character {position} is {mark:?}, but a cell is a digit, or `.` or `0` if it is empty"
                    )));
                }
            }
        }
        Ok(cells)
    }

    pub(super) fn push(&mut self, value: u8) {
        if let Some(slot) = self.values.get_mut(self.count) {
            *slot = value;
        }
        self.count += 1;
    }

    pub(super) fn extend(&mut self, values: &[u8]) {
        values.iter().for_each(|&value| self.push(value));
    }

    pub(super) fn count(&self) -> usize {
        self.count
    }

    pub(super) fn values(&self) -> &[u8] {
        &self.values[..self.count.min(81)]
    }

    /// Checks that these are all cells of a grid.
    pub(super) fn into_grid(self) -> Result<Self> {
        let shape = Shape::from_cell_count(self.count).ok_or_else(|| {
            Error::input(format!("a puzzle has 81, 36 or 16 cells, but this has {}", self.count))
        })?;
        self.check_digits(shape).map(|()| self)
    }

    pub(super) fn check_digits(&self, shape: Shape) -> Result<()> {
        let size = shape.size();
        match self.values().iter().position(|&value| size < 9 && usize::from(value) > size) {
            None => Ok(()),
            Some(index) => Err(Error::input(format!(
                "cell {} is {}, but {} cells are read as part of a {shape} grid, which has the digits 1 to {size}",
                index + 1,
                self.values[index],
                self.count
            ))),
        }
    }
}
