//! One level of any family, as the library hands it out.

pub(crate) mod record;
pub(crate) mod seed;

use serde::Serialize;

use self::record::Record;
use self::seed::IMPORTED_SEED;
use crate::base::error::{Error, Result};
use crate::base::id::LevelId;
use crate::base::language::Language;
use crate::base::score::Score;
use crate::base::typed;
use crate::families::engine::{Proof, Worker};
use crate::families::{self, adopter::Adopted};
use crate::pack::profile::Profile;
use crate::puzzle::drawing::{DrawOptions, Drawing, svg};
use crate::puzzle::play::Puzzle;
use crate::puzzle::{DescribeOptions, ExportContext, Flaw, Task};

/// A level, from [`Profile::generate`] or from a [`Pack`](crate::Pack).
#[derive(Debug, Clone)]
pub struct Level {
    profile: Profile,
    number: u64,
    id: LevelId,
    seed: String,
    score: Score,
    effort: Option<Score>,
    date: Option<String>,
    replaces: Option<LevelId>,
    line: String,
}

impl Level {
    pub(crate) fn new(profile: &Profile, record: &Record) -> Self {
        let Record { number, id, seed, score, effort, date, replaces, line, .. } = *record;
        let (seed, date) = (seed.to_owned(), date.map(str::to_owned));
        let line = String::from_utf8_lossy(line).into_owned();
        Self { profile: profile.clone(), number, id, seed, score, effort, date, replaces, line }
    }

    /// A level that was just proven, with the `body` of its record.
    pub(crate) fn fresh(profile: &Profile, number: u64, proof: &Proof, seed: String, body: &[u8]) -> Self {
        let mut line = Vec::with_capacity(body.len() + 20);
        record::write_start(number, &mut line);
        line.extend_from_slice(body);
        let line = String::from_utf8_lossy(&line).into_owned();
        let Proof { id, score, effort, .. } = *proof;
        Self { profile: profile.clone(), number, id, seed, score, effort, date: None, replaces: None, line }
    }

    /// Reads a full level from anywhere, then proves and rates it as an import does. It keeps its
    /// id, and loses its number, seed and profile.
    ///
    /// # Errors
    /// If the text is no full level, or the level is not sound.
    pub fn from_json(full: &str) -> Result<Self> {
        #[derive(serde::Deserialize)]
        struct Named {
            family: String,
        }
        let named: Named =
            typed::parse(full.as_bytes()).map_err(|cause| Error::input(cause).at("this is no full level"))?;
        let kind = families::named(&named.family)?;
        let (mut adopter, mut body) = ((kind.adopter)(), Vec::new());
        let Adopted { params, proof, members } = adopter.adopt(full)?;
        record::write_body(&proof, |out| out.extend(IMPORTED_SEED.bytes()), members, &mut body);
        let profile = Profile::imported(kind, (**params).clone(), kind.name)?;
        Ok(Self::fresh(&profile, 1, &proof, IMPORTED_SEED.to_owned(), &body))
    }

    /// The id under which to save progress. Duplicates share it, and its definition never changes.
    pub fn id(&self) -> String {
        self.id.to_string()
    }

    /// The position in its pack or run, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// Its day in a calendar, such as `2027-01-04`.
    pub fn date(&self) -> Option<&str> {
        self.date.as_deref()
    }

    /// The id of the retired level whose place it took.
    pub fn replaces(&self) -> Option<String> {
        self.replaces.map(|id| id.to_string())
    }

    /// The seed from which [`Profile::level`] makes this level again.
    pub fn seed(&self) -> &str {
        &self.seed
    }

    /// How hard it is.
    pub fn score(&self) -> Score {
        self.score
    }

    /// A typical player's seconds, in the families that have them.
    ///
    /// # Errors
    /// If the record stores none and is no level of its family.
    pub fn effort(&self) -> Result<Option<f64>> {
        let effort = self.with_worker(|worker| self.as_record().effort_with(&self.profile, worker))?;
        Ok(effort.map(Score::as_f64))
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
        let mut json = Vec::new();
        self.with_worker(|worker| write_full(worker, &self.profile, &self.as_record(), &mut json))?;
        String::from_utf8(json).map_err(Error::failed)
    }

    /// The level as its family's own type, such as `sudoku::Puzzle`.
    ///
    /// # Errors
    /// If it is of another family, or the record is no level of its family.
    pub fn puzzle<P: Puzzle>(&self) -> Result<P> {
        match self.profile.family() {
            family if family == P::FAMILY => serde_json::from_str(&self.to_json()?).map_err(Error::failed),
            family => Err(Error::input(format!("this is a {family} level, not a {} one", P::FAMILY))),
        }
    }

    /// Proves the level again: it keeps every rule of its profile, and its id is that of its content.
    /// Scores are left to [`Pack::verify`](crate::Pack::verify), which knows their revision.
    ///
    /// # Errors
    /// With [`Cause::BrokenLevel`](crate::Cause::BrokenLevel) and the rule that it breaks.
    pub fn verify(&self) -> Result<()> {
        self.with_worker(|worker| self.as_record().prove(worker, false).map(drop))
    }

    /// The level as a picture.
    ///
    /// # Errors
    /// If the record is no level of its family.
    pub fn to_svg(&self, options: SvgOptions) -> Result<String> {
        self.with_worker(|worker| to_svg(worker, &self.profile, &self.as_record(), options))
    }

    /// The puzzle for a terminal, as `show` prints it.
    ///
    /// # Errors
    /// If the record is no level of its family.
    pub fn to_text(&self) -> Result<String> {
        self.describe(DescribeOptions::default())
    }

    pub(crate) fn describe(&self, options: DescribeOptions) -> Result<String> {
        self.named(families::narrator(self.profile.engine()).describe(self.line.as_bytes(), options))
    }

    /// The full level, with `steps` if its family has more to tell than the solution.
    pub(crate) fn to_json_with_steps(&self) -> Result<String> {
        let full = self.to_json()?;
        Ok(match self.named(families::narrator(self.profile.engine()).steps(self.line.as_bytes()))? {
            Some(steps) => format!(r#"{},"steps":{steps}}}"#, &full[..full.len() - 1]),
            None => full,
        })
    }

    pub(crate) fn draw(&self, options: DrawOptions) -> Result<Drawing> {
        self.with_worker(|worker| worker.draw(self.line.as_bytes(), options))
    }

    #[cfg(feature = "cli")]
    pub(crate) fn task(&self, options: DrawOptions) -> Result<Option<Task>> {
        self.with_worker(|worker| worker.task(self.line.as_bytes(), options))
    }

    /// Without what only its pack can make sense of: its segment and its revisions.
    pub(crate) fn as_record(&self) -> Record<'_> {
        let Self { number, id, score, effort, replaces, .. } = *self;
        Record {
            number,
            segment: 0,
            stated_segment: None,
            date: self.date(),
            replaces,
            predicted_seconds: None,
            revisions: None,
            id,
            seed: &self.seed,
            score,
            effort,
            line: self.line.as_bytes(),
        }
    }

    fn with_worker<T>(&self, work: impl FnOnce(&mut dyn Worker) -> Result<T, Flaw>) -> Result<T> {
        self.named(work(&mut *self.profile.engine().worker()))
    }

    fn named<T>(&self, outcome: Result<T, Flaw>) -> Result<T> {
        outcome.map_err(|flaw| Error::from(flaw).at(format_args!("level {} ({})", self.number, self.id)))
    }
}

/// How [`Level::to_svg`] draws. Start from the default, and set what differs.
#[derive(Debug, Clone, Copy, Default)]
#[non_exhaustive]
pub struct SvgOptions {
    /// Fill in the answer.
    pub solution: bool,
    /// Whose signs to draw.
    pub language: Language,
}

pub(crate) fn to_svg(
    worker: &mut dyn Worker,
    profile: &Profile,
    record: &Record,
    options: SvgOptions,
) -> Result<String, Flaw> {
    let SvgOptions { solution, language } = options;
    let drawing = worker.draw(record.line, DrawOptions { solution, language, ..DrawOptions::default() })?;
    Ok(svg::render(&drawing, &format!("{}, level {}", profile.display_name(), record.id)).into_string())
}

/// Appends the full level as JSON: the members that all families have, and then its own.
pub(crate) fn write_full(
    worker: &mut dyn Worker,
    profile: &Profile,
    record: &Record,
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
        #[serde(skip_serializing_if = "Option::is_none")]
        date: Option<&'a str>,
        #[serde(skip_serializing_if = "Option::is_none")]
        replaces: Option<LevelId>,
    }
    let Record { id, number, seed, score, date, replaces, .. } = *record;
    let effort = record.effort_with(profile, worker)?;
    let common = Common { id, number, seed, family: profile.family(), score, effort, date, replaces };
    serde_json::to_writer(&mut *out, &common).map_err(Flaw::broken)?;
    // The two objects become one: a comma takes the place of their adjoining braces.
    out.pop();
    let joint = out.len();
    let context =
        ExportContext { level_hash: id.hash, profile_id: profile.id(), display_name: profile.display_name() };
    worker.export(record.line, &context, out)?;
    out[joint] = b',';
    Ok(())
}
