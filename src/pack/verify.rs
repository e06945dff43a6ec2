//! Proves a pack again, and that a new pack keeps the levels of an old one.

use super::header::{Order, Segment};
use super::reader::Pack;
use super::stats::{Reached, ScoreCounts, Stats};
use crate::base::error::{Cause, Result};
use crate::base::id::IdSet;
use crate::base::parallel::{Jobs, Progress};
use crate::base::score::Score;
use crate::families::engine::{Proof, Worker};
use crate::family::Flaw;
use crate::level::record::Record;
use crate::level::seed::StoredSeed;

impl Pack {
    /// Proves every level again, and all that the pack says of them.
    ///
    /// # Errors
    /// With [`Cause::BrokenLevel`], naming the first level that breaks a rule.
    pub fn verify(&self) -> Result<()> {
        verify(self, Jobs::default(), &|_| {})
    }
}

/// A level that is sound by itself.
struct Proven {
    number: u64,
    proof: Proof,
    /// The score and effort as stored.
    rank: (Score, Option<Score>),
    seed: Option<StoredSeed>,
}

/// Runs the generator's own checker on every level, under the profile of its segment.
pub(crate) fn verify(pack: &Pack, jobs: Jobs, progress: Progress) -> Result<()> {
    let mut earlier = Earlier::default();
    let visit = |worker: &mut dyn Worker, segment: &Segment, record: &Record, proven: &mut Vec<Proven>| {
        proven.push(verify_level(worker, segment, record)?);
        Ok(())
    };
    pack.map_levels(jobs, progress, visit, |proven| {
        for level in proven {
            let at = pack.header.segment_index(level.number);
            let segment = &pack.header.segments[at];
            let broken = |cause: String| pack.error(cause).because(Cause::BrokenLevel);
            if let Some(fault) = earlier.add(segment, &level) {
                return Err(broken(format!("level {} ({}): {fault}", level.number, level.proof.id)));
            } else if level.number == segment.last
                && let Some(what) = earlier.close_segment(&pack.closing.segments[at])
            {
                return Err(broken(format!("the statistics misstate the {what} of segment {}", at + 1)));
            }
        }
        Ok(())
    })
}

fn verify_level(worker: &mut dyn Worker, segment: &Segment, record: &Record) -> Result<Proven, Flaw> {
    let (proof, seed) =
        (record.prove(worker, segment.has_current_scoring())?, StoredSeed::parse(record.seed));
    let origin = (!segment.imported).then(|| (segment.profile.tag(), segment.generator_revision));
    if !segment.band.contains(record.score, record.effort) {
        Err(Flaw::broken(format_args!("its score {} is outside the band {}", record.score, segment.band)))
    } else if seed.map(|seed| (seed.tag, seed.revision)) != origin {
        Err(Flaw::broken("its seed does not belong to its segment's profile"))
    } else {
        Ok(Proven { number: record.number, proof, rank: (record.score, record.effort), seed })
    }
}

/// What the levels so far demand of the next.
#[derive(Default)]
struct Earlier {
    ids: IdSet,
    classes: IdSet,
    /// A bit for each candidate, in words of 64, since those of a stream lie close together.
    seeds: foldhash::HashMap<StoredSeed, u64>,
    rank: (Score, Option<Score>),
    /// Of the current segment.
    scores: ScoreCounts,
    goal: Reached,
}

impl Earlier {
    /// Returns what is wrong with the level in this place, if anything is.
    fn add(&mut self, segment: &Segment, level: &Proven) -> Option<&'static str> {
        let previous = std::mem::replace(&mut self.rank, level.rank);
        self.scores.add(level.rank.0);
        self.goal.add(level.proof.goal);
        if !self.ids.insert(level.proof.id.hash) {
            Some("it repeats an earlier level")
        } else if level.proof.class.is_some_and(|class| !self.classes.insert(class)) {
            Some("it is an earlier level in disguise, which the profile rules out")
        } else if level.seed.is_some_and(|seed| !self.insert_seed(seed)) {
            Some("its seed is that of an earlier level")
        } else if segment.order == Order::Ramp && level.number > segment.first && level.rank < previous {
            Some("its score falls within a ramp")
        } else {
            None
        }
    }

    fn insert_seed(&mut self, seed: StoredSeed) -> bool {
        let word = self.seeds.entry(StoredSeed { candidate: seed.candidate / 64, ..seed }).or_default();
        let before = *word;
        *word |= 1 << (seed.candidate % 64);
        *word != before
    }

    /// Returns what `stats` get wrong, if anything.
    fn close_segment(&mut self, stats: &Stats) -> Option<&'static str> {
        let (scores, goal) = (std::mem::take(&mut self.scores), std::mem::take(&mut self.goal));
        if scores.spread() != stats.scores {
            Some("scores")
        } else {
            (goal != stats.soft_goal.unwrap_or_default()).then_some("soft goal")
        }
    }
}

/// Fails at the first level of `old` that `new` has changed, moved or dropped.
pub(crate) fn verify_against(new: &Pack, old: &Pack) -> Result<()> {
    let mut new_lines = new.scan()?;
    old.for_each_record(|shipped| {
        if new_lines.next_record()? == Some(shipped.line) {
            return Ok(());
        }
        let mut position = None;
        new.for_each_record(|record| {
            position = position.or((record.id == shipped.id).then_some(record.number));
            Ok(())
        })?;
        let fate = match position {
            Some(number) if number == shipped.number => "was changed".to_owned(),
            Some(number) => format!("was moved to number {number}"),
            None if shipped.number <= new.count() => "was dropped, and another has its number".to_owned(),
            None => "was dropped".to_owned(),
        };
        Err(new
            .error(format!("level {} ({}) of {} {fate}", shipped.number, shipped.id, old.path().display()))
            .because(Cause::Differs))
    })
}
