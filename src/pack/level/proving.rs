//! Holds a stored level to its rules, and to all that its record says of it.

use serde_json::{Map, Value};

use super::Level;
use crate::base::error::Result;
use crate::families::Proof;
use crate::puzzle::Flaw;

impl Level {
    /// Proves the level again: it keeps every rule of its profile, and its id is that of its content.
    /// Scores are left to [`Pack::verify`](crate::Pack::verify), which knows their revision.
    ///
    /// # Errors
    /// With [`Cause::BrokenLevel`](crate::Cause::BrokenLevel) and the rule that it breaks.
    pub fn verify(&self) -> Result<()> {
        self.named(self.prove())?;
        Ok(())
    }

    /// Checks the level, and that its id is its own.
    pub(crate) fn prove(&self) -> Result<Proof, Flaw> {
        let proof = self.parsed()?.prove()?;
        if proof.id != self.id {
            return Err(Flaw::broken(format_args!("its content has the id {}", proof.id)));
        }
        Ok(proof)
    }

    /// Like [`prove`](Self::prove), for a level of this scoring revision, whose rating must hold too.
    pub(crate) fn prove_with_rating(&self) -> Result<Proof, Flaw> {
        let proof = self.prove()?;
        let body = self.parsed()?.rewrite(&proof, &self.seed)?;
        let misstated = |what, stored, found| {
            Flaw::broken(format_args!("its {what} is {stored}, but rating it gives {found}"))
        };
        if proof.score != self.score {
            return Err(misstated("score", self.score, proof.score));
        }
        if let Some(effort) = self.effort.filter(|_| self.effort != proof.effort) {
            return Err(misstated("effort", effort, proof.effort.unwrap_or_default()));
        }
        if !self.line.as_bytes().ends_with(&body) {
            compare_members(self.line.as_bytes(), &[b"{", &body[..]].concat())?;
        }
        Ok(proof)
    }
}

/// Holds a stored record to the one that this release would write. A member that only one of them
/// has was added in some release, and is no fault.
fn compare_members(stored: &[u8], rewritten: &[u8]) -> Result<(), Flaw> {
    let parse = |json| serde_json::from_slice::<Map<String, Value>>(json).map_err(Flaw::broken);
    let stored = parse(stored)?;
    for (key, found) in parse(rewritten)? {
        if let Some(claimed) = stored.get(&key).filter(|&claimed| *claimed != found) {
            return Err(Flaw::broken(format_args!(
                "its `{key}` is {claimed}, but checking it gives {found}"
            )));
        }
    }
    Ok(())
}
