//! Reads the lines of one crossword that was typed as text or saved from a spreadsheet.

use std::ops::Range;

use super::stated::StatedLevel;
use crate::base::error::Result;
use crate::base::table::split_row;
use crate::families::crossword::token::{Token, token, tokens};
use crate::puzzle::Flaw;

const DELIMITERS: [char; 4] = ['\t', ';', '|', ','];
const POOL_WORDS: [&str; 6] = ["pool", "numberpool", "tiles", "numbers", "zahlen", "kärtchen"];
const SIGN_WORDS: [&str; 3] = ["signs", "operators", "rechenzeichen"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum LineKind<'a> {
    /// An empty line, or one of dashes.
    Gap,
    /// A rule of a table.
    Rule,
    Caption,
    Row,
    /// Each with what follows its word.
    Pool(&'a str),
    Signs(&'a str),
}

impl LineKind<'_> {
    pub(super) fn is_part_of_a_level(self) -> bool {
        matches!(self, Self::Row | Self::Pool(_) | Self::Signs(_))
    }
}

pub(super) fn is_filler(sign: char) -> bool {
    sign.is_whitespace() || sign == '"' || DELIMITERS.contains(&sign)
}

pub(super) fn classify(line: &str) -> LineKind<'_> {
    let text = line.trim_start_matches(is_filler);
    let (word, rest) = text.split_at(text.find(|next: char| !next.is_alphabetic()).unwrap_or(text.len()));
    let word = word.to_lowercase();
    let has_word =
        |text: &str| text.split(|next: char| !next.is_alphabetic()).any(|word| word.chars().count() >= 3);
    let rest = rest.trim_start_matches('"').trim_start_matches(' ');
    let rest = rest.strip_prefix([':', '=']).unwrap_or(rest);
    if POOL_WORDS.contains(&word.as_str()) && !has_word(rest) {
        LineKind::Pool(rest)
    } else if SIGN_WORDS.contains(&word.as_str()) && !has_word(rest) {
        LineKind::Signs(rest)
    } else if is_table_rule(line) {
        LineKind::Rule
    } else if text.is_empty() || text.starts_with("---") {
        LineKind::Gap
    } else if text.starts_with("sep=") || text.starts_with("```") || (has_word(text) && !text.contains('=')) {
        // A row with a word and an equation is no caption, so that it is reported and not dropped unseen.
        LineKind::Caption
    } else {
        LineKind::Row
    }
}

/// Whether a line is a rule that belongs to a table, such as `|---|:-:|` or `+---+---+`. The row
/// `| - |   | - |` is none: its signs stand apart, and it has an empty cell.
fn is_table_rule(line: &str) -> bool {
    let is_stroke = |mark: char| mark == '-' || mark == '=' || ('\u{2500}'..='\u{257f}').contains(&mark);
    let inner = line.trim().trim_matches(['|', '+']);
    let parts: Vec<&str> = inner.split(['|', '+']).map(|part| part.trim().trim_matches(':')).collect();
    let is_drawn = |part: &&str| !part.is_empty() && part.chars().all(is_stroke);
    let has_joints = parts.len() > 1 || inner.contains(['┼', '┬', '┴', '╬', '╋']);
    has_joints
        && parts.iter().all(is_drawn)
        && (line.contains('|') || parts.iter().all(|part| part.len() > 1))
}

pub(super) fn read(lines: &[String]) -> Result<StatedLevel, Flaw> {
    let mut rows = Vec::new();
    let mut pool = None;
    let mut signs = None;
    for line in lines {
        match classify(line) {
            LineKind::Gap | LineKind::Rule | LineKind::Caption => {}
            LineKind::Row => rows.push(line.as_str()),
            LineKind::Pool(tiles) => {
                pool = Some(listed(tiles, "pool", |tile| {
                    if let Token::Number(tile) = tile { Some(tile) } else { None }
                })?);
            }
            LineKind::Signs(list) => {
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
    let mut level = StatedLevel::new(cells.len(), right + 1 - left)?;
    for (row, cells) in level.cells.iter_mut().zip(&cells) {
        for (cell, &token) in row.iter_mut().zip(cells.iter().skip(left)) {
            *cell = token;
        }
    }
    Ok(StatedLevel { pool, signs, ..level })
}

fn listed<T>(text: &str, name: &str, item: impl Fn(Token) -> Option<T>) -> Result<Vec<T>, Flaw> {
    // Where commas separate the items, a quoted item may hold a comma of its own, as `"1,000"` does.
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
        // Markdown protects `_` and `*` with a backslash or with backticks.
        let field = field.replace(['\\', '`'], "");
        let field = field.strip_prefix("**").and_then(|bold| bold.strip_suffix("**")).unwrap_or(&field);
        token(field.strip_prefix("=\"").and_then(|text| text.strip_suffix('"')).unwrap_or(field))
    };
    rows.iter().map(|row| split_row(row, delimiter as u8).iter().map(cell).collect()).collect()
}

/// Reads rows that have no delimiter. If they write their blocks as `.`, the cells are simply counted.
/// Otherwise a block is only white space, and cells belong to one column if their characters stand
/// above each other.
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
