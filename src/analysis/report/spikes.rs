//! Finds single levels that are far harder than those around them.

use std::collections::VecDeque;

use serde::Serialize;

use crate::base::id::LevelId;

/// A spike is at least this many times as hard as each of its neighbours.
const SPIKE_FACTOR: f64 = 2.0;
/// The number of neighbours on either side.
const NEIGHBOURS: usize = 5;
const MAX_SPIKES: usize = 100;

/// A level that is at least twice as hard as the five levels on either side of it.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Spike {
    /// Its number in the pack.
    pub number: u64,
    /// Its id.
    pub id: String,
    /// Its difficulty.
    pub difficulty: f64,
    /// How many times as hard it is as the hardest of these neighbours.
    pub factor: f64,
}

#[derive(Clone, Copy)]
pub(super) struct NearbyLevel {
    pub number: u64,
    pub id: LevelId,
    pub difficulty: f64,
    /// Whether the level is meant to be about as hard as its neighbours. A boss is not, and neither is
    /// a level of an unsorted pack.
    pub may_be_flagged: bool,
}

/// Takes the levels of a pack in their order, and keeps only the last few.
#[derive(Default)]
pub(super) struct SpikeFinder {
    pub spikes: Vec<Spike>,
    window: VecDeque<NearbyLevel>,
}

impl SpikeFinder {
    pub(super) fn add(&mut self, level: NearbyLevel) {
        if self.window.len() == 2 * NEIGHBOURS + 1 {
            self.window.pop_front();
        }
        self.window.push_back(level);
        // A level can be judged once all its later neighbours have come.
        if let Some(at) = self.window.len().checked_sub(NEIGHBOURS + 1) {
            self.judge(at);
        }
    }

    /// Judges the levels near the end. The very last is left out, since a finale may well be hard.
    pub(super) fn finish(&mut self) {
        let length = self.window.len();
        for at in length.saturating_sub(NEIGHBOURS)..length.saturating_sub(1) {
            self.judge(at);
        }
    }

    fn judge(&mut self, at: usize) {
        let NearbyLevel { number, id, difficulty, may_be_flagged } = self.window[at];
        let is_neighbour =
            |other: &&NearbyLevel| (1..=NEIGHBOURS as u64).contains(&other.number.abs_diff(number));
        let hardest =
            self.window.iter().filter(is_neighbour).map(|other| other.difficulty).fold(0.0, f64::max);
        if may_be_flagged
            && hardest > 0.0
            && difficulty >= SPIKE_FACTOR * hardest
            && self.spikes.len() < MAX_SPIKES
        {
            self.spikes.push(Spike { number, id: id.to_string(), difficulty, factor: difficulty / hardest });
        }
    }
}
