//! What became of one pack's levels in another.

use foldhash::HashMap;
use serde::Serialize;

use super::header::Header;
use super::reader::Pack;
use crate::base::error::{Cause, Result};
use crate::base::id::LevelId;
use crate::base::rng::hash64;
use crate::pack::level::record::Record;

/// Each old level is kept, replaced, moved or dropped.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Totals {
    pub kept: u64,
    pub added: u64,
    pub replaced: u64,
    pub moved: u64,
    pub dropped: u64,
    /// Those of the kept and the moved levels whose record, date or profile differs.
    pub changed: u64,
}

impl std::ops::AddAssign for Totals {
    fn add_assign(&mut self, other: Self) {
        self.kept += other.kept;
        self.added += other.added;
        self.replaced += other.replaced;
        self.moved += other.moved;
        self.dropped += other.dropped;
        self.changed += other.changed;
    }
}

/// What happened to a level of the old pack.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub(crate) struct Change {
    pub number: u64,
    pub id: LevelId,
    #[serde(flatten)]
    pub fate: Fate,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(tag = "change", rename_all = "lowercase")]
pub(crate) enum Fate {
    Changed,
    Moved {
        to: u64,
    },
    /// It is retired, and the level `by` stands for it under the number `at`.
    Replaced {
        by: LevelId,
        at: u64,
    },
    Dropped,
}

#[derive(Debug, Default, Serialize)]
pub(crate) struct Diff {
    #[serde(flatten)]
    pub totals: Totals,
    /// By old number.
    pub changes: Vec<Change>,
}

/// What is compared of a level.
struct Sighting {
    number: u64,
    id: LevelId,
    date: Option<String>,
    fingerprint: u64,
}

impl Sighting {
    fn new(header: &Header, record: &Record) -> Self {
        let segment = header.origin_of(record);
        let origin = (segment.profile.id(), segment.profile.tag(), segment.revisions(), record.replaces);
        let fingerprint = hash64(&[format!("{origin:?}").as_bytes(), &record.body()].concat());
        Self { number: record.number, id: record.id, date: record.date.map(str::to_owned), fingerprint }
    }

    /// A level that had no date may get one.
    fn is_changed_in(&self, new: &Self) -> bool {
        self.fingerprint != new.fingerprint || self.date.is_some() && self.date != new.date
    }
}

impl Diff {
    /// Walks both packs side by side, and holds only the levels that are out of step.
    pub(crate) fn between(old: &Pack, new: &Pack) -> Result<Self> {
        let (mut diff, mut gone, mut come) = (Self::default(), Vec::new(), HashMap::default());
        let mut new_lines = new.scan()?;
        old.for_each_record(|record| {
            let was = Sighting::new(&old.header, record);
            let now =
                new_lines.next_record()?.map(|line| new.parse_record(record.number, line)).transpose()?;
            match now.map(|now| Sighting::new(&new.header, &now)) {
                Some(now) if now.id == was.id => diff.note_survivor(&was, &now),
                now => {
                    gone.push(was);
                    come.extend(now.map(|now| (now.id.hash, now)));
                }
            }
            Ok(())
        })?;
        let heirs = heirs(&new.header);
        let heir_of = |id: LevelId| heirs.get(&id.hash).copied();
        let sought: foldhash::HashSet<_> =
            gone.iter().map(|was| heir_of(was.id).unwrap_or(was.id).hash).collect();
        for number in (old.count() + 1..=new.count()).take_while(|_| !sought.is_empty()) {
            let record = new.parse_record(number, new_lines.next_record()?.unwrap_or_default())?;
            if sought.contains(&record.id.hash) {
                come.insert(record.id.hash, Sighting::new(&new.header, &record));
            }
        }
        new.end_scan(&mut new_lines)?;

        for was in gone {
            if let Some(now) = come.remove(&was.id.hash) {
                diff.note_survivor(&was, &now);
            } else if let Some(heir) = heir_of(was.id).and_then(|heir| come.remove(&heir.hash)) {
                diff.totals.replaced += 1;
                diff.note(&was, Fate::Replaced { by: heir.id, at: heir.number });
                if was.date.is_some() && was.date != heir.date {
                    diff.note(&was, Fate::Changed);
                }
            } else {
                diff.totals.dropped += 1;
                diff.note(&was, Fate::Dropped);
            }
        }
        diff.totals.added = new.count() - (old.count() - diff.totals.dropped);
        diff.changes.sort_by_key(|change| change.number);
        Ok(diff)
    }

    fn note_survivor(&mut self, was: &Sighting, now: &Sighting) {
        if now.number == was.number {
            self.totals.kept += 1;
        } else {
            self.totals.moved += 1;
            self.note(was, Fate::Moved { to: now.number });
        }
        if was.is_changed_in(now) {
            self.totals.changed += 1;
            self.note(was, Fate::Changed);
        }
    }

    fn note(&mut self, was: &Sighting, fate: Fate) {
        self.changes.push(Change { number: was.number, id: was.id, fate });
    }
}

/// For each retired level the one that stands for it today, however often its slot was refilled.
fn heirs(header: &Header) -> HashMap<u64, LevelId> {
    let mut heirs = HashMap::default();
    // The list is in the order of retirement, so a successor's own entry comes later.
    for entry in header.retired.iter().rev() {
        heirs.insert(entry.id.hash, heirs.get(&entry.by.hash).copied().unwrap_or(entry.by));
    }
    heirs
}

/// Fails at the first level of `old` that `new` has changed or dropped, or has moved or replaced
/// without saying so.
pub(crate) fn verify_against(new: &Pack, old: &Pack) -> Result<Totals> {
    let differs = |cause: String| Err(new.error(cause).because(Cause::Differs));
    let may_move = new.header.reorderings > old.header.reorderings;
    let diff = Diff::between(old, new)?;
    for Change { number, id, fate } in diff.changes {
        let fate = match fate {
            Fate::Moved { .. } if may_move => continue,
            Fate::Replaced { at, .. } if may_move || at == number => continue,
            Fate::Changed => "was changed".to_owned(),
            Fate::Moved { to } => format!("was moved to number {to}"),
            Fate::Replaced { at, .. } => format!("was retired, but its successor has the number {at}"),
            Fate::Dropped if number <= new.count() => "was dropped, and another has its number".to_owned(),
            Fate::Dropped => "was dropped".to_owned(),
        };
        return differs(format!("level {number} ({id}) of {} {fate}", old.path().display()));
    }
    let retired = heirs(&new.header);
    match old.header.retired.iter().find(|entry| !retired.contains_key(&entry.id.hash)) {
        Some(lost) => {
            differs(format!("it no longer lists {}, which {} has retired", lost.id, old.path().display()))
        }
        None => Ok(diff.totals),
    }
}
