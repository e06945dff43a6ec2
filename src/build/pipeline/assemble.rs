//! Joins a draft's segments into those of a pack with the lowest possible format version, and writes the pack.

use std::path::Path;

use foldhash::HashMap;

use super::draft::{DraftLevel, DraftSegment, PackDraft};
use super::plan::{Plan, RunOptions};
use crate::base::error::Result;
use crate::build::store::{PackFiles, SealedPack};
use crate::pack::level::head::{Marks, RecordHead};
use crate::pack::level::record::Revisions;
use crate::pack::stats::{Stats, Tally};
use crate::pack::{Band, Header, Order, Pack, Segment};

/// A pack whose header is written, and which takes its levels in order.
pub(super) struct Assembly {
    pub files: PackFiles,
    /// One for each of the draft's segments.
    destinations: Vec<Destination>,
    /// One for each of the header's segments, as are the `tallies`.
    revisions: Vec<Revisions>,
    tallies: Vec<Tally>,
    /// The statistics of the first segments, if their lines were copied from the base without being parsed.
    copied_stats: Vec<Stats>,
}

/// Where the levels of one of the draft's segments go.
#[derive(Clone, Copy)]
struct Destination {
    /// The position of the header's segment.
    segment: usize,
    /// The revisions of these levels. Their records state them if the header's segment has others.
    revisions: Revisions,
}

impl Assembly {
    /// Writes the header, the base's levels, and the levels that the draft holds in memory.
    pub(super) fn start(
        mut draft: PackDraft,
        plan: &Plan,
        path: &Path,
        options: &RunOptions,
    ) -> Result<Self> {
        draft.cut_segments_at_pins()?;
        draft.note_numbers_in_segments();
        let joined = join(&draft.segments, plan.arranges_in_memory());
        let mut header = Header::new(joined.segments, None)?;
        header.start_date = plan.start_date();
        header.curves = draft.curves;
        header.design = draft.design;
        header.retired = draft.retired;
        header.reorderings = draft.reorderings;
        let header = header.checked()?;
        let copies_lines =
            draft.successors.is_empty() && draft.base.is_some_and(|base| keeps_lines(base, &header));

        let revisions: Vec<_> = header.segments.iter().map(Segment::revisions).collect();
        let mut tallies = vec![Tally::default(); revisions.len()];
        let mut destinations = Vec::new();
        for (own, position) in draft.segments.into_iter().zip(joined.positions) {
            if let Some(position) = position {
                tallies[position].absorb(own.tally);
            }
            // A segment without a position has no levels, so its destination is never used.
            destinations
                .push(Destination { segment: position.unwrap_or(0), revisions: own.segment.revisions() });
        }
        let files = PackFiles::create(path, header, plan.base.as_ref(), options.jobs, &options.guard)?;
        let mut assembly = Self { files, destinations, revisions, tallies, copied_stats: Vec::new() };

        match draft.base {
            Some(base) if copies_lines => {
                base.for_each_line(|_, line| assembly.files.copy_line(line))?;
                assembly.copied_stats.clone_from(&base.closing.segments);
            }
            Some(base) => base.for_each_record(|record| match draft.successors.get(&record.number) {
                Some(successor) => assembly.push_and_count(successor),
                None => assembly.push_and_count(&DraftLevel::shipped(record)),
            })?,
            None => {}
        }
        for level in &draft.levels {
            assembly.push_and_count(level)?;
        }
        Ok(assembly)
    }

    fn push_and_count(&mut self, level: &DraftLevel) -> Result<()> {
        self.tallies[self.destinations[level.segment].segment].scores.add(level.rating.score);
        self.push(level.segment, level.marks.clone(), level.body())
    }

    /// Adds the next level, which is of the draft's segment at `segment`. The caller must count its score in a
    /// tally, and give that to [`add_tally`](Self::add_tally).
    pub(super) fn push(&mut self, segment: usize, mut marks: Marks, body: &[u8]) -> Result<()> {
        let destination = self.destinations[segment];
        let revisions = marks.revisions.unwrap_or(destination.revisions);
        marks.revisions = (revisions != self.revisions[destination.segment]).then_some(revisions);
        self.files.push(destination.segment, RecordHead { marks, ..RecordHead::default() }, body)
    }

    pub(super) fn add_tally(&mut self, segment: usize, tally: Tally) {
        self.tallies[self.destinations[segment].segment].absorb(tally);
    }

    pub(super) fn seal(self) -> Result<SealedPack> {
        let counted = self.tallies.into_iter().skip(self.copied_stats.len()).map(Tally::stats);
        self.files.seal(self.copied_stats.into_iter().chain(counted).collect())
    }
}

/// Whether the base's lines are right as they stand under the new header. A line states its segment and its date.
fn keeps_lines(base: &Pack, header: &Header) -> bool {
    base.header.is_interleaved() == header.is_interleaved()
        && base.header.start_date == header.start_date
        && header.segments.starts_with(&base.header.segments)
}

impl PackDraft<'_> {
    /// Tells each segment the numbers of its levels among `levels`, and whether those still rise.
    fn note_numbers_in_segments(&mut self) {
        let mut last_ratings = vec![None; self.segments.len()];
        for (number, level) in (self.shipped_count() + 1..).zip(&self.levels) {
            let segment = &mut self.segments[level.segment].segment;
            match last_ratings[level.segment].replace(level.rating) {
                None => segment.set_places(number, number, 1),
                Some(last_rating) => {
                    segment.add(number, number, 1);
                    if level.rating < last_rating {
                        segment.order = Order::Generated;
                    }
                }
            }
        }
    }
}

/// The segments of a header.
pub(super) struct Joined {
    pub segments: Vec<Segment>,
    /// For each of the draft's segments, the position of the one that it became or joined.
    pub positions: Vec<Option<usize>>,
}

/// Joins the segments of one profile whose levels interleave. If no others interleave, the pack can then have
/// format version 1. If they do, it needs version 2 anyway, and gets a single segment for each profile.
///
/// With `drops_empty`, a segment that has counted no level is left out, as a profile of a mix may be.
pub(super) fn join(drafts: &[DraftSegment], drops_empty: bool) -> Joined {
    let mut order: Vec<_> =
        (0..drafts.len()).filter(|&at| !drops_empty || drafts[at].tally.counts.count > 0).collect();
    order.sort_by_key(|&at| drafts[at].segment.first);
    let overlap = |earlier: &Segment, later: &Segment| earlier.last > later.first;
    let joined = join_where(drafts, &order, overlap);
    if joined.segments.array_windows().any(|[earlier, later]| overlap(earlier, later)) {
        join_where(drafts, &order, |_, _| true)
    } else {
        joined
    }
}

/// Joins each segment to the latest one that has its profile, if `may_join` holds for the two.
fn join_where(
    drafts: &[DraftSegment],
    order: &[usize],
    may_join: impl Fn(&Segment, &Segment) -> bool,
) -> Joined {
    let mut joined = Joined { segments: Vec::new(), positions: vec![None; drafts.len()] };
    // The position of the latest segment of each profile, by the profile's tag. Few profiles share a tag.
    let mut latest = HashMap::<u32, Vec<usize>>::default();
    for &at in order {
        let own = &drafts[at].segment;
        let namesakes = latest.entry(own.profile.tag()).or_default();
        let has_own_profile = |position: &usize| {
            let earlier = &joined.segments[*position];
            earlier.imported == own.imported && earlier.profile == own.profile
        };
        let found = namesakes.iter().position(has_own_profile).map(|found| namesakes.swap_remove(found));
        let partner = found.filter(|&position| may_join(&joined.segments[position], own));
        let position = partner.unwrap_or(joined.segments.len());
        namesakes.push(position);
        joined.positions[at] = Some(position);
        match partner {
            Some(partner) => unite(&mut joined.segments[partner], own),
            None => joined.segments.push(own.clone()),
        }
    }
    joined
}

/// Adds the levels of `other` to `segment`, and drops every claim of `segment` that does not hold for both.
fn unite(segment: &mut Segment, other: &Segment) {
    segment.add(other.first, other.last, other.count());
    segment.order = Order::Generated;
    segment.picked = true;
    if segment.band != other.band {
        segment.band = Band::default();
    }
}
