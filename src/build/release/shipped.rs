//! The folder of a release that was built earlier.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use super::index::{self, INDEX_FILE, Listed, WITHDRAWN_FILE};
use crate::base::error::{Cause, Error, Result};
use crate::base::id::LevelId;
use crate::base::text::Lines;
use crate::build::store::{Format, PackFiles};
use crate::pack::level::record::Record;
use crate::pack::{EXTENSION, Pack};

pub(crate) struct Release {
    pub(super) folder: PathBuf,
    /// In the order of the index, and then by name.
    pub packs: Vec<ShippedPack>,
    pub(super) withdrawn: Withdrawn,
}

pub(crate) struct ShippedPack {
    pub name: String,
    pub pack: Pack,
    pub(super) exports: Vec<Format>,
}

impl Release {
    /// Opens every pack in `folder`. If there is an index, each pack that it lists must be there, unchanged.
    pub(crate) fn open(folder: &Path) -> Result<Self> {
        let on_disk = pack_names(folder)?;
        let index = index::read(folder)?;
        let listed = index.as_ref().map_or(&[][..], |index| &index.packs);
        let mut packs = Vec::new();
        for Listed { name, content_sha256, exports } in listed {
            let pack = Pack::open(PackFiles::path_in(folder, name))?;
            if pack.content_sha256() != content_sha256 {
                let cause = format!("it is not the pack that {INDEX_FILE} beside it lists");
                return Err(pack.error(cause).because(Cause::Differs));
            }
            let exports = exports.keys().map(|name| Format::parse(name)).collect::<Result<_>>();
            let exports = exports.map_err(|error| error.in_file(folder.join(INDEX_FILE).display()))?;
            packs.push(ShippedPack { name: name.clone(), pack, exports });
        }
        for name in on_disk.into_iter().filter(|name| listed.iter().all(|listed| listed.name != *name)) {
            let pack = Pack::open(PackFiles::path_in(folder, &name))?;
            if pack.header.shard.is_none() {
                packs.push(ShippedPack { name, pack, exports: Vec::new() });
            }
        }
        if packs.is_empty() {
            let cause = format!("{} is no release: it holds no `{EXTENSION}` pack", folder.display());
            return Err(Error::input(cause).because(Cause::Missing));
        }
        let list = folder.join(WITHDRAWN_FILE);
        let has_list = index.as_ref().map_or_else(|| list.exists(), |index| index.withdrawn.is_some());
        let withdrawn = if has_list { Withdrawn::read(&list)? } else { Withdrawn::default() };
        Ok(Self { folder: folder.to_owned(), packs, withdrawn })
    }

    pub(crate) fn find(&self, name: &str) -> Option<&ShippedPack> {
        self.packs.iter().find(|shipped| shipped.name == name)
    }
}

/// Sorted. Hidden files, such as the `._` twins that macOS leaves on other disks, are no packs.
fn pack_names(folder: &Path) -> Result<Vec<String>> {
    let listing =
        std::fs::read_dir(folder).and_then(|files| files.map(|file| Ok(file?.file_name())).collect());
    let files: Vec<_> = listing.map_err(|cause| Error::unreadable(folder.display(), &cause))?;
    let stems = files.iter().filter_map(|file| file.to_str()?.strip_suffix(EXTENSION));
    let mut names: Vec<_> = stems.filter(|stem| !stem.starts_with('.')).map(str::to_owned).collect();
    names.sort();
    Ok(names)
}

/// The levels of the packs that any release has dropped, by pack. Each release hands the list on,
/// because no pack is left to do so.
#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Withdrawn(BTreeMap<String, Vec<LevelId>>);

const HEADING: &str = "# The levels of dropped packs. `packgen build` keeps them out of every later release.";

impl Withdrawn {
    fn read(path: &Path) -> Result<Self> {
        Self::parse(Lines::open(Some(path))?, path)
    }

    fn parse(mut lines: Lines<impl std::io::Read>, path: &Path) -> Result<Self> {
        let mut withdrawn = Self::default();
        while let Some((number, line)) = lines.next_line()? {
            let line = line.trim();
            if line.is_empty() || line.starts_with('#') {
                continue;
            }
            let entry =
                line.split_once(char::is_whitespace).and_then(|(id, name)| Some((LevelId::parse(id)?, name)));
            let (id, name) = entry.ok_or_else(|| {
                Error::input(format!(
                    "{}:{number}: expected a level's id and its pack's name",
                    path.display()
                ))
            })?;
            withdrawn.0.entry(name.trim().to_owned()).or_default().push(id);
        }
        Ok(withdrawn)
    }

    /// Adds a pack's levels, and those that it had retired.
    pub(super) fn add(&mut self, ShippedPack { name, pack, .. }: &ShippedPack) -> Result<()> {
        let ids = self.0.entry(name.clone()).or_default();
        ids.extend(pack.header.retired.iter().map(|entry| entry.id));
        pack.for_each_record(|&Record { id, .. }| {
            ids.push(id);
            Ok(())
        })
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = LevelId> {
        self.0.values().flatten().copied()
    }

    /// `None` if nothing was ever dropped.
    pub(super) fn to_text(&self) -> Option<String> {
        let mut text = format!("{HEADING}\n");
        for (name, ids) in &self.0 {
            ids.iter().for_each(|id| _ = writeln!(text, "{id} {name}"));
        }
        (!self.0.is_empty()).then_some(text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<Withdrawn> {
        Withdrawn::parse(Lines::new(text.as_bytes(), "w"), Path::new("w"))
    }

    #[test]
    fn the_list_reads_back_also_after_a_checkout_on_windows() {
        let ids = |letter| vec![LevelId::new(letter, 7), LevelId::new(letter, 1)];
        let list = Withdrawn([("a".to_owned(), ids('c')), ("b".to_owned(), ids('s'))].into());
        assert_eq!(parse(&list.to_text().unwrap().replace('\n', "\r\n")).unwrap(), list);
        assert!(parse("# list\n<<<<<<< HEAD\n").unwrap_err().to_string().starts_with("w:2: expected"));
    }
}
