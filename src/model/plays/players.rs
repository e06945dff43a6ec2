//! Finds out who played each play of a log.

use std::cmp::Reverse;
use std::hash::BuildHasher;

use super::cells;
use super::choice::{ColumnChoice, ColumnRole};
use super::names::ColumnName;
use super::table::{Column, Table, option};
use crate::base::error::Result;

/// What games log for a player who has not signed in.
const PLACEHOLDERS: [&str; 5] =
    ["anonymous", "guest", "unknown", "-1", "00000000-0000-0000-0000-000000000000"];

/// For each row, a hash of the player's name, or `None` if the row names no player.
type Names = Vec<Option<u64>>;

fn names_in(column: &Column) -> Names {
    column.map(|cell| {
        let is_placeholder = PLACEHOLDERS.iter().any(|word| cell.eq_ignore_ascii_case(word));
        let is_name = !cells::is_missing(cell) && !is_placeholder;
        is_name.then(|| foldhash::quality::FixedState::default().hash_one(cell))
    })
}

/// The player of each row. The column that is used is added to `used`.
pub(super) fn read(table: &Table, used: &mut Vec<ColumnChoice>) -> Result<Names> {
    let column = match table.chosen(ColumnRole::Player) {
        Some((_, column)) => column,
        None => choose_column(table)?,
    };
    let Some(column) = column else { return Ok(vec![None; table.row_count()]) };
    used.push(column.serving_for(ColumnRole::Player));
    Ok(names_in(column))
}

/// Of the columns whose name leaves no doubt, the one that names a player in most rows. Firebase, for
/// example, always fills `user_pseudo_id`, but `user_id` only for players who have signed in.
fn choose_column(table: &Table) -> Result<Option<&Column>> {
    let filled_rows = |column: &Column| names_in(column).iter().flatten().count();
    let certain = table.named(|name| name.player_rank().is_some());
    let best = certain
        .into_iter()
        .filter(|column| filled_rows(column) > 0)
        .min_by_key(|column| (Reverse(filled_rows(column)), column.name.player_rank()));

    let Some(best) = best else {
        let possible = table.named(|name| name.looks_like_player() || name.is_player_at_best());
        let Some(column) = possible.into_iter().find(|column| column.values().len() > 1) else {
            return Ok(None);
        };
        return Err(table.header_error(format!(
            "`{}` may name the player; use it with {}, or name another column, or none with `--column player=`",
            column.name.text,
            option(ColumnRole::Player, &column.name.text)
        )));
    };
    let names = names_in(best);
    for other in table.named(ColumnName::looks_like_player) {
        if let Some(row) = first_disagreement(&names, &names_in(other)) {
            let cause = format!(
                "`{}` and `{}` both look like a player, but do not agree on who played; choose one, as in {}",
                best.name.text,
                other.name.text,
                option(ColumnRole::Player, &best.name.text)
            );
            return Err(table.row_error(row, cause));
        }
    }
    Ok(Some(best))
}

/// The first row which shows that `other` would group the plays differently than `used` does. Rows in
/// which `other` is empty show nothing, and neither does a column with a single name.
fn first_disagreement(used: &Names, other: &Names) -> Option<usize> {
    let first_name = other.iter().flatten().next()?;
    other.iter().flatten().find(|&name| name != first_name)?;
    let mut other_of_used = foldhash::HashMap::default();
    let mut used_of_other = foldhash::HashMap::default();
    used.iter().zip(other).position(|pair| match pair {
        (_, None) => false,
        (None, Some(_)) => true,
        (Some(used), Some(other)) => {
            *other_of_used.entry(used).or_insert(other) != other
                || *used_of_other.entry(other).or_insert(used) != used
        }
    })
}
