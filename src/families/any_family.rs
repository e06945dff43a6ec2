//! A family with one profile and its types erased, so that all layers above exist once for every family.

use std::sync::Arc;

use super::any_level::AnyLevel;
use super::proof::{Checked, Proof};
use crate::base::rng::Rng;
use crate::base::scratch::with_scratch;
use crate::puzzle::{Flaw, Make, Parsed, ProfileInfo, Store};

/// A started profile of any family: its hooks, and the two ways to get its levels.
pub(crate) trait AnyFamily: ProfileInfo + Send + Sync {
    fn maker(self: Arc<Self>) -> Box<dyn Maker>;

    /// Parses a compact record.
    fn read(self: Arc<Self>, line: &[u8]) -> Result<Arc<dyn AnyLevel>, Flaw>;
}

impl<F: Make + Store + ProfileInfo> AnyFamily for F
where
    Parsed<F>: AnyLevel,
{
    fn maker(self: Arc<Self>) -> Box<dyn Maker> {
        Box::new(FamilyMaker { candidate: Parsed::new(&self, Default::default()), proof: None, work: 0 })
    }

    fn read(self: Arc<Self>, line: &[u8]) -> Result<Arc<dyn AnyLevel>, Flaw> {
        let level = self.read_record(line)?;
        Ok(Arc::new(Parsed::new(&self, level)))
    }
}

/// Makes one candidate after another in the same memory.
pub(crate) trait Maker {
    /// Generates and checks the candidate that `rng` stands for.
    fn make(&mut self, rng: &mut Rng) -> Result<Proof, Flaw>;

    /// The [work](Make::take_work) that the latest candidate took.
    fn work(&self) -> u64;

    /// The level that [`make`](Self::make) has just proven.
    fn level(&self) -> &dyn AnyLevel;

    /// Appends the body of that level's record.
    fn write_body(&self, seed: &str, out: &mut Vec<u8>);
}

struct FamilyMaker<F: Make> {
    candidate: Parsed<F>,
    /// It is `None` unless the latest candidate is a proven level.
    proof: Option<Proof>,
    work: u64,
}

impl<F: Make + Store + ProfileInfo> FamilyMaker<F> {
    fn prove(&mut self, rng: &mut Rng, scratch: &mut F::Scratch) -> Result<Proof, Flaw> {
        let family = &*self.candidate.family;
        let level = &mut self.candidate.level;
        family.generate(rng, scratch, level)?;
        let rating = family.check(level, scratch)?;
        family.admit(&rating)?;
        let proof = Checked { family, level, rating: &rating }.proof(scratch);
        self.candidate.set_rating(rating);
        Ok(proof)
    }
}

impl<F: Make + Store + ProfileInfo> Maker for FamilyMaker<F>
where
    Parsed<F>: AnyLevel,
{
    fn make(&mut self, rng: &mut Rng) -> Result<Proof, Flaw> {
        // A maker lasts for one batch only. The thread's scratch outlives it, and so need not grow again.
        with_scratch(|scratch: &mut F::Scratch| {
            // Whatever has used the scratch since the last candidate is not this one's work.
            self.candidate.family.take_work(scratch, 0);
            let proven = self.prove(rng, scratch);
            self.work = self.candidate.family.take_work(scratch, rng.draws());
            self.proof = proven.as_ref().ok().copied();
            proven
        })
    }

    fn work(&self) -> u64 {
        self.work
    }

    fn level(&self) -> &dyn AnyLevel {
        debug_assert!(self.proof.is_some(), "only a proven candidate is looked at");
        &self.candidate
    }

    fn write_body(&self, seed: &str, out: &mut Vec<u8>) {
        let proof = self.proof.as_ref().expect("only a proven candidate is written");
        let rating = self.candidate.rating().expect("a proven candidate has its rating");
        let checked = Checked { family: &*self.candidate.family, level: &self.candidate.level, rating };
        checked.write_body(proof, seed, out);
    }
}
