//! The result of a search, as data.

use std::path::PathBuf;

use serde::Serialize;

use crate::analysis::tune::result::SettingFigures;
use crate::build::CheckedExpectation;
use crate::pack::conditions::Condition;
use crate::pack::profile::{Draft, Profile};

/// What a [`Searcher`](super::Searcher) found: a profile that meets the targets, or else the nearest one.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Search {
    /// The name of the built-in profile, or the profile's file, from which it started.
    pub profile: String,
    /// The `KEY=VALUE` that it held.
    pub overrides: Vec<String>,
    /// Its seed.
    pub seed: String,
    /// How many settings it tried.
    pub settings: u64,
    /// Whether it stopped because its allowance of work was used up. A larger count then searches further.
    pub ran_out_of_work: bool,
    /// Each target, with its figure before and after.
    pub targets: Vec<TargetFigures>,
    /// The keys that it changed.
    pub changes: Vec<KeyChange>,
    /// The conditions on levels that it added.
    pub conditions: Vec<Condition>,
    /// Why targets are missed. There is one for each missed target.
    pub conflicts: Vec<Conflict>,
    /// The levels of the starting profile, unless it gives too few.
    pub before: Option<SettingFigures>,
    /// Levels of the result that played no part in choosing it.
    pub after: SettingFigures,
    /// The figures that the `effects` speak of, such as `median(score)`.
    pub figures: Vec<String>,
    /// What each key does, if [that was asked for](super::Searcher::effects).
    pub effects: Vec<KeyEffect>,
    #[serde(skip)]
    pub(super) detail: SearchDetail,
}

/// What the page and the saved profile need beyond the public figures.
pub(super) struct SearchDetail {
    /// The starting profile with the overrides and the changes, but without the added conditions.
    pub draft: Draft,
    pub keys: Vec<KeyRange>,
    /// The paths that the text may hold, which the page shortens.
    pub paths: Vec<PathBuf>,
}

/// A key that was free to move.
pub(super) struct KeyRange {
    pub key: String,
    pub meaning: Option<&'static str>,
    /// Its values, as in `--vary`.
    pub values: String,
}

/// A target, and how the starting profile and the result stand to it.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TargetFigures {
    /// The starting profile's value of the figure, unless that gives too few levels.
    pub before: Option<f64>,
    /// The target, with the result's value.
    pub after: CheckedExpectation,
}

/// A key that a search changed. Its values are written as in `--set`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct KeyChange {
    /// In snake_case.
    pub key: String,
    /// The starting profile's value, if it has one.
    pub before: Option<String>,
    /// The result's value.
    pub after: String,
}

/// Why a target is missed.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Conflict {
    /// The target, with the nearest value that a search for it alone came to.
    pub alone: CheckedExpectation,
    /// If it can be met alone, the other targets that then fail.
    pub at_odds_with: Vec<CheckedExpectation>,
    /// If it cannot, the keys that the search took to an end of their range.
    pub keys_at_an_end: Vec<String>,
    /// Whether the search for it alone was cut short, so that it may be within reach after all.
    pub ran_out_of_work: bool,
}

/// What happens if one key of the result gets another value, or one of its conditions is left out.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct KeyEffect {
    /// In snake_case. It is `where` for a condition.
    pub key: String,
    /// What differs from the result, such as `max_knots: 1 → 3` or `without score >= 20`.
    pub instead: String,
    /// By how much each of [`Search::figures`] changes, or `None` where that is slight or chance explains it.
    /// There is no list if the setting gives no levels.
    pub changes: Option<Vec<Option<f64>>>,
}

impl Search {
    /// Whether the result meets all targets.
    pub fn is_met(&self) -> bool {
        self.targets.iter().all(|target| target.after.holds)
    }

    /// The result, ready to generate from. Unless [`is_met`](Self::is_met), it is only the nearest to the targets.
    pub fn found(&self) -> &Profile {
        &self.after.detail.profile
    }

    /// What a key sets, if its family says so.
    pub(super) fn meaning(&self, key: &str) -> Option<&'static str> {
        self.detail.keys.iter().find(|range| range.key == key)?.meaning
    }
}

impl KeyChange {
    pub(super) fn before_text(&self) -> &str {
        self.before.as_deref().unwrap_or("default")
    }
}
