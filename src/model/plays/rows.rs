//! CSV rows from lines in any encoding, each with its line number and within a limit.

use std::io::{self, Cursor, Read};

use csv::StringRecord;

use crate::base::error::{Error, Result};
use crate::base::text::{Lines, MAX_LINE_BYTES};

pub(super) struct Rows<R>(csv::Reader<Feed<R>>);

/// Hands over one line at a time, so that the parser is never ahead of the row that it returns.
struct Feed<R> {
    lines: Lines<R>,
    line: Cursor<Vec<u8>>,
    /// The line on which the current row starts, and its bytes so far.
    row: Option<(u64, usize)>,
}

pub(super) fn parser(separator: u8) -> csv::ReaderBuilder {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true);
    builder
}

impl<R: Read> Rows<R> {
    pub(super) fn new(lines: Lines<R>, separator: u8) -> Self {
        Self(parser(separator).from_reader(Feed { lines, line: Cursor::default(), row: None }))
    }

    /// Fills `row`, and returns the number of its first line.
    pub(super) fn next(&mut self, row: &mut StringRecord) -> Result<Option<u64>> {
        match self.0.read_record(row) {
            Ok(_) => Ok(self.0.get_mut().row.take().map(|(first, _)| first)),
            Err(error) => Err(match error.kind() {
                csv::ErrorKind::Io(error) => error.get_ref().and_then(|it| it.downcast_ref()).cloned(),
                _ => None,
            }
            .unwrap_or_else(|| Error::input(error))),
        }
    }
}

impl<R: Read> Feed<R> {
    fn advance(&mut self) -> Result<()> {
        self.line.set_position(0);
        let bytes = self.line.get_mut();
        bytes.clear();
        while let Some((number, line)) = self.lines.next_line()? {
            if !line.is_empty() {
                bytes.extend_from_slice(line.as_bytes());
                bytes.push(b'\n');
                self.row.get_or_insert((number, 0)).1 += line.len();
                break;
            }
        }
        match self.row {
            // Only an open quote makes the parser ask for more after a line's end.
            Some((first, length)) if bytes.is_empty() || length > MAX_LINE_BYTES => {
                Err(Error::input(format!("{}:{first}: a quote is never closed", self.lines.name())))
            }
            _ => Ok(()),
        }
    }
}

impl<R: Read> Read for Feed<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.line.position() == self.line.get_ref().len() as u64 {
            self.advance().map_err(io::Error::other)?;
        }
        self.line.read(buffer)
    }
}
