//! Finds the places where a player goes from one part of a pack to a far harder or a far easier one.
//!
//! The pack is cut into *stages* wherever all runs so far have ended, and where its design starts a stage. Parts that
//! follow each other are thus stages of their own, while the tables of a rotation or a mix, which take turns, make one
//! stage together.
//!
//! The *leap* between two stages is the geometric mean of two factors: that between their nearest ends, and that
//! between their medians. Either alone mistakes some ordinary step for a cliff. Suppose that three parts run from
//! 5 to 10, from 12 to 22, and from 50 to 88, with the medians 7, 16 and 68. The first leap is √(12/10 · 16/7) = 1.7,
//! although the median more than doubles. The second is √(50/22 · 68/16) = 3.1, which is a cliff.

use std::collections::BTreeMap;

use super::runs::Run;
use crate::analysis::distribution::{Distribution, Precision};
use crate::pack::Header;

/// It lies between the leaps from a built-in profile to the next, which reach 2.1, and those that skip one.
const CLIFF_LEAP: f64 = 2.4;
/// Chance moves the figures of a short stage more. So this, divided by its number of levels, is added to the limit.
const ALLOWANCE_FOR_CHANCE: f64 = 3.0;
/// Stages whose ends are nearer than this factor meet, whatever their medians are.
const MIN_FACTOR_OF_ENDS: f64 = 1.5;
/// Between two curves the ends alone count, since the designer chose them and a player meets one after the other.
const CLIFF_FACTOR_OF_CURVES: f64 = 2.0;
/// Fewer levels are a tutorial, a breather or a finale. They neither make a cliff nor bridge one.
const MIN_STAGE_LEVELS: u64 = 5;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Cliff {
    /// The number of the first level after the cliff.
    pub number: u64,
    /// The segments of the last level before the cliff, and of the first after it.
    pub segments: [usize; 2],
    /// The difficulty of the nearest levels before it.
    pub from: f64,
    /// The difficulty of the nearest levels after it. It is less than `from` if the cliff leads down.
    pub to: f64,
}

/// Takes the levels of a pack in their order, except for bosses and pins.
pub(super) struct CliffFinder<'a> {
    header: &'a Header,
    precision: Precision,
    run_of_segment: Vec<Run>,
    /// By the first number of the design's stage, and the run.
    pieces: BTreeMap<(Option<u64>, Run), Stage>,
}

struct Stage {
    first: u64,
    last: u64,
    first_segment: usize,
    last_segment: usize,
    difficulty: Distribution,
}

/// How hard one side of a possible cliff is.
#[derive(Clone, Copy)]
struct Side {
    /// The difficulty of its end that faces the other side.
    end: f64,
    median: f64,
    levels: u64,
}

impl<'a> CliffFinder<'a> {
    pub(super) fn new(header: &'a Header, precision: Precision) -> Self {
        Self { header, precision, run_of_segment: Run::of_segments(header), pieces: BTreeMap::new() }
    }

    pub(super) fn add(&mut self, number: u64, segment: usize, difficulty: f64) {
        let stage_start = self.header.design.stages.range(..=number).next_back().copied();
        let piece = self.pieces.entry((stage_start, self.run_of_segment[segment])).or_insert_with(|| Stage {
            first: number,
            last: number,
            first_segment: segment,
            last_segment: segment,
            difficulty: Distribution::new(self.precision),
        });
        piece.last = number;
        piece.last_segment = segment;
        piece.difficulty.add(difficulty);
    }

    /// A cliff leads up to a stage that is far harder than all before it. One leads down if all later stages are far
    /// easier than all earlier ones, as when the first part has got the wrong profile.
    pub(super) fn cliffs(self) -> Vec<Cliff> {
        let header = self.header;
        let stages = into_stages(self.pieces.into_values().collect());
        let tops = Vec::from_iter(stages.iter().map(|stage| stage.top(header)));
        let bottoms = Vec::from_iter(stages.iter().map(|stage| stage.bottom(header)));
        let hardest_up_to = running(tops.iter().copied(), f64::max);
        let easiest_up_to = running(bottoms.iter().copied(), f64::min);
        let mut hardest_from = running(tops.iter().copied().rev(), f64::max);
        hardest_from.reverse();

        let mut cliffs = Vec::new();
        for (at, [before, after]) in stages.array_windows().enumerate() {
            let are_curves = match header.curve_of(before.last) {
                // A leap within one curve is what its points ask for.
                Some(curve) if curve.holds(after.first) => continue,
                Some(_) => header.curve_of(after.first).is_some(),
                None => false,
            };
            let [from, to] = if is_cliff(hardest_up_to[at], bottoms[at + 1], are_curves) {
                [hardest_up_to[at].end, bottoms[at + 1].end]
            } else if is_cliff(hardest_from[at + 1], easiest_up_to[at], are_curves) {
                [easiest_up_to[at].end, hardest_from[at + 1].end]
            } else {
                continue;
            };
            let segments = [before.last_segment, after.first_segment];
            cliffs.push(Cliff { number: after.first, segments, from, to });
        }
        cliffs
    }
}

/// Joins the pieces whose levels alternate, and then neighbours that are each too short to count.
fn into_stages(mut pieces: Vec<Stage>) -> Vec<Stage> {
    pieces.sort_by_key(|piece| piece.first);
    let stages = joined(pieces, |earlier, later| later.first < earlier.last);
    let mut stages = joined(stages, |earlier, later| earlier.is_too_short() && later.is_too_short());
    stages.retain(|stage| !stage.is_too_short());
    stages
}

fn joined(pieces: Vec<Stage>, belong_together: fn(&Stage, &Stage) -> bool) -> Vec<Stage> {
    let mut stages: Vec<Stage> = Vec::new();
    for piece in pieces {
        match stages.last_mut() {
            Some(stage) if belong_together(stage, &piece) => stage.absorb(&piece),
            _ => stages.push(piece),
        }
    }
    stages
}

/// For each of the `sides`, the extreme figures of it and of all before it.
fn running(sides: impl Iterator<Item = Side>, extreme: fn(f64, f64) -> f64) -> Vec<Side> {
    let mut extremes: Vec<Side> = Vec::new();
    for side in sides {
        extremes.push(extremes.last().map_or(side, |so_far| Side {
            end: extreme(so_far.end, side.end),
            median: extreme(so_far.median, side.median),
            levels: so_far.levels + side.levels,
        }));
    }
    extremes
}

fn is_cliff(easier: Side, harder: Side, are_curves: bool) -> bool {
    if easier.median <= 0.0 {
        return false;
    }
    let of_ends = harder.end / easier.end;
    if are_curves {
        return of_ends >= CLIFF_FACTOR_OF_CURVES;
    }
    let leap = (of_ends * harder.median / easier.median).sqrt();
    let limit = CLIFF_LEAP + ALLOWANCE_FOR_CHANCE / easier.levels.min(harder.levels) as f64;
    of_ends >= MIN_FACTOR_OF_ENDS && leap >= limit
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

    /// Its easy end. Unless a curve chose the levels, the easiest 5% do not count.
    fn bottom(&self, header: &Header) -> Side {
        self.side(if header.curve_of(self.first).is_some() { 0 } else { 5 })
    }

    /// Its hard end, likewise.
    fn top(&self, header: &Header) -> Side {
        self.side(if header.curve_of(self.first).is_some() { 100 } else { 95 })
    }

    fn side(&self, percent_of_end: u64) -> Side {
        let difficulty = &self.difficulty;
        Side {
            end: difficulty.percentile(percent_of_end),
            median: difficulty.median(),
            levels: difficulty.total(),
        }
    }
}
