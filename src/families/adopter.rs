//! Turns foreign levels of any family into proven ones.

use std::sync::Arc;

use serde_json::Value;

use super::engine::{Proof, Whole, conclude};
use crate::puzzle::Flaw;

/// A foreign level that has passed the checker.
pub(crate) struct Adopted<'a> {
    /// Those of a profile under which it verifies.
    pub params: &'a Arc<Value>,
    /// Always with the class, if the family has classes.
    pub proof: Proof,
    /// The family's members of its record.
    pub members: &'a [u8],
}

/// One thread's working memory for importing.
pub(crate) trait Adopter {
    fn adopt(&mut self, text: &str) -> Result<Adopted<'_>, Flaw>;
}

pub(super) fn new<F: Whole>() -> Box<dyn Adopter> {
    Box::new(FamilyAdopter::<F> { started: None, scratch: Default::default(), members: Vec::new() })
}

struct FamilyAdopter<F: Whole> {
    /// The last level's parameters, which the next one most likely shares.
    started: Option<(Arc<Value>, F)>,
    scratch: F::Scratch,
    members: Vec<u8>,
}

impl<F: Whole> Adopter for FamilyAdopter<F> {
    fn adopt(&mut self, text: &str) -> Result<Adopted<'_>, Flaw> {
        let (params, level) = F::adopt(text, &mut self.scratch)?;
        let stored = serde_json::to_value(&params).map_err(Flaw::broken)?;
        let started = match self.started.take().filter(|(last, _)| **last == stored) {
            Some(started) => started,
            None => (Arc::new(stored), F::new(&params).map_err(|error| Flaw::Broken(error.message))?),
        };
        let (params, family) = self.started.insert(started);
        let rating = family.check(&level, &mut self.scratch)?;
        family.admit(&rating)?;
        let mut proof = conclude(family, &level, &rating, &mut self.scratch, &mut self.members);
        proof.class = proof.class.or_else(|| family.class(&level, &mut self.scratch));
        Ok(Adopted { params, proof, members: &self.members })
    }
}
