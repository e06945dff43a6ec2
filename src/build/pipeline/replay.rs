//! A part's candidates in order. They are read from its shards as far as those reach, and generated otherwise.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use super::merge::Shards;
use super::skipped::{Skipped, Streak};
use crate::base::error::{Error, Result};
use crate::base::parallel::{Jobs, map_in_order};
use crate::families::Proof;
use crate::generate::{Batch, BatchMaker, Outcome, Part, Reason};
use crate::pack::level::head::ShardMembers;
use crate::pack::level::seed::{StoredSeed, Stream};
use crate::pack::{Pack, Scanner, Shard};

#[derive(Clone, Copy)]
pub(super) struct Candidates<'a> {
    pub part: &'a Part,
    pub shards: Option<&'a Shards>,
    pub jobs: Jobs,
}

impl Candidates<'_> {
    /// Gives `accept` the candidates from the index `start` on, until it breaks.
    pub(super) fn feed(
        self,
        start: u64,
        mut accept: impl FnMut(&Batch) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let Self { part, shards, jobs } = self;
        let Some(shards) = shards else { return part.make_candidates(Shard::WHOLE, start, jobs, accept) };
        let stream = Stream::new(&part.profile, &part.seed);
        let work = |candidates: Vec<(u64, Recorded)>| {
            let mut maker = BatchMaker::new(part, &stream);
            for (candidate, recorded) in candidates {
                match recorded {
                    Recorded::Level(proof, body) => {
                        let outcome = maker.batch.store(proof, |out| out.extend_from_slice(&body));
                        maker.batch.outcomes.push((outcome, 0));
                    }
                    Recorded::Rejected(reason) => maker.batch.outcomes.push((Outcome::Rejected(reason), 0)),
                    Recorded::Unknown => maker.make(candidate),
                }
            }
            maker.batch
        };
        let mut replay = Replay::new(shards, start)?;
        let mut is_done = false;
        map_in_order(
            jobs,
            |size| replay.next_batch(size, AtEnd::Stop),
            work,
            |batch| {
                let flow = accept(&batch)?;
                is_done = flow.is_break();
                Ok(flow)
            },
        )?;
        if is_done {
            return Ok(());
        }
        // Generating is far slower than reading. A second call starts again with small batches, so that little
        // work is wasted if only a few levels are missing.
        map_in_order(jobs, |size| replay.next_batch(size, AtEnd::Generate), work, |batch| accept(&batch))
    }
}

/// What a shard knows of a candidate.
enum Recorded {
    /// With the body of its record.
    Level(Proof, Vec<u8>),
    Rejected(Reason),
    Unknown,
}

/// What to do about a candidate that lies past the end of its shard.
#[derive(Clone, Copy, PartialEq)]
enum AtEnd {
    Stop,
    Generate,
}

/// Reads the candidates of a run from its shards in turn.
struct Replay<'a> {
    readers: Vec<ShardReader<'a>>,
    next_candidate: u64,
}

impl<'a> Replay<'a> {
    fn new(shards: &'a Shards, start: u64) -> Result<Self> {
        let of = shards.packs().len() as u64;
        let mut readers = Vec::new();
        for (index, pack) in (1..).zip(shards.packs()) {
            let mut reader = ShardReader::new(pack)?;
            reader.skip(Shard { index, of }.share_of(start))?;
            readers.push(reader);
        }
        Ok(Self { readers, next_candidate: start })
    }

    fn next_batch(&mut self, size: usize, at_end: AtEnd) -> Result<Option<Vec<(u64, Recorded)>>> {
        let mut batch = Vec::new();
        while batch.len() < size {
            let candidate = self.next_candidate;
            let shard = (candidate % self.readers.len() as u64) as usize;
            let recorded = self.readers[shard].next(candidate)?;
            if recorded.is_none() && at_end == AtEnd::Stop {
                break;
            }
            batch.push((candidate, recorded.unwrap_or(Recorded::Unknown)));
            self.next_candidate += 1;
        }
        Ok(if batch.is_empty() { None } else { Some(batch) })
    }
}

/// Reads one shard's candidates in order.
struct ShardReader<'a> {
    pack: &'a Pack,
    scanner: Scanner,
    /// The number of the record that was read last.
    number: u64,
    /// The rejected candidates that come before `level`.
    streaks: VecDeque<Streak>,
    /// The next level, with the index of the candidate that its seed names.
    level: Option<(Option<u64>, Recorded)>,
}

impl<'a> ShardReader<'a> {
    fn new(pack: &'a Pack) -> Result<Self> {
        Ok(Self { pack, scanner: pack.scan()?, number: 0, streaks: VecDeque::new(), level: None })
    }

    /// The shard's next candidate, which must be the run's `candidate`. `None` past the shard's end.
    fn next(&mut self, candidate: u64) -> Result<Option<Recorded>> {
        if !self.has_more()? {
            return Ok(None);
        }
        if let Some(streak) = self.take_rejected(1) {
            let reason = streak.reason(&self.pack.header.segments[0].profile);
            return Ok(Some(reason.map_or(Recorded::Unknown, Recorded::Rejected)));
        }
        match self.level.take() {
            Some((named, level)) if named == Some(candidate) => Ok(Some(level)),
            _ => Err(self.wrong_account()),
        }
    }

    /// Passes over the shard's next `count` candidates, a whole streak at a time.
    fn skip(&mut self, mut count: u64) -> Result<()> {
        while count > 0 && self.has_more()? {
            if let Some(streak) = self.take_rejected(count) {
                count -= streak.length;
            } else {
                self.level = None;
                count -= 1;
            }
        }
        Ok(())
    }

    /// Takes up to `most` candidates from the next streak, if one comes before the next level.
    fn take_rejected(&mut self, most: u64) -> Option<Streak> {
        while self.streaks.front()?.length == 0 {
            self.streaks.pop_front();
        }
        let streak = self.streaks.front_mut()?;
        let mut taken = *streak;
        taken.length = streak.length.min(most);
        streak.length -= taken.length;
        Some(taken)
    }

    fn has_more(&mut self) -> Result<bool> {
        if self.level.is_none() && self.number < self.pack.count() {
            self.read_record()?;
        }
        Ok(self.level.is_some())
    }

    fn read_record(&mut self) -> Result<()> {
        self.number += 1;
        self.scanner.next_record()?;
        let record = self.pack.parse_record(self.number, self.scanner.line())?;
        let Ok(ShardMembers { skipped: Some(skipped), goal: Some(goal), class }) =
            serde_json::from_slice(record.line)
        else {
            return Err(self.wrong_account());
        };
        self.streaks = Skipped::parse(skipped).ok_or_else(|| self.wrong_account())?.streaks.into();
        let proof = Proof { id: record.id, score: record.score, effort: record.effort, class, goal };
        let candidate = StoredSeed::parse(record.seed).map(|seed| seed.candidate);
        self.level = Some((candidate, Recorded::Level(proof, record.body())));
        Ok(())
    }

    fn wrong_account(&self) -> Error {
        self.pack.error(format!("level {}: its account of the candidates before it is wrong", self.number))
    }
}
