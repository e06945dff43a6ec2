//! Turns a draft's strands into the segments of a pack of the lowest format version, and writes it.

use std::path::Path;

use super::draft::{Draft, Held, Strand};
use super::plan::{Plan, Run};
use crate::base::error::Result;
use crate::build::store::{PackFiles, SealedPack};
use crate::pack::level::record::{Marks, Revisions};
use crate::pack::stats::{Stats, Tally};
use crate::pack::{Band, Header, Order, Pack, Segment};

/// A pack whose header is written.
pub(super) struct Assembly {
    pub files: PackFiles,
    /// For each strand, the position of its segment, and its revisions if they are not that one's.
    homes: Vec<(usize, Option<Revisions>)>,
    /// For each segment.
    revisions: Vec<Revisions>,
    tallies: Vec<Tally>,
    /// The statistics of the first segments, where those were copied unseen.
    copied: Vec<Stats>,
}

impl Assembly {
    /// Writes the header, and the draft's shipped and held levels.
    pub(super) fn start(mut draft: Draft, plan: &Plan, path: &Path, run: Run) -> Result<Self> {
        draft.locate_held();
        let (segments, homes) = join(&draft.strands, plan.holds_levels());
        let mut header = Header::new(segments, None)?;
        header.start_date = plan.start_date();
        (header.curves, header.retired, header.reorderings) =
            (draft.curves, draft.retired, draft.reorderings);
        let header = header.checked()?;
        let keeps_lines = |base: &Pack| {
            let is_alike = (base.header.is_interleaved(), base.header.start_date)
                == (header.is_interleaved(), header.start_date);
            is_alike && draft.refills.is_empty() && header.segments.starts_with(&base.header.segments)
        };
        let copied = draft.base.filter(|base| keeps_lines(base));

        let revisions: Vec<_> = header.segments.iter().map(Segment::revisions).collect();
        let mut tallies = vec![Tally::default(); revisions.len()];
        let settle = |(Strand { segment, tally }, home): (Strand, Option<usize>)| {
            let Some(home) = home else { return (0, None) };
            tallies[home].absorb(tally);
            (home, Some(segment.revisions()).filter(|own| *own != revisions[home]))
        };
        let homes = draft.strands.into_iter().zip(homes).map(settle).collect();
        let files = PackFiles::create(path, header, plan.base.as_ref(), run.jobs, run.guard)?;
        let mut assembly = Self { files, homes, revisions, tallies, copied: Vec::new() };

        if let Some(base) = copied {
            base.for_each_line(|_, line| assembly.files.copy_line(line))?;
            assembly.copied.clone_from(&base.closing.segments);
        } else if let Some(base) = draft.base {
            base.for_each_record(|record| match draft.refills.get(&record.number) {
                Some(refill) => assembly.push_held(refill),
                None => assembly.push_held(&Held::shipped(record)),
            })?;
        }
        draft.held.iter().try_for_each(|level| assembly.push_held(level))?;
        Ok(assembly)
    }

    fn push_held(&mut self, level: &Held) -> Result<()> {
        self.tallies[self.homes[level.strand].0].scores.add(level.rating.0);
        self.push(level.strand, level.marks, level.body())
    }

    /// Adds the next level. Its score must reach [`absorb`](Self::absorb).
    pub(super) fn push(&mut self, strand: usize, marks: Marks, body: &[u8]) -> Result<()> {
        let (home, of_strand) = self.homes[strand];
        let revisions = marks.revisions.or(of_strand).filter(|own| *own != self.revisions[home]);
        let mut members = Vec::new();
        Marks { revisions, ..marks }.write_to(&mut members);
        self.files.push(home, &[&members, body])
    }

    pub(super) fn absorb(&mut self, strand: usize, tally: Tally) {
        self.tallies[self.homes[strand].0].absorb(tally);
    }

    pub(super) fn seal(mut self) -> Result<SealedPack> {
        let counted = self.tallies.into_iter().skip(self.copied.len()).map(Tally::stats);
        self.copied.extend(counted);
        self.files.seal(self.copied)
    }
}

impl Draft<'_> {
    /// Tells each strand where its held levels have come to lie.
    fn locate_held(&mut self) {
        let mut latest = vec![None; self.strands.len()];
        for (number, level) in (self.shipped_count() + 1..).zip(&self.held) {
            let segment = &mut self.strands[level.strand].segment;
            match latest[level.strand].replace(level.rating) {
                None => segment.set_places(number, number, 1),
                Some(previous) => {
                    segment.add(number, number, 1);
                    if level.rating < previous {
                        segment.order = Order::Generated;
                    }
                }
            }
        }
    }
}

/// The segments, and the position of each strand's own. With `are_counted`, a strand without levels has none.
///
/// Strands of one profile that run into each other become one segment, which a loader of version 1
/// reads rightly. If profiles interleave all the same, each gets a single segment.
fn join(strands: &[Strand], are_counted: bool) -> (Vec<Segment>, Vec<Option<usize>>) {
    let mut order: Vec<_> =
        (0..strands.len()).filter(|&at| !are_counted || strands[at].tally.counts.count > 0).collect();
    order.sort_by_key(|&at| strands[at].segment.first);
    let gather = |only_overlaps: bool| {
        let (mut segments, mut homes) = (Vec::<Segment>::new(), vec![None; strands.len()]);
        for &at in &order {
            let own = &strands[at].segment;
            let joins = |known: &Segment| {
                (!only_overlaps || known.last > own.first)
                    && (known.profile.tag(), known.imported) == (own.profile.tag(), own.imported)
                    && known.profile == own.profile
            };
            let home = segments.iter().position(joins);
            homes[at] = home.or(Some(segments.len()));
            match home {
                Some(home) => unite(&mut segments[home], own),
                None => segments.push(own.clone()),
            }
        }
        (segments, homes)
    };
    let (segments, homes) = gather(true);
    if segments.array_windows().any(|[one, next]| one.last > next.first) {
        gather(false)
    } else {
        (segments, homes)
    }
}

/// What is left of `segment` holds for the levels of both.
fn unite(segment: &mut Segment, other: &Segment) {
    segment.add(other.first, other.last, other.count());
    (segment.order, segment.picked) = (Order::Generated, true);
    if segment.band != other.band {
        segment.band = Band::default();
    }
}
