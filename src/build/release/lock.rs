//! The lock, which is committed beside a recipe and records what each pack came to.

use std::path::Path;

use crate::base::error::{Cause, Error, Result};
use crate::generate::DEFAULT_SEED;
use crate::pack::level::record::Revisions;
use crate::pack::profile::settings::Table;

const VERSION: u64 = 2;
const MAX_PACKS: usize = 1000;
/// The only packgen that wrote locks of version 1.
const WRITER_OF_VERSION_1: &str = "0.1.0";

#[derive(Debug, Default, PartialEq)]
pub(super) struct Lock {
    /// The seed of the parts for which the recipe states none.
    pub seed: Option<String>,
    /// A lock of version 1 means the default seed without stating it.
    pub is_version_1: bool,
    pub packs: Vec<LockedPack>,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) struct LockedPack {
    pub name: String,
    pub count: u64,
    pub content_sha256: String,
    /// The pack's parts use the recipe's seed as it is, so they draw the same candidates as every other such part of
    /// their profile. All packs did under version 1, and keep doing so in order to keep their levels.
    pub shared_stream: bool,
    /// `None` in a lock of version 1.
    pub origin: Option<Origin>,
}

/// What a pack was made from, and by which packgen.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Origin {
    /// See [`fingerprint::of_inputs`](super::fingerprint::of_inputs).
    pub inputs: String,
    /// See [`fingerprint::of_profiles`](super::fingerprint::of_profiles).
    pub profiles: String,
    pub revisions: Revisions,
    pub packgen: String,
}

impl Lock {
    /// `None` if there is no file. The lock may be all that knows what was shipped, so a damaged one is an error.
    pub(super) fn read(path: &Path) -> Result<Option<Self>> {
        match Table::read(path).and_then(|top| Self::from_table(&top)) {
            Ok(lock) => Ok(Some(lock)),
            Err(error) if error.cause() == Cause::Missing => Ok(None),
            Err(error) if error.cause() == Cause::Invalid => Err(error
                .context("the lock is damaged, perhaps by a merge conflict; restore it, or delete it to start a new one")),
            Err(error) => Err(error),
        }
    }

    pub(super) fn from_table(top: &Table) -> Result<Self> {
        let version = top.required_entry("version")?;
        let is_version_1 = match version.get::<u64>()? {
            0 => return Err(version.error("there is no version 0")),
            1 => true,
            VERSION => false,
            _ => {
                let cause =
                    format!("this lock takes a newer packgen; this one reads up to version {VERSION}");
                return Err(version.error(cause).because(Cause::Newer));
            }
        };
        let seed = if is_version_1 { Some(DEFAULT_SEED.to_owned()) } else { top.optional("seed")? };
        let mut lock = Self { seed, is_version_1, packs: Vec::new() };
        for table in pack_tables(top)? {
            let pack = LockedPack::from_table(table, is_version_1)?;
            // Keeping both sides of a merge conflict leaves valid TOML.
            if lock.find(&pack.name).is_some() {
                return Err(table
                    .required_entry("name")?
                    .error(format!("the pack `{}` is locked twice", pack.name)));
            }
            lock.packs.push(pack);
        }
        Ok(lock)
    }

    pub(super) fn to_toml(&self) -> String {
        let mut text =
            format!("# Written by `packgen build`, which holds later builds to it.\nversion = {VERSION}\n");
        if let Some(seed) = &self.seed {
            text += &format!("seed = {}\n", quoted(seed));
        }
        for pack in &self.packs {
            text += &pack.to_toml();
        }
        text
    }

    pub(super) fn find(&self, name: &str) -> Option<&LockedPack> {
        self.packs.iter().find(|pack| pack.name == name)
    }

    /// The names of the locked packs that `built` lacks.
    pub(super) fn missing_in(&self, built: &Self) -> impl Iterator<Item = &str> {
        self.packs.iter().map(|pack| pack.name.as_str()).filter(|name| built.find(name).is_none())
    }

    /// A line for each pack in which `built` differs from this lock, for whatever reason.
    pub(super) fn differences(&self, built: &Self) -> Vec<String> {
        let mut lines = Vec::new();
        for pack in &built.packs {
            match self.find(&pack.name) {
                Some(locked) if locked.has_same_levels(pack) => {}
                Some(locked) => lines.push(locked.describe_change(pack)),
                None => lines.push(format!("{}: not in the lock", pack.name)),
            }
        }
        lines
            .extend(self.missing_in(built).map(|name| format!("{name}: in the lock, but not in the recipe")));
        lines
    }

    /// A line for each pack in which `built` differs from this lock though its own entry and files are unchanged.
    pub(super) fn unasked_changes(&self, built: &Self) -> Vec<String> {
        let is_edited =
            |pack: &LockedPack| self.find(&pack.name).is_none_or(|locked| locked.is_edited_in(pack));
        let names = |lock: &Self| lock.packs.iter().map(|pack| pack.name.clone()).collect::<Vec<_>>();
        let others_changed = built.packs.iter().any(is_edited) || names(self) != names(built);
        let mut lines = Vec::new();
        for pack in &built.packs {
            if let Some(locked) = self.find(&pack.name)
                && locked.is_changed_unasked_in(pack)
            {
                lines.push(format!(
                    "{}\n    {}",
                    locked.describe_change(pack),
                    locked.likely_cause(pack, others_changed)
                ));
            }
        }
        lines
    }
}

impl LockedPack {
    fn from_table(table: &Table, is_version_1: bool) -> Result<Self> {
        let text = |key| table.required_entry(key)?.get::<String>();
        let mut pack = Self {
            name: text("name")?,
            count: table.required_entry("count")?.get()?,
            content_sha256: text("content_sha256")?,
            shared_stream: true,
            origin: None,
        };
        if !is_version_1 {
            pack.shared_stream = table.optional("shared_stream")?.unwrap_or(false);
            let revision = |key| table.required_entry(key)?.get::<u32>();
            let revisions = [revision("generator_revision")?, revision("scoring_revision")?];
            pack.origin = Some(Origin {
                inputs: text("inputs")?,
                profiles: text("profiles")?,
                revisions,
                packgen: text("packgen")?,
            });
        }
        Ok(pack)
    }

    fn to_toml(&self) -> String {
        let mut text = format!(
            "\n[[pack]]\nname = {}\ncount = {}\ncontent_sha256 = {}\n",
            quoted(&self.name),
            self.count,
            quoted(&self.content_sha256)
        );
        if let Some(Origin { inputs, profiles, revisions: [generator, scoring], packgen }) = &self.origin {
            text += &format!(
                "inputs = {}\nprofiles = {}\npackgen = {}\n",
                quoted(inputs),
                quoted(profiles),
                quoted(packgen)
            );
            text += &format!("generator_revision = {generator}\nscoring_revision = {scoring}\n");
        }
        if self.shared_stream {
            text += "shared_stream = true\n";
        }
        text
    }

    pub(super) fn has_same_levels(&self, built: &Self) -> bool {
        self.count == built.count && self.content_sha256 == built.content_sha256
    }

    /// Whether the user is known to have changed the pack's entry or files. A lock of version 1 shows only another count.
    pub(super) fn is_edited_in(&self, built: &Self) -> bool {
        match (&self.origin, &built.origin) {
            (Some(locked), Some(built)) => locked.inputs != built.inputs,
            _ => self.count != built.count,
        }
    }

    pub(super) fn is_changed_unasked_in(&self, built: &Self) -> bool {
        !self.has_same_levels(built) && !self.is_edited_in(built)
    }

    fn describe_change(&self, built: &Self) -> String {
        let summary = |pack: &Self| {
            let packgen = pack.origin.as_ref().map_or(WRITER_OF_VERSION_1, |origin| &origin.packgen);
            format!("{} levels, content {:.12}, by packgen {packgen}", pack.count, pack.content_sha256)
        };
        format!("{}: built {}; locked {}", self.name, summary(built), summary(self))
    }

    fn likely_cause(&self, built: &Self, others_changed: bool) -> String {
        let (Some(old), Some(new)) = (&self.origin, &built.origin) else {
            return "a lock of version 1 does not tell whether the recipe has changed, or packgen".to_owned();
        };
        let ([old_generator, old_scoring], [new_generator, new_scoring]) = (old.revisions, new.revisions);
        if old_generator != new_generator {
            format!("the generator had revision {old_generator}, and has revision {new_generator}")
        } else if old_scoring != new_scoring {
            format!("the score had revision {old_scoring}, and has revision {new_scoring}")
        } else if old.profiles != new.profiles {
            "a built-in profile, layout or default has other values".to_owned()
        } else if others_changed {
            "another pack has changed, and the two compete for the same levels".to_owned()
        } else {
            "the levels that it must avoid have changed, this packgen draws other levels, or the lock was edited".to_owned()
        }
    }
}

fn quoted(text: &str) -> String {
    toml::Value::from(text).to_string()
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

/// The error for a build that differs from the lock at `path` as the `lines` say.
pub(super) fn refusal(path: &Path, lines: &[String], advice: &str) -> Error {
    let lines: String = lines.iter().map(|line| format!("\n  {line}")).collect();
    Error::failed(format!("the build differs from this lock, so no file was replaced{lines}{advice}"))
        .because(Cause::Differs)
        .in_file(path.display())
}
