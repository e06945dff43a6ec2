//! The differences between two packs, and between two releases.

use serde::Serialize;

use super::difficulty::{PackDifficulty, PartDiff, Side, compare_parts};
use super::levels::{Comparison, Fate, LevelChange, LevelCounts, declares_move};
use crate::base::error::Result;
use crate::build::release::Release;
use crate::pack::{Header, Pack};

/// What changed from one pack to another.
///
/// ```
/// let pack = packgen::Pack::open("packs/samples/sudoku.jsonl.zst")?;
/// let diff = packgen::build::PackDiff::between(&pack, &pack)?;
/// assert_eq!(diff.counts.kept, pack.count());
/// # Ok::<(), packgen::Error>(())
/// ```
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct PackDiff {
    /// Whether the pack differs at all.
    #[serde(skip)]
    pub status: PackStatus,
    /// How many levels met each fate.
    #[serde(flatten)]
    pub counts: LevelCounts,
    /// How hard the old pack is, unless only the new release has the pack.
    pub before: Option<PackDifficulty>,
    /// How hard the new pack is, unless only the old release has the pack.
    pub after: Option<PackDifficulty>,
    /// The same for each part: those of the new pack in its order, and then those that are gone.
    pub parts: Vec<PartDiff>,
    /// Every change, by the old number. A pack that is dropped as a whole lists none.
    pub changes: Vec<LevelChange>,
    /// What a reviewer should know beyond the levels.
    #[serde(skip)]
    pub notes: Vec<DiffNote>,
}

/// What became of a pack as a whole.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum PackStatus {
    /// Its content is the same, byte for byte.
    Same,
    /// Its content differs.
    Changed,
    /// Only the new release has it.
    Added,
    /// Only the old release has it.
    Dropped,
}

/// A difference between the headers of two packs.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum DiffNote {
    /// The game's loader must accept a higher format version.
    VersionRises {
        /// The old pack's version.
        from: u32,
        /// The new pack's version.
        to: u32,
    },
    /// Levels have moved, though the new pack declares no re-ordering, nor a pin for them.
    UndeclaredMoves,
    /// The new pack pins numbers that the old one does not.
    Pinned {
        /// Those numbers, ascending.
        numbers: Vec<u64>,
    },
    /// The new pack uses a profile that the old one does not.
    NewProfile {
        /// The profile's id.
        id: String,
    },
    /// The new pack uses one of the old pack's profiles with other values.
    OtherValues {
        /// The profile's id.
        id: String,
    },
    /// The new pack's calendar covers other days.
    OtherDays {
        /// Its first day, such as `2027-01-04`.
        first: String,
        /// Its last day.
        last: String,
    },
    /// The packs are of different families, so their difficulties do not compare.
    OtherFamily {
        /// The old pack's family.
        from: String,
        /// The new pack's family.
        to: String,
    },
    /// One of the packs has levels of another scoring revision. The difficulties are those of this packgen.
    RatedAgain,
}

impl PackDiff {
    /// Compares two packs.
    ///
    /// # Errors
    /// If one of them cannot be read to its end.
    pub fn between(old: &Pack, new: &Pack) -> Result<Self> {
        let before = Side::of(old)?;
        if old.content == new.content {
            let counts = LevelCounts { kept: new.count(), ..Default::default() };
            return Ok(Self::new(PackStatus::Same, counts, Some(&before), Some(&before)));
        }
        let Comparison { counts, changes } = Comparison::between(old, new)?;
        Ok(Self {
            notes: notes(&old.header, &new.header, &changes),
            changes,
            ..Self::new(PackStatus::Changed, counts, Some(&before), Some(&Side::of(new)?))
        })
    }

    fn new(status: PackStatus, counts: LevelCounts, old: Option<&Side>, new: Option<&Side>) -> Self {
        let [before, after] = [old, new].map(|side| side.map(|side| side.whole.clone()));
        let parts = compare_parts(old, new);
        Self { status, counts, before, after, parts, changes: Vec::new(), notes: Vec::new() }
    }
}

fn notes(old: &Header, new: &Header, changes: &[LevelChange]) -> Vec<DiffNote> {
    let mut notes = Vec::new();
    if new.version > old.version {
        notes.push(DiffNote::VersionRises { from: old.version, to: new.version });
    }
    if new.family != old.family {
        notes.push(DiffNote::OtherFamily { from: old.family.clone(), to: new.family.clone() });
    }
    if old.segments.iter().chain(&new.segments).any(|segment| !segment.has_current_scoring()) {
        notes.push(DiffNote::RatedAgain);
    }
    if changes.iter().any(|change| matches!(change.fate, Fate::Moved { to } if !declares_move(old, new, to)))
    {
        notes.push(DiffNote::UndeclaredMoves);
    }
    let pinned = new.design.pins.iter().map(|pin| pin.number);
    let numbers: Vec<_> = pinned.filter(|&number| !old.design.is_pinned(number)).collect();
    if !numbers.is_empty() {
        notes.push(DiffNote::Pinned { numbers });
    }
    for (at, segment) in new.segments.iter().enumerate() {
        let mut earlier = old.segments.iter().chain(&new.segments[..at]);
        if earlier.any(|known| known.profile == segment.profile) {
            continue;
        }
        let id = segment.profile.id().to_owned();
        if old.segments.iter().any(|known| known.profile.id() == id) {
            notes.push(DiffNote::OtherValues { id });
        } else {
            notes.push(DiffNote::NewProfile { id });
        }
    }
    let days = |header: &Header| header.start_date.zip(header.date_of(header.count));
    if let Some((first, last)) = days(new)
        && days(new) != days(old)
    {
        notes.push(DiffNote::OtherDays { first: first.to_string(), last: last.to_string() });
    }
    notes
}

/// What changed from one release to another.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct ReleaseDiff {
    /// The sums over all packs.
    #[serde(flatten)]
    pub counts: LevelCounts,
    /// The packs of the new release in its order, and then the dropped ones.
    pub packs: Vec<NamedPackDiff>,
}

/// What became of one pack of a release.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct NamedPackDiff {
    /// The pack's name in the index.
    pub name: String,
    /// The comparison with the pack of this name in the other release.
    pub diff: PackDiff,
}

impl Serialize for NamedPackDiff {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Members<'a> {
            name: &'a str,
            status: PackStatus,
            #[serde(flatten)]
            diff: &'a PackDiff,
        }
        Members { name: &self.name, status: self.diff.status, diff: &self.diff }.serialize(serializer)
    }
}

impl ReleaseDiff {
    /// Compares each pack with the pack of the same name.
    ///
    /// # Errors
    /// If a pack cannot be read to its end.
    pub fn between(old: &Release, new: &Release) -> Result<Self> {
        let mut release = Self { counts: LevelCounts::default(), packs: Vec::new() };
        for (name, pack) in new.packs() {
            let added = LevelCounts { added: pack.count(), ..Default::default() };
            let diff = match old.pack(name) {
                Some(old) => PackDiff::between(old, pack)?,
                None => PackDiff::new(PackStatus::Added, added, None, Some(&Side::of(pack)?)),
            };
            release.add(name, diff);
        }
        for (name, pack) in old.packs().filter(|(name, _)| new.pack(name).is_none()) {
            let dropped = LevelCounts { dropped: pack.count(), ..Default::default() };
            release.add(name, PackDiff::new(PackStatus::Dropped, dropped, Some(&Side::of(pack)?), None));
        }
        Ok(release)
    }

    fn add(&mut self, name: &str, diff: PackDiff) {
        self.counts += diff.counts;
        self.packs.push(NamedPackDiff { name: name.to_owned(), diff });
    }
}
