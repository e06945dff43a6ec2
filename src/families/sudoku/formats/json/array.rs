//! Gathers the cells and rows of an array, and decides whether they are meant as a grid.

use crate::base::error::{Error, Result};
use crate::families::sudoku::Shape;
use crate::families::sudoku::formats::cells::{Cells, value_of_word};
use crate::families::sudoku::formats::excerpt;
use crate::families::sudoku::formats::key::Key;
use crate::families::sudoku::formats::names::Role;

#[derive(Default)]
pub(super) struct Array {
    cells: Cells,
    /// The length of each row. It stays empty if the array lists the cells themselves.
    rows: Vec<usize>,
    /// The first item that is no cell. It matters only if the array is meant as a grid.
    flaw: Option<Error>,
    has_booleans: bool,
}

/// What an array holds.
pub(super) enum Content {
    Grid(Result<Cells>),
    /// A yes (1) or no (0) for each cell, such as whether it is a given.
    Mask(Cells),
}

impl Array {
    pub(super) fn add_cell(&mut self, word: &str) {
        let boolean = ["false", "true"].iter().position(|known| word.eq_ignore_ascii_case(known));
        self.has_booleans |= boolean.is_some();
        let value = value_of_word(word).or(boolean.map(|boolean| boolean as u8));
        self.cells.push(value.unwrap_or(0));
        if value.is_none() && self.flaw.is_none() {
            let number = self.cells.count();
            self.flaw =
                Some(Error::input(format!("cell {number}: {} is neither a digit nor empty", excerpt(word))));
        }
    }

    pub(super) fn add_row(&mut self, row: &Cells) {
        if row.count() > 0 && self.rows.len() < 81 {
            self.cells.extend(row.values());
            self.rows.push(row.count());
        }
    }

    /// Whether this is too short for a whole grid, and so is at most a row of one.
    pub(super) fn is_row(&self) -> bool {
        self.rows.is_empty() && self.cells.count() < 16
    }

    /// Takes an inner array as a row. A single cell in parentheses, as in `Some(5)`, stays a cell.
    pub(super) fn add_inner(&mut self, inner: Self, is_in_parentheses: bool) {
        self.has_booleans |= inner.has_booleans;
        if is_in_parentheses && inner.cells.count() == 1 {
            self.cells.extend(inner.cells.values());
        } else {
            self.add_row(&inner.cells);
        }
        if self.flaw.is_none() {
            self.flaw = inner.flaw.map(|flaw| flaw.context(format_args!("row {}", self.rows.len().max(1))));
        }
    }

    /// `None` if the array is something other than a grid, such as a list of times. Under a plain
    /// name for a puzzle nearly any array counts, so that a damaged grid is reported and not skipped.
    pub(super) fn into_content(self, key: Key) -> Option<Content> {
        let Self { cells, rows, flaw, has_booleans } = self;
        let count = cells.count();
        let is_square = Shape::from_size(rows.len()).is_some() && rows.iter().all(|&row| row == rows.len());
        let is_whole =
            flaw.is_none() && (is_square || rows.is_empty()) && Shape::from_cell_count(count).is_some();
        if is_whole && (has_booleans || (key.role != Role::Unnamed && cells.is_mask())) {
            return Some(Content::Mask(cells));
        }
        let is_meant = if key.is_plain_name || key.role == Role::Unnamed {
            count >= 12
        } else if flaw.is_some() {
            is_square && cells.filled() >= 17
        } else {
            let is_nearly_nine_rows = !rows.is_empty() && (72..=90).contains(&count);
            is_square || count == 81 || is_nearly_nine_rows || (is_whole && key.role == Role::Givens)
        };
        if !is_meant {
            return None;
        }
        let odd_row = rows.iter().position(|&row| row != rows[0]);
        Some(Content::Grid(match (flaw, odd_row) {
            (Some(flaw), _) => Err(flaw),
            _ if rows.is_empty() || is_square => cells.into_grid(),
            (_, Some(odd)) => Err(Error::input(format!(
                "row {} has {} cells, but row 1 has {}",
                odd + 1,
                rows[odd],
                rows[0]
            ))),
            _ => Err(Error::input(format!("the grid has {} rows of {} cells", rows.len(), rows[0]))),
        }))
    }
}
