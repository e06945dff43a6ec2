//! The serial half of an import. A pack's header names its profiles, which are known only at the
//! end, so the levels wait on disk.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, Write};
use std::path::Path;
use std::sync::Arc;

use serde_json::Value;

use super::rejects::Refusal;
use crate::base::error::{Error, Result};
use crate::base::id::IdSet;
use crate::base::parallel::Jobs;
use crate::build::store::{Guard, PackFiles, SealedPack};
use crate::families::Proof;
use crate::families::kind::Kind;
use crate::generate::{DUPLICATE, ISOMORPH};
use crate::pack::profile::Profile;
use crate::pack::stats::{Counts, Reached, ScoreCounts, Stats};
use crate::pack::{Header, MAX_COUNT, Segment};

/// The most layouts, sizes or other sets of parameters in one import.
const MAX_PROFILES: usize = 1000;

/// A proven level that has not yet been compared with the others.
pub(super) struct Candidate {
    pub params: Arc<Value>,
    pub proof: Proof,
    pub body: Vec<u8>,
}

/// The levels of one profile.
struct Share {
    segment: Segment,
    scores: ScoreCounts,
    goal: Reached,
}

pub(super) struct Intake<'a> {
    kind: &'static Kind,
    display_name: &'a str,
    out: &'a Path,
    shares: Vec<Share>,
    /// The parameters of the last level, and the position of their share.
    last: Option<(Arc<Value>, usize)>,
    ids: IdSet,
    classes: IdSet,
    rejected: BTreeMap<String, u64>,
    /// Per level, two bytes for its share and then its body as a line.
    spool: BufWriter<File>,
}

impl<'a> Intake<'a> {
    pub(super) fn new(
        kind: &'static Kind,
        display_name: &'a str,
        out: &'a Path,
        guard: &Guard,
    ) -> Result<Self> {
        PackFiles::stem_of(out)?;
        let spool = BufWriter::with_capacity(256 << 10, guard.create_unchecked(out)?.scratch_file()?);
        let (shares, last, ids, classes, rejected) = Default::default();
        Ok(Self { kind, display_name, out, shares, last, ids, classes, rejected, spool })
    }

    /// Takes the next level, or tells why not.
    pub(super) fn offer(&mut self, candidate: Result<Candidate, Refusal>) -> Result<Option<Refusal>> {
        let repeat = |reason, detail: &str| Refusal { reason, detail: detail.to_owned() };
        let refusal = match candidate {
            Err(refusal) => refusal,
            Ok(level) if self.ids.contains(&level.proof.id.hash) => {
                repeat(DUPLICATE.name, &format!("it repeats the level {}", level.proof.id))
            }
            Ok(level) if level.proof.class.is_some_and(|class| !self.classes.insert(class)) => {
                repeat(ISOMORPH.name, ISOMORPH.meaning)
            }
            Ok(level) => return self.accept(level).map(|()| None),
        };
        *self.rejected.entry(refusal.reason.to_owned()).or_default() += 1;
        Ok(Some(refusal))
    }

    fn accept(&mut self, Candidate { params, proof, body }: Candidate) -> Result<()> {
        self.ids.insert(proof.id.hash);
        let number = self.ids.len() as u64;
        if number > MAX_COUNT {
            return Err(Error::input(format!("a pack holds at most {MAX_COUNT} levels")));
        }
        let at = self.place(params, number)?;
        self.shares[at].scores.add(proof.score);
        self.shares[at].goal.add(proof.goal);
        let pieces = [&(at as u16).to_le_bytes()[..], &body, b"\n"];
        pieces
            .iter()
            .try_for_each(|piece| self.spool.write_all(piece))
            .map_err(|cause| Error::unwritable(self.out, &cause))
    }

    /// Gives level `number` to the share with these parameters, and returns that share's position.
    fn place(&mut self, params: Arc<Value>, number: u64) -> Result<usize> {
        let known = match &self.last {
            Some((last, at)) if Arc::ptr_eq(last, &params) => Some(*at),
            _ => self.shares.iter().position(|share| *share.segment.profile.params() == *params),
        };
        match known {
            Some(at) => self.shares[at].segment.add(number, number, 1),
            None if self.shares.len() == MAX_PROFILES => {
                return Err(Error::input(format!(
                    "one import takes at most {MAX_PROFILES} different layouts or sizes"
                )));
            }
            None => {
                let profile = Profile::imported(self.kind, (*params).clone(), self.display_name)?;
                let (scores, goal) = Default::default();
                self.shares.push(Share { segment: Segment::imported(&profile, number), scores, goal });
            }
        }
        Ok(self.last.insert((params, known.unwrap_or(self.shares.len() - 1))).1)
    }

    /// The pack, unless no level was taken.
    pub(super) fn write(mut self, jobs: Jobs, guard: &Guard) -> Result<Option<SealedPack>> {
        if self.shares.is_empty() {
            return Ok(None);
        }
        let header = Header::new(self.shares.iter().map(|share| share.segment.clone()).collect(), None)?;
        let mut files = PackFiles::create(self.out, header, None, jobs, guard)?;
        let failed = |cause: io::Error| Error::unwritable(self.out, &cause);
        self.spool.rewind().map_err(failed)?;
        let (mut spool, mut share, mut line) = (BufReader::new(self.spool.get_ref()), [0; 2], Vec::new());
        for _ in 0..self.ids.len() {
            line.clear();
            spool.read_exact(&mut share).and_then(|()| spool.read_until(b'\n', &mut line)).map_err(failed)?;
            files.push(u16::from_le_bytes(share).into(), &[line.trim_ascii_end()])?;
        }
        // A rejected level has no profile, so the first segment counts them all.
        let stats = self.shares.iter().map(|Share { segment, scores, goal }| {
            let (count, rejected) = (segment.count(), std::mem::take(&mut self.rejected));
            let counts = Counts { count, candidates: count + rejected.values().sum::<u64>(), rejected };
            Stats { counts, scores: scores.spread(), soft_goal: (goal.of > 0).then_some(*goal) }
        });
        files.seal(stats.collect()).map(Some)
    }
}
