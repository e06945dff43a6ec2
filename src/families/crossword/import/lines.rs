//! Cuts a typed text into its levels.
//!
//! A level is a block of rows, and perhaps the lines `Pool:`, `Signs:` and `Order:`. Empty lines and
//! captions stand between levels. The rules of a table, as in Markdown, stand within one.

use crate::base::error::Result;
use crate::families::crossword::level::MAX_SIDE;
use crate::families::crossword::token::{Token, tokens};
use crate::families::crossword::typed_number::Spelling;
use crate::puzzle::Flaw;
use crate::puzzle::import::{ImportLines, LevelText, LevelTexts};

use super::typed_grid::{self, LineKind, classify, is_filler};

/// No row of the largest grid comes near it.
const MAX_ROW_BYTES: usize = 4096;
/// The rows of the largest grid, its pool, its signs and its order of operations.
const MAX_LINES: usize = MAX_SIDE + 3;

pub(super) fn split(source: ImportLines) -> LevelTexts {
    Box::new(TypedLevels { source, open: None, ended: false })
}

struct TypedLevels {
    source: ImportLines,
    open: Option<OpenLevel>,
    ended: bool,
}

/// The lines of a level so far.
#[derive(Default)]
struct OpenLevel {
    first_line: u64,
    lines: Vec<String>,
    is_too_large: bool,
    has_rows: bool,
    has_pool: bool,
    since_last_row: Break,
}

/// What has stood since the last row, from the weakest break on.
#[derive(Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Break {
    #[default]
    Nothing,
    OneRule,
    /// An empty line, a line of dashes, or the rules of two tables.
    Gap,
    /// A caption, a pool or signs.
    Words,
}

impl OpenLevel {
    fn is_ended_by(&self, kind: LineKind, text: &str) -> bool {
        match (kind, self.since_last_row) {
            (LineKind::Row, Break::Words) => true,
            // No grid starts or ends with a row of signs, so a gap beside one lies within the grid.
            (LineKind::Row, Break::Gap) => {
                !has_signs_alone(text) && !self.lines.last().is_some_and(|row| has_signs_alone(row))
            }
            (LineKind::Pool(_), _) => self.has_pool,
            _ => false,
        }
    }

    fn add(&mut self, kind: LineKind, text: &str) {
        let this_break = match kind {
            LineKind::Row => Break::Nothing,
            LineKind::Rule if self.since_last_row == Break::Nothing => Break::OneRule,
            LineKind::Rule | LineKind::Gap => Break::Gap.max(self.since_last_row),
            _ => Break::Words,
        };
        self.has_rows |= kind == LineKind::Row;
        self.has_pool |= matches!(kind, LineKind::Pool(_));
        if self.has_rows {
            self.since_last_row = this_break;
        }
        if kind.is_part_of_a_level() {
            self.is_too_large |= self.lines.len() == MAX_LINES || text.len() > MAX_ROW_BYTES;
            if !self.is_too_large {
                self.lines.push(text.to_owned());
            }
        }
    }

    /// Whether it is one row that names the columns of a table, as `A` to `E` or `1` to `5`.
    fn is_table_header(&self) -> bool {
        let [row] = &self.lines[..] else { return false };
        let names: Vec<&str> = row.split(is_filler).filter(|name| !name.is_empty()).collect();
        let counts_from =
            |first: usize| names.iter().zip(first..).all(|(name, number)| name.parse() == Ok(number));
        let are_letters =
            names.iter().zip('a'..).all(|(name, letter)| name.to_lowercase() == letter.to_string());
        names.len() >= 3 && (counts_from(0) || counts_from(1) || are_letters)
    }

    fn finish(self) -> LevelText {
        if self.is_too_large {
            let flaw =
                Flaw::broken(format_args!("it is larger than the limit of {MAX_SIDE} by {MAX_SIDE} cells"));
            return LevelText::new(self.first_line, Err(flaw));
        }
        LevelText::new(self.first_line, typed_grid::read(&self.lines).map(|grid| grid.to_json().to_string()))
    }
}

fn has_signs_alone(row: &str) -> bool {
    let cells = tokens(&row.replace(is_filler, " "), Spelling::default()).unwrap_or_default();
    let is_sign = |token: &Token| matches!(token, Token::Sign(_) | Token::Equals);
    cells.iter().any(|(_, token)| is_sign(token))
        && cells.iter().all(|(_, token)| is_sign(token) || *token == Token::Block)
}

impl Iterator for TypedLevels {
    type Item = Result<LevelText>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.ended {
            let (number, text) = match self.source.next_line() {
                Ok(Some(line)) => line,
                Ok(None) => break,
                Err(error) => {
                    self.ended = true;
                    self.open = None;
                    return Some(Err(error));
                }
            };
            let text = text.replace(['│', '┃', '║'], "|");
            let kind = classify(&text);
            if kind == LineKind::Rule && self.open.as_ref().is_some_and(OpenLevel::is_table_header) {
                self.open = None;
            }
            let done = self.open.take_if(|open| open.is_ended_by(kind, &text));
            if self.open.is_none() && kind.is_part_of_a_level() {
                self.open = Some(OpenLevel { first_line: number, ..OpenLevel::default() });
            }
            if let Some(open) = &mut self.open {
                open.add(kind, &text);
            }
            if let Some(done) = done {
                return Some(Ok(done.finish()));
            }
        }
        self.ended = true;
        self.open.take().map(|open| Ok(open.finish()))
    }
}
