//! `packgen diff`.

use std::collections::HashMap;
use std::path::PathBuf;

use packgen::build::{DiffNote, Fate, LevelChange, LevelCounts, PackDiff, PackStatus, Release, ReleaseDiff};
use packgen::{Error, Pack, Result};

use crate::terminal::{Exit, emit};

/// How many changes of one kind are listed for people. JSON has all.
const LISTED: usize = 10;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The earlier pack, or the folder of the earlier release
    old: PathBuf,
    /// The later pack, or the folder of the later release
    new: PathBuf,
    /// Print the counts and every change as one line of JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<Exit> {
    let text = if args.old.is_dir() || args.new.is_dir() {
        if args.old.is_file() || args.new.is_file() {
            return Err(Error::input("compare two packs, or two folders of releases, but not one of each"));
        }
        let diff = ReleaseDiff::between(&Release::open(&args.old)?, &Release::open(&args.new)?)?;
        if args.json { json_line(&diff)? } else { release_in_words(&diff) }
    } else {
        let diff = PackDiff::between(&Pack::open(&args.old)?, &Pack::open(&args.new)?)?;
        if args.json { json_line(&diff)? } else { pack_in_words(&args.new.to_string_lossy(), &diff) }
    };
    emit(text)?;
    Ok(Exit::Done)
}

fn json_line(value: &impl serde::Serialize) -> Result<String> {
    Ok(serde_json::to_string(value).map_err(Error::failed)? + "\n")
}

fn release_in_words(release: &ReleaseDiff) -> String {
    let packs: String = release.packs.iter().map(|pack| pack_in_words(&pack.name, &pack.diff)).collect();
    format!("{packs}in all: {}\n", counts_in_words(release.counts))
}

fn pack_in_words(name: &str, diff: &PackDiff) -> String {
    let status = match diff.status {
        PackStatus::Same => "the same, ",
        PackStatus::Added => "a new pack, ",
        PackStatus::Dropped => "left out, ",
        _ => "",
    };
    let mut lines = vec![format!("{name}: {status}{}", counts_in_words(diff.counts))];
    lines.extend(diff.notes.iter().map(note_in_words));
    let mut seen_of_kind = HashMap::<_, usize>::new();
    let mut unlisted = 0;
    for change in &diff.changes {
        let seen = seen_of_kind.entry(std::mem::discriminant(&change.fate)).or_default();
        *seen += 1;
        if *seen <= LISTED {
            lines.push(change_in_words(change));
        } else {
            unlisted += 1;
        }
    }
    if unlisted > 0 {
        lines.push(format!("and {unlisted} more, which --json lists"));
    }
    lines.join("\n  ") + "\n"
}

fn change_in_words(LevelChange { number, id, fate, .. }: &LevelChange) -> String {
    let fate = match fate {
        Fate::Moved { to } => format!("moved to number {to}"),
        Fate::Replaced { by, at } if at == number => format!("is replaced by {by}"),
        Fate::Replaced { by, at } => format!("is replaced by {by}, at number {at}"),
        Fate::Dropped => "is dropped".to_owned(),
        _ => "has another record, date or profile".to_owned(),
    };
    format!("level {number} ({id}) {fate}")
}

fn note_in_words(note: &DiffNote) -> String {
    match note {
        DiffNote::VersionRises { from, to } => {
            format!("the format version rises from {from} to {to}, which the game's loader must accept")
        }
        DiffNote::UndeclaredMoves => "levels moved, but the pack declares no re-ordering".to_owned(),
        DiffNote::NewProfile { id } => format!("it uses `{id}` too"),
        DiffNote::OtherValues { id } => format!("it uses `{id}` with other values"),
        DiffNote::OtherDays { first, last } => format!("its days run from {first} to {last}"),
        other => format!("{other:?}"),
    }
}

/// Lists the counts that are not zero.
fn counts_in_words(counts: LevelCounts) -> String {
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
