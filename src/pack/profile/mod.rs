//! A profile: which family, and what its levels are like.

pub(crate) mod as_stored;
mod builder;
mod draft;
pub(crate) mod settings;
#[cfg(test)]
mod tests;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use self::builder::ProfileBuilder;
pub(crate) use self::draft::Draft;
pub(crate) use self::draft::built_in;
use self::draft::built_in_text;
use self::settings::Table;
use crate::base::error::{Error, Result};
use crate::base::rng::hash64;
use crate::base::text;
use crate::families::kind::{BadParam, Kind};
use crate::families::{AnyFamily, AnyLevel, Maker};
use crate::pack::conditions::{Column, Columns, Condition, Filter};
use crate::puzzle::metrics::Measurements;
use crate::puzzle::{Flaw, ProfileInfo};

/// A checked profile, ready to generate from. Cloning is cheap.
#[derive(Clone)]
pub struct Profile(Arc<Inner>);

#[derive(Clone)]
struct Inner {
    stored: Stored,
    kind: &'static Kind,
    started: Arc<dyn AnyFamily>,
    /// The stored conditions, tied to their columns.
    filter: Filter,
    tag: u32,
    files: Vec<PathBuf>,
}

/// A profile as packs hold it: defaults filled in, files read.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stored {
    id: String,
    display_name: String,
    family: String,
    params: Value,
    #[serde(rename = "where", default, skip_serializing_if = "Vec::is_empty")]
    conditions: Vec<Condition>,
}

impl Profile {
    /// Loads a built-in profile by its name, or a TOML file by its path.
    ///
    /// # Errors
    /// If there is no such profile, or it cannot be read or is impossible.
    pub fn load(name_or_file: impl AsRef<Path>) -> Result<Self> {
        Self::load_with(name_or_file, [""; 0])
    }

    /// Like [`load`](Self::load), with overrides such as `"max_value=50"`.
    ///
    /// # Errors
    /// As for [`load`](Self::load), and if an override is not valid.
    pub fn load_with(
        name_or_file: impl AsRef<Path>,
        overrides: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Self> {
        Draft::load(name_or_file.as_ref(), Path::new(""))?.resolve_with("override", overrides)
    }

    /// Reads a profile from its TOML text, with overrides as for [`load_with`](Self::load_with).
    ///
    /// # Errors
    /// If the text or an override is not valid, or the profile is impossible.
    pub fn from_toml(text: &str, overrides: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self> {
        let table = Table::parse(&text::decode(text.as_bytes(), "profile")?, "profile")?;
        Draft::from_table(&table, Path::new(""))?.resolve_with("override", overrides)
    }

    /// The names of the built-in profiles, family by family.
    pub fn built_in() -> impl Iterator<Item = &'static str> {
        built_in().map(|(name, _)| name)
    }

    /// The commented TOML text of a built-in profile, as a start for your own.
    ///
    /// # Errors
    /// With [`Cause::Missing`](crate::Cause::Missing) if no built-in profile has this name.
    pub fn built_in_toml(name: &str) -> Result<&'static str> {
        built_in_text(name)
    }

    /// The short name, such as `klasse_4`.
    pub fn id(&self) -> &str {
        &self.0.stored.id
    }

    /// The name to show to players.
    pub fn display_name(&self) -> &str {
        &self.0.stored.display_name
    }

    /// The name of the puzzle family, such as `crossword`.
    pub fn family(&self) -> &str {
        self.0.kind.name
    }

    /// What [`Level::measure`](crate::Level::measure) gives for its levels.
    pub fn measurements(&self) -> Measurements {
        let info = self.info();
        Measurements {
            metrics: self.kind().metrics,
            fair_metrics: self.kind().fair_metrics,
            tallies: info.tallies(),
            pair_tables: info.pair_tables(),
            concerns: info.concerns(),
            soft_goal: info.soft_goal(),
        }
    }

    /// The numbers that its levels have, which conditions can speak of.
    pub fn columns(&self) -> Vec<Column> {
        self.all_columns().all
    }

    /// The conditions that each of its levels meets.
    pub fn conditions(&self) -> &[Condition] {
        &self.0.stored.conditions
    }

    /// The same profile with further conditions. A seed gives the same levels as before, without those that fail one.
    ///
    /// # Errors
    /// If its levels have no such column, or it would have more than 26 conditions.
    pub fn with_conditions(&self, conditions: impl IntoIterator<Item = Condition>) -> Result<Self> {
        let mut conditions = conditions.into_iter().peekable();
        if conditions.peek().is_none() {
            return Ok(self.clone());
        }
        let columns = self.all_columns();
        let mut filter = self.0.filter.clone();
        for condition in conditions {
            filter.add(&condition, &columns)?;
        }
        Ok(self.with_filter(filter))
    }

    /// The same profile without its conditions on the score and the effort, for when those are on another scale.
    pub(crate) fn without_conditions_on_rating(&self) -> Self {
        let mut filter = self.0.filter.clone();
        filter.tests.retain(|test| test.column.measured_as.is_some());
        self.with_filter(filter)
    }

    fn with_filter(&self, filter: Filter) -> Self {
        let mut inner = Inner::clone(&self.0);
        inner.stored.conditions = filter.tests.iter().map(|test| test.condition.clone()).collect();
        inner.filter = filter;
        Self(Arc::new(inner))
    }

    pub(crate) fn filter(&self) -> &Filter {
        &self.0.filter
    }

    pub(crate) fn all_columns(&self) -> Columns {
        Columns::new(self.kind(), self.info())
    }

    /// The files that this profile was read from: its own, and those that it names, such as a layout.
    pub fn files(&self) -> &[PathBuf] {
        &self.0.files
    }

    /// The profile of imported levels, from the parameters that their family gave them.
    pub(crate) fn imported(kind: &'static Kind, params: Value, display_name: &str) -> Result<Self> {
        let stored = Stored {
            id: "imported".to_owned(),
            display_name: display_name.to_owned(),
            family: kind.name.to_owned(),
            params,
            conditions: Vec::new(),
        };
        Self::start(stored, kind, Vec::new()).map_err(|bad| Error::input(bad.message))
    }

    /// `stored` must have no conditions. They can be checked only once the family has started.
    fn start(stored: Stored, kind: &'static Kind, files: Vec<PathBuf>) -> Result<Self, BadParam> {
        let started = (kind.start)(&stored.params)?;
        let tag = (hash64(format!("{}\0{}", kind.name, stored.params).as_bytes()) >> 40) as u32;
        Ok(Self(Arc::new(Inner { stored, kind, started, filter: Filter::default(), tag, files })))
    }

    pub(crate) fn kind(&self) -> &'static Kind {
        self.0.kind
    }

    pub(crate) fn info(&self) -> &dyn ProfileInfo {
        &*self.0.started
    }

    pub(crate) fn maker(&self) -> Box<dyn Maker> {
        Arc::clone(&self.0.started).maker()
    }

    /// Parses the compact record of one of this profile's levels.
    pub(crate) fn read(&self, line: &[u8]) -> Result<Arc<dyn AnyLevel>, Flaw> {
        Arc::clone(&self.0.started).read(line)
    }

    /// The resolved parameters, as packs hold them.
    #[cfg(feature = "authoring")]
    pub(crate) fn params(&self) -> &Value {
        &self.0.stored.params
    }

    /// 24 bits of a hash of the family and the parameters. Conditions change no candidate, so they do not enter.
    pub(crate) fn tag(&self) -> u32 {
        self.0.tag
    }
}

/// Ids and pack names become file names, so they hold nothing that a path or a shell reads.
pub(crate) fn check_name(name: &str) -> Result<()> {
    let plain = name.chars().all(|letter| letter.is_alphanumeric() || "_-.".contains(letter));
    if plain && name.starts_with(char::is_alphanumeric) && name.len() <= 100 {
        Ok(())
    } else {
        Err(Error::input(format!(
            "{name:?} is no valid name: use up to 100 letters, digits, `_`, `-` and `.`, starting with a letter or digit"
        )))
    }
}

impl fmt::Debug for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.stored.fmt(f)
    }
}

impl PartialEq for Profile {
    fn eq(&self, other: &Self) -> bool {
        self.0.stored == other.0.stored
    }
}
