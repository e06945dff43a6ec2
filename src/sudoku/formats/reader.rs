//! Streams lines into puzzles.

use std::io::Read;

use super::cells::holds_a_run;
use super::line::{self, Line};
use super::rows::Rows;
use super::table::{self, Header};
use super::{Entry, Fault, excerpt};
use crate::base::error::{Error, Result};
use crate::base::text::{Lines, MAX_LINE_BYTES};

/// More lines of words than this are no title.
const MAX_TITLE_LINES: u32 = 20;

/// Streams the puzzles of a source of any size, in any of the forms that [`parse`](super::parse)
/// reads. It ends after the first error, and a source without a puzzle is an error.
pub struct Reader<R> {
    lines: Lines<R>,
    state: State,
    ended: bool,
}

impl<R: Read> Reader<R> {
    /// Reads UTF-8, UTF-16 or Windows-1252 from `source`. `name` stands in error messages.
    pub fn new(source: R, name: &str) -> Self {
        Self::of_lines(Lines::new(source, name))
    }

    pub(crate) fn of_lines(lines: Lines<R>) -> Self {
        Self { lines, state: State::default(), ended: false }
    }

    /// What messages call the source.
    pub(crate) fn name(&self) -> &str {
        self.lines.name()
    }

    /// The puzzle with this number, counted from 1. Nothing after it is read.
    pub fn into_numbered(mut self, number: u64) -> Result<Entry> {
        let mut count = 0;
        while number > 0
            && let Some(entry) = self.next().transpose()?
        {
            count += 1;
            if count == number {
                return Ok(entry);
            }
        }
        let cause =
            if number == 0 { "puzzles count from 1".to_owned() } else { format!("the last is {count}") };
        Err(Error::input(format!("{}: there is no puzzle {number}: {cause}", self.name())))
    }

    fn next_entry(&mut self) -> Result<Option<Entry>> {
        let outcome = loop {
            let Some((number, line)) = self.lines.next_line()? else {
                break self.state.finish();
            };
            match self.state.take(number, line) {
                Ok(None) => {}
                outcome => break outcome,
            }
        };
        match outcome {
            Err(Fault { line, cause }) => Err(Error::input(format!("{}:{line}: {cause}", self.name()))),
            Ok(None) if !self.state.found_any => {
                Err(Error::input(format!("{}: there is no puzzle", self.name())))
            }
            Ok(entry) => {
                self.state.found_any = true;
                Ok(entry)
            }
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Entry>;

    fn next(&mut self) -> Option<Result<Entry>> {
        if self.ended {
            return None;
        }
        let next = self.next_entry().transpose();
        self.ended = !matches!(next, Some(Ok(_)));
        next
    }
}

/// What earlier lines mean for the next one.
#[derive(Default)]
struct State {
    found_any: bool,
    header: Option<Header>,
    /// No record has followed the header yet, and `Sudoku;;` is a likely title too.
    header_may_be_title: bool,
    /// The first line and the text so far of a record whose quotes are still open.
    record: Option<(u64, String)>,
    rows: Rows,
    /// The number of lines of words that wait for a puzzle, and the error if none comes.
    title: Option<(u32, Fault)>,
    in_other_section: bool,
}

impl State {
    fn take(&mut self, number: u64, text: &str) -> Result<Option<Entry>, Fault> {
        if self.header_may_be_title && self.record.is_none() {
            match line::classify(text) {
                Ok(Line::Row(..) | Line::Header(_)) => {
                    (self.header, self.header_may_be_title) = (None, false)
                }
                Ok(Line::Blank | Line::Decoration | Line::EmptyFields(_)) => {}
                _ => self.header_may_be_title = false,
            }
        }
        if self.header.is_some() {
            return self.take_record(number, text);
        }
        let line = match line::classify(text) {
            Ok(Line::Section(holds_puzzle)) => {
                self.in_other_section = !holds_puzzle;
                Line::Section(holds_puzzle)
            }
            _ if self.in_other_section => return Ok(None),
            line => line.map_err(|cause| Fault { line: number, cause })?,
        };
        let entry = match line {
            Line::Decoration => None,
            Line::Blank => self.rows.push_blank()?,
            Line::Row(shape, cells) => self.rows.push(number, shape, &cells)?,
            Line::EmptyFields(count) => self.rows.push_separators(number, count)?,
            Line::Section(_) => self.rows.close()?,
            Line::Header(header) => {
                (self.header, self.header_may_be_title, self.title) = (Some(header), true, None);
                self.rows.close()?
            }
            Line::Prose => return self.take_prose(number, text),
            Line::Puzzle(cells) => {
                self.rows.expect_none()?;
                // Between puzzles of one line each, words are more likely damage than a title.
                if self.found_any
                    && let Some((_, fault)) = self.title.take()
                {
                    return Err(fault);
                }
                Some(Entry { line: number, cells })
            }
        };
        if entry.is_some() {
            self.title = None;
        }
        Ok(entry)
    }

    fn take_record(&mut self, number: u64, text: &str) -> Result<Option<Entry>, Fault> {
        let toggles_quote = table::leaves_quote_open(text);
        let joined;
        let (line, text) = match self.record.take() {
            None if line::is_comment(text) && !holds_a_run(text) => return Ok(None),
            None if !toggles_quote => (number, text),
            earlier => {
                let closes = earlier.is_some() && toggles_quote;
                let (line, mut record) = earlier.unwrap_or((number, String::new()));
                record.extend([text, " "]);
                if record.len() > MAX_LINE_BYTES {
                    return Err(open_quote(line));
                }
                if !closes {
                    self.record = Some((line, record));
                    return Ok(None);
                }
                joined = record;
                (line, joined.as_str())
            }
        };
        let cells = self.header.as_ref().map_or(Ok(None), |header| header.read(text));
        Ok(cells.map_err(|cause| Fault { line, cause })?.map(|cells| Entry { line, cells }))
    }

    fn take_prose(&mut self, line: u64, text: &str) -> Result<Option<Entry>, Fault> {
        let entry = self.rows.close()?;
        let (count, fault) = self.title.take().filter(|_| entry.is_none()).unwrap_or_else(|| {
            let cause = format!("{} is no puzzle; a comment starts with `#`", excerpt(text.trim()));
            (0, Fault { line, cause })
        });
        if count == MAX_TITLE_LINES {
            return Err(fault);
        }
        self.title = Some((count + 1, fault));
        Ok(entry)
    }

    fn finish(&mut self) -> Result<Option<Entry>, Fault> {
        match (self.rows.close()?, self.record.take(), self.title.take()) {
            (None, Some((line, _)), _) => Err(open_quote(line)),
            (None, _, Some((_, fault))) => Err(fault),
            (entry, ..) => Ok(entry),
        }
    }
}

fn open_quote(line: u64) -> Fault {
    Fault { line, cause: "a quote opens here and is never closed".to_owned() }
}
