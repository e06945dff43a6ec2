//! A profile as a user wrote it, open to overrides until it is resolved.

use std::path::{Path, PathBuf};

use super::settings::{Entry, Table};
use super::{Profile, Stored, check_name};
use crate::base::error::{Cause, Error, Result, suggestion};
use crate::base::place::Place;
use crate::base::{files, names};
use crate::families;
use crate::families::kind::{BadParam, Kind};
use crate::pack::conditions::Condition;

const TOP_KEYS: [&str; 5] = ["id", "display_name", "family", "where", "params"];

/// Every built-in profile, as name and TOML text.
pub(crate) fn built_in() -> impl Iterator<Item = (&'static str, &'static str)> {
    families::all().flat_map(|kind| kind.profiles.iter().copied())
}

pub(crate) fn built_in_text(name: &str) -> Result<&'static str> {
    built_in().find(|&(known, _)| known == name).map(|(_, text)| text).ok_or_else(|| {
        Error::input(format!(
            "unknown profile `{name}`; {}",
            suggestion(name, built_in().map(|(name, _)| name))
        ))
        .because(Cause::Missing)
    })
}

#[derive(Clone)]
pub(crate) struct Draft {
    place: Place,
    /// `None` for a built-in profile, and for text.
    file: Option<PathBuf>,
    id: String,
    display_name: String,
    kind: &'static Kind,
    /// In the order of their setting, each key once.
    params: Vec<Param>,
    /// Each with the place where it was written.
    conditions: Vec<(Condition, Place)>,
}

#[derive(Clone)]
struct Param {
    entry: Entry,
    json_key: &'static str,
    /// Where a relative path in the value starts.
    folder: PathBuf,
}

impl Param {
    /// The existing file that its value names.
    fn file(&self) -> Option<PathBuf> {
        Some(self.folder.join(self.entry.json().as_str()?)).filter(|path| files::is_file(path))
    }
}

#[cfg(feature = "authoring")]
pub(crate) struct WrittenParam<'a> {
    /// In snake_case.
    pub key: &'a str,
    pub value: serde_json::Value,
    /// The existing file that the value names.
    pub file: Option<PathBuf>,
}

impl Draft {
    /// A built-in name wins over a file of that name; a file is sought in `folder`.
    pub(crate) fn load(name_or_file: &Path, folder: &Path) -> Result<Self> {
        let name = name_or_file.to_string_lossy();
        let path = folder.join(name_or_file);
        let looks_like_a_path = name_or_file.extension().is_some() || name_or_file.components().count() > 1;
        match built_in_text(&name) {
            Ok(text) => Self::from_table(&Table::parse(text, &format!("built-in profile {name}"))?, folder),
            Err(unknown) if !looks_like_a_path && !files::is_file(&path) => Err(unknown),
            Err(_) => {
                let draft = Self::from_table(&Table::read(&path)?, path.parent().unwrap_or(folder))?;
                Ok(Self { file: Some(path), ..draft })
            }
        }
    }

    pub(crate) fn from_table(table: &Table, folder: &Path) -> Result<Self> {
        let is_param = |entry: &&Entry| families::all().any(|kind| param_names(kind).contains(&entry.key));
        if let Some(entry) = table.entries.iter().find(is_param) {
            return Err(entry.error("this key belongs below the line `[params]`"));
        }
        table.allow_only(&TOP_KEYS)?;
        let id_entry = table.required_entry("id")?;
        let family = table.required_entry("family")?;
        let id: String = id_entry.get()?;
        check_name(&id).map_err(|cause| id_entry.error(cause))?;
        let mut draft = Self {
            place: table.place.clone(),
            file: None,
            display_name: table.optional("display_name")?.unwrap_or_else(|| id.clone()),
            id,
            kind: families::named(&family.get::<String>()?).map_err(|cause| family.error(cause))?,
            params: Vec::new(),
            conditions: Vec::new(),
        };
        draft.add_conditions_of(table)?;
        if let Some(params) = table.entry("params") {
            draft.set_table(params.table()?, folder)?;
        }
        Ok(draft)
    }

    /// Overrides one key from `KEY=VALUE`, as given to `flag`.
    pub(crate) fn set_argument(&mut self, flag: &str, argument: &str) -> Result<()> {
        self.set(Entry::from_argument(flag, argument)?, Path::new(""))
    }

    /// Adds the conditions in the `where` of a profile, or of a table in a recipe.
    pub(crate) fn add_conditions_of(&mut self, table: &Table) -> Result<()> {
        let Some(entry) = table.entry("where") else { return Ok(()) };
        for text in entry.texts()? {
            let condition =
                text.parse().map_err(|cause| entry.error(format_args!("{text:.200?}: {cause}")))?;
            self.conditions.push((condition, entry.place.clone()));
        }
        Ok(())
    }

    /// Adds one condition, as given to `flag`.
    pub(crate) fn add_condition_argument(&mut self, flag: &str, text: &str) -> Result<()> {
        let place = Place::Argument(format!("{flag} '{text:.200}'"));
        let condition = text.parse().map_err(|error: Error| error.at(&place))?;
        self.conditions.push((condition, place));
        Ok(())
    }

    /// Overrides the keys in `table`, whose relative paths start at `folder`.
    pub(crate) fn set_table(&mut self, table: &Table, folder: &Path) -> Result<()> {
        if let Some(entry) = table.entry("where") {
            return Err(
                entry.error("conditions are no parameter; put them above `[params]`, or beside `overrides`")
            );
        }
        table.allow_only(&param_names(self.kind))?;
        table.entries.iter().try_for_each(|entry| self.set(entry.clone(), folder))
    }

    fn set(&mut self, entry: Entry, folder: &Path) -> Result<()> {
        if entry.key == "where" {
            return Err(entry.error("conditions are no parameter; give them with `--where`"));
        }
        if TOP_KEYS.contains(&entry.key.as_str()) {
            return Err(entry.error("only a profile file sets this, above its `[params]`"));
        }
        let json_key = (self.kind.param_keys)()[entry.expect_among(&param_names(self.kind))?];
        self.params.retain(|param| param.json_key != json_key);
        self.params.push(Param { entry, json_key, folder: folder.to_owned() });
        Ok(())
    }

    /// Resolves after overrides of the form `KEY=VALUE`, which messages call `flag`.
    pub(crate) fn resolve_with(
        mut self,
        flag: &str,
        overrides: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Profile> {
        overrides.into_iter().try_for_each(|argument| self.set_argument(flag, argument.as_ref()))?;
        self.resolve()
    }

    pub(crate) fn resolve(&self) -> Result<Profile> {
        let locate =
            |key: &str, path: &str| self.param(key).map_or(Path::new(""), |param| &param.folder).join(path);
        let start = |params| {
            let stored = Stored {
                id: self.id.clone(),
                display_name: self.display_name.clone(),
                family: self.kind.name.to_owned(),
                params,
                conditions: Vec::new(),
            };
            Profile::start(stored, self.kind, self.files())
        };
        let started = (self.kind.resolve)(&self.written(), &locate).and_then(start);
        let mut profile = started.map_err(|bad| self.blame(bad))?;
        for (condition, place) in &self.conditions {
            profile = profile.with_conditions([condition.clone()]).map_err(|error| error.at(place))?;
        }
        Ok(profile)
    }

    /// The profile's own file, and every existing file that the value of a parameter names.
    pub(crate) fn files(&self) -> Vec<PathBuf> {
        self.file.iter().cloned().chain(self.params.iter().filter_map(Param::file)).collect()
    }

    /// The keys of `[params]` as they were written, in the order of their setting.
    #[cfg(feature = "authoring")]
    pub(crate) fn written_params(&self) -> impl Iterator<Item = WrittenParam<'_>> {
        self.params.iter().map(|param| WrittenParam {
            key: &param.entry.key,
            value: param.entry.json(),
            file: param.file(),
        })
    }

    /// Fails if a value is of the wrong type, whether or not the profile is possible.
    #[cfg(feature = "authoring")]
    pub(crate) fn check_types(&self) -> Result<()> {
        (self.kind.check_types)(&self.written()).map_err(|bad| self.blame(bad))
    }

    fn written(&self) -> serde_json::Value {
        self.params.iter().map(|param| (param.json_key, param.entry.json())).collect()
    }

    fn param(&self, key: &str) -> Option<&Param> {
        self.params.iter().find(|param| param.entry.key == key)
    }

    fn blame(&self, BadParam { key, message }: BadParam) -> Error {
        match key {
            Some(key) => match self.param(&key) {
                Some(param) => param.entry.error(message),
                None => Error::input(format!("`{key}` (left at its default): {message}")).at(&self.place),
            },
            None => Error::input(format!("[params]: {message}")).at(&self.place),
        }
    }
}

fn param_names(kind: &Kind) -> Vec<String> {
    (kind.param_keys)().iter().map(|key| names::snake_case(key)).collect()
}
