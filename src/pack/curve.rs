//! The difficulty that a range of levels follows.
//!
//! Packs store their curves and are verified against them, so the computation of a target must never change. It uses
//! only `+`, `-`, `*` and `/`, which give the same result on every platform.

use std::fmt;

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
pub(crate) struct Curve {
    /// The numbers of its first and its last level.
    pub first: u64,
    pub last: u64,
    /// Level numbers, ascending, with their difficulties. Straight lines join them.
    pub points: Vec<(u64, f64)>,
    /// If set, the curve is a saw that rises from the first point to the last, and this many levels make one tooth.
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
    #[cfg(feature = "authoring")]
    pub(crate) fn range(&self) -> (f64, f64) {
        let targets = (self.first..=self.last).map(|number| self.target(number));
        targets.fold((f64::MAX, 0.0), |(low, high), target| (low.min(target), target.max(high)))
    }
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
