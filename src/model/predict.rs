//! A model, and the seconds that it predicts.

use std::borrow::Cow;

use super::figures::Figures;
use super::merit::Merit;
use crate::base::error::{Error, Result, suggestion};
use crate::base::score::Score;
use crate::families::AnyLevel;
use crate::pack::conditions::{Column, ColumnSource};
use crate::pack::level::Level;
use crate::pack::profile::Profile;
use crate::puzzle::Flaw;
use crate::puzzle::metrics::Measures;

/// Predictions stay between a hundredth of a second and this, which is 11 days.
pub(super) const MAX_SECONDS: f64 = 1e6;

/// Predicts how many seconds a typical player takes for a level of one family.
///
/// A prediction is the time of a typical level, multiplied by one factor for each figure of the
/// level that was found to matter, such as its number of blanks.
#[derive(Debug, Clone)]
pub struct Model {
    /// The file that it was read from, for messages.
    pub(super) name: String,
    pub(super) family: String,
    pub(super) scoring_revision: u32,
    pub(super) merit: Option<Merit>,
    /// The time of a level in which every figure has its typical value.
    pub(super) seconds: f64,
    pub(super) terms: Vec<Term>,
}

/// The factor that one figure contributes. It is 1 at the typical value.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Term {
    pub figure: String,
    pub typical: f64,
    pub formula: Formula,
    /// The lowest and the highest value among the levels that were played.
    pub range: Option<[f64; 2]>,
}

/// How a term turns the value of its figure into a factor.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Formula {
    /// `((1 + value) / (1 + typical)) ^ power`. This grows slowly enough to apply beyond the range too.
    Power(f64),
    /// The time grows by `percent` whenever the value grows by `per`. This is exponential, so a value
    /// beyond the range counts as the nearest end of the range.
    Percent { percent: f64, per: f64 },
}

impl Term {
    fn log_factor(&self, value: f64) -> f64 {
        match self.formula {
            Formula::Power(power) => power * (log_size(value) - log_size(self.typical)),
            Formula::Percent { percent, per } => {
                let value = self.range.map_or(value, |[low, high]| value.clamp(low, high));
                libm::log1p(percent / 100.0) * (value - self.typical) / per
            }
        }
    }
}

/// `ln(1 + value)`. Against this, the logarithm of a [`Formula::Power`] is a straight line.
pub(crate) fn log_size(value: f64) -> f64 {
    libm::log1p(value.max(0.0))
}

impl Model {
    /// What messages call the model.
    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// The name of the puzzle family that the model is for, such as `sudoku`.
    pub fn family(&self) -> &str {
        &self.family
    }

    /// How far the model can be trusted. It is `None` if the file does not say, as in a model that
    /// was written by hand.
    pub fn merit(&self) -> Option<Merit> {
        self.merit
    }

    /// The seconds that a typical player takes for `level`. The result is the same on every platform.
    ///
    /// # Errors
    /// If the model is for another family or for a scoring revision that this packgen does not know,
    /// if it names a figure that the family does not have, or if the level is broken.
    pub fn predict(&self, level: &Level) -> Result<f64> {
        let predictor = self.predictor(level.profile())?;
        let current = level.named(Figures::rated_again(level))?;
        let figures = level.named(level.parsed().and_then(|parsed| predictor.inputs(parsed, &current)))?;
        Ok(predictor.seconds_of(&figures).as_f64())
    }

    /// Checks that the model is good enough to order the levels of a release.
    ///
    /// # Errors
    /// If its merit is [`Merit::Unrelated`] or [`Merit::TooFew`].
    pub fn check_merit(&self) -> Result<()> {
        let (merit, reason) = match self.merit {
            Some(merit @ Merit::Unrelated) => (merit, "it follows the players' times no better than chance"),
            Some(merit @ Merit::TooFew) => (merit, "too few levels were played to trust it"),
            Some(Merit::Better | Merit::NoBetter) | None => return Ok(()),
        };
        let cause = format!(
            "the model's merit is `{}`: {reason}; gather more plays and calibrate again, or build without the model",
            merit.name()
        );
        Err(Error::input(cause).in_file(&self.name))
    }

    /// Checks that the model fits the profile's family. The result serves all profiles of that family.
    pub(crate) fn predictor(&self, profile: &Profile) -> Result<Predictor> {
        let refusal = |cause: String| Error::input(cause).in_file(&self.name);
        let kind = profile.kind();
        if self.family != kind.name {
            return Err(refusal(format!(
                "the model is for {} levels, but `{}` makes {} levels",
                self.family,
                profile.id(),
                kind.name
            )));
        }
        let earlier_scoring = Some(self.scoring_revision).filter(|&own| own != kind.scoring_revision);
        if earlier_scoring.is_some_and(|own| !profile.info().earlier_scorings().contains(&own)) {
            return Err(refusal(format!(
                "the model was fitted to scoring revision {}, and this packgen rates {} levels by revision {}; \
                 calibrate again with the same plays",
                self.scoring_revision, kind.name, kind.scoring_revision
            )));
        }
        let columns = profile.columns();
        let mut terms = Vec::new();
        for term in &self.terms {
            let Some(&Column { source, .. }) = columns.iter().find(|column| column.name == term.figure)
            else {
                let advice = suggestion(&term.figure, columns.iter().map(|column| &column.name));
                return Err(refusal(format!(
                    "{} levels have no figure `{}`; {advice}",
                    kind.name, term.figure
                )));
            };
            terms.push((source, term.clone()));
        }
        Ok(Predictor { seconds: self.seconds, terms, earlier_scoring })
    }
}

/// A model whose figures have all been found in its family, so that predicting cannot fail.
#[derive(Debug, Clone)]
pub(crate) struct Predictor {
    seconds: f64,
    terms: Vec<(ColumnSource, Term)>,
    /// The scoring revision that the model was fitted to, unless that is the current one.
    earlier_scoring: Option<u32>,
}

impl Predictor {
    /// The figures to predict from. They are the level's `current` ones, unless the model was fitted to an
    /// earlier scoring revision. Its terms then hold only for the figures of that revision.
    pub(crate) fn inputs<'a>(
        &self,
        level: &dyn AnyLevel,
        current: &'a Figures,
    ) -> Result<Cow<'a, Figures>, Flaw> {
        let Some(revision) = self.earlier_scoring else { return Ok(Cow::Borrowed(current)) };
        let (score, effort, measures) = level.measure_as_of(revision)?;
        Ok(Cow::Owned(Figures { score, effort, measures }))
    }

    /// The seconds for the level with the record `line`, which has this current rating. The record is read only
    /// if the model needs more than that rating.
    pub(crate) fn seconds_of_record(
        &self,
        profile: &Profile,
        line: &[u8],
        score: Score,
        effort: Option<Score>,
    ) -> Result<Score, Flaw> {
        let (score, effort, measures) = match self.earlier_scoring {
            Some(revision) => profile.read(line)?.measure_as_of(revision)?,
            None if self.needs_measures() => (score, effort, profile.read(line)?.measure()?),
            None => (score, effort, Measures::default()),
        };
        Ok(self.seconds_of(&Figures { score, effort, measures }))
    }

    /// `figures` are the level's [`inputs`](Self::inputs).
    pub(crate) fn seconds_of(&self, figures: &Figures) -> Score {
        let log_factors = self.terms.iter().map(|(source, term)| term.log_factor(figures.value(*source)));
        let seconds = self.seconds * libm::exp(log_factors.sum());
        Score::from_hundredths((100.0 * seconds).round().clamp(1.0, 100.0 * MAX_SECONDS) as u32)
    }

    /// Whether a term reads the level's measures.
    pub(super) fn needs_measures(&self) -> bool {
        self.terms.iter().any(|(source, _)| !matches!(source, ColumnSource::Score | ColumnSource::Effort))
    }

    /// The name of the first figure whose value lies outside the range of the levels that were played.
    pub(crate) fn figure_out_of_range(&self, figures: &Figures) -> Option<&str> {
        let is_outside = |(source, term): &&(ColumnSource, Term)| {
            let value = figures.value(*source);
            term.range.is_some_and(|[low, high]| value < low || value > high)
        };
        self.terms.iter().find(is_outside).map(|(_, term)| term.figure.as_str())
    }
}
