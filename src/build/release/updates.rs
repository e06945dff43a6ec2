//! Notices keys of an update that do less than their author may think.

use super::values::read_tags;
use super::warning::BuildWarning;
use crate::base::error::Result;
use crate::build::pipeline::Plan;
use crate::pack::profile::settings::Table;

/// The warnings for the `[[pack]]` in `table`. An update may repeat the keys of the launch, so those get none.
pub(super) fn warnings(table: &Table, name: &str, plan: &Plan) -> Result<Vec<BuildWarning>> {
    let Some(base) = &plan.base else { return Ok(Vec::new()) };
    let shipped = plan.shipped_conditions();
    let stated = &plan.conditions.all;
    let pack = || name.to_owned();
    if plan.new_count() > 0 {
        // A condition on the same column is a deliberate change, and so is an empty list.
        let is_forgotten = |column: &str| !stated.is_empty() && stated.iter().all(|it| it.column() != column);
        let is_on_every_part =
            |condition| plan.parts.iter().all(|part| part.profile.conditions().contains(condition));
        let ended = shipped.iter().filter(|&it| is_forgotten(it.column()) && !is_on_every_part(it));
        let warning =
            |condition: &_| BuildWarning::ConditionEnds { pack: pack(), condition: format!("{condition}") };
        return Ok(ended.map(warning).collect());
    }
    let arrangement = &plan.arrangement;
    let replaces_levels = !arrangement.retire.is_empty() || !arrangement.pins.is_empty();
    let has_bosses = base.header.curves.last().is_some_and(|curve| curve.boss.is_some());
    let ends_bosses = table.entry("boss").is_some_and(|boss| boss.json() == false);
    let keys = [
        ("where", !replaces_levels && stated.iter().any(|condition| !shipped.contains(condition))),
        ("tags", read_tags(&[table])?.iter().any(|tag| !base.header.design.tags.contains(tag))),
        ("boss", has_bosses && ends_bosses && arrangement.reorder.is_none()),
    ];
    let unused = keys.into_iter().filter(|&(_, is_unused)| is_unused);
    Ok(unused.map(|(key, _)| BuildWarning::KeyUnused { pack: pack(), key }).collect())
}
