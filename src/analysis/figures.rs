//! The figures that reports and tuning runs give as data.

use std::collections::BTreeMap;

use serde::Serialize;

use super::distribution::Distribution;
use super::sample::Sample;
use crate::pack::Scale;

/// What a report measures difficulty in. It takes the finest scale that it has for a family.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum DifficultyScale {
    /// The levels' scores, in points.
    Score,
    /// The family's own estimate of the time, in seconds.
    Effort,
    /// The seconds that a model predicts.
    Model,
}

impl DifficultyScale {
    pub(super) fn of(scale: Scale) -> Self {
        match scale {
            Scale::Score => Self::Score,
            Scale::Effort => Self::Effort,
            Scale::Model => Self::Model,
        }
    }
}

/// How the values of one measure are spread over levels.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Quantiles {
    /// The lowest value.
    pub min: f64,
    /// The lowest value that 5% of the levels do not exceed.
    pub p5: f64,
    /// The same for 25%.
    pub p25: f64,
    /// The same for half of the levels.
    pub median: f64,
    /// The same for 75%.
    pub p75: f64,
    /// The same for 95%.
    pub p95: f64,
    /// The highest value.
    pub max: f64,
    /// The arithmetic mean.
    pub mean: f64,
}

impl Quantiles {
    pub(super) fn of(values: &Distribution) -> Self {
        let [min, p5, p25, median, p75, p95, max] =
            [0, 5, 25, 50, 75, 95, 100].map(|percent| values.percentile(percent));
        Self { min, p5, p25, median, p75, p95, max, mean: values.mean() }
    }
}

/// What a set of levels of one family is like.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct LevelFigures {
    /// The levels' scores.
    pub score: Quantiles,
    /// Their effort in whole seconds, if the family rates it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub effort: Option<Quantiles>,
    /// Each metric of the family, by the name of its column in the CSV export, such as `blanks`.
    pub metrics: BTreeMap<String, Quantiles>,
    /// Shares from 0 to 1 of what the family counts. For example, `operator_plus` is the share of the
    /// equations that add.
    pub shares: BTreeMap<String, f64>,
    /// The number of different outlines, up to 100,000, if the family's levels have outlines.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distinct_outlines: Option<u64>,
}

impl LevelFigures {
    pub(super) fn of(sample: &Sample) -> Self {
        let mut shares = BTreeMap::new();
        for counts in &sample.tallies {
            for share in counts.shares() {
                shares.insert(format!("{}_{}", counts.tally.key, share.label.name), share.of_units);
            }
        }
        let metrics =
            sample.metrics.iter().map(|(metric, values)| (metric.key.to_owned(), Quantiles::of(values)));
        Self {
            score: Quantiles::of(&sample.scores),
            effort: sample.efforts.as_ref().map(Quantiles::of),
            metrics: metrics.collect(),
            shares,
            distinct_outlines: sample.outlines.distinct(),
        }
    }
}
