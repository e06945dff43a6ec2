//! Proves a pack again: each level by itself on all threads, and then the levels together, in order.

mod level;
mod sequence;

use self::level::{Proven, prove};
use self::sequence::Sequence;
use super::header::lowest_version;
use super::level::Level;
use super::reader::Pack;
use super::segment::Segment;
use crate::base::error::{Cause, Result};
use crate::base::parallel::{Jobs, Progress};

/// What [`Pack::verify_with`] has to say of a sound pack.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verified {
    /// How many levels were rated under another scoring revision. They keep every rule, but this
    /// release cannot confirm their scores.
    pub uncompared_scores: u64,
}

impl Pack {
    /// Proves every level again, and all that the pack says of them.
    ///
    /// # Errors
    /// With [`Cause::BrokenLevel`], naming the first level that breaks a rule.
    pub fn verify(&self) -> Result<()> {
        self.verify_with(Jobs::default(), &|_| {})?;
        Ok(())
    }

    /// Like [`verify`](Self::verify), on `jobs` threads, and it tells what it could not compare.
    ///
    /// # Errors
    /// As for [`verify`](Self::verify).
    pub fn verify_with(&self, jobs: Jobs, progress: Progress) -> Result<Verified> {
        let header = &self.header;
        let broken = |cause: String| self.error(cause).because(Cause::BrokenLevel);
        let needed = lowest_version(&header.segments);
        if header.version != needed {
            let stated = header.version;
            return Err(broken(format!(
                "it states format version {stated}, but its levels make it version {needed}"
            )));
        }

        let mut verified = Verified::default();
        let mut sequence = Sequence::new(header);
        let prove_one = |level: &Level, segment: &Segment, batch: &mut Vec<Proven>| {
            batch.push(prove(level, segment, header)?);
            Ok(())
        };
        self.map_levels(jobs, progress, prove_one, |batch| {
            for level in batch {
                verified.uncompared_scores += u64::from(!level.is_score_compared);
                let name = |fault| broken(format!("level {} ({}): {fault}", level.number, level.proof.id));
                sequence.add(&level).map_err(name)?;
            }
            Ok(())
        })?;
        sequence.finish(&self.closing).map_err(broken)?;
        Ok(verified)
    }
}
