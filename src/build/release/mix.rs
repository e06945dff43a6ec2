//! Reads a `mix`: tables that share the slots of a curve, by their `levels` and their `weight`.

use std::ops::RangeInclusive;

use super::parts::{NewLevels, PartsReader, tables_of_turns};
use super::values::{levels_in_words, read_range, read_tags};
use crate::base::error::Result;
use crate::build::pipeline::Role;
use crate::pack::profile::settings::{Entry, Table};

/// What only the tables of a mix take.
const MIX_KEYS: [&str; 2] = ["levels", "weight"];
const MAX_WEIGHT: f64 = 1e6;

impl PartsReader<'_, '_> {
    /// Adds the tables of `list` to `new`, as one turn for the `levels`. They take what they lack from the `outer` tables.
    pub(super) fn add_mix(
        &self,
        list: &Entry,
        outer: &[&Table],
        levels: &RangeInclusive<u64>,
        new: &mut NewLevels,
    ) -> Result<()> {
        if outer.iter().all(|table| table.entry("curve").is_none()) {
            return Err(
                list.error("only a `curve` chooses among profiles; without one, use `part` or `rotate`")
            );
        }
        let mut ranges = Vec::new();
        for table in tables_of_turns(list, &MIX_KEYS)? {
            let tables = [&[table], outer].concat();
            let mut role = Role::alone(new.sections.len(), read_tags(&tables)?);
            role.place = Some(table.place.clone());
            role.weight = read_weight(table)?;
            if let Some(entry) = table.entry("levels") {
                role.levels = read_range(entry)?;
                self.check_overlap(entry, &role.levels, levels)?;
                let starts = [*levels.start(), *role.levels.start(), role.levels.end() + 1];
                new.stages.extend(starts.into_iter().filter(|start| levels.contains(start)));
            }
            let first = *role.levels.start().max(levels.start());
            let last = *role.levels.end().min(levels.end());
            new.parts.push(self.part(&tables, (last + 1).saturating_sub(first))?);
            ranges.push(role.levels.clone());
            new.roles.push(role);
        }
        match first_gap(ranges, levels) {
            Some((first, last)) => Err(list
                .error(format!("no table may fill {}; widen one's `levels`", levels_in_words(first, last)))),
            None => Ok(()),
        }
    }

    /// A table whose levels are all shipped has nothing left to do, so an update may repeat the mix of the launch.
    fn check_overlap(
        &self,
        entry: &Entry,
        own: &RangeInclusive<u64>,
        of_mix: &RangeInclusive<u64>,
    ) -> Result<()> {
        let is_shipped = *own.end() <= self.plan.shipped_count();
        if is_shipped || of_mix.is_empty() || (own.start() <= of_mix.end() && of_mix.start() <= own.end()) {
            return Ok(());
        }
        let of_mix = levels_in_words(*of_mix.start(), *of_mix.end());
        Err(entry.error(format!("this table fills no slot, since its mix has {of_mix} of the pack")))
    }
}

fn read_weight(table: &Table) -> Result<f64> {
    let Some(entry) = table.entry("weight") else { return Ok(1.0) };
    let weight: f64 = entry.get()?;
    if weight > 0.0 && weight <= MAX_WEIGHT {
        Ok(weight)
    } else {
        Err(entry.error(format!("expected a number above 0, and at most {MAX_WEIGHT}")))
    }
}

/// The first and the last number of the first stretch of `levels` that none of the `ranges` holds.
fn first_gap(mut ranges: Vec<RangeInclusive<u64>>, levels: &RangeInclusive<u64>) -> Option<(u64, u64)> {
    ranges.sort_by_key(|range| *range.start());
    let mut uncovered = *levels.start();
    let mut last = *levels.end();
    for range in ranges {
        if *range.start() > uncovered {
            last = last.min(range.start() - 1);
            break;
        }
        uncovered = uncovered.max(range.end() + 1);
    }
    (uncovered <= last).then_some((uncovered, last))
}
