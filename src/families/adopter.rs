//! Reads, proves and rates an imported level of any family.

use std::sync::Arc;

use serde_json::Value;

use super::proof::{Checked, Proof};
use crate::puzzle::{Flaw, Import, Make, ProfileInfo, Store};

/// What stands for the seed of a level that packgen did not make.
pub(crate) const IMPORTED_SEED: &str = "imported";

/// An imported level that has passed the checker.
pub(crate) struct Adopted {
    /// The parameters of a profile under which it verifies.
    pub params: Arc<Value>,
    /// Its `class` is always set if the family has classes, because an import refuses isomorphs.
    pub proof: Proof,
    /// The body of its record.
    pub body: Vec<u8>,
}

/// One thread's working memory for importing.
pub(crate) trait Adopter {
    fn adopt(&mut self, text: &str) -> Result<Adopted, Flaw>;
}

pub(super) fn new<F: Make + Store + ProfileInfo + Import>() -> Box<dyn Adopter> {
    Box::new(FamilyAdopter::<F> { last: None, scratch: Box::default() })
}

struct FamilyAdopter<F: Make> {
    /// The last level's parameters and the family that was set up for them. Setting up takes time, and
    /// the next level most likely has the same parameters.
    last: Option<(Arc<Value>, F)>,
    scratch: Box<F::Scratch>,
}

impl<F: Make + Store + ProfileInfo + Import> Adopter for FamilyAdopter<F> {
    fn adopt(&mut self, text: &str) -> Result<Adopted, Flaw> {
        let (params, level) = F::adopt(text, &mut self.scratch)?;
        let stored = serde_json::to_value(&params).map_err(Flaw::broken)?;
        let started = match self.last.take().filter(|(last, _)| **last == stored) {
            Some(started) => started,
            None => (Arc::new(stored), F::new(&params).map_err(|error| Flaw::Broken(error.message))?),
        };
        let (params, family) = &*self.last.insert(started);
        let rating = family.check(&level, &mut self.scratch)?;
        family.admit(&rating)?;
        let checked = Checked { family, level: &level, rating: &rating };
        let mut proof = checked.proof(&mut self.scratch);
        proof.class = proof.class.or_else(|| family.class(&level, &mut self.scratch));
        let mut body = Vec::new();
        checked.write_body(&proof, IMPORTED_SEED, &mut body);
        Ok(Adopted { params: Arc::clone(params), proof, body })
    }
}
