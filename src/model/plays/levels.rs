//! Finds out which level each row of a log is about.

use super::cells;
use super::choice::{ColumnChoice, ColumnRole};
use super::log::LevelKey;
use super::table::{Column, Table, option};
use crate::base::error::Result;

/// The level of each row, if it names one. The columns that are used are added to `used`.
pub(super) fn read(table: &Table, used: &mut Vec<ColumnChoice>) -> Result<Vec<Option<LevelKey>>> {
    let candidates = table.level_columns();
    // Nothing else looks like a level's id, so ids count in whichever of these columns they stand.
    let id = |cell: &str| cells::level(cell).filter(|level| matches!(level, LevelKey::Id(_)));
    let with_ids: Vec<&Column> =
        candidates.iter().copied().filter(|column| column.values().any(|cell| id(cell).is_some())).collect();
    if !with_ids.is_empty() {
        return combine(table, &with_ids, id, used);
    }

    let columns = number_columns(table, &candidates)?;
    let levels = combine(table, &columns, cells::level, used)?;
    if let Some(row) = levels.iter().position(|&level| level == Some(LevelKey::Number(0))) {
        let cause = "there is no level 0: a pack counts its levels from 1; \
                     if the game counts from 0, add 1 to every number, and otherwise remove these rows";
        return Err(table.row_error(row, cause));
    }
    Ok(levels)
}

/// The columns whose numbers are those of levels.
fn number_columns<'a>(table: &Table, candidates: &[&'a Column]) -> Result<Vec<&'a Column>> {
    if table.chosen(ColumnRole::Id).is_some() {
        return Ok(candidates.to_vec());
    }
    let is_id = |value: &str| matches!(cells::level(value), Some(LevelKey::Id(_)));
    for (name, values) in table.names.iter().zip(&table.noted_values) {
        if !values.is_empty() && values.iter().all(|value| is_id(value)) {
            let advice = option(ColumnRole::Id, &name.text);
            return Err(table.header_error(format!(
                "`{}` seems to hold the levels' ids; use it with {advice}",
                name.text
            )));
        }
    }
    let has_numbers = |column: &&Column| column.values().any(|cell| cells::level(cell).is_some());
    if candidates.iter().any(|column| column.name.is_level()) {
        return Ok(candidates
            .iter()
            .copied()
            .filter(|column| column.name.is_level())
            .filter(has_numbers)
            .collect());
    }
    let columns: Vec<&Column> = candidates.iter().copied().filter(has_numbers).collect();
    if let Some(column) = columns.iter().find(|column| column.values().len() == table.row_count()) {
        let name = &column.name.text;
        return Err(table.header_error(format!(
            "no number in `{name}` occurs twice, so it may count rows and not levels; \
             name the column of the levels, as in {}",
            option(ColumnRole::Id, name)
        )));
    }
    Ok(columns)
}

/// Reads the level of each row from whichever column has one. Two columns must not differ.
fn combine(
    table: &Table,
    columns: &[&Column],
    read: impl Fn(&str) -> Option<LevelKey>,
    used: &mut Vec<ColumnChoice>,
) -> Result<Vec<Option<LevelKey>>> {
    let mut levels = vec![None; table.row_count()];
    for column in columns {
        for (row, level) in column.map(&read).into_iter().enumerate() {
            if level.is_some() && levels[row].is_some() && level != levels[row] {
                let [first, other] = [columns[0], column].map(|column| &column.name.text);
                let advice = option(ColumnRole::Id, first);
                let cause =
                    format!("`{first}` and `{other}` name different levels; choose one, as in {advice}");
                return Err(table.row_error(row, cause));
            }
            levels[row] = levels[row].or(level);
        }
        used.push(column.serving_for(ColumnRole::Id));
    }
    Ok(levels)
}
