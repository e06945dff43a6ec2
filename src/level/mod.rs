//! One level of any family, as the library hands it out, and as a game plays it.

mod game;
pub(crate) mod record;
pub(crate) mod seed;

use serde::Serialize;

pub use self::game::Game;
use self::record::Record;
use crate::base::error::{Error, Result};
use crate::base::id::LevelId;
use crate::base::score::Score;
use crate::families::engine::Worker;
use crate::family::drawing::{DrawOptions, Drawing};
use crate::family::{DescribeOptions, ExportContext, Flaw, Task};
use crate::profile::Profile;

/// A level, from [`Profile::generate`] or from a [`Pack`](crate::Pack).
#[derive(Debug, Clone)]
pub struct Level {
    profile: Profile,
    number: u64,
    id: LevelId,
    seed: String,
    score: Score,
    effort: Option<Score>,
    line: String,
}

impl Level {
    pub(crate) fn new(profile: &Profile, record: &Record) -> Self {
        let Record { number, id, seed, score, effort, line } = *record;
        let line = String::from_utf8_lossy(line).into_owned();
        Self { profile: profile.clone(), number, id, seed: seed.to_owned(), score, effort, line }
    }

    /// The id under which to save progress. Duplicates share it, and its definition never changes.
    pub fn id(&self) -> String {
        self.id.to_string()
    }

    /// The position in its pack or run, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The seed from which [`Profile::level`] makes this level again.
    pub fn seed(&self) -> &str {
        &self.seed
    }

    /// How hard it is.
    pub fn score(&self) -> Score {
        self.score
    }

    /// The profile that it was made from.
    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    /// The compact record: the JSON object that a pack holds.
    pub fn record(&self) -> &str {
        &self.line
    }

    /// The full level as JSON, as `export --format jsonl` writes it.
    ///
    /// # Errors
    /// If the record is no level of its family.
    pub fn to_json(&self) -> Result<String> {
        self.full(false)
    }

    /// The puzzle for a terminal, as `show` prints it.
    ///
    /// # Errors
    /// If the record is no level of its family.
    pub fn to_text(&self) -> Result<String> {
        self.describe(DescribeOptions::default())
    }

    pub(crate) fn describe(&self, options: DescribeOptions) -> Result<String> {
        self.with_worker(|worker| worker.describe(self.line.as_bytes(), options))
    }

    /// The full level, with `steps` if its family has more to tell than the solution.
    pub(crate) fn full(&self, steps: bool) -> Result<String> {
        let mut json = Vec::new();
        self.with_worker(|worker| write_full(worker, &self.profile, &self.as_record(), steps, &mut json))?;
        String::from_utf8(json).map_err(Error::failed)
    }

    pub(crate) fn draw(&self, options: DrawOptions) -> Result<Drawing> {
        self.with_worker(|worker| worker.draw(self.line.as_bytes(), options))
    }

    pub(crate) fn task(&self, options: DrawOptions) -> Result<Option<Task>> {
        self.with_worker(|worker| worker.task(self.line.as_bytes(), options))
    }

    pub(crate) fn as_record(&self) -> Record<'_> {
        let Self { number, id, score, effort, .. } = *self;
        Record { number, id, seed: &self.seed, score, effort, line: self.line.as_bytes() }
    }

    fn with_worker<T>(&self, work: impl FnOnce(&mut dyn Worker) -> Result<T, Flaw>) -> Result<T> {
        work(&mut *self.profile.engine().worker())
            .map_err(|flaw| Error::from(flaw).at(format_args!("level {} ({})", self.number, self.id)))
    }
}

/// Appends the full level as JSON: the members that all families have, and then its own.
pub(crate) fn write_full(
    worker: &mut dyn Worker,
    profile: &Profile,
    record: &Record,
    steps: bool,
    out: &mut Vec<u8>,
) -> Result<(), Flaw> {
    #[derive(Serialize)]
    struct Common<'a> {
        id: LevelId,
        number: u64,
        seed: &'a str,
        family: &'a str,
        score: Score,
        #[serde(skip_serializing_if = "Option::is_none")]
        effort: Option<Score>,
    }
    let Record { id, number, seed, score, .. } = *record;
    let effort = record.effort_with(profile, worker)?;
    let common = Common { id, number, seed, family: profile.family(), score, effort };
    serde_json::to_writer(&mut *out, &common).map_err(Flaw::broken)?;
    // The two objects become one: a comma takes the place of their adjoining braces.
    out.pop();
    let joint = out.len();
    let context =
        ExportContext { level_hash: id.hash, profile_id: profile.id(), display_name: profile.display_name() };
    worker.export(record.line, &context, steps, out)?;
    out[joint] = b',';
    Ok(())
}
