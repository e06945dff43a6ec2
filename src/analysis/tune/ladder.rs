//! Picks round values from a range of numbers.

use crate::analysis::bins::round_steps;

/// Removes the error that multiplying a decimal step leaves, as in 0.30000000000000004.
fn exact(value: f64) -> f64 {
    (value * 1e6).round() / 1e6
}

/// The smallest of 1, 2, 5, 10, 20 … times `finest` that cuts `width` into at most `pieces`.
pub(super) fn round_step(width: f64, pieces: u32, finest: f64) -> f64 {
    let mut steps = round_steps().map(|factor| factor as f64 * finest);
    steps.find(|step| exact(step * f64::from(pieces)) >= exact(width)).unwrap_or(width)
}

/// The multiples of `step` from the last one at or below `low` to the first one at or above `high`.
pub(super) fn multiples_around(low: f64, high: f64, step: f64) -> Vec<f64> {
    ((low / step).floor() as i64..=(high / step).ceil() as i64).map(|at| exact(at as f64 * step)).collect()
}

/// Both ends, and the multiples of `step` between them.
pub(super) fn evenly(low: f64, high: f64, step: f64) -> Vec<f64> {
    let mut values = vec![low];
    values.extend(multiples_around(low, high, step).into_iter().filter(|&value| low < value && value < high));
    values.push(high);
    values.dedup();
    values
}
