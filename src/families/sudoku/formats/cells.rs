//! Turns characters into cells.

use crate::base::error::{Error, Result};
use crate::families::sudoku::Shape;

/// The cells of a row or a grid in reading order, with 0 for an empty one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Cells {
    values: [u8; 81],
    /// It may be above 81, so that an error can say how many cells there were.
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

/// The value of a field or an array's item. Spreadsheets may write 5 as `5.0`, and each programming
/// language has its own word for an empty cell.
pub(super) fn value_of_word(word: &str) -> Option<u8> {
    let word = word.trim();
    let mut marks = word.strip_suffix(".0").unwrap_or(word).chars();
    match (marks.next(), marks.next()) {
        (None, _) => Some(0),
        (Some(mark), None) => value_of(mark),
        _ => matches!(word, "null" | "NULL" | "None" | "nil" | "undefined" | "nothing" | "Nothing" | "-1")
            .then_some(0),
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
        for &value in values {
            self.push(value);
        }
    }

    pub(super) fn count(&self) -> usize {
        self.count
    }

    pub(super) fn values(&self) -> &[u8] {
        &self.values[..self.count.min(81)]
    }

    /// The number of cells with a digit.
    pub(super) fn filled(&self) -> usize {
        self.values().iter().filter(|&&value| value != 0).count()
    }

    pub(super) fn is_full(&self) -> bool {
        self.values().iter().all(|&value| value != 0)
    }

    /// Whether this is the same grid as `earlier`, but for digits in its empty cells.
    pub(super) fn keeps_digits_of(&self, earlier: &Self) -> bool {
        self.count == earlier.count
            && self.values.iter().zip(earlier.values).all(|(&digit, given)| given == 0 || given == digit)
    }

    /// Whether the cells have no digit but 1, and more of those than a Sudoku can hold.
    pub(super) fn is_mask(&self) -> bool {
        self.values().iter().all(|&value| value <= 1) && self.filled() > self.count.isqrt()
    }

    /// These cells, emptied wherever `mask` is empty.
    pub(super) fn masked(&self, mask: &Self) -> Self {
        let values = std::array::from_fn(|cell| if mask.values[cell] == 0 { 0 } else { self.values[cell] });
        Self { values, ..*self }
    }

    /// A mask with a 1 in each cell that is empty here.
    pub(super) fn inverted(&self) -> Self {
        Self { values: self.values.map(|value| u8::from(value == 0)), ..*self }
    }

    /// Checks that these are all cells of a grid.
    pub(super) fn into_grid(self) -> Result<Self> {
        let shape = Shape::from_cell_count(self.count).ok_or_else(|| {
            Error::input(format!("a puzzle has 81, 36 or 16 cells, but this has {}", self.count))
        })?;
        self.check_digits(shape)?;
        Ok(self)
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
