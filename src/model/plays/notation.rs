//! Reads a column of times, whichever way its numbers are written.
//!
//! A cell such as `1,250` is ambiguous: it is 1250 in England and 1.25 in Germany. Other cells of the
//! column usually settle it. For example, `83,5` shows that the comma starts the decimals, and both
//! `83.5` and `1,000,000` show that it groups thousands.

use super::cells;
use super::choice::ColumnRole;
use super::table::{Column, Table};
use crate::base::error::Result;

/// A point or a comma between digits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Mark {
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

/// One cell's time.
#[derive(Debug, Clone, Copy, Default)]
struct Time {
    /// An ambiguous mark is read as the start of the decimals here.
    amount: f64,
    /// The unit that the cell itself states, as `1:23` and `700 ms` do. It overrides the column's.
    unit: Option<ColumnRole>,
    /// The mark that this cell shows to start the decimals.
    decimal_mark: Option<Mark>,
    /// The mark that could start the decimals as well as group thousands.
    ambiguous_mark: Option<Mark>,
}

/// Whether a cell could be how long a play took. A date and a Unix time cannot.
pub(super) fn is_duration(cell: &str) -> bool {
    time(cell).is_some_and(|time| time.amount > 0.0 && time.amount < 1e9)
}

/// The seconds in each row of a column whose unit is `role`. A missing or negative time gives 0.
pub(super) fn seconds(table: &Table, column: &Column, role: ColumnRole) -> Result<Vec<f64>> {
    let times = table.parse(column, "a time such as 83.5 or 1:23", time)?;
    check_clock_times(table, column)?;
    let mut thousands_marks = Vec::new();
    for mark in [Mark::Point, Mark::Comma] {
        let Some(row) = times.iter().position(|time| time.ambiguous_mark == Some(mark)) else { continue };
        let unit = times[row].unit.unwrap_or(role);
        let groups = groups_thousands(mark, &times, unit, table.separator).ok_or_else(|| {
            let cause = format!(
                "`{}`: {} may have decimals or thousands; \
                 save the times without a thousands separator, and with two decimals",
                column.name.text,
                column.cell(row)
            );
            table.row_error(row, cause)
        })?;
        if groups {
            thousands_marks.push(mark);
        }
    }
    let seconds = |time: &Time| {
        let is_grouped = time.ambiguous_mark.is_some_and(|mark| thousands_marks.contains(&mark));
        let amount = if is_grouped { (1000.0 * time.amount).round() } else { time.amount };
        amount.max(0.0) * time.unit.unwrap_or(role).unit().expect("the role is a time")
    };
    Ok(times.iter().map(seconds).collect())
}

/// Whether `mark` groups thousands where it is ambiguous, or `None` if the column does not show that.
fn groups_thousands(mark: Mark, times: &[Time], role: ColumnRole, separator: u8) -> Option<bool> {
    let starts_decimals = |mark: Mark| times.iter().any(|time| time.decimal_mark == Some(mark));
    match (starts_decimals(mark), starts_decimals(mark.other())) {
        (true, false) => return Some(false),
        (false, true) => return Some(true),
        (true, true) => return None,
        (false, false) => {}
    }
    if times.iter().any(|time| time.ambiguous_mark == Some(mark.other())) {
        return None;
    }
    match role {
        // `121,108` cannot mean that a level took an eighth of a second.
        ColumnRole::Milliseconds => Some(true),
        // Where commas separate the cells, points start the decimals.
        _ if mark == Mark::Point && separator == b',' => Some(false),
        // `83,125` cannot mean that a level took a day. If most times are like it, they are measured
        // to the millisecond.
        _ => {
            let timed = times.iter().filter(|time| time.amount > 0.0).count();
            let too_long = times.iter().filter(|time| time.ambiguous_mark.is_some() && time.amount >= 10.0);
            (2 * too_long.count() >= timed).then_some(false)
        }
    }
}

/// A spreadsheet takes a typed `3:25` for hours and minutes, and saves it as `03:25:00`.
fn check_clock_times(table: &Table, column: &Column) -> Result<()> {
    let times: Vec<&str> = column.values().filter(|cell| !cells::is_missing(cell)).collect();
    let has_no_seconds = |cell: &&str| cell.matches(':').count() == 2 && cell.ends_with(":00");
    if times.len() >= 10 && times.iter().all(has_no_seconds) {
        return Err(table.header_error(format!(
            "`{}`: every time ends in :00, as {} does, so a spreadsheet may have taken minutes for hours; \
             save the times as numbers of seconds",
            column.name.text, times[0]
        )));
    }
    Ok(())
}

fn time(cell: &str) -> Option<Time> {
    let time = if cells::is_missing(cell) {
        Time::default()
    } else if cell.contains(':') {
        Time { amount: clock_time(cell)?, unit: Some(ColumnRole::Seconds), ..Time::default() }
    } else if let Some(amount) = cell.strip_suffix("ms") {
        Time { unit: Some(ColumnRole::Milliseconds), ..number(amount.trim_end())? }
    } else if let Some(amount) = cell.strip_suffix('s') {
        Time { unit: Some(ColumnRole::Seconds), ..number(amount.trim_end())? }
    } else {
        number(cell)?
    };
    (time.amount.abs() < 1e15).then_some(time)
}

fn number(text: &str) -> Option<Time> {
    let only_groups = |letter: char| letter.is_whitespace() || "'’".contains(letter);
    let text = text.replace('−', "-");
    let Some(at) = text.rfind(['.', ',']) else {
        return Some(Time { amount: ungrouped(&text, only_groups)?.parse().ok()?, ..Time::default() });
    };
    let (whole, decimals) = (&text[..at], &text[at + 1..]);
    let mark = if text[at..].starts_with('.') { Mark::Point } else { Mark::Comma };
    if whole.contains(mark.letter()) {
        let amount = ungrouped(&text, |letter| letter == mark.letter())?.parse().ok()?;
        return Some(Time { amount, decimal_mark: Some(mark.other()), ..Time::default() });
    }
    let whole = ungrouped(whole, |letter| letter == mark.other().letter() || only_groups(letter))?;
    let amount = format!("{whole}.{decimals}").parse().ok()?;
    let digits = whole.trim_start_matches(['-', '+']);
    let is_ambiguous = (1..=3).contains(&digits.len())
        && !digits.starts_with('0')
        && decimals.len() == 3
        && decimals.bytes().all(|digit| digit.is_ascii_digit());
    if is_ambiguous {
        Some(Time { amount, ambiguous_mark: Some(mark), ..Time::default() })
    } else {
        Some(Time { amount, decimal_mark: Some(mark), ..Time::default() })
    }
}

/// The text without its marks, or `None` if they do not split it into groups of three digits.
fn ungrouped(text: &str, is_mark: impl Fn(char) -> bool + Copy) -> Option<String> {
    text.split(is_mark).skip(1).all(|group| group.len() == 3).then(|| text.replace(is_mark, ""))
}

/// The seconds in `1:23` or `0:01:23.5`.
fn clock_time(cell: &str) -> Option<f64> {
    let (larger, seconds) = cell.rsplit_once(':')?;
    let (hours, minutes) = larger.split_once(':').unwrap_or(("0", larger));
    let minutes = 60.0 * f64::from(hours.parse::<u32>().ok()?) + f64::from(minutes.parse::<u32>().ok()?);
    let seconds: f64 = seconds.replace(',', ".").parse().ok()?;
    (0.0..60.0).contains(&seconds).then_some(60.0 * minutes + seconds)
}
