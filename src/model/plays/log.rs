//! The plays of a log, once it has been read.

use indexmap::IndexSet;
use serde::Serialize;

use super::choice::ColumnChoice;
use crate::base::error::{Error, Result};
use crate::base::id::LevelId;
use crate::pack::Pack;

/// The player of a row that names none. Real players are numbered from 1.
pub(in crate::model) const UNKNOWN_PLAYER: u32 = 0;

/// A game's log of plays. Players become numbers as it is read, so it holds no name.
///
/// [`PlaysReader`](super::PlaysReader) reads a log whose columns have to be named.
#[derive(Debug, Clone)]
pub struct Plays {
    /// What messages call the file.
    pub(crate) name: String,
    pub(super) summary: LogSummary,
    /// The levels that were played. A level's index in this set is called its position in the log.
    pub(in crate::model) levels: IndexSet<LevelKey, foldhash::fast::RandomState>,
    pub(in crate::model) plays: Vec<Play>,
    /// Whether the user has said which rows are about the pack that they give.
    pub(super) is_pack_chosen: bool,
}

/// How a log was read.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct LogSummary {
    /// All rows below the header, except empty ones and further headers.
    pub rows: u64,
    /// The rows that were left out because they are no plays, such as `level_start` events.
    pub other_events: u64,
    /// The rows that were left out because they repeat an earlier row.
    pub duplicates: u64,
    /// Whether the log names levels by their numbers, and not by their ids.
    pub level_numbers: bool,
    /// The columns that were used. A role can have several columns, or none.
    pub columns: Vec<ColumnChoice>,
}

/// How a log names a level.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::model) enum LevelKey {
    Id(LevelId),
    Number(u64),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(in crate::model) struct Play {
    /// The level's position in the log.
    pub level: u32,
    pub player: u32,
    /// It is 0 if the row has no time.
    pub seconds: f32,
    pub ending: Ending,
    pub(super) verdict: Option<Verdict>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::model) enum Ending {
    Solved,
    /// The player took more hints than allowed, so the time says little about the level.
    SolvedWithHints,
    Unsolved,
}

/// A solved play that has a time.
#[derive(Debug, Clone, Copy)]
pub(in crate::model) struct TimedPlay {
    pub player: u32,
    pub level: u32,
    pub log_seconds: f32,
}

/// What a tester said of a level.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    TooEasy,
    Right,
    TooHard,
}

/// How the plays of one level ended.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Outcomes {
    pub plays: u32,
    pub unsolved: u32,
    /// The plays that have a verdict.
    pub judged: u32,
    pub too_easy: u32,
    pub too_hard: u32,
}

impl Plays {
    /// Which columns were used, and how many rows were left out.
    pub fn summary(&self) -> &LogSummary {
        &self.summary
    }

    /// Checks that each level number in the log can stand for only one level of these packs.
    pub(crate) fn check_numbers_fit(&self, packs: &[Pack]) -> Result<()> {
        if !self.summary.level_numbers {
            return Ok(());
        }
        let cause = match packs {
            [_, _, ..] => format!(
                "the log has level numbers, which do not say which of the {} packs was played; \
                 give the one pack that was played, or log the levels' ids",
                packs.len()
            ),
            [pack] if pack.header.has_renumbered_levels() && !self.is_pack_chosen => format!(
                "the log has level numbers, but an update has moved or replaced levels of {}; give the pack as it \
                 was played, and if this is it, say so with `--column pack=`",
                pack.path().display()
            ),
            _ => return Ok(()),
        };
        Err(Error::input(cause).in_file(&self.name))
    }

    /// The position of a level in the log, or `None` if nobody played it.
    pub(crate) fn position(&self, id: LevelId, number: u64) -> Option<usize> {
        let key = if self.summary.level_numbers { LevelKey::Number(number) } else { LevelKey::Id(id) };
        self.levels.get_index_of(&key)
    }

    /// The outcomes of each level, by its position.
    pub(crate) fn outcomes(&self) -> Vec<Outcomes> {
        let mut outcomes = vec![Outcomes::default(); self.levels.len()];
        for play in &self.plays {
            let level = &mut outcomes[play.level as usize];
            level.plays += 1;
            level.unsolved += u32::from(play.ending == Ending::Unsolved);
            level.judged += u32::from(play.verdict.is_some());
            level.too_easy += u32::from(play.verdict == Some(Verdict::TooEasy));
            level.too_hard += u32::from(play.verdict == Some(Verdict::TooHard));
        }
        outcomes
    }

    /// The rows that name no level of the packs, given the number of plays that do.
    pub(crate) fn unknown_rows(&self, known_plays: u64) -> u64 {
        self.summary.rows - self.summary.other_events - self.summary.duplicates - known_plays
    }

    /// The error for a log that names no level of the packs.
    pub(crate) fn no_level_is_known(&self) -> Error {
        let cause = match self.levels.first() {
            Some(LevelKey::Id(id)) => format!("no play is of a level in these packs; the first is of {id}"),
            Some(LevelKey::Number(number)) => {
                format!("no play is of a level in this pack; the first is of level {number}")
            }
            None if self.summary.other_events > 0 => {
                "no row is an event that ends a play; name those events with `--column event=NAME:VALUE`"
                    .to_owned()
            }
            None => "no row holds a level's number or its id, which is a letter and 16 hex digits; \
                     name the right column with `--column id=NAME`"
                .to_owned(),
        };
        Error::input(cause).in_file(&self.name)
    }
}
