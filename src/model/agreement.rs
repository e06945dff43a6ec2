//! How well two orders of the same levels agree.

use super::arithmetic::dot;

/// A smaller lead in rank correlation makes no difference to a pack.
const NOTABLE_LEAD: f64 = 0.02;

/// Spearman's rank correlation, from -1 to 1. Equal values share their mean rank. The result is 0
/// if all values of one list are equal.
pub(crate) fn rank_correlation(one: &[f64], other: &[f64]) -> f64 {
    dot(&unit_ranks(one), &unit_ranks(other))
}

/// Whether `ours` has a higher rank correlation with `truth` than `theirs` has, by more than two
/// standard errors of the difference.
pub(super) fn clearly_leads(ours: &[f64], theirs: &[f64], truth: &[f64]) -> bool {
    let [ours, theirs, truth] = [ours, theirs, truth].map(unit_ranks);
    let our_correlation = dot(&ours, &truth);
    let their_correlation = dot(&theirs, &truth);
    // The standard error is estimated from the influence function: how much each single level moves
    // a correlation, both through its product and through the two spreads.
    let influence = |x: f64, y: f64, correlation: f64| x * y - correlation * (x * x + y * y) / 2.0;
    let mut variance = 0.0;
    for at in 0..truth.len() {
        let difference = influence(ours[at], truth[at], our_correlation)
            - influence(theirs[at], truth[at], their_correlation);
        variance += difference * difference;
    }
    our_correlation - their_correlation > NOTABLE_LEAD.max(2.0 * f64::sqrt(variance))
}

/// The ranks of the values, shifted to a mean of 0 and scaled to a vector of length 1. The dot
/// product of two such vectors is their correlation.
pub(super) fn unit_ranks(values: &[f64]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..values.len()).collect();
    order.sort_by(|&a, &b| values[a].total_cmp(&values[b]));
    let mut ranks = vec![0.0; values.len()];
    let mut lower_values = 0;
    for tied in order.chunk_by(|&a, &b| values[a] == values[b]) {
        let rank = (2 * lower_values + tied.len()) as f64 - values.len() as f64;
        for &at in tied {
            ranks[at] = rank;
        }
        lower_values += tied.len();
    }
    let length = dot(&ranks, &ranks).sqrt().max(1.0);
    ranks.iter().map(|rank| rank / length).collect()
}
