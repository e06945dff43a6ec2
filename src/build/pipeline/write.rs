//! From a plan to the files of its pack.

use std::path::Path;

use super::assemble::Assembly;
use super::draft::{Draft, Strand};
use super::ledger::Ledger;
use super::merge::Shards;
use super::plan::{Plan, Run};
use super::ramp::Ramp;
use super::replay::Supply;
use super::shape::{Shaper, select};
use crate::base::error::Result;
use crate::build::store::{PackFiles, SealedPack};
use crate::generate::Verdict;
use crate::pack::Order;
use crate::pack::level::record::Marks;
use crate::pack::stats::Tally;

impl Plan {
    /// Writes a pack that stands alone.
    pub(crate) fn write(&self, path: &Path, shards: &[Shards], run: Run) -> Result<SealedPack> {
        self.check()?;
        let mut ledger = Ledger::new(self.refuses_isomorphs());
        self.base.iter().try_for_each(|base| ledger.add_pack(base).map(drop))?;
        self.write_among(path, &mut ledger, shards, run)
    }

    /// Writes the pack, and adds its levels to `ledger`, which must know the base already. `shards`
    /// hold work that is already done, one set for each part; without them all is generated here.
    pub(crate) fn write_among(
        &self,
        path: &Path,
        ledger: &mut Ledger,
        shards: &[Shards],
        run: Run,
    ) -> Result<SealedPack> {
        // A pipe cannot be opened a second time.
        if let Some(base) = self.unchanged_base().filter(|base| base.path().is_file()) {
            return PackFiles::copy(path, base, run.guard);
        }
        let supply = |(at, part)| Supply { part, shards: shards.get(at), jobs: run.jobs };
        let supplies: Vec<_> = self.parts.iter().enumerate().map(supply).collect();
        ledger.excluding(self, |ledger| {
            let draft = self.draft(&supplies, ledger, run)?;
            let first_strand = draft.strands.len() - supplies.len();
            let mut assembly = Assembly::start(draft, self, path, run)?;
            if !self.holds_levels() {
                for (strand, &supply) in (first_strand..).zip(&supplies) {
                    stream(supply, strand, &mut assembly, ledger, run)?;
                }
            }
            assembly.seal()
        })
    }

    /// Settles all that the header must know.
    fn draft(&self, supplies: &[Supply], ledger: &mut Ledger, run: Run) -> Result<Draft<'_>> {
        let mut draft = self.base.as_ref().map(Draft::on).unwrap_or_default();
        if let Some(base) = self.base.as_ref().filter(|_| !self.shape.retire.is_empty()) {
            draft.refill(base, &self.shape, ledger, run)?;
        }
        let mut before = self.shipped_count();
        for part in &self.parts {
            draft.strands.push(Strand { segment: part.segment(before), tally: Tally::default() });
            before += part.count;
        }
        if self.holds_levels() {
            Shaper { plan: self, supplies, run }.arrange(&mut draft, ledger)?;
        }
        Ok(draft)
    }
}

/// Writes a part of any size in little memory.
fn stream(
    supply: Supply,
    strand: usize,
    assembly: &mut Assembly,
    ledger: &mut Ledger,
    run: Run,
) -> Result<()> {
    let mut ramp = (supply.part.order == Order::Ramp).then(|| Ramp::new(&assembly.files)).transpose()?;
    let tally = select(supply, ledger, run, |verdict| match (verdict, &mut ramp) {
        (Verdict::Accepted { proof, body }, Some(ramp)) => {
            ramp.hold((proof.score, proof.effort.unwrap_or_default()), body)
        }
        (Verdict::Accepted { body, .. }, None) => assembly.push(strand, Marks::default(), body),
        (Verdict::Rejected(_), _) => Ok(()),
    })?;
    assembly.absorb(strand, tally);
    ramp.map_or(Ok(()), |ramp| ramp.release(|body| assembly.push(strand, Marks::default(), body)))
}
