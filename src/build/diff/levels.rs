//! Finds what became of each level of one pack in another.

use foldhash::{HashMap, HashSet};
use serde::Serialize;

use crate::base::error::Result;
use crate::base::id::LevelId;
use crate::base::rng::hash64;
use crate::pack::design::BOSS_TAG;
use crate::pack::level::record::Record;
use crate::pack::{Header, Pack};

/// How many levels met each fate. Every old level is kept, replaced, moved or dropped.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct LevelCounts {
    /// Old levels that have the same number in the new pack.
    pub kept: u64,
    /// New levels that stand for no old one.
    pub added: u64,
    /// Old levels that were retired, and have a successor.
    pub replaced: u64,
    /// Old levels that have another number in the new pack.
    pub moved: u64,
    /// Old levels that are gone without a successor.
    pub dropped: u64,
    /// Those of the kept and the moved levels whose record, date, tags or profile differ.
    pub changed: u64,
}

impl std::ops::AddAssign for LevelCounts {
    fn add_assign(&mut self, other: Self) {
        self.kept += other.kept;
        self.added += other.added;
        self.replaced += other.replaced;
        self.moved += other.moved;
        self.dropped += other.dropped;
        self.changed += other.changed;
    }
}

/// Something that happened to a level of the old pack.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct LevelChange {
    /// The level's number in the old pack.
    pub number: u64,
    /// The level's id.
    pub id: String,
    /// What happened to it.
    #[serde(flatten)]
    pub fate: Fate,
}

/// What can happen to a level, other than staying as it is.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(tag = "change", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Fate {
    /// Its record, its date, its tags or its profile differ.
    Changed,
    /// It has another number.
    Moved {
        /// Its number in the new pack.
        to: u64,
    },
    /// It is retired.
    Replaced {
        /// The id of its successor.
        by: String,
        /// The number of its successor.
        at: u64,
    },
    /// It is gone without a successor.
    Dropped,
}

/// The parts of a level that are compared.
struct ComparedLevel {
    number: u64,
    id: LevelId,
    date: Option<String>,
    /// Without the tag of a boss, which belongs to a number and not to a level.
    tags: Vec<String>,
    is_pinned: bool,
    /// A hash of its record's body, its profile, its revisions and the level that it replaces.
    fingerprint: u64,
}

impl ComparedLevel {
    fn new(header: &Header, record: &Record) -> Self {
        let segment = header.origin_of(record);
        let origin = (segment.profile.id(), segment.profile.tag(), segment.revisions(), record.replaces);
        let fingerprint = hash64(&[format!("{origin:?}").as_bytes(), &record.body()].concat());
        Self {
            number: record.number,
            id: record.id,
            date: record.date.map(str::to_owned),
            tags: record.tags.iter().filter(|tag| *tag != BOSS_TAG).cloned().collect(),
            is_pinned: header.design.is_pinned(record.number),
            fingerprint,
        }
    }

    /// A pin may give its level further tags, which does not count as a change.
    fn has_other_tags_in(&self, new: &Self) -> bool {
        if new.is_pinned { !new.tags.starts_with(&self.tags) } else { new.tags != self.tags }
    }

    /// A level that had no date may get one, which does not count as a change.
    fn has_other_date_in(&self, new: &Self) -> bool {
        self.date.is_some() && self.date != new.date
    }
}

#[derive(Debug, Default)]
pub(super) struct Comparison {
    pub counts: LevelCounts,
    /// Sorted by the old number.
    pub changes: Vec<LevelChange>,
}

impl Comparison {
    /// Reads both packs side by side. Only levels whose number holds another id in the other pack stay in memory.
    pub(super) fn between(old: &Pack, new: &Pack) -> Result<Self> {
        let mut comparison = Self::default();
        let mut unmatched_old = Vec::new();
        let mut unmatched_new = HashMap::default();
        let mut new_lines = new.scan()?;
        old.for_each_record(|record| {
            let before = ComparedLevel::new(&old.header, record);
            let Some(line) = new_lines.next_record()? else {
                unmatched_old.push(before);
                return Ok(());
            };
            let after = ComparedLevel::new(&new.header, &new.parse_record(record.number, line)?);
            if after.id == before.id {
                comparison.note_survivor(&before, &after);
            } else {
                unmatched_old.push(before);
                unmatched_new.insert(after.id.hash, after);
            }
            Ok(())
        })?;

        // An unmatched level, or its successor, may stand behind the end of the old pack.
        let successors = successors(&new.header);
        let successor_of = |id: LevelId| successors.get(&id.hash).copied();
        let sought: HashSet<_> =
            unmatched_old.iter().map(|level| successor_of(level.id).unwrap_or(level.id).hash).collect();
        if !sought.is_empty() {
            for number in old.count() + 1..=new.count() {
                let record = new.parse_record(number, new_lines.next_record()?.unwrap_or_default())?;
                if sought.contains(&record.id.hash) {
                    unmatched_new.insert(record.id.hash, ComparedLevel::new(&new.header, &record));
                }
            }
        }
        new.end_scan(&mut new_lines)?;

        for before in unmatched_old {
            if let Some(after) = unmatched_new.remove(&before.id.hash) {
                comparison.note_survivor(&before, &after);
            } else if let Some(successor) =
                successor_of(before.id).and_then(|id| unmatched_new.remove(&id.hash))
            {
                comparison.note_replacement(&before, &successor);
            } else {
                comparison.counts.dropped += 1;
                comparison.note(&before, Fate::Dropped);
            }
        }
        comparison.counts.added = new.count() - (old.count() - comparison.counts.dropped);
        comparison.changes.sort_by_key(|change| change.number);
        Ok(comparison)
    }

    fn note_survivor(&mut self, before: &ComparedLevel, after: &ComparedLevel) {
        if after.number == before.number {
            self.counts.kept += 1;
        } else {
            self.counts.moved += 1;
            self.note(before, Fate::Moved { to: after.number });
        }
        if before.fingerprint != after.fingerprint
            || before.has_other_date_in(after)
            || before.has_other_tags_in(after)
        {
            self.counts.changed += 1;
            self.note(before, Fate::Changed);
        }
    }

    fn note_replacement(&mut self, before: &ComparedLevel, successor: &ComparedLevel) {
        self.counts.replaced += 1;
        self.note(before, Fate::Replaced { by: successor.id.to_string(), at: successor.number });
        if before.has_other_date_in(successor) {
            self.note(before, Fate::Changed);
        }
    }

    fn note(&mut self, level: &ComparedLevel, fate: Fate) {
        self.changes.push(LevelChange { number: level.number, id: level.id.to_string(), fate });
    }
}

/// Whether `new` declares that a level of `old` may have come to `number`: by a re-ordering, or by a pin.
pub(super) fn declares_move(old: &Header, new: &Header, number: u64) -> bool {
    new.reorderings > old.reorderings || new.design.pin(number).is_some_and(|pin| pin.moved)
}

/// Maps each retired level to the level that holds its slot today. If A was replaced by B, and B later by C,
/// both A and B map to C.
pub(super) fn successors(header: &Header) -> HashMap<u64, LevelId> {
    let mut successors = HashMap::default();
    // The list is in the order of retirement. Going backwards, B's entry is known before A's needs it.
    for entry in header.retired.iter().rev() {
        let latest = successors.get(&entry.by.hash).copied().unwrap_or(entry.by);
        successors.insert(entry.id.hash, latest);
    }
    successors
}
