//! Finds the places where a player goes from one part of a pack to a far harder one.
//!
//! The pack is cut into *stages* wherever all segments so far have ended. Parts that follow each other are thus
//! stages of their own, while the tables of a rotation or a mix, which take turns, make one stage together.
//!
//! A stage is a cliff if its easy levels are far harder than the hard levels of every stage before it. Suppose that
//! three parts run from 5 to 10, from 12 to 22, and from 50 to 88. The second is no cliff, although its median is
//! more than twice that of the first. The third is one, since 50 is more than twice 22.

use std::collections::BTreeMap;

use crate::analysis::distribution::{Distribution, Precision};
use crate::pack::Header;

const CLIFF_FACTOR: f64 = 2.0;
/// The ends of a short stage depend more on chance, so it takes a larger factor.
const CLIFF_FACTOR_OF_SHORT_STAGES: f64 = 3.0;
const SHORT_STAGE_LEVELS: u64 = 20;
/// Fewer levels are a boss or a finale, and count towards the stage that follows them.
const MIN_STAGE_LEVELS: u64 = 5;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Cliff {
    /// The number of the first level of the harder stage.
    pub number: u64,
    /// The segments of the last level before the cliff, and of the first after it.
    pub segments: [usize; 2],
    /// The difficulty that the pack has reached before.
    pub from: f64,
    /// The difficulty at which the harder stage starts.
    pub to: f64,
}

/// Takes the levels of a pack in their order.
pub(super) struct CliffFinder {
    precision: Precision,
    by_segment: BTreeMap<usize, Stage>,
}

#[derive(Clone)]
struct Stage {
    first: u64,
    last: u64,
    first_segment: usize,
    last_segment: usize,
    difficulty: Distribution,
}

impl CliffFinder {
    pub(super) fn new(precision: Precision) -> Self {
        Self { precision, by_segment: BTreeMap::new() }
    }

    pub(super) fn add(&mut self, number: u64, segment: usize, difficulty: f64) {
        let stage = self.by_segment.entry(segment).or_insert_with(|| Stage {
            first: number,
            last: number,
            first_segment: segment,
            last_segment: segment,
            difficulty: Distribution::new(self.precision),
        });
        stage.last = number;
        stage.difficulty.add(difficulty);
    }

    pub(super) fn cliffs(&self, header: &Header) -> Vec<Cliff> {
        let stages = self.stages();
        let mut cliffs = Vec::new();
        let mut reached: f64 = 0.0;
        let mut levels_before = 0;
        for [before, after] in stages.array_windows() {
            reached = reached.max(before.start_and_end(header)[1]);
            levels_before += before.difficulty.total();
            let [start, _] = after.start_and_end(header);
            let is_short = levels_before.min(after.difficulty.total()) < SHORT_STAGE_LEVELS;
            let factor = if is_short { CLIFF_FACTOR_OF_SHORT_STAGES } else { CLIFF_FACTOR };
            // A leap within one curve is what its points ask for.
            let is_designed = header.curve_of(before.last).is_some_and(|curve| curve.holds(after.first));
            if reached > 0.0 && start >= factor * reached && !is_designed {
                let segments = [before.last_segment, after.first_segment];
                cliffs.push(Cliff { number: after.first, segments, from: reached, to: start });
            }
        }
        cliffs
    }

    fn stages(&self) -> Vec<Stage> {
        let mut segments: Vec<&Stage> = self.by_segment.values().collect();
        segments.sort_by_key(|segment| segment.first);
        let mut stages: Vec<Stage> = Vec::new();
        for segment in segments {
            match stages.last_mut() {
                Some(stage) if segment.first < stage.last || stage.is_too_short() => stage.absorb(segment),
                _ => stages.push(segment.clone()),
            }
        }
        stages.pop_if(|stage| stage.is_too_short());
        stages
    }
}

impl Stage {
    fn is_too_short(&self) -> bool {
        self.difficulty.total() < MIN_STAGE_LEVELS
    }

    fn absorb(&mut self, later: &Self) {
        if later.last > self.last {
            self.last = later.last;
            self.last_segment = later.last_segment;
        }
        self.difficulty.absorb(&later.difficulty);
    }

    /// Its easy and its hard end. Unless a curve chose the levels, the rarest 5% on either side do not count.
    fn start_and_end(&self, header: &Header) -> [f64; 2] {
        let percents = if header.curve_of(self.first).is_some() { [0, 100] } else { [5, 95] };
        percents.map(|percent| self.difficulty.percentile(percent))
    }
}
