//! Fits a model to packs and their plays, and measures how far it can be trusted.

use std::cmp::Reverse;

use serde::Serialize;

use super::agreement::{clearly_leads, rank_correlation};
use super::candidates::{CandidateTerms, significant};
use super::figures::Figures;
use super::fit::choose_terms;
use super::merit::Merit;
use super::plays::{LogSummary, Plays};
use super::predict::{MAX_SECONDS, Model, log_size};
use super::timings::{PlayCounts, Timings};
use crate::base::error::{Error, Result};
use crate::base::parallel::{Jobs, Progress};
use crate::pack::level::Level;
use crate::pack::profile::Profile;
use crate::pack::{Pack, Segment};

/// With fewer timed levels there is no model.
const MIN_LEVELS: u64 = 10;
/// With fewer levels, a rank correlation is uncertain by more than 0.25 either way.
pub(crate) const TRUSTED_LEVELS: u64 = 50;
/// More levels would cost time and memory, and not improve a model of eight terms.
pub(crate) const MAX_LEVELS: usize = 50_000;
/// For cross-validation, the levels are split into this many groups.
const FOLDS: usize = 5;
/// An agreement of fewer standard errors than this could be chance.
const MIN_EVIDENCE: f64 = 2.5;

/// Fits a [`Model`] to the plays of some packs.
///
/// ```no_run
/// use packgen::Pack;
/// use packgen::model::{Calibrator, Plays};
///
/// let packs = [Pack::open("game/v1/forest.jsonl.zst")?];
/// let plays = Plays::read("plays.csv")?;
/// let calibration = Calibrator::new(&packs, &plays).run()?;
/// calibration.model.check_merit()?;
/// println!("{} s", calibration.model.predict(&packs[0].level(1)?)?);
/// # Ok::<(), packgen::Error>(())
/// ```
#[must_use]
pub struct Calibrator<'a> {
    packs: &'a [Pack],
    plays: &'a Plays,
    jobs: Jobs,
    progress: Progress<'a>,
}

/// A fitted model, what it is based on, and how well it predicts.
///
/// It serialises to what `packgen calibrate --json` prints.
#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Calibration {
    /// The model, fitted to all usable plays.
    #[serde(skip)]
    pub model: Model,
    /// How the log was read.
    #[serde(flatten)]
    pub log: LogSummary,
    /// The rows that name no level of the packs.
    pub unknown: u64,
    /// The plays that were left out because only the 50,000 most played levels are used.
    pub surplus: u64,
    /// What became of the other plays.
    #[serde(flatten)]
    pub counts: PlayCounts,
    /// The rank correlation of the levels' scores with their times.
    #[serde(rename = "stock")]
    pub score_agreement: f64,
    /// The same for the levels' effort, if the family has one.
    #[serde(rename = "stockEffort", skip_serializing_if = "Option::is_none")]
    pub effort_agreement: Option<f64>,
    /// The same for the model's predictions. Each level is predicted by a fit to other levels.
    #[serde(rename = "fitted")]
    pub model_agreement: f64,
    /// The verdict from these three.
    pub merit: Merit,
}

/// A level of the packs that the log names.
struct PlayedLevel {
    position_in_log: usize,
    id_hash: u64,
}

impl<'a> Calibrator<'a> {
    /// Takes the packs that were played, all of one family, and the log of their plays.
    pub fn new(packs: &'a [Pack], plays: &'a Plays) -> Self {
        Self { packs, plays, jobs: Jobs::default(), progress: &|_| {} }
    }

    /// Sets the number of threads that measure levels.
    pub fn jobs(self, jobs: Jobs) -> Self {
        Self { jobs, ..self }
    }

    /// Reports progress. It counts every level of every pack once.
    pub fn progress(self, progress: Progress<'a>) -> Self {
        Self { progress, ..self }
    }

    /// Fits the model. A model without merit is a result, and no error.
    ///
    /// # Errors
    /// If there is no pack, the packs are of several families or are damaged, the log has level numbers
    /// for several packs, or fewer than 10 levels have a solved and timed play.
    pub fn run(self) -> Result<Calibration> {
        let Self { packs, plays, .. } = self;
        let first = packs.first().ok_or_else(|| Error::input("there is no pack to calibrate"))?;
        if let Some(other) = packs.iter().find(|pack| pack.family() != first.family()) {
            let cause = format!(
                "a model is for one family, but this pack is {} and the first is {}",
                other.family(),
                first.family()
            );
            return Err(Error::input(cause).in_file(other.path().display()));
        }
        plays.check_numbers_fit(packs)?;
        let mut played = self.played_levels()?;
        if played.is_empty() {
            return Err(plays.no_level_is_known());
        }
        // The most played levels come first. This order also assigns the levels to the folds, which
        // therefore do not depend on the order of the rows.
        let outcomes = plays.outcomes();
        played.sort_by_key(|level| {
            let outcomes = outcomes[level.position_in_log];
            (Reverse(outcomes.plays - outcomes.unsolved), level.id_hash)
        });
        let left_out = played.split_off(played.len().min(MAX_LEVELS));
        let surplus = left_out.iter().map(|level| u64::from(outcomes[level.position_in_log].plays)).sum();

        let positions: Vec<usize> = played.iter().map(|level| level.position_in_log).collect();
        let figures = self.measure(&played)?;
        let calibration = Calibration::fit(&first.header.segments[0].profile, plays, &positions, &figures)?;
        Ok(Calibration { unknown: calibration.unknown - surplus, surplus, ..calibration })
    }

    /// Each level once, even if several packs hold it.
    fn played_levels(&self) -> Result<Vec<PlayedLevel>> {
        let mut is_found = vec![false; self.plays.levels.len()];
        let mut played = Vec::new();
        for pack in self.packs {
            pack.for_each_record(|record| {
                if let Some(position) = self.plays.position(record.id, record.number)
                    && !is_found[position]
                {
                    is_found[position] = true;
                    played.push(PlayedLevel { position_in_log: position, id_hash: record.id.hash });
                }
                Ok(())
            })?;
        }
        Ok(played)
    }

    /// The figures of the played levels, in their order.
    fn measure(&self, played: &[PlayedLevel]) -> Result<Vec<Figures>> {
        let slot_of_id: foldhash::HashMap<u64, usize> =
            played.iter().map(|level| level.id_hash).zip(0..).collect();
        let mut all_figures = vec![Figures::default(); played.len()];
        let measure_level = |level: &Level, segment: &Segment, batch: &mut Vec<_>| {
            if let Some(&slot) = slot_of_id.get(&level.as_record().id.hash) {
                batch.push((slot, Figures::of(level, segment)?));
            }
            Ok(())
        };
        for pack in self.packs {
            pack.map_levels(self.jobs, self.progress, measure_level, |batch| {
                for (slot, figures) in batch {
                    all_figures[slot] = figures;
                }
                Ok(())
            })?;
        }
        Ok(all_figures)
    }
}

impl Calibration {
    /// Fits the plays of `levels`, which are the levels at `positions` in the log. The rows of all
    /// other levels count as unknown.
    pub(super) fn fit(
        profile: &Profile,
        plays: &Plays,
        positions: &[usize],
        levels: &[Figures],
    ) -> Result<Self> {
        let scores: Vec<f64> = levels.iter().map(|level| level.score.as_f64()).collect();
        let difficulties: Vec<f64> =
            levels.iter().map(|level| log_size(level.difficulty().as_f64())).collect();
        let timings = Timings::new(plays, positions, &difficulties);
        let counts = timings.summary;
        let unknown = plays.unknown_rows(counts.total());
        if counts.levels < MIN_LEVELS {
            return Err(too_few_plays(plays, unknown, &counts));
        }
        let terms = CandidateTerms::new(profile, levels, &timings.counts);
        let predictions = cross_validate(&terms, &timings);
        let evidence_within_players = timings.evidence_for(&predictions);

        // Where the plays do not settle a level's time, it is filled in from an expectation. That must
        // favour neither the difficulty nor the model, so it is the mean of both.
        let slope = timings.slope(&difficulties);
        let halfway = |(difficulty, prediction): (&f64, &f64)| (slope * difficulty + prediction) / 2.0;
        let expected: Vec<f64> = difficulties.iter().zip(&predictions).map(halfway).collect();
        let times = timings.log_seconds(&expected);

        let of_timed_levels = |values: &[f64]| -> Vec<f64> {
            values.iter().zip(&times).filter(|(_, time)| time.is_some()).map(|(&value, _)| value).collect()
        };
        let [scores, difficulties, predictions] =
            [&scores, &difficulties, &predictions].map(|values| of_timed_levels(values));
        let times: Vec<f64> = times.into_iter().flatten().collect();
        // Adding zero turns -0 into 0.
        let agreement = |values: &[f64]| (1000.0 * rank_correlation(values, &times)).round() / 1000.0 + 0.0;
        let model_agreement = agreement(&predictions);
        // The rank correlation of n unrelated pairs has a standard deviation of about 1 / sqrt(n).
        // That alone is not enough: if each player sees only a stretch of the levels, the errors of
        // neighbouring levels add up, and can look like a trend.
        let evidence = evidence_within_players.min(model_agreement * (counts.levels as f64).sqrt());
        let merit = if counts.levels < TRUSTED_LEVELS {
            Merit::TooFew
        } else if evidence < MIN_EVIDENCE {
            Merit::Unrelated
        } else if clearly_leads(&predictions, &scores, &times)
            && clearly_leads(&predictions, &difficulties, &times)
        {
            Merit::Better
        } else {
            Merit::NoBetter
        };
        Ok(Self {
            model: fit_all_levels(profile, &terms, &timings, merit),
            log: plays.summary().clone(),
            unknown,
            surplus: 0,
            counts,
            score_agreement: agreement(&scores),
            effort_agreement: profile.kind().has_effort.then(|| agreement(&difficulties)),
            model_agreement,
            merit,
        })
    }
}

fn too_few_plays(plays: &Plays, unknown: u64, counts: &PlayCounts) -> Error {
    let PlayCounts { levels, unsolved, hinted, untimed, .. } = counts;
    let LogSummary { rows, duplicates, other_events, .. } = plays.summary();
    let cause = format!(
        "too few plays: a model takes solved, timed plays of {MIN_LEVELS} levels, and there are those of {levels}; \
         of {rows} rows, {unknown} have an unknown id, {other_events} are other events, {duplicates} are duplicates, \
         {unsolved} are unsolved, {hinted} are solved with hints and {untimed} have no time"
    );
    Error::input(cause).in_file(&plays.name)
}

/// Predicts each level with a model that was chosen and fitted without the plays of that level's fold.
fn cross_validate(terms: &CandidateTerms, timings: &Timings) -> Vec<f64> {
    let levels = timings.counts.len();
    let mut predictions = vec![0.0; levels];
    for fold in 0..FOLDS {
        let held_out = || (fold..levels).step_by(FOLDS);
        let mut weights = timings.weights();
        for level in held_out() {
            weights[level] = 0.0;
        }
        let predicted = terms.predict(&choose_terms(terms, timings, &weights), levels);
        // Each fold may choose other terms, which shifts its predictions by a constant.
        let mean = predicted.iter().sum::<f64>() / levels as f64;
        for level in held_out() {
            predictions[level] = predicted[level] - mean;
        }
    }
    predictions
}

fn fit_all_levels(profile: &Profile, terms: &CandidateTerms, timings: &Timings, merit: Merit) -> Model {
    let slopes = choose_terms(terms, timings, &timings.weights());
    let predicted = terms.predict(&slopes, timings.counts.len());
    let seconds = libm::exp(timings.offset(&timings.log_seconds(&predicted), &predicted));
    Model {
        name: "the fitted model".to_owned(),
        family: profile.family().to_owned(),
        scoring_revision: profile.kind().scoring_revision,
        merit: Some(merit),
        seconds: significant(seconds, 3).clamp(0.01, MAX_SECONDS),
        terms: terms.terms(&slopes),
    }
}
