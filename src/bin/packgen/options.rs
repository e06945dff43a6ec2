//! Options that several commands share.

use std::path::Path;

use packgen::{Jobs, Language, Profile, ProfileBuilder, Result};

#[derive(Debug, clap::Args)]
pub struct JobsArg {
    /// Threads to use; the result is the same for any number [default: all cores]
    #[arg(long, short, value_name = "N")]
    jobs: Option<Jobs>,
}

impl JobsArg {
    pub fn get(&self) -> Jobs {
        self.jobs.unwrap_or_default()
    }
}

/// The profile of `--profile`, `--set` and `--where`.
pub fn load_profile(name_or_file: &Path, set: &[String], conditions: &[String]) -> Result<Profile> {
    let mut builder = ProfileBuilder::load(name_or_file)?;
    for key_and_value in set {
        builder = builder.set("--set", key_and_value)?;
    }
    for condition in conditions {
        builder = builder.condition("--where", condition)?;
    }
    builder.build()
}

/// Parses `--language`: a code, or the file of a catalogue.
pub fn language(value: &str) -> Result<Language> {
    if value.contains(['.', '/', '\\']) { Language::from_file(value) } else { value.parse() }
}
