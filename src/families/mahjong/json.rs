//! Reads JSON that other programs wrote, and says in plain words what does not fit.

use serde::de::{self, DeserializeOwned};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::base::typed;

/// A whole number that may be written `6.0`, as engines that keep numbers as doubles do.
#[derive(Debug, Clone, Copy)]
pub(super) struct Whole<const MIN: i64, const MAX: i64>(pub i64);

impl<'de, const MIN: i64, const MAX: i64> Deserialize<'de> for Whole<MIN, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match f64::deserialize(deserializer)? {
            number if number == (number as i64).clamp(MIN, MAX) as f64 => Ok(Self(number as i64)),
            number => {
                Err(de::Error::custom(format!("expected a whole number from {MIN} to {MAX}, found {number}")))
            }
        }
    }
}

/// Why `json` is no `T`, given the `error` of the quick reader, which speaks of Rust's types.
pub(super) fn cause<T: DeserializeOwned>(json: &[u8], error: &serde_json::Error) -> String {
    match serde_json::from_slice::<Value>(json).map(|value| typed::read::<T>(&value)) {
        Ok(Err(mismatch)) => mismatch.in_words(),
        Ok(Ok(_)) => without_place(error),
        Err(syntax) => without_place(&syntax),
    }
}

/// Callers state the place in terms of the whole file.
pub(super) fn without_place(error: &serde_json::Error) -> String {
    let place = format!(" at line {} column {}", error.line(), error.column());
    error.to_string().trim_end_matches(&place).to_owned()
}
