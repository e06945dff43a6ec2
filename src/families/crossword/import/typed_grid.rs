//! Crosswords typed as text or saved from a spreadsheet.
//!
//! A level is a block of rows, and perhaps a line `Pool:` and a line `Signs:`. Empty lines and
//! captions part the levels.

use std::ops::Range;

use super::draft::Draft;
use crate::base::error::Result;
use crate::base::table::split_row;
use crate::families::crossword::params::MAX_SIDE;
use crate::families::crossword::token::{Token, token, tokens};
use crate::puzzle::Flaw;
use crate::puzzle::import::{Foreign, Foreigners, Source};

/// No row of the largest grid comes near it.
const MAX_ROW_BYTES: usize = 4096;
const DELIMITERS: [char; 4] = ['\t', ';', '|', ','];
const POOL_WORDS: [&str; 6] = ["pool", "numberpool", "tiles", "numbers", "zahlen", "kärtchen"];
const SIGN_WORDS: [&str; 3] = ["signs", "operators", "rechenzeichen"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Line<'a> {
    /// Empty, a rule of a table, or a caption.
    Gap,
    Row,
    /// Each with what follows its word.
    Pool(&'a str),
    Signs(&'a str),
}

fn is_filler(sign: char) -> bool {
    sign.is_whitespace() || sign == '"' || DELIMITERS.contains(&sign)
}

fn classify(line: &str) -> Line<'_> {
    let text = line.trim_start_matches(is_filler);
    let (word, rest) = text.split_at(text.find(|next: char| !next.is_alphabetic()).unwrap_or(text.len()));
    let word = word.to_lowercase();
    let has_word =
        |text: &str| text.split(|next: char| !next.is_alphabetic()).any(|word| word.chars().count() >= 3);
    let rest = rest.trim_start_matches('"').trim_start_matches(' ');
    let rest = rest.strip_prefix([':', '=']).unwrap_or(rest);
    if POOL_WORDS.contains(&word.as_str()) && !has_word(rest) {
        Line::Pool(rest)
    } else if SIGN_WORDS.contains(&word.as_str()) && !has_word(rest) {
        Line::Signs(rest)
    } else if text.is_empty()
        || text.starts_with("---")
        || text.starts_with("sep=")
        || (has_word(text) && !text.contains('='))
    {
        // A row with a word in it is no caption if it has an equation, so that no level is dropped unseen.
        Line::Gap
    } else {
        Line::Row
    }
}

pub(super) fn split(source: Source) -> Foreigners {
    Box::new(Levels { source, open: None, ended: false })
}

struct Levels {
    source: Source,
    open: Option<Open>,
    ended: bool,
}

/// The lines of a level so far.
struct Open {
    start: u64,
    text: String,
    lines: usize,
    has_rows: bool,
    has_pool: bool,
    /// No further row belongs to it.
    is_closed: bool,
}

impl Open {
    fn finish(self) -> Foreign {
        let draft = match self.lines <= MAX_SIDE + 2 {
            true => read(&self.text),
            false => Err(Flaw::broken(format_args!(
                "it is larger than the limit of {MAX_SIDE} by {MAX_SIDE} cells"
            ))),
        };
        Foreign { line: self.start, text: draft.map(|draft| draft.to_json().to_string()) }
    }
}

impl Iterator for Levels {
    type Item = Result<Foreign>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.ended {
            let (number, text) = match self.source.next_line() {
                Ok(Some(line)) => line,
                Ok(None) => break,
                Err(error) => {
                    (self.ended, self.open) = (true, None);
                    return Some(Err(error));
                }
            };
            let line = classify(text);
            let is_next_level = |open: &mut Open| match line {
                Line::Row => open.is_closed,
                Line::Pool(_) => open.has_pool,
                Line::Gap | Line::Signs(_) => false,
            };
            let done = self.open.take_if(is_next_level);
            if line != Line::Gap {
                let fresh = Open {
                    start: number,
                    text: String::new(),
                    lines: 0,
                    has_rows: false,
                    has_pool: false,
                    is_closed: false,
                };
                let open = self.open.get_or_insert(fresh);
                open.lines += if text.len() > MAX_ROW_BYTES { MAX_ROW_BYTES } else { 1 };
                if open.lines <= MAX_SIDE + 2 {
                    open.text.extend([text, "\n"]);
                }
                open.has_rows |= line == Line::Row;
                open.has_pool |= matches!(line, Line::Pool(_));
            }
            self.open.iter_mut().for_each(|open| open.is_closed |= open.has_rows && line != Line::Row);
            if let Some(done) = done {
                return Some(Ok(done.finish()));
            }
        }
        self.ended = true;
        self.open.take().map(|open| Ok(open.finish()))
    }
}

fn read(text: &str) -> Result<Draft, Flaw> {
    let (mut rows, mut pool, mut signs) = (Vec::new(), None, None);
    for line in text.lines() {
        match classify(line) {
            Line::Gap => {}
            Line::Row => rows.push(line),
            Line::Pool(tiles) => {
                pool = Some(listed(tiles, "pool", |tile| {
                    if let Token::Number(tile) = tile { Some(tile) } else { None }
                })?);
            }
            Line::Signs(list) => {
                signs = Some(listed(list, "signs", |sign| {
                    if let Token::Sign(sign) = sign { Some(sign) } else { None }
                })?);
            }
        }
    }
    let cells =
        match DELIMITERS.into_iter().find(|&delimiter| rows.iter().any(|row| is_delimited(row, delimiter))) {
            Some(delimiter) => from_table(&rows, delimiter)?,
            None => from_picture(&rows)?,
        };
    // A sheet may have any number of empty columns around the grid.
    let used = || cells.iter().flat_map(|row| (0..row.len()).filter(|&column| row[column] != Token::Block));
    let (Some(left), Some(right)) = (used().min(), used().max()) else {
        return Err(Flaw::broken("it has no grid"));
    };
    let mut draft = Draft::new(cells.len(), right + 1 - left)?;
    for (row, cells) in draft.cells.iter_mut().zip(&cells) {
        row.iter_mut().zip(cells.iter().skip(left)).for_each(|(cell, &token)| *cell = token);
    }
    Ok(Draft { pool, signs, ..draft })
}

fn listed<T>(text: &str, name: &str, item: impl Fn(Token) -> Option<T>) -> Result<Vec<T>, Flaw> {
    // Where commas part the items, a quoted one may hold a comma of its own.
    let has_stronger_delimiter = text.contains(['\t', ';', '|']);
    let pieces = text.split('"').enumerate().flat_map(|(at, piece)| {
        let keeps_commas = has_stronger_delimiter || (at % 2 == 1 && !piece.contains(' '));
        piece
            .split(move |next: char| matches!(next, ' ' | '\t' | ';' | '|') || (next == ',' && !keeps_commas))
    });
    let items =
        pieces.map(|piece| piece.trim_matches([',', '\''])).filter(|piece| !piece.is_empty()).map(|piece| {
            item(token(piece)?)
                .ok_or_else(|| Flaw::broken(format_args!("`{piece:.20}` does not belong among its {name}")))
        });
    items.collect()
}

/// A comma between two digits, as in `1,000`, is no delimiter.
fn is_delimited(row: &str, delimiter: char) -> bool {
    let is_digit = |text: Option<char>| text.is_some_and(|next| next.is_ascii_digit());
    row.match_indices(delimiter)
        .any(|(at, _)| !(is_digit(row[..at].chars().next_back()) && is_digit(row[at + 1..].chars().next())))
}

/// A cell for each field.
fn from_table(rows: &[&str], delimiter: char) -> Result<Vec<Vec<Token>>, Flaw> {
    // Spreadsheets take `=` and `+` for formulas, unless they are written as `'=` or `="="`.
    let cell = |field: &str| {
        let field = field.trim().trim_start_matches('\'');
        token(field.strip_prefix("=\"").and_then(|text| text.strip_suffix('"')).unwrap_or(field))
    };
    rows.iter().map(|row| split_row(row, delimiter as u8).iter().map(cell).collect()).collect()
}

/// Rows that spell out their blocks are read cell by cell. In others, cells that overlap from row to
/// row make a column.
fn from_picture(rows: &[&str]) -> Result<Vec<Vec<Token>>, Flaw> {
    let rows = rows.iter().map(|row| tokens(row)).collect::<Result<Vec<_>, _>>()?;
    if rows.iter().flatten().any(|&(_, token)| token == Token::Block) {
        return Ok(rows.iter().map(|row| row.iter().map(|&(_, token)| token).collect()).collect());
    }
    let mut columns: Vec<Range<usize>> = rows.iter().flatten().map(|(span, _)| span.clone()).collect();
    columns.sort_by_key(|span| span.start);
    columns.dedup_by(|span, column| {
        let overlaps = span.start < column.end;
        column.end = if overlaps { column.end.max(span.end) } else { column.end };
        overlaps
    });
    let placed = rows.iter().enumerate().map(|(index, row)| {
        let mut cells = vec![Token::Block; columns.len()];
        for (span, token) in row {
            let column = columns.partition_point(|column| column.end <= span.start);
            if std::mem::replace(&mut cells[column], *token) != Token::Block {
                return Err(Flaw::broken(format_args!(
                    "the cells of its row {} do not line up with the others; align them, or write `.` for each block",
                    index + 1
                )));
            }
        }
        Ok(cells)
    });
    placed.collect()
}
