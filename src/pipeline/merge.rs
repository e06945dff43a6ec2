//! Replays the shards of a run in candidate order, and generates whatever they did not reach.

use std::collections::VecDeque;
use std::path::PathBuf;

use serde::Deserialize;

use super::plan::Plan;
use super::shard::Skipped;
use crate::base::error::{Error, Result};
use crate::base::parallel::{Jobs, map_in_order};
use crate::families::engine::Proof;
use crate::family::Rejection;
use crate::level::seed::{StoredSeed, Stream};
use crate::pack::{Pack, PackRef, Scanner, Segment, Shard, ShardNote};
use crate::run::Part;
use crate::run::Selector;
use crate::run::{Maker, Outcome};

/// All shards of one run, each once, in order.
pub(crate) struct Shards {
    packs: Vec<Pack>,
    /// The first shard's.
    note: ShardNote,
}

impl Shards {
    pub(crate) fn open(paths: &[PathBuf]) -> Result<Self> {
        let mut shards = Vec::new();
        for path in paths {
            let pack = Pack::open(path)?;
            let note =
                pack.header.shard.clone().ok_or_else(|| pack.error("this is a whole pack, not a shard"))?;
            shards.push((note, pack));
        }
        let (note, first) =
            shards.first().cloned().ok_or_else(|| Error::failed("there are no shards to merge"))?;
        for (other_note, other) in &shards {
            if let Some(what) = difference((&note, segment(&first)), (other_note, segment(other))) {
                return Err(
                    other.error(format!("it belongs to another run than {}: {what}", first.path().display()))
                );
            }
        }
        shards.sort_by_key(|(note, _)| note.shard.index);
        if let Some([(note, one), (_, other)]) = shards.array_windows().find(|[a, b]| a.0.shard == b.0.shard)
        {
            return Err(other.error(format!(
                "shard {} is given twice, also as {}",
                note.shard,
                one.path().display()
            )));
        }
        let of = note.shard.of;
        let is_missing = |shard: &Shard| shards.iter().all(|(note, _)| note.shard != *shard);
        let missing: Vec<_> = (1..=of)
            .map(|index| Shard { index, of })
            .filter(is_missing)
            .map(|shard| shard.to_string())
            .collect();
        if !missing.is_empty() {
            return Err(Error::failed(format!("shards are missing: {}", missing.join(", "))));
        }
        Ok(Self { packs: shards.into_iter().map(|(_, pack)| pack).collect(), note })
    }

    /// The run that these shards share. The packs that it extends or excludes are taken from
    /// `at_hand`, or else from where the shards found them.
    pub(crate) fn plan(&self, at_hand: &[PathBuf]) -> Result<Plan> {
        let at_hand = at_hand.iter().map(Pack::open).collect::<Result<Vec<_>>>()?;
        let wanted = || self.note.extend.iter().chain(&self.note.exclude);
        if let Some(stray) = at_hand.iter().find(|pack| wanted().all(|wanted| *wanted != pack.reference())) {
            return Err(stray.error("the shards neither extend nor exclude this pack"));
        }
        let find = |wanted: &PackRef| {
            let matches = |pack: &Pack| pack.reference() == *wanted;
            let at_old_path =
                || Some(&wanted.path).filter(|path| path.is_file()).and_then(|path| Pack::open(path).ok());
            at_hand.iter().find(|pack| matches(pack)).cloned().or_else(|| at_old_path().filter(matches)).ok_or_else(|| {
                let path = wanted.path.display();
                Error::failed(format!("the shards extend or exclude {path}, which is missing or differs here; name it with --with"))
            })
        };
        let Segment { profile, seed, band, .. } = segment(&self.packs[0]).clone();
        let plan = Plan {
            base: self.note.extend.as_ref().map(find).transpose()?,
            parts: vec![Part { profile, seed, count: self.note.count, band, order: self.note.order }],
            excluded: self.note.exclude.iter().map(find).collect::<Result<_>>()?,
        };
        self.check_against(&plan, &plan.parts[0])?;
        Ok(plan)
    }

    /// Refuses shards that this release would not have made for `part` of `plan`.
    pub(crate) fn check_against(&self, plan: &Plan, part: &Part) -> Result<()> {
        let expected = (&plan.shard_note(part, self.note.shard), &part.segment(0));
        match difference(expected, (&self.note, segment(&self.packs[0]))) {
            Some(what) => {
                Err(self.packs[0].error(format!("this shard does not belong to the run at hand: {what}")))
            }
            None => Ok(()),
        }
    }

    pub(super) fn replay(&self, part: &Part, selector: &mut Selector, jobs: Jobs) -> Result<()> {
        let stream = Stream::new(&part.profile, &part.seed);
        let mut logs = self.packs.iter().map(Log::new).collect::<Result<Vec<_>>>()?;
        let mut candidate = 0;
        let work = |slots: Vec<(u64, Slot)>| {
            let mut maker = Maker::new(part, &stream);
            for (candidate, slot) in slots {
                match slot {
                    Slot::Level(proof, body) => {
                        maker.batch.push_level(proof, |out| out.extend_from_slice(&body))
                    }
                    Slot::Rejected(rejection) => maker.batch.outcomes.push(Outcome::Rejected(rejection)),
                    Slot::Unknown => maker.make(candidate),
                }
            }
            maker.batch
        };
        // Topping up starts afresh, because batches sized for replaying would be far too long for it.
        for topping_up in [false, true] {
            let next_slots = |size: usize| {
                let mut slots = Vec::new();
                while slots.len() < size {
                    let log = &mut logs[(candidate % self.note.shard.of) as usize];
                    match log.next(candidate)? {
                        None if !topping_up => break,
                        slot => slots.push((candidate, slot.unwrap_or(Slot::Unknown))),
                    }
                    candidate += 1;
                }
                Ok((!slots.is_empty()).then_some(slots))
            };
            if selector.missing() > 0 {
                map_in_order(jobs, next_slots, work, |batch| selector.offer(&batch))?;
            }
        }
        Ok(())
    }
}

fn segment(shard: &Pack) -> &Segment {
    &shard.header.segments[0]
}

/// The first thing that tells two shards' runs apart.
fn difference(
    (note, segment): (&ShardNote, &Segment),
    (other_note, other): (&ShardNote, &Segment),
) -> Option<String> {
    let revisions = |segment: &Segment| (segment.generator_revision, segment.scoring_revision);
    let aspects = [
        ("the profile", segment.profile == other.profile),
        ("the seed", segment.seed == other.seed),
        ("the generator's or the score's revision", revisions(segment) == revisions(other)),
        ("the count", note.count == other_note.count),
        ("the number of shards", note.shard.of == other_note.shard.of),
        ("the band", segment.band == other.band),
        ("the order", note.order == other_note.order),
        ("the extended pack", note.extend == other_note.extend),
        ("the list of excluded packs", note.exclude == other_note.exclude),
    ];
    aspects.iter().find(|(_, same)| !same).map(|(aspect, _)| format!("{aspect} differs"))
}

/// What a shard knows of a candidate.
enum Slot {
    Level(Proof, Vec<u8>),
    Rejected(Rejection),
    Unknown,
}

/// One shard's candidates in order.
struct Log<'a> {
    pack: &'a Pack,
    scanner: Scanner,
    number: u64,
    /// The runs of rejections before `level`.
    skipped: VecDeque<(u8, u64)>,
    /// The next level, with the candidate that its seed names.
    level: Option<(Option<u64>, Slot)>,
}

impl<'a> Log<'a> {
    fn new(pack: &'a Pack) -> Result<Self> {
        Ok(Self { pack, scanner: pack.scan()?, number: 0, skipped: VecDeque::new(), level: None })
    }

    /// The shard's next candidate, which is the run's `candidate`, or `None` past its end.
    fn next(&mut self, candidate: u64) -> Result<Option<Slot>> {
        if self.level.is_none() && self.number < self.pack.count() {
            self.read_record()?;
        }
        while let Some((letter, length)) = self.skipped.pop_front() {
            if length > 0 {
                self.skipped.push_front((letter, length - 1));
                let reason = Skipped::reason(segment(self.pack).profile.kind(), letter);
                return Ok(Some(reason.map_or(Slot::Unknown, Slot::Rejected)));
            }
        }
        match self.level.take() {
            Some((named, _)) if named != Some(candidate) => Err(self.bad_log()),
            level => Ok(level.map(|(_, slot)| slot)),
        }
    }

    fn read_record(&mut self) -> Result<()> {
        #[derive(Deserialize)]
        struct Members<'a> {
            skipped: &'a str,
            goal: (u32, u32),
            class: Option<u64>,
        }
        self.number += 1;
        self.scanner.next_record()?;
        let record = self.pack.parse_record(self.number, self.scanner.line())?;
        let members: Members = serde_json::from_slice(record.line).map_err(|_| self.bad_log())?;
        self.skipped = Skipped::parse(members.skipped).ok_or_else(|| self.bad_log())?.0.into();
        let proof = Proof {
            id: record.id,
            score: record.score,
            effort: record.effort,
            class: members.class,
            goal: members.goal,
        };
        self.level = Some((
            StoredSeed::parse(record.seed).map(|seed| seed.candidate),
            Slot::Level(proof, record.body().to_vec()),
        ));
        Ok(())
    }

    fn bad_log(&self) -> Error {
        self.pack.error(format!("level {}: its account of the candidates before it is wrong", self.number))
    }
}
