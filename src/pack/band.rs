//! Bounds on how hard the levels of a run may be.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::base::error::{Error, Result};
use crate::base::score::Score;

/// Inclusive bounds on a level's score and effort. The default admits every level.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", try_from = "Bounds")]
pub struct Band {
    #[serde(skip_serializing_if = "Option::is_none")]
    min_score: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_score: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    min_effort: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_effort: Option<f64>,
}

/// A band as it is read, before it is checked.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Bounds {
    min_score: Option<f64>,
    max_score: Option<f64>,
    min_effort: Option<f64>,
    max_effort: Option<f64>,
}

impl TryFrom<Bounds> for Band {
    type Error = Error;

    fn try_from(bounds: Bounds) -> Result<Self> {
        Self::new(bounds.min_score, bounds.max_score)?.with_effort(bounds.min_effort, bounds.max_effort)
    }
}

impl Band {
    /// The levels whose score lies within these bounds.
    ///
    /// # Errors
    /// If a bound is not finite, or the lower is above the upper.
    pub fn new(min_score: Option<f64>, max_score: Option<f64>) -> Result<Self> {
        check("score", min_score, max_score)?;
        Ok(Self { min_score, max_score, ..Self::default() })
    }

    /// Those of its levels whose effort, in seconds, lies within these bounds.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn with_effort(self, min_effort: Option<f64>, max_effort: Option<f64>) -> Result<Self> {
        check("effort", min_effort, max_effort)?;
        Ok(Self { min_effort, max_effort, ..self })
    }

    pub(crate) fn bounds_effort(self) -> bool {
        self.min_effort.or(self.max_effort).is_some()
    }

    pub(crate) fn contains(self, score: Score, effort: Option<Score>) -> bool {
        let within = |min: Option<f64>, max: Option<f64>, value: Score| {
            min.is_none_or(|min| min <= value.as_f64()) && max.is_none_or(|max| value.as_f64() <= max)
        };
        within(self.min_score, self.max_score, score)
            && effort.map_or(!self.bounds_effort(), |effort| within(self.min_effort, self.max_effort, effort))
    }
}

fn check(what: &str, min: Option<f64>, max: Option<f64>) -> Result<()> {
    if let Some(bound) = min.into_iter().chain(max).find(|bound| !bound.is_finite()) {
        return Err(Error::input(format!("{bound} is no bound for a level's {what}")));
    }
    match min.zip(max) {
        Some((min, max)) if min > max => {
            Err(Error::input(format!("the lowest {what} {min} is above the highest, {max}")))
        }
        _ => Ok(()),
    }
}

impl fmt::Display for Band {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let range = |min: Option<f64>, max: Option<f64>| match (min, max) {
            (Some(min), Some(max)) => Some(format!("from {min} to {max}")),
            (Some(min), None) => Some(format!("from {min} up")),
            (None, Some(max)) => Some(format!("up to {max}")),
            (None, None) => None,
        };
        f.write_str(range(self.min_score, self.max_score).as_deref().unwrap_or("of all scores"))?;
        if let Some(seconds) = range(self.min_effort, self.max_effort) {
            write!(f, ", with an effort {seconds}")?;
        }
        Ok(())
    }
}
