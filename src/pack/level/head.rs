//! Writes the head of a record: the members before `id`, which say where a level stands and not what it is.

use serde::{Deserialize, Serialize};

use super::record::Revisions;
use crate::base::id::LevelId;
use crate::base::score::Score;
use crate::pack::day::Day;

/// The fields are in the order in which a record has them.
#[derive(Debug, Default, Serialize)]
pub(crate) struct RecordHead<'a> {
    pub number: u64,
    /// The position of its segment in the header. It is stated only if the segments interleave.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub segment: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub date: Option<Day>,
    #[serde(flatten)]
    pub marks: Marks,
    #[serde(flatten)]
    pub of_shard: ShardMembers<'a>,
}

/// The members of a head that stay with a level when it gets another number.
#[derive(Debug, Clone, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Marks {
    /// What the designer calls it, such as `boss`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<String>,
    /// The retired level whose place it took.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replaces: Option<LevelId>,
    /// What a model said when it placed the level.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub predicted_seconds: Option<Score>,
    /// They are stated only if they are not those of its segment.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub revisions: Option<Revisions>,
}

/// What a shard's record says so that `merge` need not prove the level or make the candidates before it again.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct ShardMembers<'a> {
    /// The rejected candidates since the level before.
    #[serde(borrow, skip_serializing_if = "Option::is_none")]
    pub skipped: Option<&'a str>,
    /// The level's parts that meet the soft goal, and all its parts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal: Option<(u32, u32)>,
    /// The hash that it shares with its isomorphs, if the profile refuses those.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub class: Option<u64>,
}

impl RecordHead<'_> {
    /// A head with nothing but a number.
    pub(crate) fn numbered(number: u64) -> Self {
        Self { number, ..Self::default() }
    }

    /// Appends a whole record without a newline: this head, and then `body`, which ends with the closing brace.
    pub(crate) fn write_record(&self, body: &[u8], out: &mut Vec<u8>) {
        serde_json::to_writer(&mut *out, self).expect("a head is a struct of numbers and text");
        // The object goes on with the body, so its closing brace becomes a comma.
        out.pop();
        out.push(b',');
        out.extend_from_slice(body);
    }
}
