//! The committed record of what a recipe gives.

use std::path::Path;

use crate::base::error::Result;
use crate::profile::settings::Table;
use crate::store::Manifest;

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
    pub(super) fn read(path: &Path) -> Result<Self> {
        let top = Table::read(path)?;
        let version = top.required_entry("version")?;
        if version.get::<u64>()? != VERSION {
            return Err(
                version.error(format!("this lock takes a newer packgen; this one reads version {VERSION}"))
            );
        }
        let read = |table: &Table| {
            Ok(Locked {
                name: table.required_entry("name")?.get()?,
                count: table.required_entry("count")?.get()?,
                content_sha256: table.required_entry("content_sha256")?.get()?,
            })
        };
        top.required_entry("pack")?.tables()?.into_iter().map(read).collect::<Result<_>>().map(Self)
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

    /// One line for each pack in which `built` departs from this lock.
    pub(super) fn differences(&self, built: &Self) -> Vec<String> {
        let summary = |pack: &Locked| format!("{} levels, content {:.12}", pack.count, pack.content_sha256);
        let changed = built.0.iter().filter_map(|pack| match self.find(&pack.name) {
            Some(locked) if locked == pack => None,
            Some(locked) => {
                Some(format!("{}: built {}; locked {}", pack.name, summary(pack), summary(locked)))
            }
            None => Some(format!("{}: not in the lock", pack.name)),
        });
        let dropped = self.0.iter().filter(|pack| built.find(&pack.name).is_none());
        changed
            .chain(dropped.map(|pack| format!("{}: in the lock, but not in the recipe", pack.name)))
            .collect()
    }

    pub(super) fn content_of(&self, name: &str) -> Option<&str> {
        self.find(name).map(|pack| pack.content_sha256.as_str())
    }

    fn find(&self, name: &str) -> Option<&Locked> {
        self.0.iter().find(|pack| pack.name == name)
    }
}
