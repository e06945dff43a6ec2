//! A parsed level of any family.

use std::any::Any;

use serde::Serialize;
use serde_json::Value;

use super::proof::{Checked, Proof};
use crate::base::id::LevelId;
use crate::base::language::Language;
use crate::base::score::Score;
use crate::base::scratch::with_scratch;
use crate::puzzle::{ExportContext, Flaw, Make, Measure, Parsed, ProfileInfo, Show, Store};

/// A level's hooks, and what follows for every family from `Make` and `Store`.
pub(crate) trait AnyLevel: Show + Measure + Send + Sync {
    /// Checks the level against the rules of its profile.
    fn prove(&self) -> Result<Proof, Flaw>;

    /// Holds the level to the profile's demands on its rating, and returns the body of the record
    /// that this release would write for it.
    fn rewrite(&self, proof: &Proof, seed: &str) -> Result<Vec<u8>, Flaw>;

    /// What it shares with its isomorphs, whether or not the profile refuses those.
    #[cfg(feature = "authoring")]
    fn class(&self) -> Option<u64>;

    /// The family's own type of the full level.
    fn puzzle(&self, context: &ExportContext) -> Result<Box<dyn Any>, Flaw>;

    /// Appends the full level as JSON.
    fn write_full(&self, common: &Common, out: &mut Vec<u8>) -> Result<(), Flaw>;
}

/// The members that the full levels of all families have.
#[derive(Serialize)]
pub(crate) struct Common<'a> {
    pub id: LevelId,
    pub number: u64,
    pub seed: &'a str,
    pub family: &'a str,
    pub score: Score,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub effort: Option<Score>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub date: Option<&'a str>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub tags: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replaces: Option<LevelId>,
    #[serde(skip)]
    pub context: ExportContext<'a>,
    /// The language of the way to the solution, if that is to follow the family's members.
    #[serde(skip)]
    pub steps_in: Option<Language>,
}

#[derive(Serialize)]
struct Full<'a, Own> {
    #[serde(flatten)]
    common: &'a Common<'a>,
    #[serde(flatten)]
    own: Own,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<Value>,
}

impl<F: Make + Store + ProfileInfo> AnyLevel for Parsed<F>
where
    Self: Show + Measure,
{
    fn prove(&self) -> Result<Proof, Flaw> {
        let checked = Checked { family: &*self.family, level: &self.level, rating: self.rating()? };
        Ok(with_scratch(|scratch| checked.proof(scratch)))
    }

    fn rewrite(&self, proof: &Proof, seed: &str) -> Result<Vec<u8>, Flaw> {
        let rating = self.rating()?;
        self.family.admit(rating)?;
        let mut body = Vec::with_capacity(1024);
        Checked { family: &*self.family, level: &self.level, rating }.write_body(proof, seed, &mut body);
        Ok(body)
    }

    #[cfg(feature = "authoring")]
    fn class(&self) -> Option<u64> {
        with_scratch(|scratch| self.family.class(&self.level, scratch))
    }

    fn puzzle(&self, context: &ExportContext) -> Result<Box<dyn Any>, Flaw> {
        Ok(Box::new(self.family.export(&self.level, context)?))
    }

    fn write_full(&self, common: &Common, out: &mut Vec<u8>) -> Result<(), Flaw> {
        let own = self.family.export(&self.level, &common.context)?;
        let steps = common.steps_in.and_then(|language| self.steps(language));
        serde_json::to_writer(out, &Full { common, own, steps }).map_err(Flaw::broken)
    }
}
