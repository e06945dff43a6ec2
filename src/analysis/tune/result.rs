//! The result of a tuning run, as data.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Serialize;

use crate::analysis::distribution::Distribution;
use crate::analysis::figures::LevelFigures;
use crate::analysis::finding::Finding;
use crate::analysis::sample::Sample;
use crate::base::score::Score;
use crate::pack::conditions::{Column, Condition};
use crate::pack::profile::Profile;
use crate::pack::stats::Counts;
use crate::puzzle::drawing::Drawing;

/// What each setting of a [`Tuner`](super::Tuner) gave.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Tuning {
    /// The name of the built-in profile, or the profile's file.
    pub profile: String,
    /// The `KEY=VALUE` that hold for all settings.
    pub overrides: Vec<String>,
    /// The conditions that hold for all settings, beside the profile's own.
    pub conditions: Vec<Condition>,
    /// The seed that all settings share.
    pub seed: String,
    /// The number of levels that were asked of each setting.
    pub count: u64,
    /// The keys that were varied.
    pub keys: Vec<String>,
    /// Every combination of their values. The last key changes fastest.
    pub settings: Vec<Setting>,
    /// What stands out. Findings refer to settings by their index.
    pub findings: Vec<Finding<TuningFinding>>,
    /// The paths that the text above may hold, which the page shortens.
    #[serde(skip)]
    pub(super) paths: Vec<PathBuf>,
}

/// One combination of values.
#[derive(Serialize)]
#[non_exhaustive]
pub struct Setting {
    /// A value for each of the varied keys.
    pub values: Vec<String>,
    /// Why the setting is impossible or gives too few levels, on one line.
    pub error: Option<String>,
    /// What its levels are like, unless there is an error.
    pub figures: Option<SettingFigures>,
}

/// The levels of one setting, and what it took to make them.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct SettingFigures {
    /// The number of levels.
    pub levels: u64,
    /// The number of candidates that were tried for them.
    pub candidates: u64,
    /// The share of the candidates that became levels, from 0 to 1.
    pub success_rate: f64,
    /// The share of different outlines among the first 300 levels, if the family's levels have outlines.
    pub variety: Option<f64>,
    /// The number of rejected candidates, by reason.
    pub rejected: BTreeMap<String, u64>,
    /// How far the profile's soft goal is met, from 0 to 1, if it has one.
    pub soft_goal_share: Option<f64>,
    /// The time to generate and check a level. No other figure differs between runs.
    pub ms_per_level: f64,
    /// What the levels are like.
    #[serde(flatten)]
    pub contents: LevelFigures,
    #[serde(skip)]
    pub(super) detail: SettingDetail,
}

/// What the findings and the page need beyond the public figures.
pub(super) struct SettingDetail {
    pub profile: Profile,
    pub counts: Counts,
    /// How many parts of levels the share of the soft goal counts.
    pub soft_goal_parts: u64,
    pub sample: Sample,
    /// The values of each of the family's columns.
    pub columns: Vec<(Column, Distribution)>,
    /// A hash of the levels' ids, which shows whether two settings give the same levels.
    pub fingerprint: u64,
    /// An easy level, the median one and a hard one.
    pub examples: [ExampleLevel; 3],
}

pub(super) struct ExampleLevel {
    pub score: Score,
    pub effort: Option<Score>,
    pub seed: String,
    pub drawing: Drawing,
}

/// The kinds of finding in a [`Tuning`].
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case", rename_all_fields = "camelCase")]
#[non_exhaustive]
pub enum TuningFinding {
    /// Some settings are impossible, or give too few levels.
    FailedSettings {
        /// Their indices.
        settings: Vec<usize>,
    },
    /// The median score differs between settings.
    ScoreRange {
        /// The index of the setting with the lowest median.
        easiest: usize,
        /// The index of the setting with the highest median.
        hardest: usize,
        /// 0 if all levels of one are harder than all of the other, and 1 if neither tends to be harder.
        overlap: f64,
    },
    /// All settings have the same median score.
    SameMedian {
        /// That score.
        median: f64,
    },
    /// One setting takes at least twice as many candidates per level as another.
    CostRange {
        /// The index of the setting that takes fewest.
        cheapest: usize,
        /// The index of the setting that takes most.
        costliest: usize,
    },
    /// Neighbouring settings give the very same levels.
    SameLevels {
        /// Their indices.
        settings: Vec<usize>,
    },
}

impl Tuning {
    /// The settings that gave levels, each with its index.
    pub(super) fn successes(&self) -> Vec<(usize, &SettingFigures)> {
        self.settings
            .iter()
            .enumerate()
            .filter_map(|(at, setting)| Some((at, setting.figures.as_ref()?)))
            .collect()
    }

    /// `KEY=VALUE` for each varied key of the setting with this index.
    pub(super) fn assignments(&self, setting: usize) -> Vec<String> {
        self.keys
            .iter()
            .zip(&self.settings[setting].values)
            .map(|(key, value)| format!("{key}={value}"))
            .collect()
    }
}

impl SettingFigures {
    /// The most frequent reason for rejecting a candidate, and its share of all candidates.
    pub fn main_rejection(&self) -> Option<(&str, f64)> {
        let counts = &self.detail.counts;
        counts.ranked_rejections().first().map(|&(reason, count)| (reason, counts.share(count)))
    }
}
