//! Finds out how long each play of a log took.

use super::choice::{ColumnChoice, ColumnRole};
use super::names::ColumnName;
use super::notation;
use super::table::{Column, Table, option};
use crate::base::error::Result;

const TIME_ROLES: [ColumnRole; 4] =
    [ColumnRole::Hours, ColumnRole::Minutes, ColumnRole::Seconds, ColumnRole::Milliseconds];
/// If the median play is not between one second and six hours, the unit is wrong.
const PLAUSIBLE_SECONDS: std::ops::RangeInclusive<f64> = 1.0..=21_600.0;
/// With fewer timed plays, the median says nothing about the unit.
const MIN_PLAYS_FOR_MEDIAN: usize = 10;

/// A column of times that has been read.
struct TimeColumn<'a> {
    column: &'a Column,
    role: ColumnRole,
    seconds: Vec<f64>,
}

impl TimeColumn<'_> {
    fn unit(&self) -> f64 {
        self.role.unit().expect("the role is a time")
    }
}

/// The columns that the user chose for the time, each with its unit.
fn chosen_columns(table: &Table) -> Vec<(&Column, ColumnRole)> {
    let with_unit = |role: ColumnRole| {
        let column = table.chosen(role)?.1?;
        let stated = column.name.unit().filter(|_| role == ColumnRole::Seconds);
        Some((column, stated.unwrap_or(role)))
    };
    TIME_ROLES.into_iter().filter_map(with_unit).collect()
}

/// The columns that the user chose, or else those whose name leaves no doubt.
fn certain_columns(table: &Table) -> Vec<(&Column, ColumnRole)> {
    let chosen = chosen_columns(table);
    if !chosen.is_empty() {
        return chosen;
    }
    let named = table.named(ColumnName::is_time).into_iter();
    named.filter_map(|column| Some((column, column.name.unit()?))).collect()
}

/// For each row, whether it has a time. Events other than plays usually have none.
pub(super) fn presence(table: &Table) -> Vec<bool> {
    let mut has_time = vec![false; table.row_count()];
    for (column, _) in certain_columns(table) {
        for (has_time, is_duration) in has_time.iter_mut().zip(column.map(notation::is_duration)) {
            *has_time |= is_duration;
        }
    }
    has_time
}

/// The seconds of each row, or 0 where it has no time. The columns that are used are added to `used`.
pub(super) fn read(table: &Table, used: &mut Vec<ColumnChoice>) -> Result<Vec<f64>> {
    let mut certain = certain_columns(table);
    if chosen_columns(table).is_empty() {
        check_other_columns(table, certain.first().map(|&(column, _)| column))?;
    }
    if certain.iter().any(|(column, _)| !column.is_empty()) {
        certain.retain(|(column, _)| !column.is_empty());
    }
    let mut columns = Vec::new();
    for (column, role) in certain {
        columns.push(TimeColumn { column, role, seconds: notation::seconds(table, column, role)? });
    }
    columns.sort_by(|a, b| b.unit().total_cmp(&a.unit()));
    if !columns.array_windows().all(|[larger, smaller]| are_parts_of_one_time(larger, smaller)) {
        let finest = columns.pop().expect("there are several columns");
        for other in &columns {
            check_agreement(table, other, &finest)?;
        }
        columns = vec![finest];
    }
    let sum = |row: usize| columns.iter().map(|column| column.seconds[row]).sum();
    let seconds: Vec<f64> = (0..table.row_count()).map(sum).collect();
    check_unit(table, &columns[0], &seconds)?;
    used.extend(columns.iter().map(|time| time.column.serving_for(time.role)));
    Ok(seconds)
}

/// Refuses a log in which a column may hold the time, but its name does not make that certain. It also
/// refuses a log without any time.
fn check_other_columns(table: &Table, certain: Option<&Column>) -> Result<()> {
    let uncertain = table.named(|name| name.looks_like_time() && !name.is_time());
    let other = uncertain.into_iter().find(|column| column.values().any(notation::is_duration));
    let cause = match (certain, other.map(|column| &column.name)) {
        (Some(_), None) => return Ok(()),
        (Some(certain), Some(other)) => format!(
            "`{}` looks like a time, and so does `{}`; choose one, as in {}",
            certain.name.text,
            other.text,
            option(ColumnRole::Seconds, &certain.name.text)
        ),
        (None, Some(other)) if other.unit().is_some() => format!(
            "`{}` may be how long a play took; if it is, say so with {}",
            other.text,
            option(ColumnRole::Seconds, &other.text)
        ),
        (None, Some(other)) => format!(
            "`{}` looks like a time, but its name states no unit; say which with {} or {}",
            other.text,
            option(ColumnRole::Seconds, &other.text),
            option(ColumnRole::Milliseconds, &other.text)
        ),
        (None, None) => {
            "no column says how long a play took; name it with `--column seconds=NAME`".to_owned()
        }
    };
    Err(table.header_error(cause))
}

/// Whether two columns split one time between them, as 4 `minutes` and 23 `seconds` do.
fn are_parts_of_one_time(larger: &TimeColumn, smaller: &TimeColumn) -> bool {
    larger.unit() > smaller.unit()
        && larger.seconds.iter().all(|seconds| seconds % larger.unit() == 0.0)
        && smaller.seconds.iter().all(|&seconds| seconds < larger.unit())
}

/// Checks that two columns state the same time, apart from rounding to the coarser unit.
fn check_agreement(table: &Table, coarse: &TimeColumn, fine: &TimeColumn) -> Result<()> {
    let differs = |(one, other): (&f64, &f64)| (one - other).abs() >= coarse.unit();
    let Some(row) = coarse.seconds.iter().zip(&fine.seconds).position(differs) else { return Ok(()) };
    let [coarse_name, fine_name] = [coarse, fine].map(|time| &time.column.name.text);
    let cause = format!(
        "`{coarse_name}` and `{fine_name}` state different times; choose one, as in {}",
        option(ColumnRole::Seconds, fine_name)
    );
    Err(table.row_error(row, cause))
}

fn check_unit(table: &Table, time: &TimeColumn, seconds: &[f64]) -> Result<()> {
    let mut timed: Vec<f64> = seconds.iter().copied().filter(|&seconds| seconds > 0.0).collect();
    if timed.len() < MIN_PLAYS_FOR_MEDIAN {
        return Ok(());
    }
    let middle = timed.len() / 2;
    let median = *timed.select_nth_unstable_by(middle, f64::total_cmp).1;
    if PLAUSIBLE_SECONDS.contains(&median) {
        return Ok(());
    }
    Err(table.header_error(format!(
        "with `{}` read as {}, the median play took {median:.2} seconds, which is not between a second and six hours; \
         check the column and its unit, and name them with `--column seconds=NAME`, `milliseconds=NAME` or `minutes=NAME`",
        time.column.name.text, time.role
    )))
}
