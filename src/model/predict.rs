//! A model, and the seconds that it gives.

use super::figures::{Figures, Source};
use crate::base::error::{Error, Result, suggestion};
use crate::base::score::Score;
use crate::pack::profile::Profile;
use crate::puzzle::metrics::Measures;

/// Predictions stay between a hundredth of a second and this, which is 11 days.
pub(super) const MAX_SECONDS: f64 = 1e6;

/// A typical player's seconds for the levels of one family.
#[derive(Debug, Clone)]
pub(crate) struct Model {
    pub(super) name: String,
    pub(super) family: String,
    pub(super) scoring_revision: u32,
    /// For a level whose every figure is typical.
    pub(super) seconds: f64,
    pub(super) terms: Vec<Term>,
}

/// The factor that one figure contributes. It is 1 at the typical value.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Term {
    pub figure: String,
    pub typical: f64,
    pub shape: Shape,
    /// The lowest and the highest value among the levels that were played.
    pub range: Option<[f64; 2]>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Shape {
    /// `((1 + value) / (1 + typical)) ^ power`, which is tame enough to go on beyond the range.
    Power(f64),
    /// So many percent longer for every `per` more. That compounds, so it stops at the range's ends.
    Percent { percent: f64, per: f64 },
}

impl Term {
    fn log_factor(&self, value: f64) -> f64 {
        match self.shape {
            Shape::Power(power) => power * (log_size(value) - log_size(self.typical)),
            Shape::Percent { percent, per } => {
                let value = self.range.map_or(value, |[low, high]| value.clamp(low, high));
                libm::log1p(percent / 100.0) * (value - self.typical) / per
            }
        }
    }
}

/// The scale on which a power of a figure is a straight line.
pub(crate) fn log_size(value: f64) -> f64 {
    libm::log1p(value.max(0.0))
}

impl Model {
    /// What messages call it.
    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// The name of the family that it was fitted to.
    pub(crate) fn family(&self) -> &str {
        &self.family
    }

    /// Checks that the model fits the profile's family. The result serves all profiles of that family.
    pub(crate) fn predictor(&self, profile: &Profile) -> Result<Predictor> {
        let refuse = |cause: String| Error::input(cause).in_file(&self.name);
        let kind = profile.kind();
        if self.family != kind.name {
            return Err(refuse(format!(
                "the model is for {} levels, but `{}` makes {} levels",
                self.family,
                profile.id(),
                kind.name
            )));
        } else if self.scoring_revision != kind.scoring_revision {
            return Err(refuse(format!(
                "the model was fitted to scoring revision {}, and this packgen rates {} levels by revision {}; \
                 calibrate again with the same plays",
                self.scoring_revision, kind.name, kind.scoring_revision
            )));
        }
        let sources = Source::all(profile);
        let bind = |term: &Term| match sources.iter().find(|(name, _)| *name == term.figure) {
            Some(&(_, source)) => Ok((source, term.clone())),
            None => {
                let advice = suggestion(&term.figure, sources.iter().map(|(name, _)| name));
                Err(refuse(format!("{} levels have no figure `{}`; {advice}", kind.name, term.figure)))
            }
        };
        Ok(Predictor { seconds: self.seconds, terms: self.terms.iter().map(bind).collect::<Result<_>>()? })
    }
}

/// A model that is known to fit its family.
#[derive(Debug, Clone)]
pub(crate) struct Predictor {
    seconds: f64,
    terms: Vec<(Source, Term)>,
}

impl Predictor {
    /// The same on every platform.
    pub(crate) fn seconds(&self, score: Score, effort: Option<Score>, measures: &Measures) -> Score {
        let factors =
            self.terms.iter().map(|(source, term)| term.log_factor(source.value(score, effort, measures)));
        let seconds = self.seconds * libm::exp(factors.sum());
        Score::from_hundredths((100.0 * seconds).round().clamp(1.0, 100.0 * MAX_SECONDS) as u32)
    }

    pub(crate) fn seconds_of(&self, Figures { score, effort, measures }: &Figures) -> Score {
        self.seconds(*score, *effort, measures)
    }

    /// If not, [`seconds`](Self::seconds) takes empty measures, which spares measuring the level.
    pub(crate) fn needs_measures(&self) -> bool {
        self.terms.iter().any(|(source, _)| !matches!(source, Source::Score | Source::Effort))
    }

    /// The first figure in which a level lies outside all that were played.
    pub(crate) fn unseen_figure(&self, Figures { score, effort, measures }: &Figures) -> Option<&str> {
        let is_outside = |(source, term): &&(Source, Term)| {
            let value = source.value(*score, *effort, measures);
            term.range.is_some_and(|[low, high]| value < low || value > high)
        };
        self.terms.iter().find(is_outside).map(|(_, term)| term.figure.as_str())
    }
}
