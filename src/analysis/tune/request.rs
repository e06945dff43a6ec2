//! What a comparison and a search both start from.

use std::path::{Path, PathBuf};

use super::variation::{Values, Variation};
use crate::base::error::{Error, Result};
use crate::base::names;
use crate::pack::conditions::Condition;
use crate::pack::level::seed::DEFAULT_SEED;
use crate::pack::profile::Draft;

/// The levels of a sample are held in memory and measured afterwards, so that measuring does not
/// count towards the time per level. That limits their number.
const MAX_COUNT: u64 = 100_000;

pub(super) struct Request {
    pub profile: PathBuf,
    /// The `KEY=VALUE` that hold for all settings.
    pub overrides: Vec<String>,
    /// The conditions that hold for all settings, beside the profile's own.
    pub conditions: Vec<Condition>,
    pub variations: Vec<Variation>,
    pub seed: String,
    pub count: u64,
}

impl Request {
    pub(super) fn new(profile: PathBuf, count: u64) -> Self {
        Self {
            profile,
            overrides: Vec::new(),
            conditions: Vec::new(),
            variations: Vec::new(),
            seed: DEFAULT_SEED.to_owned(),
            count,
        }
    }

    /// The keys that the overrides set.
    pub(super) fn held_keys(&self) -> Vec<String> {
        let overrides = self.overrides.iter().filter_map(|text| text.split_once('='));
        overrides.map(|(key, _)| names::snake_case(key.trim())).collect()
    }

    /// The profile with the overrides, and without the request's conditions.
    pub(super) fn draft(&self) -> Result<Draft> {
        if !(1..=MAX_COUNT).contains(&self.count) {
            return Err(Error::input(format!("the count must be from 1 to {MAX_COUNT} levels")));
        }
        let mut keys = self.held_keys();
        for variation in &self.variations {
            let key = &variation.key;
            if keys.contains(key) {
                return Err(Error::input(format!(
                    "`{key}` is given twice; list all its values in one place"
                )));
            }
            variation.check()?;
            keys.push(key.clone());
        }
        let mut draft = Draft::load(&self.profile, Path::new(""))?;
        for text in &self.overrides {
            draft.set_argument("--set", text)?;
        }
        Ok(draft)
    }

    /// The files that are read: the profile's own, and those that a key or any of its values names.
    pub(super) fn files(&self) -> Result<Vec<PathBuf>> {
        let draft = self.draft()?;
        let mut files = draft.files();
        for variation in &self.variations {
            let Values::Listed(values) = &variation.values else { continue };
            for value in values {
                files.extend(with_value(&draft, &variation.key, value)?.files());
            }
        }
        files.sort();
        files.dedup();
        Ok(files)
    }

    /// The files, and every value that was given, since a value may name a file that is missing.
    pub(super) fn possible_paths(&self) -> Result<Vec<PathBuf>> {
        let mut values =
            Vec::from_iter(self.overrides.iter().filter_map(|text| Some(text.split_once('=')?.1)));
        for variation in &self.variations {
            if let Values::Listed(listed) = &variation.values {
                values.extend(listed.iter().map(String::as_str));
            }
        }
        let mut paths = self.files()?;
        paths.extend(values.into_iter().map(|value| PathBuf::from(value.trim().trim_matches(['"', '\'']))));
        Ok(paths)
    }
}

/// `draft` with one value of a varied key.
pub(super) fn with_value(draft: &Draft, key: &str, value: &str) -> Result<Draft> {
    let mut draft = draft.clone();
    draft.set_argument("--vary", &format!("{key}={value}"))?;
    Ok(draft)
}

/// The smallest difference between two values of a key that takes numbers.
pub(super) fn finest_step(draft: &Draft, key: &str) -> Result<f64> {
    let takes_decimals = with_value(draft, key, "0.5")?.check_types().is_ok();
    Ok(if takes_decimals { 0.01 } else { 1.0 })
}
