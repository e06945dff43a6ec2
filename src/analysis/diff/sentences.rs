//! The wording that a comparison has both in plain text and in Markdown.

use std::collections::HashMap;

use crate::analysis::words::{code, counted, number, seconds, shortened};
use crate::base::score::Score;
use crate::build::{
    DiffNote, Fate, LevelChange, LevelCounts, PackDiff, PartDiff, PartDifficulty, SettingChange,
};
use crate::pack::stats::ScoreRange;

/// How many changed levels of one kind are listed for people. JSON has all.
const MAX_LISTED_LEVELS: usize = 10;
const MAX_VALUE_LETTERS: usize = 60;

/// `old → new`, or one of them if they are equal or the other is missing.
pub(super) fn transition(before: Option<String>, after: Option<String>) -> String {
    match (before, after) {
        (Some(before), Some(after)) if before != after => format!("{before} → {after}"),
        (before, after) => after.or(before).unwrap_or_default(),
    }
}

/// The difficulty of a pack or a part on both sides.
#[derive(Debug, Clone, Copy)]
pub(super) struct Shift {
    before: Option<ScoreRange>,
    after: Option<ScoreRange>,
    is_in_seconds: bool,
}

impl Shift {
    pub(super) fn of_pack(pack: &PackDiff) -> Self {
        let after = pack.after.as_ref();
        // The difficulties of two families have nothing to do with each other.
        let before =
            pack.before.as_ref().filter(|before| after.is_none_or(|after| after.family == before.family));
        let [before, after] = [before, after].map(|side| side.map(|side| side.difficulty));
        Self { before, after, is_in_seconds: scale_of(pack) == "effort" }
    }

    pub(super) fn of_part(pack: &PackDiff, part: &PartDiff) -> Self {
        let [before, after] =
            [&part.before, &part.after].map(|side| side.as_ref().map(|side| side.difficulty));
        let own_side = if after.is_some() { &pack.after } else { &pack.before };
        Self { before, after, is_in_seconds: own_side.as_ref().is_some_and(|side| side.scale == "effort") }
    }

    /// From the whole of the old pack to a part that only the new pack has.
    pub(super) fn to_new_part(pack: &PackDiff, part: &PartDiff) -> Self {
        Self { after: part.after.as_ref().map(|side| side.difficulty), ..Self::of_pack(pack) }
    }

    fn figure(self, of: fn(ScoreRange) -> Score) -> String {
        let text = |range: ScoreRange| {
            let value = of(range).as_f64();
            if self.is_in_seconds { seconds(value) } else { format!("{value:.2}") }
        };
        transition(self.before.map(text), self.after.map(text))
    }

    pub(super) fn easiest(self) -> String {
        self.figure(|range| range.min)
    }

    pub(super) fn hardest(self) -> String {
        self.figure(|range| range.max)
    }

    /// Such as `7.13 → 7.84 (+10%)`, or `16.41 → 66.29 (4.0×)`.
    pub(super) fn median(self) -> String {
        with_factor(self.figure(|range| range.median), self.factor())
    }

    /// How many times the old median the new one is. It is 1 if there is nothing to compare.
    pub(super) fn factor(self) -> f64 {
        self.factor_of(|range| range.median)
    }

    /// The same for the hardest level.
    pub(super) fn factor_of_hardest(self) -> f64 {
        self.factor_of(|range| range.max)
    }

    fn factor_of(self, of: fn(ScoreRange) -> Score) -> f64 {
        match self.before.zip(self.after).map(|(old, new)| (of(old).as_f64(), of(new).as_f64())) {
            Some((old, new)) if old > 0.0 => new / old,
            _ => 1.0,
        }
    }

    pub(super) fn direction(self) -> &'static str {
        if self.factor() > 1.0 { "harder" } else { "easier" }
    }

    /// The factor, with halving counted like doubling.
    pub(super) fn size(self) -> f64 {
        self.factor().max(1.0 / self.factor())
    }
}

pub(super) fn with_factor(figures: String, factor: f64) -> String {
    match factor {
        2.0.. => format!("{figures} ({factor:.1}×)"),
        0.995..=1.005 => figures,
        _ => format!("{figures} ({:+.0}%)", 100.0 * (factor - 1.0)),
    }
}

pub(super) fn scale_of(pack: &PackDiff) -> &'static str {
    pack.after.as_ref().or(pack.before.as_ref()).map_or("score", |side| side.scale)
}

/// Whether the parts say more than the figures of the whole pack do.
pub(super) fn has_telling_parts(pack: &PackDiff) -> bool {
    let is_renamed = |part: &PartDiff| {
        part.before.as_ref().zip(part.after.as_ref()).is_some_and(|(a, b)| a.name != b.name)
    };
    pack.parts.len() > 1 || pack.parts.iter().any(is_renamed)
}

pub(super) fn part_name(part: &PartDiff) -> String {
    let name = |side: &PartDifficulty| code(&side.name);
    let names = transition(part.before.as_ref().map(name), part.after.as_ref().map(name));
    match (&part.before, &part.after) {
        (None, _) => format!("{names} (new)"),
        (_, None) => format!("{names} (gone)"),
        _ => names,
    }
}

/// `151–300`, or `52 of 3–360` if levels of other parts lie in between.
pub(super) fn part_levels(part: &PartDiff) -> String {
    let levels = |&PartDifficulty { first, last, count, .. }: &PartDifficulty| match count {
        1 => first.to_string(),
        _ if count == last - first + 1 => format!("{first}–{last}"),
        _ => format!("{count} of {first}–{last}"),
    };
    transition(part.before.as_ref().map(levels), part.after.as_ref().map(levels))
}

/// Lists the counts that are not zero.
pub(super) fn counts(counts: LevelCounts) -> String {
    let named = [
        (counts.kept, "kept"),
        (counts.added, "added"),
        (counts.replaced, "replaced"),
        (counts.moved, "moved"),
        (counts.dropped, "dropped"),
        (counts.changed, "changed"),
    ];
    let words = named.iter().filter(|(count, _)| *count > 0).map(|(count, word)| format!("{count} {word}"));
    words.collect::<Vec<_>>().join(", ")
}

/// What has changed beyond the levels: the notes, the bosses, and the settings of each part.
pub(super) fn remarks(pack: &PackDiff) -> Vec<String> {
    let mut remarks = Vec::new();
    for part in pack.parts.iter().filter(|part| !part.settings.is_empty()) {
        let settings: Vec<String> = part.settings.iter().map(setting).collect();
        let name = part.after.as_ref().map_or("", |side| &side.name);
        remarks.push(format!("in {}, {}", code(name), settings.join("; ")));
    }
    // The settings say which values are other, which is more than this note does.
    let has_settings = !remarks.is_empty();
    let notes = pack.notes.iter().filter(|it| !(has_settings && matches!(it, DiffNote::OtherValues { .. })));
    notes.map(note).chain(bosses(pack)).chain(remarks).collect()
}

fn bosses(pack: &PackDiff) -> Option<String> {
    let (before, after) = (pack.before.as_ref()?.bosses, pack.after.as_ref()?.bosses);
    (before != after)
        .then(|| format!("its number of bosses goes from {} to {}", number(before), number(after)))
}

fn setting(SettingChange { key, before, after }: &SettingChange) -> String {
    let [key, old, new] = [Some(key), before.as_ref(), after.as_ref()]
        .map(|text| text.map(|text| code(&shortened(text, MAX_VALUE_LETTERS))).unwrap_or_default());
    match (before, after) {
        (None, _) => format!("{key} is set to {new}"),
        (_, None) => format!("{key} was {old}, and is not set"),
        _ if old == new => format!("{key} is another {new}"),
        _ => format!("{key} goes from {old} to {new}"),
    }
}

fn note(note: &DiffNote) -> String {
    match note {
        DiffNote::VersionRises { from, to } => {
            format!("the format version rises from {from} to {to}, which the game's loader must accept")
        }
        DiffNote::UndeclaredMoves => "levels moved, but the pack declares no re-ordering".to_owned(),
        DiffNote::Pinned { numbers } => {
            let listed: Vec<_> = numbers.iter().take(MAX_LISTED_LEVELS).map(u64::to_string).collect();
            let more = if numbers.len() > listed.len() { ", …" } else { "" };
            format!("it pins {}: {}{more}", counted(numbers.len() as u64, "more level"), listed.join(", "))
        }
        DiffNote::NewProfile { id } => format!("the profile {} is new to it", code(id)),
        DiffNote::OtherValues { id } => format!("it uses {} with other values", code(id)),
        DiffNote::OtherDays { first, last } => format!("its days run from {first} to {last}"),
        DiffNote::OtherFamily { from, to } => format!("it had {from} levels, and has {to} levels"),
        DiffNote::RatedAgain => {
            "levels of another scoring revision were rated anew for these figures".to_owned()
        }
    }
}

/// The first few changed levels of each kind. `quote` sets an id apart.
pub(super) fn changed_levels(pack: &PackDiff, quote: fn(&str) -> String) -> Vec<String> {
    let mut seen_of_kind = HashMap::<_, usize>::new();
    let mut lines = Vec::new();
    for LevelChange { number, id, fate } in &pack.changes {
        let seen = seen_of_kind.entry(std::mem::discriminant(fate)).or_default();
        *seen += 1;
        if *seen > MAX_LISTED_LEVELS {
            continue;
        }
        let fate = match fate {
            Fate::Moved { to } => format!("moved to number {to}"),
            Fate::Replaced { by, at } if at == number => format!("is replaced by {}", quote(by)),
            Fate::Replaced { by, at } => format!("is replaced by {}, at number {at}", quote(by)),
            Fate::Dropped => "is dropped".to_owned(),
            Fate::Changed => "has another record, date or profile".to_owned(),
        };
        lines.push(format!("level {number} ({}) {fate}", quote(id)));
    }
    let unlisted = (pack.changes.len() - lines.len()) as u64;
    if unlisted > 0 {
        lines.push(format!("and {} more, which {} lists", number(unlisted), quote("--json")));
    }
    lines
}

/// `300 crossword levels`.
pub(super) fn level_count(pack: &PackDiff) -> String {
    let side = pack.after.as_ref().or(pack.before.as_ref());
    side.map(|side| counted(side.count, &format!("{} level", side.family))).unwrap_or_default()
}
