//! Reads a recipe's `curve`.

use std::ops::RangeInclusive;

use super::warning::BuildWarning;
use crate::base::error::Result;
use crate::pack::profile::settings::{Entry, Table};
use crate::pack::{Curve, Scale};

const KEYS: [&str; 5] = ["from", "to", "tooth", "points", "apart"];
const DEFAULT_APART: u64 = 3;
const MAX_POINTS: usize = 10_000;
/// A level may be a twentieth of the curve's range from its target. A little is left as room for rounding.
const TOLERANCE: f64 = 0.0499;

/// Reads the curve over `levels`, or returns `None` if there are none.
pub(super) fn read(entry: &Entry, levels: RangeInclusive<u64>, by: Scale) -> Result<Option<Curve>> {
    let (first, last) = (*levels.start(), *levels.end());
    let mut curve =
        Curve { first, last, points: Vec::new(), tooth: None, by, tolerance: None, apart: DEFAULT_APART };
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
    curve.tolerance = Some(tolerance_of(&curve.points));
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

fn tolerance_of(points: &[(u64, f64)]) -> f64 {
    let difficulties = || points.iter().map(|&(_, difficulty)| difficulty);
    let low = difficulties().fold(f64::MAX, f64::min);
    let high = difficulties().fold(0.0, f64::max);
    // A flat curve has no range, so its height is used instead.
    let range = if low < high { high - low } else { high };
    (range * TOLERANCE * 1e4).floor() / 1e4
}

/// Finds two things that the author of a shipped pack's `curve` may not have meant. `new` is the curve over the
/// pack's new levels if it has any, and `shipped` is the last curve in its header.
pub(super) fn warning(
    pack: &str,
    entry: &Entry,
    new: Option<&Curve>,
    shipped: Option<&Curve>,
) -> Option<BuildWarning> {
    let pack = pack.to_owned();
    let Some(new) = new else {
        let is_the_stated_one = |old: &Curve| {
            let stated = read(entry, old.first..=old.last, old.by).ok().flatten();
            stated.is_some_and(|stated| stated.points == old.points && stated.tooth == old.tooth)
        };
        return if shipped.is_some_and(is_the_stated_one) {
            None
        } else {
            Some(BuildWarning::CurveUnused { pack })
        };
    };
    let &(level, new_start) = new.points.first()?;
    let &(_, old_start) = shipped?.points.first()?;
    let &(_, old_end) = shipped?.points.last()?;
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
