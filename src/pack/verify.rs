//! Proves a pack again.

use super::header::Header;
use super::reader::Pack;
use super::segment::{Order, Segment};
use super::stats::{Reached, ScoreCounts, Stats};
use crate::base::error::{Cause, Result};
use crate::base::id::{IdSet, LevelId};
use crate::base::parallel::{Jobs, Progress};
use crate::base::score::Score;
use crate::families::Proof;
use crate::pack::level::Level;
use crate::pack::level::record::Record;
use crate::pack::level::seed::StoredSeed;
use crate::puzzle::Flaw;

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
    segment: usize,
    proof: Proof,
    /// The score and effort as stored.
    rank: (Score, Option<Score>),
    seed: Option<StoredSeed>,
    replaces: Option<LevelId>,
}

/// Runs the generator's own checker on every level, under the profile of its segment.
pub(crate) fn verify(pack: &Pack, jobs: Jobs, progress: Progress) -> Result<()> {
    let header = &pack.header;
    let mut earlier = Earlier::new(header);
    let visit = |level: &Level, segment: &Segment, proven: &mut Vec<Proven>| {
        proven.push(verify_level(level, segment)?);
        Ok(verify_place(header, &level.as_record())?)
    };
    let broken = |cause: String| pack.error(cause).because(Cause::BrokenLevel);
    pack.map_levels(jobs, progress, visit, |proven| {
        for level in proven {
            if let Some(fault) = earlier.add(&header.segments[level.segment], &level) {
                return Err(broken(format!("level {} ({}): {fault}", level.number, level.proof.id)));
            }
        }
        Ok(())
    })?;
    for (at, (segment, stats)) in header.segments.iter().zip(&pack.closing.segments).enumerate() {
        if let Some(what) = earlier.segments[at].misstated(segment, stats) {
            return Err(broken(format!("the statistics misstate the {what} of segment {}", at + 1)));
        }
    }
    let is_known =
        |id: LevelId| earlier.successors.contains(&id.hash) || earlier.retired.contains_key(&id.hash);
    match header.retired.iter().find(|entry| !is_known(entry.by)) {
        Some(entry) => Err(broken(format!("it retires {}, but no level takes its place", entry.id))),
        None => Ok(()),
    }
}

fn verify_level(level: &Level, segment: &Segment) -> Result<Proven, Flaw> {
    let proof = if segment.has_current_scoring() { level.prove_with_rating()? } else { level.prove()? };
    let record = &level.as_record();
    let seed = StoredSeed::parse(record.seed);
    let seed_belongs = match seed {
        None => segment.imported && record.replaces.is_none(),
        // An imported level's successor comes from a profile that the pack does not store.
        Some(_) if segment.imported => record.replaces.is_some(),
        Some(seed) => (seed.tag, seed.revision) == (segment.profile.tag(), segment.generator_revision),
    };
    if !segment.band.contains(record.score, record.effort) {
        let effort = record.effort.map(|effort| format!(" with the effort {effort}")).unwrap_or_default();
        Err(Flaw::broken(format_args!(
            "its score {}{effort} is outside the band {}",
            record.score, segment.band
        )))
    } else if !seed_belongs {
        Err(Flaw::broken("its seed does not belong to its segment's profile"))
    } else {
        let Record { number, segment, score, effort, replaces, .. } = *record;
        Ok(Proven { number, segment, proof, rank: (score, effort), seed, replaces })
    }
}

/// Holds a level to what the header says of its number: its day, and its target on a curve.
fn verify_place(header: &Header, record: &Record) -> Result<(), Flaw> {
    let day = header.date_of(record.number).map(|day| day.to_string());
    if record.date != day.as_deref() {
        let (stated, due) = (record.date.unwrap_or("none"), day.as_deref().unwrap_or("none"));
        return Err(Flaw::broken(format_args!("its date is {stated}, but the header gives it {due}")));
    }
    // A refill answers to the level that it replaces, which may have been rated on another scale.
    let Some(curve) = header.curve_of(record.number).filter(|_| record.replaces.is_none()) else {
        return Ok(());
    };
    let (target, found) = (curve.target(record.number), curve.by.of(record));
    match curve.tolerance {
        Some(tolerance) if !found.is_some_and(|found| (found.as_f64() - target).abs() <= tolerance) => {
            Err(Flaw::broken(format_args!(
                "its {} is not within {tolerance} of its curve, at {target:.2}",
                curve.by
            )))
        }
        _ => Ok(()),
    }
}

/// What the levels so far demand of the next.
#[derive(Default)]
struct Earlier {
    ids: IdSet,
    classes: IdSet,
    /// A bit for each candidate, in words of 64, since those of a stream lie close together.
    seeds: foldhash::HashMap<StoredSeed, u64>,
    /// Each retired level's successor.
    retired: foldhash::HashMap<u64, LevelId>,
    /// The levels that replace one.
    successors: IdSet,
    segments: Vec<SegmentSoFar>,
}

#[derive(Clone, Default)]
struct SegmentSoFar {
    /// The numbers of its first and its latest level.
    ends: Option<(u64, u64)>,
    count: u64,
    rank: (Score, Option<Score>),
    scores: ScoreCounts,
    goal: Reached,
}

impl SegmentSoFar {
    /// Returns what the pack gets wrong about the finished segment, if anything.
    fn misstated(&self, segment: &Segment, stats: &Stats) -> Option<&'static str> {
        if (self.ends, self.count) != (Some((segment.first, segment.last)), segment.count()) {
            Some("levels")
        } else if self.scores.spread() != stats.scores {
            Some("scores")
        } else {
            (self.goal != stats.soft_goal.unwrap_or_default()).then_some("soft goal")
        }
    }
}

impl Earlier {
    fn new(header: &Header) -> Self {
        let retired = header.retired.iter().map(|entry| (entry.id.hash, entry.by)).collect();
        Self { retired, segments: vec![SegmentSoFar::default(); header.segments.len()], ..Self::default() }
    }

    /// Returns what is wrong with the level in this place, if anything is.
    fn add(&mut self, segment: &Segment, level: &Proven) -> Option<&'static str> {
        let (id, own) = (level.proof.id, &mut self.segments[level.segment]);
        let previous = std::mem::replace(&mut own.rank, level.rank);
        own.ends = Some((own.ends.map_or(level.number, |(first, _)| first), level.number));
        own.count += 1;
        own.scores.add(level.rank.0);
        own.goal.add(level.proof.goal);
        self.successors.extend(level.replaces.map(|_| id.hash));
        if !self.ids.insert(id.hash) {
            Some("it repeats an earlier level")
        } else if level.proof.class.is_some_and(|class| !self.classes.insert(class)) {
            Some("it is an earlier level in disguise, which the profile rules out")
        } else if level.seed.is_some_and(|seed| !self.insert_seed(seed)) {
            Some("its seed is that of an earlier level")
        } else if segment.order == Order::Ramp && level.rank < previous {
            Some("its difficulty falls within a ramp")
        } else if self.retired.contains_key(&id.hash) {
            Some("it is retired")
        } else if level.replaces.is_some_and(|old| self.retired.get(&old.hash) != Some(&id)) {
            Some("the header does not retire the level that it replaces")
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
}
