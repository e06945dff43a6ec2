//! Cuts a text file into links, game ids of Solo and 16×16 grids.

use std::collections::VecDeque;

use super::plain::OpenGrid;
use super::rows::{self, CELLS, Entry};
use super::solo;
use crate::base::error::Result;
use crate::base::table::starts_with_formula_error;
use crate::families::sudoku_shared::fpuzzles::find_link;
use crate::puzzle::import::{ImportLines, LevelText};

/// The levels of a file. Empty lines, comments, borders and titles are skipped. Any other line is handed on
/// whole, so that it is rejected with its cause.
pub(super) struct TextLevels {
    source: ImportLines,
    cutter: Cutter,
}

#[derive(Default)]
struct Cutter {
    grid: Option<OpenGrid>,
    /// One line can end an unfinished grid, and be a level itself.
    ready: VecDeque<LevelText>,
}

impl TextLevels {
    pub(super) fn new(source: ImportLines) -> Self {
        Self { source, cutter: Cutter::default() }
    }

    fn next_level(&mut self) -> Result<Option<LevelText>> {
        while self.cutter.ready.is_empty() {
            let Some((line, text)) = self.source.next_line()? else {
                self.cutter.close_grid();
                break;
            };
            self.cutter.take(line, text);
        }
        Ok(self.cutter.ready.pop_front())
    }
}

impl Iterator for TextLevels {
    type Item = Result<LevelText>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_level().transpose()
    }
}

impl Cutter {
    fn take(&mut self, line: u64, whole: &str) {
        let text = whole.trim_matches(|mark: char| mark.is_whitespace() || "\",;".contains(mark));
        if (text.starts_with('#') && !starts_with_formula_error(text)) || text.starts_with("//") {
            return;
        }
        if let Some(id) = find_link(text).map(str::to_owned).or_else(|| solo::find_id(text)) {
            self.close_grid();
            self.ready.push_back(LevelText::new(line, Ok(id)));
            return;
        }
        let cells = rows::read(whole);
        let is_row_of_dashes = cells.is_some() && self.grid.as_ref().is_some_and(OpenGrid::has_dashes);
        if rows::is_border(text) && !is_row_of_dashes {
            return;
        }
        match cells {
            // A spreadsheet writes the gap between two grids as a row of empty fields.
            _ if text.is_empty() && self.grid.is_none() => {}
            Some(cells) => self.add_cells(line, text, Some(cells)),
            None if text.is_empty() => {
                if !self.grid.as_mut().is_some_and(OpenGrid::skips_empty_line) {
                    self.close_grid();
                }
            }
            None if is_title(text) && !looks_like_a_row(text) => self.close_grid(),
            None if self.grid.is_some() || looks_like_a_row(text) => self.add_cells(line, text, None),
            None => self.ready.push_back(LevelText::new(line, Ok(text.to_owned()))),
        }
    }

    fn add_cells(&mut self, line: u64, text: &str, cells: Option<Vec<Entry>>) {
        if cells.as_ref().is_some_and(|cells| cells.len() == CELLS) {
            self.close_grid();
        }
        let grid = self.grid.get_or_insert_with(|| OpenGrid::new(line));
        grid.push(line, text, cells);
        if grid.is_complete() {
            self.close_grid();
        }
    }

    fn close_grid(&mut self) {
        self.ready.extend(self.grid.take().map(OpenGrid::finish));
    }
}

/// Whether a line that cannot be read is most likely a row with a slip in it: it has about 16 cells, and
/// several are empty.
fn looks_like_a_row(text: &str) -> bool {
    let is_about_a_row = |count: usize| count.abs_diff(rows::SIZE) <= 2;
    let words = || {
        text.split(|mark: char| mark.is_whitespace() || ",;|".contains(mark)).filter(|word| !word.is_empty())
    };
    let has_empty_cells = text.matches(['.', '0']).count() >= 4;
    has_empty_cells
        && (is_about_a_row(words().count()) || is_about_a_row(words().flat_map(str::chars).count()))
}

/// Whether a line is a count, or ordinary words such as `Week 3`.
fn is_title(text: &str) -> bool {
    let mut words = text.split(|mark: char| mark.is_whitespace() || ",;".contains(mark));
    let is_count = text.len() <= 3 && text.bytes().all(|byte| byte.is_ascii_digit());
    let has_word = text.split(|mark: char| !mark.is_alphabetic()).any(|word| word.len() >= 2);
    let is_damaged_id = text.starts_with(|mark: char| mark.is_ascii_digit())
        && text.contains([':', '#'])
        && !text.contains(' ');
    is_count
        || (has_word && !is_damaged_id && words.all(|word| word.chars().count() <= 20 && !word.contains('_')))
}
