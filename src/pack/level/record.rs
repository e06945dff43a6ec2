//! A level's line in a pack: `{"number":1,`, what else is said of its place, and then its body,
//! `"id":…,"seed":…,"score":…,…}`.
//!
//! Workers write bodies before their places are known, and no update ever changes a body.

use serde::Deserialize;

use crate::base::id::LevelId;
use crate::base::score::Score;
use crate::puzzle::Flaw;

/// Those of the generator and of the score.
pub(crate) type Revisions = [u32; 2];

/// The members that every family's records have.
#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Record<'a> {
    pub number: u64,
    /// The position of its segment in the header. Its pack fills this in.
    #[serde(skip)]
    pub segment: usize,
    #[serde(rename = "segment")]
    pub stated_segment: Option<usize>,
    pub date: Option<&'a str>,
    #[serde(default)]
    pub tags: Vec<String>,
    pub replaces: Option<LevelId>,
    /// What a model said when it placed the level.
    pub predicted_seconds: Option<Score>,
    /// If they are not its segment's.
    pub revisions: Option<Revisions>,
    pub id: LevelId,
    pub seed: &'a str,
    pub score: Score,
    /// A record that is older than its family's effort has none.
    pub effort: Option<Score>,
    /// The whole line, without its newline.
    #[serde(skip)]
    pub line: &'a [u8],
}

impl<'a> Record<'a> {
    pub(crate) fn parse(line: &'a [u8]) -> Result<Self, Flaw> {
        std::str::from_utf8(line).map_err(Flaw::broken)?;
        Ok(Self { line, ..serde_json::from_slice(line).map_err(Flaw::broken)? })
    }

    /// Its members from `id` on, with their values byte for byte, and without the opening brace.
    #[cfg(feature = "authoring")]
    pub(crate) fn body(&self) -> Vec<u8> {
        use indexmap::IndexMap;
        use serde_json::value::RawValue;

        let members: IndexMap<String, &RawValue> =
            serde_json::from_slice(self.line).expect("the line was parsed as a record");
        let body: IndexMap<_, _> = members.into_iter().skip_while(|(key, _)| key != "id").collect();
        serde_json::to_vec(&body).expect("what was read as JSON can be written").split_off(1)
    }
}

/// What the line of level `number` must start with.
pub(crate) fn write_start(number: u64, out: &mut Vec<u8>) {
    out.extend_from_slice(br#"{"number":"#);
    out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
    out.push(b',');
}
