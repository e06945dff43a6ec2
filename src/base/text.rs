//! Reads text as editors save it: UTF-8, UTF-16 or Windows-1252, with any line ending.
//!
//! A file has one encoding. UTF-16 is known by its byte order mark. Otherwise the first line that is
//! not ASCII decides: the file is UTF-8 if that line is valid UTF-8, and Windows-1252 if it is not.
//! A statistical detector does worse here, because puzzles are not prose: `chardetng` 1.0 takes the
//! Sudoku row `53··7····` for Korean.

use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use super::error::{Error, Result};
use super::files;

/// The largest profile, recipe or layout file.
pub(crate) const MAX_FILE_BYTES: usize = 4 << 20;
/// The longest line of a file that is read line by line.
pub(crate) const MAX_LINE_BYTES: usize = 1 << 20;
pub(crate) const ZSTD_MAGIC: &[u8] = b"\x28\xb5\x2f\xfd";

#[cfg(feature = "system")]
mod encodings {
    pub(super) type Decoded<R> = encoding_rs_io::DecodeReaderBytes<R, Vec<u8>>;

    pub(super) fn decoded<R: std::io::Read>(source: R) -> Decoded<R> {
        encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
    }

    pub(super) fn from_windows_1252(bytes: &[u8]) -> Option<String> {
        Some(encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned())
    }
}

/// The core opens no files, and the decoders' tables would add 150 kB to a game's download.
#[cfg(not(feature = "system"))]
mod encodings {
    pub(super) type Decoded<R> = R;

    pub(super) fn decoded<R>(source: R) -> R {
        source
    }

    pub(super) fn from_windows_1252(_: &[u8]) -> Option<String> {
        None
    }
}

/// Reads a whole small file. Every line of the result ends in `\n`.
pub(crate) fn read_file(path: &Path) -> Result<String> {
    let file = files::open(path).map_err(|cause| Error::unreadable(path.display(), &cause))?;
    read_all(file, &path.display().to_string())
}

/// Like [`read_file`], from a source that messages call `name`.
pub(crate) fn read_all(source: impl Read, name: &str) -> Result<String> {
    let mut bytes = Vec::new();
    source
        .take(MAX_FILE_BYTES as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|cause| Error::unreadable(name, &cause))?;
    if bytes.len() > MAX_FILE_BYTES {
        let limit = MAX_FILE_BYTES >> 20;
        return Err(Error::input(format!("the file is larger than the limit of {limit} MiB")).in_file(name));
    }
    decode(&bytes, name)
}

/// The text in `bytes`, with `\n` after every line. `name` stands in messages.
pub(crate) fn decode(bytes: &[u8], name: &str) -> Result<String> {
    let mut lines = Lines::new(bytes, name);
    lines.max_line_bytes = MAX_FILE_BYTES;
    let mut text = String::with_capacity(bytes.len() + 1);
    while let Some((_, line)) = lines.next_line()? {
        text.push_str(line);
        text.push('\n');
    }
    Ok(text)
}

/// Makes the first read return at least one whole line, if that fits. A decoder or a pipe may hand over
/// only a few bytes at first, and [`Lines::peek`] needs more to tell a file's form.
struct FirstLineWhole<R> {
    source: R,
    has_begun: bool,
}

impl<R: Read> Read for FirstLineWhole<R> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let mut filled = self.source.read(buffer)?;
        let has_line = |text: &[u8]| memchr::memchr2(b'\n', b'\r', text.trim_ascii_start()).is_some();
        while !self.has_begun && !has_line(&buffer[..filled]) && (1..buffer.len()).contains(&filled) {
            let more = self.source.read(&mut buffer[filled..])?;
            filled += more;
            self.has_begun = more == 0;
        }
        self.has_begun = true;
        Ok(filled)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Encoding {
    Utf8,
    Windows1252,
}

impl Encoding {
    fn name(self) -> &'static str {
        match self {
            Self::Utf8 => "UTF-8",
            Self::Windows1252 => "Windows-1252",
        }
    }
}

/// Turns the lines of one file into text, and keeps them to one encoding.
#[derive(Default)]
struct Decoder {
    /// The file's encoding and the line that showed it. `None` while all lines were ASCII.
    decided: Option<(Encoding, u64)>,
    transcoded: String,
}

impl Decoder {
    fn decode<'a>(&'a mut self, bytes: &'a [u8], line: u64) -> Result<&'a str> {
        let as_utf8 = std::str::from_utf8(bytes);
        let found = match as_utf8 {
            Ok(text) if text.is_ascii() => return Ok(text),
            Ok(_) => Encoding::Utf8,
            Err(_) => Encoding::Windows1252,
        };
        let (encoding, first_line) = *self.decided.get_or_insert((found, line));
        if found != encoding {
            return Err(Error::input(format!(
                "this line is {}, but line {first_line} is {}; save the whole file as UTF-8",
                found.name(),
                encoding.name()
            )));
        }
        if let Ok(text) = as_utf8 {
            return Ok(text);
        }
        self.transcoded = encodings::from_windows_1252(bytes)
            .ok_or_else(|| Error::input("this build of packgen reads only UTF-8"))?;
        Ok(&self.transcoded)
    }
}

/// Streams the lines of a source of any size in bounded memory.
pub(crate) struct Lines<R> {
    source: BufReader<FirstLineWhole<encodings::Decoded<R>>>,
    name: String,
    max_line_bytes: usize,
    number: u64,
    bytes: Vec<u8>,
    decoder: Decoder,
    after_carriage_return: bool,
    /// The last piece did not end its line.
    is_within_line: bool,
    /// The first bytes of a character that the last piece ended in.
    cut_character: Vec<u8>,
}

impl Lines<Box<dyn Read>> {
    /// The lines of a file, or of standard input if there is no path or it is `-`.
    pub(crate) fn open(path: Option<&Path>) -> Result<Self> {
        match path.filter(|path| *path != Path::new("-")) {
            None => Ok(Self::new(Box::new(std::io::stdin()), "standard input")),
            Some(path) => {
                let file = files::open(path).map_err(|cause| Error::unreadable(path.display(), &cause))?;
                Ok(Self::new(Box::new(file), &path.display().to_string()))
            }
        }
    }
}

impl<R: Read> Lines<R> {
    pub(crate) fn new(source: R, name: &str) -> Self {
        let source = FirstLineWhole { source: encodings::decoded(source), has_begun: false };
        Self {
            source: BufReader::with_capacity(64 << 10, source),
            name: name.to_owned(),
            max_line_bytes: MAX_LINE_BYTES,
            number: 0,
            bytes: Vec::new(),
            decoder: Decoder::default(),
            after_carriage_return: false,
            is_within_line: false,
            cut_character: Vec::new(),
        }
    }

    /// What messages call the source.
    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// The next line without its ending, and its number from 1.
    pub(crate) fn next_line(&mut self) -> Result<Option<(u64, &str)>> {
        self.number += 1;
        if !self.fill_line()? {
            return Ok(None);
        }
        let number = self.number;
        Ok(Some((number, self.decoded(number, number == 1)?)))
    }

    /// The start of the source from its first byte that is no white space, to the end of that line at least.
    /// Nothing is consumed.
    pub(crate) fn peek(&mut self) -> Result<&[u8]> {
        Ok(self.source.fill_buf().map_err(|cause| Error::unreadable(&self.name, &cause))?.trim_ascii_start())
    }

    /// For text whose lines may have any length: the next piece of a line, with the line's number and
    /// whether the line ends there. The last line always has a piece that ends it.
    pub(crate) fn next_piece(&mut self) -> Result<Option<(u64, &str, bool)>> {
        self.bytes.clear();
        self.bytes.append(&mut self.cut_character);
        let is_first = self.number == 0 && !self.is_within_line;
        let ends_line = match self.fill_piece()? {
            Some(ends_line) => ends_line,
            None if self.is_within_line => true,
            None => return Ok(None),
        };
        if !ends_line
            && let Err(error) = std::str::from_utf8(&self.bytes)
            && error.error_len().is_none()
        {
            self.cut_character = self.bytes.split_off(error.valid_up_to());
        }
        let number = self.number + 1;
        self.number += u64::from(ends_line);
        let has_bytes = !self.bytes.is_empty() || !self.cut_character.is_empty();
        self.is_within_line = !ends_line && (self.is_within_line || has_bytes);
        Ok(Some((number, self.decoded(number, is_first)?, ends_line)))
    }

    /// The bytes that were just read, as text.
    fn decoded(&mut self, line: u64, is_first: bool) -> Result<&str> {
        let mut bytes = self.bytes.as_slice();
        if is_first {
            bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        }
        let text = if is_first && bytes.starts_with(ZSTD_MAGIC) {
            Err(Error::input("this is a pack or another zstd file; `packgen export` turns a pack into text"))
        } else if memchr::memchr(0, bytes).is_some() {
            Err(Error::input("a zero byte: this is not text, or it is UTF-16 without a byte order mark"))
        } else {
            self.decoder.decode(bytes, line)
        };
        text.map_err(|error| error.at_line(&self.name, line))
    }

    /// Returns false at the end of the source.
    fn fill_line(&mut self) -> Result<bool> {
        self.bytes.clear();
        while let Some(ends_line) = self.fill_piece()? {
            if self.bytes.len() > self.max_line_bytes {
                let limit = self.max_line_bytes >> 20;
                return Err(self.error(&format!("the line is longer than the limit of {limit} MiB")));
            } else if ends_line {
                return Ok(true);
            }
        }
        Ok(!self.bytes.is_empty())
    }

    /// Adds to the line, and tells whether that ends it. `None` at the end of the source.
    fn fill_piece(&mut self) -> Result<Option<bool>> {
        let chunk = self.source.fill_buf().map_err(|cause| Error::unreadable(&self.name, &cause))?;
        let Some(&first) = chunk.first() else { return Ok(None) };
        if std::mem::take(&mut self.after_carriage_return) && first == b'\n' {
            self.source.consume(1);
            return Ok(Some(false));
        }
        let ending = memchr::memchr2(b'\n', b'\r', chunk);
        let taken = ending.unwrap_or(chunk.len());
        self.bytes.extend_from_slice(&chunk[..taken]);
        self.after_carriage_return = chunk.get(taken) == Some(&b'\r');
        self.source.consume(taken + usize::from(ending.is_some()));
        Ok(Some(ending.is_some()))
    }

    fn error(&self, cause: &str) -> Error {
        Error::input(cause).at_line(&self.name, self.number)
    }
}
