//! Streams lines into puzzles.

use std::io::Read;
use std::path::Path;

use super::progress::SavedGame;
use super::state::State;
use super::{Entry, FORMS, Fault, Found};
use crate::base::error::{Error, Result};
use crate::base::text::Lines;

/// A first line that is longer than this and starts with a bracket can only be JSON.
const LONG_LINE_BYTES: usize = 16 << 10;

/// Streams the puzzles of a source of any size, in any of the forms that [`parse`](super::parse)
/// reads. It ends after the first error, and a source without a puzzle is an error.
pub struct Reader<R> {
    lines: Lines<R>,
    state: State,
    is_at_start: bool,
    /// The last piece of JSON did not end its line.
    is_within_line: bool,
    has_ended: bool,
    /// Why reading has ended early. It is returned after the puzzles before it.
    error: Option<Error>,
}

impl Reader<Box<dyn Read>> {
    /// Reads a file. The path `-` is standard input.
    ///
    /// # Errors
    /// If the file cannot be opened.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Lines::open(Some(path.as_ref())).map(Self::of_lines)
    }
}

impl<R: Read> Reader<R> {
    /// Reads UTF-8, UTF-16 or Windows-1252 from `source`. `name` stands in error messages.
    pub fn new(source: R, name: &str) -> Self {
        Self::of_lines(Lines::new(source, name))
    }

    pub(crate) fn of_lines(lines: Lines<R>) -> Self {
        Self {
            lines,
            state: State::default(),
            is_at_start: true,
            is_within_line: false,
            has_ended: false,
            error: None,
        }
    }

    /// What messages call the source.
    pub fn name(&self) -> &str {
        self.lines.name()
    }

    /// The puzzle with this number, counted from 1. Reading stops soon after it.
    ///
    /// # Errors
    /// If there is no such puzzle, or the source cannot be read up to it.
    pub fn into_numbered(mut self, number: u64) -> Result<Entry> {
        self.numbered(number)?.into_entry().map_err(|fault| fault.in_file(self.name()))
    }

    pub(crate) fn numbered(&mut self, number: u64) -> Result<SavedGame> {
        let mut count = 0;
        while number > 0
            && let Some(game) = self.next_game().transpose()?
        {
            count += 1;
            if count == number {
                return Ok(game);
            }
        }
        let cause =
            if number == 0 { "puzzles count from 1".to_owned() } else { format!("the last is {count}") };
        Err(Error::input(format!("there is no puzzle {number}: {cause}")).in_file(self.name()))
    }

    /// The next puzzle with the player's progress.
    pub(crate) fn next_game(&mut self) -> Option<Result<SavedGame>> {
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
            } else if self.has_ended {
                return self.error.take().map(Err);
            }
            match self.read_on() {
                Ok(true) => continue,
                Ok(false) => {}
                Err(error) => self.error = Some(error),
            }
            self.state.release_all();
            self.has_ended = true;
        }
    }

    /// Reads a line or a piece of one. Returns false at the end of the source.
    fn read_on(&mut self) -> Result<bool> {
        if std::mem::take(&mut self.is_at_start) {
            let start = self.lines.peek()?;
            let is_one_long_line =
                start.len() > LONG_LINE_BYTES && !start.contains(&b'\n') && !start.contains(&b'\r');
            self.is_within_line = is_one_long_line && matches!(start[0], b'[' | b'{');
        }
        // JSON is read in pieces, because a whole collection may stand in one line.
        let taken = if self.is_within_line || self.state.is_in_json() {
            self.lines.next_piece()?.map(|(number, piece, ends_line)| {
                self.is_within_line = !ends_line;
                self.state.take_json(number, piece, ends_line)
            })
        } else {
            self.lines.next_line()?.map(|(number, line)| self.state.take(number, line))
        };
        let goes_on = taken.is_some();
        taken.unwrap_or_else(|| self.state.finish()).map_err(|fault| fault.in_file(self.name()))?;
        if !goes_on && !self.state.found_any {
            return Err(Error::input(format!("there is no puzzle; {FORMS}")).in_file(self.name()));
        }
        Ok(goes_on)
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Entry>;

    fn next(&mut self) -> Option<Result<Entry>> {
        let next =
            self.next_or_damaged()?.and_then(|found| found.map_err(|fault| fault.in_file(self.name())));
        if next.is_err() {
            self.state = State::default();
            self.has_ended = true;
            self.error = None;
        }
        Some(next)
    }
}
