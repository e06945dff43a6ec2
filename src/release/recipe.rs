//! Reads a recipe. Every fault in it is found before any level is made.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::index::{INDEX_FILE, SUMS_FILE};
use crate::base::error::{Error, Result};
use crate::level::seed::DEFAULT_SEED;
use crate::pack::{Band, Pack};
use crate::pipeline::Plan;
use crate::profile::settings::{Entry, Table};
use crate::profile::{Draft, check_name};
use crate::run::Part;
use crate::store::{Format, PackFiles};

const PART_KEYS: [&str; 9] =
    ["profile", "overrides", "count", "seed", "min_score", "max_score", "min_effort", "max_effort", "order"];
const PACK_KEYS: [&str; 5] = ["name", "extend", "exclude", "exports", "part"];
const MAX_PACKS: usize = 1000;

pub(crate) struct Recipe {
    pub path: PathBuf,
    pub(super) packs: Vec<RecipePack>,
}

pub(super) struct RecipePack {
    pub name: String,
    pub plan: Plan,
    pub exports: Vec<Format>,
}

impl Recipe {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        Self::from_table(&Table::read(path)?, path)
    }

    pub(crate) fn from_table(top: &Table, path: &Path) -> Result<Self> {
        top.allow_only(&["seed", "pack"])?;
        let list = top.required_entry("pack")?;
        let tables = list.tables()?;
        if !(1..=MAX_PACKS).contains(&tables.len()) {
            return Err(list.error(format!("a recipe lists from 1 to {MAX_PACKS} packs")));
        }
        let mut recipe = Self { path: path.to_owned(), packs: Vec::new() };
        // In lowercase, because the file systems of macOS and Windows ignore case.
        let mut file_names: HashSet<_> = [INDEX_FILE, SUMS_FILE].map(str::to_lowercase).into();
        for table in tables {
            let pack = RecipePack::read(table, top, recipe.folder())?;
            if let Some(file) = pack.file_names().find(|file| !file_names.insert(file.to_lowercase())) {
                return Err(table
                    .required_entry("name")?
                    .error(format!("the release already has a file {file}")));
            }
            recipe.packs.push(pack);
        }
        Ok(recipe)
    }

    /// Where its relative paths start.
    pub(crate) fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    pub(crate) fn lock_path(&self) -> PathBuf {
        self.path.with_extension("lock")
    }

    /// How many levels are to be made.
    pub(crate) fn new_count(&self) -> u64 {
        self.packs.iter().map(|pack| pack.plan.new_count()).sum()
    }
}

impl RecipePack {
    fn read(table: &Table, top: &Table, folder: &Path) -> Result<Self> {
        table.allow_only(&[PART_KEYS.as_slice(), &PACK_KEYS].concat())?;
        let name_entry = table.required_entry("name")?;
        let name: String = name_entry.get()?;
        check_name(&name).map_err(|cause| name_entry.error(cause))?;

        let open = |entry: &Entry, path: String| {
            Pack::open(folder.join(path)).map_err(|error| error.at(&entry.place))
        };
        let base = table.entry("extend").map(|entry| open(entry, entry.get()?)).transpose()?;
        let excluded = list_of(table, "exclude", open)?;
        let plan = match table.entry("part") {
            None => Plan::up_to(read_part(&[table, top], folder)?, base, excluded)
                .map_err(|error| error.at(&table.place))?,
            Some(list) => {
                let read = |part: &Table| {
                    part.allow_only(&PART_KEYS).and_then(|()| read_part(&[part, table, top], folder))
                };
                let plan = Plan {
                    base,
                    parts: list.tables()?.into_iter().map(read).collect::<Result<_>>()?,
                    excluded,
                };
                check_total(table, &plan)?;
                plan
            }
        };
        let family = plan.header().map_err(|error| error.at(&table.place))?.family;
        let exports = list_of(table, "exports", |entry, name| {
            let format = Format::parse(&name).map_err(|cause| entry.error(cause))?;
            format.check_family(&family).map(|()| format).map_err(|cause| entry.error(cause))
        })?;
        Ok(Self { name, plan, exports })
    }

    pub(super) fn export_file(&self, format: Format) -> String {
        format!("{}.{}", self.name, format.extension())
    }

    /// Every file that it writes into the output folder.
    pub(super) fn file_names(&self) -> impl Iterator<Item = String> {
        PackFiles::names(&self.name)
            .into_iter()
            .chain(self.exports.iter().map(|&format| self.export_file(format)))
    }
}

fn list_of<T>(table: &Table, key: &str, read: impl Fn(&Entry, String) -> Result<T>) -> Result<Vec<T>> {
    let Some(entry) = table.entry(key) else { return Ok(Vec::new()) };
    entry.get::<Vec<String>>()?.into_iter().map(|item| read(entry, item)).collect()
}

/// `scopes` go from the part outwards. A key that the part lacks comes from the next that has it.
fn read_part(scopes: &[&Table], folder: &Path) -> Result<Part> {
    let entry = |key: &str| scopes.iter().find_map(|table| table.entry(key));
    let bound = |key: &str| entry(key).map(Entry::get::<f64>).transpose();

    let source = entry("profile").map_or_else(|| scopes[0].required_entry("profile"), Ok)?;
    let mut draft =
        Draft::load(&source.get::<PathBuf>()?, folder).map_err(|error| error.at(&source.place))?;
    for overrides in scopes.iter().rev().filter_map(|table| table.entry("overrides")) {
        draft.set_table(overrides.table()?, folder)?;
    }
    let count = scopes[0].required_entry("count")?;
    let seed =
        entry("seed").map(|seed| seed.get::<i64>().map(|number| number.to_string()).or_else(|_| seed.get()));
    let (min_effort, max_effort) = (bound("min_effort")?, bound("max_effort")?);
    Ok(Part {
        profile: draft.resolve()?,
        seed: seed.transpose()?.unwrap_or_else(|| DEFAULT_SEED.to_owned()),
        count: Part::check_count(count.get()?).map_err(|cause| count.error(cause))?,
        band: Band::new(bound("min_score")?, bound("max_score")?)
            .and_then(|band| band.with_effort(min_effort, max_effort))
            .map_err(|error| error.at(&scopes[0].place))?,
        order: entry("order").map(Entry::get).transpose()?.unwrap_or_default(),
    })
}

/// Parts follow the shipped levels. The total catches parts that were left in from the last release.
fn check_total(table: &Table, plan: &Plan) -> Result<()> {
    let (shipped, new) = (plan.base.as_ref().map_or(0, Pack::count), plan.new_count());
    let sum = format!("{shipped} shipped levels and {new} in the parts make {}", shipped + new);
    match table.entry("count") {
        Some(count) if count.get::<u64>()? != shipped + new => Err(count.error(sum)),
        None if shipped > 0 => {
            Err(Error::input(format!("{}: state the new total as `count`; {sum}", table.place)))
        }
        _ => Ok(()),
    }
}
