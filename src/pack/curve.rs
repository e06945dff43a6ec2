//! The difficulty that a range of levels follows. Packs store it, so its targets never change.
//!
//! Only the four basic operations touch a target, and IEEE 754 fixes those on every platform.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::base::error::{Error, Result};
use crate::base::score::Score;
use crate::pack::level::record::Record;
use crate::puzzle::Listing;
use crate::puzzle::metrics::Likeness;

/// The most that `apart` may be.
pub(crate) const MAX_APART: u64 = 20;
/// The share of the whole rise that one tooth of a saw climbs, at least.
const TOOTH_HEIGHT: f64 = 0.25;

/// What a difficulty is measured in.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Scale {
    Score,
    Effort,
    /// The seconds that a calibrated model predicts.
    Model,
}

impl Scale {
    /// The finest scale that there is for a family.
    pub(crate) fn of_family(family: &Listing, has_model: bool) -> Self {
        match (has_model, family.has_effort) {
            (true, _) => Self::Model,
            (false, true) => Self::Effort,
            (false, false) => Self::Score,
        }
    }

    /// What the record states on this scale.
    pub(crate) fn of(self, record: &Record) -> Option<Score> {
        match self {
            Self::Score => Some(record.score),
            Self::Effort => record.effort,
            Self::Model => record.predicted_seconds,
        }
    }
}

impl fmt::Display for Scale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Score => "score",
            Self::Effort => "effort",
            Self::Model => "predicted time",
        })
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Curve {
    /// The numbers of its first and its last level.
    pub first: u64,
    pub last: u64,
    /// Level numbers, ascending, with their difficulties. Straight lines join them.
    pub points: Vec<(u64, f64)>,
    /// The levels in one tooth of a saw, which rises from the first point to the last.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tooth: Option<u64>,
    pub by: Scale,
    /// How far a level may be from its target. Levels that were only sorted by the curve have no bound.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tolerance: Option<f64>,
    /// No outline returns within this many levels.
    pub apart: u64,
}

impl Curve {
    pub(crate) fn check(&self) -> Result<()> {
        let (Some(&(start, from)), Some(&(end, to))) = (self.points.first(), self.points.last()) else {
            return Err(Error::input("a curve needs points"));
        };
        let Self { first, last, .. } = *self;
        let cause = if let Some([(a, _), (b, _)]) = self.points.array_windows().find(|[a, b]| a.0 >= b.0) {
            format!("the points must rise by level number, but level {b} follows level {a}")
        } else if let Some((_, value)) = self.points.iter().find(|(_, value)| !(0.0..=1e7).contains(value)) {
            format!("{value} is no difficulty; expected a number from 0 to 10000000")
        } else if first == 0 || first > last || start > first || end < last {
            format!("the points span levels {start} to {end}, and must cover levels {first} to {last}")
        } else if self.tooth.is_some_and(|tooth| tooth < 2) {
            "a tooth has at least 2 levels".to_owned()
        } else if self.tooth.is_some() && from >= to {
            "a saw-tooth rises, so it must end above its start".to_owned()
        } else if self.apart > MAX_APART {
            format!("`apart` is at most {MAX_APART}")
        } else {
            return Ok(());
        };
        Err(Error::input(cause))
    }

    pub(crate) fn holds(&self, number: u64) -> bool {
        (self.first..=self.last).contains(&number)
    }

    /// The difficulty that level `number`, from `first` to `last`, aims at.
    pub(crate) fn target(&self, number: u64) -> f64 {
        if let Some(tooth) = self.tooth {
            let (from, to) = (self.points[0].1, self.points[self.points.len() - 1].1);
            return from + (to - from) * saw(number - self.first, self.last - self.first + 1, tooth);
        }
        let next = self.points.partition_point(|&(at, _)| at < number);
        let (end, to) = self.points[next];
        if end == number {
            return to;
        }
        let (start, from) = self.points[next - 1];
        from + (to - from) * (number - start) as f64 / (end - start) as f64
    }

    /// The lowest and the highest target.
    pub(crate) fn range(&self) -> (f64, f64) {
        let targets = (self.first..=self.last).map(|number| self.target(number));
        targets.fold((f64::MAX, 0.0), |(low, high), target| (low.min(target), target.max(high)))
    }
}

/// The share of the smaller level's motifs, such as facts, that the other has too.
pub(crate) fn shared_motifs(one: &Likeness, other: &Likeness) -> f64 {
    let shared = one.motifs.iter().filter(|motif| other.motifs.binary_search(motif).is_ok()).count();
    shared as f64 / one.motifs.len().min(other.motifs.len()).max(1) as f64
}

/// The height, from 0 to 1, of the level at index `at` among `count`.
fn saw(at: u64, count: u64, tooth: u64) -> f64 {
    let teeth = count.div_ceil(tooth);
    // A few teeth are taller, so that each still falls back by half its height.
    let height = TOOTH_HEIGHT.max(2.0 / (teeth + 1) as f64);
    let step = (1.0 - height) / (teeth - 1).max(1) as f64;
    let raw = |at: u64| step * (at / tooth) as f64 + height * (at % tooth) as f64 / (tooth - 1) as f64;
    // If the last tooth is cut short, the one before it may be the peak.
    let peak = raw(count - 1).max(raw((count / tooth * tooth).saturating_sub(1)));
    if at == 0 { 0.0 } else { raw(at) / peak }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn curve(points: &[(u64, f64)], tooth: Option<u64>) -> Curve {
        let (first, last) = (points[0].0, points[points.len() - 1].0);
        Curve { first, last, points: points.to_vec(), tooth, by: Scale::Score, tolerance: None, apart: 3 }
    }

    fn targets(curve: &Curve) -> Vec<f64> {
        (curve.first..=curve.last).map(|number| curve.target(number)).collect()
    }

    #[test]
    fn straight_lines_join_the_points() {
        let boss = curve(&[(3, 8.0), (7, 10.0), (8, 20.0), (9, 10.0)], None);
        assert_eq!(targets(&boss), [8.0, 8.5, 9.0, 9.5, 10.0, 20.0, 10.0]);
        assert_eq!(boss.range(), (8.0, 20.0));
    }

    #[test]
    fn the_teeth_of_a_saw_are_pinned() {
        let saw = curve(&[(11, 0.0), (19, 8.0)], Some(3));
        assert_eq!(targets(&saw), [0.0, 2.0, 4.0, 2.0, 4.0, 6.0, 4.0, 6.0, 8.0]);
    }

    #[test]
    fn any_saw_spans_its_range_and_falls_back_after_each_tooth() {
        for (count, tooth) in (2..60).flat_map(|count| (2..70).map(move |tooth| (count, tooth))) {
            let saw = curve(&[(1, 8.0), (count, 30.0)], Some(tooth));
            assert_eq!(saw.range(), (8.0, 30.0), "{count} {tooth}");
            for (at, [before, after]) in (1..).zip(targets(&saw).array_windows()) {
                assert_eq!(after < before, at % tooth == 0, "{count} {tooth} {at}");
            }
        }
    }

    #[test]
    fn a_curve_without_a_target_for_each_level_is_refused() {
        let line = curve(&[(2, 1.0), (9, 2.0)], None);
        assert!(line.check().is_ok());
        let faults = [
            Curve { first: 1, ..line.clone() },
            Curve { last: 10, ..line.clone() },
            Curve { points: Vec::new(), ..line.clone() },
            Curve { points: vec![(2, 1.0), (9, 2.0), (9, 3.0)], ..line.clone() },
            Curve { points: vec![(2, -1.0), (9, 2.0)], ..line.clone() },
            Curve { tooth: Some(1), ..line.clone() },
        ];
        assert!(faults.iter().all(|fault| fault.check().is_err()));
    }
}
