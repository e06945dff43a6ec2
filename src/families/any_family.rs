//! A family with one profile and its types erased, so that all layers above exist once for every family.

use std::sync::Arc;

use super::any_level::AnyLevel;
use super::proof::{Checked, Proof};
use crate::base::rng::Rng;
use crate::base::scratch::with_scratch;
use crate::puzzle::{Flaw, Make, Parsed, ProfileInfo, Store};

/// A started profile of any family: its hooks, and the two ways to get its levels.
pub(crate) trait AnyFamily: ProfileInfo + Send + Sync {
    fn maker(&self) -> Box<dyn Maker + '_>;

    /// Parses a compact record.
    fn read(self: Arc<Self>, line: &[u8]) -> Result<Arc<dyn AnyLevel>, Flaw>;
}

impl<F: Make + Store + ProfileInfo> AnyFamily for F
where
    Parsed<F>: AnyLevel,
{
    fn maker(&self) -> Box<dyn Maker + '_> {
        Box::new(FamilyMaker { family: self, level: Default::default(), made: None })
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

    /// Appends the body of the record of the level that [`make`](Self::make) has just proven.
    fn write_body(&self, seed: &str, out: &mut Vec<u8>);
}

struct FamilyMaker<'a, F: Make> {
    family: &'a F,
    level: F::Level,

    made: Option<(F::Rating, Proof)>,
}

impl<F: Make + Store + ProfileInfo> Maker for FamilyMaker<'_, F> {
    fn make(&mut self, rng: &mut Rng) -> Result<Proof, Flaw> {
        self.made = None;
        // A maker lasts for one batch only. The thread's scratch outlives it, and so need not grow again.
        with_scratch(|scratch: &mut F::Scratch| {
            self.family.generate(rng, scratch, &mut self.level)?;
            let rating = self.family.check(&self.level, scratch)?;
            self.family.admit(&rating)?;
            let proof = Checked { family: self.family, level: &self.level, rating: &rating }.proof(scratch);
            self.made = Some((rating, proof));
            Ok(proof)
        })
    }

    fn write_body(&self, seed: &str, out: &mut Vec<u8>) {
        let (rating, proof) = self.made.as_ref().expect("only a proven candidate is written");
        Checked { family: self.family, level: &self.level, rating }.write_body(proof, seed, out);
    }
}
