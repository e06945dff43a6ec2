//! A range of values with round ticks.

use crate::analysis::bins::{Bins, round_steps};
use crate::analysis::distribution::Precision;

/// As many labels as fit side by side on a phone.
const MAX_TICKS: i64 = 6;
/// Where a logarithmic axis puts a zero.
const SMALLEST: f64 = 0.01;

pub(super) struct Axis {
    low: f64,
    high: f64,
    is_logarithmic: bool,
    pub ticks: Vec<(f64, String)>,
    pub title: String,
}

impl Axis {
    /// From exactly `low` to `high`, with ticks no finer than `precision`.
    pub(super) fn between(low: f64, high: f64, precision: Precision, title: &str) -> Self {
        // Ends that lie between two ticks must not be rounded outwards.
        let slack = precision.value(1) / 4.0;
        let (first, last) = (precision.ticks(low + slack), precision.ticks(high - slack));
        let multiples = |step: i64| (first + step - 1).div_euclid(step)..last.div_euclid(step) + 1;
        let step =
            round_steps().find(|&step| multiples(step).end - multiples(step).start <= MAX_TICKS).unwrap_or(1);
        let ticks = multiples(step).map(|multiple| precision.value(multiple * step));
        let ticks = ticks.map(|value| (value, label(value, step, precision))).collect();
        Self::labelled(low, high, ticks, title)
    }

    pub(super) fn labelled(low: f64, high: f64, ticks: Vec<(f64, String)>, title: &str) -> Self {
        Self { low, high, is_logarithmic: false, ticks, title: title.to_owned() }
    }

    /// A logarithmic axis that reaches a little beyond `low` and `high`.
    pub(super) fn logarithmic(low: f64, high: f64, title: &str) -> Self {
        let (low, high) = (low.max(SMALLEST) / 1.05, high.max(SMALLEST) * 1.05);
        // The round values in the range that start with one of these digits, such as 10, 30, 100, 300.
        let round = |digits: &[u64]| -> Vec<f64> {
            let all = (0..17).flat_map(|power| digits.iter().map(move |digit| digit * 10_u64.pow(power)));
            all.map(|hundredths| hundredths as f64 / 100.0).filter(|it| (low..=high).contains(it)).collect()
        };
        let choices = [&[1, 2, 3, 5][..], &[1, 2, 5], &[1, 3]].map(round);
        let values = choices.into_iter().find(|it| it.len() <= MAX_TICKS as usize + 1);
        let values = values.unwrap_or_else(|| round(&[1]));
        let even = Self::between(low, high, Precision::SCORE, title);
        let ticks = values.iter().map(|&value| (value, value.to_string())).collect();
        // A narrow range holds too few of these, so it gets evenly spaced values.
        Self { is_logarithmic: true, ticks: if high < 5.0 * low { even.ticks } else { ticks }, ..even }
    }

    /// From the tick at or below `low` to the tick at or above `high`.
    pub(super) fn around(low: f64, high: f64, precision: Precision, title: &str) -> Self {
        let ends = |step: i64| {
            let step = precision.value(step);
            let first = (low / step).floor();
            let steps = ((high / step).ceil() - first).max(1.0);
            (steps < MAX_TICKS as f64).then_some((first * step, (first + steps) * step))
        };
        let (low, high) = round_steps().find_map(ends).unwrap_or((low, high));
        Self::between(low, high, precision, title)
    }

    pub(super) fn of_bins(bins: &Bins, title: &str) -> Self {
        Self::between(bins.edge(0), bins.edge(bins.count), bins.precision, title)
    }

    /// Where `value` lies, from 0 to 1.
    pub(super) fn fraction(&self, value: f64) -> f64 {
        if self.is_logarithmic {
            libm::log(value.max(self.low) / self.low) / libm::log(self.high / self.low)
        } else {
            (value - self.low) / (self.high - self.low)
        }
    }

    /// The inverse of [`fraction`](Self::fraction).
    pub(super) fn value(&self, fraction: f64) -> f64 {
        if self.is_logarithmic {
            self.low * libm::pow(self.high / self.low, fraction)
        } else {
            self.low + fraction * (self.high - self.low)
        }
    }
}

/// The lowest and the highest of values that are not negative.
pub(super) fn span(values: impl Iterator<Item = f64>) -> (f64, f64) {
    values.fold((f64::MAX, 0.0), |(low, high), value| (value.min(low), value.max(high)))
}

/// The label of a tick, with just enough digits to tell it from its neighbours `step` ticks away.
fn label(value: f64, step: i64, precision: Precision) -> String {
    match precision.value(step) {
        _ if value == 0.0 => "0".to_owned(),
        1e5.. if value.abs() >= 1e6 => format!("{}M", value / 1e6),
        1e3.. => format!("{}k", value / 1e3),
        _ => Precision(precision.0.saturating_sub(step.ilog10() as usize)).text(value),
    }
}
