//! Reads a recipe. Every fault in it is found before any level is made.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::index::{INDEX_FILE, SUMS_FILE};
use super::pack::{RecipePack, list_of};
use super::shipped::{Release, ShippedPack};
use super::withdrawn::WITHDRAWN_FILE;
use crate::base::error::{Error, Result, suggestion};
use crate::pack::profile::settings::{Entry, Table};

const TOP_KEYS: [&str; 4] = ["seed", "shipped", "dropped", "pack"];
const MAX_PACKS: usize = 1000;

pub(crate) struct Recipe {
    pub path: PathBuf,
    pub(super) packs: Vec<RecipePack>,
    pub(super) shipped: Option<Release>,
    /// The names of packs that this or an earlier release has left out.
    pub(super) dropped: Vec<String>,
}

impl Recipe {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        Self::from_table(&Table::read(path)?, path)
    }

    pub(crate) fn from_table(top: &Table, path: &Path) -> Result<Self> {
        top.allow_only(&TOP_KEYS)?;
        let tables = pack_tables(top)?;
        let mut recipe =
            Self { path: path.to_owned(), packs: Vec::new(), shipped: None, dropped: Vec::new() };
        if let Some(entry) = top.entry("shipped") {
            let folder = recipe.folder().join(entry.get::<PathBuf>()?);
            recipe.shipped = Some(Release::open(&folder).map_err(|error| error.at(&entry.place))?);
        }
        // In lowercase, because the file systems of macOS and Windows ignore case.
        let mut file_names: HashSet<_> =
            [INDEX_FILE, SUMS_FILE, WITHDRAWN_FILE].map(str::to_lowercase).into();
        for table in tables {
            let pack = RecipePack::read(table, top, recipe.folder(), recipe.shipped.as_ref())?;
            if let Some(file) = pack.file_names().find(|file| !file_names.insert(file.to_lowercase())) {
                return Err(table
                    .required_entry("name")?
                    .error(format!("the release already has a file {file}")));
            }
            recipe.packs.push(pack);
        }
        recipe.dropped = list_of(top, "dropped", |entry, name| recipe.check_dropped(entry, name))?;
        recipe.check_nothing_is_forgotten(top)?;
        Ok(recipe)
    }

    fn check_dropped(&self, entry: &Entry, name: String) -> Result<String> {
        let Some(shipped) = &self.shipped else {
            return Err(
                entry.error("only a shipped pack can be dropped, so name the last release as `shipped`")
            );
        };
        let known =
            || shipped.packs.iter().map(|pack| pack.name.as_str()).chain(shipped.withdrawn.pack_names());
        if self.has_pack(&name) {
            Err(entry.error(format!("`{name}` is also a pack of this recipe")))
        } else if known().all(|known| known != name) {
            let folder = shipped.folder.display();
            Err(entry.error(format!("{folder} has no pack `{name}`; {}", suggestion(&name, known()))))
        } else {
            Ok(name)
        }
    }

    fn check_nothing_is_forgotten(&self, top: &Table) -> Result<()> {
        let forgotten = self.left_out().filter(|pack| !self.dropped.contains(&pack.name));
        let names: Vec<_> = forgotten.map(|pack| format!("`{}`", pack.name)).collect();
        match top.entry("shipped").filter(|_| !names.is_empty()) {
            Some(entry) => Err(Error::input(format!(
                "{}: the last release has {}, which the recipe lacks; a [[pack]] with only its `name` keeps a pack, \
                 and `dropped` leaves it out",
                entry.place,
                names.join(", ")
            ))),
            None => Ok(()),
        }
    }

    fn has_pack(&self, name: &str) -> bool {
        self.packs.iter().any(|pack| pack.name == name)
    }

    /// The packs of the last release that this one does not go on with.
    pub(super) fn left_out(&self) -> impl Iterator<Item = &ShippedPack> {
        self.shipped.iter().flat_map(|release| &release.packs).filter(|pack| !self.has_pack(&pack.name))
    }

    /// Where its relative paths start.
    pub(crate) fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    pub(crate) fn input_files(&self) -> impl Iterator<Item = &Path> {
        let shipped =
            self.shipped.iter().flat_map(|release| &release.packs).map(|shipped| shipped.pack.path());
        self.packs.iter().flat_map(|pack| pack.plan.input_files()).chain(shipped).chain([&*self.path])
    }

    pub(crate) fn lock_path(&self) -> PathBuf {
        self.path.with_extension("lock")
    }

    /// How many levels are to be made.
    pub(crate) fn new_count(&self) -> u64 {
        self.packs.iter().map(|pack| pack.plan.new_count() + pack.plan.shape.retire.len() as u64).sum()
    }
}

/// The `[[pack]]` tables of a recipe or a lock.
pub(super) fn pack_tables(top: &Table) -> Result<Vec<&Table>> {
    let list = top.required_entry("pack")?;
    let tables = list.tables()?;
    if (1..=MAX_PACKS).contains(&tables.len()) {
        Ok(tables)
    } else {
        Err(list.error(format!("a recipe lists from 1 to {MAX_PACKS} packs")))
    }
}
