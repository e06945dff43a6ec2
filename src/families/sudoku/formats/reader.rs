//! Streams lines into puzzles.

use std::collections::VecDeque;
use std::io::Read;

use super::cells::holds_a_run;
use super::json::{self, Json};
use super::line::{self, Line};
use super::progress::{Saved, Section};
use super::rows::Rows;
use super::table::Header;
use super::xml::{self, Xml};
use super::{Entry, Fault, Found, excerpt};
use crate::base::error::{Error, Result};
use crate::base::table::TableReader;
use crate::base::text::Lines;

/// More lines of words than this are no title.
const MAX_TITLE_LINES: u32 = 20;

/// Streams the puzzles of a source of any size, in any of the forms that [`parse`](super::parse)
/// reads. It ends after the first error, and a source without a puzzle is an error.
pub struct Reader<R> {
    lines: Lines<R>,
    state: State,
    /// What is left to say once the lines have ended, or cannot be read on.
    ending: Option<Option<Error>>,
}

impl<R: Read> Reader<R> {
    /// Reads UTF-8, UTF-16 or Windows-1252 from `source`. `name` stands in error messages.
    pub fn new(source: R, name: &str) -> Self {
        Self::of_lines(Lines::new(source, name))
    }

    pub(crate) fn of_lines(lines: Lines<R>) -> Self {
        Self { lines, state: State::default(), ending: None }
    }

    /// What messages call the source.
    pub(crate) fn name(&self) -> &str {
        self.lines.name()
    }

    /// The puzzle with this number, counted from 1. Reading stops soon after it.
    pub fn into_numbered(mut self, number: u64) -> Result<Entry> {
        self.numbered(number)?.into_entry().map_err(|fault| fault.in_file(self.name()))
    }

    pub(crate) fn numbered(&mut self, number: u64) -> Result<Saved> {
        let mut count = 0;
        while number > 0
            && let Some(saved) = self.next_saved().transpose()?
        {
            count += 1;
            if count == number {
                return Ok(saved);
            }
        }
        let cause =
            if number == 0 { "puzzles count from 1".to_owned() } else { format!("the last is {count}") };
        Err(Error::input(format!("{}: there is no puzzle {number}: {cause}", self.name())))
    }

    /// The next puzzle with the player's progress.
    pub(crate) fn next_saved(&mut self) -> Option<Result<Saved>> {
        Some(self.next_found()?.and_then(|found| found.map_err(|fault| fault.in_file(self.name()))))
    }

    /// The next puzzle, or the fault of a damaged one after which reading can go on.
    pub(in crate::families::sudoku) fn next_or_damaged(&mut self) -> Option<Result<Result<Entry, Fault>>> {
        Some(self.next_found()?.map(|found| found?.into_entry()))
    }

    fn next_found(&mut self) -> Option<Result<Found>> {
        loop {
            if let Some(found) = self.state.ready.pop_front() {
                return Some(Ok(found));
            } else if let Some(ending) = &mut self.ending {
                return ending.take().map(Err);
            }
            let error = match self.lines.next_line() {
                Ok(Some((number, line))) => match self.state.take(number, line) {
                    Ok(()) => continue,
                    Err(fault) => Some(fault.in_file(self.name())),
                },
                Ok(None) => match self.state.finish() {
                    Err(fault) => Some(fault.in_file(self.name())),
                    Ok(()) if self.state.found_any => None,
                    Ok(()) => Some(Error::input(format!("{}: there is no puzzle", self.name()))),
                },
                Err(error) => Some(error),
            };
            self.state.release();
            self.ending = Some(error);
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Entry>;

    fn next(&mut self) -> Option<Result<Entry>> {
        let next =
            self.next_or_damaged()?.and_then(|found| found.map_err(|fault| fault.in_file(self.name())));
        if next.is_err() {
            (self.state, self.ending) = (State::default(), Some(None));
        }
        Some(next)
    }
}

/// What earlier lines mean for the next one.
#[derive(Default)]
struct State {
    ready: VecDeque<Found>,
    /// The last grid of rows, to which the next lines may add a player's progress.
    held: Option<Saved>,
    /// Simple Sudoku's frame was seen, which draws a game's later states as further grids.
    draws_states: bool,
    found_any: bool,
    table: Option<(Header, TableReader)>,
    /// No record has followed the header yet, and `Sudoku;;` is a likely title too.
    header_may_be_title: bool,
    rows: Rows,
    /// The separator after the label that each row of the next grid starts with.
    labels: Option<char>,
    /// The number of lines of words that wait for a puzzle, and the error if none comes.
    title: Option<(u32, Fault)>,
    /// The section, and the number of its cells so far.
    section: (Section, usize),
    json: Json,
    xml: Option<Xml>,
}

impl State {
    fn take(&mut self, number: u64, text: &str) -> Result<(), Fault> {
        if let Some(xml) = &mut self.xml {
            return xml.push(number, text);
        }
        if self.json.is_open() {
            return self.take_json(number, text);
        }
        if self.header_may_be_title {
            match line::classify(number, text) {
                Ok(Line::Row(..) | Line::Header(_) | Line::LabelledColumns(_)) => {
                    (self.table, self.header_may_be_title) = (None, false)
                }
                Ok(Line::Blank | Line::Comment | Line::Rule | Line::EmptyFields(_)) => {}
                _ => self.header_may_be_title = false,
            }
        }
        if self.table.is_some() {
            return self.take_record(number, text);
        }
        if self.section.0 == Section::Puzzles && !self.rows.is_open() {
            if json::starts(text.trim()) {
                return self.take_json(number, text);
            } else if xml::starts(text.trim_start()) {
                return self.xml.insert(Xml::new(number)).push(number, text);
            }
        }
        let text = self.labels.and_then(|separator| text.split_once(separator)).map_or(text, |(_, row)| row);
        match line::classify(number, text) {
            Ok(Line::Section(section)) => {
                self.section = (section, 0);
                self.close_rows()
            }
            line if self.section.0 != Section::Puzzles => {
                if !matches!(line, Ok(Line::Blank | Line::Comment | Line::Rule)) {
                    self.take_progress(number, text);
                }
                Ok(())
            }
            Ok(line) => self.take_line(number, text, line),
            Err(cause) if !self.rows.is_open() && line::is_meant_as_a_puzzle(text) => {
                self.put(Err(Fault { line: number, cause }));
                Ok(())
            }
            Err(cause) => Err(Fault { line: number, cause }),
        }
    }

    fn take_line(&mut self, number: u64, text: &str, line: Line) -> Result<(), Fault> {
        let grid = match line {
            Line::Comment | Line::Section(_) => None,
            Line::Rule => {
                self.draws_states |= text.trim_start().starts_with("*-");
                self.rows.push_rule();
                None
            }
            Line::Blank => self.rows.push_blank()?,
            Line::Row(row) => {
                let earlier = self.rows.close_before(&row)?;
                self.hold(earlier);
                self.rows.push(number, *row)?
            }
            Line::EmptyFields(count) => self.rows.push_separators(number, count)?,
            Line::LabelledColumns(separator) => {
                self.close_rows()?;
                self.labels = Some(separator);
                None
            }
            Line::Header(header) => {
                let records = TableReader::new(header.separator);
                self.table = Some((header, records));
                self.header_may_be_title = true;
                self.title = None;
                self.rows.close()?
            }
            Line::Move(made) => {
                self.close_rows()?;
                let Some(held) = &mut self.held else {
                    return Err(Fault::new(
                        number,
                        "this is a move of a saved game, but no grid stands above it",
                    ));
                };
                held.progress().make(made);
                None
            }
            Line::Prose => return self.take_prose(number, text),
            Line::Puzzle(saved) => {
                self.close_rows()?;
                // Between puzzles of one line each, words are more likely damage than a title.
                if let Some((_, fault)) = self.title.take().filter(|_| self.found_any) {
                    self.put(Err(fault));
                }
                self.put(Ok(saved));
                None
            }
        };
        self.hold(grid);
        Ok(())
    }

    fn put(&mut self, found: Found) {
        self.release();
        (self.found_any, self.title) = (true, None);
        self.ready.push_back(found);
    }

    fn hold(&mut self, grid: Option<Saved>) {
        let Some(grid) = grid else { return };
        (self.found_any, self.title, self.labels) = (true, None, None);
        let other = match &mut self.held {
            Some(held) if self.draws_states => held.absorb(grid),
            _ => Some(grid),
        };
        if other.is_some() {
            self.release();
            self.held = other;
        }
    }

    fn release(&mut self) {
        if let Some(held) = self.held.take() {
            self.ready.push_back(Ok(held));
        }
    }

    fn close_rows(&mut self) -> Result<(), Fault> {
        let grid = self.rows.close()?;
        self.hold(grid);
        Ok(())
    }

    fn take_json(&mut self, number: u64, text: &str) -> Result<(), Fault> {
        let mut json = std::mem::take(&mut self.json);
        let outcome = json.take(number, text, &mut |found| self.put(found));
        self.json = json;
        outcome
    }

    fn take_progress(&mut self, line: u64, text: &str) {
        let (Some(held), (section, start)) = (&mut self.held, &mut self.section) else { return };
        match section.read(text, *start, held) {
            Ok(next) => *start = next,
            Err(cause) => _ = held.progress().damage.get_or_insert(Fault { line, cause }),
        }
    }

    fn take_record(&mut self, number: u64, text: &str) -> Result<(), Fault> {
        let Some((header, records)) = &mut self.table else { return Ok(()) };
        let open_since = records.open_since();
        if open_since.is_none() && line::is_comment(text) && !holds_a_run(text) {
            return Ok(());
        }
        let record = records
            .push(number, text)
            .map_err(|cause| Fault { line: open_since.unwrap_or(number), cause })?;
        if let Some((line, record)) = record
            && let Some(cells) = header.read(record).transpose()
        {
            self.put(cells.map(|cells| Saved::new(line, cells)).map_err(|cause| Fault { line, cause }));
        }
        Ok(())
    }

    fn take_prose(&mut self, line: u64, text: &str) -> Result<(), Fault> {
        self.close_rows()?;
        let (count, fault) = self.title.take().unwrap_or_else(|| {
            (0, Fault::new(line, format!("{} is no puzzle; a comment starts with `#`", excerpt(text.trim()))))
        });
        if count == MAX_TITLE_LINES {
            return Err(fault);
        }
        self.title = Some((count + 1, fault));
        Ok(())
    }

    fn finish(&mut self) -> Result<(), Fault> {
        self.json.expect_closed()?;
        self.close_rows()?;
        for game in self.xml.take().map_or(Ok(Vec::new()), |xml| xml.games())? {
            self.put(game);
        }
        if let Some((_, records)) = &self.table
            && let Some(line) = records.open_since()
        {
            records.finish().map_err(|cause| Fault { line, cause })?;
        }
        match self.title.take() {
            Some((_, fault)) => Err(fault),
            None => Ok(()),
        }
    }
}
