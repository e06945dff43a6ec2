//! The text of a saved game.
//!
//! Version 1 holds the full level. In version 2, each of its members that `short` gives back is `null`.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::base::error::{Cause, Error, Result};
use crate::base::id::LevelId;
use crate::families;
use crate::puzzle::play::Move;

const VERSION: u64 = 2;

#[derive(Serialize, Deserialize)]
pub(super) struct Saved {
    version: u64,
    level: Map<String, Value>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    short: Option<Value>,
    pub moves: Vec<Move>,
    pub undone: Vec<Move>,
}

impl Saved {
    /// A game without moves. A level that its short form does not give back as it is, such as one with UUIDs of its own,
    /// keeps the members that differ.
    pub(super) fn of(full: &Value) -> Self {
        let level = full.as_object().cloned().unwrap_or_default();
        let mut saved = Self { version: VERSION, level, short: None, moves: Vec::new(), undone: Vec::new() };
        // A member that is `null` already could not be told from one that was left out.
        if !saved.level.values().any(Value::is_null) {
            saved.short = kind_of(&saved.level).ok().and_then(|kind| (kind.shorten)(full));
        }
        let Ok(derived) = saved.derived_members() else { return Self { short: None, ..saved } };
        for (key, value) in &mut saved.level {
            if derived.get(key) == Some(value) {
                *value = Value::Null;
            }
        }
        saved
    }

    pub(super) fn parse(text: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Start {
            version: u64,
        }
        let malformed = |cause: serde_json::Error| Error::input(cause).context("this is no saved game");
        if serde_json::from_slice::<Start>(text.as_bytes()).map_err(malformed)?.version > VERSION {
            return Err(Error::input("the saved game takes a newer packgen").because(Cause::Newer));
        }
        serde_json::from_slice(text.as_bytes()).map_err(malformed)
    }

    pub(super) fn to_text(&self, moves: &[Move], undone: &[Move]) -> String {
        let saved = Self {
            level: self.level.clone(),
            short: self.short.clone(),
            moves: moves.to_vec(),
            undone: undone.to_vec(),
            ..*self
        };
        serde_json::to_string(&saved).expect("a saved game is a struct of numbers, text and lists")
    }

    pub(super) fn full_level(&self) -> Result<Value> {
        let derived = self.derived_members().map_err(|error| error.context("the saved level"))?;
        let whole = |(key, value): (&String, &Value)| {
            (key.clone(), derived.get(key).filter(|_| value.is_null()).unwrap_or(value).clone())
        };
        Ok(Value::Object(self.level.iter().map(whole).collect()))
    }

    fn derived_members(&self) -> Result<Value> {
        let Some(short) = &self.short else { return Ok(Value::Null) };
        let id = self.level.get("id").and_then(Value::as_str).and_then(LevelId::parse);
        (kind_of(&self.level)?.lengthen)(short, id.map_or(0, |id| id.hash))
    }
}

pub(super) fn kind_of(full: &Map<String, Value>) -> Result<&'static families::kind::Kind> {
    let family = full.get("family").and_then(Value::as_str);
    families::named(family.ok_or_else(|| Error::input("this is no full level: it names no `family`"))?)
}
