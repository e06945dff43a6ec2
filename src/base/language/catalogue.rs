//! The wording of one language, as read from its TOML file. `locales/en.toml` describes the format.

use std::collections::BTreeMap;
use std::fmt::{Display, Write};

use toml::{Table, Value};

use crate::base::error::{Error, Result};

/// The placeholder whose value chooses among the forms of an entry.
pub(super) const COUNT: &str = "count";
/// The form for every count that has no form of its own.
const OTHER: &str = "other";

#[derive(Debug, Default)]
pub(super) struct Catalogue {
    /// By their whole key, such as `hint.won`.
    pub entries: BTreeMap<String, Entry>,
}

#[derive(Debug, Clone)]
pub(super) struct Entry {
    pub wording: String,
    /// The wordings that take its place for certain counts.
    pub by_count: BTreeMap<u64, String>,
}

impl Catalogue {
    pub(super) fn parse(source: &str) -> Result<Self> {
        Self::from_table(source.parse().map_err(Error::input)?)
    }

    pub(super) fn from_table(table: Table) -> Result<Self> {
        let mut catalogue = Self::default();
        for (key, value) in table {
            catalogue.add(key, value)?;
        }
        Ok(catalogue)
    }

    /// Adds an entry, or all entries of a section.
    fn add(&mut self, key: String, value: Value) -> Result<()> {
        let entry = match value {
            Value::Table(section)
                if !section.keys().any(|name| name == OTHER || name.parse::<u64>().is_ok()) =>
            {
                for (name, value) in section {
                    self.add(format!("{key}.{name}"), value)?;
                }
                return Ok(());
            }
            Value::Table(forms) => Entry::with_forms(forms),
            value => text_of(value).map(|wording| Entry { wording, by_count: BTreeMap::new() }),
        };
        let entry = entry.map_err(|error| error.context(&key))?;
        self.entries.insert(key, entry);
        Ok(())
    }

    /// The tests make sure that every key of the code has an entry. Should one be missing all the
    /// same, a release build shows the key, which is better for a player than a crash.
    pub(super) fn wording<'a>(&'a self, key: &'a str, count: Option<u64>) -> &'a str {
        debug_assert!(self.entries.contains_key(key), "the catalogue has no entry `{key}`");
        let Some(entry) = self.entries.get(key) else { return key };
        count.and_then(|count| entry.by_count.get(&count)).unwrap_or(&entry.wording)
    }

    /// Only the wording is searched for placeholders, so braces in a value stay as they are.
    pub(super) fn fill(&self, key: &str, values: &[(&str, &dyn Display)]) -> String {
        let value_of = |wanted: &str| values.iter().find(|(name, _)| *name == wanted).map(|(_, value)| value);
        let count = value_of(COUNT).and_then(|count| count.to_string().parse().ok());
        let mut rest = self.wording(key, count);
        let mut text = String::new();
        while let Some((before, name, after)) = split_at_placeholder(rest) {
            let value = value_of(name);
            debug_assert!(value.is_some(), "`{key}` needs a value for {{{name}}}");
            // Writing to a `String` cannot fail.
            let _ = write!(text, "{before}{}", value.copied().unwrap_or(&name));
            rest = after;
        }
        text + rest
    }
}

impl Entry {
    pub(super) fn wordings(&self) -> impl Iterator<Item = &str> {
        self.by_count.values().chain([&self.wording]).map(String::as_str)
    }

    /// Reads a table such as `{ 1 = "one tile", other = "{count} tiles" }`.
    fn with_forms(forms: Table) -> Result<Self> {
        if !forms.contains_key(OTHER) {
            return Err(Error::input(format!("the form `{OTHER}` is missing")));
        }
        let mut entry = Self { wording: String::new(), by_count: BTreeMap::new() };
        for (form, value) in forms {
            if form == OTHER {
                entry.wording = text_of(value)?;
            } else if let Ok(count) = form.parse() {
                entry.by_count.insert(count, text_of(value)?);
            } else {
                return Err(Error::input(format!("expected a count or `{OTHER}`, and found `{form}`")));
            }
        }
        Ok(entry)
    }
}

fn text_of(value: Value) -> Result<String> {
    match value {
        Value::String(text) => Ok(text),
        other => Err(Error::input(format!("expected text, and found {}", other.type_str()))),
    }
}

/// The text before the first `{name}`, that name, and the text after it.
pub(super) fn split_at_placeholder(wording: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = wording.split_once('{')?;
    let (name, after) = rest.split_once('}')?;
    Some((before, name, after))
}

/// The name of each placeholder, as often as it stands there.
pub(super) fn placeholders(mut wording: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let (_, name, after) = split_at_placeholder(wording)?;
        wording = after;
        Some(name)
    })
}
