//! The difficulty that a range of levels follows.
//!
//! Packs store their curves and are verified against them, so the computation of a target must never change. It uses
//! only `+`, `-`, `*` and `/`, which give the same result on every platform.

use std::fmt;
#[cfg(feature = "authoring")]
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::base::error::{Error, Result};
use crate::base::score::Score;
use crate::pack::level::record::Record;
#[cfg(feature = "authoring")]
use crate::puzzle::metrics::Likeness;

/// The most that `apart` may be.
pub(crate) const MAX_APART: u64 = 20;
/// One tooth of a saw climbs at least this share of the whole rise.
const TOOTH_HEIGHT: f64 = 0.25;
/// The most that a boss may rise, in percent.
const MAX_RISE: f64 = 1000.0;
/// A boss must stand out from this many levels on either side.
#[cfg(feature = "authoring")]
const LEVELS_BESIDE_A_BOSS: u64 = 4;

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
    /// The scale by which levels of a family are placed: a model if there is one, or else the effort, or else the score.
    #[cfg(feature = "authoring")]
    pub(crate) fn of_family(family: &crate::puzzle::Listing, has_model: bool) -> Self {
        if has_model {
            Self::Model
        } else if family.has_effort {
            Self::Effort
        } else {
            Self::Score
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
#[serde(rename_all = "camelCase")]
pub(crate) struct Curve {
    /// The numbers of its first and its last level.
    pub first: u64,
    pub last: u64,
    /// Level numbers, ascending, with their difficulties. Straight lines join them.
    pub points: Vec<(u64, f64)>,
    /// If set, the curve is a saw that rises from the first point to the last, and this many levels make one tooth.
    /// The teeth start at the first point, so a piece of a saw has the same targets as the whole.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tooth: Option<u64>,
    pub by: Scale,
    /// How far a level may be from its target. Levels that were only sorted by the curve have no bound.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tolerance: Option<f64>,
    /// No outline returns within this many levels.
    pub apart: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub boss: Option<Boss>,
    /// Its levels come from a mix. Their profiles may alternate, and yet they are no rotation.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub mixed: bool,
    /// A model has sorted the levels into the shape of this curve, which was drawn on another scale.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub sorted_by_model: bool,
}

/// Lifts each level whose number is a multiple of `every` above the curve.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Boss {
    pub every: u64,
    /// In percent.
    pub rise: f64,
}

impl Boss {
    pub(crate) fn check(self) -> Result<()> {
        if self.every < 2 {
            Err(Error::input("`every` is at least 2, since a boss needs levels to stand out from"))
        } else if !(1.0..=MAX_RISE).contains(&self.rise) {
            Err(Error::input(format!("`rise` is a percentage from 1 to {MAX_RISE}")))
        } else {
            Ok(())
        }
    }
}

impl Curve {
    /// Straight lines through `points`, with no promise to its levels.
    #[cfg(feature = "authoring")]
    pub(crate) fn through(points: Vec<(u64, f64)>, levels: RangeInclusive<u64>, by: Scale) -> Self {
        Self {
            first: *levels.start(),
            last: *levels.end(),
            points,
            tooth: None,
            by,
            tolerance: None,
            apart: 0,
            boss: None,
            mixed: false,
            sorted_by_model: false,
        }
    }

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
        } else if self.tooth.is_some() && end > u64::from(u32::MAX) {
            format!("a saw cannot run to level {end}")
        } else if self.tooth.is_some_and(|tooth| tooth < 2) {
            "a tooth has at least 2 levels".to_owned()
        } else if self.tooth.is_some() && from >= to {
            "a saw-tooth rises, so it must end above its start".to_owned()
        } else if self.apart > MAX_APART {
            format!("`apart` is at most {MAX_APART}")
        } else {
            return self.boss.map_or(Ok(()), Boss::check);
        };
        Err(Error::input(cause))
    }

    pub(crate) fn holds(&self, number: u64) -> bool {
        (self.first..=self.last).contains(&number)
    }

    pub(crate) fn is_boss(&self, number: u64) -> bool {
        self.boss.is_some_and(|boss| number.is_multiple_of(boss.every))
    }

    /// The difficulty that level `number`, from `first` to `last`, aims at.
    pub(crate) fn target(&self, number: u64) -> f64 {
        match self.boss {
            Some(boss) if self.is_boss(number) => self.height(number) * (1.0 + boss.rise / 100.0),
            _ => self.height(number),
        }
    }

    /// The target that level `number` would have if it were no boss.
    pub(crate) fn height(&self, number: u64) -> f64 {
        if let Some(tooth) = self.tooth {
            let ((start, from), (end, to)) = (self.points[0], self.points[self.points.len() - 1]);
            return from + (to - from) * saw(number - start, end - start + 1, tooth);
        }
        let next = self.points.partition_point(|&(at, _)| at < number);
        let (end, to) = self.points[next];
        if end == number {
            return to;
        }
        let (start, from) = self.points[next - 1];
        from + (to - from) * (number - start) as f64 / (end - start) as f64
    }
}

#[cfg(feature = "authoring")]
impl Curve {
    /// How far the points reach from the lowest to the highest. A flat curve has no range, so its height stands in.
    pub(crate) fn range(&self) -> f64 {
        let difficulties = || self.points.iter().map(|&(_, difficulty)| difficulty);
        let low = difficulties().fold(f64::MAX, f64::min);
        let high = difficulties().fold(0.0, f64::max);
        if low < high { high - low } else { high }
    }

    /// How far from its target a build lets level `number` be, if the curve has a tolerance.
    ///
    /// On a curve from 5 to 85 the tolerance is 4, which would hide a boss that rises by 25% from 8 to 10. So a boss
    /// and the levels beside it may use only a quarter of the rise, here 0.5.
    pub(crate) fn tolerance_at(&self, number: u64) -> Option<f64> {
        let tolerance = self.tolerance?;
        let Some(Boss { every, rise }) = self.boss else { return Some(tolerance) };
        let since_boss = number % every;
        let follows_boss = number >= every && since_boss <= LEVELS_BESIDE_A_BOSS;
        if follows_boss || every - since_boss <= LEVELS_BESIDE_A_BOSS {
            Some(tolerance.min(self.height(number) * rise / 100.0 / 4.0))
        } else {
            Some(tolerance)
        }
    }

    /// The piece of the curve that lies within `levels`, if there is one.
    pub(crate) fn within(&self, levels: RangeInclusive<u64>) -> Option<Self> {
        let first = self.first.max(*levels.start());
        let last = self.last.min(*levels.end());
        (first <= last).then(|| Self { first, last, ..self.clone() })
    }
}

/// The one among `curves` that holds level `number`. They must be in the order of their levels.
pub(crate) fn curve_of(curves: &[Curve], number: u64) -> Option<&Curve> {
    let at = curves.partition_point(|curve| curve.last < number);
    curves.get(at).filter(|curve| curve.holds(number))
}

/// How many motifs, such as a crossword's facts, two levels have in common, as a share of those of the level with fewer.
#[cfg(feature = "authoring")]
pub(crate) fn shared_motifs(one: &Likeness, other: &Likeness) -> f64 {
    let shared = one.motifs.iter().filter(|motif| other.motifs.binary_search(motif).is_ok()).count();
    shared as f64 / one.motifs.len().min(other.motifs.len()).max(1) as f64
}

/// The height, from 0 to 1, of the level at index `at` among `count` levels of a saw with `tooth` levels per tooth.
///
/// Each tooth rises by `height`, and starts `step` above the one before. Nine levels in teeth of three have a height
/// of 1/2 and a step of 1/4, so they are at 0, 1/4, 1/2, then 1/4, 1/2, 3/4, and then 1/2, 3/4, 1.
fn saw(at: u64, count: u64, tooth: u64) -> f64 {
    let teeth = count.div_ceil(tooth);
    // If there are few teeth, they are made taller, so that the curve still falls back by half a tooth after each.
    let height = TOOTH_HEIGHT.max(2.0 / (teeth + 1) as f64);
    let step = (1.0 - height) / (teeth - 1).max(1) as f64;
    let unscaled = |at: u64| step * (at / tooth) as f64 + height * (at % tooth) as f64 / (tooth - 1) as f64;
    // If the last tooth is cut short, the end of the last whole tooth may be the highest level.
    let end_of_whole_teeth = (count / tooth * tooth).saturating_sub(1);
    let peak = unscaled(count - 1).max(unscaled(end_of_whole_teeth));
    if at == 0 { 0.0 } else { unscaled(at) / peak }
}
