//! Turns lines into puzzles, and remembers what earlier lines mean for the next one.

use std::collections::VecDeque;

use super::cells::{Cells, holds_a_run};
use super::json::{self, Json};
use super::line::{self, LineKind};
use super::names::Role;
use super::progress::{SavedGame, Section};
use super::rows::GridRows;
use super::source_code::Statement;
use super::table::PuzzleColumn;
use super::variant::Sign;
use super::xml::{self, Xml};
use super::{FORMS, Fault, Found, excerpt};
use crate::base::error::Result;
use crate::base::table::TableReader;
use crate::families::sudoku::Grid;

/// More lines of words than this are no title.
const MAX_TITLE_LINES: u32 = 20;

#[derive(Default)]
pub(super) struct State {
    pub ready: VecDeque<Found>,
    pub found_any: bool,
    /// The last grid of rows. It is not ready yet, because the next lines may add a player's progress.
    held: Option<SavedGame>,
    /// The line before was a puzzle of its own, so no table, grid, JSON or XML is open.
    follows_puzzle_line: bool,
    /// The last puzzle of text, whose solution may follow.
    last_puzzle: Option<Cells>,
    /// Simple Sudoku's frame was seen. That program draws a game's later states as further grids.
    draws_states: bool,
    table: Option<(PuzzleColumn, TableReader)>,
    /// No record has followed the table's header yet, and `Sudoku;;` could be a title as well.
    header_may_be_title: bool,
    rows: GridRows,
    /// The separator after the label that each row of the next grid starts with.
    label_separator: Option<char>,
    title: Option<Title>,
    /// What the last title calls the grids below it, if it is a word such as `Solution`.
    titled_role: Option<Role>,
    /// A variant that a title, a comment or a header has named. It holds for the rest of the file.
    sign: Option<Sign>,
    /// The first line, if it is a number such as `1000`. The next line shows whether it is a count or a row.
    first_number: Option<(u64, String)>,
    has_begun: bool,
    /// A number stood alone in a line before the first puzzle, so more may stand between puzzles.
    has_numbers: bool,
    section: Section,
    /// The number of cells that the section has had so far.
    section_cells: usize,
    json: Json,
    xml: Option<Xml>,
}

/// Lines of words that wait for a puzzle.
struct Title {
    lines: u32,
    /// The error if no puzzle comes.
    fault: Fault,
}

impl State {
    /// Whether the next line continues a JSON value.
    pub(super) fn is_in_json(&self) -> bool {
        self.json.is_open()
    }

    /// Takes a line of JSON, or a piece of one.
    pub(super) fn take_json(&mut self, number: u64, text: &str, ends_line: bool) -> Result<(), Fault> {
        let outcome = self.json.take(number, text, ends_line);
        self.put_json();
        outcome
    }

    pub(super) fn take(&mut self, number: u64, text: &str) -> Result<(), Fault> {
        // Large files have 81 cells in every line. Trying all other forms first would slow their solving by 5%.
        if std::mem::take(&mut self.follows_puzzle_line)
            && text.len() == 81
            && let Ok(LineKind::Puzzle(game)) = line::classify(number, text)
            && game.entry.cells.count() == 81
        {
            self.take_one_line(game, text);
            return Ok(());
        }
        if text.contains("<name>") {
            self.note_sign(text);
        }
        if let Some(xml) = &mut self.xml {
            return xml.push(number, text);
        }
        if self.take_count(number, text)? {
            return Ok(());
        }
        if self.header_may_be_title {
            match line::classify(number, text) {
                Ok(LineKind::Row(..) | LineKind::Header(_) | LineKind::LabelledColumns(_)) => {
                    self.table = None;
                    self.header_may_be_title = false;
                }
                Ok(LineKind::Blank | LineKind::Comment | LineKind::Rule | LineKind::EmptyFields(_)) => {}
                _ => self.header_may_be_title = false,
            }
        }
        if self.table.is_some() {
            return self.take_record(number, text);
        }
        if self.section == Section::Puzzles && !self.rows.is_open() {
            if let Some(statement) = Statement::read(text) {
                let outcome = self.json.take_statement(number, &statement);
                self.put_json();
                return outcome;
            } else if self.json.is_in_source_code() && !line::has_cells(number, text) {
                // The rest of a program is passed over.
                return Ok(());
            } else if json::starts(text.trim()) {
                self.finish_json()?;
                return self.take_json(number, text, true);
            } else if xml::starts(text.trim_start()) {
                return self.xml.insert(Xml::new(number)).push(number, text);
            }
        }
        self.take_text(number, text)
    }

    /// Passes over a number that stands alone in its line, as a count or a caption, and tells whether
    /// this line is one.
    fn take_count(&mut self, number: u64, text: &str) -> Result<bool, Fault> {
        let trimmed = text.trim();
        let may_be_number = !self.has_begun || (self.has_numbers && trimmed.len() <= 8);
        let needs_a_look = may_be_number || self.first_number.is_some();
        if !needs_a_look || trimmed.is_empty() || line::is_comment(trimmed) {
            return Ok(false);
        }
        if let Some((first_line, first)) = self.first_number.take() {
            let next = line::classify(number, text);
            if matches!(next, Ok(LineKind::Row(row)) if row.shape.size() == first.len()) {
                self.has_numbers = false;
                self.take_text(first_line, &first)?;
            }
        }
        let is_first = !std::mem::replace(&mut self.has_begun, true);
        let digits = trimmed.trim_end_matches([',', ';', '.', ':', ')']).trim_matches('"');
        if !digits.bytes().all(|byte| byte.is_ascii_digit()) || self.rows.is_open() || self.table.is_some() {
            return Ok(false);
        }
        // `5,,,,,,,,` and `53.......` are rows, however few digits they have.
        let is_row = matches!(line::classify(number, text), Ok(LineKind::Row(_) | LineKind::Puzzle(_)));
        match digits.len() {
            4 | 6 if is_first && digits == trimmed && !digits.starts_with('0') => {
                self.first_number = Some((number, digits.to_owned()));
            }
            1..=3 if !is_row => {}
            5 | 7 | 8 if is_first && !is_row => {}
            _ => return Ok(false),
        }
        self.has_numbers = true;
        Ok(true)
    }

    fn take_text(&mut self, number: u64, text: &str) -> Result<(), Fault> {
        let labelled = self.label_separator.and_then(|separator| text.split_once(separator));
        let text = labelled.map_or(text, |(_, row)| row);
        match line::classify(number, text) {
            Ok(LineKind::Section(section)) => {
                self.section = section;
                self.section_cells = 0;
                self.close_rows()?;
                self.note_sign(text);
                Ok(())
            }
            kind if self.section != Section::Puzzles => {
                if !matches!(kind, Ok(LineKind::Blank | LineKind::Comment | LineKind::Rule)) {
                    self.take_progress(number, text);
                }
                Ok(())
            }
            Ok(kind) => self.take_line(number, text, kind),
            Err(cause) if !self.rows.is_open() && line::is_meant_as_a_puzzle(text) => {
                self.finish_json()?;
                self.put(Err(Fault { line: number, cause }));
                Ok(())
            }
            Err(cause) => Err(Fault { line: number, cause }),
        }
    }

    fn take_line(&mut self, number: u64, text: &str, kind: LineKind) -> Result<(), Fault> {
        if matches!(kind, LineKind::Row(_) | LineKind::Puzzle(_) | LineKind::Header(_)) {
            self.finish_json()?;
        }
        let grid = match kind {
            LineKind::Comment | LineKind::Section(_) => {
                self.note_sign(text);
                None
            }
            LineKind::Rule => {
                self.draws_states |= text.trim_start().starts_with("*-");
                self.rows.push_rule();
                None
            }
            LineKind::Blank => self.rows.push_blank()?,
            LineKind::Row(row) => {
                let earlier = self.rows.close_before(&row)?;
                self.hold(earlier);
                self.rows.push(number, *row)?
            }
            LineKind::EmptyFields(count) => self.rows.push_separators(number, count)?,
            LineKind::LabelledColumns(separator) => {
                self.close_rows()?;
                self.label_separator = Some(separator);
                None
            }
            LineKind::Header(column) => {
                self.close_rows()?;
                self.note_sign(text);
                self.titled_role = None;
                let records = TableReader::new(column.separator);
                self.table = Some((column, records));
                self.header_may_be_title = true;
                self.title = None;
                None
            }
            LineKind::Move(made) => {
                self.close_rows()?;
                let no_grid =
                    || Fault::new(number, "this is a move of a saved game, but no grid stands above it");
                self.held.as_mut().ok_or_else(no_grid)?.progress().make(made);
                None
            }
            LineKind::Prose => return self.take_prose(number, text),
            LineKind::Puzzle(game) => {
                self.close_rows()?;
                self.take_one_line(game, text);
                None
            }
        };
        self.hold(grid);
        Ok(())
    }

    fn take_one_line(&mut self, game: SavedGame, text: &str) {
        self.follows_puzzle_line = true;
        // Between puzzles of one line each, words are more likely damage than a title.
        if let Some(title) = self.title.take().filter(|_| self.found_any && self.titled_role.is_none()) {
            self.put(Err(title.fault));
        }
        if self.is_solution(&game.entry.cells) {
            return;
        }
        let has_note = text.len() > game.entry.cells.count();
        match has_note.then(|| Sign::in_text(text)).flatten() {
            Some(sign) => self.put(sign.apply(Ok(game))),
            None => self.put(Ok(game)),
        }
    }

    /// Whether these cells solve the puzzle before them, or stand under a title such as `Solutions`.
    /// Otherwise they are remembered as the last puzzle.
    fn is_solution(&mut self, cells: &Cells) -> bool {
        if !cells.is_full() {
            self.last_puzzle = Some(*cells);
            return false;
        }
        let solves_last =
            self.last_puzzle.take().is_some_and(|last| last.filled() > 0 && cells.keeps_digits_of(&last));
        let is_titled = self.found_any && self.titled_role == Some(Role::Solution);
        is_titled || (solves_last && Grid::from_digits(cells.values()).is_ok())
    }

    fn note_sign(&mut self, text: &str) {
        if let Some(sign) = Sign::in_text(text) {
            self.release();
            self.sign = Some(sign);
        }
    }

    fn put(&mut self, found: Found) {
        self.release();
        self.found_any = true;
        self.title = None;
        self.ready.push_back(match self.sign {
            Some(sign) => sign.apply(found),
            None => found,
        });
    }

    fn put_json(&mut self) {
        for found in self.json.take_ready() {
            self.put(found);
        }
    }

    fn finish_json(&mut self) -> Result<(), Fault> {
        if self.json.is_in_source_code() {
            self.title = None;
        }
        self.json.finish()?;
        self.put_json();
        Ok(())
    }

    fn hold(&mut self, grid: Option<SavedGame>) {
        let Some(grid) = grid else { return };
        self.title = None;
        self.label_separator = None;
        let may_be_later_state =
            self.draws_states || matches!(self.titled_role, Some(Role::Player | Role::Saved));
        let other = match &mut self.held {
            Some(held) if may_be_later_state => held.absorb(grid),
            _ => Some(grid),
        };
        if let Some(other) = other.filter(|other| !self.is_solution(&other.entry.cells)) {
            self.release();
            self.held = Some(other);
            self.found_any = true;
        }
    }

    /// Makes the held grid ready.
    fn release(&mut self) {
        if let Some(held) = self.held.take() {
            self.ready.push_back(self.sign.map_or(Ok(held.clone()), |sign| sign.apply(Ok(held))));
        }
    }

    fn close_rows(&mut self) -> Result<(), Fault> {
        let grid = self.rows.close()?;
        self.hold(grid);
        Ok(())
    }

    fn take_progress(&mut self, line: u64, text: &str) {
        let Some(held) = &mut self.held else { return };
        match self.section.read(text, self.section_cells, held) {
            Ok(cells) => self.section_cells = cells,
            Err(cause) => _ = held.progress().damage.get_or_insert(Fault { line, cause }),
        }
    }

    fn take_record(&mut self, number: u64, text: &str) -> Result<(), Fault> {
        let Some((column, records)) = &mut self.table else { return Ok(()) };
        let open_since = records.open_since();
        if open_since.is_none() && line::is_comment(text) && !holds_a_run(text) {
            return Ok(());
        }
        let record = records
            .push(number, text)
            .map_err(|cause| Fault { line: open_since.unwrap_or(number), cause })?;
        if let Some(found) = record.and_then(|(line, record)| column.read(line, record)) {
            self.put(found);
        }
        Ok(())
    }

    fn take_prose(&mut self, line: u64, text: &str) -> Result<(), Fault> {
        self.close_rows()?;
        self.note_sign(text);
        self.titled_role = Some(Role::of(text)).filter(|&role| role != Role::Unknown && text.len() <= 40);
        let title = self.title.get_or_insert_with(|| {
            let cause = format!("{} is no puzzle; a comment starts with `#`; {FORMS}", excerpt(text.trim()));
            Title { lines: 0, fault: Fault::new(line, cause) }
        });
        title.lines += 1;
        if title.lines > MAX_TITLE_LINES { Err(title.fault.clone()) } else { Ok(()) }
    }

    /// Checks that nothing is left open at the end of the file.
    pub(super) fn finish(&mut self) -> Result<(), Fault> {
        if let Some((line, first)) = self.first_number.take() {
            self.take_text(line, &first)?;
        }
        self.finish_json()?;
        self.close_rows()?;
        if let Some(xml) = self.xml.take() {
            for game in xml.games()? {
                self.put(game);
            }
        }
        if let Some((_, records)) = &self.table
            && let Some(line) = records.open_since()
        {
            records.finish().map_err(|cause| Fault { line, cause })?;
        }
        self.title.take().map_or(Ok(()), |title| Err(title.fault))
    }

    /// Makes all puzzles ready that wait for later lines, since no more will be read.
    pub(super) fn release_all(&mut self) {
        self.json.abandon();
        self.put_json();
        self.release();
    }
}
