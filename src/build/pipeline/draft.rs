//! A pack before its header is known: its levels in memory, and where each comes from.

use std::collections::{BTreeMap, BTreeSet};

use super::difficulty::ScoreAndEffort;
use crate::base::error::Result;
use crate::base::id::LevelId;
use crate::families::Proof;
use crate::pack::design::Design;
use crate::pack::level::head::Marks;
use crate::pack::level::record::Record;
use crate::pack::stats::Tally;
use crate::pack::{Curve, Pack, Retired, Segment};
use crate::puzzle::metrics::Likeness;

/// A level that waits in memory for its number.
#[derive(Clone)]
pub(super) struct DraftLevel {
    /// The position of its segment in the draft.
    pub segment: usize,
    pub id: LevelId,
    /// As its record states them.
    pub rating: ScoreAndEffort,
    pub marks: Marks,
    /// Its record's body behind an opening brace. That is a JSON object, which its profile can read.
    pub line: Vec<u8>,
}

impl DraftLevel {
    pub(super) fn new(segment: usize, proof: &Proof, body: &[u8]) -> Self {
        Self {
            segment,
            id: proof.id,
            rating: ScoreAndEffort::of(proof),
            marks: Marks::default(),
            line: [b"{", body].concat(),
        }
    }

    pub(super) fn shipped(record: &Record) -> Self {
        let Record { segment, id, score, effort, replaces, predicted_seconds, revisions, .. } = *record;
        Self {
            segment,
            id,
            rating: ScoreAndEffort { score, effort },
            marks: Marks { tags: record.tags.clone(), replaces, predicted_seconds, revisions },
            line: [b"{", &record.body()[..]].concat(),
        }
    }

    /// Adds those of the tags that it does not have yet.
    pub(super) fn add_tags(&mut self, tags: &[String]) {
        for tag in tags {
            if !self.marks.tags.contains(tag) {
                self.marks.tags.push(tag.clone());
            }
        }
    }

    /// Makes it the successor of a `retired` level, whose tags it puts before its own.
    pub(super) fn succeed(&mut self, retired: &Self) {
        let own = std::mem::replace(&mut self.marks.tags, retired.marks.tags.clone());
        self.add_tags(&own);
        self.marks.replaces = Some(retired.id);
    }

    pub(super) fn body(&self) -> &[u8] {
        &self.line[1..]
    }
}

/// The levels of a shipped segment or of a part. Several of these may be joined into one segment of the pack.
pub(super) struct DraftSegment {
    pub segment: Segment,
    /// It has no scores. Those are counted when the levels are written.
    pub tally: Tally,
}

impl DraftSegment {
    /// The parts of one of its levels that meet the soft goal, and all its parts.
    pub(super) fn goal_of(&self, level: &DraftLevel) -> Result<(u32, u32)> {
        // Proving takes time, and most profiles have no such goal.
        if self.tally.goal.of == 0 {
            return Ok((0, 0));
        }
        Ok(self.segment.profile.read(&level.line)?.prove()?.goal)
    }
}

/// The pack will hold the levels of `base`, then `levels`, and then the levels of the parts that are streamed.
#[derive(Default)]
pub(super) struct PackDraft<'a> {
    /// `None` if shipped levels move, because the base's levels are then among `levels`.
    pub base: Option<&'a Pack>,
    /// The successors of the base's retired levels, by number.
    pub successors: BTreeMap<u64, DraftLevel>,
    pub levels: Vec<DraftLevel>,
    /// One for each of the base's segments, then one for each part, and then those that pins bring.
    pub segments: Vec<DraftSegment>,
    pub curves: Vec<Curve>,
    pub design: Design,
    pub retired: Vec<Retired>,
    pub reorderings: u32,
}

impl<'a> PackDraft<'a> {
    pub(super) fn extending(base: &'a Pack) -> Self {
        let header = &base.header;
        let segments = header.segments.iter().zip(&base.closing.segments).map(|(segment, stats)| {
            let goal = stats.soft_goal.unwrap_or_default();
            DraftSegment {
                segment: segment.clone(),
                tally: Tally { counts: stats.counts.clone(), goal, ..Tally::default() },
            }
        });
        Self {
            base: Some(base),
            segments: segments.collect(),
            curves: header.curves.clone(),
            design: header.design.clone(),
            retired: header.retired.clone(),
            reorderings: header.reorderings,
            ..Self::default()
        }
    }

    /// How many levels come before `levels`.
    pub(super) fn shipped_count(&self) -> u64 {
        self.base.map_or(0, Pack::count)
    }

    /// Adds the first numbers of further stages. A pack that is all one stage states none.
    pub(super) fn add_stages(&mut self, starts: &BTreeSet<u64>) {
        if starts.iter().any(|&start| start > 1) {
            self.design.stages.insert(1);
            self.design.stages.extend(starts);
        }
    }

    /// The base's levels with the `wanted` numbers, with successors in place of retired levels.
    pub(super) fn read_shipped(&self, wanted: impl Fn(u64) -> bool) -> Result<BTreeMap<u64, DraftLevel>> {
        let mut found = BTreeMap::new();
        let Some(base) = self.base else { return Ok(found) };
        base.for_each_line(|number, line| {
            if wanted(number) {
                let level = match self.successors.get(&number) {
                    Some(successor) => successor.clone(),
                    None => DraftLevel::shipped(&base.parse_record(number, line)?),
                };
                found.insert(number, level);
            }
            Ok(())
        })?;
        Ok(found)
    }

    /// What each of these numbered levels looks like, so that its neighbours can be made to differ.
    pub(super) fn likenesses<'l>(
        &self,
        levels: impl Iterator<Item = (&'l u64, &'l DraftLevel)>,
    ) -> Result<BTreeMap<u64, Likeness>> {
        let mut likenesses = BTreeMap::new();
        for (&number, level) in levels {
            let profile = &self.segments[level.segment].segment.profile;
            likenesses.insert(number, profile.read(&level.line)?.likeness());
        }
        Ok(likenesses)
    }
}
