//! The levels of a PDF, and what the pages need to know about their origin.

use std::path::PathBuf;

use foldhash::HashSet;

use super::selection::{MAX_LEVELS, Selection, too_many_levels};
use crate::base::error::{Error, Result};
use crate::pack::Pack;
use crate::pack::level::Level;

/// The levels that go into one PDF, from 1 to 1,000 of them.
///
/// A class set converts into one with [`From`]. Its sheets are numbered from 1, and its seed is printed on
/// the answer key.
#[derive(Debug, Clone)]
pub struct Content {
    pub(super) levels: Vec<Level>,
    /// For each level, the index of its part. The parts of several packs are counted through.
    pub(super) parts: Vec<usize>,
    /// Whether sheets count from 1 instead of showing the levels' own numbers.
    pub(super) renumber: bool,
    /// The number of levels for each day, if they are class sets that rise from day to day.
    pub(super) per_day: Option<usize>,
    /// The seed that makes these levels again, if they are stored nowhere.
    pub(super) seed: Option<String>,
    /// The files that the levels came from, which the PDF must not replace.
    pub(super) files: Vec<PathBuf>,
}

impl Content {
    /// These levels, in this order.
    pub fn from_levels(levels: impl IntoIterator<Item = Level>) -> Self {
        let levels = Vec::from_iter(levels);
        Self {
            parts: vec![0; levels.len()],
            levels,
            renumber: false,
            per_day: None,
            seed: None,
            files: Vec::new(),
        }
    }

    /// Every level of a pack. In a book, each part of the pack can become a chapter.
    ///
    /// # Errors
    /// If the pack has more than 1,000 levels, or cannot be read.
    pub fn from_pack(pack: &Pack) -> Result<Self> {
        Self::from_selection(pack, &Selection::all(pack)?)
    }

    /// Some levels of a pack, in the order of the selection.
    ///
    /// # Errors
    /// If the pack lacks one of the numbers, or cannot be read.
    pub fn from_selection(pack: &Pack, selection: &Selection) -> Result<Self> {
        Ok(Self::from_levels(selection.read(pack)?).taken_from(pack))
    }

    pub(super) fn taken_from(self, pack: &Pack) -> Self {
        let starts = part_starts(pack);
        let parts = self
            .levels
            .iter()
            .map(|level| starts.partition_point(|&start| start <= level.number()))
            .collect();
        Self { parts, files: vec![pack.path().to_owned()], ..self }
    }

    /// These levels, and then those of `next`, which may be of another family. All are numbered from 1.
    ///
    /// # Errors
    /// If they are more than 1,000, or if both have the same level.
    pub fn followed_by(mut self, next: Self) -> Result<Self> {
        let ids: HashSet<String> = self.levels.iter().map(Level::id).collect();
        if let Some(twice) = next.levels.iter().find(|level| ids.contains(&level.id())) {
            return Err(Error::input(format!(
                "level {} ({}) would be printed twice",
                twice.number(),
                twice.id()
            )));
        }
        let first_part = self.parts.iter().max().map_or(0, |last| last + 1);
        self.parts.extend(next.parts.iter().map(|part| first_part + part));
        self.levels.extend(next.levels);
        self.files.extend(next.files);
        self.check_count()?;
        Ok(Self { renumber: true, per_day: None, seed: None, ..self })
    }

    pub(super) fn check_count(&self) -> Result<()> {
        match self.levels.len() {
            0 => Err(Error::input("there are no levels")),
            1..=MAX_LEVELS => Ok(()),
            _ => Err(too_many_levels()),
        }
    }
}

/// A segment starts a part if it follows all earlier segments, and has another profile or band than the
/// one before. So segments whose levels take turns are one part, and so are a segment and its extension.
fn part_starts(pack: &Pack) -> Vec<u64> {
    let mut starts = Vec::new();
    let mut last_so_far = 0;
    for pair in pack.header.segments.windows(2) {
        let before = &pair[0];
        let segment = &pair[1];
        last_so_far = before.last.max(last_so_far);
        if segment.first > last_so_far && (segment.profile != before.profile || segment.band != before.band) {
            starts.push(segment.first);
        }
    }
    starts
}
