//! Finds the puzzles in JSON of any shape, and in the arrays of source code.
//!
//! `serde_json` would need a whole value in memory and knows no line of what it has read, while a
//! collection may be one huge array. So this follows only the brackets, as the lines stream by.

use std::borrow::Cow;

use super::cells::{Cells, holds_a_run, value_of};
use super::progress::Saved;
use super::table::rank_of_name;
use super::{Fault, Found, excerpt, link};
use crate::base::error::{Error, Result};
use crate::families::sudoku::Shape;

const MAX_DEPTH: usize = 64;
/// An object with more grids than this is a collection, and not one record.
const MAX_GRIDS_OF_A_RECORD: usize = 8;
/// Parts of the keys, in lower case, under which a grid is something other than a puzzle.
const OTHER_KEYS: [&str; 11] = [
    "solution",
    "solved",
    "answer",
    "lösung",
    "reached",
    "steps",
    "candidates",
    "notes",
    "regions",
    "cages",
    "hash",
];

/// Whether a line opens a value, and is neither one row in brackets nor a heading.
pub(super) fn starts(text: &str) -> bool {
    let Some(rest) = text.strip_prefix(['[', '{']).map(str::trim_start) else { return false };
    let quoted = rest.strip_prefix(['"', '\'']).and_then(|rest| rest.split(['"', '\'']).next());
    match quoted {
        Some(first) => text.starts_with('{') || first.chars().count() > 1,
        None => {
            rest.is_empty()
                || (text.starts_with('[') && (rest.starts_with(['[', '{']) || !rest.contains(']')))
        }
    }
}

#[derive(Default)]
pub(super) struct Json {
    open: Vec<Bracket>,
    /// The puzzles found in the outermost value so far.
    count: u64,
}

/// An array or object that is still open.
struct Bracket {
    line: u64,
    /// What the nearest key above says of the grids within.
    key: Key,
    count_before: u64,
    content: Content,
}

enum Content {
    Object { member: Option<Key>, grids: Vec<(Key, Found)> },
    Array { cells: Cells, rows: Vec<usize>, flaw: Option<Error>, has_records: bool },
}

/// From the best name for a puzzle to the worst.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    /// The rank among the names of puzzles.
    Puzzle(usize),
    Absent,
    Unknown,
    Other,
}

impl Key {
    fn of(name: &str) -> Self {
        rank_of_name(name).map(Self::Puzzle).unwrap_or_else(|| {
            let name = name.to_lowercase();
            let is_other = !name.contains("unsolved") && OTHER_KEYS.iter().any(|other| name.contains(other));
            if is_other { Self::Other } else { Self::Unknown }
        })
    }
}

impl Json {
    pub(super) fn is_open(&self) -> bool {
        !self.open.is_empty()
    }

    /// Fails if the text has ended within a value.
    pub(super) fn expect_closed(&self) -> Result<(), Fault> {
        self.open
            .last()
            .map_or(Ok(()), |open| Err(Fault::new(open.line, "a bracket opens here and is never closed")))
    }

    pub(super) fn take(&mut self, line: u64, text: &str, out: &mut impl FnMut(Found)) -> Result<(), Fault> {
        let mut rest = text;
        loop {
            rest = rest.trim_start_matches(|mark: char| mark.is_whitespace() || mark == ',' || mark == ';');
            let Some(first) =
                rest.chars().next().filter(|_| !rest.starts_with("//") && !rest.starts_with('#'))
            else {
                return Ok(());
            };
            let (word, after) = match first {
                '[' | '{' | ']' | '}' => {
                    if "[{".contains(first) { self.open(line, first) } else { self.close(line, first, out) }?;
                    rest = &rest[1..];
                    continue;
                }
                _ if !self.is_open() => {
                    return Err(Fault::new(line, format!("{} follows the end of the JSON", excerpt(rest))));
                }
                '"' | '\'' => string(rest).map_err(|cause| Fault { line, cause })?,
                _ => {
                    let end = rest.find(|mark: char| mark.is_whitespace() || ",:[]{}".contains(mark));
                    let (word, after) = rest.split_at(end.unwrap_or(rest.len()));
                    (Cow::Borrowed(word), after)
                }
            };
            rest = after.trim_start();
            match (rest.strip_prefix(':'), self.open.last_mut()) {
                (Some(after), Some(Bracket { content: Content::Object { member, .. }, .. })) => {
                    (*member, rest) = (Some(Key::of(&word)), after);
                }
                (Some(_), _) => return Err(Fault::new(line, "this is not JSON: a key stands in an array")),
                (None, _) => self.scalar(line, &word, matches!(first, '"' | '\''), out),
            }
        }
    }

    fn is_in_array(&self) -> bool {
        matches!(self.open.last(), Some(Bracket { content: Content::Array { .. }, .. }))
    }

    /// The key of the value that comes next. Under a name for other things, nothing is a puzzle.
    fn key(&self) -> Key {
        match self.open.last() {
            None => Key::Absent,
            Some(Bracket { key: Key::Other, .. }) => Key::Other,
            Some(Bracket { content: Content::Object { member, .. }, .. }) => member.unwrap_or(Key::Unknown),
            Some(array) => array.key,
        }
    }

    fn open(&mut self, line: u64, bracket: char) -> Result<(), Fault> {
        if self.open.len() == MAX_DEPTH {
            return Err(Fault::new(line, format!("the JSON is nested deeper than the limit of {MAX_DEPTH}")));
        }
        let content = match bracket {
            '{' => Content::Object { member: None, grids: Vec::new() },
            _ => Content::Array { cells: Cells::default(), rows: Vec::new(), flaw: None, has_records: false },
        };
        self.open.push(Bracket { line, key: self.key(), count_before: self.count, content });
        Ok(())
    }

    fn close(&mut self, line: u64, bracket: char, out: &mut impl FnMut(Found)) -> Result<(), Fault> {
        let fits = |open: &mut Bracket| matches!(open.content, Content::Object { .. }) == (bracket == '}');
        let Some(Bracket { line: start, key, count_before, content }) = self.open.pop_if(fits) else {
            return Err(Fault::new(line, format!("this is not JSON: `{bracket}` closes nothing")));
        };
        match content {
            Content::Object { grids, .. } => {
                let best = grids.iter().map(|&(key, _)| key).min();
                for (_, found) in grids.into_iter().filter(|&(key, _)| Some(key) == best) {
                    self.count += 1;
                    out(found);
                }
                if let Some(Bracket { content: Content::Array { has_records, .. }, .. }) =
                    self.open.last_mut()
                {
                    if self.count > count_before {
                        *has_records = true;
                    } else if *has_records {
                        out(Err(Fault::new(start, "this object has no puzzle, unlike those before it")));
                    }
                }
            }
            Content::Array { .. } if self.count > count_before => {}
            Content::Array { cells, rows, flaw, .. } => self.close_array(start, key, cells, &rows, flaw, out),
        }
        if !self.is_open() && std::mem::take(&mut self.count) == 0 {
            let cause =
                "expected a JSON object with `puzzle`, or a grid as a string or an array of cells or rows";
            out(Err(Fault::new(start, cause)));
        }
        Ok(())
    }

    fn close_array(
        &mut self,
        line: u64,
        key: Key,
        cells: Cells,
        rows: &[usize],
        flaw: Option<Error>,
        out: &mut impl FnMut(Found),
    ) {
        let count = cells.count();
        if rows.is_empty() && count < 16 && self.add_row(&cells, flaw.clone()) {
            return;
        }
        let is_square = Shape::from_size(rows.len()).is_some() && rows.iter().all(|&row| row == rows.len());
        let is_meant = match key {
            Key::Puzzle(_) | Key::Absent => count >= 12,
            _ if flaw.is_some() => {
                is_square && cells.values().iter().filter(|&&value| value != 0).count() >= 17
            }
            _ => is_square || count == 81 || (!rows.is_empty() && (72..=90).contains(&count)),
        };
        if !is_meant {
            return;
        }
        let odd_row = rows.iter().position(|&row| row != rows[0]);
        let grid = match (flaw, odd_row) {
            (Some(flaw), _) => Err(flaw),
            _ if rows.is_empty() || is_square => cells.into_grid(),
            (_, Some(odd)) => Err(Error::input(format!(
                "row {} has {} cells, but row 1 has {}",
                odd + 1,
                rows[odd],
                rows[0]
            ))),
            _ => Err(Error::input(format!("the grid has {} rows of {} cells", rows.len(), rows[0]))),
        };
        self.add_grid(line, key, grid, out);
    }

    fn scalar(&mut self, line: u64, word: &str, is_quoted: bool, out: &mut impl FnMut(Found)) {
        let key = self.key();
        let is_in_array = self.is_in_array();
        if key == Key::Other || (key == Key::Unknown && !is_in_array && word.len() < 60) {
            return;
        }
        let grid = || Cells::from_text(word).and_then(Cells::into_grid);
        if let Some(link) = word.contains('/').then(|| link::find(word)).flatten() {
            if let Some(grid) = link::read(link).filter(|grid| grid.is_ok() || key != Key::Unknown) {
                self.add_grid(line, key, grid, out);
            }
        } else if word.len() >= 16 && (holds_a_run(word) || grid().is_ok()) {
            let grid = grid();
            let marks = || word.chars().filter(|&mark| value_of(mark).is_some()).count();
            if key != Key::Unknown || (marks() >= 72 && marks() + 2 >= word.len()) || grid.is_ok() {
                self.add_grid(line, key, grid, out);
            }
        } else if is_in_array {
            match Cells::from_text(word) {
                Ok(row) if Shape::from_size(row.count()).is_some() && (is_quoted || row.count() == 9) => {
                    self.add_row(&row, None);
                }
                _ => self.add_cell(word),
            }
        } else if key == Key::Puzzle(0) && is_quoted {
            self.add_grid(line, key, grid(), out);
        }
    }

    fn add_cell(&mut self, word: &str) {
        let Some(Bracket { content: Content::Array { cells, flaw, .. }, .. }) = self.open.last_mut() else {
            return;
        };
        let mut marks = word.strip_suffix(".0").unwrap_or(word).trim().chars();
        let value = match word {
            "null" | "None" | "nil" | "-1" => Some(0),
            _ => marks.next().map_or(Some(0), value_of).filter(|_| marks.next().is_none()),
        };
        cells.push(value.unwrap_or(0));
        if value.is_none() && flaw.is_none() {
            let number = cells.count();
            *flaw =
                Some(Error::input(format!("cell {number}: {} is neither a digit nor empty", excerpt(word))));
        }
    }

    /// Says whether an array is open to take it.
    fn add_row(&mut self, row: &Cells, row_flaw: Option<Error>) -> bool {
        let Some(Bracket { content: Content::Array { cells, rows, flaw, .. }, .. }) = self.open.last_mut()
        else {
            return false;
        };
        if row.count() > 0 && rows.len() < 81 {
            cells.extend(row.values());
            rows.push(row.count());
            *flaw = flaw.take().or(row_flaw.map(|flaw| flaw.context(format_args!("row {}", rows.len()))));
        }
        true
    }

    /// A full grid without a name of its own is the solution of the puzzle beside it.
    fn add_grid(&mut self, line: u64, key: Key, grid: Result<Cells>, out: &mut impl FnMut(Found)) {
        let is_unnamed = key == Key::Unknown || self.is_in_array();
        if key == Key::Other || (is_unnamed && grid.as_ref().is_ok_and(|cells| !cells.values().contains(&0)))
        {
            return;
        }
        let found = grid.map(|cells| Saved::new(line, cells)).map_err(|cause| Fault { line, cause });
        let ready = match self.open.last_mut() {
            Some(Bracket { content: Content::Object { grids, .. }, .. }) => {
                grids.push((key, found));
                if grids.len() > MAX_GRIDS_OF_A_RECORD { std::mem::take(grids) } else { Vec::new() }
            }
            _ => vec![(key, found)],
        };
        for (_, found) in ready {
            self.count += 1;
            out(found);
        }
    }
}

/// The string that `text` starts with, and what follows it.
fn string(text: &str) -> Result<(Cow<'_, str>, &str)> {
    let (bytes, mut at, mut has_escape) = (text.as_bytes(), 1, false);
    loop {
        let next = bytes.get(at..).and_then(|rest| memchr::memchr2(bytes[0], b'\\', rest));
        at += next.ok_or_else(|| Error::input("a quote opens here and is never closed"))?;
        if bytes[at] != b'\\' {
            break;
        }
        (at, has_escape) = (at + 2, true);
    }
    let unescaped = has_escape.then(|| serde_json::from_str::<String>(&text[..=at]).ok()).flatten();
    Ok((unescaped.map_or(Cow::Borrowed(&text[1..at]), Cow::Owned), &text[at + 1..]))
}
