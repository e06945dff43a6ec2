//! Catalogues that users bring. Each is checked against the English one, so that no wording can fail later.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::{Mutex, PoisonError};

use toml::{Table, Value};

use super::catalogue::{COUNT, Catalogue, Entry, placeholders};
use crate::base::error::{Error, Result, suggestion};

const MAX_BYTES: usize = 256 << 10;
const MAX_WORDING_BYTES: usize = 1000;
/// Wordings are handed out as `&'static str`, so a catalogue is never freed.
const MAX_CATALOGUES: usize = 64;
/// These may hold the sentence so far, which would double with each link of a chain if they stood twice.
const NESTING: [&str; 3] = ["premise", "first", "name"];
const MAX_REPEATS: usize = 4;

static LOADED: Mutex<Vec<&'static Loaded>> = Mutex::new(Vec::new());

struct Loaded {
    source: String,
    code: String,
    catalogue: Catalogue,
}

/// A catalogue that [`Language::from_catalogue`](crate::Language::from_catalogue) has read.
#[derive(Clone, Copy)]
pub struct OwnLanguage(&'static Loaded);

impl OwnLanguage {
    /// The same text is read only once. `built_in` gives the catalogue for a code.
    pub(super) fn load(
        source: &str,
        english: &Catalogue,
        built_in: impl FnOnce(&str) -> Result<&'static Catalogue>,
    ) -> Result<Self> {
        let mut loaded = LOADED.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = loaded.iter().find(|known| known.source == source) {
            return Ok(Self(known));
        } else if source.len() > MAX_BYTES {
            return Err(Error::input(format!("a catalogue has at most {} KiB", MAX_BYTES >> 10)));
        }
        let mut table: Table = source.parse().map_err(Error::input)?;
        let code = match table.remove("code") {
            Some(Value::String(code)) if is_code(&code) => code,
            _ => {
                return Err(Error::input(
                    r#"a catalogue starts with the code of its language, such as code = "it""#,
                ));
            }
        };
        let base = table.remove("base").map(|base| built_in(base.as_str().unwrap_or_default()));
        let base = base.transpose().map_err(|error| error.context("base"))?;
        let catalogue = completed(Catalogue::from_table(table)?, english, base)?;
        if loaded.len() == MAX_CATALOGUES {
            return Err(Error::input(format!(
                "a program can have at most {MAX_CATALOGUES} different catalogues"
            )));
        }
        let new = Box::leak(Box::new(Loaded { source: source.to_owned(), code, catalogue }));
        loaded.push(new);
        Ok(Self(new))
    }

    pub(super) fn code(self) -> &'static str {
        &self.0.code
    }

    pub(super) fn catalogue(self) -> &'static Catalogue {
        &self.0.catalogue
    }
}

impl PartialEq for OwnLanguage {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for OwnLanguage {}

impl fmt::Debug for OwnLanguage {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_tuple("OwnLanguage").field(&self.code()).finish()
    }
}

/// Such as `it` or `pt-BR`.
fn is_code(text: &str) -> bool {
    (2..=12).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
}

/// Checks each entry of `own`, and adds those that it lacks from the `base`.
fn completed(mut own: Catalogue, english: &Catalogue, base: Option<&Catalogue>) -> Result<Catalogue> {
    for (key, entry) in &own.entries {
        let Some(model) = english.entries.get(key) else {
            let hint = suggestion(
                key,
                english.entries.keys().map(String::as_str).filter(|known| is_near(known, key)),
            );
            return Err(Error::input(format!("there is no entry `{key:.80}`; {hint}")));
        };
        check(entry, model).map_err(|error| error.context(key))?;
    }
    for (key, entry) in &base.unwrap_or(english).entries {
        if base.is_none() && !own.entries.contains_key(key) {
            return Err(Error::input(format!(
                r#"the entry `{key}` is missing; with base = "en", missing entries are the English ones"#
            )));
        }
        own.entries.entry(key.clone()).or_insert_with(|| entry.clone());
    }
    Ok(own)
}

/// A message lists only such keys, since all would be hundreds.
fn is_near(known: &str, typed: &str) -> bool {
    let section = |key: &str| key.rsplit_once('.').map(|(section, _)| section.to_owned());
    section(known) == section(typed) || typed.len() < 100 && strsim::levenshtein(known, typed) <= 3
}

fn check(entry: &Entry, model: &Entry) -> Result<()> {
    let mut allowed = BTreeSet::from_iter(model.wordings().flat_map(placeholders));
    allowed.extend((!model.by_count.is_empty()).then_some(COUNT));
    if !entry.by_count.is_empty() && !allowed.contains(COUNT) {
        return Err(Error::input("it has no count, so it cannot have forms"));
    }
    for wording in entry.wordings() {
        if wording.len() > MAX_WORDING_BYTES || wording.contains(char::is_control) {
            return Err(Error::input(format!("a wording is one line of at most {MAX_WORDING_BYTES} bytes")));
        }
        let names = Vec::from_iter(placeholders(wording));
        if wording.matches(['{', '}']).count() != 2 * names.len() {
            return Err(Error::input("it has a brace that belongs to no placeholder"));
        }
        for name in &names {
            let most = if NESTING.contains(name) { 1 } else { MAX_REPEATS };
            if !allowed.contains(name) {
                let known = Vec::from_iter(allowed.iter().map(|name| format!("{{{name}}}"))).join(", ");
                let known = if known.is_empty() { "none" } else { &known };
                return Err(Error::input(format!("it has no placeholder {{{name}}}; it may have {known}")));
            } else if names.iter().filter(|other| *other == name).count() > most {
                return Err(Error::input(format!("{{{name}}} stands too often; the limit is {most}")));
            }
        }
    }
    Ok(())
}
