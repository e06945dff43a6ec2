//! Measures what a player meets who goes through a pack in order: ramps, curves, spikes, and
//! neighbours that look alike.

use std::collections::{BTreeMap, VecDeque};

use super::level::MeasuredLevel;
use super::runs::Run;
use super::spikes::{NearbyLevel, SpikeFinder};
use crate::pack::curve::shared_motifs;
use crate::pack::{Curve, Header, Order, Scale};
use crate::puzzle::metrics::Likeness;

/// Where a curve's target is this many times that of a neighbour, the designer has asked for a peak.
const BOSS_FACTOR: f64 = 1.25;
/// A level's outline is compared with those of this many levels before it.
pub(super) const RECENT_LEVELS: usize = 3;
/// Two neighbours feel like one level if they have more than this share of their facts in common.
const MAX_SHARED_MOTIFS: f64 = 0.5;
/// A level is off its curve if it misses its target by more than this share of the curve's range.
pub(super) const OFF_CURVE_SHARE: f64 = 0.1;
/// In a shorter ramp, a tenth is too few levels to compare.
const MIN_RAMP_LEVELS: u64 = 20;

/// Takes the levels of one pack in their order.
#[derive(Default)]
pub(super) struct OrderMeasures {
    run_of_segment: Vec<Run>,
    /// The runs that were sorted from easy to hard.
    pub ramps: BTreeMap<Run, RampEnds>,
    pub spike_finder: SpikeFinder,
    /// The levels that have the outline of one of the [`RECENT_LEVELS`] before them.
    pub same_outline: Occurrences,
    /// The levels that share most of their motifs, such as facts, with the level before.
    pub same_motifs: Occurrences,
    pub off_curve: Occurrences,
    recent: VecDeque<Likeness>,
    /// The first level of the current curve, and by how much a level may miss that curve.
    tolerance: Option<(u64, f64)>,
}

/// How many levels have some fault, and the number of the first of them.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Occurrences {
    pub count: u64,
    pub first: u64,
}

impl Occurrences {
    pub(super) fn add(&mut self, number: u64) {
        if self.count == 0 {
            self.first = number;
        }
        self.count += 1;
    }
}

/// The first and the last tenth of a run that was sorted from easy to hard.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct RampEnds {
    levels_seen: u64,
    start: RampSums,
    end: RampSums,
}

#[derive(Debug, Clone, Copy, Default)]
struct RampSums {
    /// On the report's scale.
    difficulty: f64,
    /// On the scale by which the run was sorted.
    sort_key: f64,
}

impl RampEnds {
    fn add(&mut self, level: &MeasuredLevel, run_count: u64) {
        let predicted = level.stored(Scale::Model).filter(|_| level.placed_by == Some(Scale::Model));
        let sort_key = predicted.unwrap_or(level.figures.score.as_f64());
        let tenth = run_count / 10;
        let levels_after = run_count.saturating_sub(self.levels_seen + 1);
        for (sums, is_within) in
            [(&mut self.start, self.levels_seen < tenth), (&mut self.end, levels_after < tenth)]
        {
            if is_within {
                sums.difficulty += level.difficulty;
                sums.sort_key += sort_key;
            }
        }
        self.levels_seen += 1;
    }

    /// By what share the end is harder than the start.
    ///
    /// A model's seconds are the best that is known, so with a model they alone count. Otherwise it is
    /// enough that either the report's scale or the sort key rises.
    pub(super) fn rise(&self, scale: Scale) -> f64 {
        let rise = |start: f64, end: f64| if start > 0.0 { end / start - 1.0 } else { 0.0 };
        let of_difficulty = rise(self.start.difficulty, self.end.difficulty);
        if scale == Scale::Model {
            of_difficulty
        } else {
            of_difficulty.max(rise(self.start.sort_key, self.end.sort_key))
        }
    }
}

impl OrderMeasures {
    pub(super) fn new(header: &Header) -> Self {
        Self { run_of_segment: Run::of_segments(header), ..Self::default() }
    }

    pub(super) fn add(&mut self, header: &Header, level: &MeasuredLevel) {
        let segment = &header.segments[level.segment];
        let curve = header.curve_of(level.number);
        let is_ramp = curve.is_none() && segment.order == Order::Ramp;
        let run = self.run_of_segment[level.segment];
        if is_ramp && run.count >= MIN_RAMP_LEVELS {
            self.ramps.entry(run).or_default().add(level, run.count);
        }
        // A pin or a model has put some levels where they are, and the curve says nothing of their stored values.
        if let Some(curve) = curve.filter(|curve| !curve.sorted_by_model && !level.is_pinned) {
            self.compare_with_curve(level, curve);
        }
        self.compare_with_recent_levels(level);
        let may_be_flagged = match curve {
            Some(curve) => !is_peak(curve, level.number),
            // An import gives levels with other rules a segment of their own, which no designer has asked for.
            None if segment.imported => true,
            None => is_ramp && segment.count() > 1 && !header.is_interleaved(),
        };
        let may_be_flagged = may_be_flagged && !level.is_boss && !level.is_pinned;
        let MeasuredLevel { number, id, difficulty, .. } = *level;
        self.spike_finder.add(NearbyLevel { number, id, difficulty, may_be_flagged });
    }

    fn compare_with_curve(&mut self, level: &MeasuredLevel, curve: &Curve) {
        // Finding a curve's range takes a pass over all its points, so it is done once per curve.
        let tolerance = match self.tolerance {
            Some((first, tolerance)) if first == curve.first => tolerance,
            _ => OFF_CURVE_SHARE * curve.range(),
        };
        self.tolerance = Some((curve.first, tolerance));
        // A replacement was chosen to match the retired level, and not the curve.
        if let Some(value) = level.stored(curve.by)
            && !level.is_replacement
            && (value - curve.target(level.number)).abs() > tolerance
        {
            self.off_curve.add(level.number);
        }
    }

    fn compare_with_recent_levels(&mut self, level: &MeasuredLevel) {
        let likeness = &level.likeness;
        if likeness.outline.is_some() && self.recent.iter().any(|earlier| earlier.outline == likeness.outline)
        {
            self.same_outline.add(level.number);
        }
        if self.recent.back().is_some_and(|last| shared_motifs(last, likeness) > MAX_SHARED_MOTIFS) {
            self.same_motifs.add(level.number);
        }
        if self.recent.len() == RECENT_LEVELS {
            self.recent.pop_front();
        }
        self.recent.push_back(likeness.clone());
    }
}

fn is_peak(curve: &Curve, number: u64) -> bool {
    let mut neighbours = [number - 1, number + 1].into_iter().filter(|&other| curve.holds(other));
    neighbours.any(|other| curve.target(number) >= BOSS_FACTOR * curve.target(other))
}
