//! What only the levels together can show: repeats, order, retirements and the statistics.

use std::collections::VecDeque;

use foldhash::HashMap;

use super::level::Proven;
use crate::base::id::{IdSet, LevelId};
use crate::base::score::Score;
use crate::pack::header::{Closing, Header};
use crate::pack::level::seed::StoredSeed;
use crate::pack::segment::{Order, Segment};
use crate::pack::stats::{GoalCounts, ScoreCounts, Stats};

/// What is known of the levels so far. Its errors are clauses about the level or the pack.
pub(super) struct Sequence<'a> {
    header: &'a Header,
    ids: IdSet,
    classes: IdSet,
    /// A bit for each candidate, in words of 64, since those of a stream lie close together.
    seeds: HashMap<StoredSeed, u64>,
    /// Each retired level's successor, as the header states it.
    retired: HashMap<u64, LevelId>,
    /// The levels that say that they replace one.
    successors: IdSet,
    /// The numbers and outlines of the latest levels of the current curve.
    outlines: VecDeque<(u64, u64)>,
    segments: Vec<SegmentSoFar>,
}

impl<'a> Sequence<'a> {
    pub(super) fn new(header: &'a Header) -> Self {
        Self {
            header,
            ids: IdSet::default(),
            classes: IdSet::default(),
            seeds: HashMap::default(),
            retired: header.retired.iter().map(|entry| (entry.id.hash, entry.by)).collect(),
            successors: IdSet::default(),
            outlines: VecDeque::new(),
            segments: vec![SegmentSoFar::default(); header.segments.len()],
        }
    }

    /// Takes the next level.
    pub(super) fn add(&mut self, level: &Proven) -> Result<(), String> {
        self.check_repeats(level)?;
        self.segments[level.segment].add(level, &self.header.segments[level.segment])?;
        self.check_retirement(level)?;
        self.check_outline(level)
    }

    /// Holds the closing line and the list of retired levels to all levels.
    pub(super) fn finish(mut self, closing: &Closing) -> Result<(), String> {
        for (at, (segment, stats)) in self.header.segments.iter().zip(&closing.segments).enumerate() {
            if let Some(what) = self.segments[at].misstated(segment, stats) {
                return Err(format!("the statistics misstate the {what} of segment {}", at + 1));
            }
        }
        // The list is in the order of retirement. Read backwards, each successor is a level of the pack
        // or was retired later on, and it stands for one level only. That rules out a cycle.
        for entry in self.header.retired.iter().rev() {
            if !self.successors.remove(&entry.by.hash) {
                return Err(format!("it retires {}, but no level takes its place", entry.id));
            }
            self.successors.insert(entry.id.hash);
        }
        if self.retired.len() < self.header.retired.len() {
            return Err("it retires one level twice".to_owned());
        }
        Ok(())
    }

    fn check_repeats(&mut self, level: &Proven) -> Result<(), &'static str> {
        if !self.ids.insert(level.proof.id.hash) {
            return Err("it repeats an earlier level");
        }
        if let Some(class) = level.proof.class
            && !self.classes.insert(class)
        {
            return Err("it is an earlier level in disguise, which the profile rules out");
        }
        if let Some(seed) = level.seed {
            let word = self.seeds.entry(StoredSeed { candidate: seed.candidate / 64, ..seed }).or_default();
            let bit = 1 << (seed.candidate % 64);
            if *word & bit != 0 {
                return Err("its seed is that of an earlier level");
            }
            *word |= bit;
        }
        Ok(())
    }

    fn check_retirement(&mut self, level: &Proven) -> Result<(), &'static str> {
        let id = level.proof.id;
        if self.retired.contains_key(&id.hash) {
            return Err("it is retired");
        }
        if let Some(old) = level.replaces {
            if self.retired.get(&old.hash) != Some(&id) {
                return Err("the header does not retire the level that it replaces");
            }
            self.successors.insert(id.hash);
        }
        Ok(())
    }

    fn check_outline(&mut self, level: &Proven) -> Result<(), String> {
        let Some((outline, curve)) = level.outline.zip(self.header.curve_of(level.number)) else {
            return Ok(());
        };
        self.outlines.retain(|&(number, _)| curve.holds(number) && level.number - number <= curve.apart);
        if let Some((number, _)) = self.outlines.iter().find(|(_, earlier)| *earlier == outline) {
            let apart = curve.apart;
            return Err(format!("it has the outline of level {number}, but its curve has `apart` {apart}"));
        }
        self.outlines.push_back((level.number, outline));
        Ok(())
    }
}

#[derive(Clone, Default)]
struct SegmentSoFar {
    first: Option<u64>,
    last: u64,
    count: u64,
    last_rank: (Score, Option<Score>),
    scores: ScoreCounts,
    goal: GoalCounts,
}

impl SegmentSoFar {
    fn add(&mut self, level: &Proven, segment: &Segment) -> Result<(), &'static str> {
        if segment.order == Order::Ramp && level.rank < self.last_rank {
            return Err("its difficulty falls within a ramp");
        }
        self.first.get_or_insert(level.number);
        self.last = level.number;
        self.count += 1;
        self.last_rank = level.rank;
        self.scores.add(level.rank.0);
        self.goal.add(level.proof.goal);
        Ok(())
    }

    /// What the pack gets wrong about the finished segment, if anything.
    fn misstated(&self, segment: &Segment, stats: &Stats) -> Option<&'static str> {
        if self.first != Some(segment.first) || self.last != segment.last || self.count != segment.count() {
            Some("levels")
        } else if self.scores.spread() != stats.scores {
            Some("scores")
        } else if self.goal != stats.soft_goal.unwrap_or_default() {
            Some("soft goal")
        } else {
            None
        }
    }
}
