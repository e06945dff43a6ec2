//! The statistics of a run: how many candidates became levels, why the others did not, and their scores.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::base::quantile::percentile;
use crate::base::score::Score;
use crate::puzzle::Rejection;

/// How many candidates became levels, and why the others did not.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Counts {
    /// The candidates that became levels.
    pub count: u64,
    /// All candidates, which are the levels and the rejected ones.
    pub candidates: u64,
    /// The rejected candidates by reason, such as `duplicate` or `fails blanks <= 9`.
    pub rejected: BTreeMap<String, u64>,
}

impl Counts {
    pub(crate) fn sum<'a>(all: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut sum = Self::default();
        for counts in all {
            sum.count = sum.count.saturating_add(counts.count);
            sum.candidates = sum.candidates.saturating_add(counts.candidates);
            for (reason, &rejected) in &counts.rejected {
                let total = sum.rejected.entry(reason.clone()).or_default();
                *total = total.saturating_add(rejected);
            }
        }
        sum
    }

    pub(crate) fn rejected_as(&self, reason: Rejection) -> u64 {
        self.rejected.get(reason.name).copied().unwrap_or(0)
    }

    /// Counts `more` rejections for this reason. The caller counts their candidates.
    pub(crate) fn reject(&mut self, reason: &str, more: u64) {
        if let Some(count) = self.rejected.get_mut(reason) {
            *count += more;
        } else if more > 0 {
            self.rejected.insert(reason.to_owned(), more);
        }
    }

    /// Whether the levels and the rejections together are the candidates.
    pub(crate) fn add_up(&self) -> bool {
        self.rejected.values().try_fold(self.count, |sum, &rejected| sum.checked_add(rejected))
            == Some(self.candidates)
    }

    /// The reasons for rejection, the most frequent first.
    pub fn ranked_rejections(&self) -> Vec<(&str, u64)> {
        let mut ranked: Vec<_> =
            self.rejected.iter().map(|(reason, &count)| (reason.as_str(), count)).collect();
        ranked.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        ranked
    }

    /// `part` as a share of the candidates, from 0 to 1.
    pub fn share(&self, part: u64) -> f64 {
        part as f64 / self.candidates.max(1) as f64
    }
}

/// The statistics of one run, or of one segment of a pack.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Stats {
    /// What became of the candidates.
    #[serde(flatten)]
    pub counts: Counts,
    /// The scores of the levels.
    pub scores: ScoreRange,
    /// How far the levels meet the profile's soft goal, if it has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub soft_goal: Option<GoalCounts>,
}

/// The running counts from which [`Stats`] are made.
#[derive(Debug, Clone, Default)]
pub(crate) struct Tally {
    pub counts: Counts,
    pub scores: ScoreCounts,
    pub goal: GoalCounts,
}

impl Tally {
    /// Counts a candidate that became a level. `goal` are its parts that meet the soft goal, and all its parts.
    pub(crate) fn count_level(&mut self, score: Score, goal: (u32, u32)) {
        self.counts.candidates += 1;
        self.counts.count += 1;
        self.scores.add(score);
        self.goal.add(goal);
    }

    /// Counts a candidate that was rejected for this reason.
    pub(crate) fn count_rejection(&mut self, reason: &str) {
        self.counts.candidates += 1;
        self.counts.reject(reason, 1);
    }

    pub(crate) fn stats(self) -> Stats {
        Stats {
            counts: self.counts,
            scores: self.scores.spread(),
            soft_goal: (self.goal.of > 0).then_some(self.goal),
        }
    }
}

#[cfg(feature = "authoring")]
impl Tally {
    /// Undoes [`count_level`](Self::count_level).
    pub(crate) fn uncount_level(&mut self, score: Score, goal: (u32, u32)) {
        self.counts.candidates -= 1;
        self.counts.count -= 1;
        self.goal.remove(goal);
        if let Some(count) = self.scores.0.remove(&score).filter(|&count| count > 1) {
            self.scores.0.insert(score, count - 1);
        }
    }

    pub(crate) fn without_scores(self) -> Self {
        Self { scores: ScoreCounts::default(), ..self }
    }

    /// Adds all that `other` has counted.
    pub(crate) fn absorb(&mut self, other: Self) {
        self.counts = Counts::sum([&self.counts, &other.counts]);
        for (score, count) in other.scores.0 {
            *self.scores.0.entry(score).or_default() += count;
        }
        self.goal.met = self.goal.met.saturating_add(other.goal.met);
        self.goal.of = self.goal.of.saturating_add(other.goal.of);
    }
}

/// The lowest, the middle and the highest score of some levels.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ScoreRange {
    /// The lowest score.
    pub min: Score,
    /// The lowest score that at least half of the levels do not exceed.
    pub median: Score,
    /// The highest score.
    pub max: Score,
}

/// How many parts of all levels, such as a crossword's equations, meet the profile's soft goal.
///
/// A soft goal is one that the generator aims at, but for which it rejects no level.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GoalCounts {
    /// The parts that meet the goal.
    pub met: u64,
    /// All parts.
    pub of: u64,
}

impl GoalCounts {
    /// Adds the parts of one level: those that meet the goal, and all.
    pub(crate) fn add(&mut self, (met, of): (u32, u32)) {
        self.met += u64::from(met);
        self.of += u64::from(of);
    }

    /// Undoes [`add`](Self::add).
    #[cfg(feature = "authoring")]
    pub(crate) fn remove(&mut self, (met, of): (u32, u32)) {
        self.met = self.met.saturating_sub(met.into());
        self.of = self.of.saturating_sub(of.into());
    }

    /// The parts that meet the goal as a share of all, from 0 to 1.
    pub fn share(self) -> f64 {
        self.met as f64 / self.of.max(1) as f64
    }
}

/// Exact quantiles of any number of scores, in memory that grows only with the distinct ones.
#[derive(Debug, Clone, Default)]
pub(crate) struct ScoreCounts(foldhash::HashMap<Score, u64>);

impl ScoreCounts {
    pub(crate) fn add(&mut self, score: Score) {
        *self.0.entry(score).or_default() += 1;
    }

    /// Each score with its number of levels, ascending.
    pub(crate) fn sorted(&self) -> Vec<(Score, u64)> {
        let mut sorted: Vec<_> = self.0.iter().map(|(&score, &count)| (score, count)).collect();
        sorted.sort();
        sorted
    }

    /// The lowest score that at least `percent` of the levels do not exceed; 0 if there are none.
    pub(crate) fn percentile(&self, percent: u64) -> Score {
        percentile(self.sorted().iter().copied(), percent).unwrap_or_default()
    }

    pub(crate) fn spread(&self) -> ScoreRange {
        ScoreRange { min: self.percentile(0), median: self.percentile(50), max: self.percentile(100) }
    }
}

/// Text for a CSV cell, marked so that a spreadsheet does not run it as a formula.
#[cfg(feature = "authoring")]
pub(crate) fn csv_text(text: &str) -> std::borrow::Cow<'_, str> {
    let is_number = text.parse::<f64>().is_ok_and(f64::is_finite);
    if text.starts_with(['=', '+', '-', '@', '\t', '\r']) && !is_number {
        format!("'{text}").into()
    } else {
        text.into()
    }
}
