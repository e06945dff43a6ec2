//! Keeps the plays of different packs apart, which matters if each pack counts its levels from 1.

use foldhash::HashMap;

use super::cells;
use super::choice::{ColumnChoice, ColumnRole};
use super::log::LevelKey;
use super::names::ColumnName;
use super::table::{Column, Table, option};
use crate::base::error::Result;

/// Takes the level from each row of another pack than the chosen one. If none is chosen, it refuses
/// a log in which one number may stand for levels of two packs.
pub(super) fn keep_one(
    table: &Table,
    levels: &mut [Option<LevelKey>],
    used: &mut Vec<ColumnChoice>,
) -> Result<()> {
    match table.chosen(ColumnRole::Pack) {
        Some((choice, Some(column))) => {
            if !column.values().any(|cell| choice.lists(cell)) {
                let values = choice.values.join("` or `");
                return Err(table.header_error(format!("no row has `{values}` in `{}`", column.name.text)));
            }
            for (level, is_chosen) in levels.iter_mut().zip(column.map(|cell| choice.lists(cell))) {
                *level = level.filter(|_| is_chosen);
            }
            used.push(column.serving_for(ColumnRole::Pack).with_values(&choice.values));
        }
        Some((_, None)) => {}
        None => {
            let may_be_pack = |name: &ColumnName| name.looks_like_pack() && !name.looks_like_time();
            for column in table.named(may_be_pack) {
                check_numbers_stay_in_one_pack(table, column, levels)?;
            }
        }
    }
    Ok(())
}

fn check_numbers_stay_in_one_pack(table: &Table, column: &Column, levels: &[Option<LevelKey>]) -> Result<()> {
    let mut pack_of_number = HashMap::default();
    for (row, level) in levels.iter().enumerate() {
        let Some(LevelKey::Number(number)) = *level else { continue };
        let pack = column.cell(row);
        if cells::is_missing(pack) {
            continue;
        }
        let first = *pack_of_number.entry(number).or_insert(pack);
        if first != pack {
            let name = &column.name.text;
            let advice = option(ColumnRole::Pack, &format!("{name}:{first:.40}"));
            let (first, pack) = (cells::quoted(first), cells::quoted(pack));
            let cause = format!(
                "level {number} occurs with both {first} and {pack} in `{name}`, so these may be different levels; \
                 choose the rows of one pack, as in {advice}, or say with `--column pack=` that they are the same"
            );
            return Err(table.row_error(row, cause));
        }
    }
    Ok(())
}
