//! The parallel half: from candidate indices to checked and serialised levels.

use std::ops::{ControlFlow, Range};

use super::part::Part;
use crate::base::error::Result;
use crate::base::parallel::{Jobs, map_in_order};
use crate::base::score::Score;
use crate::families::{self, Proof};
use crate::pack::Shard;
use crate::pack::level::seed::Stream;
use crate::puzzle::{Flaw, Rejection};

/// What became of a candidate, before it is compared with any other.
pub(crate) enum Outcome {
    /// `body` is its place in the batch's bytes.
    Level {
        proof: Proof,
        body: Range<usize>,
    },
    Rejected(Rejection),
    /// With its score and effort.
    OutOfBand(Score, Option<Score>),
    /// A bug, in words for the user.
    Defect(String),
}

/// The outcomes of consecutive candidates.
#[derive(Default)]
pub(crate) struct Batch {
    pub outcomes: Vec<Outcome>,
    pub bytes: Vec<u8>,
}

impl Batch {
    pub(crate) fn push_level(&mut self, proof: Proof, write_body: impl FnOnce(&mut Vec<u8>)) {
        let start = self.bytes.len();
        write_body(&mut self.bytes);
        self.outcomes.push(Outcome::Level { proof, body: start..self.bytes.len() });
    }
}

/// Fills one batch.
pub(crate) struct Maker<'a> {
    part: &'a Part,
    stream: &'a Stream,
    maker: Box<dyn families::Maker + 'a>,
    pub batch: Batch,
}

impl<'a> Maker<'a> {
    pub(crate) fn new(part: &'a Part, stream: &'a Stream) -> Self {
        Self { part, stream, maker: part.profile.maker(), batch: Batch::default() }
    }

    pub(crate) fn make(&mut self, candidate: u64) {
        let failure = match self.maker.make(&mut self.stream.rng(candidate)) {
            Ok(proof) if self.part.band.contains(proof.score, proof.effort) => {
                let seed = self.stream.seed(candidate);
                return self.batch.push_level(proof, |out| self.maker.write_body(&seed, out));
            }
            Ok(proof) => Outcome::OutOfBand(proof.score, proof.effort),
            Err(Flaw::Rejected(rejection)) => Outcome::Rejected(rejection),
            Err(Flaw::Broken(rule)) => Outcome::Defect(format!(
                "the generator made a level that breaks a rule: {rule}. This is a bug in packgen; \
                     please report it with the profile and the level seed {}",
                self.stream.seed(candidate)
            )),
        };
        self.batch.outcomes.push(failure);
    }
}

impl Part {
    /// Gives the candidates of `shard` to `accept` in order, without the first `skip`, until it breaks.
    pub(crate) fn draw(
        &self,
        shard: Shard,
        skip: u64,
        jobs: Jobs,
        mut accept: impl FnMut(&Batch) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let (stream, mut next) = (Stream::new(&self.profile, &self.seed), skip);
        let next_range = |size: usize| {
            next += size as u64;
            Ok(Some(next - size as u64..next))
        };
        let work = |range: Range<u64>| {
            let mut maker = Maker::new(self, &stream);
            range.for_each(|own| maker.make(own * shard.of + shard.index - 1));
            maker.batch
        };
        map_in_order(jobs, next_range, work, |batch| accept(&batch))
    }
}
