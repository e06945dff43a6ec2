//! A level's line in a pack: `{"number":1,`, what else is said of its place, and then its body,
//! `"id":…,"seed":…,"score":…,…}`.
//!
//! Workers write bodies before their places are known, and no update ever changes a body.

use serde::Deserialize;

use crate::base::id::LevelId;
use crate::base::score::Score;
use crate::families::engine::{Proof, Worker};
use crate::pack::profile::Profile;
use crate::puzzle::Flaw;

const BODY_START: &[u8] = br#""id":"#;

/// Those of the generator and of the score.
pub(crate) type Revisions = [u32; 2];

/// The members that every family's records have.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Record<'a> {
    pub number: u64,
    /// The position of its segment in the header. Its pack fills this in.
    #[serde(skip)]
    pub segment: usize,
    #[serde(rename = "segment")]
    pub stated_segment: Option<usize>,
    pub date: Option<&'a str>,
    pub replaces: Option<LevelId>,
    /// What a model said when it placed the level.
    pub predicted_seconds: Option<Score>,
    /// If they are not its segment's.
    pub revisions: Option<Revisions>,
    pub id: LevelId,
    pub seed: &'a str,
    pub score: Score,
    /// As stored. [`effort_with`](Self::effort_with) also serves older records.
    pub effort: Option<Score>,
    /// The whole line, without its newline.
    #[serde(skip)]
    pub line: &'a [u8],
}

/// What a record says before its body that does not follow from its number and segment.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Marks {
    pub replaces: Option<LevelId>,
    pub predicted_seconds: Option<Score>,
    pub revisions: Option<Revisions>,
}

impl Marks {
    /// Appends each member with a comma after it.
    pub(crate) fn write_to(self, out: &mut Vec<u8>) {
        if let Some(id) = self.replaces {
            out.extend(format!(r#""replaces":"{id}","#).bytes());
        }
        if let Some(seconds) = self.predicted_seconds {
            out.extend(format!(r#""predictedSeconds":{seconds},"#).bytes());
        }
        if let Some([generator, scoring]) = self.revisions {
            out.extend(format!(r#""revisions":[{generator},{scoring}],"#).bytes());
        }
    }
}

impl<'a> Record<'a> {
    /// The id in a line as packgen writes it, without a look at the rest.
    pub(crate) fn peek_id(line: &[u8]) -> Option<LevelId> {
        let value = &line[memchr::memmem::find(line, BODY_START)? + BODY_START.len()..];
        let text = value.strip_prefix(b"\"")?.split(|&byte| byte == b'"').next()?;
        LevelId::parse(std::str::from_utf8(text).ok()?)
    }

    pub(crate) fn parse(line: &'a [u8]) -> Result<Self, Flaw> {
        std::str::from_utf8(line).map_err(Flaw::broken)?;
        Ok(Self { line, ..serde_json::from_slice(line).map_err(Flaw::broken)? })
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
        &self.line[memchr::memmem::find(self.line, BODY_START).unwrap_or(0)..]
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
