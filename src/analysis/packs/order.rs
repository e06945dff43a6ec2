//! What a player meets who goes through a pack in order: ramps, spikes, and neighbours that look alike.

use std::collections::{BTreeMap, VecDeque};

use super::reading::Reading;
use crate::base::id::LevelId;
use crate::pack::curve::shared_motifs;
use crate::pack::{Curve, Header, Order, Scale};
use crate::puzzle::metrics::Likeness;

/// A spike is this many times as hard as every level within [`SPIKE_REACH`].
const SPIKE_FACTOR: f64 = 2.0;
const SPIKE_REACH: usize = 5;
const MAX_SPIKES: usize = 100;
/// A curve that rises by this factor from one level to the next asks for a boss.
const BOSS_FACTOR: f64 = 1.25;
/// An outline is remembered for so many levels.
pub(super) const MEMORY: usize = 3;
/// Neighbours that share more of their motifs feel like one level.
const MAX_SHARED: f64 = 0.5;
/// A level is off its curve by more than this share of the curve's range.
pub(super) const OFF_CURVE: f64 = 0.1;
/// A shorter ramp has no ends to compare.
const MIN_RAMP: u64 = 20;

/// Takes the levels of one pack in their order.
#[derive(Default)]
pub(super) struct Sequence {
    /// By segment.
    pub ramps: BTreeMap<usize, Ramp>,
    pub spikes: Vec<Spike>,
    /// Levels with the outline of one of the [`MEMORY`] before them.
    pub same_outline: Cases,
    /// Levels that share most of their motifs with the one before.
    pub same_motifs: Cases,
    pub off_curve: Cases,
    recent_looks: VecDeque<Likeness>,
    window: VecDeque<Step>,
    /// The first level of the current curve, and how far a level may be from it.
    reach: Option<(u64, f64)>,
}

/// How many levels have some fault, and the first of them.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Cases {
    pub count: u64,
    pub first: u64,
}

impl Cases {
    fn add_if(&mut self, is_case: bool, number: u64) {
        if is_case {
            self.first = if self.count == 0 { number } else { self.first };
            self.count += 1;
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Spike {
    pub number: u64,
    pub id: LevelId,
    pub difficulty: f64,
    /// Against the hardest level around it.
    pub factor: f64,
}

#[derive(Clone, Copy)]
struct Step {
    number: u64,
    id: LevelId,
    difficulty: f64,
    /// Its place promises that it is about as hard as its neighbours.
    is_bound: bool,
}

/// The first and the last tenth of a segment that was sorted.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Ramp {
    seen: u64,
    /// For each end, the sums of the difficulty and of what the segment was sorted by.
    ends: [[f64; 2]; 2],
}

impl Ramp {
    /// By what share the end is harder than the start. Without a model's word against it, a rise in
    /// what it was sorted by counts too.
    pub(super) fn rise(&self, scale: Scale) -> f64 {
        let [start, end] = self.ends;
        let [felt, sorted] = [0, 1].map(|at| if start[at] > 0.0 { end[at] / start[at] - 1.0 } else { 0.0 });
        if scale == Scale::Model { felt } else { felt.max(sorted) }
    }
}

impl Sequence {
    pub(super) fn add(&mut self, header: &Header, level: &Reading) {
        let (segment, curve) = (&header.segments[level.segment], header.curve_of(level.number));
        let is_ramp = curve.is_none() && segment.order == Order::Ramp;
        if is_ramp && segment.count() >= MIN_RAMP {
            self.climb(level, segment.count());
        }
        if let Some(curve) = curve {
            self.follow(level, curve);
        }
        self.compare_looks(level);
        let is_bound = match curve {
            Some(curve) => !asks_for_boss(curve, level.number),
            None => (is_ramp || segment.imported) && segment.count() > 1 && !header.is_interleaved(),
        };
        self.look_for_spike(Step {
            number: level.number,
            id: level.id,
            difficulty: level.difficulty,
            is_bound,
        });
    }

    fn climb(&mut self, level: &Reading, count: u64) {
        let ramp = self.ramps.entry(level.segment).or_default();
        let sorted_by = level.stored(Scale::Model).filter(|_| level.placed_by == Some(Scale::Model));
        let values = [level.difficulty, sorted_by.unwrap_or(level.figures.score.as_f64())];
        for (sums, distance) in ramp.ends.iter_mut().zip([ramp.seen, count.saturating_sub(ramp.seen + 1)]) {
            if distance < count / 10 {
                *sums = [sums[0] + values[0], sums[1] + values[1]];
            }
        }
        ramp.seen += 1;
    }

    fn follow(&mut self, level: &Reading, curve: &Curve) {
        let reach = self.reach.filter(|&(first, _)| first == curve.first).map_or_else(
            || {
                let (low, high) = curve.range();
                OFF_CURVE * if low < high { high - low } else { high }
            },
            |(_, reach)| reach,
        );
        self.reach = Some((curve.first, reach));
        // A refill matches the level that it replaces, as rated today, and not the curve.
        let value = level.stored(curve.by).filter(|_| !level.is_refill);
        let miss = value.map_or(0.0, |value| (value - curve.target(level.number)).abs());
        self.off_curve.add_if(miss > reach, level.number);
    }

    fn compare_looks(&mut self, Reading { likeness, number, .. }: &Reading) {
        let returns = |earlier: &Likeness| likeness.outline.is_some() && earlier.outline == likeness.outline;
        self.same_outline.add_if(self.recent_looks.iter().any(returns), *number);
        let shared = self.recent_looks.back().map_or(0.0, |last| shared_motifs(last, likeness));
        self.same_motifs.add_if(shared > MAX_SHARED, *number);
        if self.recent_looks.len() == MEMORY {
            self.recent_looks.pop_front();
        }
        self.recent_looks.push_back(likeness.clone());
    }

    fn look_for_spike(&mut self, step: Step) {
        if self.window.len() == 2 * SPIKE_REACH + 1 {
            self.window.pop_front();
        }
        self.window.push_back(step);
        if let Some(at) = self.window.len().checked_sub(SPIKE_REACH + 1) {
            self.judge(at);
        }
    }

    /// Judges the levels near the end. The very last may be as hard as it likes.
    pub(super) fn finish(&mut self) {
        let length = self.window.len();
        (length.saturating_sub(SPIKE_REACH)..length.saturating_sub(1)).for_each(|at| self.judge(at));
    }

    fn judge(&mut self, at: usize) {
        let Step { number, id, difficulty, is_bound } = self.window[at];
        let is_near = |step: &&Step| (1..=SPIKE_REACH as u64).contains(&step.number.abs_diff(number));
        let around = self.window.iter().filter(is_near).map(|step| step.difficulty).fold(0.0, f64::max);
        if is_bound && around > 0.0 && difficulty >= SPIKE_FACTOR * around && self.spikes.len() < MAX_SPIKES {
            self.spikes.push(Spike { number, id, difficulty, factor: difficulty / around });
        }
    }
}

fn asks_for_boss(curve: &Curve, number: u64) -> bool {
    let mut beside = [number - 1, number + 1].into_iter().filter(|&other| curve.holds(other));
    beside.any(|other| curve.target(number) >= BOSS_FACTOR * curve.target(other))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The spikes among 20 levels of difficulty 10, of which some are given another.
    fn spikes(odd: &[(u64, f64)]) -> Vec<u64> {
        let mut sequence = Sequence::default();
        for number in 1..=20 {
            let difficulty = odd.iter().find(|odd| odd.0 == number).map_or(10.0, |odd| odd.1);
            sequence.look_for_spike(Step {
                number,
                id: LevelId::new('c', number),
                difficulty,
                is_bound: true,
            });
        }
        sequence.finish();
        sequence.spikes.iter().map(|spike| spike.number).collect()
    }

    #[test]
    fn a_spike_is_found_once_at_any_place_but_the_last() {
        for number in 1..20 {
            assert_eq!(spikes(&[(number, 20.0)]), [number]);
        }
        assert!(spikes(&[(20, 90.0)]).is_empty());
    }

    #[test]
    fn a_spike_stands_alone_among_five_levels_on_either_side() {
        assert!(spikes(&[(8, 19.9)]).is_empty() && spikes(&[(8, 30.0), (13, 16.0)]).is_empty());
        assert_eq!(spikes(&[(8, 30.0), (14, 30.0)]), [8, 14]);
    }
}
