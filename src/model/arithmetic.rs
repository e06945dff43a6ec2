//! Arithmetic on lists of numbers.

/// The mean of pairs of a weight and a value. It is 0 if the weights add up to 0.
pub(super) fn weighted_mean(pairs: impl IntoIterator<Item = (f64, f64)>) -> f64 {
    let mut total_weight = 0.0;
    let mut sum = 0.0;
    for (weight, value) in pairs {
        total_weight += weight;
        sum += weight * value;
    }
    if total_weight > 0.0 { sum / total_weight } else { 0.0 }
}

pub(super) fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(a, b)| a * b).sum()
}

/// Adds `factor` times each of `values` to the sum at the same position.
pub(super) fn add_multiple(sums: &mut [f64], factor: f64, values: &[f64]) {
    for (sum, value) in sums.iter_mut().zip(values) {
        *sum += factor * value;
    }
}
