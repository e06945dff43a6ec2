//! The times that can be trusted, and what they say of levels once the players are taken out.
//!
//! Good players play the hard levels, so a level's plain mean misleads. Here a play's logarithm is
//! its level's plus its player's, and levels are only ever compared within one player's plays.

use serde::Serialize;

use super::outliers::{self, Pace};
use super::plays::{NOBODY, Plays, Timed};

/// A level with fewer timed plays is thinly known.
pub(crate) const FEW_PLAYS: u32 = 5;
/// The plays that a level's expected time is worth. It ties together groups that share no player.
const EXPECTATION_WEIGHT: f64 = 0.25;
const MAX_ITERATIONS: usize = 100;

/// What became of the plays of known levels. The first five add up to all of them.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Ledger {
    /// Those that count.
    pub plays: u64,
    pub unsolved: u64,
    pub untimed: u64,
    pub idle: u64,
    pub hasty: u64,
    /// The levels with a play that counts.
    pub levels: u64,
    /// Of those, the ones with fewer than [`FEW_PLAYS`].
    pub thin_levels: u64,
    /// Those who solved two levels or more, and so can be told from their levels.
    pub players: u64,
    /// The plays that count, but are by none of these.
    pub lone_plays: u64,
}

impl Ledger {
    pub(crate) fn rows(&self) -> u64 {
        self.plays + self.unsolved + self.untimed + self.idle + self.hasty
    }
}

pub(crate) struct Timings {
    /// By player, then level. All who solved only one level pass for one player, [`NOBODY`].
    plays: Vec<Timed>,
    /// The plays of each level that count.
    pub counts: Vec<u32>,
    pub ledger: Ledger,
}

impl Timings {
    /// Sifts the plays of the levels at `positions` in the log. All results are in that order, as
    /// are `labels`, which say how hard each level is meant to be.
    pub(crate) fn new(log: &Plays, positions: &[usize], labels: &[f64]) -> Self {
        let mut levels = vec![None; log.ids.len()];
        positions.iter().zip(0..).for_each(|(&position, level)| levels[position] = Some(level));
        let (mut ledger, mut plays) = (Ledger::default(), Vec::new());
        for play in &log.plays {
            match levels[play.level as usize] {
                None => {}
                Some(_) if !play.solved => ledger.unsolved += 1,
                Some(_) if play.seconds == 0.0 => ledger.untimed += 1,
                Some(level) => {
                    plays.push(Timed { player: play.player, level, log_seconds: libm::logf(play.seconds) })
                }
            }
        }
        let mut paces = outliers::judge(&plays, labels).into_iter();
        plays.retain(|_| {
            let pace = paces.next();
            ledger.idle += u64::from(pace == Some(Pace::Idle));
            ledger.hasty += u64::from(pace == Some(Pace::Hasty));
            pace == Some(Pace::Likely)
        });

        plays.sort_by_key(|play| (play.player, play.level));
        for own in plays.chunk_by_mut(|a, b| a.player == b.player) {
            if own[0].player == NOBODY || own[0].level == own[own.len() - 1].level {
                own.iter_mut().for_each(|play| play.player = NOBODY);
                ledger.lone_plays += own.len() as u64;
            } else {
                ledger.players += 1;
            }
        }
        plays.sort_by_key(|play| (play.player, play.level));

        let mut counts = vec![0; positions.len()];
        plays.iter().for_each(|play| counts[play.level as usize] += 1);
        ledger.plays = plays.len() as u64;
        ledger.levels = counts.iter().filter(|&&count| count > 0).count() as u64;
        ledger.thin_levels = counts.iter().filter(|count| (1..FEW_PLAYS).contains(count)).count() as u64;
        Self { plays, counts, ledger }
    }

    pub(super) fn by_player(&self) -> impl Iterator<Item = &[Timed]> {
        self.plays.chunk_by(|a, b| a.player == b.player)
    }

    /// For each level, the weight of one of its plays. A level is off any rule by about half as much
    /// as a play is off its level, so a thousand plays of one level tell less than one each of five.
    pub(super) fn weights(&self) -> Vec<f64> {
        self.counts.iter().map(|&count| 1.0 / (1.0 + f64::from(count) / 4.0)).collect()
    }

    /// For each level, the weighted sum of how far `value` lies above its player's mean.
    pub(super) fn contrasts(&self, weights: &[f64], value: impl Fn(&Timed) -> f64) -> Vec<f64> {
        let mut sums = vec![0.0; self.counts.len()];
        for own in self.by_player() {
            let weight = |play: &Timed| weights[play.level as usize];
            let mean = mean(own.iter().map(|play| (weight(play), value(play))));
            own.iter().for_each(|play| sums[play.level as usize] += weight(play) * (value(play) - mean));
        }
        sums
    }

    /// How much the logarithm of a player's time rises with one more of `values`.
    pub(crate) fn slope(&self, values: &[f64]) -> f64 {
        let weights = self.weights();
        let spread = dot(values, &self.contrasts(&weights, |play| values[play.level as usize]));
        let rise = dot(values, &self.contrasts(&weights, |play| play.log_seconds.into()));
        if spread > 1e-9 { rise / spread } else { 0.0 }
    }

    /// The logarithm of a typical player's seconds for each level with plays. `expected` holds such
    /// logarithms too, up to a constant, and decides only what the plays leave open.
    pub(crate) fn log_seconds(&self, expected: &[f64]) -> Vec<Option<f64>> {
        let surprises = self.surprises(expected);
        let rest = |play: &Timed| {
            f64::from(play.log_seconds) - expected[play.level as usize] - surprises[play.level as usize]
        };
        let (mut sums, mut paces) = (vec![0.0; self.counts.len()], Vec::new());
        for own in self.by_player() {
            let pace = mean(own.iter().map(|play| (1.0, rest(play))));
            own.iter().for_each(|play| sums[play.level as usize] += f64::from(play.log_seconds) - pace);
            paces.push((if own[0].player == NOBODY { own.len() as f64 } else { 1.0 }, pace));
        }
        let typical = mean(paces);
        let level = |(sum, &count): (&f64, &u32)| (count > 0).then(|| sum / f64::from(count) + typical);
        sums.iter().zip(&self.counts).map(level).collect()
    }

    /// By how much `log_seconds` exceed `expected` on the whole.
    pub(crate) fn offset(&self, log_seconds: &[Option<f64>], expected: &[f64]) -> f64 {
        let weights = self.weights();
        mean((0..expected.len()).filter_map(|level| {
            Some((weights[level] * f64::from(self.counts[level]), log_seconds[level]? - expected[level]))
        }))
    }

    /// The deviation of a play's logarithm from what its level and player make likely, if levels were
    /// played often enough to show it.
    pub(crate) fn noise(&self, log_seconds: &[Option<f64>]) -> Option<f64> {
        let rest =
            |play: &Timed| f64::from(play.log_seconds) - log_seconds[play.level as usize].unwrap_or(0.0);
        let squares = self.by_player().flat_map(|own| {
            let pace = mean(own.iter().map(|play| (1.0, rest(play))));
            own.iter().map(move |play| (rest(play) - pace) * (rest(play) - pace))
        });
        let freedom = self.ledger.plays.saturating_sub(self.ledger.levels + self.ledger.players);
        (freedom >= 10).then(|| (squares.sum::<f64>() / freedom as f64).sqrt())
    }

    /// How far each level lies above `expected`: least squares with a free pace for each player.
    /// Conjugate gradients solve it, as taking turns crawls where players see only a stretch of levels.
    fn surprises(&self, expected: &[f64]) -> Vec<f64> {
        let even = vec![1.0; self.counts.len()];
        let scaled = |rests: &[f64]| -> Vec<f64> {
            let diagonal = self.counts.iter().map(|&count| f64::from(count) + EXPECTATION_WEIGHT);
            rests.iter().zip(diagonal).map(|(rest, diagonal)| rest / diagonal).collect()
        };
        let mut solution = vec![0.0; even.len()];
        let mut rests =
            self.contrasts(&even, |play| f64::from(play.log_seconds) - expected[play.level as usize]);
        let mut direction = scaled(&rests);
        let mut size = dot(&rests, &direction);
        let enough = (1e-8 * size).max(1e-12);
        for _ in 0..MAX_ITERATIONS {
            if size <= enough {
                break;
            }
            let mut image = self.contrasts(&even, |play| direction[play.level as usize]);
            add_multiple(&mut image, EXPECTATION_WEIGHT, &direction);
            let step = size / dot(&direction, &image);
            add_multiple(&mut solution, step, &direction);
            add_multiple(&mut rests, -step, &image);
            let mut next = scaled(&rests);
            let next_size = dot(&rests, &next);
            add_multiple(&mut next, next_size / size, &direction);
            (direction, size) = (next, next_size);
        }
        solution
    }
}

/// Of weights and values. It is 0 without any weight.
pub(super) fn mean(weighted: impl IntoIterator<Item = (f64, f64)>) -> f64 {
    let add = |(total, sum), (weight, value): (f64, f64)| (total + weight, sum + weight * value);
    let (total, sum): (f64, f64) = weighted.into_iter().fold((0.0, 0.0), add);
    if total > 0.0 { sum / total } else { 0.0 }
}

pub(super) fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(a, b)| a * b).sum()
}

pub(super) fn add_multiple(sums: &mut [f64], factor: f64, values: &[f64]) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += factor * value);
}
