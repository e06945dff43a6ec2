//! Writes and reads a profile in a pack's header, for `#[serde(with)]`.
//!
//! `Profile` does not implement serde's traits, because that would make this form part of the public API.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::Value;

use super::{Profile, Stored, check_name};
use crate::base::error::{Cause, Error, Result};
use crate::families;

pub(crate) fn serialize<S: Serializer>(profile: &Profile, serializer: S) -> Result<S::Ok, S::Error> {
    profile.0.stored.serialize(serializer)
}

pub(crate) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Profile, D::Error> {
    restore(Stored::deserialize(deserializer)?).map_err(de::Error::custom)
}

/// The error for a stored profile that has a parameter or a column which a later release added.
pub(crate) fn newer_part(stored: &Value) -> Option<Error> {
    let error = restore(Stored::deserialize(stored).ok()?).err()?;
    (error.cause() == Cause::Newer).then_some(error)
}

fn restore(mut stored: Stored) -> Result<Profile> {
    check_name(&stored.id)?;
    let kind = families::named(&stored.family)?;
    let params =
        stored.params.as_object().ok_or_else(|| Error::input("the profile's `params` is no object"))?;
    let known = (kind.param_keys)();
    if let Some(key) = params.keys().find(|key| !known.contains(&key.as_str())) {
        return Err(newer(format_args!("the parameter {key:?}")));
    }
    let conditions = std::mem::take(&mut stored.conditions);
    let profile = Profile::start(stored, kind, Vec::new()).map_err(|bad| {
        Error::input(format!("`{}`: {}", bad.key.as_deref().unwrap_or("params"), bad.message))
    })?;
    if conditions.is_empty() {
        return Ok(profile);
    }
    let columns = profile.all_columns();
    if let Some(condition) = conditions.iter().find(|condition| columns.named(condition.column()).is_err()) {
        return Err(newer(format_args!("the condition `{condition}`")));
    }
    profile.with_conditions(conditions)
}

fn newer(part: impl std::fmt::Display) -> Error {
    Error::failed(format!("the profile has {part}, which takes a newer packgen")).because(Cause::Newer)
}
