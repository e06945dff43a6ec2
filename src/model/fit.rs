//! Chooses the few terms that explain the times, by stepwise least squares.
//!
//! The model starts as a power of the family's own difficulty. Each step adds the candidate that
//! explains most of what is left, unless chance could explain as much. It then removes the terms that
//! the new one has made needless. Times are only ever compared among the plays of one player.

use super::arithmetic::{add_multiple, dot};
use super::candidates::{CandidateTerms, Slopes};
use super::timings::Timings;

const MAX_TERMS: usize = 8;
const MIN_LEVELS_PER_TERM: usize = 10;
/// A term must change the times by at least this share, however certain its effect is.
const MIN_EFFECT: f64 = 0.01;

/// Fits the plays. `weights` has the weight of one play of each level, and 0 leaves a level out.
pub(super) fn choose_terms(terms: &CandidateTerms, timings: &Timings, weights: &[f64]) -> Slopes {
    let mut equations = NormalEquations::new(terms, timings, weights);
    let comparable_weight = comparable_weight(timings, weights);
    let levels = (0..weights.len()).filter(|&at| weights[at] > 0.0 && timings.counts[at] > 0).count();
    // Of n candidates that have no effect, the best gains about 2 ln n times the variance of the noise.
    let gain_by_chance = 2.0 * libm::log(terms.count().max(1) as f64) + 3.0;
    let required_gain = |slopes: &Slopes| {
        let predicted = terms.predict(slopes, weights.len());
        let residuals = timings
            .above_player_mean(weights, |play| f64::from(play.log_seconds) - predicted[play.level as usize]);
        let free_share = levels.saturating_sub(slopes.len() + 1).max(1) as f64 / levels as f64;
        let against_noise = gain_by_chance * dot(&residuals, &residuals) / (comparable_weight * free_share);
        against_noise.max(MIN_EFFECT * MIN_EFFECT * comparable_weight)
    };

    let is_first_term = |&at: &usize| terms.candidates[at].is_own_difficulty && equations.can_add(at);
    if let Some(first) = (0..terms.count()).find(is_first_term) {
        equations.toggle(first);
    }
    for _ in 0..2 * MAX_TERMS {
        if equations.chosen.len() >= MAX_TERMS.min(levels / MIN_LEVELS_PER_TERM) {
            break;
        }
        let Some(best) = best_new_figure(terms, &equations) else { break };
        equations.toggle(best);
        let required = required_gain(&equations.slopes());
        if equations.gain(best) <= required {
            equations.toggle(best);
            break;
        }
        while let Some(&needless) = equations.chosen.iter().find(|&&at| equations.gain(at) < required / 2.0) {
            equations.toggle(needless);
        }
        reconsider_formulas(terms, &mut equations);
    }
    equations.slopes()
}

/// The candidate with the highest gain among those whose figure has no term yet. The first wins a tie.
fn best_new_figure(terms: &CandidateTerms, equations: &NormalEquations) -> Option<usize> {
    let source = |at: usize| terms.candidates[at].source;
    let has_term = |at: usize| equations.chosen.iter().any(|&chosen| source(chosen) == source(at));
    let open = (0..terms.count()).filter(|&at| equations.can_add(at) && !has_term(at));
    open.rev().max_by(|&a, &b| equations.gain(a).total_cmp(&equations.gain(b)))
}

/// A figure's formula was chosen before the later terms came in. This switches each chosen figure to
/// its other formula if that one fits better beside them.
fn reconsider_formulas(terms: &CandidateTerms, equations: &mut NormalEquations) {
    for own in equations.chosen.clone() {
        let has_same_figure =
            |&at: &usize| at != own && terms.candidates[at].source == terms.candidates[own].source;
        let Some(other) = (0..terms.count()).find(has_same_figure) else { continue };
        equations.toggle(own);
        let is_better = equations.can_add(other) && equations.gain(other) > equations.gain(own);
        equations.toggle(if is_better { other } else { own });
    }
}

/// The total weight of the plays, less what is used up by estimating each player's mean. A player who
/// played only one level adds nothing, since there is no other level to compare it with.
fn comparable_weight(timings: &Timings, weights: &[f64]) -> f64 {
    let mut comparable = 0.0;
    for own_plays in timings.by_player() {
        let mut total = 0.0;
        let mut squares = 0.0;
        for of_level in own_plays.chunk_by(|a, b| a.level == b.level) {
            let weight = of_level.len() as f64 * weights[of_level[0].level as usize];
            total += weight;
            squares += weight * weight;
        }
        if total > 0.0 {
            comparable += total - squares / total;
        }
    }
    comparable
}

/// The normal equations of the regression, kept in the form of the sweep operator. That operator
/// adds a candidate to the model or removes it with one step of Gauss-Jordan elimination.
struct NormalEquations {
    /// A row for each candidate: its product with each candidate, and last its product with the times.
    /// Once a candidate is chosen, the last entry of its row is its slope.
    rows: Vec<Vec<f64>>,
    /// If a candidate's diagonal entry falls below this, the candidate is a combination of the chosen
    /// ones, apart from rounding errors.
    min_diagonal: Vec<f64>,
    chosen: Vec<usize>,
}

impl NormalEquations {
    fn new(terms: &CandidateTerms, timings: &Timings, weights: &[f64]) -> Self {
        let size = terms.count();
        let mut rows = vec![vec![0.0; size + 1]; size];
        let times = timings.above_player_mean(weights, |play| play.log_seconds.into());
        for (level, &weight) in weights.iter().enumerate().filter(|&(_, &weight)| weight > 0.0) {
            add_outer_product(&mut rows, weight * f64::from(timings.counts[level]), terms.row(level));
            for (row, value) in rows.iter_mut().zip(terms.row(level)) {
                row[size] += value * times[level];
            }
        }
        let min_diagonal = (0..size).map(|at| 1e-6 * rows[at][at]).collect();

        // Subtracting each player's mean from the products compares levels only within that player.
        let mut sums = vec![0.0; size];
        for own_plays in timings.by_player() {
            sums.fill(0.0);
            let mut total_weight = 0.0;
            for level in own_plays.iter().map(|play| play.level as usize) {
                add_multiple(&mut sums, weights[level], terms.row(level));
                total_weight += weights[level];
            }
            if total_weight > 0.0 {
                add_outer_product(&mut rows, -1.0 / total_weight, &sums);
            }
        }
        // The matrix is symmetric, and only its lower triangle has been filled.
        for row in 1..size {
            let (above, rest) = rows.split_at_mut(row);
            for (upper_row, &value) in above.iter_mut().zip(&rest[0]) {
                upper_row[row] = value;
            }
        }
        Self { rows, min_diagonal, chosen: Vec::new() }
    }

    fn can_add(&self, candidate: usize) -> bool {
        !self.chosen.contains(&candidate) && self.rows[candidate][candidate] > self.min_diagonal[candidate]
    }

    /// By how much the sum of squared errors is smaller with the candidate than without it.
    fn gain(&self, candidate: usize) -> f64 {
        let row = &self.rows[candidate];
        let with_times = row[self.rows.len()];
        with_times * with_times / row[candidate]
    }

    /// Adds the candidate to the model, or removes it if it is in the model.
    fn toggle(&mut self, candidate: usize) {
        let pivot = std::mem::replace(&mut self.rows[candidate][candidate], 1.0);
        let scaled: Vec<f64> = self.rows[candidate].iter().map(|value| value / pivot).collect();
        for row in &mut self.rows {
            let factor = std::mem::take(&mut row[candidate]);
            add_multiple(row, -factor, &scaled);
        }
        self.rows[candidate] = scaled;
        if self.chosen.contains(&candidate) {
            self.chosen.retain(|&chosen| chosen != candidate);
        } else {
            self.chosen.push(candidate);
        }
    }

    fn slopes(&self) -> Slopes {
        self.chosen.iter().map(|&at| (at, self.rows[at][self.rows.len()])).collect()
    }
}

/// Adds `factor * values[i] * values[j]` to each entry `[i][j]` of the lower triangle.
fn add_outer_product(rows: &mut [Vec<f64>], factor: f64, values: &[f64]) {
    for (at, row) in rows.iter_mut().enumerate() {
        if values[at] != 0.0 {
            add_multiple(&mut row[..=at], factor * values[at], values);
        }
    }
}
