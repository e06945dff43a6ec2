//! A pack before its header is known: what each level is, and where it comes from.

use std::collections::BTreeMap;

use super::gauge::Rating;
use crate::base::error::Result;
use crate::base::id::LevelId;
use crate::families::Proof;
use crate::pack::level::record::{Marks, Record};
use crate::pack::stats::Tally;
use crate::pack::{Curve, Pack, Retired, Segment};
use crate::puzzle::metrics::Likeness;

/// A level that waits in memory for its place.
#[derive(Clone)]
pub(super) struct Held {
    /// The position of its strand in the draft.
    pub strand: usize,
    pub id: LevelId,
    /// As its record states it.
    pub rating: Rating,
    pub marks: Marks,
    /// Its record as an object without a place, which its profile can read.
    pub line: Vec<u8>,
}

impl Held {
    pub(super) fn new(strand: usize, proof: &Proof, body: &[u8]) -> Self {
        let (rating, line) = ((proof.score, proof.effort), [b"{", body].concat());
        Self { strand, id: proof.id, rating, marks: Marks::default(), line }
    }

    pub(super) fn shipped(record: &Record) -> Self {
        let Record { segment, id, score, effort, replaces, predicted_seconds, revisions, .. } = *record;
        let (marks, line) =
            (Marks { replaces, predicted_seconds, revisions }, [b"{", &record.body()[..]].concat());
        Self { strand: segment, id, rating: (score, effort), marks, line }
    }

    pub(super) fn body(&self) -> &[u8] {
        &self.line[1..]
    }
}

/// The levels of a shipped segment or of a part. Several strands may become one segment.
pub(super) struct Strand {
    pub segment: Segment,
    /// Its scores are counted as the levels are written.
    pub tally: Tally,
}

/// The levels of `base` come first, then the held ones, and then those of any parts that are streamed.
#[derive(Default)]
pub(super) struct Draft<'a> {
    /// `None` once its levels are among the held ones.
    pub base: Option<&'a Pack>,
    /// By number, the levels that stand in for retired ones of the base.
    pub refills: BTreeMap<u64, Held>,
    pub held: Vec<Held>,
    /// One for each of the base's segments, and then one for each part.
    pub strands: Vec<Strand>,
    pub curves: Vec<Curve>,
    pub retired: Vec<Retired>,
    pub reorderings: u32,
}

impl<'a> Draft<'a> {
    pub(super) fn on(base: &'a Pack) -> Self {
        let (header, stats) = (&base.header, &base.closing.segments);
        let strands = header.segments.iter().zip(stats).map(|(segment, stats)| Strand {
            segment: segment.clone(),
            tally: Tally {
                counts: stats.counts.clone(),
                goal: stats.soft_goal.unwrap_or_default(),
                ..Tally::default()
            },
        });
        Self {
            base: Some(base),
            strands: strands.collect(),
            curves: header.curves.clone(),
            retired: header.retired.clone(),
            reorderings: header.reorderings,
            ..Self::default()
        }
    }

    /// How many levels come before the held ones.
    pub(super) fn shipped_count(&self) -> u64 {
        self.base.map_or(0, Pack::count)
    }

    /// The base's levels with the `wanted` numbers, and successors in place of retired ones.
    pub(super) fn read_shipped(&self, wanted: impl Fn(u64) -> bool) -> Result<BTreeMap<u64, Held>> {
        let (mut found, Some(base)) = (BTreeMap::new(), self.base) else { return Ok(BTreeMap::new()) };
        base.for_each_line(|number, line| {
            if wanted(number) {
                let stored = Held::shipped(&base.parse_record(number, line)?);
                found.insert(number, self.refills.get(&number).cloned().unwrap_or(stored));
            }
            Ok(())
        })?;
        Ok(found)
    }

    pub(super) fn looks<'h>(
        &self,
        levels: impl Iterator<Item = (&'h u64, &'h Held)>,
    ) -> Result<BTreeMap<u64, Likeness>> {
        let read = |level: &Held| self.strands[level.strand].segment.profile.read(&level.line);
        levels.map(|(&number, level)| Ok((number, read(level)?.likeness()))).collect()
    }
}
