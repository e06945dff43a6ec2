//! From what a pack shall hold to its files.

use std::path::Path;

use super::merge::Shards;
use super::ramp::Ramp;
use crate::base::error::{Error, Result};
use crate::base::id::IdSet;
use crate::base::parallel::{Jobs, Progress};
use crate::families::engine::Worker;
use crate::level::record::Record;
use crate::pack::stats::Stats;
use crate::pack::{Header, Order, Pack, Segment, Shard};
use crate::run::Part;
use crate::run::{Selector, Verdict};
use crate::store::{PackFiles, SealedPack};

/// What a pack shall hold.
#[derive(Debug, Default)]
pub(crate) struct Plan {
    /// A shipped pack, whose levels come first as they are.
    pub base: Option<Pack>,
    pub parts: Vec<Part>,
    /// Packs whose levels may not appear.
    pub excluded: Vec<Pack>,
}

/// How a plan is carried out. None of it changes the pack.
#[derive(Clone, Copy)]
pub(crate) struct Run<'a> {
    pub jobs: Jobs,
    /// Replace a different pack.
    pub force: bool,
    pub progress: Progress<'a>,
}

impl Plan {
    /// A pack of `part.count` levels in all: those of `base`, and as many of `part` as that leaves.
    pub(crate) fn up_to(mut part: Part, base: Option<Pack>, excluded: Vec<Pack>) -> Result<Self> {
        if let Some(base) = &base {
            part.count = part.count.checked_sub(base.count()).ok_or_else(|| {
                let (shipped, count) = (base.count(), part.count);
                let cause = format!(
                    "it has {shipped} levels already; the count is the new total and cannot be {count}"
                );
                Error::input(cause).at(base.path().display())
            })?;
        }
        Ok(Self { base, parts: (part.count > 0).then_some(part).into_iter().collect(), excluded })
    }

    /// How many levels are to be made.
    pub(crate) fn new_count(&self) -> u64 {
        self.parts.iter().map(|part| part.count).sum()
    }

    pub(crate) fn header(&self) -> Result<Header> {
        let mut segments = Vec::new();
        if let Some(base) = &self.base {
            if base.header.shard.is_some() {
                return Err(
                    Error::input("a shard cannot be extended; merge it first").at(base.path().display())
                );
            }
            segments.clone_from(&base.header.segments);
        }
        for part in &self.parts {
            part.check_band()?;
            segments.push(part.segment(segments.last().map_or(0, |last| last.last)));
        }
        Header::new(segments, None)
    }

    /// The ids of the shipped and the excluded levels, and their classes if isomorphs are refused.
    pub(super) fn taken(&self) -> Result<IdSet> {
        let mut taken = IdSet::default();
        let refuses_isomorphs = self.parts.iter().any(|part| part.profile.engine().refuses_isomorphs());
        for pack in self.base.iter().chain(&self.excluded) {
            read_ids(pack, &mut taken)?;
            if refuses_isomorphs {
                read_classes(pack, &mut taken)?;
            }
        }
        Ok(taken)
    }

    /// Writes the pack, keeping out the levels in `elsewhere` too. `shards` hold work that is
    /// already done, one set for each part; without them all is generated here.
    pub(crate) fn write(
        &self,
        path: &Path,
        elsewhere: &IdSet,
        shards: &[Shards],
        run: Run,
    ) -> Result<SealedPack> {
        let mut files = PackFiles::create(path, self.header()?, self.base.as_ref(), run.jobs, run.force)?;
        let mut taken = self.taken()?;
        taken.extend(elsewhere);
        let mut all_stats = Vec::new();
        if let Some(base) = &self.base {
            base.for_each_record(|record| files.copy_line(record.line))?;
            all_stats.clone_from(&base.closing.segments);
        }
        for (at, part) in self.parts.iter().enumerate() {
            let (stats, accepted) = write_part(part, &taken, shards.get(at), &mut files, run)?;
            all_stats.push(stats);
            if at + 1 < self.parts.len() {
                taken.extend(accepted);
            }
        }
        files.seal(all_stats)
    }
}

fn write_part(
    part: &Part,
    taken: &IdSet,
    shards: Option<&Shards>,
    files: &mut PackFiles,
    run: Run,
) -> Result<(Stats, IdSet)> {
    let mut ramp = (part.order == Order::Ramp).then(|| Ramp::new(files)).transpose()?;
    let mut sink = |verdict: Verdict| match (verdict, &mut ramp) {
        (Verdict::Accepted { proof, body }, Some(ramp)) => {
            ramp.hold((proof.score, proof.effort.unwrap_or_default()), body)
        }
        (Verdict::Accepted { body, .. }, None) => files.push(0, &[body]),
        (Verdict::Rejected(_), _) => Ok(()),
    };
    let mut selector = Selector::new(part, taken, run.progress, &mut sink);
    match shards {
        Some(shards) => shards.replay(part, &mut selector, run.jobs)?,
        None => selector.generate(Shard { index: 1, of: 1 }, run.jobs)?,
    }
    let selected = selector.finish();
    ramp.map_or(Ok(()), |ramp| ramp.release(|body| files.push(0, &[body])))?;
    Ok(selected)
}

/// Adds the ids of a pack's levels to `ids`.
pub(crate) fn read_ids(pack: &Pack, ids: &mut IdSet) -> Result<()> {
    pack.for_each_record(|record| {
        ids.insert(record.id.hash);
        Ok(())
    })
}

/// Adds what a pack's levels share with their isomorphs to `classes`.
fn read_classes(pack: &Pack, classes: &mut IdSet) -> Result<()> {
    let visit = |worker: &mut dyn Worker, _: &Segment, record: &Record, found: &mut Vec<u64>| {
        found.extend(worker.class(record.line)?);
        Ok(())
    };
    pack.map_levels(Jobs::new(1)?, &|_| {}, visit, |found| {
        classes.extend(found);
        Ok(())
    })
}
