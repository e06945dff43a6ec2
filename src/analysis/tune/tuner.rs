//! Compares the settings that a user names.

use std::cell::Cell;
use std::path::PathBuf;

use super::request::{Request, finest_step, with_value};
use super::result::{Setting, Tuning};
use super::variation::{Values, Variation};
use super::{findings, ladder, sampling};
use crate::base::error::{Cause, Error, Result};
use crate::base::parallel::{Jobs, Progress};
use crate::generate::Part;
use crate::pack::conditions::Condition;
use crate::pack::profile::Draft;

const MAX_SETTINGS: usize = 256;
/// A range is cut into at most this many pieces.
const RANGE_PIECES: u32 = 6;

/// Samples a profile under every combination of some values, without writing packs.
///
/// ```
/// use packgen::analysis::{Tuner, Variation};
///
/// let tuning = Tuner::new("klasse_1").vary(Variation::new("max_value", [10, 20])).count(20).run()?;
/// for setting in &tuning.settings {
///     let median = setting.figures.as_ref().map(|figures| figures.contents.score.median);
///     println!("{:?}: {median:?}", setting.values);
/// }
/// # Ok::<(), packgen::Error>(())
/// ```
#[must_use]
pub struct Tuner<'a> {
    request: Request,
    jobs: Jobs,
    progress: Progress<'a>,
}

impl<'a> Tuner<'a> {
    /// The number of levels per setting, unless [`count`](Self::count) says otherwise.
    pub const DEFAULT_COUNT: u64 = 500;

    /// Starts from a built-in profile, or from a TOML file.
    pub fn new(profile: impl Into<PathBuf>) -> Self {
        Self {
            request: Request::new(profile.into(), Self::DEFAULT_COUNT),
            jobs: Jobs::default(),
            progress: &|_| {},
        }
    }

    /// Adds a key and the values to try for it. There may be 256 combinations in all.
    pub fn vary(mut self, variation: Variation) -> Self {
        self.request.variations.push(variation);
        self
    }

    /// Overrides one key for all settings, from text such as `max_value=50`.
    pub fn set(mut self, key_and_value: impl Into<String>) -> Self {
        self.request.overrides.push(key_and_value.into());
        self
    }

    /// Keeps only the levels that meet a condition, in all settings.
    pub fn condition(mut self, condition: Condition) -> Self {
        self.request.conditions.push(condition);
        self
    }

    /// Sets the seed that all settings share. The default is that of the generating command.
    pub fn seed(mut self, seed: impl Into<String>) -> Self {
        self.request.seed = seed.into();
        self
    }

    /// Sets the number of levels per setting, from 1 to 100,000.
    pub fn count(mut self, count: u64) -> Self {
        self.request.count = count;
        self
    }

    /// Sets the number of threads.
    pub fn jobs(self, jobs: Jobs) -> Self {
        Self { jobs, ..self }
    }

    /// Reports progress, up to [`total_levels`](Self::total_levels).
    pub fn progress(self, progress: Progress<'a>) -> Self {
        Self { progress, ..self }
    }

    /// The number of levels over all settings.
    ///
    /// # Errors
    /// If the profile cannot be read, a key is unknown, given twice or has no value, a value has the wrong
    /// type, or the count or the number of settings is over its limit.
    pub fn total_levels(&self) -> Result<u64> {
        Ok(self.drafts()?.len() as u64 * self.request.count)
    }

    /// The files that a run reads: the profile's own, and those that any setting names.
    ///
    /// # Errors
    /// As [`run`](Self::run), before it generates anything.
    pub fn files(&self) -> Result<Vec<PathBuf>> {
        self.request.files()
    }

    /// Samples every setting. One that is impossible, or gives too few levels, gets an
    /// [`error`](Setting::error) and does not end the run.
    ///
    /// # Errors
    /// As [`total_levels`](Self::total_levels), and if a condition is about no column of the levels.
    pub fn run(self) -> Result<Tuning> {
        let request = &self.request;
        let mut settings = Vec::new();
        for (values, draft) in self.drafts()? {
            let missing = Cell::new(request.count);
            let progress = |more: u64| {
                missing.set(missing.get() - more);
                (self.progress)(more);
            };
            let outcome = match draft.resolve() {
                Ok(profile) => {
                    let profile = profile.with_conditions(request.conditions.clone())?;
                    let part = Part::plain(&profile, &request.seed, request.count);
                    match sampling::sample(&part, self.jobs, &progress, |_| {}) {
                        Err(error) if error.cause() != Cause::Exhausted => return Err(error),
                        outcome => outcome,
                    }
                }
                Err(impossible) => Err(impossible),
            };
            progress(missing.get());
            let error = outcome.as_ref().err().map(on_one_line);
            settings.push(Setting { values, error, figures: outcome.ok() });
        }
        let paths = request.possible_paths()?;
        let Request { profile, overrides, conditions, variations, seed, count } = self.request;
        let mut tuning = Tuning {
            paths,
            profile: profile.display().to_string(),
            overrides,
            conditions,
            seed,
            count,
            keys: variations.into_iter().map(|variation| variation.key).collect(),
            settings,
            findings: Vec::new(),
        };
        tuning.findings = findings::of(&tuning);
        Ok(tuning)
    }

    /// Each combination of values, with the profile that has them. The last key changes fastest.
    fn drafts(&self) -> Result<Vec<(Vec<String>, Draft)>> {
        let base = self.request.draft()?;
        let mut keys = Vec::new();
        for variation in &self.request.variations {
            keys.push((&variation.key, values_to_compare(variation, &base)?));
        }
        let settings = keys.iter().map(|(_, values)| values.len()).fold(1, usize::saturating_mul);
        if settings > MAX_SETTINGS {
            return Err(Error::input(format!(
                "these values make {settings} settings, and the limit is {MAX_SETTINGS}"
            )));
        }
        let mut drafts = vec![(Vec::new(), base)];
        for (key, own_values) in keys {
            let mut extended = Vec::new();
            for (values, draft) in &drafts {
                for value in &own_values {
                    let mut values = values.clone();
                    values.push(value.clone());
                    extended.push((values, with_value(draft, key, value)?));
                }
            }
            drafts = extended;
        }
        for (_, draft) in &drafts {
            draft.check_types()?;
        }
        Ok(drafts)
    }
}

fn values_to_compare(variation: &Variation, base: &Draft) -> Result<Vec<String>> {
    match variation.values {
        Values::Listed(ref values) => Ok(values.clone()),
        Values::Range { low, high } => {
            let step = ladder::round_step(high - low, RANGE_PIECES, finest_step(base, &variation.key)?);
            Ok(ladder::evenly(low, high, step).iter().map(f64::to_string).collect())
        }
    }
}

fn on_one_line(error: &Error) -> String {
    error.to_string().lines().map(str::trim).collect::<Vec<_>>().join("; ")
}
