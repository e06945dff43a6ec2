//! Tuning: samples a profile under several settings, all on the same seed.

mod page;
mod table;
mod variation;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

pub(crate) use self::variation::Variation;
use super::html::Example;
use super::sample::Sample;
use super::words::shell_word;
use crate::base::error::{Cause, Error, Result};
use crate::base::names;
use crate::base::parallel::{Jobs, Progress, map_in_order};
use crate::families::kind::Kind;
use crate::generate::Part;
use crate::model::Figures;
use crate::pack::level::Level;
use crate::pack::level::record::Record;
use crate::pack::profile::{Draft, Profile};
use crate::pack::stats::Stats;
use crate::puzzle::drawing::DrawOptions;

const MAX_SETTINGS: usize = 256;
/// A setting's levels are held in memory, so that measuring them stays out of its cost.
const MAX_COUNT: u64 = 100_000;

/// What to sample.
pub(crate) struct Experiment {
    /// A built-in name or a file.
    pub profile: PathBuf,
    /// `KEY=VALUE`, for all settings alike.
    pub overrides: Vec<String>,
    pub variations: Vec<Variation>,
    pub seed: String,
    /// Levels per setting.
    pub count: u64,
}

/// An experiment and what each of its settings gave.
pub(crate) struct Tuning {
    experiment: Experiment,
    rows: Vec<Row>,
}

struct Row {
    /// One for each variation.
    values: Vec<String>,
    /// The error says why the setting gives no levels, or too few.
    outcome: Result<Trial>,
}

struct Trial {
    kind: &'static Kind,
    stats: Stats,
    sample: Sample,
    /// A hash of the levels' ids, which shows whether a setting changes anything.
    fingerprint: u64,
    /// The time to generate and check the levels.
    time: Duration,
    median_level: Example,
}

impl Experiment {
    /// The number of settings, once the experiment is known to be within the limits.
    pub(crate) fn size(&self) -> Result<usize> {
        if !(1..=MAX_COUNT).contains(&self.count) {
            return Err(Error::input(format!("the count must be from 1 to {MAX_COUNT} levels per setting")));
        }
        let set_keys = self.overrides.iter().filter_map(|argument| argument.split_once('='));
        let mut keys: Vec<_> = set_keys.map(|(key, _)| names::snake_case(key.trim())).collect();
        for Variation { key, .. } in &self.variations {
            if keys.contains(key) {
                return Err(Error::input(format!(
                    "`{key}` is given twice; list all its values in one place"
                )));
            }
            keys.push(key.clone());
        }
        match self.variations.iter().fold(1, |size, variation| variation.values.len().saturating_mul(size)) {
            size @ ..=MAX_SETTINGS => Ok(size),
            size => Err(Error::input(format!(
                "these values make {size} settings, and the limit is {MAX_SETTINGS}"
            ))),
        }
    }

    pub(crate) fn run(self, jobs: Jobs, progress: Progress) -> Result<Tuning> {
        self.size()?;
        let mut base = Draft::load(&self.profile, Path::new(""))?;
        self.overrides.iter().try_for_each(|argument| base.set_argument("--set", argument))?;
        let mut drafts = Vec::new();
        for values in self.settings() {
            let mut draft = base.clone();
            self.assignments(&values).try_for_each(|argument| draft.set_argument("--vary", &argument))?;
            draft.check_types()?;
            drafts.push((values, draft));
        }
        let mut rows = Vec::new();
        for (values, draft) in drafts {
            let mut made = Vec::new();
            let outcome = match draft.resolve() {
                Ok(profile) => match self.trial(&profile, &values, &mut made, jobs, progress) {
                    Err(error) if error.cause() == Cause::Exhausted => Err(error),
                    other => Ok(other?),
                },
                Err(impossible) => Err(impossible),
            };
            progress(self.count - made.len() as u64);
            rows.push(Row { values, outcome });
        }
        Ok(Tuning { experiment: self, rows })
    }

    /// Every combination of values. The last variation changes fastest.
    fn settings(&self) -> Vec<Vec<String>> {
        self.variations.iter().fold(vec![Vec::new()], |settings, variation| {
            let extended =
                |setting: &Vec<String>, value: &String| setting.iter().chain([value]).cloned().collect();
            settings
                .iter()
                .flat_map(|setting| variation.values.iter().map(move |value| extended(setting, value)))
                .collect()
        })
    }

    /// `KEY=VALUE` for each of a setting's values.
    fn assignments(&self, values: &[String]) -> impl Iterator<Item = String> {
        self.variations.iter().zip(values).map(|(variation, value)| format!("{}={value}", variation.key))
    }

    fn trial(
        &self,
        profile: &Profile,
        values: &[String],
        made: &mut Vec<Level>,
        jobs: Jobs,
        progress: Progress,
    ) -> Result<Trial> {
        let (start, mut fingerprint) = (Instant::now(), 0_u64);
        let stats = Part::plain(profile, &self.seed, self.count).sample(jobs, |level| {
            fingerprint = fingerprint.wrapping_add(level.as_record().id.hash);
            made.push(level);
            progress(1);
            Ok(())
        })?;
        let time = start.elapsed();
        let median = made.iter().find(|level| level.score() == stats.scores.median).unwrap_or(&made[0]);
        Ok(Trial {
            kind: profile.kind(),
            sample: measure(profile, made, jobs)?,
            median_level: self.example(median, values)?,
            stats,
            fingerprint,
            time,
        })
    }

    fn example(&self, level: &Level, values: &[String]) -> Result<Example> {
        let overrides = self.overrides.iter().cloned().chain(self.assignments(values));
        let overrides: String =
            overrides.map(|argument| format!(" --set {}", shell_word(&argument))).collect();
        let profile = shell_word(&self.profile.to_string_lossy());
        Ok(Example {
            title: self.assignments(values).collect::<Vec<_>>().join(", "),
            remark: format!("Score {}", level.score()),
            drawing: level.draw(DrawOptions::default())?,
            command: format!("packgen show --profile {profile}{overrides} --level-seed {}", level.seed()),
        })
    }
}

fn measure(profile: &Profile, levels: &[Level], jobs: Jobs) -> Result<Sample> {
    let (mut sample, mut rest) = (Sample::for_profile(profile), levels);
    let next = |size: usize| Ok(rest.split_off(..size.min(rest.len())).filter(|batch| !batch.is_empty()));
    let work = |batch: &[Level]| -> Result<Vec<Figures>> {
        let figures = |level: &Level| {
            let Record { score, effort, .. } = level.as_record();
            Ok(Figures { score, effort, measures: level.parsed()?.measure()? })
        };
        batch.iter().map(figures).collect()
    };
    map_in_order(jobs, next, work, |batch| {
        batch
            .map_err(Error::failed)?
            .iter()
            .for_each(|level| sample.add(level.score, level.effort, &level.measures));
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(sample)
}

impl Row {
    /// Why it gave no levels, on one line.
    fn reason(&self) -> Option<String> {
        let error = self.outcome.as_ref().err()?.to_string();
        Some(error.lines().map(str::trim).collect::<Vec<_>>().join("; "))
    }
}

impl Tuning {
    /// The settings that gave levels, each with its values as a label.
    fn trials(&self) -> impl Iterator<Item = (String, &Trial)> {
        self.rows.iter().filter_map(|row| Some((row.values.join(", "), row.outcome.as_ref().ok()?)))
    }

    fn keys(&self) -> Vec<String> {
        self.experiment.variations.iter().map(|variation| variation.key.clone()).collect()
    }
}

impl Trial {
    fn success_rate(&self) -> f64 {
        self.stats.counts.share(self.stats.counts.count)
    }

    /// The most frequent reason, and its share of the candidates.
    fn main_rejection(&self) -> Option<(&str, f64)> {
        let counts = &self.stats.counts;
        counts.ranked_rejections().first().map(|&(reason, count)| (reason, counts.share(count)))
    }

    fn milliseconds_per_level(&self) -> f64 {
        1000.0 * self.time.as_secs_f64() / self.stats.counts.count as f64
    }
}
