//! A part's candidates in order: replayed from its shards as far as those reach, and else generated.

use std::cell::Cell;
use std::collections::VecDeque;
use std::ops::ControlFlow;

use serde::Deserialize;

use super::merge::Shards;
use super::skipped::Skipped;
use crate::base::error::{Error, Result};
use crate::base::parallel::{Jobs, map_in_order};
use crate::families::Proof;
use crate::generate::{Batch, Maker, Outcome, Part};
use crate::pack::level::seed::{StoredSeed, Stream};
use crate::pack::{Pack, Scanner, Shard};
use crate::puzzle::Rejection;

#[derive(Clone, Copy)]
pub(super) struct Supply<'a> {
    pub part: &'a Part,
    pub shards: Option<&'a Shards>,
    pub jobs: Jobs,
}

impl Supply<'_> {
    /// Gives `accept` the candidates from the index `start` on, until it breaks.
    pub(super) fn feed(
        self,
        start: u64,
        mut accept: impl FnMut(&Batch) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let Self { part, shards, jobs } = self;
        let Some(shards) = shards else { return part.draw(Shard::WHOLE, start, jobs, accept) };
        let (stream, of) = (Stream::new(&part.profile, &part.seed), shards.packs().len() as u64);
        let mut logs = shards.packs().iter().map(Log::new).collect::<Result<Vec<_>>>()?;
        for (index, log) in (1..).zip(&mut logs) {
            log.skip(Shard { index, of }.share_of(start))?;
        }
        let work = |candidates: Vec<(u64, Known)>| {
            let mut maker = Maker::new(part, &stream);
            for (candidate, known) in candidates {
                match known {
                    Known::Level(proof, body) => {
                        maker.batch.push_level(proof, |out| out.extend_from_slice(&body))
                    }
                    Known::Rejected(rejection) => maker.batch.outcomes.push(Outcome::Rejected(rejection)),
                    Known::Unknown => maker.make(candidate),
                }
            }
            maker.batch
        };
        let (mut candidate, is_done) = (start, Cell::new(false));
        // Topping up starts afresh, because batches sized for replaying would be far too long for it.
        for topping_up in [false, true] {
            let next_batch = |size: usize| {
                let mut batch = Vec::new();
                while batch.len() < size {
                    match logs[(candidate % of) as usize].next(candidate)? {
                        None if !topping_up => break,
                        known => batch.push((candidate, known.unwrap_or(Known::Unknown))),
                    }
                    candidate += 1;
                }
                Ok((!batch.is_empty()).then_some(batch))
            };
            if !is_done.get() {
                let accept = |batch| accept(&batch).inspect(|flow| is_done.set(flow.is_break()));
                map_in_order(jobs, next_batch, work, accept)?;
            }
        }
        Ok(())
    }
}

/// What a shard knows of a candidate.
enum Known {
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
    level: Option<(Option<u64>, Known)>,
}

impl<'a> Log<'a> {
    fn new(pack: &'a Pack) -> Result<Self> {
        Ok(Self { pack, scanner: pack.scan()?, number: 0, skipped: VecDeque::new(), level: None })
    }

    /// The shard's next candidate, which is the run's `candidate`, or `None` past its end.
    fn next(&mut self, candidate: u64) -> Result<Option<Known>> {
        if !self.has_more()? {
            return Ok(None);
        }
        while let Some((letter, length)) = self.skipped.pop_front() {
            if length > 0 {
                self.skipped.push_front((letter, length - 1));
                let reason = Skipped::reason(self.pack.header.segments[0].profile.kind(), letter);
                return Ok(Some(reason.map_or(Known::Unknown, Known::Rejected)));
            }
        }
        match self.level.take() {
            Some((named, _)) if named != Some(candidate) => Err(self.bad_log()),
            level => Ok(level.map(|(_, slot)| slot)),
        }
    }

    /// Passes over the shard's next `count` candidates, a whole run at a time.
    fn skip(&mut self, mut count: u64) -> Result<()> {
        while count > 0 && self.has_more()? {
            match self.skipped.pop_front() {
                Some((letter, length)) if length > count => {
                    self.skipped.push_front((letter, length - std::mem::take(&mut count)));
                }
                Some((_, length)) => count -= length,
                None => (self.level, count) = (None, count - 1),
            }
        }
        Ok(())
    }

    fn has_more(&mut self) -> Result<bool> {
        if self.level.is_none() && self.number < self.pack.count() {
            self.read_record()?;
        }
        Ok(self.level.is_some())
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
            Known::Level(proof, record.body()),
        ));
        Ok(())
    }

    fn bad_log(&self) -> Error {
        self.pack.error(format!("level {}: its account of the candidates before it is wrong", self.number))
    }
}
