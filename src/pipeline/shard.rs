//! Writes one share of a run.
//!
//! Shard I of N tries every Nth candidate until it has an Nth of the levels. It is an ordinary pack
//! whose records also say what became of the candidates before them, so that `merge` can count
//! exactly as one run would.

use std::io::Write;
use std::path::Path;

use super::plan::{Plan, Run};
use crate::base::error::{Error, Result};
use crate::families::kind::Kind;
use crate::family::Rejection;
use crate::pack::{Header, Order, Pack, Shard, ShardNote};
use crate::run::Part;
use crate::run::{DUPLICATE, ISOMORPH, Selector, Verdict, rejections};
use crate::store::{PackFiles, SealedPack};

/// Keeps a record far below the longest line. What does not fit, `merge` generates again.
const MAX_RUNS: usize = 50_000;

impl Plan {
    /// Writes `shard` of one of this plan's parts.
    pub(crate) fn write_shard(&self, part: &Part, shard: Shard, path: &Path, run: Run) -> Result<SealedPack> {
        // What the merged pack could not be is refused before any machine works on it.
        self.header()?;
        let own = Part { count: part.count.div_ceil(shard.of), order: Order::Generated, ..part.clone() };
        let header = Header::new(vec![own.segment(0)], Some(self.shard_note(part, shard)))?;
        let mut files = PackFiles::create(path, header, None, run.jobs, run.force)?;
        let (mut skipped, mut members) = (Skipped::default(), Vec::new());
        let mut sink = |verdict: Verdict| match verdict {
            Verdict::Rejected(rejection) => {
                skipped.push(part.profile.kind(), rejection);
                Ok(())
            }
            Verdict::Accepted { proof, body } => {
                members.clear();
                let (met, of) = proof.goal;
                write!(members, r#""skipped":"{}","goal":[{met},{of}],"#, std::mem::take(&mut skipped))
                    .map_err(Error::failed)?;
                if let Some(class) = proof.class {
                    write!(members, r#""class":{class},"#).map_err(Error::failed)?;
                }
                files.push(0, &[&members, body])
            }
        };
        let taken = self.taken()?;
        let mut selector = Selector::new(&own, &taken, run.progress, &mut sink);
        selector.generate(shard, run.jobs)?;
        let (stats, _) = selector.finish();
        files.seal(vec![stats])
    }

    pub(super) fn shard_note(&self, part: &Part, shard: Shard) -> ShardNote {
        let mut exclude: Vec<_> = self.excluded.iter().map(Pack::reference).collect();
        exclude.sort_by(|a, b| a.content_sha256.cmp(&b.content_sha256));
        exclude.dedup();
        ShardNote {
            shard,
            count: part.count,
            order: part.order,
            extend: self.base.as_ref().map(Pack::reference),
            exclude,
        }
    }
}

/// Runs of rejected candidates, written as `b12d1`: a letter for the reason's place among the
/// family's, and a length. `?` stands for candidates that `merge` must generate again.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Skipped(pub Vec<(u8, u64)>);

const UNKNOWN: u8 = b'?';

impl Skipped {
    fn push(&mut self, kind: &Kind, rejection: Rejection) {
        // Whether a repeat is `duplicate` or `excluded` can depend on packs that only `merge` sees.
        let place =
            rejections(kind).position(|known| known == rejection && ![DUPLICATE, ISOMORPH].contains(&known));
        let letter = place.filter(|_| self.0.len() < MAX_RUNS).map_or(UNKNOWN, |place| b'a' + place as u8);
        match self.0.last_mut() {
            Some((last, length)) if *last == letter => *length += 1,
            _ => self.0.push((letter, 1)),
        }
    }

    pub(super) fn parse(text: &str) -> Option<Self> {
        let is_letter = |letter: char| !letter.is_ascii_digit();
        let letters = text.bytes().filter(|byte| !byte.is_ascii_digit());
        let runs = letters.zip(text.split(is_letter).skip(1));
        runs.map(|(letter, length)| Some((letter, length.parse::<u32>().ok()?.into())))
            .collect::<Option<_>>()
            .map(Self)
    }

    /// The reason that `letter` stands for, if it is known.
    pub(super) fn reason(kind: &Kind, letter: u8) -> Option<Rejection> {
        rejections(kind).nth(letter.checked_sub(b'a')?.into())
    }
}

impl std::fmt::Display for Skipped {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.iter().try_for_each(|&(letter, length)| write!(f, "{}{length}", char::from(letter)))
    }
}
