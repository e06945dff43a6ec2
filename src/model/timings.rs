//! The times that can be trusted, and what they say about levels once each player's speed is removed.
//!
//! Good players play the hard levels, so the plain mean of a level's times misleads. Here the
//! logarithm of a time is taken as the sum of a part for the level and a part for the player, and
//! levels are only compared among the plays of one player.
//!
//! Say a beginner takes 100 s for level A and 200 s for B, and an expert 50 s for B and 100 s for C.
//! The plain means make C as quick as A. Within each player, B takes twice as long as A, and C twice
//! as long as B, so C takes four times as long as A.

use serde::Serialize;

use super::agreement::unit_ranks;
use super::arithmetic::{add_multiple, dot, weighted_mean};
use super::outliers::{self, Plausibility};
use super::plays::{Ending, Plays, TimedPlay, UNKNOWN_PLAYER};

/// A level with fewer timed plays counts as thinly played.
pub(crate) const FEW_PLAYS: u32 = 5;
/// A level's expected time weighs as much as this many plays. That is too little to outweigh real
/// plays, but it relates groups of levels that have no player in common.
const EXPECTATION_WEIGHT: f64 = 0.25;
const MAX_ITERATIONS: usize = 100;

/// What became of the plays of the levels that the packs hold.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct PlayCounts {
    /// The plays whose time is used.
    pub plays: u64,
    /// The plays that were left out because they were lost or abandoned.
    pub unsolved: u64,
    /// The plays that were left out because they were solved with more hints than allowed.
    pub hinted: u64,
    /// The plays that were left out because they have no time.
    pub untimed: u64,
    /// The plays that were left out as far too slow, such as games that lay idle.
    pub idle: u64,
    /// The plays that were left out as far too quick.
    pub hasty: u64,
    /// The levels that have a play whose time is used.
    pub levels: u64,
    /// Those of the levels that have fewer than five such plays.
    pub thin_levels: u64,
    /// The players who solved at least two levels, so that their speed can be estimated.
    pub players: u64,
    /// The used plays that are by none of these players.
    pub lone_plays: u64,
}

impl PlayCounts {
    /// All plays, whether they were used or left out.
    pub fn total(&self) -> u64 {
        self.plays + self.unsolved + self.hinted + self.untimed + self.idle + self.hasty
    }
}

/// The plays of some levels whose times can be used.
pub(crate) struct Timings {
    /// Sorted by player, then by level. All players who solved only one level count as one player,
    /// [`UNKNOWN_PLAYER`].
    plays: Vec<TimedPlay>,
    /// The number of plays of each level.
    pub counts: Vec<u32>,
    pub summary: PlayCounts,
}

impl Timings {
    /// Selects the usable plays of the levels at `positions` in the log. `difficulties` says how hard
    /// each of these levels is meant to be. Every list by level follows the order of `positions`.
    pub(crate) fn new(log: &Plays, positions: &[usize], difficulties: &[f64]) -> Self {
        let mut summary = PlayCounts::default();
        let solved = solved_plays(log, positions, &mut summary);
        let mut plays = Vec::with_capacity(solved.len());
        for (play, plausibility) in solved.iter().zip(outliers::judge(&solved, difficulties)) {
            match plausibility {
                Plausibility::Plausible => plays.push(*play),
                Plausibility::TooSlow => summary.idle += 1,
                Plausibility::TooQuick => summary.hasty += 1,
            }
        }

        plays.sort_by_key(|play| (play.player, play.level));
        for own_plays in plays.chunk_by_mut(|a, b| a.player == b.player) {
            let has_one_level = own_plays[0].level == own_plays[own_plays.len() - 1].level;
            if has_one_level || own_plays[0].player == UNKNOWN_PLAYER {
                summary.lone_plays += own_plays.len() as u64;
                for play in own_plays {
                    play.player = UNKNOWN_PLAYER;
                }
            } else {
                summary.players += 1;
            }
        }
        plays.sort_by_key(|play| (play.player, play.level));

        let mut counts = vec![0; positions.len()];
        for play in &plays {
            counts[play.level as usize] += 1;
        }
        summary.plays = plays.len() as u64;
        summary.levels = counts.iter().filter(|&&count| count > 0).count() as u64;
        summary.thin_levels = counts.iter().filter(|count| (1..FEW_PLAYS).contains(count)).count() as u64;
        Self { plays, counts, summary }
    }

    pub(super) fn by_player(&self) -> impl Iterator<Item = &[TimedPlay]> {
        self.plays.chunk_by(|a, b| a.player == b.player)
    }

    /// For each level, the weight of one of its plays.
    ///
    /// Every level departs from any rule in its own way, by about half as much as one play departs
    /// from its level. More plays of the same level cannot average that out, so a level's total weight
    /// stays below 4. One play each of five levels then weighs as much as any number of plays of one.
    pub(super) fn weights(&self) -> Vec<f64> {
        self.counts.iter().map(|&count| 1.0 / (1.0 + f64::from(count) / 4.0)).collect()
    }

    /// For each level, the weighted sum over its plays of how far `value` lies above the mean of
    /// `value` among the plays of the same player.
    pub(super) fn above_player_mean(&self, weights: &[f64], value: impl Fn(&TimedPlay) -> f64) -> Vec<f64> {
        let weight = |play: &TimedPlay| weights[play.level as usize];
        let mut sums = vec![0.0; self.counts.len()];
        for own_plays in self.by_player() {
            let mean = weighted_mean(own_plays.iter().map(|play| (weight(play), value(play))));
            for play in own_plays {
                sums[play.level as usize] += weight(play) * (value(play) - mean);
            }
        }
        sums
    }

    /// By how much the logarithm of a player's time rises when a level's entry in `values` rises by 1.
    pub(crate) fn slope(&self, values: &[f64]) -> f64 {
        let weights = self.weights();
        let variance = dot(values, &self.above_player_mean(&weights, |play| values[play.level as usize]));
        let covariance = dot(values, &self.above_player_mean(&weights, |play| play.log_seconds.into()));
        if variance > 1e-9 { covariance / variance } else { 0.0 }
    }

    /// How surely a player takes longer for a level with a higher entry in `values`, in standard errors.
    /// If the times do not depend on the values, it is near 0, with a standard deviation of about 1.
    pub(super) fn evidence_for(&self, values: &[f64]) -> f64 {
        // Only the order of the values counts. Otherwise one level far from all others, such as a pinned
        // tutorial, would make up most of the standard error, and hide what all others show.
        let ranks = unit_ranks(values);
        let weights = self.weights();
        let weight = |play: &TimedPlay| weights[play.level as usize];
        let value = |play: &TimedPlay| ranks[play.level as usize];
        // The plays of one level share its peculiarities, so they are summed up as one observation.
        let mut products = vec![0.0; self.counts.len()];
        for own_plays in self.by_player() {
            let mean_value = weighted_mean(own_plays.iter().map(|play| (weight(play), value(play))));
            let mean_time =
                weighted_mean(own_plays.iter().map(|play| (weight(play), play.log_seconds.into())));
            for play in own_plays {
                products[play.level as usize] +=
                    weight(play) * (value(play) - mean_value) * (f64::from(play.log_seconds) - mean_time);
            }
        }
        let standard_error = dot(&products, &products).sqrt();
        if standard_error > 0.0 { products.iter().sum::<f64>() / standard_error } else { 0.0 }
    }

    /// The logarithm of a typical player's seconds, for each level that has plays.
    ///
    /// `expected` has such a logarithm for every level, up to a constant. It matters only where the
    /// plays do not settle how two levels compare.
    pub(crate) fn log_seconds(&self, expected: &[f64]) -> Vec<Option<f64>> {
        let corrections = self.corrections(expected);
        let residual = |play: &TimedPlay| {
            f64::from(play.log_seconds) - expected[play.level as usize] - corrections[play.level as usize]
        };
        let mut sums = vec![0.0; self.counts.len()];
        let mut player_parts = Vec::new();
        for own_plays in self.by_player() {
            let player_part = weighted_mean(own_plays.iter().map(|play| (1.0, residual(play))));
            for play in own_plays {
                sums[play.level as usize] += f64::from(play.log_seconds) - player_part;
            }
            // Each play of the unknown player stands for another person.
            let people = if own_plays[0].player == UNKNOWN_PLAYER { own_plays.len() } else { 1 };
            player_parts.push((people as f64, player_part));
        }
        let typical_player = weighted_mean(player_parts);
        let of_level =
            |(sum, &count): (&f64, &u32)| (count > 0).then(|| sum / f64::from(count) + typical_player);
        sums.iter().zip(&self.counts).map(of_level).collect()
    }

    /// The weighted mean by which `log_seconds` exceed `expected`.
    pub(crate) fn offset(&self, log_seconds: &[Option<f64>], expected: &[f64]) -> f64 {
        let weights = self.weights();
        weighted_mean((0..expected.len()).filter_map(|level| {
            Some((weights[level] * f64::from(self.counts[level]), log_seconds[level]? - expected[level]))
        }))
    }

    /// The standard deviation of the logarithm of a single time, once its level and its player are
    /// accounted for. It is `None` if levels were not played often enough to estimate it.
    pub(crate) fn noise(&self, log_seconds: &[Option<f64>]) -> Option<f64> {
        let residual =
            |play: &TimedPlay| f64::from(play.log_seconds) - log_seconds[play.level as usize].unwrap_or(0.0);
        let mut squares = 0.0;
        for own_plays in self.by_player() {
            let player_part = weighted_mean(own_plays.iter().map(|play| (1.0, residual(play))));
            for play in own_plays {
                squares += (residual(play) - player_part) * (residual(play) - player_part);
            }
        }
        let degrees_of_freedom =
            self.summary.plays.saturating_sub(self.summary.levels + self.summary.players);
        (degrees_of_freedom >= 10).then(|| f64::sqrt(squares / degrees_of_freedom as f64))
    }

    /// How far each level lies above `expected`, by least squares with a free speed for each player.
    ///
    /// This is the method of conjugate gradients, preconditioned with the diagonal. Estimating levels
    /// and players in turn gives the same result, but takes thousands of rounds when each player sees
    /// only a short stretch of the levels.
    fn corrections(&self, expected: &[f64]) -> Vec<f64> {
        let equal_weights = vec![1.0; self.counts.len()];
        let preconditioned = |residuals: &[f64]| -> Vec<f64> {
            let diagonal = self.counts.iter().map(|&count| f64::from(count) + EXPECTATION_WEIGHT);
            residuals.iter().zip(diagonal).map(|(residual, diagonal)| residual / diagonal).collect()
        };
        let mut solution = vec![0.0; self.counts.len()];
        let mut residuals = self.above_player_mean(&equal_weights, |play| {
            f64::from(play.log_seconds) - expected[play.level as usize]
        });
        let mut direction = preconditioned(&residuals);
        let mut error = dot(&residuals, &direction);
        let tolerance = (1e-8 * error).max(1e-12);
        for _ in 0..MAX_ITERATIONS {
            if error <= tolerance {
                break;
            }
            let mut product = self.above_player_mean(&equal_weights, |play| direction[play.level as usize]);
            add_multiple(&mut product, EXPECTATION_WEIGHT, &direction);
            let step = error / dot(&direction, &product);
            add_multiple(&mut solution, step, &direction);
            add_multiple(&mut residuals, -step, &product);
            let mut next_direction = preconditioned(&residuals);
            let next_error = dot(&residuals, &next_direction);
            add_multiple(&mut next_direction, next_error / error, &direction);
            direction = next_direction;
            error = next_error;
        }
        solution
    }
}

/// The solved and timed plays of the levels at `positions`. The others are counted in `summary`.
fn solved_plays(log: &Plays, positions: &[usize], summary: &mut PlayCounts) -> Vec<TimedPlay> {
    let mut level_at_position = vec![None; log.levels.len()];
    for (level, &position) in (0..).zip(positions) {
        level_at_position[position] = Some(level);
    }
    let mut plays = Vec::new();
    for play in &log.plays {
        let Some(level) = level_at_position[play.level as usize] else { continue };
        match play.ending {
            Ending::Unsolved => summary.unsolved += 1,
            Ending::SolvedWithHints => summary.hinted += 1,
            Ending::Solved if play.seconds == 0.0 => summary.untimed += 1,
            Ending::Solved => {
                plays.push(TimedPlay { player: play.player, level, log_seconds: libm::logf(play.seconds) });
            }
        }
    }
    plays
}
