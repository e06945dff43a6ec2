//! A recipe's `curve`.

use std::ops::RangeInclusive;

use crate::base::error::Result;
use crate::pack::profile::settings::Entry;
use crate::pack::{Curve, Scale};

const KEYS: [&str; 5] = ["from", "to", "tooth", "points", "apart"];
const DEFAULT_APART: u64 = 3;
const MAX_POINTS: usize = 10_000;
/// A twentieth of the range, with room for rounding.
const TOLERANCE: f64 = 0.0499;

/// The curve over `levels`, or `None` if there are none.
pub(super) fn read(entry: &Entry, levels: RangeInclusive<u64>, by: Scale) -> Result<Option<Curve>> {
    let (first, last) = (*levels.start(), *levels.end());
    let mut curve =
        Curve { first, last, points: Vec::new(), tooth: None, by, tolerance: None, apart: DEFAULT_APART };
    if entry.json().is_array() {
        curve.points = read_points(entry)?;
    } else {
        let table =
            entry.table().map_err(|_| entry.error("expected { from = 8, to = 30 }, or a list of points"))?;
        table.allow_only(&KEYS)?;
        curve.apart = table.optional("apart")?.unwrap_or(DEFAULT_APART);
        curve.points =
            match (table.entry("points"), ["from", "to", "tooth"].iter().find_map(|key| table.entry(key))) {
                (Some(_), Some(other)) => return Err(other.error("a curve has either this or `points`")),
                (Some(points), None) => read_points(points)?,
                (None, _) => {
                    curve.tooth = table.optional("tooth")?;
                    let (from, to) =
                        (table.required_entry("from")?.get()?, table.required_entry("to")?.get()?);
                    // A single level is the start of a line.
                    vec![(first, from), (last.max(first + 1), to)]
                }
            };
    }
    if levels.is_empty() {
        return Ok(None);
    }
    curve.check().map_err(|cause| entry.error(cause))?;
    let values = || curve.points.iter().map(|&(_, value)| value);
    let (low, high) = (values().fold(f64::MAX, f64::min), values().fold(0.0, f64::max));
    // A flat line has no range but its height.
    let range = if low < high { high - low } else { high };
    curve.tolerance = Some((range * TOLERANCE * 1e4).floor() / 1e4);
    Ok(Some(curve))
}

/// What the author of `entry` may not have meant, given the `shipped` pack's last curve and the one
/// over its `new` levels.
pub(super) fn doubt(entry: &Entry, new: Option<&Curve>, shipped: Option<&Curve>) -> Option<String> {
    let Some(new) = new else {
        let is_followed = |old: &Curve| {
            let again = read(entry, old.first..=old.last, old.by).ok().flatten();
            again.is_some_and(|again| (&again.points, again.tooth) == (&old.points, old.tooth))
        };
        let doubt = "its curve is not the shipped one, and shapes nothing; shipped levels move only with `reorder = true`";
        return (!shipped.is_some_and(is_followed)).then(|| doubt.to_owned());
    };
    let ((start, from), old) = (new.points[0], &shipped?.points);
    let [old_from, old_to] = [old[0].1, old[old.len() - 1].1];
    (start == new.first && from == old_from && old_from != old_to).then(|| {
        format!("its curve shapes only the new levels, so level {start} falls back from {old_to} to {from}")
    })
}

fn read_points(entry: &Entry) -> Result<Vec<(u64, f64)>> {
    let form = "expected pairs of a level number and a difficulty, such as [[1, 8], [150, 30]]";
    let points: Vec<(u64, f64)> = serde_json::from_value(entry.json()).map_err(|_| entry.error(form))?;
    if points.len() > MAX_POINTS {
        return Err(entry.error(format!("a curve has at most {MAX_POINTS} points")));
    }
    Ok(points)
}
