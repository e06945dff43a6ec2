//! A level's line in a pack: `{"number":1,` and then its body, `"id":…,"seed":…,"score":…,…}`.
//!
//! Workers write bodies before the order, and so the number, is known.

use serde::Deserialize;

use crate::base::id::LevelId;
use crate::base::score::Score;
use crate::families::engine::{Proof, Worker};
use crate::family::Flaw;
use crate::profile::Profile;

/// The members that every family's records have.
#[derive(Debug, Clone, Copy, Deserialize)]
pub(crate) struct Record<'a> {
    pub number: u64,
    pub id: LevelId,
    pub seed: &'a str,
    pub score: Score,
    /// As stored. [`effort_with`](Self::effort_with) also serves older records.
    pub effort: Option<Score>,
    /// The whole line, without its newline.
    #[serde(skip)]
    pub line: &'a [u8],
}

impl<'a> Record<'a> {
    pub(crate) fn parse(line: &'a [u8]) -> Result<Self, Flaw> {
        let text = std::str::from_utf8(line).map_err(Flaw::broken)?;
        Ok(Self { line, ..serde_json::from_str(text).map_err(Flaw::broken)? })
    }

    /// Its effort, which is worked out if it was stored before its family had one.
    pub(crate) fn effort_with(
        &self,
        profile: &Profile,
        worker: &mut dyn Worker,
    ) -> Result<Option<Score>, Flaw> {
        if self.effort.is_none() && profile.kind().has_effort {
            worker.effort(self.line)
        } else {
            Ok(self.effort)
        }
    }

    /// Checks the level, and that its id is its own. With `same_scoring`, its rating must hold too.
    pub(crate) fn prove(&self, worker: &mut dyn Worker, same_scoring: bool) -> Result<Proof, Flaw> {
        let proof = worker.prove(self.line, same_scoring)?;
        let misstated = |what, stored, found| {
            Flaw::broken(format_args!("its {what} is {stored}, but rating it gives {found}"))
        };
        if proof.id != self.id {
            Err(Flaw::broken(format_args!("its content has the id {}", proof.id)))
        } else if same_scoring && proof.score != self.score {
            Err(misstated("score", self.score, proof.score))
        } else if let Some(effort) = self.effort.filter(|_| same_scoring && self.effort != proof.effort) {
            Err(misstated("effort", effort, proof.effort.unwrap_or_default()))
        } else {
            Ok(proof)
        }
    }

    pub(crate) fn body(&self) -> &'a [u8] {
        &self.line[memchr::memmem::find(self.line, br#""id":"#).unwrap_or(0)..]
    }
}

pub(crate) fn write_start(number: u64, out: &mut Vec<u8>) {
    out.extend_from_slice(br#"{"number":"#);
    out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
    out.push(b',');
}

/// `members` are the family's own.
pub(crate) fn write_body(
    proof: &Proof,
    write_seed: impl FnOnce(&mut Vec<u8>),
    members: &[u8],
    out: &mut Vec<u8>,
) {
    out.extend_from_slice(br#""id":""#);
    proof.id.write_to(out);
    out.extend_from_slice(br#"","seed":""#);
    write_seed(out);
    out.extend_from_slice(br#"","score":"#);
    proof.score.write_to(out);
    if let Some(effort) = proof.effort {
        out.extend_from_slice(br#","effort":"#);
        effort.write_to(out);
    }
    out.push(b',');
    out.extend_from_slice(members);
    out.push(b'}');
}
