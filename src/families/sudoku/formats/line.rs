//! Decides what a single line is.

use std::borrow::Cow;

use super::cells::{Cells, holds_a_run, is_box_drawing, is_dash, is_frame, value_of};
use super::progress::{self, Move, Notes, SavedGame, Section};
use super::rows::GridRow;
use super::table::{self, Fields, PuzzleColumn};
use super::{bank, boxed, link, variant};
use crate::base::error::{Error, Result};
use crate::base::table::starts_with_formula_error;
use crate::families::sudoku::{Grid, Shape};

/// How the lines start that qqwing and Simple Sudoku print between their grids.
const PROGRAM_NOTES: [&str; 10] = [
    "Number of ",
    "Difficulty: ",
    "Time: ",
    "Round: ",
    "The solution to the puzzle",
    "There are ",
    "Puzzle has no solution",
    "Puzzle is not possible",
    "Simple Sudoku",
    "Version 4.",
];

pub(super) enum LineKind {
    Blank,
    Comment,
    /// A line of a grid's frame.
    Rule,
    /// A heading in brackets.
    Section(Section),
    Header(PuzzleColumn),
    /// The names of a grid's columns, after a field for the labels of its rows and this separator.
    LabelledColumns(char),
    /// Words, which are fine as a title and an error elsewhere.
    Prose,
    Row(Box<GridRow>),
    /// Separators alone: a row of empty cells, or an unused row of a spreadsheet.
    EmptyFields(usize),
    Move(Move),
    Puzzle(SavedGame),
}

pub(super) fn classify(number: u64, line: &str) -> Result<LineKind> {
    let puzzle = |cells: Cells| {
        // A line of 81 places may also be one row of candidates, with nine places for each cell. It is
        // taken as that only if its digits would clash as a puzzle.
        let notes = (cells.count() == 81).then(|| progress::in_places(cells.values())).flatten();
        match notes.filter(|_| Grid::from_digits(cells.values()).is_err()) {
            Some(notes) => of_notes(number, notes),
            None => LineKind::Puzzle(SavedGame::new(number, cells)),
        }
    };
    if let Some(cells) = Cells::from_plain_line(line) {
        return Ok(puzzle(cells));
    }
    let line = without_row_number(line).unwrap_or(line);
    let text = line.trim();
    let fields = Fields::of(line).filter(|fields| fields.separator != b'\t' || has_tab_fields(line, fields));
    let fields = fields.as_ref();
    if let Some(line) = without_cells(line, fields) {
        return Ok(line);
    }
    if let Some(game) = progress::from_hodoku(number, text) {
        return game.map(LineKind::Puzzle);
    }
    if let Some(game) = with_players_digits(number, text) {
        return Ok(LineKind::Puzzle(game));
    }
    if let Some(error) = variant::unread_form(text) {
        return Err(error);
    }
    if let Some(notes) = progress::in_words(text) {
        return Ok(of_notes(number, notes));
    }
    if let Some(notes) = in_729_places(text) {
        return Ok(of_notes(number, notes?));
    }
    if let Some(cells) = link::find(text).and_then(link::read) {
        let plain = holds_a_run(text).then(|| read_one_line(text, fields).ok()).flatten();
        return plain.map_or(cells, Ok).map(puzzle);
    }
    if bank::is_record(text) && fields.is_none_or(|fields| fields.separator == b'\t') {
        return bank::read(text).map(puzzle);
    }
    // Any link that is left holds no puzzle, so a run of digits in it is only an id.
    let beside_link = link::find(text).map_or(text.into(), |link| Cow::Owned(text.replace(link, "")));
    if holds_a_run(&beside_link) {
        return read_one_line(text, fields).map(puzzle);
    }
    if starts_with_formula_error(text) {
        return Err(
            table::formula_error(text.split([',', ';', '\t']).next().unwrap_or(text)).context("field 1")
        );
    }
    if let Some(error) = table::rounded_puzzle(text) {
        return Err(error);
    }
    if has_word(text) && !resembles_row(line, fields) && !is_meant_as_a_puzzle(&beside_link) {
        return Ok(LineKind::Prose);
    }
    let (cells, filler) = match (fields, boxed::read(line)) {
        (Some(fields), _) => (table::read_cells(fields)?, None),
        (None, Some(cells)) => (cells, filler_of(line)),
        (None, None) if is_meant_as_a_puzzle(text) => (Cells::from_text(text)?, None),
        (None, None) => (Cells::from_text(line.split('#').next().unwrap_or_default())?, filler_of(line)),
    };
    match Shape::from_size(cells.count()) {
        Some(shape) => Ok(LineKind::Row(GridRow::drawn(shape, cells, line, filler).into())),
        None if cells.count() < 16 => Err(Error::input(format!(
            "a row has 9, 6 or 4 cells and a puzzle 81, 36 or 16, but this line has {}",
            cells.count()
        ))),
        None => cells.into_grid().map(puzzle),
    }
}

/// What a line is, if it holds neither a row nor a puzzle nor prose.
fn without_cells(line: &str, fields: Option<&Fields>) -> Option<LineKind> {
    let text = line.trim();
    if let Some(fields) = fields {
        if fields.iter().all(str::is_empty) {
            let count = fields.count();
            return Some(LineKind::EmptyFields(if matches!(count, 10 | 11) { 9 } else { count }));
        }
        if let Some(has_labels) = table::column_names(fields) {
            return Some(if has_labels {
                LineKind::LabelledColumns(fields.separator.into())
            } else {
                LineKind::Comment
            });
        }
    }
    if text.is_empty() {
        return Some(LineKind::Blank);
    }
    if let Some(header) = fields
        .and_then(|fields| PuzzleColumn::find(line, fields))
        .filter(|_| !is_comment(text) || is_number_column(text))
    {
        return Some(LineKind::Header(header));
    }
    if is_comment(text) || matches!(text, "]" | "`" | "`;" | "9 9" | "3 3" | "9x9" | "9×9") {
        return Some(LineKind::Comment);
    }
    if is_rule(text) && !may_be_row_of_dashes(text) {
        return Some(LineKind::Rule);
    }
    let name = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    match name.filter(|name| name.starts_with(char::is_alphabetic) && has_word(name)) {
        Some(name) => Some(LineKind::Section(Section::named(name))),
        None => Move::read(text).map(LineKind::Move),
    }
}

/// A row or a whole grid of pencil marks.
fn of_notes(number: u64, notes: Vec<Notes>) -> LineKind {
    match Shape::from_size(notes.len()) {
        Some(shape) => {
            let row = GridRow::new(shape, progress::singles(&notes));
            LineKind::Row(GridRow { notes: Some(notes), ..row }.into())
        }
        None => LineKind::Puzzle(SavedGame::of_notes(number, &notes)),
    }
}

/// The candidates of a line with nine places for each of 81 cells, and any note after them.
fn in_729_places(text: &str) -> Option<Result<Vec<Notes>>> {
    let marks = (text.len() >= 700).then(|| text.chars().filter(|&mark| !is_frame(mark)))?;
    let first = text.split(|mark| value_of(mark).is_none()).next().unwrap_or_default();
    let values: Vec<u8> = if first.len() >= 700 {
        first.chars().filter_map(value_of).collect()
    } else {
        marks.map_while(value_of).collect()
    };
    match values.len() {
        729 => Some(progress::in_places(&values).ok_or_else(|| {
            Error::input(
                "of 729 candidates each cell has at least one, and each digit stands at its own place",
            )
        })),
        count @ 700..=760 => {
            Some(Err(Error::input(format!("a line of candidates has 729 places, but this has {count}"))))
        }
        _ => None,
    }
}

/// What stands for the empty cells of a row, if a rule or a spacer could look like a row of them.
fn filler_of(line: &str) -> Option<char> {
    let filler = line.chars().find(|&mark| value_of(mark) == Some(0));
    filler.map_or(Some(' '), |mark| is_dash(mark).then_some('-'))
}

fn may_be_row_of_dashes(text: &str) -> bool {
    text.chars().all(|mark| is_dash(mark) || mark.is_whitespace() || boxed::is_bar(mark))
        && Shape::from_size(text.chars().filter(|&mark| is_dash(mark)).count()).is_some()
}

/// Whether a line holds a whole puzzle, even one with some letter for its empty cells.
pub(super) fn is_meant_as_a_puzzle(text: &str) -> bool {
    let is_grid = |text: &str| {
        let marks = || text.chars().filter(|&mark| !is_frame(mark));
        let (count, digits) = (marks().count(), marks().filter(char::is_ascii_digit).count());
        let mut others = marks().filter(|&mark| value_of(mark).is_none());
        let has_one_filler = others.next().is_none_or(|filler| others.all(|other| other == filler));
        let is_one_word = !text.contains(|mark: char| mark.is_whitespace() || mark == '/');
        (matches!(count, 16 | 36 | 81) && digits >= 4 && has_one_filler)
            || ((75..=90).contains(&count) && is_one_word && marks().filter_map(value_of).count() >= 17)
    };
    holds_a_run(text) || is_grid(text) || text.split([' ', ',', ';', '\t']).any(is_grid)
}

/// Tabs separate fields, unless they merely indent a row or set its boxes apart.
fn has_tab_fields(line: &str, fields: &Fields) -> bool {
    holds_a_run(line)
        || has_word(line)
        || (fields.count() >= 4 && fields.iter().all(|field| field.len() <= 1))
}

pub(super) fn is_comment(text: &str) -> bool {
    // A puzzle may have `#` for its empty cells, and is then refused for that and not passed over.
    let is_grid =
        || text.len() == 81 && text.bytes().all(|byte| byte == b'#' || (b'1'..=b'9').contains(&byte));
    if let Some(rest) = text.strip_prefix('#') {
        // `#12 53..7…` is a numbered puzzle.
        if rest.split_once(' ').is_some_and(|(number, rest)| is_short_number(number) && holds_a_run(rest)) {
            return false;
        }
        return !(starts_with_formula_error(text) || is_grid() && text.contains(char::is_numeric));
    }
    ["//", "```", "\"\"\"", "'''"].iter().any(|start| text.starts_with(start))
        || opens_long_string(text)
        || is_program_note(text)
}

fn is_short_number(word: &str) -> bool {
    let digits = word.trim_end_matches([':', '.']);
    (1..=7).contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// The row of a line such as `3: .98....6.`, without its number.
fn without_row_number(line: &str) -> Option<&str> {
    let (label, row) = line.split_once([':', ')'])?;
    let is_row = Cells::from_text(row).is_ok_and(|cells| cells.count() == 9);
    (label.trim().len() == 1 && is_short_number(label.trim()) && is_row).then_some(row)
}

/// Whether a leading `#` is the name of a column.
fn is_number_column(text: &str) -> bool {
    ["#,", "#;", "#\t"].iter().any(|start| text.starts_with(start))
}

/// As in `puzzle = """`, with the rows in the next lines.
fn opens_long_string(text: &str) -> bool {
    text.split_once('=').is_some_and(|(_, value)| matches!(value.trim(), "\"\"\"" | "'''" | "`"))
}

fn is_rule(text: &str) -> bool {
    let is_stroke = |mark| is_dash(mark) || mark == '=' || (is_box_drawing(mark) && !boxed::is_bar(mark));
    let strokes = text.chars().filter(|&mark| is_stroke(mark)).count();
    let corners = text.chars().filter(|mark| ".'*".contains(*mark)).count();
    strokes > corners && text.chars().all(|mark| is_stroke(mark) || is_frame(mark) || ".'*".contains(mark))
}

fn is_program_note(text: &str) -> bool {
    let unnumbered = text.trim_start_matches(|mark: char| mark.is_ascii_digit()).trim_start_matches(". ");
    let is_summary = unnumbered.starts_with(" puzzle") && text.ends_with(" seconds.");
    (is_summary || PROGRAM_NOTES.iter().any(|note| unnumbered.starts_with(note))) && !holds_a_run(text)
}

/// Whether three letters follow each other that are not the marks of empty cells.
fn has_word(text: &str) -> bool {
    text.split(|mark: char| !mark.is_alphabetic())
        .any(|word| word.len() >= 3 && word.chars().any(|mark| value_of(mark).is_none()))
}

/// Whether a line with a word in it is rather a damaged row than a title.
fn resembles_row(line: &str, fields: Option<&Fields>) -> bool {
    match fields {
        Some(fields) if fields.count() >= 4 => {
            fields.iter().any(|field| field.len() == 1 && field.as_bytes()[0].is_ascii_digit())
        }
        _ => line.chars().filter(|&mark| !is_frame(mark)).take(5).all(|mark| value_of(mark).is_some()),
    }
}

/// Splits a line such as `12. 53..7…` or `Puzzle 3: 53..7…` before its puzzle.
fn split_label(text: &str) -> (&str, &str) {
    // In `12.530070…`, the puzzle has zeros for its empty cells, so the dot is none of them.
    if let Some((number, digits)) = text.split_once('.')
        && is_short_number(number)
        && digits.len() == 81
        && digits.bytes().all(|byte| byte.is_ascii_digit())
    {
        return text.split_at(number.len() + 1);
    }
    let mut start = 0;
    for word in text.split_inclusive(|mark: char| mark.is_whitespace() || ":)|".contains(mark)) {
        if holds_a_run(word) {
            let cells = word.chars().filter_map(value_of).count();
            // A shorter run is part of a puzzle that is written in groups.
            return text.split_at(if cells >= 60 || matches!(cells, 16 | 36) { start } else { 0 });
        }
        start += word.len();
    }
    ("", text)
}

/// A puzzle of one word in which a `+` marks each digit of the player's.
fn with_players_digits(number: u64, text: &str) -> Option<SavedGame> {
    let mut words = text.split_whitespace().filter(|word| word.len() > 81 && word.contains('+'));
    SavedGame::from_text(number, words.next()?).ok()
}

/// Whether a line holds a row or a puzzle, even a damaged puzzle.
pub(super) fn has_cells(number: u64, text: &str) -> bool {
    match classify(number, text) {
        Ok(kind) => matches!(kind, LineKind::Row(_) | LineKind::Puzzle(_)),
        Err(_) => is_meant_as_a_puzzle(text) && text.bytes().filter(u8::is_ascii_digit).count() >= 17,
    }
}

/// A puzzle with any label before it and any note after it, or in a field of the line.
fn read_one_line(text: &str, fields: Option<&Fields>) -> Result<Cells> {
    // A number before the puzzle must not make up for a missing cell, so the label is cut off first.
    let (label, text) = split_label(text);
    let fields = match fields {
        Some(fields) if label.as_bytes().contains(&fields.separator) => return table::read_unnamed(fields),
        _ => fields.filter(|_| label.is_empty()),
    };
    if let Ok(cells) = Cells::from_text(text)
        && cells.count() == 81
    {
        return Ok(cells);
    }
    let first =
        text.split(|mark: char| mark.is_whitespace() || ",;#:|/".contains(mark)).next().unwrap_or(text);
    match fields {
        Some(fields)
            if !holds_a_run(first) || text[first.len()..].starts_with(char::from(fields.separator)) =>
        {
            table::read_unnamed(fields)
        }
        _ if holds_a_run(first) => {
            let puzzle = Cells::from_text(first)?.into_grid()?;
            check_note(&puzzle, &text[first.len()..])?;
            Ok(puzzle)
        }
        _ => Cells::from_text(text)?.into_grid(),
    }
}

/// The note after a puzzle may hold its solution or a player's progress. Any other grid there is a
/// second puzzle, which would be lost.
fn check_note(puzzle: &Cells, note: &str) -> Result<()> {
    let words = note.split(|mark: char| mark.is_whitespace() || ",;#:|/".contains(mark));
    let mut grids = words.filter_map(|word| Cells::from_text(word).ok());
    let is_other_puzzle = |grid: Cells| {
        grid.count() == puzzle.count() && !grid.is_full() && !grid.is_mask() && !grid.keeps_digits_of(puzzle)
    };
    if grids.any(is_other_puzzle) {
        return Err(Error::input("this line holds a second, different puzzle; give each a line of its own"));
    }
    Ok(())
}
