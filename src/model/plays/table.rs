//! The rows under one header of a log, held by column.
//!
//! Whether a column can be used depends on all its cells. For example, `user_id` may turn out to be
//! empty. So the columns that could matter are kept until the whole file has been read.

use std::fmt::Display;
use std::hash::BuildHasher;

use indexmap::IndexSet;

use super::cells;
use super::choice::{ColumnChoice, ColumnRole};
use super::names::ColumnName;
use super::vocabulary::before_colon;
use crate::base::error::{Error, Result, suggestion};
use crate::base::table::Row;

const MAX_COLUMNS: usize = 2000;
/// Of each column, this many different values are noted. Statuses and events have fewer.
const MAX_NOTED_VALUES: usize = 64;

type Values = IndexSet<Box<str>, foldhash::fast::RandomState>;

pub(super) struct Table {
    file: String,
    header_line: u64,
    pub separator: u8,
    pub names: Vec<ColumnName>,
    /// The first different values of every column, in the order of `names`. They show whether a column
    /// holds outcomes, whatever its name is.
    pub noted_values: Vec<Values>,
    /// The columns that could matter.
    pub columns: Vec<Column>,
    /// The user's choices, each with the position of its column in the header.
    choices: Vec<(ColumnChoice, Option<usize>)>,
    /// The positions of the columns that may name the level.
    level_positions: Vec<usize>,
    /// A row with fewer cells has lost its time or its outcome.
    min_cells: usize,
    /// For each row, its line in the file.
    lines: Vec<u64>,
    /// For each row, a hash of all its cells with their columns' names.
    pub fingerprints: Vec<u64>,
}

pub(super) struct Column {
    pub name: ColumnName,
    /// In the header, from 0.
    pub position: usize,
    /// Each different cell once.
    values: Values,
    /// For each row, the index of its cell in `values`.
    cells: Vec<u32>,
}

impl Column {
    fn push(&mut self, cell: &str) {
        let index = self.values.get_index_of(cell).unwrap_or_else(|| self.values.insert_full(cell.into()).0);
        self.cells.push(index as u32);
    }

    pub(super) fn cell(&self, row: usize) -> &str {
        &self.values[self.cells[row] as usize]
    }

    /// Each different cell once.
    pub(super) fn values(&self) -> impl ExactSizeIterator<Item = &str> {
        self.values.iter().map(|value| &**value)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.values().all(cells::is_missing)
    }

    /// What `read` gives for each row. It is called once for each different cell.
    pub(super) fn map<T: Clone>(&self, read: impl FnMut(&str) -> T) -> Vec<T> {
        let results: Vec<T> = self.values().map(read).collect();
        self.cells.iter().map(|&index| results[index as usize].clone()).collect()
    }

    /// This column in the role, for the summary.
    pub(super) fn serving_for(&self, role: ColumnRole) -> ColumnChoice {
        ColumnChoice::new(role, &self.name.text)
    }
}

impl Table {
    /// An empty table under this header. It fails if a chosen column is not in the header.
    pub(super) fn new(
        file: &str,
        header_line: u64,
        separator: u8,
        names: Vec<ColumnName>,
        choices: &[ColumnChoice],
    ) -> Result<Self> {
        let in_header = |error: Error| error.at_line(file, header_line);
        if names.len() > MAX_COLUMNS {
            return Err(in_header(Error::input(format!("the header has more than {MAX_COLUMNS} columns"))));
        }
        let mut placed_choices = Vec::new();
        for choice in choices {
            let position = choice.name.as_ref().map(|name| find_column(&names, name)).transpose();
            placed_choices.push((choice.clone(), position.map_err(in_header)?));
        }
        let is_chosen = |at: usize| placed_choices.iter().any(|&(_, position)| position == Some(at));
        let is_needed = |&at: &usize| {
            let is_chosen_as_needed = placed_choices.iter().any(|(choice, position)| {
                *position == Some(at) && (choice.role.unit().is_some() || choice.role == ColumnRole::Solved)
            });
            is_chosen_as_needed || names[at].is_time() || names[at].is_solved_flag()
        };
        let mut columns = Vec::new();
        for (position, name) in names.iter().enumerate() {
            if name.could_matter() || is_chosen(position) {
                columns.push(Column {
                    name: name.clone(),
                    position,
                    values: Values::default(),
                    cells: Vec::new(),
                });
            }
        }
        let level_positions = match placed_choices.iter().find(|(choice, _)| choice.role == ColumnRole::Id) {
            Some(&(_, Some(position))) => vec![position],
            _ => (0..names.len()).filter(|&at| names[at].is_level() || names[at].is_bare_id()).collect(),
        };
        Ok(Self {
            file: file.to_owned(),
            header_line,
            separator,
            noted_values: vec![Values::default(); names.len()],
            min_cells: (0..names.len()).rfind(is_needed).map_or(0, |last| last + 1),
            names,
            columns,
            choices: placed_choices,
            level_positions,
            lines: Vec::new(),
            fingerprints: Vec::new(),
        })
    }

    pub(super) fn names_a_level(&self, row: &Row) -> bool {
        let mut cells = self.level_positions.iter().filter_map(|&position| row.get(position));
        cells.any(|cell| cells::level(cells::unwrapped(cell)).is_some())
    }

    pub(super) fn push(&mut self, line: u64, row: &Row) -> Result<()> {
        self.check_width(row).map_err(|error| error.at_line(&self.file, line))?;
        let cell = |position: usize| cells::unwrapped(row.get(position).unwrap_or(""));
        for column in &mut self.columns {
            column.push(cell(column.position));
        }
        let mut fingerprint = 0_u64;
        for (position, (name, noted)) in self.names.iter().zip(&mut self.noted_values).enumerate() {
            let cell = cell(position);
            if cell.is_empty() {
                continue;
            }
            // A sum does not depend on the order of the columns, which may differ between joined files.
            let hash = foldhash::quality::FixedState::default().hash_one((&name.key, cell));
            fingerprint = fingerprint.wrapping_add(hash);
            if noted.len() < MAX_NOTED_VALUES && !noted.contains(before_colon(cell)) {
                noted.insert(before_colon(cell).into());
            }
        }
        self.lines.push(line);
        self.fingerprints.push(fingerprint);
        Ok(())
    }

    /// Refuses a row whose cells may have slipped into other columns, or that was cut off.
    fn check_width(&self, row: &Row) -> Result<()> {
        let cells = row.len();
        let width = self.names.len();
        if row.iter().skip(width).any(|cell| !cells::unwrapped(cell).is_empty()) {
            Err(Error::input(format!(
                "the row has {cells} cells, and the header {width}; put quotes around a cell that holds the separator"
            )))
        } else if cells < self.min_cells {
            Err(Error::input(format!("the row has only {cells} of the header's {width} cells")))
        } else {
            Ok(())
        }
    }

    pub(super) fn row_count(&self) -> usize {
        self.lines.len()
    }

    /// Removes the rows whose entry in `results` is `None`, and returns the other entries.
    pub(super) fn keep_rows_with<T>(&mut self, results: Vec<Option<T>>) -> Vec<T> {
        let kept: Vec<usize> = (0..results.len()).filter(|&row| results[row].is_some()).collect();
        if kept.len() < results.len() {
            self.lines = kept.iter().map(|&row| self.lines[row]).collect();
            self.fingerprints = kept.iter().map(|&row| self.fingerprints[row]).collect();
            for column in &mut self.columns {
                let old_values = std::mem::take(&mut column.values);
                let old_cells = std::mem::take(&mut column.cells);
                for &row in &kept {
                    column.push(&old_values[old_cells[row] as usize]);
                }
            }
        }
        results.into_iter().flatten().collect()
    }

    /// The columns that may name the level.
    pub(super) fn level_columns(&self) -> Vec<&Column> {
        self.columns.iter().filter(|column| self.level_positions.contains(&column.position)).collect()
    }

    /// The user's choice for a role, with its column unless the choice is that there is none.
    pub(super) fn chosen(&self, role: ColumnRole) -> Option<(&ColumnChoice, Option<&Column>)> {
        let (choice, position) = self.choices.iter().find(|(choice, _)| choice.role == role)?;
        Some((choice, self.columns.iter().find(|column| Some(column.position) == *position)))
    }

    /// Whether the user has given the column at this position a role.
    pub(super) fn is_chosen(&self, position: usize) -> bool {
        self.choices.iter().any(|&(_, chosen)| chosen == Some(position))
    }

    /// The columns that the user has given no role, and whose name passes the test.
    pub(super) fn named(&self, test: impl Fn(&ColumnName) -> bool) -> Vec<&Column> {
        self.columns.iter().filter(|column| test(&column.name) && !self.is_chosen(column.position)).collect()
    }

    pub(super) fn header_error(&self, cause: impl Display) -> Error {
        Error::input(cause).at_line(&self.file, self.header_line)
    }

    pub(super) fn row_error(&self, row: usize, cause: impl Display) -> Error {
        Error::input(cause).at_line(&self.file, self.lines[row])
    }

    /// The error for a cell that is not what its column should hold.
    pub(super) fn cell_error(&self, column: &Column, row: usize, expected: &str) -> Error {
        let found = cells::quoted(column.cell(row));
        self.row_error(row, format!("`{}`: expected {expected}, found {found}", column.name.text))
    }

    /// Reads every cell of a column. `expected` describes the cells for which `read` gives a value.
    pub(super) fn parse<T: Clone>(
        &self,
        column: &Column,
        expected: &str,
        read: impl FnMut(&str) -> Option<T>,
    ) -> Result<Vec<T>> {
        let results = column.map(read).into_iter().enumerate();
        results.map(|(row, result)| result.ok_or_else(|| self.cell_error(column, row, expected))).collect()
    }
}

/// The position of the column that the user means: the one with exactly this name, or else the one
/// that differs only in case, punctuation or prefix.
pub(super) fn find_column(names: &[ColumnName], wanted: &str) -> Result<usize> {
    let wanted = ColumnName::new(wanted);
    let mut found: Vec<usize> = (0..names.len()).filter(|&at| names[at].text == wanted.text).collect();
    if found.is_empty() && !wanted.key.is_empty() {
        found = (0..names.len()).filter(|&at| names[at].key == wanted.key).collect();
    }
    match found[..] {
        [position] => Ok(position),
        [] => {
            let advice = suggestion(&wanted.text, names.iter().take(100).map(|name| &name.text));
            Err(Error::input(format!("the header has no column `{}`; {advice}", wanted.text)))
        }
        [first, second, ..] => Err(Error::input(format!(
            "columns {} and {} are both called `{}`; keep one",
            first + 1,
            second + 1,
            wanted.text
        ))),
    }
}

/// The option that gives a role to a column, as a user would type it.
pub(super) fn option(role: ColumnRole, column: &str) -> String {
    let needs_quotes = column.contains(|letter: char| !letter.is_alphanumeric() && !"_.:-".contains(letter));
    if needs_quotes { format!("`--column '{role}={column}'`") } else { format!("`--column {role}={column}`") }
}
