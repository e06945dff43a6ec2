//! Checks that an update keeps what was shipped.

use super::levels::{Comparison, Fate, LevelChange, LevelCounts, declares_move, successors};
use crate::base::error::{Cause, Result};
use crate::pack::Pack;

/// Checks that `new` keeps every level of `old`, except for the retirements, pins and re-orderings that `new` declares.
///
/// # Errors
/// With [`Cause::Differs`] at the first level that was changed or dropped, or that was moved or replaced without
/// a declaration, and if `new` has forgotten a level that `old` had retired.
pub fn verify_against(new: &Pack, old: &Pack) -> Result<LevelCounts> {
    let differs = |cause: String| Err(new.error(cause).because(Cause::Differs));
    let old_path = old.path().display();
    let may_move_to = |number: u64| declares_move(&old.header, &new.header, number);
    let comparison = Comparison::between(old, new)?;
    for LevelChange { number, id, fate } in comparison.changes {
        let fate = match fate {
            Fate::Moved { to } if may_move_to(to) => continue,
            Fate::Replaced { at, .. } if at == number || may_move_to(at) => continue,
            Fate::Changed => "was changed".to_owned(),
            Fate::Moved { to } => format!("was moved to number {to}"),
            Fate::Replaced { at, .. } => format!("was retired, but its successor has the number {at}"),
            Fate::Dropped if number <= new.count() => "was dropped, and another has its number".to_owned(),
            Fate::Dropped => "was dropped".to_owned(),
        };
        return differs(format!("level {number} ({id}) of {old_path} {fate}"));
    }
    let still_retired = successors(&new.header);
    match old.header.retired.iter().find(|entry| !still_retired.contains_key(&entry.id.hash)) {
        Some(lost) => differs(format!("it no longer lists {}, which {old_path} has retired", lost.id)),
        None => Ok(comparison.counts),
    }
}
