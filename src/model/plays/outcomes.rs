//! Finds out which rows of a log are plays, and which of those were solved.
//!
//! Three kinds of column can tell: a flag such as `solved`, a status such as `won` or `lost`, and the
//! name of an event such as `level_start` or `level_fail`. All that are present are read, and they
//! must not contradict each other.

use super::cells;
use super::choice::{ColumnChoice, ColumnRole};
use super::names::ColumnName;
use super::table::{Column, Table, option};
use super::vocabulary::{Stage, stage};
use crate::base::error::{Error, Result};

/// What one cell says about its row.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Statement {
    Nothing,
    NoPlay,
    Solved,
    Unsolved,
    /// The play is over, but the cell does not say how it ended.
    Ended,
    /// The cell has a value whose meaning is not known.
    Unknown,
}

impl Statement {
    fn of_word(cell: &str) -> Self {
        match stage(cell) {
            Some(Stage::Started) => Self::NoPlay,
            Some(Stage::Solved) => Self::Solved,
            Some(Stage::Unsolved) => Self::Unsolved,
            Some(Stage::Ended) => Self::Ended,
            None if cells::is_missing(cell) => Self::Nothing,
            None => Self::Unknown,
        }
    }

    fn of_flag(cell: &str) -> Self {
        match cells::boolean(cell) {
            Some(true) => Self::Solved,
            Some(false) => Self::Unsolved,
            None => Self::of_word(cell),
        }
    }
}

/// A column that has been read, with a statement for each row.
struct OutcomeColumn<'a> {
    column: &'a Column,
    /// Either `Solved` or `Event`.
    role: ColumnRole,
    statements: Vec<Statement>,
}

impl OutcomeColumn<'_> {
    fn ever_says(&self, statement: Statement) -> bool {
        self.statements.contains(&statement)
    }

    fn replace(&mut self, old: &[Statement], new: Statement) {
        for statement in self.statements.iter_mut().filter(|statement| old.contains(statement)) {
            *statement = new;
        }
    }
}

/// For each row, whether it was solved, or `None` if it is no play. `has_time` says which rows have a
/// time. The columns that are used are added to `used`.
pub(super) fn read(
    table: &Table,
    has_time: &[bool],
    used: &mut Vec<ColumnChoice>,
) -> Result<Vec<Option<bool>>> {
    check_unused_columns(table)?;
    let mut columns = event_columns(table, has_time)?;
    columns.extend(flag_and_status_columns(table));
    if let Some((choice, chosen)) = table.chosen(ColumnRole::Solved) {
        // The other columns no longer decide the outcome, but they still show which rows are no plays.
        for other in &mut columns {
            other.replace(&[Statement::Solved, Statement::Unsolved, Statement::Ended], Statement::Nothing);
            if other.role == ColumnRole::Solved {
                other.replace(&[Statement::Unknown], Statement::Nothing);
                other.role = ColumnRole::Event;
            }
        }
        if let Some(column) = chosen {
            columns.push(chosen_outcome_column(table, choice, column, has_time)?);
        }
    }
    // If the log marks solved plays, one without that mark is unsolved. Otherwise it marks only lost
    // plays, or none, and all others are solved.
    let marks_solved_plays = |it: &OutcomeColumn| {
        it.ever_says(Statement::Solved) || (it.role == ColumnRole::Solved && it.column.name.is_solved_flag())
    };
    let is_solved_by_default = !columns.iter().any(marks_solved_plays);
    let mut outcomes = Vec::with_capacity(table.row_count());
    for row in 0..table.row_count() {
        if columns.iter().any(|column| column.statements[row] == Statement::NoPlay) {
            outcomes.push(None);
        } else {
            outcomes.push(Some(stated_outcome(table, &columns, row)?.unwrap_or(is_solved_by_default)));
        }
    }

    for it in &columns {
        let chosen = table.chosen(it.role).filter(|_| table.is_chosen(it.column.position));
        let values = chosen.map(|(choice, _)| choice.values.clone()).unwrap_or_default();
        if chosen.is_some() || it.ever_says(Statement::NoPlay) || it.role == ColumnRole::Solved {
            used.push(it.column.serving_for(it.role).with_values(values));
        }
        if it.role == ColumnRole::Event
            && (it.ever_says(Statement::Solved) || it.ever_says(Statement::Unsolved))
        {
            used.push(it.column.serving_for(ColumnRole::Solved));
        }
    }
    Ok(outcomes)
}

/// Whether the columns say that the play in this row was solved, or `None` if none of them says.
fn stated_outcome(table: &Table, columns: &[OutcomeColumn], row: usize) -> Result<Option<bool>> {
    let saying = |statement: Statement| columns.iter().find(|column| column.statements[row] == statement);
    if let Some(unknown) = saying(Statement::Unknown) {
        return Err(unclear_cell(table, unknown, row));
    }
    match (saying(Statement::Solved), saying(Statement::Unsolved)) {
        (Some(solved), Some(unsolved)) => {
            let [solved, unsolved] = [solved, unsolved].map(|it| &it.column.name.text);
            let cause = format!(
                "`{solved}` says that the play was solved, and `{unsolved}` that it was not; choose one, as in {}",
                option(ColumnRole::Solved, unsolved)
            );
            Err(table.row_error(row, cause))
        }
        (Some(_), None) => Ok(Some(true)),
        (None, Some(_)) => Ok(Some(false)),
        // Beside `level_complete`, a `level_end` may be a lost play or a second event of the same play.
        (None, None) => match saying(Statement::Ended) {
            Some(ended) if ended.ever_says(Statement::Solved) => Err(unclear_cell(table, ended, row)),
            _ => Ok(None),
        },
    }
}

fn unclear_cell(table: &Table, outcomes: &OutcomeColumn, row: usize) -> Error {
    let name = &outcomes.column.name.text;
    let cell = cells::quoted(outcomes.column.cell(row));
    let by_value = |role: ColumnRole| option(role, &format!("{name}:VALUE"));
    let cause = if outcomes.role == ColumnRole::Event {
        format!(
            "`{name}`: it is not clear what the event {cell} means; list the events that end a play with {}, \
             or those of a solved play with {}",
            by_value(ColumnRole::Event),
            by_value(ColumnRole::Solved)
        )
    } else {
        format!(
            "`{name}`: it is not clear whether {cell} means solved; name the value that does with {}, \
             or another column, or none with `--column solved=`",
            by_value(ColumnRole::Solved)
        )
    };
    table.row_error(row, cause)
}

fn event_columns<'a>(table: &'a Table, has_time: &[bool]) -> Result<Vec<OutcomeColumn<'a>>> {
    let (choice, columns) = match table.chosen(ColumnRole::Event) {
        Some((choice, column)) => (Some(choice), Vec::from_iter(column)),
        None => (None, table.named(ColumnName::is_event)),
    };
    let mut events = Vec::new();
    for column in columns {
        let mut it =
            OutcomeColumn { column, role: ColumnRole::Event, statements: column.map(Statement::of_word) };
        if let Some(choice) = choice.filter(|choice| !choice.values.is_empty()) {
            check_values_occur(table, choice, column)?;
            it.replace(&[Statement::NoPlay, Statement::Unknown], Statement::Ended);
            for (statement, is_listed) in it.statements.iter_mut().zip(column.map(|cell| choice.lists(cell)))
            {
                if !is_listed {
                    *statement = Statement::NoPlay;
                }
            }
        } else if column.values().len() == 1 {
            it.replace(&[Statement::Unknown], Statement::Nothing);
        } else {
            skip_unknown_events_without_time(&mut it.statements, has_time);
        }
        events.push(it);
    }
    Ok(events)
}

/// An event such as `ad_shown` has no time, and is no play. One with a time might be, and stays unknown.
fn skip_unknown_events_without_time(statements: &mut [Statement], has_time: &[bool]) {
    for (statement, &has_time) in statements.iter_mut().zip(has_time) {
        if *statement == Statement::Unknown && !has_time {
            *statement = Statement::NoPlay;
        }
    }
}

fn flag_and_status_columns(table: &Table) -> Vec<OutcomeColumn<'_>> {
    let mut columns = Vec::new();
    for column in table.named(ColumnName::looks_like_outcome) {
        let is_flag = column.name.is_solved_flag();
        let statements = column.map(if is_flag { Statement::of_flag } else { Statement::of_word });
        let mut it = OutcomeColumn { column, role: ColumnRole::Solved, statements };
        if is_flag && it.ever_says(Statement::Solved) && !it.ever_says(Statement::Unsolved) {
            // People mark solved plays with an x, and leave the other cells empty.
            it.replace(&[Statement::Nothing], Statement::Unsolved);
        }
        let is_same_everywhere = column.values().len() == 1 && it.ever_says(Statement::Unknown);
        if is_flag || !(column.is_empty() || is_same_everywhere) {
            columns.push(it);
        }
    }
    columns
}

fn chosen_outcome_column<'a>(
    table: &Table,
    choice: &ColumnChoice,
    column: &'a Column,
    has_time: &[bool],
) -> Result<OutcomeColumn<'a>> {
    let name = &column.name.text;
    if choice.values.is_empty() && column.name.is_lost_flag() {
        let advice = option(ColumnRole::Solved, &format!("{name}:false"));
        let cause =
            format!("`{name}` seems to mark lost plays; name the value of a solved play, as in {advice}");
        return Err(table.header_error(cause));
    }
    check_values_occur(table, choice, column)?;
    let statements = column.map(|cell| match Statement::of_flag(cell) {
        statement if choice.values.is_empty() => statement,
        _ if choice.lists(cell) => Statement::Solved,
        statement @ (Statement::NoPlay | Statement::Unknown) => statement,
        _ => Statement::Unsolved,
    });
    let mut it = OutcomeColumn { column, role: ColumnRole::Solved, statements };
    let are_events_listed =
        table.chosen(ColumnRole::Event).is_some_and(|(events, _)| !events.values.is_empty());
    if column.name.is_event() && !are_events_listed {
        skip_unknown_events_without_time(&mut it.statements, has_time);
    }
    if !choice.values.is_empty() {
        it.replace(&[Statement::Unknown], Statement::Unsolved);
    }
    Ok(it)
}

/// A value that no row has is most likely mistyped.
fn check_values_occur(table: &Table, choice: &ColumnChoice, column: &Column) -> Result<()> {
    if choice.values.is_empty() || column.values().any(|cell| choice.lists(cell)) {
        return Ok(());
    }
    let found: Vec<String> = column.values().take(8).map(cells::quoted).collect();
    Err(table.header_error(format!(
        "no row has {} in `{}`, whose values include {}",
        cells::quoted(&choice.values[0]),
        column.name.text,
        found.join(", ")
    )))
}

/// Refuses a column that is not read, although it holds words such as `start`, `win` and `lose`, or
/// holds yes and no under a name such as `quit_early`.
fn check_unused_columns(table: &Table) -> Result<()> {
    for (position, (name, values)) in table.names.iter().zip(&table.noted_values).enumerate() {
        if name.is_event() || name.looks_like_outcome() || table.is_chosen(position) {
            continue;
        }
        let stages: Vec<Stage> = values.iter().filter_map(|value| stage(value)).collect();
        let has_beside_others =
            |wanted: Stage| stages.contains(&wanted) && stages.iter().any(|&it| it != wanted);
        let is_flag = name.mentions_outcome()
            && values.iter().all(|value| cells::boolean(value).is_some() || cells::is_missing(value))
            && values.iter().any(|value| cells::boolean(value) == Some(true));
        let (role, content) = if has_beside_others(Stage::Started) {
            (ColumnRole::Event, "the starts and ends of plays")
        } else if has_beside_others(Stage::Unsolved) || is_flag {
            (ColumnRole::Solved, "the outcomes of plays")
        } else {
            continue;
        };
        if table.chosen(role).is_none() {
            return Err(table.header_error(format!(
                "`{}` seems to hold {content}; use it with {}, or name another column, or none with `--column {role}=`",
                name.text,
                option(role, &name.text)
            )));
        }
    }
    Ok(())
}
