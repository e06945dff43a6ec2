//! Reads tables of separated fields, such as CSV and TSV, line by line.
//!
//! The caller hands over one line at a time, because it often has to look at a line before it
//! knows whether the line belongs to a table, and which separator the table has.

use csv_core::ReadFieldResult;

use super::error::{Error, Result};
use super::text::MAX_LINE_BYTES;

/// The fields of a row, without their quotes. Spaces around a field are kept.
pub(crate) type Row = csv::StringRecord;

/// The fields of a single line. A quote that is never closed runs to the end of the line.
///
/// For many lines with one separator, a [`TableReader`] is faster.
pub(crate) fn split_row(line: &str, separator: u8) -> Row {
    // Setting up the parser takes longer than splitting a line, and only quotes need it.
    if !line.contains('"') {
        return line.split(char::from(separator)).collect();
    }
    let mut reader = TableReader::new(separator);
    if !reader.parse(line) {
        reader.field.pop();
        reader.end_field();
    }
    reader.row
}

/// What English and German spreadsheets write for a formula that has failed.
const FORMULA_ERRORS: [&str; 16] = [
    "#DIV/0!",
    "#N/A",
    "#NAME?",
    "#NULL!",
    "#NUM!",
    "#REF!",
    "#VALUE!",
    "#SPILL!",
    "#CALC!",
    "#ERROR!",
    "#NV",
    "#ZAHL!",
    "#BEZUG!",
    "#WERT!",
    "#ÜBERLAUF!",
    "#FEHLER!",
];

/// Whether the first field is a spreadsheet's error, which is no comment although it starts with `#`.
pub(crate) fn starts_with_formula_error(text: &str) -> bool {
    FORMULA_ERRORS.contains(&text.split([',', ';', '\t']).next().unwrap_or_default().trim())
}

/// Turns lines into rows. A row takes several lines if a quoted field holds a line break.
pub(crate) struct TableReader {
    parser: csv_core::Reader,
    row: Row,
    /// The bytes so far of the field that is being read.
    field: Vec<u8>,
    open_row: Option<OpenRow>,
}

/// A row whose last line so far has ended inside quotes.
#[derive(Clone, Copy)]
struct OpenRow {
    first_line: u64,
    bytes: usize,
}

impl TableReader {
    pub(crate) fn new(separator: u8) -> Self {
        let parser = csv_core::ReaderBuilder::new().delimiter(separator).build();
        Self { parser, row: Row::new(), field: Vec::new(), open_row: None }
    }

    /// Takes the line with this number. If it ends a row, returns the row and the number of the
    /// row's first line. An empty line is no row.
    ///
    /// It fails once a row is longer than a line may be. The error names no place: the row started
    /// in line [`open_since`](Self::open_since).
    pub(crate) fn push(&mut self, number: u64, line: &str) -> Result<Option<(u64, &Row)>> {
        let earlier = match self.open_row {
            Some(earlier) => earlier,
            None if line.is_empty() => return Ok(None),
            None => {
                self.row.clear();
                OpenRow { first_line: number, bytes: 0 }
            }
        };
        if self.parse(line) {
            self.open_row = None;
            return Ok(Some((earlier.first_line, &self.row)));
        }
        let bytes = earlier.bytes + line.len() + 1;
        self.open_row = Some(OpenRow { bytes, ..earlier });
        if bytes > MAX_LINE_BYTES {
            self.finish()?;
        }
        Ok(None)
    }

    /// The line in which the unfinished row starts, if there is one.
    pub(crate) fn open_since(&self) -> Option<u64> {
        self.open_row.map(|row| row.first_line)
    }

    /// Checks that the last row is complete. As in [`push`](Self::push), the error names no place.
    pub(crate) fn finish(&self) -> Result<()> {
        match self.open_row {
            Some(_) => Err(Error::input("a quote opens here and is never closed")),
            None => Ok(()),
        }
    }

    /// Adds the fields of a line to the row, and tells whether the row is complete.
    fn parse(&mut self, line: &str) -> bool {
        let mut starts_field = self.open_row.is_none();
        let mut output = [0; 256];
        for mut input in [line.as_bytes(), b"\n"] {
            while !input.is_empty() {
                if starts_field {
                    input = without_spaces_before_a_quote(input);
                }
                let (outcome, read, written) = self.parser.read_field(input, &mut output);
                input = &input[read..];
                self.field.extend_from_slice(&output[..written]);
                starts_field = matches!(outcome, ReadFieldResult::Field { .. });
                if let ReadFieldResult::Field { record_end } = outcome {
                    self.end_field();
                    if record_end {
                        return true;
                    }
                }
            }
        }
        false
    }

    fn end_field(&mut self) {
        // Nothing is lost here: the line was UTF-8, and the parser removes only ASCII.
        self.row.push_field(&String::from_utf8_lossy(&self.field));
        self.field.clear();
    }
}

/// People type `1, "Smith, J"`. To the parser, a quote after a space would be an ordinary character.
fn without_spaces_before_a_quote(field: &[u8]) -> &[u8] {
    match field.iter().position(|&byte| byte != b' ') {
        Some(start) if field[start] == b'"' => &field[start..],
        _ => field,
    }
}
