//! Reads a mask from text: a line for each row, with `#` for a cell of the picture and `.` for any other.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use super::{Cell, Cells, Mask};
use crate::base::error::{Error, Result, suggestion};
use crate::base::{files, text};
use crate::families::crossword::level::MAX_SIDE;

/// The built-in masks, as name and text.
const BUILT_IN: [(&str, &str); 8] = [
    ("boat", include_str!("../../../../masks/boat.txt")),
    ("fish", include_str!("../../../../masks/fish.txt")),
    ("heart", include_str!("../../../../masks/heart.txt")),
    ("house", include_str!("../../../../masks/house.txt")),
    ("mushroom", include_str!("../../../../masks/mushroom.txt")),
    ("rocket", include_str!("../../../../masks/rocket.txt")),
    ("star", include_str!("../../../../masks/star.txt")),
    ("tree", include_str!("../../../../masks/tree.txt")),
];

/// A mask, and where it was written.
pub(in crate::families::crossword) struct Picture {
    pub mask: Mask,
    file: Option<String>,
    /// The empty lines above its first row.
    lines_above: u32,
}

impl Picture {
    /// A mask that has no file.
    pub(in crate::families::crossword) fn of(mask: Mask) -> Self {
        Self { mask, file: None, lines_above: 0 }
    }

    /// A built-in name wins over a file of that name. `locate` gives the path of a file.
    pub(in crate::families::crossword) fn open(
        name_or_file: &str,
        locate: impl FnOnce() -> PathBuf,
    ) -> Result<Self> {
        if let Some((_, text)) = BUILT_IN.iter().find(|&&(name, _)| name == name_or_file) {
            return Self::parse(text, None);
        }
        let path = locate();
        let typed = Path::new(name_or_file);
        if typed.extension().is_none() && typed.components().count() <= 1 && !files::is_file(&path) {
            let hint = suggestion(name_or_file, BUILT_IN.map(|(name, _)| name));
            return Err(Error::input(format!(
                "`{name_or_file}` is neither a built-in mask nor a file; {hint}"
            )));
        }
        Self::parse(&text::read_file(&path)?, Some(path.display().to_string()))
    }

    /// A space counts as a `.`, and a line may end early. Empty lines around the picture are skipped.
    pub(super) fn parse(text: &str, file: Option<String>) -> Result<Self> {
        let lines = || text.trim_end().lines().map(str::trim_end);
        let lines_above = lines().take_while(|line| line.is_empty()).count();
        let mask = Mask { cells: Cells::default(), size: (0, 0), offset: (0, 0) };
        let mut picture = Self { mask, file, lines_above: lines_above as u32 };
        for (row, line) in (0..).zip(lines().skip(lines_above)) {
            for (column, sign) in (0..).zip(line.chars()) {
                picture.read_cell((row, column), sign)?;
            }
        }
        picture.check_is_one_piece()?;
        Ok(picture)
    }

    fn read_cell(&mut self, cell @ (row, column): Cell, sign: char) -> Result<()> {
        if !matches!(sign, '#' | '.' | ' ' | '\u{a0}') {
            let cause = format!("{} has {sign:?}; draw a mask with `#` and `.`", self.place(cell));
            return Err(self.error(cell, cause));
        }
        if row.max(column) >= MAX_SIDE as u32 {
            let cause =
                format!("the mask is larger than the limit of {MAX_SIDE} rows and {MAX_SIDE} columns");
            return Err(self.error(cell, cause));
        }
        if sign == '#' {
            self.mask.cells.insert(cell);
        }
        self.mask.size = (row + 1, self.mask.size.1.max(column + 1));
        Ok(())
    }

    fn check_is_one_piece(&self) -> Result<()> {
        let mut left = self.mask.cells;
        let mut pieces = Vec::new();
        while let Some(first) = left.iter().next() {
            let piece = Cells::from_iter(left.walk_from(first));
            pieces.push((piece.count(), first));
            left = left & !piece;
        }
        match pieces.iter().min() {
            None => Err(self.error((0, 0), "the mask has no `#`")),
            Some(_) if pieces.len() == 1 => Ok(()),
            Some(&(_, smallest)) => {
                let (count, place) = (pieces.len(), self.place(smallest));
                let cause =
                    format!("the mask falls apart into {count} pieces; join the one at {place} to the rest");
                Err(self.error(smallest, cause))
            }
        }
    }

    /// Names a cell as an editor counts it.
    pub(in crate::families::crossword) fn place(&self, (row, column): Cell) -> String {
        format!("row {}, column {}", self.line_of(row), column + 1)
    }

    /// An error in the line of a cell.
    pub(in crate::families::crossword) fn error(&self, (row, _): Cell, cause: impl Display) -> Error {
        let error = Error::input(cause);
        match &self.file {
            Some(file) => error.at_line(file, self.line_of(row).into()),
            None => error,
        }
    }

    fn line_of(&self, row: u32) -> u32 {
        self.lines_above + row + 1
    }
}
