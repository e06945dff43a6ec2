//! Reads a recipe's `curve` and `boss`.

use std::ops::RangeInclusive;

use super::warning::BuildWarning;
use crate::base::error::Result;
use crate::pack::curve::Boss;
use crate::pack::profile::settings::{Entry, Table};
use crate::pack::{Curve, MAX_COUNT, Scale};

const KEYS: [&str; 5] = ["from", "to", "tooth", "points", "apart"];
const DEFAULT_APART: u64 = 3;
const MAX_POINTS: usize = 10_000;
/// A level may be a twentieth of the curve's range from its target. A little is left as room for rounding.
const TOLERANCE: f64 = 0.0499;

/// Reads the curve over `levels`, or returns `None` if there are none.
pub(super) fn read(entry: &Entry, levels: RangeInclusive<u64>, by: Scale) -> Result<Option<Curve>> {
    let mut curve = Curve { apart: DEFAULT_APART, ..Curve::through(Vec::new(), levels.clone(), by) };
    if entry.json().is_array() {
        curve.points = read_points(entry)?;
    } else {
        let table =
            entry.table().map_err(|_| entry.error("expected { from = 8, to = 30 }, or a list of points"))?;
        read_table(table, &mut curve)?;
    }
    if levels.is_empty() {
        return Ok(None);
    }
    curve.check().map_err(|cause| entry.error(cause))?;
    curve.tolerance = Some((curve.range() * TOLERANCE * 1e4).floor() / 1e4);
    Ok(Some(curve))
}

fn read_table(table: &Table, curve: &mut Curve) -> Result<()> {
    table.allow_only(&KEYS)?;
    curve.apart = table.optional("apart")?.unwrap_or(DEFAULT_APART);
    if let Some(points) = table.entry("points") {
        if let Some(other) = ["from", "to", "tooth"].iter().find_map(|key| table.entry(key)) {
            return Err(other.error("a curve has either this or `points`"));
        }
        curve.points = read_points(points)?;
    } else {
        curve.tooth = table.optional("tooth")?;
        let from = table.required_entry("from")?.get()?;
        let to = table.required_entry("to")?.get()?;
        // The two points must be at different numbers, even if there is only one level. That level then aims at `from`.
        curve.points = vec![(curve.first, from), (curve.last.max(curve.first + 1), to)];
    }
    Ok(())
}

/// Reads `boss`. Its value `false` gives `None`.
pub(super) fn read_boss(entry: &Entry) -> Result<Option<Boss>> {
    if entry.json() == false {
        return Ok(None);
    }
    let table = entry.table().map_err(|_| entry.error("expected { every = 20, rise = 25 }, or false"))?;
    table.allow_only(&["every", "rise"])?;
    let boss =
        Boss { every: table.required_entry("every")?.get()?, rise: table.required_entry("rise")?.get()? };
    boss.check().map_err(|cause| entry.error(cause))?;
    Ok(Some(boss))
}

/// Whether `entry` states one of the `shipped` curves, which may be pieces of it.
pub(super) fn is_shipped(entry: &Entry, shipped: &[Curve]) -> bool {
    shipped.iter().any(|old| {
        let spanned = old.points[0].0.max(1)..=old.points[old.points.len() - 1].0.min(MAX_COUNT);
        let stated = read(entry, spanned, old.by).ok().flatten();
        stated.is_some_and(|stated| stated.points == old.points && stated.tooth == old.tooth)
    })
}

/// Finds two things that the author of a shipped pack's `curve` may not have meant. `new` is the curve over the
/// pack's new levels if it has any, and `shipped` are the curves in its header.
pub(super) fn warning(
    pack: &str,
    entry: &Entry,
    new: Option<&Curve>,
    shipped: &[Curve],
) -> Option<BuildWarning> {
    let pack = pack.to_owned();
    let Some(new) = new else {
        return (!is_shipped(entry, shipped)).then_some(BuildWarning::CurveUnused { pack });
    };
    let &(level, new_start) = new.points.first()?;
    let &(_, old_start) = shipped.last()?.points.first()?;
    let &(_, old_end) = shipped.last()?.points.last()?;
    let starts_over = level == new.first && new_start == old_start && old_start != old_end;
    starts_over.then_some(BuildWarning::CurveStartsOver { pack, level, from: old_end, to: new_start })
}

fn read_points(entry: &Entry) -> Result<Vec<(u64, f64)>> {
    let form = "expected pairs of a level number and a difficulty, such as [[1, 8], [150, 30]]";
    let points: Vec<(u64, f64)> = serde_json::from_value(entry.json()).map_err(|_| entry.error(form))?;
    if points.len() > MAX_POINTS {
        return Err(entry.error(format!("a curve has at most {MAX_POINTS} points")));
    }
    Ok(points)
}
