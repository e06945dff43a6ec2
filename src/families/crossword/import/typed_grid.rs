//! Reads the lines of one crossword that was typed as text or saved from a spreadsheet.

use std::ops::Range;

use super::lists;
use super::stated::{StatedLevel, can_be_filled};
use crate::base::error::Result;
use crate::base::table::split_row;
use crate::families::crossword::arithmetic::Evaluation;
use crate::families::crossword::operator::Operator;
use crate::families::crossword::rules::Checker;
use crate::families::crossword::token::{Token, token, tokens};
use crate::families::crossword::typed_number::{CURRENCIES, Spelling, TypedNumber, numbering_of, value_of};
use crate::puzzle::Flaw;

const DELIMITERS: [char; 4] = ['\t', ';', '|', ','];
const POOL_WORDS: [&str; 6] = ["pool", "numberpool", "tiles", "numbers", "zahlen", "kärtchen"];
const SIGN_WORDS: [&str; 3] = ["signs", "operators", "rechenzeichen"];
const ORDER_WORDS: [&str; 3] = ["order", "evaluation", "reihenfolge"];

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
    Order(&'a str),
}

impl LineKind<'_> {
    pub(super) fn is_part_of_a_level(self) -> bool {
        matches!(self, Self::Row | Self::Pool(_) | Self::Signs(_) | Self::Order(_))
    }
}

pub(super) fn is_filler(sign: char) -> bool {
    sign.is_whitespace() || sign == '"' || DELIMITERS.contains(&sign)
}

pub(super) fn classify(line: &str) -> LineKind<'_> {
    let text = line.trim_start_matches(is_filler);
    let (word, rest) = text.split_at(text.find(|next: char| !next.is_alphabetic()).unwrap_or(text.len()));
    let word = word.to_lowercase();
    let is_word = |word: &str| word.chars().count() >= 3 && !CURRENCIES.contains(&word);
    let has_word = |text: &str| text.split(|next: char| !next.is_alphabetic()).any(is_word);
    let rest = rest.trim_start_matches('"').trim_start_matches(' ');
    let is_labelled = rest.starts_with([':', '=']) || rest.starts_with(DELIMITERS);
    let rest = rest.strip_prefix([':', '=']).unwrap_or(rest);
    if ORDER_WORDS.contains(&word.as_str()) && is_labelled {
        LineKind::Order(rest)
    } else if POOL_WORDS.contains(&word.as_str()) && !has_word(rest) {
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
    let mut evaluation = Evaluation::Either;
    for line in lines {
        match classify(line) {
            LineKind::Gap | LineKind::Rule | LineKind::Caption => {}
            LineKind::Row => rows.push(line.as_str()),
            LineKind::Pool(tiles) => pool = Some(tiles),
            LineKind::Signs(list) => signs = Some(lists::signs(list)?),
            LineKind::Order(words) => evaluation = order(words)?,
        }
    }
    let fields = pool.map(|pool| lists::fields(pool, Spelling::of(rows.iter().copied())));
    let texts = || rows.iter().chain(fields.iter().flatten()).copied();
    let spelling = Spelling::of(texts());
    let read_as = |spelling| level_of(&rows, fields.as_deref(), signs.clone(), evaluation, spelling);
    let as_spelt = read_as(spelling);
    let Some((number, sign)) = spelling.doubtful_number(texts()) else { return as_spelt };
    let as_decimals = read_as(Spelling { decimal_sign: Some(sign), ..spelling });
    let fits = |level: &Result<StatedLevel, Flaw>| {
        level.as_ref().is_ok_and(|level| can_be_filled(&level.solve(&mut Checker::default())))
    };
    match (fits(&as_spelt), fits(&as_decimals)) {
        (_, false) => as_spelt,
        (false, true) => as_decimals,
        (true, true) => Err(Flaw::broken(format_args!(
            "`{number}` could be a whole number or a decimal; write {} for the one, or {number}0 for the other",
            number.replace(sign, "")
        ))),
    }
}

/// `pool` holds the fields of that line.
fn level_of(
    rows: &[&str],
    pool: Option<&[&str]>,
    signs: Option<Vec<Operator>>,
    evaluation: Evaluation,
    spelling: Spelling,
) -> Result<StatedLevel, Flaw> {
    let cells =
        match DELIMITERS.into_iter().find(|&delimiter| rows.iter().any(|row| is_delimited(row, delimiter))) {
            Some(delimiter) => from_table(rows, delimiter, spelling)?,
            None => from_picture(rows, spelling)?,
        };
    let pool = pool.map(|fields| lists::tiles(fields, spelling, rows)).transpose()?;
    let in_grid = cells.iter().flatten().filter_map(|cell| cell.number());
    let numbering = numbering_of(&Vec::from_iter(in_grid.chain(pool.iter().flatten().copied())), evaluation)?;
    let value = |number: TypedNumber| value_of(number.value, numbering.arithmetic);
    // A sheet may have any number of empty columns around the grid.
    let used = || cells.iter().flat_map(|row| (0..row.len()).filter(|&column| row[column] != Token::Block));
    let (Some(left), Some(right)) = (used().min(), used().max()) else {
        return Err(Flaw::broken("it has no grid"));
    };
    let mut level = StatedLevel::new(cells.len(), right + 1 - left)?;
    for (row, cells) in level.cells.iter_mut().zip(&cells) {
        for (cell, &token) in row.iter_mut().zip(cells.iter().skip(left)) {
            *cell = token.try_map(value)?;
        }
    }
    let pool = pool.map(|tiles| tiles.into_iter().map(value).collect()).transpose()?;
    Ok(StatedLevel { pool, signs, numbering, ..level })
}

fn order(words: &str) -> Result<Evaluation, Flaw> {
    let letters = words.to_lowercase().replace(|next: char| !next.is_alphabetic(), "");
    match letters.as_str() {
        "precedence" | "punktvorstrich" => Ok(Evaluation::Precedence),
        "lefttoright" | "vonlinksnachrechts" => Ok(Evaluation::LeftToRight),
        _ => Err(Flaw::broken(format_args!(
            "`{:.40}` is no order of operations; write `Order: precedence` or `Order: left to right`",
            words.trim_matches(is_filler)
        ))),
    }
}

/// A comma between two digits, as in `1,000`, is no delimiter.
fn is_delimited(row: &str, delimiter: char) -> bool {
    let is_digit = |text: Option<char>| text.is_some_and(|next| next.is_ascii_digit());
    row.match_indices(delimiter)
        .any(|(at, _)| !(is_digit(row[..at].chars().next_back()) && is_digit(row[at + 1..].chars().next())))
}

/// A cell for each field.
fn from_table(rows: &[&str], delimiter: char, spelling: Spelling) -> Result<Vec<Vec<Token>>, Flaw> {
    // Spreadsheets take `=` and `+` for formulas, unless they are written as `'=` or `="="`.
    let cell = |field: &str| {
        let field = field.trim().trim_start_matches('\'');
        // Markdown protects `_` and `*` with a backslash or with backticks.
        let field = field.replace(['\\', '`'], "");
        let field = field.strip_prefix("**").and_then(|bold| bold.strip_suffix("**")).unwrap_or(&field);
        token(field.strip_prefix("=\"").and_then(|text| text.strip_suffix('"')).unwrap_or(field), spelling)
    };
    rows.iter().map(|row| split_row(row, delimiter as u8).iter().map(cell).collect()).collect()
}

/// Reads rows that have no delimiter. If they write their blocks as `.`, the cells are simply counted.
/// Otherwise a block is only white space, and cells belong to one column if their characters stand
/// above each other.
fn from_picture(rows: &[&str], spelling: Spelling) -> Result<Vec<Vec<Token>>, Flaw> {
    check_leading_points(rows)?;
    let rows = rows.iter().map(|row| tokens(row, spelling)).collect::<Result<Vec<_>, _>>()?;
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

/// Refuses `.25`, which could be a decimal, or a block before 25. It is surely a block if the grid has other blocks
/// without a space behind them, as in `+...=`.
fn check_leading_points(rows: &[&str]) -> Result<(), Flaw> {
    let behind_points = Vec::from_iter(rows.iter().flat_map(|row| words_behind_points(row)));
    let are_all_numbers =
        behind_points.iter().all(|word| word.starts_with(|first: char| first.is_ascii_digit()));
    let Some(digits) = behind_points.first().filter(|_| are_all_numbers) else { return Ok(()) };
    Err(Flaw::broken(format_args!(
        "`.{digits:.20}` could be a decimal, or a block and a number; write a 0 before the point, or a space after it"
    )))
}

/// What follows each point up to the next space. A point that belongs to `2.5` or `Fr.` is left out.
fn words_behind_points(row: &str) -> impl Iterator<Item = &str> {
    row.match_indices('.')
        .filter(|&(at, _)| !row[..at].ends_with(char::is_alphanumeric))
        .filter_map(|(at, _)| row[at + 1..].split(char::is_whitespace).next())
        .filter(|word| !word.is_empty())
}
