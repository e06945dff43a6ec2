//! What a search for a profile may change, as a family describes it.

use std::ops::RangeInclusive;

/// The keys of one profile that a search may move, and what trying them costs.
pub(crate) struct Tunables {
    pub keys: Vec<MovableKey>,
    /// Sets of keys that also move together, because one alone is soon stopped by another.
    pub groups: &'static [&'static [&'static str]],
    pub work: CandidateWork,
}

/// About how many microseconds a candidate of this profile takes.
///
/// A search adds these up in place of reading a clock, so that it ends at the same point on every machine.
/// They need only be right within a factor of two.
#[derive(Debug, Clone, Copy)]
pub(crate) struct CandidateWork {
    /// If a fair share of the candidates become levels.
    pub usual: u64,
    /// If hardly any do, and the generator uses up all its attempts on each.
    pub failing: u64,
    /// The success rate below which candidates start to take longer.
    pub fair_share: f64,
}

impl CandidateWork {
    /// The work of a run that got so many levels from so many candidates.
    pub(crate) fn of_run(self, levels: u64, candidates: u64) -> u64 {
        let failing = candidates.saturating_sub((levels as f64 / self.fair_share) as u64);
        (candidates - failing) * self.usual + failing * self.failing
    }
}

pub(crate) struct MovableKey {
    /// In snake_case. A key `min_x` is kept at or below a key `max_x`.
    pub name: &'static str,
    /// What it sets, in a few words for a comment.
    pub meaning: &'static str,
    pub values: KeyValues,
    /// How much one stride of it changes the character of the levels. Most keys have 1.
    pub weight: f64,
}

pub(crate) enum KeyValues {
    /// The key takes the multiples of `step`. A `stride` is the change that makes a noticeable difference.
    /// `start` is the profile's value. For a key that is not set, it is the value that comes nearest to that.
    Numbers { start: f64, range: RangeInclusive<f64>, step: f64, stride: f64 },
    /// Each is written as in `--set`.
    Words(&'static [&'static str]),
}

impl MovableKey {
    /// A key that takes numbers. Its range is widened to hold `start`.
    pub(crate) fn number<N: Into<f64>>(
        name: &'static str,
        start: N,
        range: RangeInclusive<N>,
        [step, stride]: [N; 2],
        meaning: &'static str,
    ) -> Self {
        let start = start.into();
        let (low, high) = range.into_inner();
        let range = low.into().min(start)..=high.into().max(start);
        let values = KeyValues::Numbers { start, range, step: step.into(), stride: stride.into() };
        Self { name, meaning, values, weight: 1.0 }
    }

    pub(crate) fn word(name: &'static str, words: &'static [&'static str], meaning: &'static str) -> Self {
        Self { name, meaning, values: KeyValues::Words(words), weight: 1.0 }
    }

    pub(crate) fn weight(self, weight: f64) -> Self {
        Self { weight, ..self }
    }
}
