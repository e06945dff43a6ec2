//! Lines of separated fields: a table with a puzzle per line, or a grid with a cell per field.

use super::cells::{Cells, holds_a_run, value_of, value_of_word};
use super::key::Key;
use super::names::{Role, plain_rank};
use super::progress::SavedGame;
use super::{Fault, Found, excerpt, link};
use crate::base::error::{Error, Result};
use crate::base::table::{Row, split_row, starts_with_formula_error};

/// A line with more fields is not looked at as a header.
const MAX_COLUMNS: usize = 1000;

/// A line, split at a separator.
pub(super) struct Fields {
    pub separator: u8,
    row: Row,
}

impl Fields {
    /// Splits at the separator that gives the most fields. `None` if the line has no separator.
    pub(super) fn of(line: &str) -> Option<Self> {
        let present = b",;\t".iter().filter(|separator| line.as_bytes().contains(separator));
        let splits = present.map(|&separator| Self { separator, row: split_row(line, separator) });
        splits.filter(|fields| fields.count() > 1).max_by_key(Self::count)
    }

    pub(super) fn count(&self) -> usize {
        self.row.len()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &str> {
        self.row.iter().map(bare)
    }
}

/// A field without the spaces around it, and without the `'` or `="…"` that makes a spreadsheet keep it as text.
fn bare(field: &str) -> &str {
    field.trim_matches(|mark: char| mark.is_whitespace() || "\"'=".contains(mark))
}

/// Where a table keeps its puzzles, and what its other columns say of them.
#[derive(Debug, Clone)]
pub(super) struct PuzzleColumn {
    pub separator: u8,
    column: usize,
    name: String,
    /// Columns such as `initial_board`. One that holds a grid wins over `column`, but `clues` and
    /// `start` may as well hold a number or a time.
    givens: Vec<usize>,
    /// Columns that may hold the player's board.
    boards: Vec<usize>,
    /// Every column that is no grid, since it may mark a variant.
    others: Vec<(usize, Key)>,
}

impl PuzzleColumn {
    /// Reads a header, if one of its fields names a column of puzzles.
    pub(super) fn find(line: &str, fields: &Fields) -> Option<Self> {
        if holds_a_run(line) || fields.count() > MAX_COLUMNS || !line.contains(char::is_alphabetic) {
            return None;
        }
        let names: Vec<&str> = fields.iter().collect();
        let roles: Vec<Role> = names.iter().map(|name| Role::of(name)).collect();
        let with_role =
            |wanted: &[Role]| Vec::from_iter((0..roles.len()).filter(|&at| wanted.contains(&roles[at])));
        let givens = with_role(&[Role::Givens]);
        let plain =
            names.iter().enumerate().filter_map(|(column, name)| Some((plain_rank(name)?, column))).min();
        let is_saved_game = roles.iter().any(|role| matches!(role, Role::Player | Role::Solution));
        let column = plain.map(|(_, column)| column).or(givens.first().copied().filter(|_| is_saved_game))?;
        let others =
            with_role(&[Role::Unknown, Role::Ignored]).into_iter().map(|at| (at, Key::of(names[at])));
        Some(Self {
            separator: fields.separator,
            column,
            name: names[column].to_owned(),
            givens,
            boards: with_role(&[Role::Board, Role::Player]),
            others: others.collect(),
        })
    }

    /// The puzzle of a record, or `None` for an empty row or a repeated header.
    pub(super) fn read(&self, line: u64, record: &Row) -> Option<Found> {
        let field = |column: usize| bare(record.get(column).unwrap_or_default());
        if field(self.column) == self.name || record.iter().map(bare).all(str::is_empty) {
            return None;
        }
        let grid_in = |&column: &usize| {
            let game = holds_a_run(field(column)).then(|| read_field(line, field(column)).ok())??;
            (!game.entry.cells.is_mask()).then_some(game)
        };
        let mut game =
            self.givens.iter().find_map(grid_in).map_or_else(|| read_field(line, field(self.column)), Ok);
        if let Ok(game) = &mut game {
            for board in self.boards.iter().filter_map(grid_in) {
                if board.entry.cells.keeps_digits_of(&game.entry.cells) {
                    game.enter(&board.entry.cells);
                }
            }
        }
        let found = game.map_err(|cause| Fault {
            line,
            cause: cause.context(format_args!("field {} ({})", self.column + 1, self.name)),
        });
        let signs = self.others.iter().filter_map(|(column, key)| key.sign_of(field(*column)));
        Some(match signs.max_by_key(|sign| sign.is_certain) {
            Some(sign) => sign.apply(found),
            None => found,
        })
    }
}

fn read_field(line: u64, field: &str) -> Result<SavedGame> {
    if field.is_empty() {
        return Err(Error::input("there is no puzzle"));
    }
    if starts_with_formula_error(field) {
        return Err(formula_error(field));
    }
    if let Some(cells) = field.contains('/').then(|| link::find(field).and_then(link::read)).flatten() {
        return Ok(SavedGame::new(line, cells?));
    }
    if let Some(error) = rounded_puzzle(field) {
        return Err(error);
    }
    SavedGame::from_text(line, field)
}

/// The error for a number such as `5.3007E+80`, which is what a spreadsheet makes of a line of digits.
pub(super) fn rounded_puzzle(field: &str) -> Option<Error> {
    let is_rounded = field.contains(['E', 'e']) && field.replace(',', ".").parse::<f64>().is_ok();
    is_rounded.then(|| {
        Error::input(format!(
            "a spreadsheet has rounded the puzzle to {}; store the column as text",
            excerpt(field)
        ))
    })
}

pub(super) fn formula_error(field: &str) -> Error {
    Error::input(format!("a formula of the spreadsheet has failed with {}", excerpt(field)))
}

/// The puzzle of a record without a header: its only grid, or its only one with empty cells.
pub(super) fn read_unnamed(fields: &Fields) -> Result<Cells> {
    let mut found: Option<(usize, Cells)> = None;
    let is_grid =
        |field: &str| holds_a_run(field) && field.chars().take(16).all(|mark| value_of(mark).is_some());
    for (number, field) in (1..).zip(fields.iter()).filter(|(_, field)| is_grid(field)) {
        let game = read_field(0, field).map_err(|cause| cause.context(format_args!("field {number}")))?;
        let cells = game.entry.cells;
        match found {
            Some((first, puzzle)) if !puzzle.is_full() && !cells.is_full() => {
                return Err(Error::input(format!(
                    "fields {first} and {number} both hold a puzzle; add a header that names one column `puzzle`"
                )));
            }
            Some(_) if cells.is_full() => {}
            _ => found = Some((number, cells)),
        }
    }
    found.map(|(_, cells)| cells).ok_or_else(|| Error::input("no field holds a puzzle"))
}

/// A cell per field, where an empty field is an empty cell.
pub(super) fn read_cells(fields: &Fields) -> Result<Cells> {
    // Rows that were copied from source code bring brackets.
    let words: Vec<&str> =
        fields.iter().map(|field| bare(field.trim_matches(|mark| "[]{}(); ".contains(mark)))).collect();
    let count = words.len();
    let has_spacer_columns = count == 11 && words[3].is_empty() && words[7].is_empty();
    let mut cells = Cells::default();
    for (number, field) in (1..).zip(words) {
        let follows_last_separator = field.is_empty() && number == count && matches!(count, 10 | 82);
        match value_of_word(field) {
            _ if follows_last_separator || (has_spacer_columns && number % 4 == 0) => {}
            Some(value) => cells.push(value),
            _ if starts_with_formula_error(field) => {
                return Err(formula_error(field).context(format_args!("field {number}")));
            }
            _ => {
                return Err(Error::input(format!(
                    "field {number}: {} is neither a digit nor empty",
                    excerpt(field)
                )));
            }
        }
    }
    Ok(cells)
}

/// Whether the fields name the columns of a grid, as `A` to `I` or counting up from 0 or 1, and
/// whether a first field for the rows' labels stands before them.
pub(super) fn column_names(fields: &Fields) -> Option<bool> {
    let names: Vec<&str> = fields.iter().take(11).collect();
    let count_up = |names: &[&str], firsts: &[u8]| {
        let from = |&first: &u8| names.iter().zip(first..).all(|(name, mark)| name.as_bytes() == [mark]);
        matches!(names.len(), 4 | 6 | 9) && firsts.iter().any(from)
    };
    if count_up(&names, b"Aa") {
        Some(false)
    } else {
        (!matches!(names.len(), 4 | 6 | 9) && count_up(&names[1..], b"01Aa")).then_some(true)
    }
}
