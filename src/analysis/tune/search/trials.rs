//! The surveys of all settings that were tried, and the work that they took.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use super::budget::Budget;
use super::space::{Point, Space};
use super::survey::{Cut, Questions, Size, Survey};
use crate::base::error::Result;
use crate::base::parallel::{Jobs, map_in_order};
use crate::pack::profile::Draft;

/// The microseconds that it takes to load a setting's profile and to rate a small survey.
const WORK_OF_A_SETTING: u64 = 1500;

/// How far a search has come.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct SearchProgress {
    /// How many settings it has tried.
    pub settings: u64,
    /// The share of its allowance of work that it has used, from 0 to 1. Most searches end well before 1.
    pub share: f64,
}

/// What all surveys of a search have in common.
#[derive(Clone, Copy)]
pub(super) struct Setup<'a> {
    pub start: &'a Draft,
    pub space: &'a Space,
    pub questions: &'a Questions,
    /// All settings get the same seed, so that they differ less by chance.
    pub seed: &'a str,
    pub jobs: Jobs,

    pub budget: Budget,
}

pub(super) struct Trials<'a> {
    pub setup: Setup<'a>,
    /// An impossible setting has no survey.
    surveys: BTreeMap<Point, Option<Survey>>,
    /// The estimated microseconds so far.
    pub work: u64,
    progress: &'a dyn Fn(SearchProgress),
}

impl<'a> Trials<'a> {
    pub(super) fn new(setup: Setup<'a>, progress: &'a dyn Fn(SearchProgress)) -> Self {
        Self { setup, surveys: BTreeMap::new(), work: 0, progress }
    }

    pub(super) fn points(&self) -> Vec<Point> {
        self.surveys.keys().cloned().collect()
    }

    pub(super) fn survey(&self, point: &Point) -> Option<&Survey> {
        self.surveys.get(point)?.as_ref()
    }

    /// Counts work, and reports the progress.
    pub(super) fn add_work(&mut self, work: u64) {
        self.work += work;
        let share = (self.work as f64 / self.setup.budget.in_all() as f64).min(1.0);
        (self.progress)(SearchProgress { settings: self.surveys.len() as u64, share });
    }

    /// Brings the surveys of distinct settings to a size, on all threads. It returns what `look` says of each, or
    /// `None` for an impossible setting.
    pub(super) fn grow<T: Send>(
        &mut self,
        points: &[Point],
        size: Size,
        cuts: &[Cut],
        look: impl Fn(&Survey) -> T + Sync,
    ) -> Result<Vec<Option<T>>> {
        let Setup { start, space, questions, seed, jobs, .. } = self.setup;
        let jobs_at_once = Jobs::new(jobs.count().min(points.len()).max(1))?;
        let jobs_each = Jobs::new(jobs.count() / jobs_at_once.count())?;
        let tasks =
            Vec::from_iter(points.iter().map(|point| (point, self.surveys.get_mut(point).map(Option::take))));
        let mut tasks = tasks.into_iter();
        let run = |(point, known): (&Point, Option<Option<Survey>>)| -> Result<_> {
            let (mut survey, mut work) = match known {
                Some(survey) => (survey, 0),
                None => (space.draft(start, point)?.resolve().ok().map(Survey::new), WORK_OF_A_SETTING),
            };
            if let Some(survey) = &mut survey {
                let earlier = survey.work();
                survey.grow(size, cuts, questions, seed, jobs_each)?;
                work += survey.work().saturating_sub(earlier);
            }
            let seen = survey.as_ref().map(&look);
            Ok((point.clone(), survey, work, seen))
        };
        let mut all_seen = Vec::new();
        map_in_order(
            jobs_at_once,
            |_| Ok(tasks.next()),
            run,
            |outcome| {
                let (point, survey, work, seen) = outcome?;
                self.surveys.insert(point, survey);
                self.add_work(work);
                all_seen.push(seen);
                Ok(ControlFlow::Continue(()))
            },
        )?;
        Ok(all_seen)
    }
}
