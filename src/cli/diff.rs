//! `packgen diff`.

use std::fmt::Write;
use std::path::PathBuf;

use serde::Serialize;

use super::{Exit, emit};
use crate::base::error::{Error, Result};
use crate::build::release::Release;
use crate::pack::diff::{Change, Diff, Fate, Totals};
use crate::pack::{Header, Pack};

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

#[derive(Serialize)]
struct ReleaseDiff {
    #[serde(flatten)]
    totals: Totals,
    packs: Vec<PackDiff>,
}

#[derive(Serialize)]
struct PackDiff {
    name: String,
    status: Status,
    #[serde(flatten)]
    diff: Diff,
    /// What a reviewer should know beyond the levels.
    #[serde(skip)]
    notes: Vec<String>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
enum Status {
    Same,
    Changed,
    Added,
    Dropped,
}

pub fn run(args: Args) -> Result<Exit> {
    let text = if args.old.is_dir() || args.new.is_dir() {
        if args.old.is_file() || args.new.is_file() {
            return Err(Error::input("compare two packs, or two folders of releases, but not one of each"));
        }
        let release = ReleaseDiff::between(&Release::open(&args.old)?, &Release::open(&args.new)?)?;
        if args.json { json_line(&release)? } else { release.in_words() }
    } else {
        let (old, new) = (Pack::open(&args.old)?, Pack::open(&args.new)?);
        let pack = PackDiff::between(&args.new.to_string_lossy(), Some(&old), Some(&new))?;
        if args.json { json_line(&pack.diff)? } else { pack.in_words() }
    };
    emit(text).map(|()| Exit::Done)
}

fn json_line(value: &impl Serialize) -> Result<String> {
    serde_json::to_string(value).map(|json| json + "\n").map_err(Error::failed)
}

impl ReleaseDiff {
    fn between(old: &Release, new: &Release) -> Result<Self> {
        let dropped = old.packs.iter().filter(|shipped| new.find(&shipped.name).is_none());
        let compare = |name: &str| {
            let [old, new] = [old, new].map(|release| release.find(name).map(|shipped| &shipped.pack));
            PackDiff::between(name, old, new)
        };
        let packs: Vec<_> =
            new.packs.iter().chain(dropped).map(|pack| compare(&pack.name)).collect::<Result<_>>()?;
        let mut totals = Totals::default();
        packs.iter().for_each(|pack| totals += pack.diff.totals);
        Ok(Self { totals, packs })
    }

    fn in_words(&self) -> String {
        let packs: String = self.packs.iter().map(PackDiff::in_words).collect();
        format!("{packs}in all: {}\n", counted(self.totals))
    }
}

impl PackDiff {
    fn between(name: &str, old: Option<&Pack>, new: Option<&Pack>) -> Result<Self> {
        let [dropped, added] = [old, new].map(|pack| pack.map_or(0, Pack::count));
        let whole = |totals| Diff { totals, changes: Vec::new() };
        let (status, diff) = match (old, new) {
            (Some(old), Some(new)) if old.content == new.content => {
                (Status::Same, whole(Totals { kept: added, ..Totals::default() }))
            }
            (Some(old), Some(new)) => (Status::Changed, Diff::between(old, new)?),
            (None, _) => (Status::Added, whole(Totals { added, ..Totals::default() })),
            (_, None) => (Status::Dropped, whole(Totals { dropped, ..Totals::default() })),
        };
        let notes = old.zip(new).map(|(old, new)| notes(&old.header, &new.header, diff.totals));
        Ok(Self { name: name.to_owned(), status, diff, notes: notes.unwrap_or_default() })
    }

    fn in_words(&self) -> String {
        let status = match self.status {
            Status::Same => "the same, ",
            Status::Changed => "",
            Status::Added => "a new pack, ",
            Status::Dropped => "left out, ",
        };
        let mut text = format!("{}: {status}{}\n", self.name, counted(self.diff.totals));
        self.notes.iter().for_each(|note| _ = writeln!(text, "  {note}"));
        let mut listed = foldhash::HashMap::<_, usize>::default();
        let mut left_out = 0;
        for &Change { number, id, fate } in &self.diff.changes {
            let of_its_kind = listed.entry(std::mem::discriminant(&fate)).or_default();
            *of_its_kind += 1;
            if *of_its_kind > LISTED {
                left_out += 1;
                continue;
            }
            let fate = match fate {
                Fate::Changed => "has another record, date or profile".to_owned(),
                Fate::Moved { to } => format!("moved to number {to}"),
                Fate::Replaced { by, at } if at == number => format!("is replaced by {by}"),
                Fate::Replaced { by, at } => format!("is replaced by {by}, at number {at}"),
                Fate::Dropped => "is dropped".to_owned(),
            };
            _ = writeln!(text, "  level {number} ({id}) {fate}");
        }
        if left_out > 0 {
            _ = writeln!(text, "  and {left_out} more, which --json lists");
        }
        text
    }
}

fn notes(old: &Header, new: &Header, totals: Totals) -> Vec<String> {
    let mut notes = Vec::new();
    if new.version > old.version {
        let (old, new) = (old.version, new.version);
        notes.push(format!(
            "the format version rises from {old} to {new}, which the game's loader must accept"
        ));
    }
    if totals.moved > 0 && new.reorderings <= old.reorderings {
        notes.push("levels moved, but the pack declares no re-ordering".to_owned());
    }
    let is_new = |at: &usize| {
        let earlier = old.segments.iter().chain(&new.segments[..*at]);
        earlier.map(|known| &known.profile).all(|known| *known != new.segments[*at].profile)
    };
    for profile in (0..new.segments.len()).filter(is_new).map(|at| &new.segments[at].profile) {
        let is_known = old.segments.iter().any(|known| known.profile.id() == profile.id());
        notes.push(format!(
            "it uses `{}`{}",
            profile.id(),
            if is_known { " with other values" } else { " too" }
        ));
    }
    let days = |header: &Header| header.start_date.zip(header.date_of(header.count));
    if let Some((first, last)) = days(new).filter(|_| days(new) != days(old)) {
        notes.push(format!("its days run from {first} to {last}"));
    }
    notes
}

/// The counts that are not zero.
fn counted(Totals { kept, added, replaced, moved, dropped, changed }: Totals) -> String {
    let counts = [
        (kept, "kept"),
        (added, "added"),
        (replaced, "replaced"),
        (moved, "moved"),
        (dropped, "dropped"),
        (changed, "changed"),
    ];
    let words = counts.iter().filter(|(count, _)| *count > 0).map(|(count, word)| format!("{count} {word}"));
    words.collect::<Vec<_>>().join(", ")
}
