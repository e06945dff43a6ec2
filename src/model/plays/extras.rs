//! Reads the hints and the verdicts of a log. Both columns are optional.

use super::cells;
use super::choice::{ColumnChoice, ColumnRole};
use super::log::Verdict;
use super::names::ColumnName;
use super::table::{Column, Table, option};
use super::vocabulary::words;
use crate::base::error::Result;

/// The number of hints in each row. A column that only says whether hints were taken gives `u64::MAX`
/// for yes, since no allowance is known to cover them.
pub(super) fn hints(table: &Table, used: &mut Vec<ColumnChoice>) -> Result<Vec<u64>> {
    let Some(column) = only_column(table, ColumnRole::Hints, ColumnName::is_hints, used)? else {
        check_unused_hints(table)?;
        return Ok(vec![0; table.row_count()]);
    };
    table.parse(column, "a number of hints", |cell| {
        if cells::is_missing(cell) {
            return Some(0);
        }
        cells::whole_number(cell)
            .or(cells::boolean(cell).map(|has_hints| if has_hints { u64::MAX } else { 0 }))
    })
}

fn check_unused_hints(table: &Table) -> Result<()> {
    let shows_a_hint = |cell: &str| cells::whole_number(cell) > Some(0) || cells::boolean(cell) == Some(true);
    let possible = table.named(ColumnName::looks_like_hints);
    match possible.into_iter().find(|column| column.values().any(shows_a_hint)) {
        Some(column) if table.chosen(ColumnRole::Hints).is_none() => Err(table.header_error(format!(
            "`{}` may count the hints of a play; use it with {}, or no column with `--column hints=`",
            column.name.text,
            option(ColumnRole::Hints, &column.name.text)
        ))),
        _ => Ok(()),
    }
}

pub(super) fn verdicts(table: &Table, used: &mut Vec<ColumnChoice>) -> Result<Vec<Option<Verdict>>> {
    let Some(column) = only_column(table, ColumnRole::Verdict, ColumnName::is_verdict, used)? else {
        return Ok(vec![None; table.row_count()]);
    };
    table.parse(column, "too_easy, right or too_hard", |cell| match words(cell).concat().as_str() {
        "tooeasy" => Some(Some(Verdict::TooEasy)),
        "right" => Some(Some(Verdict::Right)),
        "toohard" => Some(Some(Verdict::TooHard)),
        _ if cells::is_missing(cell) => Some(None),
        _ => None,
    })
}

/// The column that the user chose for the role, or else the only one with a fitting name and any value.
fn only_column<'a>(
    table: &'a Table,
    role: ColumnRole,
    fits: fn(&ColumnName) -> bool,
    used: &mut Vec<ColumnChoice>,
) -> Result<Option<&'a Column>> {
    let mut columns = match table.chosen(role) {
        Some((_, column)) => Vec::from_iter(column),
        None => table.named(fits),
    };
    columns.retain(|column| !column.is_empty());
    match columns[..] {
        [] => Ok(None),
        [column] => {
            used.push(column.serving_for(role));
            Ok(Some(column))
        }
        [first, second, ..] => Err(table.header_error(format!(
            "both `{}` and `{}` could serve for `{role}`; choose one, as in {}",
            first.name.text,
            second.name.text,
            option(role, &first.name.text)
        ))),
    }
}
