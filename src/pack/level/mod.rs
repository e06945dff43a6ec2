//! One level of any family, as the library hands it out.

mod forms;
pub(crate) mod head;
mod proving;
pub(crate) mod record;
pub(crate) mod seed;

use std::fmt;
use std::sync::{Arc, OnceLock};

pub use self::forms::{Caption, SvgOptions};
use self::head::RecordHead;
use self::record::{Record, Revisions};
use crate::base::error::{Error, Result};
use crate::base::id::LevelId;
use crate::base::score::Score;
use crate::base::typed;
use crate::families::adopter::{Adopted, IMPORTED_SEED};
use crate::families::kind::Kind;
use crate::families::{self, AnyLevel, Proof};
use crate::pack::profile::Profile;
use crate::puzzle::Flaw;
use crate::puzzle::metrics::Measures;

/// A level, from [`Profile::generate`] or from a [`Pack`](crate::Pack).
#[derive(Clone)]
pub struct Level {
    profile: Profile,
    number: u64,
    segment: usize,
    id: LevelId,
    seed: String,
    score: Score,
    effort: Option<Score>,
    date: Option<String>,
    tags: Vec<String>,
    replaces: Option<LevelId>,
    predicted_seconds: Option<Score>,
    /// As its record states them.
    revisions: Option<Revisions>,
    /// The revisions that made it, if it comes from a pack.
    #[cfg_attr(not(feature = "authoring"), expect(dead_code))]
    made_under: Option<Revisions>,
    line: String,
    /// The family's members of `line`. They are parsed when first needed, since a list of levels
    /// often wants only ids and scores.
    parsed: OnceLock<Result<Arc<dyn AnyLevel>, Flaw>>,
}

impl Level {
    pub(crate) fn new(profile: &Profile, record: &Record) -> Self {
        Self {
            profile: profile.clone(),
            number: record.number,
            segment: record.segment,
            id: record.id,
            seed: record.seed.to_owned(),
            score: record.score,
            effort: record.effort,
            date: record.date.map(str::to_owned),
            tags: record.tags.clone(),
            replaces: record.replaces,
            predicted_seconds: record.predicted_seconds,
            revisions: record.revisions,
            made_under: None,
            line: std::str::from_utf8(record.line).expect("a record is UTF-8").to_owned(),
            parsed: OnceLock::new(),
        }
    }

    pub(super) fn made_under(self, revisions: Revisions) -> Self {
        Self { made_under: Some(revisions), ..self }
    }

    /// The revisions of the generator that made it, and of its score.
    #[cfg(feature = "authoring")]
    pub(crate) fn own_revisions(&self) -> Revisions {
        let kind = self.profile.kind();
        self.made_under.unwrap_or([kind.generator_revision, kind.scoring_revision])
    }

    /// A level that was just proven, with the `body` of its record.
    pub(crate) fn fresh(profile: &Profile, number: u64, proof: &Proof, seed: String, body: &[u8]) -> Self {
        let mut line = Vec::with_capacity(body.len() + 20);
        RecordHead::numbered(number).write_record(body, &mut line);
        Self {
            profile: profile.clone(),
            number,
            segment: 0,
            id: proof.id,
            seed,
            score: proof.score,
            effort: proof.effort,
            date: None,
            tags: Vec::new(),
            replaces: None,
            predicted_seconds: None,
            revisions: None,
            made_under: None,
            line: String::from_utf8(line).expect("a record is UTF-8"),
            parsed: OnceLock::new(),
        }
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
        let named: Named = typed::parse(full.as_bytes())
            .map_err(|cause| Error::input(cause).context("this is no full level"))?;
        let kind = families::named(&named.family)?;
        Self::adopted(kind, (kind.adopter)().adopt(full)?, 1)
    }

    /// A foreign level that has just passed the checker.
    pub(super) fn adopted(kind: &'static Kind, adopted: Adopted, number: u64) -> Result<Self> {
        let profile = Profile::imported(kind, (*adopted.params).clone(), kind.name)?;
        Ok(Self::fresh(&profile, number, &adopted.proof, IMPORTED_SEED.to_owned(), &adopted.body))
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

    /// What its recipe calls it, such as `boss` or `tutorial`, for a game to mark it by.
    pub fn tags(&self) -> &[String] {
        &self.tags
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
        let effort = self.named(self.stored_or_rated_effort())?;
        Ok(effort.map(Score::as_f64))
    }

    /// Its metrics, as `export --format csv` lists them. This solves the level.
    ///
    /// # Errors
    /// If the level breaks a rule of its family or profile.
    pub fn measure(&self) -> Result<Measures> {
        self.named(self.parsed().and_then(|parsed| parsed.measure()))
    }

    /// The profile that it was made from.
    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    /// The compact record: the JSON object that a pack holds.
    pub fn record(&self) -> &str {
        &self.line
    }

    /// The level as its family's own type, with the hooks that show and measure it.
    pub(crate) fn parsed(&self) -> Result<&dyn AnyLevel, Flaw> {
        let parsed = self.parsed.get_or_init(|| self.profile.read(self.line.as_bytes()));
        parsed.as_deref().map_err(Flaw::clone)
    }

    /// Its effort, which is worked out if the record is older than its family's effort.
    pub(crate) fn stored_or_rated_effort(&self) -> Result<Option<Score>, Flaw> {
        if self.effort.is_none() && self.profile.kind().has_effort {
            return Ok(self.parsed()?.prove()?.effort);
        }
        Ok(self.effort)
    }

    pub(crate) fn as_record(&self) -> Record<'_> {
        Record {
            number: self.number,
            segment: self.segment,
            stated_segment: None,
            date: self.date(),
            tags: self.tags.clone(),
            replaces: self.replaces,
            predicted_seconds: self.predicted_seconds,
            revisions: self.revisions,
            id: self.id,
            seed: &self.seed,
            score: self.score,
            effort: self.effort,
            line: self.line.as_bytes(),
        }
    }

    /// Turns a flaw into an error that names this level.
    pub(crate) fn named<T>(&self, outcome: Result<T, Flaw>) -> Result<T> {
        outcome.map_err(|flaw| Error::from(flaw).context(format_args!("level {} ({})", self.number, self.id)))
    }
}

impl fmt::Debug for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Level").field("profile", &self.profile.id()).field("record", &self.line).finish()
    }
}
