//! The serial half of an import: admits the proven levels in order, and writes their pack.
//!
//! A pack's header names its profiles, and those are known only at the end. So the levels wait in a temporary file.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, Write};
use std::path::Path;
use std::sync::Arc;

use serde_json::Value;

use super::rejects::Refusal;
use crate::base::error::{Error, Result};
use crate::base::parallel::Jobs;
use crate::build::store::{Guard, PackFiles, SealedPack};
use crate::families::Proof;
use crate::families::kind::Kind;
use crate::generate::{Admission, DUPLICATE};
use crate::pack::level::head::RecordHead;
use crate::pack::profile::Profile;
use crate::pack::stats::Tally;
use crate::pack::{Header, MAX_COUNT, Segment};

/// The most layouts, sizes or other sets of parameters in one import.
const MAX_PROFILES: usize = 1000;

/// A proven level that has not yet been compared with the others.
pub(super) struct Candidate {
    pub params: Arc<Value>,
    pub proof: Proof,
    pub body: Vec<u8>,
}

pub(super) struct Intake<'a> {
    kind: &'static Kind,
    display_name: &'a str,
    out: &'a Path,
    admission: Admission<'static>,
    /// One for each set of parameters, as are the `tallies`.
    segments: Vec<Segment>,
    tallies: Vec<Tally>,
    /// The parameters of the last level and the position of their segment, which the next level usually shares.
    last: Option<(Arc<Value>, usize)>,
    /// The rejected levels, which belong to no segment.
    rejected: Tally,
    /// For each level, two bytes for the position of its segment, and then its body as a line.
    spool: BufWriter<File>,
}

impl<'a> Intake<'a> {
    pub(super) fn new(
        kind: &'static Kind,
        display_name: &'a str,
        out: &'a Path,
        guard: &Guard,
    ) -> Result<Self> {
        PackFiles::check_outputs(out, guard)?;
        Ok(Self {
            kind,
            display_name,
            out,
            admission: Admission::new(&[]),
            segments: Vec::new(),
            tallies: Vec::new(),
            last: None,
            rejected: Tally::default(),
            spool: BufWriter::with_capacity(256 << 10, guard.create_unchecked(out)?.scratch_file()?),
        })
    }

    /// Takes the next level, or returns why it is left out.
    pub(super) fn offer(&mut self, candidate: Result<Candidate, Refusal>) -> Result<Option<Refusal>> {
        let refusal = match candidate {
            Err(refusal) => refusal,
            Ok(level) => match self.admission.refusal(&level.proof) {
                Some(DUPLICATE) => Refusal {
                    reason: DUPLICATE.name,
                    detail: format!("it repeats the level {}", level.proof.id),
                },
                Some(other) => Refusal { reason: other.name, detail: other.meaning.to_owned() },
                None => {
                    self.admit(level)?;
                    return Ok(None);
                }
            },
        };
        self.rejected.count_rejection(refusal.reason);
        Ok(Some(refusal))
    }

    fn count(&self) -> u64 {
        self.admission.admitted.ids.len() as u64
    }

    fn admit(&mut self, Candidate { params, proof, body }: Candidate) -> Result<()> {
        if self.count() == MAX_COUNT {
            return Err(Error::input(format!("a pack holds at most {MAX_COUNT} levels")));
        }
        let segment = self.add_to_segment(params, self.count() + 1)?;
        self.admission.admit(&proof, &mut self.tallies[segment]);
        for piece in [&(segment as u16).to_le_bytes()[..], &body, b"\n"] {
            self.spool.write_all(piece).map_err(|cause| Error::unwritable(self.out, &cause))?;
        }
        Ok(())
    }

    /// Adds level `number` to the segment with these parameters, and returns that segment's position.
    fn add_to_segment(&mut self, params: Arc<Value>, number: u64) -> Result<usize> {
        let known = match &self.last {
            Some((last, at)) if Arc::ptr_eq(last, &params) => Some(*at),
            _ => self.segments.iter().position(|segment| *segment.profile.params() == *params),
        };
        let at = known.unwrap_or(self.segments.len());
        if known.is_some() {
            self.segments[at].add(number, number, 1);
        } else if at == MAX_PROFILES {
            return Err(Error::input(format!(
                "one import takes at most {MAX_PROFILES} different layouts or sizes"
            )));
        } else {
            let profile = Profile::imported(self.kind, (*params).clone(), self.display_name)?;
            self.segments.push(Segment::imported(&profile, number));
            self.tallies.push(Tally::default());
        }
        self.last = Some((params, at));
        Ok(at)
    }

    /// Writes the pack, unless no level was admitted.
    pub(super) fn write(mut self, jobs: Jobs, guard: &Guard) -> Result<Option<SealedPack>> {
        let count = self.count();
        if count == 0 {
            return Ok(None);
        }
        let mut files = PackFiles::create(self.out, Header::new(self.segments, None)?, None, jobs, guard)?;
        let failed = |cause: io::Error| Error::unwritable(self.out, &cause);
        self.spool.rewind().map_err(failed)?;
        let mut spool = BufReader::new(self.spool.get_ref());
        let mut segment = [0; 2];
        let mut line = Vec::new();
        for _ in 0..count {
            line.clear();
            spool.read_exact(&mut segment).map_err(failed)?;
            spool.read_until(b'\n', &mut line).map_err(failed)?;
            files.push(u16::from_le_bytes(segment).into(), RecordHead::default(), line.trim_ascii_end())?;
        }
        // The format has no counts outside the segments, so the first segment counts all rejected levels.
        self.tallies[0].absorb(self.rejected);
        files.seal(self.tallies.into_iter().map(Tally::stats).collect()).map(Some)
    }
}
