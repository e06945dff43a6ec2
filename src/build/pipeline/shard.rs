//! Writes one share of a run.
//!
//! Shard I of N tries every Nth candidate until it has an Nth of the levels. It is an ordinary pack
//! whose records also say what became of the candidates before them, so that `merge` can count
//! exactly as one run would.

use std::io::Write;
use std::path::Path;

use super::ledger::Ledger;
use super::placer::DRAWS_PER_SLOT;
use super::plan::{Plan, Run};
use super::skipped::Skipped;
use crate::base::error::{Cause, Error, Result};
use crate::base::id::IdSet;
use crate::build::store::{PackFiles, SealedPack};
use crate::generate::{Part, Selector, Verdict};
use crate::pack::stats::Counts;
use crate::pack::{Header, Order, Shard};

impl Plan {
    /// Writes `shard` of one of this plan's parts, for a pack that stands alone.
    pub(crate) fn write_shard(&self, part: &Part, shard: Shard, path: &Path, run: Run) -> Result<SealedPack> {
        let mut ledger = Ledger::default();
        self.base.iter().chain(&self.excluded).try_for_each(|pack| ledger.add_pack(pack).map(drop))?;
        self.write_shard_among(part, shard, path, &mut ledger, run)
    }

    /// Starts about where `ledger` has left the part's candidates, and tells it where the shard ends.
    /// A wrong start costs `merge` some work, and changes nothing.
    pub(crate) fn write_shard_among(
        &self,
        part: &Part,
        shard: Shard,
        path: &Path,
        ledger: &mut Ledger,
        run: Run,
    ) -> Result<SealedPack> {
        // What the merged pack could not be is refused before any machine works on it.
        self.check()?;
        let share = Share { plan: self, part, shard, path, run };
        if self.shape.curve.is_some() {
            // The curve must see taken levels too, and may need fewer than the profile has.
            let write = |count| share.write(count, 0, &IdSet::default());
            return match write((part.count * DRAWS_PER_SLOT).div_ceil(shard.of)) {
                Err(error) if error.cause() == Cause::Exhausted => write(1),
                written => written,
            };
        }
        // Only the packs that the shard's header names may decide what it calls excluded.
        let mut named = Ledger::new(self.refuses_isomorphs());
        self.base.iter().chain(&self.excluded).try_for_each(|pack| named.add_pack(pack).map(drop))?;
        let skip = shard.share_of(ledger.passed(part).candidates);
        let sealed = share.write(part.count.div_ceil(shard.of), skip, named.taken())?;
        let candidates = (skip + sealed.manifest.total.candidates) * shard.of;
        ledger.note_run(part, &Counts { candidates, ..Counts::default() });
        Ok(sealed)
    }
}

struct Share<'a> {
    plan: &'a Plan,
    part: &'a Part,
    shard: Shard,
    path: &'a Path,
    run: Run<'a>,
}

impl Share<'_> {
    /// Writes the first `count` levels behind `skip` of the shard's candidates.
    fn write(&self, count: u64, skip: u64, taken: &IdSet) -> Result<SealedPack> {
        let Self { plan, part, shard, path, run } = *self;
        let own = Part { count, order: Order::Generated, ..part.clone() };
        let header = Header::new(vec![own.segment(0)], Some(plan.shard_note(part, shard)))?;
        let mut files = PackFiles::create(path, header, None, run.jobs, run.guard)?;
        let (mut skipped, mut members) = (Skipped::untried(skip), Vec::new());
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
        let mut selector = Selector::new(&own, taken, run.progress, &mut sink);
        own.draw(shard, skip, run.jobs, |batch| selector.offer(batch))?;
        let stats = selector.finish().tally.stats();
        files.seal(vec![stats])
    }
}
