//! Generates and measures a sample of levels for each setting.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Instant;

use super::findings;
use super::result::{MedianLevel, Setting, SettingDetail, SettingFigures, Tuning};
use super::variation::Variation;
use crate::analysis::figures::LevelFigures;
use crate::analysis::sample::Sample;
use crate::base::error::{Cause, Error, Result};
use crate::base::names;
use crate::base::parallel::{Jobs, Progress, map_in_order};
use crate::generate::Part;
use crate::model::Figures;
use crate::pack::level::Level;
use crate::pack::level::seed::DEFAULT_SEED;
use crate::pack::profile::{Draft, Profile};
use crate::puzzle::drawing::DrawOptions;

const MAX_SETTINGS: usize = 256;
/// The levels of a setting are held in memory and measured afterwards, so that measuring does not
/// count towards the time per level. That limits their number.
const MAX_COUNT: u64 = 100_000;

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
    profile: PathBuf,
    overrides: Vec<String>,
    variations: Vec<Variation>,
    seed: String,
    count: u64,
    jobs: Jobs,
    progress: Progress<'a>,
}

impl<'a> Tuner<'a> {
    /// The number of levels per setting, unless [`count`](Self::count) says otherwise.
    pub const DEFAULT_COUNT: u64 = 500;

    /// Starts from a built-in profile, or from a TOML file.
    pub fn new(profile: impl Into<PathBuf>) -> Self {
        Self {
            profile: profile.into(),
            overrides: Vec::new(),
            variations: Vec::new(),
            seed: DEFAULT_SEED.to_owned(),
            count: Self::DEFAULT_COUNT,
            jobs: Jobs::default(),
            progress: &|_| {},
        }
    }

    /// Adds a key and the values to try for it. There may be 256 combinations in all.
    pub fn vary(mut self, variation: Variation) -> Self {
        self.variations.push(variation);
        self
    }

    /// Overrides one key for all settings, from text such as `max_value=50`.
    pub fn set(mut self, key_and_value: impl Into<String>) -> Self {
        self.overrides.push(key_and_value.into());
        self
    }

    /// Sets the seed that all settings share. The default is that of the generating command.
    pub fn seed(self, seed: impl Into<String>) -> Self {
        Self { seed: seed.into(), ..self }
    }

    /// Sets the number of levels per setting, from 1 to 100,000.
    pub fn count(self, count: u64) -> Self {
        Self { count, ..self }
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
    /// If a key is given twice or has no value, or the count or the number of settings is over its limit.
    pub fn total_levels(&self) -> Result<u64> {
        if !(1..=MAX_COUNT).contains(&self.count) {
            return Err(Error::input(format!("the count must be from 1 to {MAX_COUNT} levels per setting")));
        }
        let overrides = self.overrides.iter().filter_map(|text| text.split_once('='));
        let mut keys: Vec<String> = overrides.map(|(key, _)| names::snake_case(key.trim())).collect();
        let mut settings = 1_usize;
        for Variation { key, values } in &self.variations {
            if keys.contains(key) {
                return Err(Error::input(format!(
                    "`{key}` is given twice; list all its values in one place"
                )));
            }
            if values.is_empty() {
                return Err(Error::input(format!("`{key}` has no value to try")));
            }
            keys.push(key.clone());
            settings = settings.saturating_mul(values.len());
        }
        if settings > MAX_SETTINGS {
            return Err(Error::input(format!(
                "these values make {settings} settings, and the limit is {MAX_SETTINGS}"
            )));
        }
        Ok(settings as u64 * self.count)
    }

    /// The files that a run reads: the profile's own, and those that any setting names.
    ///
    /// # Errors
    /// As [`run`](Self::run), before it generates anything.
    pub fn files(&self) -> Result<Vec<PathBuf>> {
        let mut files: Vec<PathBuf> = self.drafts()?.iter().flat_map(|(_, draft)| draft.files()).collect();
        files.sort();
        files.dedup();
        Ok(files)
    }

    /// Samples every setting. One that is impossible, or gives too few levels, gets an
    /// [`error`](Setting::error) and does not end the run.
    ///
    /// # Errors
    /// As [`total_levels`](Self::total_levels), and if the profile cannot be read, a key is unknown, or a
    /// value has the wrong type.
    pub fn run(self) -> Result<Tuning> {
        let mut settings = Vec::new();
        for (values, draft) in self.drafts()? {
            let mut levels = Vec::new();
            let outcome = match draft.resolve() {
                Ok(profile) => match self.sample(&profile, &mut levels) {
                    Err(error) if error.cause() != Cause::Exhausted => return Err(error),
                    outcome => outcome,
                },
                Err(impossible) => Err(impossible),
            };
            (self.progress)(self.count - levels.len() as u64);
            let error = outcome.as_ref().err().map(on_one_line);
            settings.push(Setting { values, error, figures: outcome.ok() });
        }
        let mut tuning = Tuning {
            paths: self.possible_paths()?,
            profile: self.profile.display().to_string(),
            overrides: self.overrides,
            seed: self.seed,
            count: self.count,
            keys: self.variations.into_iter().map(|variation| variation.key).collect(),
            settings,
            findings: Vec::new(),
        };
        tuning.findings = findings::of(&tuning);
        Ok(tuning)
    }

    /// The files, and every value that was given, since a value may name a file that is missing.
    fn possible_paths(&self) -> Result<Vec<PathBuf>> {
        let fixed = self.overrides.iter().filter_map(|text| Some(text.split_once('=')?.1));
        let varied = self.variations.iter().flat_map(|variation| &variation.values).map(String::as_str);
        let mut paths = self.files()?;
        paths.extend(fixed.chain(varied).map(|value| PathBuf::from(value.trim().trim_matches(['"', '\'']))));
        Ok(paths)
    }

    /// Each combination of values, with the profile that has them. The last key changes fastest.
    fn drafts(&self) -> Result<Vec<(Vec<String>, Draft)>> {
        self.total_levels()?;
        let mut base = Draft::load(&self.profile, Path::new(""))?;
        for text in &self.overrides {
            base.set_argument("--set", text)?;
        }
        let mut drafts = vec![(Vec::new(), base)];
        for variation in &self.variations {
            let mut extended = Vec::new();
            for (values, draft) in &drafts {
                for value in &variation.values {
                    let mut draft = draft.clone();
                    draft.set_argument("--vary", &format!("{}={value}", variation.key))?;
                    let mut values = values.clone();
                    values.push(value.clone());
                    extended.push((values, draft));
                }
            }
            drafts = extended;
        }
        for (_, draft) in &drafts {
            draft.check_types()?;
        }
        Ok(drafts)
    }

    /// Generates one setting's levels into `levels`, which shows how far it got if it fails.
    fn sample(&self, profile: &Profile, levels: &mut Vec<Level>) -> Result<SettingFigures> {
        let start = Instant::now();
        let stats = Part::plain(profile, &self.seed, self.count).sample(self.jobs, |level| {
            levels.push(level);
            (self.progress)(1);
            Ok(())
        })?;
        let elapsed = start.elapsed();

        let sample = measure(profile, levels, self.jobs)?;
        let median = levels.iter().find(|level| level.score() == stats.scores.median).unwrap_or(&levels[0]);
        let median_level = MedianLevel {
            score: median.score(),
            seed: median.seed().to_owned(),
            drawing: median.draw(DrawOptions::default())?,
        };
        let fingerprint = levels.iter().map(|level| level.as_record().id.hash).fold(0, u64::wrapping_add);
        let counts = stats.counts;
        Ok(SettingFigures {
            levels: counts.count,
            candidates: counts.candidates,
            success_rate: counts.share(counts.count),
            rejected: counts.rejected.clone(),
            soft_goal_share: stats.soft_goal.map(|goal| goal.share()),
            ms_per_level: 1000.0 * elapsed.as_secs_f64() / counts.count as f64,
            contents: LevelFigures::of(&sample),
            detail: SettingDetail { kind: profile.kind(), counts, sample, fingerprint, median_level },
        })
    }
}

fn on_one_line(error: &Error) -> String {
    error.to_string().lines().map(str::trim).collect::<Vec<_>>().join("; ")
}

fn measure(profile: &Profile, levels: &[Level], jobs: Jobs) -> Result<Sample> {
    let mut sample = Sample::for_profile(profile);
    let mut rest = levels;
    let next_batch =
        |size: usize| Ok(rest.split_off(..size.min(rest.len())).filter(|batch| !batch.is_empty()));
    let figures_of = |level: &Level| -> Result<Figures> {
        Ok(Figures {
            score: level.score(),
            effort: level.as_record().effort,
            measures: level.parsed()?.measure()?,
        })
    };
    let measure_batch = |batch: &[Level]| -> Result<Vec<Figures>> { batch.iter().map(figures_of).collect() };
    map_in_order(jobs, next_batch, measure_batch, |batch| {
        for figures in &batch.map_err(Error::failed)? {
            sample.add(figures);
        }
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(sample)
}
