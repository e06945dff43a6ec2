//! Writes one share of a run.
//!
//! Shard I of N tries every Nth candidate until it has an Nth of the levels. It is an ordinary pack, whose records
//! also say what became of the rejected candidates before them. With that, `merge` counts exactly as one run would.

use std::path::{Path, PathBuf};

use super::placer::LEVELS_PER_SLOT;
use super::plan::{Plan, RunOptions};
use super::resume::skippable;
use super::skipped::Skipped;
use crate::base::error::{Cause, Result};
use crate::build::store::{PackFiles, SealedPack};
use crate::generate::{LevelSet, Part, Selector, Verdict};
use crate::pack::level::head::{RecordHead, ShardMembers};
use crate::pack::stats::Counts;
use crate::pack::{Header, Order, Pack, PackRef, Shard, ShardNote};

impl Plan {
    /// Writes `shard` of the part at the position `at`. The plan must be checked, so that no machine works in vain.
    pub(crate) fn write_shard(
        &self,
        at: usize,
        shard: Shard,
        path: &Path,
        options: &RunOptions,
    ) -> Result<SealedPack> {
        let part = &self.parts[at];
        let writer = ShardWriter { plan: self, part, shard, path, options };
        if self.follows_a_curve(at) {
            // A curve places excluded levels too before it takes them out, so the shard excludes nothing.
            // The count is a guess at what the curve will look at. A small profile may not have so many levels
            // and still fill the curve, so then the shard holds one level and leaves the work to `merge`.
            let count = (part.count * LEVELS_PER_SLOT).div_ceil(shard.of);
            return match writer.write(count, 0, &LevelSet::default()) {
                Err(error) if error.cause() == Cause::Exhausted => writer.write(1, 0, &LevelSet::default()),
                written => written,
            };
        }
        // The shard excludes only the packs that its header names, since `merge` can check no others.
        let mut excluded = LevelSet::default();
        for pack in self.packs() {
            excluded.add_pack(pack, self.refuses_isomorphs())?;
        }
        let skip = shard.share_of(skippable(self, part).candidates);
        writer.write(part.count.div_ceil(shard.of), skip, &excluded)
    }

    pub(super) fn shard_note(&self, part: &Part, shard: Shard) -> ShardNote {
        let mut exclude: Vec<_> = self.excluded.iter().map(reference_to).collect();
        exclude.sort_by(|a, b| a.content_sha256.cmp(&b.content_sha256));
        exclude.dedup();
        let extend = self.base.as_ref().map(reference_to);
        ShardNote { shard, count: part.count, order: part.order, extend, exclude }
    }
}

/// Shards are passed around, so they must not reveal the folders of the machine that made them. An absolute path
/// is made relative to the working folder, or else cut down to the file's name.
fn reference_to(pack: &Pack) -> PackRef {
    let mut path = pack.path();
    if path.has_root() {
        let working_folder = std::env::current_dir().ok().filter(|folder| folder.parent().is_some());
        let relative = working_folder.and_then(|folder| path.strip_prefix(folder).ok());
        path = relative.unwrap_or(Path::new(path.file_name().unwrap_or_default()));
    }
    // JSON holds only UTF-8.
    PackRef {
        path: PathBuf::from(&*path.to_string_lossy()),
        content_sha256: pack.content_sha256().to_owned(),
    }
}

struct ShardWriter<'a> {
    plan: &'a Plan,
    part: &'a Part,
    shard: Shard,
    path: &'a Path,
    options: &'a RunOptions<'a>,
}

impl ShardWriter<'_> {
    /// Writes the first `count` levels that follow the shard's first `skip` candidates.
    fn write(&self, count: u64, skip: u64, excluded: &LevelSet) -> Result<SealedPack> {
        let Self { plan, part, shard, path, options } = *self;
        let share = Part { count, order: Order::Generated, ..part.clone() };
        let header = Header::new(vec![share.segment(0)], Some(plan.shard_note(part, shard)))?;
        let mut files = PackFiles::create(path, header, None, options.jobs, &options.guard)?;
        let mut skipped = Skipped::untried(skip);
        let mut sink = |verdict: Verdict| match verdict {
            Verdict::Rejected(reason) => {
                skipped.push(part.profile.kind(), reason);
                Ok(())
            }
            Verdict::Accepted { proof, body } => {
                let skipped = std::mem::take(&mut skipped).to_string();
                let of_shard =
                    ShardMembers { skipped: Some(&skipped), goal: Some(proof.goal), class: proof.class };
                files.push(0, RecordHead { of_shard, ..RecordHead::default() }, body)
            }
        };
        let excluded = [excluded];
        let mut selector = Selector::new(&share, &excluded, Counts::default(), options.progress);
        share.make_candidates(shard, skip, options.jobs, |batch| selector.offer(batch, &mut sink))?;
        let (tally, _) = selector.finish();
        files.seal(vec![tally.stats()])
    }
}
