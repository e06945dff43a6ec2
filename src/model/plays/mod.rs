//! A game's log, with one row per play. Players become numbers as it is read, and no name is kept.

mod cells;
mod columns;
mod rows;

use std::io::Read;
use std::path::Path;

use csv::StringRecord;

use self::cells::{Mark, Notation};
use self::columns::Columns;
use self::rows::Rows;
use crate::base::error::{Error, Result};
use crate::base::id::LevelId;
use crate::base::rng::hash64;
use crate::base::text::Lines;

const MAX_ROWS: u64 = 20_000_000;
/// The player of a row that names none.
pub(super) const NOBODY: u32 = 0;

#[derive(Debug)]
pub(crate) struct Plays {
    /// What messages call the file.
    pub name: String,
    /// All rows, also those without a level's id.
    pub rows: u64,
    /// In the order of their first play, which is a level's position here.
    pub(super) ids: Vec<LevelId>,
    positions: foldhash::HashMap<u64, u32>,
    pub(super) plays: Vec<Play>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Play {
    pub level: u32,
    pub player: u32,
    /// 0 if the row has no time.
    pub seconds: f32,
    pub solved: bool,
    verdict: Option<Verdict>,
    /// A mark in the time that only the rest of the file can explain.
    doubt: Option<Mark>,
}

/// A solved play that has a time.
#[derive(Debug, Clone, Copy)]
pub(super) struct Timed {
    pub player: u32,
    pub level: u32,
    pub log_seconds: f32,
}

/// What a tester said of a level.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Verdict {
    TooEasy,
    Right,
    TooHard,
}

/// How the plays of one level ended.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Outcomes {
    pub plays: u32,
    pub unsolved: u32,
    /// The plays with a verdict.
    pub judged: u32,
    pub too_easy: u32,
    pub too_hard: u32,
}

impl Plays {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        Self::from_lines(Lines::open(Some(path))?)
    }

    pub(crate) fn from_lines(mut lines: Lines<impl Read>) -> Result<Self> {
        let name = lines.name().to_owned();
        let (separator, columns) = Columns::find(&mut lines)?;
        let plays = Self { name, rows: 0, ids: Vec::new(), positions: Default::default(), plays: Vec::new() };
        let mut reader =
            Reader { plays, columns, players: Default::default(), notation: Notation::default() };
        let (mut rows, mut row) = (Rows::new(lines, separator), StringRecord::new());
        while let Some(line) = rows.next(&mut row)? {
            reader.take(&row, line).map_err(|error| error.at_line(&reader.plays.name, line))?;
        }
        let Reader { mut plays, notation, .. } = reader;
        if let Some(thousands) = notation.thousands(separator, &plays.name)? {
            let grouped = plays.plays.iter_mut().filter(|play| play.doubt == Some(thousands));
            grouped.for_each(|play| play.seconds *= 1000.0);
        }
        if plays.rows == 0 {
            return Err(Error::input("there are no plays below the header").in_file(&plays.name));
        }
        Ok(plays)
    }

    /// `None` for a level that nobody played.
    pub(crate) fn position(&self, id: LevelId) -> Option<usize> {
        self.positions.get(&id.hash).map(|&position| position as usize)
    }

    /// By position.
    pub(crate) fn outcomes(&self) -> Vec<Outcomes> {
        let mut outcomes = vec![Outcomes::default(); self.ids.len()];
        for play in &self.plays {
            let level = &mut outcomes[play.level as usize];
            level.plays += 1;
            level.unsolved += u32::from(!play.solved);
            level.judged += u32::from(play.verdict.is_some());
            level.too_easy += u32::from(play.verdict == Some(Verdict::TooEasy));
            level.too_hard += u32::from(play.verdict == Some(Verdict::TooHard));
        }
        outcomes
    }

    /// The error for a log that names no level of the packs.
    pub(crate) fn all_unknown(&self) -> Error {
        let cause = match self.ids.first() {
            Some(id) => format!("no play is of a level in these packs; the first is of {id}"),
            None => "no row holds a level's id, which is a letter and 16 hex digits".to_owned(),
        };
        Error::input(cause).in_file(&self.name)
    }
}

struct Reader {
    plays: Plays,
    columns: Columns,
    /// From the hash of a name to a number above [`NOBODY`].
    players: foldhash::HashMap<u64, u32>,
    notation: Notation,
}

impl Reader {
    fn take(&mut self, row: &StringRecord, line: u64) -> Result<()> {
        let cell = |at: usize| cells::bare(row.get(at).unwrap_or(""));
        let id = self.columns.ids.iter().find_map(|&at| cells::id(cell(at)));
        if id.is_none() {
            if row.iter().all(|cell| cell.trim().is_empty()) || cell(0).starts_with('#') && row.len() == 1 {
                return Ok(());
            } else if let Some(columns) = Columns::of(row)? {
                // Files were joined, each with its header.
                self.columns = columns;
                return Ok(());
            }
        }
        self.plays.rows += 1;
        if self.plays.rows > MAX_ROWS {
            return Err(Error::input(format!("there are more plays than the limit of {MAX_ROWS}")));
        }
        let Some(id) = id else { return Ok(()) };
        self.columns.check_width(row)?;

        let Columns { time, unit, solved, player, verdict, .. } = self.columns;
        let (amount, doubt) = self.notation.read(cell(time), line)?;
        let name = player.map(cell).filter(|name| !cells::is_missing(name));
        let next_player = self.players.len() as u32 + 1;
        let Plays { ids, positions, plays, .. } = &mut self.plays;
        plays.push(Play {
            level: *positions.entry(id.hash).or_insert_with(|| {
                ids.push(id);
                ids.len() as u32 - 1
            }),
            player: name
                .map_or(NOBODY, |name| *self.players.entry(hash64(name.as_bytes())).or_insert(next_player)),
            seconds: (amount * unit) as f32,
            solved: solved.map_or(Ok(true), |at| cells::solved(cell(at)))?,
            verdict: verdict.map_or(Ok(None), |at| cells::verdict(cell(at)))?,
            doubt,
        });
        Ok(())
    }
}
