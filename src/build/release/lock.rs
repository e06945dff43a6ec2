//! The committed record of what a recipe gives.

use std::path::Path;

use super::recipe::pack_tables;
use crate::base::error::{Cause, Error, Result};
use crate::build::store::Manifest;
use crate::pack::profile::settings::Table;

const VERSION: u64 = 1;

#[derive(Debug, Default)]
pub(super) struct Lock(Vec<Locked>);

#[derive(Debug, PartialEq, Eq)]
struct Locked {
    name: String,
    count: u64,
    content_sha256: String,
}

impl Lock {
    /// A lock alone may know what was shipped, so one that cannot be read stops the build.
    pub(super) fn read(path: &Path) -> Result<Self> {
        Table::read(path).and_then(|top| Self::from_table(&top)).map_err(|error| match error.cause() {
            Cause::Invalid => Error::input(format!(
                "{error}\n  the lock is damaged, perhaps by a merge conflict; restore it, or delete it to start a new one"
            )),
            _ => error,
        })
    }

    /// An empty lock if there is no file.
    pub(super) fn read_if_any(path: &Path) -> Result<Self> {
        Self::read(path)
            .or_else(|error| if error.cause() == Cause::Missing { Ok(Self::default()) } else { Err(error) })
    }

    fn from_table(top: &Table) -> Result<Self> {
        let version = top.required_entry("version")?;
        match version.get::<u64>()? {
            0 => return Err(version.error("there is no version 0")),
            1..=VERSION => {}
            _ => {
                let cause = format!("this lock takes a newer packgen; this one reads version {VERSION}");
                return Err(version.error(cause).because(Cause::Newer));
            }
        }
        let mut lock = Self::default();
        for table in pack_tables(top)? {
            let entry = table.required_entry("name")?;
            let name: String = entry.get()?;
            // Keeping both sides of a conflict leaves valid TOML.
            if lock.find(&name).is_some() {
                return Err(entry.error(format!("the pack `{name}` is locked twice")));
            }
            let count = table.required_entry("count")?.get()?;
            lock.0.push(Locked {
                name,
                count,
                content_sha256: table.required_entry("content_sha256")?.get()?,
            });
        }
        Ok(lock)
    }

    pub(super) fn add(&mut self, name: &str, manifest: &Manifest) {
        let content_sha256 = manifest.content.sha256.clone();
        self.0.push(Locked { name: name.to_owned(), count: manifest.total.count, content_sha256 });
    }

    /// Pack names need no escaping.
    pub(super) fn to_toml(&self) -> String {
        let mut text = format!(
            "# Written by `packgen build`; `packgen build --check` holds a build to it.\nversion = {VERSION}\n"
        );
        for Locked { name, count, content_sha256 } in &self.0 {
            text += &format!(
                "\n[[pack]]\nname = \"{name}\"\ncount = {count}\ncontent_sha256 = \"{content_sha256}\"\n"
            );
        }
        text
    }

    /// Fails with a line for each pack in which `built` departs from this lock, which lies at `path`.
    pub(super) fn require(&self, built: &Self, path: &Path) -> Result<()> {
        let summary = |pack: &Locked| format!("{} levels, content {:.12}", pack.count, pack.content_sha256);
        let changed = built.0.iter().filter_map(|pack| match self.find(&pack.name) {
            Some(locked) if locked == pack => None,
            Some(locked) => {
                Some(format!("{}: built {}; locked {}", pack.name, summary(pack), summary(locked)))
            }
            None => Some(format!("{}: not in the lock", pack.name)),
        });
        let gone = self.missing_in(built).map(|name| format!("{name}: in the lock, but not in the recipe"));
        let lines: String = changed.chain(gone).map(|line| format!("\n  {line}")).collect();
        if lines.is_empty() {
            return Ok(());
        }
        let cause = format!("the build differs from {}, so no file was replaced{lines}", path.display());
        Err(Error::failed(cause).because(Cause::Differs))
    }

    /// The names of the locked packs that `built` lacks.
    pub(super) fn missing_in(&self, built: &Self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|pack| pack.name.as_str()).filter(|name| built.find(name).is_none())
    }

    pub(super) fn content_of(&self, name: &str) -> Option<&str> {
        self.find(name).map(|pack| pack.content_sha256.as_str())
    }

    fn find(&self, name: &str) -> Option<&Locked> {
        self.0.iter().find(|pack| pack.name == name)
    }
}
