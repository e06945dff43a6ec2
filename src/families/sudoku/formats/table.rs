//! Lines of separated fields: a table with a puzzle per line, or a grid with a cell per field.

use super::cells::{Cells, holds_a_run, value_of};
use super::{excerpt, link};
use crate::base::error::{Error, Result};
use crate::base::table::{Row, split_row};

/// What headers and JSON call a puzzle, in lower case and from the plainest name on.
const PUZZLE_NAMES: [&str; 9] =
    ["puzzle", "puzzles", "quiz", "quizzes", "question", "sudoku", "grid", "board", "rätsel"];

/// What English and German spreadsheets write for a formula that has failed.
const FORMULA_ERRORS: [&str; 16] = [
    "#DIV/0!",
    "#N/A",
    "#NAME?",
    "#NULL!",
    "#NUM!",
    "#REF!",
    "#VALUE!",
    "#SPILL!",
    "#CALC!",
    "#ERROR!",
    "#NV",
    "#ZAHL!",
    "#BEZUG!",
    "#WERT!",
    "#ÜBERLAUF!",
    "#FEHLER!",
];

pub(super) fn rank_of_name(name: &str) -> Option<usize> {
    PUZZLE_NAMES
        .iter()
        .position(|known| name.eq_ignore_ascii_case(known) || (name == "RÄTSEL" && *known == "rätsel"))
}

/// Whether the first field is a spreadsheet's error, which is no comment although it starts with `#`.
pub(super) fn starts_with_formula_error(text: &str) -> bool {
    FORMULA_ERRORS.contains(&text.split([',', ';', '\t']).next().unwrap_or_default().trim())
}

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

/// Where a table keeps its puzzles.
#[derive(Debug, Clone)]
pub(super) struct Header {
    pub separator: u8,
    column: usize,
    name: String,
}

impl Header {
    /// The header in `line`, if one of its fields names a column of puzzles.
    pub(super) fn find(line: &str, fields: &Fields) -> Option<Self> {
        let ranked =
            fields.iter().enumerate().filter_map(|(column, name)| Some((rank_of_name(name)?, column, name)));
        let (_, column, name) = ranked.min().filter(|_| !holds_a_run(line))?;
        Some(Self { separator: fields.separator, column, name: name.to_owned() })
    }

    /// The puzzle of a record, or `None` for an empty row or a repeated header.
    pub(super) fn read(&self, record: &Row) -> Result<Option<Cells>> {
        let field = bare(record.get(self.column).unwrap_or_default());
        if field == self.name || record.iter().map(bare).all(str::is_empty) {
            return Ok(None);
        }
        let cells = read_field(field);
        cells
            .map(Some)
            .map_err(|cause| cause.context(format_args!("field {} ({})", self.column + 1, self.name)))
    }
}

fn read_field(field: &str) -> Result<Cells> {
    if field.is_empty() {
        return Err(Error::input("there is no puzzle"));
    }
    if starts_with_formula_error(field) {
        return Err(formula_error(field));
    }
    if let Some(cells) = field.contains('/').then(|| link::find(field).and_then(link::read)).flatten() {
        return cells;
    }
    if field.contains(['E', 'e']) && field.replace(',', ".").parse::<f64>().is_ok() {
        return Err(Error::input(format!(
            "a spreadsheet has rounded the puzzle to {}; store the column as text",
            excerpt(field)
        )));
    }
    Cells::from_text(field)?.into_grid()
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
        let cells = read_field(field).map_err(|cause| cause.context(format_args!("field {number}")))?;
        match found {
            Some((first, puzzle)) if puzzle.values().contains(&0) && cells.values().contains(&0) => {
                return Err(Error::input(format!(
                    "fields {first} and {number} both hold a puzzle; add a header that names one column `puzzle`"
                )));
            }
            Some(_) if !cells.values().contains(&0) => {}
            _ => found = Some((number, cells)),
        }
    }
    found.map(|(_, cells)| cells).ok_or_else(|| Error::input("no field holds a puzzle"))
}

/// A cell per field, where an empty field is an empty cell.
pub(super) fn read_cells(fields: &Fields) -> Result<Cells> {
    let count = fields.count();
    let mut cells = Cells::default();
    for (number, field) in (1..).zip(fields.iter()) {
        // Rows copied from source code bring brackets, and spreadsheets may write 5 as 5.0.
        let bare = field.trim_matches(['[', ']', '{', '}', ' ']);
        let mut marks = bare.strip_suffix(".0").unwrap_or(bare).chars();
        match (marks.next().map(value_of), marks.next()) {
            (None, _) if number == count && matches!(count, 10 | 82) => {}
            (None, _) => cells.push(0),
            (Some(Some(value)), None) => cells.push(value),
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
