//! The parallel half of a run: turns the indices of candidates into checked and serialised levels.

use std::ops::{ControlFlow, Range};

use super::part::Part;
use super::reasons::Reason;
use crate::base::error::Result;
use crate::base::parallel::{Jobs, map_in_order};
use crate::base::score::Score;
use crate::families::{Maker, Proof};
use crate::pack::Shard;
use crate::pack::level::seed::Stream;
use crate::puzzle::Flaw;

/// What became of a candidate, before it is compared with any other.
pub(crate) enum Outcome {
    /// `body` is where its record's body lies in the batch's bytes.
    Level {
        proof: Proof,
        body: Range<usize>,
    },
    Rejected(Reason),
    OutOfBand {
        score: Score,
        effort: Option<Score>,
    },
    /// The generator has a bug. This is the message for the user.
    Defect(String),
}

/// What to tell the user of a candidate that breaks a rule.
pub(crate) fn defect(rule: &str, stream: &Stream, candidate: u64) -> String {
    format!(
        "the generator made a level that breaks a rule: {rule}. This is a bug in packgen; \
         please report it with the profile and the level seed {}",
        stream.seed(candidate)
    )
}

/// The outcomes of consecutive candidates.
#[derive(Default)]
pub(crate) struct Batch {
    /// Each with the [work](Maker::work) that it took. One that was read from a shard took none.
    pub outcomes: Vec<(Outcome, u64)>,
    pub bytes: Vec<u8>,
}

impl Batch {
    /// Stores the body of a level, and returns the outcome that points to it.
    pub(crate) fn store(&mut self, proof: Proof, write_body: impl FnOnce(&mut Vec<u8>)) -> Outcome {
        let start = self.bytes.len();
        write_body(&mut self.bytes);
        Outcome::Level { proof, body: start..self.bytes.len() }
    }
}

/// Fills one batch.
pub(crate) struct BatchMaker<'a> {
    part: &'a Part,
    stream: &'a Stream,
    maker: Box<dyn Maker>,
    pub batch: Batch,
}

impl<'a> BatchMaker<'a> {
    pub(crate) fn new(part: &'a Part, stream: &'a Stream) -> Self {
        Self { part, stream, maker: part.profile.maker(), batch: Batch::default() }
    }

    /// Makes the candidate with this index, and adds its outcome to the batch.
    pub(crate) fn make(&mut self, candidate: u64) {
        let outcome = self.try_candidate(candidate).unwrap_or_else(|flaw| match flaw {
            Flaw::Rejected(rejection) => Outcome::Rejected(rejection.into()),
            Flaw::Broken(rule) => Outcome::Defect(defect(&rule, self.stream, candidate)),
        });
        self.batch.outcomes.push((outcome, self.maker.work()));
    }

    /// The outcome of a candidate that the checker has proven, or else what the checker has against it.
    fn try_candidate(&mut self, candidate: u64) -> Result<Outcome, Flaw> {
        let proof = self.maker.make(&mut self.stream.rng(candidate))?;
        let Proof { score, effort, .. } = proof;
        if !self.part.band.contains(score, effort) {
            return Ok(Outcome::OutOfBand { score, effort });
        }
        if let Some((at, _)) = self.part.profile.filter().first_unmet(score, effort, self.maker.level())? {
            return Ok(Outcome::Rejected(Reason::Condition(at)));
        }
        let seed = self.stream.seed(candidate);
        Ok(self.batch.store(proof, |out| self.maker.write_body(&seed, out)))
    }
}

impl Part {
    /// Makes the candidates of `shard`, without the first `skip` of them, and gives them to `accept` in order
    /// until it breaks.
    pub(crate) fn make_candidates(
        &self,
        shard: Shard,
        skip: u64,
        jobs: Jobs,
        mut accept: impl FnMut(&Batch) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let stream = Stream::new(&self.profile, &self.seed);
        let mut next = skip;
        let next_range = |size: usize| {
            let start = next;
            next += size as u64;
            Ok(Some(start..next))
        };
        let work = |range: Range<u64>| {
            let mut maker = BatchMaker::new(self, &stream);
            for position in range {
                maker.make(shard.candidate_at(position));
            }
            maker.batch
        };
        map_in_order(jobs, next_range, work, |batch| accept(&batch))
    }
}
