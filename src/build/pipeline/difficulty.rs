//! The difficulty by which levels are placed: a model's seconds, or else the effort, or else the score.

use crate::base::score::Score;
use crate::families::Proof;
use crate::model::Predictor;
use crate::pack::Scale;
use crate::pack::profile::Profile;
use crate::puzzle::Flaw;

/// Sorts as a ramp does: by score, and then by effort.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ScoreAndEffort {
    pub score: Score,
    pub effort: Option<Score>,
}

impl ScoreAndEffort {
    pub(super) fn of(proof: &Proof) -> Self {
        Self { score: proof.score, effort: proof.effort }
    }
}

#[derive(Clone, Copy)]
pub(super) struct DifficultyMeasure<'a> {
    pub model: Option<&'a Predictor>,
}

impl DifficultyMeasure<'_> {
    pub(super) fn scale(self, profile: &Profile) -> Scale {
        Scale::of_family(profile.kind(), self.model.is_some())
    }

    /// The difficulty of the level whose record is `line`. `rating` must be by the current scoring revision.
    pub(super) fn of(self, profile: &Profile, rating: ScoreAndEffort, line: &[u8]) -> Result<Score, Flaw> {
        let Some(model) = self.model else { return Ok(rating.effort.unwrap_or(rating.score)) };
        model.seconds_of_record(profile, line, rating.score, rating.effort)
    }

    /// The record's `predictedSeconds`. Without a model there are none, since the record has score and effort anyway.
    pub(super) fn predicted_seconds(self, difficulty: Score) -> Option<Score> {
        self.model.is_some().then_some(difficulty)
    }
}
