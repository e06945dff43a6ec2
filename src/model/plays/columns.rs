//! The header of a plays file: where it stands, and which column is which.

use std::io::Read;

use csv::StringRecord;

use super::{cells, rows};
use crate::base::error::{Error, Result};
use crate::base::text::Lines;

/// Titles, comments and `sep=;` may stand above the header.
const MAX_LINES_ABOVE: u64 = 50;
const SEPARATORS: [u8; 4] = *b",;\t|";

// What analytics tools call each column, in lower case and letters only. The earlier name wins.
const ID: &[&str] = &["id", "levelid", "puzzleid", "level"];
const SECONDS: &[&str] = &[
    "seconds",
    "secs",
    "sec",
    "durationseconds",
    "durationsec",
    "durations",
    "timeseconds",
    "times",
    "sekunden",
];
const MILLISECONDS: &[&str] = &["milliseconds", "ms", "durationms", "timems"];
const SOLVED: &[&str] = &["solved", "issolved", "completed", "success", "won", "gelöst"];
const PLAYER: &[&str] = &["player", "playerid", "userid", "user", "userpseudoid", "distinctid", "spieler"];
const VERDICT: &[&str] = &["verdict"];

#[derive(Debug)]
pub(super) struct Columns {
    /// Each column that may hold the level's id. A database's own `id` often stands beside it.
    pub ids: Vec<usize>,
    pub time: usize,
    /// The seconds in one of what `time` counts.
    pub unit: f64,
    pub solved: Option<usize>,
    pub player: Option<usize>,
    pub verdict: Option<usize>,
    width: usize,
}

impl Columns {
    /// Reads up to the header, and returns the file's separator too.
    pub(super) fn find(lines: &mut Lines<impl Read>) -> Result<(u8, Self)> {
        let name = lines.name().to_owned();
        let mut lack = None;
        while let Some((number, line)) = lines.next_line()?.filter(|&(number, _)| number <= MAX_LINES_ABOVE) {
            let place = format!("{name}:{number}");
            for separator in SEPARATORS {
                let mut parsed = rows::parser(separator).from_reader(line.as_bytes()).into_records();
                let Some(Ok(row)) = parsed.next() else { continue };
                if let Some(columns) = Self::of(&row).map_err(|error| error.context(&place))? {
                    return Ok((separator, columns));
                }
                let has = |known: &[&str]| names(&row).iter().any(|name| known.contains(&name.as_str()));
                if has(ID) {
                    lack.get_or_insert(format!(
                        "{place}: the header has no column `seconds` or `milliseconds`"
                    ));
                } else if has(SECONDS) || has(MILLISECONDS) {
                    lack.get_or_insert(format!("{place}: the header has no column `id`"));
                }
            }
        }
        let nothing =
            || format!("{name}: expected CSV with a header that names the columns `id` and `seconds`");
        Err(Error::input(lack.unwrap_or_else(nothing)))
    }

    /// `None` if the row is no header.
    pub(super) fn of(row: &StringRecord) -> Result<Option<Self>> {
        let names = names(row);
        let all = |name: &str| Vec::from_iter((0..names.len()).filter(|&at| names[at] == name));
        let one = |known: &[&str]| match known.iter().map(|name| all(name)).find(|found| !found.is_empty()) {
            Some(found) if found.len() > 1 => Err(Error::input(format!(
                "columns {} and {} are both called `{}`; keep one",
                found[0] + 1,
                found[1] + 1,
                row[found[0]].trim()
            ))),
            found => Ok(found.map(|found| found[0])),
        };
        let ids: Vec<_> = ID.iter().flat_map(|name| all(name)).collect();
        if ids.is_empty() {
            return Ok(None);
        }
        let (time, unit) = match (one(SECONDS)?, one(MILLISECONDS)?) {
            (Some(time), _) => (time, 1.0),
            (None, Some(time)) => (time, 0.001),
            (None, None) => return Ok(None),
        };
        let (solved, player, verdict) = (one(SOLVED)?, one(PLAYER)?, one(VERDICT)?);
        Ok(Some(Self { ids, time, unit, solved, player, verdict, width: row.len() }))
    }

    /// Refuses a row whose cells may have slipped into other columns, or that was cut off.
    pub(super) fn check_width(&self, row: &StringRecord) -> Result<()> {
        let (cells, width) = (row.len(), self.width);
        if row.iter().skip(width).any(|cell| !cells::bare(cell).is_empty()) {
            Err(Error::input(format!(
                "the row has {cells} cells, and the header {width}; put quotes around a cell that holds the separator"
            )))
        } else if cells <= self.time.max(self.solved.unwrap_or(0)) {
            Err(Error::input(format!("the row has only {cells} of the header's {width} cells")))
        } else {
            Ok(())
        }
    }
}

/// `Level ID`, `level_id` and `properties.levelId` are one name.
fn names(row: &StringRecord) -> Vec<String> {
    let name = |cell: &str| {
        let own = cell.trim_end_matches(['.', ')', ' ']).rsplit('.').next().unwrap_or(cell);
        own.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
    };
    row.iter().map(name).collect()
}
