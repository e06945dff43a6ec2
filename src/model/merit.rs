//! How far a fitted model can be trusted.

use serde::Serialize;

/// How well a model predicted the times of levels that it was not fitted to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Merit {
    /// It orders levels better than the score and the effort do, by more than chance.
    Better,
    /// It follows the players' times, but no more closely than the score or the effort.
    NoBetter,
    /// Its agreement with the players' times could be chance.
    Unrelated,
    /// Fewer than 50 levels were played, which is too few to judge it.
    TooFew,
}

impl Merit {
    pub(super) const ALL: [Self; 4] = [Self::Better, Self::NoBetter, Self::Unrelated, Self::TooFew];

    /// The name in a model's file and in JSON, such as `no_better`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Better => "better",
            Self::NoBetter => "no_better",
            Self::Unrelated => "unrelated",
            Self::TooFew => "too_few",
        }
    }
}
