//! From packs and their plays to a model, and to how far it can be trusted.

use std::cmp::Reverse;

use serde::Serialize;

use super::agreement::{clearly_leads, rank_correlation};
use super::figures::Figures;
use super::fit::{Design, significant};
use super::plays::Plays;
use super::predict::{MAX_SECONDS, Model, log_size};
use super::timings::{Ledger, Timings};
use crate::base::error::{Error, Result};
use crate::base::parallel::{Jobs, Progress};
use crate::pack::level::Level;
use crate::pack::level::record::Record;
use crate::pack::profile::Profile;
use crate::pack::{Pack, Segment};

/// With fewer timed levels there is no model.
const MIN_LEVELS: u64 = 10;
/// With fewer, a rank correlation is uncertain by more than 0.25 either way.
pub(crate) const TRUSTED_LEVELS: u64 = 50;
/// More levels would cost time and memory, and add nothing to eight terms.
pub(crate) const MAX_LEVELS: usize = 50_000;
const FOLDS: usize = 5;

/// A fitted model, and what is known of its worth.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Calibration {
    #[serde(skip)]
    pub model: Model,
    pub rows: u64,
    /// The rows whose id is in none of the packs.
    pub unknown: u64,
    /// The rows of the least played levels, beyond [`MAX_LEVELS`].
    pub surplus: u64,
    #[serde(flatten)]
    pub ledger: Ledger,
    /// The rank correlation of the score with the levels' times.
    pub stock: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stock_effort: Option<f64>,
    /// The same for the model, with each level predicted by a fit to other levels.
    pub fitted: f64,
    pub merit: Merit,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Merit {
    /// It beats the score, and the effort too, by more than chance.
    Better,
    NoBetter,
    /// Its agreement with the times could be chance.
    Unrelated,
    TooFew,
}

impl Calibration {
    /// There must be a pack. `progress` counts each level of each once.
    pub(crate) fn new(packs: &[Pack], plays: &Plays, jobs: Jobs, progress: Progress) -> Result<Self> {
        if let Some(other) = packs.iter().find(|pack| pack.family() != packs[0].family()) {
            let (own, first) = (other.family(), packs[0].family());
            let cause = format!("a model is for one family, but this pack is {own} and the first is {first}");
            return Err(Error::input(cause).in_file(other.path().display()));
        }
        let outcomes = plays.outcomes();
        let rows_of =
            |positions: &[usize]| positions.iter().map(|&at| u64::from(outcomes[at].plays)).sum::<u64>();
        let mut positions = known_positions(packs, plays)?;
        if positions.is_empty() {
            return Err(plays.all_unknown());
        }
        // This order also deals the folds, so the order of the rows makes no difference to them.
        positions
            .sort_by_key(|&at| (Reverse(outcomes[at].plays - outcomes[at].unsolved), plays.ids[at].hash));
        let unknown = plays.rows - rows_of(&positions);
        let surplus = rows_of(&positions.split_off(positions.len().min(MAX_LEVELS)));
        let levels = measure(packs, plays, &positions, jobs, progress)?;
        let fitted = Self::fit(&packs[0].header.segments[0].profile, plays, &positions, &levels)?;
        Ok(Self { unknown, surplus, ..fitted })
    }

    /// `levels` are those at `positions` in the log.
    pub(super) fn fit(
        profile: &Profile,
        plays: &Plays,
        positions: &[usize],
        levels: &[Figures],
    ) -> Result<Self> {
        let scores: Vec<f64> = levels.iter().map(|level| level.score.as_f64()).collect();
        let labels: Vec<f64> = levels.iter().map(|level| log_size(level.difficulty().as_f64())).collect();
        let timings = Timings::new(plays, positions, &labels);
        let ledger = timings.ledger;
        if ledger.levels < MIN_LEVELS {
            return Err(Error::input(format!(
                "too few plays: a model takes solved, timed plays of {MIN_LEVELS} levels, and there are those of {}; \
                 of {} rows, {} have an unknown id, {} are unsolved and {} have no time",
                ledger.levels,
                plays.rows,
                plays.rows - ledger.rows(),
                ledger.unsolved,
                ledger.untimed,
            ))
            .in_file(&plays.name));
        }
        let design = Design::new(profile, levels, &timings.counts);
        let held_out = cross_validate(&design, &timings);

        // Where the plays leave a level's time open, neither side alone may fill it in.
        let slope = timings.slope(&labels);
        let neutral: Vec<f64> =
            labels.iter().zip(&held_out).map(|(label, it)| (slope * label + it) / 2.0).collect();
        let times = timings.log_seconds(&neutral);
        let played = |values: &[f64]| -> Vec<f64> {
            values.iter().zip(&times).filter_map(|(&value, time)| time.map(|_| value)).collect()
        };
        let (scores, labels, held_out) = (played(&scores), played(&labels), played(&held_out));
        let times: Vec<f64> = times.into_iter().flatten().collect();
        let agreement = |values: &[f64]| (1000.0 * rank_correlation(values, &times)).round() / 1000.0 + 0.0;
        let fitted = agreement(&held_out);
        let merit = if ledger.levels < TRUSTED_LEVELS {
            Merit::TooFew
        } else if fitted < 2.5 / (ledger.levels as f64).sqrt() {
            Merit::Unrelated
        } else if clearly_leads(&held_out, &scores, &times) && clearly_leads(&held_out, &labels, &times) {
            Merit::Better
        } else {
            Merit::NoBetter
        };
        Ok(Self {
            model: whole_model(profile, &design, &timings),
            rows: plays.rows,
            unknown: 0,
            surplus: 0,
            ledger,
            stock: agreement(&scores),
            stock_effort: profile.kind().has_effort.then(|| agreement(&labels)),
            fitted,
            merit,
        })
    }
}

/// The positions in the log of the levels that the packs hold.
fn known_positions(packs: &[Pack], plays: &Plays) -> Result<Vec<usize>> {
    let mut is_known = vec![false; plays.ids.len()];
    for pack in packs {
        pack.for_each_record(|&Record { id, .. }| {
            plays.position(id).into_iter().for_each(|at| is_known[at] = true);
            Ok(())
        })?;
    }
    Ok((0..is_known.len()).filter(|&at| is_known[at]).collect())
}

fn measure(
    packs: &[Pack],
    plays: &Plays,
    positions: &[usize],
    jobs: Jobs,
    progress: Progress,
) -> Result<Vec<Figures>> {
    let slots: foldhash::HashMap<u64, usize> =
        positions.iter().map(|&at| plays.ids[at].hash).zip(0..).collect();
    let mut levels = vec![Figures::default(); positions.len()];
    let visit = |level: &Level, segment: &Segment, batch: &mut Vec<_>| {
        if let Some(&slot) = slots.get(&level.as_record().id.hash) {
            batch.push((slot, Figures::of(level, segment)?));
        }
        Ok(())
    };
    for pack in packs {
        pack.map_levels(jobs, progress, visit, |batch| {
            batch.into_iter().for_each(|(slot, figures)| levels[slot] = figures);
            Ok(())
        })?;
    }
    Ok(levels)
}

/// Predicts each level from a model that was chosen and fitted without the plays of its fold.
fn cross_validate(design: &Design, timings: &Timings) -> Vec<f64> {
    let mut predicted = vec![0.0; timings.counts.len()];
    for fold in 0..FOLDS {
        let mut weights = timings.weights();
        weights.iter_mut().skip(fold).step_by(FOLDS).for_each(|weight| *weight = 0.0);
        let slopes = design.fit(timings, &weights);
        let all: Vec<f64> = (0..predicted.len()).map(|level| design.predict(&slopes, level)).collect();
        // Folds may choose other terms, and so another typical level.
        let middle = all.iter().sum::<f64>() / all.len() as f64;
        (fold..all.len()).step_by(FOLDS).for_each(|level| predicted[level] = all[level] - middle);
    }
    predicted
}

fn whole_model(profile: &Profile, design: &Design, timings: &Timings) -> Model {
    let slopes = design.fit(timings, &timings.weights());
    let predicted: Vec<f64> = (0..timings.counts.len()).map(|level| design.predict(&slopes, level)).collect();
    let seconds = libm::exp(timings.offset(&timings.log_seconds(&predicted), &predicted));
    Model {
        name: "the fitted model".to_owned(),
        family: profile.family().to_owned(),
        scoring_revision: profile.kind().scoring_revision,
        seconds: significant(seconds, 3).clamp(0.01, MAX_SECONDS),
        terms: design.terms(&slopes),
    }
}
