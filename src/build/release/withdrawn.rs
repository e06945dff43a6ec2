//! The list of the levels of all packs that were ever dropped.
//!
//! A retired level is remembered by its pack. A dropped pack is not there to remember its levels, so each
//! release hands this list on to the next.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;

use crate::base::error::{Error, Result};
use crate::base::id::LevelId;
use crate::base::text::Lines;
use crate::build::store::OutputKind;
use crate::pack::Pack;

pub(super) const WITHDRAWN_FILE: &str = "withdrawn.txt";
const HEADING: &str = "# The levels of dropped packs. `packgen build` keeps them out of every later release.";

/// The ids by the name of their pack.
#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Withdrawn(BTreeMap<String, Vec<LevelId>>);

impl Withdrawn {
    pub(super) const KIND: OutputKind =
        OutputKind::new("list of withdrawn levels", |file| file.first_line() == HEADING);

    pub(super) fn read(path: &Path) -> Result<Self> {
        Self::parse(Lines::open(Some(path))?, path)
    }

    pub(super) fn parse(mut lines: Lines<impl Read>, path: &Path) -> Result<Self> {
        let mut withdrawn = Self::default();
        while let Some((number, line)) = lines.next_line()? {
            let line = line.trim();
            if line.is_empty() || line.starts_with('#') {
                continue;
            }
            let (id, name) = line.split_once(char::is_whitespace).unwrap_or_default();
            let Some(id) = LevelId::parse(id) else {
                return Err(
                    Error::input("expected a level's id and its pack's name").at_line(path.display(), number)
                );
            };
            withdrawn.0.entry(name.trim().to_owned()).or_default().push(id);
        }
        Ok(withdrawn)
    }

    /// Adds the levels of a dropped pack, and those that it had retired.
    pub(super) fn add(&mut self, name: &str, pack: &Pack) -> Result<()> {
        let ids = self.0.entry(name.to_owned()).or_default();
        ids.extend(pack.header.retired.iter().map(|entry| entry.id));
        pack.for_each_record(|record| {
            ids.push(record.id);
            Ok(())
        })
    }

    pub(super) fn pack_names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// Each level with the name of its pack.
    pub(super) fn levels(&self) -> impl Iterator<Item = (LevelId, &str)> {
        self.0.iter().flat_map(|(name, ids)| ids.iter().map(move |&id| (id, name.as_str())))
    }

    pub(super) fn count(&self) -> u64 {
        self.0.values().map(|ids| ids.len() as u64).sum()
    }

    pub(super) fn to_text(&self) -> String {
        let lines: String = self.levels().map(|(id, name)| format!("{id} {name}\n")).collect();
        format!("{HEADING}\n{lines}")
    }
}
