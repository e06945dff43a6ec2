//! A level's difficulty as an exact decimal.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// How hard a level is; higher is harder. Scores compare only within one family.
///
/// It counts hundredths, so that it prints, sorts and compares alike on every platform.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(u32);

impl Score {
    pub(crate) const fn from_hundredths(hundredths: u32) -> Self {
        Self(hundredths)
    }

    pub(crate) const fn hundredths(self) -> u32 {
        self.0
    }

    /// The number that JSON readers see.
    pub fn as_f64(self) -> f64 {
        f64::from(self.0) / 100.0
    }
}

impl fmt::Display for Score {
    /// Writes one or two decimals, as JSON does.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = format!("{}.{:02}", self.0 / 100, self.0 % 100);
        f.pad(text.strip_suffix('0').unwrap_or(&text))
    }
}

impl Serialize for Score {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.as_f64())
    }
}

impl<'de> Deserialize<'de> for Score {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = f64::deserialize(deserializer)?;
        let score = Self((number * 100.0).round() as u32);
        if score.as_f64() == number {
            Ok(score)
        } else {
            Err(de::Error::custom(format!(
                "{number} is no score: scores are 0 or more, with at most two decimals"
            )))
        }
    }
}
