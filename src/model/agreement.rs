//! How well two orders of the same levels agree.

use super::timings::dot;

/// A smaller lead in rank correlation makes no difference to a pack.
const NOTABLE_LEAD: f64 = 0.02;

/// Spearman's, with ties at their mean rank. It is 0 if either list is constant.
pub(crate) fn rank_correlation(one: &[f64], other: &[f64]) -> f64 {
    dot(&unit_ranks(one), &unit_ranks(other))
}

/// Whether `ours` follows `truth` more closely than `theirs` does, by two standard errors.
pub(super) fn clearly_leads(ours: &[f64], theirs: &[f64], truth: &[f64]) -> bool {
    let [ours, theirs, truth] = [ours, theirs, truth].map(unit_ranks);
    let (our_fit, their_fit) = (dot(&ours, &truth), dot(&theirs, &truth));
    // What one level does to a correlation, with the change that it makes to both spreads.
    let influence = |x: f64, y: f64, fit: f64| x * y - fit * (x * x + y * y) / 2.0;
    let shares = (0..truth.len())
        .map(|at| influence(ours[at], truth[at], our_fit) - influence(theirs[at], truth[at], their_fit));
    let error = shares.map(|share| share * share).sum::<f64>().sqrt();
    our_fit - their_fit > NOTABLE_LEAD.max(2.0 * error)
}

/// The ranks less their mean, as a vector of length 1.
fn unit_ranks(values: &[f64]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..values.len()).collect();
    order.sort_by(|&a, &b| values[a].total_cmp(&values[b]));
    let (mut ranks, mut below) = (vec![0.0; values.len()], 0);
    for tied in order.chunk_by(|&a, &b| values[a] == values[b]) {
        let rank = (2 * below + tied.len()) as f64 - values.len() as f64;
        tied.iter().for_each(|&at| ranks[at] = rank);
        below += tied.len();
    }
    let length = dot(&ranks, &ranks).sqrt().max(1.0);
    ranks.iter().map(|rank| rank / length).collect()
}
