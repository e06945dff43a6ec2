//! The figures of a survey with their uncertainty, and by how much they miss a target.

use super::survey::{Cut, Questions, Row, Survey};
use crate::pack::conditions::{Comparison, EQUAL_WITHIN, Expectation, Figure};
use crate::pack::figure_collector::VARIETY_LEVELS;

/// A target that fails is missed by at least this much, so that meeting it is clearly better than nearly meeting it.
const LEAST_MISS: f64 = 0.01;
/// How much the hints count that lead a search across settings in which a figure does not change.
const HINT_WEIGHT: f64 = 0.2;

/// A figure of a sample.
pub(super) enum Estimate {
    /// A percentile. `share` of the `sorted` values do not exceed it.
    Ranked { sorted: Vec<f64>, share: f64 },
    /// Any other figure, with its standard error.
    Averaged { value: f64, error: f64 },
}

impl Estimate {
    fn of_share(value: f64, trials: usize) -> Self {
        Self::Averaged { value, error: (value * (1.0 - value) / trials as f64).sqrt() }
    }

    pub(super) fn value(&self) -> f64 {
        self.shifted(0.0)
    }

    /// The figure, moved by so many standard errors.
    pub(super) fn shifted(&self, errors: f64) -> f64 {
        match self {
            Self::Ranked { sorted, share } => {
                let count = sorted.len() as f64;
                let rank = count * share + errors * (count * share * (1.0 - share)).sqrt();
                // Without the small amount, 0.05 × 100 would be rounded up to 6.
                sorted[((rank - 1e-9).ceil() as usize).clamp(1, sorted.len()) - 1]
            }
            Self::Averaged { value, error } => value + errors * error,
        }
    }
}

/// Some levels of a survey. There is at least one.
pub(super) struct Levels<'a> {
    questions: &'a Questions,
    pub rows: Vec<&'a Row>,
    candidates: u64,
}

impl<'a> Levels<'a> {
    /// The levels that pass the cuts, if there are any.
    pub(super) fn of(survey: &'a Survey, cuts: &[Cut], questions: &'a Questions) -> Option<Self> {
        Self { questions, rows: survey.rows.iter().collect(), candidates: survey.candidates }.passing(cuts)
    }

    pub(super) fn passing(&self, cuts: &[Cut]) -> Option<Self> {
        let rows = Vec::from_iter(self.rows.iter().copied().filter(|row| row.passes(cuts)));
        (!rows.is_empty()).then_some(Self { rows, ..*self })
    }

    /// Keeps the first levels, as if the run had ended with them.
    pub(super) fn truncate(&mut self, count: usize) {
        self.rows.truncate(count.max(1));
        self.candidates = self.rows[self.rows.len() - 1].candidate + 1;
    }

    pub(super) fn sorted(&self, column: usize) -> Vec<f64> {
        let mut values = Vec::from_iter(self.rows.iter().map(|row| row.values[column]));
        values.sort_unstable_by(f64::total_cmp);
        values
    }

    pub(super) fn estimate(&self, figure: &Figure) -> Estimate {
        let count = self.rows.len();
        match figure {
            Figure::Of(statistic, name) => {
                let values = self.sorted(self.questions.position(name));
                if let Some(percent) = statistic.percent() {
                    return Estimate::Ranked { sorted: values, share: percent as f64 / 100.0 };
                }
                let mean = values.iter().sum::<f64>() / count as f64;
                let squares: f64 = values.iter().map(|value| (value - mean) * (value - mean)).sum();
                Estimate::Averaged { value: mean, error: squares.sqrt() / count as f64 }
            }
            Figure::Share(condition) => {
                let cut = self.questions.cut(condition);
                let kept = self.rows.iter().filter(|row| cut.keeps(row)).count();
                Estimate::of_share(kept as f64 / count as f64, count)
            }
            Figure::SuccessRate => {
                Estimate::of_share(count as f64 / self.candidates as f64, self.candidates as usize)
            }
            Figure::Variety => {
                // More levels show better what to expect of a pack. But a pack is judged on its first
                // levels alone, so the error stays that of one block.
                let block = count.min(VARIETY_LEVELS);
                let distinct =
                    |rows: &[&Row]| foldhash::HashSet::from_iter(rows.iter().map(|row| row.outline)).len();
                let total: usize = self.rows.chunks_exact(block).map(distinct).sum();
                Estimate::of_share(total as f64 / (count - count % block) as f64, block)
            }
        }
    }

    /// By how much these levels miss a target: 0 if they meet it, and about 0.1 if the figure is a tenth off.
    ///
    /// With a positive `caution`, the target must hold even if the figure is that many standard errors off. With a
    /// negative one, it is enough that it holds somewhere within that many.
    pub(super) fn miss(&self, target: &Expectation, caution: f64) -> f64 {
        let estimate = self.estimate(target.figure());
        let number = target.number();
        let value = estimate.value();
        let [low, high] = [-caution.abs(), caution.abs()].map(|errors| estimate.shifted(errors));
        let miss_of = |value: f64| if target.holds(value) { 0.0 } else { LEAST_MISS + gap(value, number) };
        let miss = if caution > 0.0 {
            miss_of(low).max(miss_of(value)).max(miss_of(high))
        } else if [low, value, number.clamp(low, high), high].into_iter().any(|value| target.holds(value)) {
            return 0.0;
        } else {
            miss_of(value)
        };
        if target.holds(value) { miss / 2.0 } else { miss + HINT_WEIGHT * self.hint(target, &estimate) }
    }

    /// How far a target with `=` is from its very number, beyond what chance explains. It is 0 for other targets,
    /// and at most the tolerance of `=`.
    pub(super) fn distance_from_centre(&self, target: &Expectation) -> f64 {
        if target.comparison() != Comparison::Equal {
            return 0.0;
        }
        let estimate = self.estimate(target.figure());
        let nearest = target.number().clamp(estimate.shifted(-0.5), estimate.shifted(0.5));
        gap(nearest, target.number()).min(EQUAL_WITHIN)
    }

    /// A number that falls as the levels come nearer to an unmet target, even while its figure stays the same.
    /// The median of a count does that, and so does a share that is 0.
    fn hint(&self, target: &Expectation, estimate: &Estimate) -> f64 {
        match (estimate, target.figure()) {
            (Estimate::Ranked { sorted, share }, _) => {
                let is_too_low = estimate.value() < target.number();
                let is_below =
                    |&value: &f64| value < target.number() || !is_too_low && value == target.number();
                (sorted.partition_point(is_below) as f64 / sorted.len() as f64 - share).abs()
            }
            (_, Figure::Share(condition)) => {
                let cut = self.questions.cut(condition);
                let is_too_high = estimate.value() > target.number();
                let unwanted = self.rows.iter().filter(|row| cut.keeps(row) == is_too_high);
                unwanted.map(|row| gap(row.values[cut.column], cut.number)).sum::<f64>()
                    / self.rows.len() as f64
            }
            _ => 0.0,
        }
    }
}

/// How far `value` is from `number`. It is about the logarithm of their ratio, but it allows for 0.
fn gap(value: f64, number: f64) -> f64 {
    let scale = if number == 0.0 { 0.5 } else { (number.abs() / 4.0).clamp(0.05, 0.5) };
    (libm::asinh(value / scale) - libm::asinh(number / scale)).abs()
}
