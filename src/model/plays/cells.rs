//! The cells of a plays file, as databases and spreadsheets of any country spell them.

use super::Verdict;
use crate::base::error::{Error, Result};
use crate::base::id::LevelId;

const MISSING: &[&str] = &[
    "",
    "-",
    "–",
    "—",
    "null",
    "none",
    "nil",
    "nan",
    "na",
    "n/a",
    "#n/a",
    "#nv",
    "\\n",
    "undefined",
    "(not set)",
];
const YES: &[&str] = &["true", "1", "1.0", "yes", "y", "t", "x", "solved", "wahr", "ja", "vrai", "verdadero"];
const NO: &[&str] = &["false", "0", "0.0", "no", "n", "f", "unsolved", "falsch", "nein", "faux", "falso"];

fn is_among(cell: &str, words: &[&str]) -> bool {
    words.iter().any(|word| cell.eq_ignore_ascii_case(word))
}

fn unfit(column: &str, cell: &str, expected: &str) -> Error {
    let start: String = cell.chars().take(40).collect();
    Error::input(format!("`{column}`: expected {expected}, found {start:?}"))
}

/// Without padding, and without what makes a spreadsheet keep a cell as text.
pub(super) fn bare(cell: &str) -> &str {
    let cell =
        cell.trim_matches(|letter: char| letter.is_whitespace() || "\u{feff}\u{200b}".contains(letter));
    cell.strip_prefix('=').filter(|rest| rest.starts_with('"')).unwrap_or(cell).trim_matches(['"', '\''])
}

pub(super) fn is_missing(cell: &str) -> bool {
    is_among(cell, MISSING)
}

pub(super) fn id(cell: &str) -> Option<LevelId> {
    LevelId::parse(cell).or_else(|| LevelId::parse(&cell.to_ascii_lowercase()))
}

/// An empty cell is a play that never reported its end.
pub(super) fn solved(cell: &str) -> Result<bool> {
    match is_among(cell, YES) {
        false if !is_among(cell, NO) && !is_missing(cell) => Err(unfit("solved", cell, "true or false")),
        solved => Ok(solved),
    }
}

pub(super) fn verdict(cell: &str) -> Result<Option<Verdict>> {
    match cell.to_ascii_lowercase().replace([' ', '-'], "_").as_str() {
        "too_easy" => Ok(Some(Verdict::TooEasy)),
        "right" => Ok(Some(Verdict::Right)),
        "too_hard" => Ok(Some(Verdict::TooHard)),
        _ if is_missing(cell) => Ok(None),
        _ => Err(unfit("verdict", cell, "too_easy, right or too_hard")),
    }
}

/// What stands between digits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    Point,
    Comma,
}

impl Mark {
    fn other(self) -> Self {
        if self == Self::Point { Self::Comma } else { Self::Point }
    }

    fn letter(self) -> char {
        if self == Self::Point { '.' } else { ',' }
    }
}

/// Reads times, and learns from the clear ones what `1,234` means in this file.
#[derive(Debug, Default)]
pub(super) struct Notation {
    /// For each mark, whether it was seen to start the decimals.
    decimal: [bool; 2],
    /// For each mark, the first line and cell that leave it open.
    first_doubt: [Option<(u64, String)>; 2],
    doubtful: u64,
    whole: u64,
}

impl Notation {
    /// The time, or 0 if there is none. A doubtful mark is read as the start of the decimals.
    pub(super) fn read(&mut self, cell: &str, line: u64) -> Result<(f64, Option<Mark>)> {
        if is_missing(cell) {
            return Ok((0.0, None));
        }
        let read = if cell.contains(':') { clock(cell).map(|time| (time, None)) } else { self.number(cell) };
        let (time, doubt) = read
            .filter(|(time, _)| time.abs() < 1e15)
            .ok_or_else(|| unfit("seconds", cell, "a time such as 83.5 or 1:23"))?;
        if let Some(mark) = doubt {
            self.doubtful += 1;
            self.first_doubt[mark as usize].get_or_insert_with(|| (line, cell.to_owned()));
        }
        Ok((time.max(0.0), doubt))
    }

    fn number(&mut self, cell: &str) -> Option<(f64, Option<Mark>)> {
        let is_grouping = |letter: char| letter.is_whitespace() || "'’".contains(letter);
        let text = cell.strip_suffix('s').unwrap_or(cell).trim_end().replace('−', "-");
        let Some(at) = text.rfind(['.', ',']) else {
            self.whole += 1;
            return Some((ungrouped(&text, is_grouping)?.parse().ok()?, None));
        };
        let (whole, decimals) = (&text[..at], &text[at + 1..]);
        let mark = if text[at..].starts_with('.') { Mark::Point } else { Mark::Comma };
        if whole.contains(mark.letter()) {
            self.decimal[mark.other() as usize] = true;
            return Some((ungrouped(&text, |letter| letter == mark.letter())?.parse().ok()?, None));
        }
        let whole = ungrouped(whole, |letter| letter == mark.other().letter() || is_grouping(letter))?;
        let digits = whole.trim_start_matches(['-', '+']);
        let is_doubtful = (1..=3).contains(&digits.len())
            && !digits.starts_with('0')
            && decimals.len() == 3
            && decimals.bytes().all(|digit| digit.is_ascii_digit());
        self.decimal[mark as usize] |= !is_doubtful;
        Some((format!("{whole}.{decimals}").parse().ok()?, is_doubtful.then_some(mark)))
    }

    /// The mark that groups thousands, if a doubtful cell has it.
    pub(super) fn thousands(&self, separator: u8, file: &str) -> Result<Option<Mark>> {
        let mut thousands = None;
        for mark in [Mark::Point, Mark::Comma] {
            let Some((line, cell)) = &self.first_doubt[mark as usize] else { continue };
            // Times to the millisecond are doubtful nearly all, and seldom whole.
            let is_precise =
                self.doubtful >= 10 * self.whole && self.first_doubt[mark.other() as usize].is_none();
            match (self.decimal[mark as usize], self.decimal[mark.other() as usize]) {
                (true, false) => {}
                (false, true) => thousands = Some(mark),
                (false, false) if is_precise || (mark, separator) == (Mark::Point, b',') => {}
                _ => {
                    return Err(Error::input(format!(
                        "{file}:{line}: `seconds`: {cell} may have decimals or thousands; \
                         save the times without a thousands separator, and with two decimals"
                    )));
                }
            }
        }
        Ok(thousands)
    }
}

/// The text without its marks, if they part it into thousands.
fn ungrouped(text: &str, is_mark: impl Fn(char) -> bool + Copy) -> Option<String> {
    text.split(is_mark).skip(1).all(|group| group.len() == 3).then(|| text.replace(is_mark, ""))
}

/// `1:23`, `0:01:23.5`.
fn clock(cell: &str) -> Option<f64> {
    let (larger, seconds) = cell.rsplit_once(':')?;
    let (hours, minutes) = larger.split_once(':').unwrap_or(("0", larger));
    let minutes = 60.0 * f64::from(hours.parse::<u32>().ok()?) + f64::from(minutes.parse::<u32>().ok()?);
    let seconds: f64 =
        seconds.replace(',', ".").parse().ok().filter(|seconds| (0.0..60.0).contains(seconds))?;
    Some(60.0 * minutes + seconds)
}
