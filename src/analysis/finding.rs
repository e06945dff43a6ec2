//! Something that stands out in a report or a tuning run.

use std::fmt;

use serde::Serialize;

/// Whether a [`Finding`] asks for action.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FindingLevel {
    /// A designer should look at it, and will probably change something.
    Check,
    /// It is only worth knowing.
    Note,
}

/// Something that stands out. Programs go by its [`kind`](Self::kind), which has the figures. The
/// sentences are for people, and their wording may change.
///
/// It displays as one line, such as `check: The ramp of …`.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Finding<K> {
    /// What was found. In JSON, `kind` is the variant's name in snake_case, beside its fields.
    #[serde(flatten)]
    pub kind: K,
    /// Whether it asks for action.
    pub level: FindingLevel,
    /// The name of the pack that it is about, if it is about one pack.
    pub pack: Option<String>,
    /// What was found, as a sentence. Backticks mark names and keys.
    pub message: String,
    /// For a check, what to change.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub advice: Option<String>,
}

/// The level and the sentences that go with one kind of finding.
pub(super) struct Wording {
    level: FindingLevel,
    message: String,
    advice: Option<String>,
}

impl Wording {
    pub(super) fn check(message: String, advice: impl Into<String>) -> Self {
        Self { level: FindingLevel::Check, message, advice: Some(advice.into()) }
    }

    pub(super) fn note(message: String) -> Self {
        Self { level: FindingLevel::Note, message, advice: None }
    }

    pub(super) fn of<K>(self, kind: K, pack: Option<&str>) -> Finding<K> {
        Finding {
            kind,
            level: self.level,
            pack: pack.map(str::to_owned),
            message: self.message,
            advice: self.advice,
        }
    }
}

impl<K> Finding<K> {
    /// The message, and then the advice if there is any.
    pub(super) fn sentences(&self) -> String {
        match &self.advice {
            Some(advice) => format!("{} {advice}", self.message),
            None => self.message.clone(),
        }
    }
}

impl<K> fmt::Display for Finding<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let level = match self.level {
            FindingLevel::Check => "check",
            FindingLevel::Note => "note",
        };
        write!(f, "{level}: {}", self.sentences())
    }
}
