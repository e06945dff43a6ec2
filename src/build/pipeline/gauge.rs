//! The difficulty that curves and refills go by: a model's seconds, or else the effort, or else the score.

use crate::base::score::Score;
use crate::model::Predictor;
use crate::pack::Scale;
use crate::pack::profile::Profile;
use crate::puzzle::Flaw;
use crate::puzzle::metrics::Measures;

/// A level's score and effort. A ramp sorts by it.
pub(super) type Rating = (Score, Option<Score>);

#[derive(Clone, Copy)]
pub(super) struct Gauge<'a>(pub Option<&'a Predictor>);

impl Gauge<'_> {
    pub(super) fn scale(self, profile: &Profile) -> Scale {
        Scale::of_family(profile.kind(), self.0.is_some())
    }

    /// `line` is the record of a level that this release rates so.
    pub(super) fn read(self, profile: &Profile, (score, effort): Rating, line: &[u8]) -> Result<Score, Flaw> {
        let Some(model) = self.0 else { return Ok(effort.unwrap_or(score)) };
        let measures =
            if model.needs_measures() { profile.read(line)?.measure()? } else { Measures::default() };
        Ok(model.seconds(score, effort, &measures))
    }

    /// What a level's record says of a reading. Score and effort stand there anyway.
    pub(super) fn noted(self, reading: Score) -> Option<Score> {
        self.0.map(|_| reading)
    }
}
