//! The five grades of difficulty.

use std::ops::RangeInclusive;

use crate::base::language::{Language, key};
use crate::base::score::Score;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Grade {
    Easy,
    Medium,
    Hard,
    Expert,
    /// It needs forcing chains.
    Extreme,
}

impl Grade {
    pub(crate) const ALL: [Self; 5] = [Self::Easy, Self::Medium, Self::Hard, Self::Expert, Self::Extreme];

    /// The lowest and the highest score of the grade. Steps score in tenths, so none falls between two
    /// grades.
    pub(crate) fn scores(self) -> RangeInclusive<Score> {
        let [lowest, highest] = match self {
            Self::Easy => [0, 140],
            Self::Medium => [150, 240],
            Self::Hard => [250, 490],
            Self::Expert => [500, 790],
            Self::Extreme => [800, u32::MAX],
        };
        Score::from_hundredths(lowest)..=Score::from_hundredths(highest)
    }

    /// The highest grade whose lowest score this one reaches.
    pub(crate) fn of(score: Score) -> Self {
        Self::ALL.into_iter().rfind(|grade| *grade.scores().start() <= score).unwrap_or(Self::Easy)
    }

    /// The grade of all these scores, if they have only one.
    pub(crate) fn of_all(scores: &RangeInclusive<Score>) -> Option<Self> {
        let lowest = Self::of(*scores.start());
        (lowest == Self::of(*scores.end())).then_some(lowest)
    }

    pub(crate) fn word(self, language: Language) -> &'static str {
        language.text(match self {
            Self::Easy => key!("grade.easy"),
            Self::Medium => key!("grade.medium"),
            Self::Hard => key!("grade.hard"),
            Self::Expert => key!("grade.expert"),
            Self::Extreme => key!("grade.extreme"),
        })
    }
}
