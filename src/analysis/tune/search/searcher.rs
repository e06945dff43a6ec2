//! The steps of a search, from the request to the confirmed result.

use std::path::PathBuf;

use super::budget::Budget;
use super::climb::{Choice, Climb};
use super::rating::Judge;
use super::result::{KeyChange, KeyRange, Search, SearchDetail, TargetFigures};
use super::space::{Axis, Space};
use super::survey::{Questions, Survey};
use super::trials::{SearchProgress, Setup, Trials};
use super::{conflicts, effects};
use crate::analysis::tune::request::Request;
use crate::analysis::tune::result::SettingFigures;
use crate::analysis::tune::sampling;
use crate::analysis::tune::variation::Variation;
use crate::base::error::{Cause, Error, Result};
use crate::base::parallel::Jobs;
use crate::build::CheckedExpectation;
use crate::generate::Part;
use crate::model::Figures;
use crate::pack::conditions::{Condition, Expectation, Figure, Statistic};
use crate::pack::figure_collector::{FigureCollector, VARIETY_LEVELS};
use crate::pack::profile::{Draft, Profile};

/// Each target and each condition can add two conditions to a profile, which takes 26.
const MAX_TARGETS: usize = 12;
/// How many winners may be tried on a fresh sample.
const CONFIRMATIONS: u64 = 3;

/// Searches for the profile that meets some targets and is closest to a starting profile.
///
/// ```
/// use packgen::analysis::Searcher;
///
/// let search = Searcher::new("sudoku_easy").target("median(givens) = 40".parse()?).count(200).run()?;
/// assert!(search.is_met());
/// let levels = search.found().generate("monday", 10)?;
/// # Ok::<(), packgen::Error>(())
/// ```
#[must_use]
pub struct Searcher<'a> {
    request: Request,
    targets: Vec<Expectation>,
    measures_effects: bool,
    jobs: Jobs,
    progress: &'a dyn Fn(SearchProgress),
}

impl<'a> Searcher<'a> {
    /// The number of levels that confirm the result, unless [`count`](Self::count) says otherwise.
    pub const DEFAULT_COUNT: u64 = 2000;

    /// Starts from a built-in profile, or from a TOML file.
    pub fn new(profile: impl Into<PathBuf>) -> Self {
        Self {
            request: Request::new(profile.into(), Self::DEFAULT_COUNT),
            targets: Vec::new(),
            measures_effects: false,
            jobs: Jobs::default(),
            progress: &|_| {},
        }
    }

    /// Adds a target. There may be 12 targets and conditions in all.
    pub fn target(mut self, target: Expectation) -> Self {
        self.targets.push(target);
        self
    }

    /// Lets a key take these values and no others, whether or not its family lists it among those that may move.
    pub fn vary(mut self, variation: Variation) -> Self {
        self.request.variations.push(variation);
        self
    }

    /// Holds one key at a value, from text such as `max_value=50`.
    pub fn set(mut self, key_and_value: impl Into<String>) -> Self {
        self.request.overrides.push(key_and_value.into());
        self
    }

    /// Gives the result a condition on every level. It counts as the target `share(CONDITION) >= 1`.
    pub fn condition(mut self, condition: Condition) -> Self {
        self.request.conditions.push(condition);
        self
    }

    /// Sets the seed. The same seed gives the same result.
    pub fn seed(mut self, seed: impl Into<String>) -> Self {
        self.request.seed = seed.into();
        self
    }

    /// Sets the number of levels that confirm the result, from 1 to 100,000. All other samples, and so the time,
    /// grow with it. A slow profile is confirmed on fewer levels.
    pub fn count(mut self, count: u64) -> Self {
        self.request.count = count;
        self
    }

    /// Whether to measure [`Search::effects`] too, which the page shows. It does not change the result.
    pub fn effects(self, measures_effects: bool) -> Self {
        Self { measures_effects, ..self }
    }

    /// Sets the number of threads.
    pub fn jobs(self, jobs: Jobs) -> Self {
        Self { jobs, ..self }
    }

    /// Reports progress.
    pub fn progress(self, progress: &'a dyn Fn(SearchProgress)) -> Self {
        Self { progress, ..self }
    }

    /// The files that a search reads: the profile's own, and those that any value names.
    ///
    /// # Errors
    /// If the profile cannot be read, or a key is unknown or given twice.
    pub fn files(&self) -> Result<Vec<PathBuf>> {
        self.request.files()
    }

    /// Searches. A target that is out of reach is no error, so ask the result whether it [`is_met`](Search::is_met).
    ///
    /// # Errors
    /// If the starting profile, a key, a value or a target is not valid. With [`Cause::Exhausted`] if no setting
    /// gives enough levels.
    pub fn run(self) -> Result<Search> {
        let Self { request, jobs, .. } = &self;
        let start = request.draft()?;
        let profile = start.resolve()?;
        let targets = self.all_targets(&profile)?;
        let figures = figures_to_show(&targets, &profile);
        let questions = Questions::new(&profile, &figures)?;
        let space = Space::new(request, &start, &profile)?;
        let needed_levels = self.needed_levels(&targets)?;

        let mut first_look = Survey::new(profile.clone());
        first_look.grow(Budget::FIRST_LOOK, &[], &questions, &request.seed, *jobs)?;
        let usual_levels = first_look.rows.len() as u64;
        let budget = Budget::new(request.count, needed_levels, &first_look);
        let setup = Setup {
            start: &start,
            space: &space,
            questions: &questions,
            seed: &request.seed,
            jobs: *jobs,
            budget,
        };
        let mut trials = Trials::new(setup, self.progress);
        let judge = Judge {
            questions: &questions,
            targets: &targets,
            usual_success_rate: usual_levels.max(1) as f64 / first_look.candidates as f64,
            most_work_per_level: budget.most_work_per_level(),
        };
        let result = climb_and_confirm(judge, &mut trials)?;

        let count_before =
            budget.affordable_levels(usual_levels, first_look.work()).min(result.figures.levels);
        let before = match fresh_sample(&profile, &targets, &request.seed, count_before, *jobs) {
            Err(error) if error.cause() == Cause::Exhausted => None,
            before => Some(before?),
        };
        let with_before = |(at, after): (usize, &CheckedExpectation)| TargetFigures {
            before: before.as_ref().map(|(_, checked)| checked[at].value),
            after: after.clone(),
        };
        let target_figures = Vec::from_iter(result.checked.iter().enumerate().map(with_before));
        let conflicts = conflicts::find(judge, &target_figures, &mut trials)?;
        let settings = trials.points().len() as u64;
        let mut effects = Vec::new();
        if self.measures_effects {
            effects = effects::measure(&result.choice, &figures, &mut trials)?;
        }
        let change = |(axis, value): (&Axis, &str)| KeyChange {
            key: axis.key.clone(),
            before: axis.before.clone(),
            after: value.to_owned(),
        };
        Ok(Search {
            profile: request.profile.display().to_string(),
            overrides: request.overrides.clone(),
            seed: request.seed.clone(),
            settings,
            ran_out_of_work: result.ran_out_of_work,
            targets: target_figures,
            changes: space.changes(&result.choice.point).map(change).collect(),
            conditions: result.figures.detail.profile.conditions()[profile.conditions().len()..].to_vec(),
            conflicts,
            before: before.map(|(figures, _)| figures),
            after: result.figures,
            figures: figures.iter().map(Figure::to_string).collect(),
            effects,
            detail: SearchDetail {
                draft: result.draft,
                keys: space.axes.iter().map(range_of).collect(),
                paths: request.possible_paths()?,
            },
        })
    }

    /// The targets, and one for each condition.
    fn all_targets(&self, profile: &Profile) -> Result<Vec<Expectation>> {
        let mut targets = self.targets.clone();
        for condition in &self.request.conditions {
            targets.push(format!("share({condition}) >= 1").parse()?);
        }
        if !(1..=MAX_TARGETS).contains(&targets.len()) {
            return Err(Error::input(format!(
                "a search takes from 1 to {MAX_TARGETS} targets and conditions"
            )));
        }
        for target in &targets {
            FigureCollector::new(profile, target.figure())
                .map_err(|error| error.context(format_args!("`{target}`")))?;
        }
        Ok(targets)
    }

    /// How many levels it takes to work out the figures of the targets.
    fn needed_levels(&self, targets: &[Expectation]) -> Result<u64> {
        let count = self.request.count;
        if !targets.iter().any(|target| *target.figure() == Figure::Variety) {
            Ok(1)
        } else if count >= VARIETY_LEVELS as u64 {
            Ok(VARIETY_LEVELS as u64)
        } else {
            Err(Error::input(format!(
                "`variety` is a figure of {VARIETY_LEVELS} levels, and the count is only {count}"
            )))
        }
    }
}

/// A setting with its conditions, and how it did on a fresh sample.
struct Confirmation {
    choice: Choice,
    draft: Draft,
    figures: SettingFigures,
    checked: Vec<CheckedExpectation>,
    ran_out_of_work: bool,
}

/// The first winner that meets the targets on a fresh sample too, or else the nearest setting.
fn climb_and_confirm(judge: Judge, trials: &mut Trials) -> Result<Confirmation> {
    let Setup { start, space, questions, seed, jobs, budget } = trials.setup;
    let mut climb = Climb::new(judge, trials)?;
    climb.run(trials, budget.to_climb())?;
    let mut attempt = 1;
    loop {
        let winner = climb.winner(trials, budget.to_pick_a_winner())?;
        let has_winner = winner.is_some();
        let choice = match winner {
            Some(winner) => winner,
            None if !climb.has_ended && trials.work < budget.in_all() => {
                climb.run(trials, budget.to_climb_on())?;
                continue;
            }
            None => climb.nearest(trials)?,
        };
        let rating = &choice.rating;
        let draft = space.draft(start, &choice.point)?;
        let conditions: Vec<_> =
            rating.cuts.iter().map(|&cut| questions.condition(cut)).collect::<Result<_>>()?;
        let profile = draft.resolve()?.with_conditions(conditions)?;
        let count = budget.affordable_levels(rating.levels, rating.work);
        let (figures, checked) =
            fresh_sample(&profile, judge.targets, &format!("{seed}\0fresh {attempt}"), count, jobs)?;
        // A fresh sample is measured in full, which takes about as long again.
        trials.add_work(2 * count * rating.work / rating.levels.max(1));

        let holds = checked.iter().all(|target| target.holds);
        if holds && rating.is_too_rare() {
            return Err(Error::exhausted(
                "the settings that meet the targets give levels too slowly to confirm that",
            ));
        }
        if holds || !has_winner || attempt == CONFIRMATIONS || trials.work >= budget.in_all() {
            return Ok(Confirmation { choice, draft, figures, checked, ran_out_of_work: !climb.has_ended });
        }
        climb.refute(trials, &choice.point)?;
        climb.run(trials, budget.to_climb_on())?;
        attempt += 1;
    }
}

/// Makes levels as for a pack, and holds them to the targets as a build does to its expectations.
fn fresh_sample(
    profile: &Profile,
    targets: &[Expectation],
    seed: &str,
    count: u64,
    jobs: Jobs,
) -> Result<(SettingFigures, Vec<CheckedExpectation>)> {
    let collector = |target: &Expectation| FigureCollector::new(profile, target.figure());
    let mut collectors: Vec<_> = targets.iter().map(collector).collect::<Result<_>>()?;
    let collect = |Figures { score, effort, measures }: &Figures| {
        for collector in &mut collectors {
            collector.add_measured(*score, *effort, measures);
        }
    };
    let figures = sampling::sample(&Part::plain(profile, seed, count), jobs, &|_| {}, collect)?;
    let check = |(target, collector): (_, &FigureCollector)| {
        CheckedExpectation::new(target, collector.value(figures.success_rate))
    };
    let checked = targets.iter().zip(&collectors).map(check).collect();
    Ok((figures, checked))
}

/// The figures of the targets, the typical difficulty, and the success rate.
fn figures_to_show(targets: &[Expectation], profile: &Profile) -> Vec<Figure> {
    let difficulty = if profile.kind().has_effort { "effort" } else { "score" };
    let usual = [Figure::Of(Statistic::Median, difficulty.to_owned()), Figure::SuccessRate];
    let mut figures = Vec::new();
    for figure in targets.iter().map(|target| target.figure().clone()).chain(usual) {
        if !figures.contains(&figure) {
            figures.push(figure);
        }
    }
    figures
}

fn range_of(axis: &Axis) -> KeyRange {
    let values = match &axis.values[..] {
        [low, .., high] if axis.takes_numbers() => format!("{low}..{high}"),
        words => words.join(", "),
    };
    KeyRange { key: axis.key.clone(), meaning: axis.meaning, values }
}
