//! Reads a recipe and its lock.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::index::{INDEX_FILE, SUMS_FILE};
use super::lock::{Lock, pack_tables};
use super::pack::{RecipePack, list_of};
use super::parts::{Context, read_seed};
use super::shipped::{Release, ShippedPack};
use super::withdrawn::WITHDRAWN_FILE;
use crate::base::error::{Cause, Error, Result, suggestion};
use crate::build::seed::draw_seed;
use crate::pack::profile::settings::{Entry, Table};

const TOP_KEYS: [&str; 4] = ["seed", "shipped", "dropped", "pack"];

/// A checked recipe with its lock, ready for a [`ReleaseBuilder`](super::ReleaseBuilder).
#[derive(Debug)]
pub struct Recipe {
    path: PathBuf,
    pub(super) packs: Vec<RecipePack>,
    pub(super) shipped: Option<Release>,
    /// The names of packs that this or an earlier release has left out.
    pub(super) dropped: Vec<String>,
    pub(super) lock: Option<Lock>,
    /// The seed that the new lock must keep.
    pub(super) seed_to_lock: Option<String>,
}

impl Recipe {
    /// Reads a recipe, the lock beside it if there is one, and all files that it names.
    ///
    /// If neither the recipe nor the lock has a seed, one is drawn. The lock keeps it once the recipe is built.
    ///
    /// # Errors
    /// With the file and the line of the first fault in any of them.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::from_table(&Table::read(path.as_ref())?, path.as_ref())
    }

    pub(crate) fn from_table(top: &Table, path: &Path) -> Result<Self> {
        top.allow_only(&TOP_KEYS)?;
        let tables = pack_tables(top)?;
        let mut recipe = Self {
            path: path.to_owned(),
            packs: Vec::new(),
            shipped: None,
            dropped: Vec::new(),
            lock: None,
            seed_to_lock: None,
        };
        if recipe.lock_path() == path {
            let cause = "a recipe cannot end in `.lock`, because its own lock would replace it";
            return Err(Error::input(cause).because(Cause::WouldLose).in_file(path.display()));
        }
        recipe.lock = Lock::read(&recipe.lock_path())?;
        if let Some(entry) = top.entry("shipped") {
            let folder = recipe.folder().join(entry.get::<PathBuf>()?);
            recipe.shipped = Some(Release::open(&folder).map_err(|error| error.at(&entry.place))?);
        }
        let stated_seed = top.entry("seed").map(read_seed).transpose()?;
        let seed = match stated_seed.as_deref().or(recipe.locked_seed()) {
            Some(seed) => seed.to_owned(),
            None => draw_seed()?,
        };
        recipe.packs = recipe.read_packs(&tables, &seed)?;
        recipe.dropped = list_of(top, "dropped", |entry, name| recipe.check_dropped(entry, name))?;
        recipe.check_nothing_is_forgotten(top)?;

        if stated_seed.is_none() && recipe.packs.iter().any(|pack| pack.seeds.contains(&seed)) {
            recipe.seed_to_lock = Some(seed);
        } else if let Some(lock) = recipe.lock.as_ref().filter(|lock| !lock.is_version_1) {
            // No part needs the locked seed at present, but it cannot be drawn again.
            recipe.seed_to_lock = lock.seed.clone();
        }
        Ok(recipe)
    }

    fn read_packs(&self, tables: &[&Table], seed: &str) -> Result<Vec<RecipePack>> {
        let context = Context { folder: self.folder(), seed, shipped: self.shipped.as_ref() };
        // The names are compared in lowercase, because the file systems of macOS and Windows ignore case.
        let mut file_names: HashSet<_> =
            [INDEX_FILE, SUMS_FILE, WITHDRAWN_FILE].map(str::to_lowercase).into();
        let mut packs = Vec::new();
        for table in tables {
            let mut pack = RecipePack::read(table, context)?;
            for file in pack.file_names() {
                if !file_names.insert(file.to_lowercase()) {
                    return Err(table
                        .required_entry("name")?
                        .error(format!("the release already has a file {file}")));
                }
            }
            // The shared stream is kept for the sake of locked levels that must be made again. Once all of those
            // are shipped, the pack grows from a stream of its own.
            let locked = self.lock.as_ref().and_then(|lock| lock.find(&pack.name));
            let keeps_shared =
                locked.is_some_and(|locked| locked.shared_stream && pack.plan.shipped_count() < locked.count);
            pack.choose_streams(keeps_shared);
            packs.push(pack);
        }
        Ok(packs)
    }

    fn check_dropped(&self, entry: &Entry, name: String) -> Result<String> {
        let Some(shipped) = &self.shipped else {
            return Err(
                entry.error("only a shipped pack can be dropped, so name the last release as `shipped`")
            );
        };
        let known = || shipped.packs().map(|(name, _)| name).chain(shipped.withdrawn.pack_names());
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
        if names.is_empty() {
            return Ok(());
        }
        let cause = format!(
            "the last release has {}, which the recipe lacks; a [[pack]] with only its `name` keeps a pack, \
             and `dropped` leaves it out",
            names.join(", ")
        );
        Err(Error::input(cause).at(&top.required_entry("shipped")?.place))
    }

    fn has_pack(&self, name: &str) -> bool {
        self.packs.iter().any(|pack| pack.name == name)
    }

    fn locked_seed(&self) -> Option<&str> {
        self.lock.as_ref()?.seed.as_deref()
    }

    /// The packs of the last release that this one does not have.
    pub(super) fn left_out(&self) -> impl Iterator<Item = &ShippedPack> {
        self.shipped.iter().flat_map(|release| &release.packs).filter(|pack| !self.has_pack(&pack.name))
    }

    /// Every file that was read, except for the lock.
    pub(super) fn input_files(&self) -> Vec<PathBuf> {
        let mut files = self.shipped.as_ref().map(Release::files).unwrap_or_default();
        files.push(self.path.clone());
        for pack in &self.packs {
            files.extend_from_slice(&pack.files);
            files.extend(pack.plan.pack_files().map(Path::to_owned));
        }
        files
    }

    /// The path that the recipe was opened from.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The recipe's folder, where its relative paths start.
    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    /// The path of its lock: its own, with the ending `.lock`.
    pub fn lock_path(&self) -> PathBuf {
        self.path.with_extension("lock")
    }

    /// The seed that was drawn just now, because neither the recipe nor its lock has one.
    pub fn drawn_seed(&self) -> Option<&str> {
        self.seed_to_lock.as_deref().filter(|_| self.locked_seed().is_none())
    }

    /// How many levels a build makes, which is what its progress adds up to.
    pub fn levels_to_make(&self) -> u64 {
        self.packs.iter().map(|pack| pack.plan.new_count() + pack.plan.arrangement.retire.len() as u64).sum()
    }
}
