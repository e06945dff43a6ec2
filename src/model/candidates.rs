//! The terms that a model could have, and their values for each level.
//!
//! The logarithm of a model's prediction is a sum with one product per term: a slope, times a value
//! that depends on the level alone. For `Power` that value is `ln(1 + figure) - ln(1 + typical)`, and
//! for `Percent` it is `(figure - typical) / per`. Finding the slopes is then a linear regression.

use super::figures::Figures;
use super::predict::{Formula, Term, log_size};
use crate::pack::conditions::{Column, ColumnSource};
use crate::pack::profile::Profile;

/// A figure must differ from its median in this many levels. Otherwise its term would only describe
/// those few levels, and not a rule.
const MIN_DIFFERING_LEVELS: usize = 8;

/// The chosen candidates, each as its position and its slope.
pub(super) type Slopes = Vec<(usize, f64)>;

/// The design matrix of the regression: a row for each level, and a column for each candidate.
pub(super) struct CandidateTerms {
    pub candidates: Vec<CandidateTerm>,
    /// The rows, one after the other.
    values: Vec<f64>,
}

/// One figure with one formula. A figure that suits both formulas is a candidate twice.
pub(super) struct CandidateTerm {
    pub source: ColumnSource,
    figure: String,
    is_power: bool,
    /// Whether this is the family's own difficulty: its effort, or else its score.
    pub is_own_difficulty: bool,
    typical: f64,
    range: [f64; 2],
    /// The `per` of a percentage.
    per: f64,
}

impl CandidateTerm {
    fn value(&self, level: &Figures) -> f64 {
        let figure = level.value(self.source);
        if self.is_power {
            log_size(figure) - log_size(self.typical)
        } else {
            (figure - self.typical) / self.per
        }
    }

    fn with_slope(&self, slope: f64) -> Term {
        let formula = if self.is_power {
            Formula::Power(significant(slope, 3).clamp(-100.0, 100.0))
        } else {
            let percent = significant(100.0 * libm::expm1(slope), 3).clamp(-99.99, 1e6);
            Formula::Percent { percent, per: self.per }
        };
        Term { figure: self.figure.clone(), typical: self.typical, formula, range: Some(self.range) }
    }
}

impl CandidateTerms {
    /// `plays` has the number of timed plays of each level. At least one must be above 0.
    pub(super) fn new(profile: &Profile, levels: &[Figures], plays: &[u32]) -> Self {
        let own_difficulty =
            if profile.kind().has_effort { ColumnSource::Effort } else { ColumnSource::Score };
        let mut candidates = Vec::new();
        for Column { name: figure, source, .. } in profile.columns() {
            let played = levels.iter().zip(plays).filter(|&(_, &plays)| plays > 0);
            let mut values: Vec<f64> = played.map(|(level, _)| level.value(source)).collect();
            values.sort_by(f64::total_cmp);
            let median = values[values.len() / 2];
            let (low, high) = (values[0], values[values.len() - 1]);
            let differing = values.iter().filter(|&&value| value != median).count();
            if differing < MIN_DIFFERING_LEVELS.min(values.len() / 2) {
                continue;
            }
            let power_or_not: &[bool] = match source {
                ColumnSource::Score | ColumnSource::Effort => &[true],
                ColumnSource::Metric(_) if low >= 0.0 && high > 2.0 => &[false, true],
                _ => &[false],
            };
            for &is_power in power_or_not {
                candidates.push(CandidateTerm {
                    source,
                    figure: figure.clone(),
                    is_power,
                    is_own_difficulty: source == own_difficulty,
                    typical: significant(median, 4),
                    range: [round_towards(low, -1.0), round_towards(high, 1.0)],
                    per: round_step(&values),
                });
            }
        }
        let mut values = Vec::with_capacity(levels.len() * candidates.len());
        for level in levels {
            values.extend(candidates.iter().map(|candidate| candidate.value(level)));
        }
        Self { candidates, values }
    }

    pub(super) fn count(&self) -> usize {
        self.candidates.len()
    }

    /// The value of each candidate for one level.
    pub(super) fn row(&self, level: usize) -> &[f64] {
        &self.values[level * self.count()..][..self.count()]
    }

    /// The logarithm of the seconds of each of the first `levels` levels, up to a constant.
    pub(super) fn predict(&self, slopes: &Slopes, levels: usize) -> Vec<f64> {
        let of_level = |level| slopes.iter().map(|&(at, slope)| slope * self.row(level)[at]).sum();
        (0..levels).map(of_level).collect()
    }

    pub(super) fn terms(&self, slopes: &Slopes) -> Vec<Term> {
        slopes.iter().map(|&(at, slope)| self.candidates[at].with_slope(slope)).collect()
    }
}

/// The largest power of ten that fits three times into the range of the sorted values. It is at least
/// 1 if all values are whole.
fn round_step(sorted: &[f64]) -> f64 {
    let width = sorted[sorted.len() - 1] - sorted[0];
    let finest = if sorted.iter().all(|value| value.fract() == 0.0) { 1.0 } else { 0.001 };
    let steps = [1e5, 1e4, 1e3, 100.0, 10.0, 1.0, 0.1, 0.01];
    steps.into_iter().find(|&step| step <= width / 3.0).unwrap_or(0.001).max(finest)
}

/// Rounds to so many significant digits.
pub(super) fn significant(value: f64, digits: usize) -> f64 {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value)
}

/// Rounds to three decimals: up if `direction` is 1, and down if it is -1. Unlike `ceil` and `floor`,
/// it keeps a value such as 1.001, whose product with 1000 is not exactly whole.
fn round_towards(value: f64, direction: f64) -> f64 {
    let nearest = (1000.0 * value).round();
    let falls_short = direction * (value - nearest / 1000.0) > 0.0;
    (nearest + if falls_short { direction } else { 0.0 }) / 1000.0
}
