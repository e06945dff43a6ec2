//! Reads text as editors save it: UTF-8, UTF-16 or Windows-1252, with any line ending.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::base::error::{Error, Result};

/// The largest profile, recipe or layout file.
pub(crate) const MAX_FILE_BYTES: usize = 4 << 20;
/// The longest line of a file that is read line by line.
pub(crate) const MAX_LINE_BYTES: usize = 1 << 20;
const ZSTD_MAGIC: &[u8] = b"\x28\xb5\x2f\xfd";

/// Reads a whole small file. Every line of the result ends in `\n`.
pub(crate) fn read_file(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|cause| Error::unreadable(path.display(), &cause))?;
    if bytes.len() > MAX_FILE_BYTES {
        let limit = MAX_FILE_BYTES >> 20;
        return Err(Error::input(format!(
            "{}: the file is larger than the limit of {limit} MiB",
            path.display()
        )));
    }
    decode(&bytes, &path.display().to_string())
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

/// Streams the lines of a source of any size in bounded memory.
pub(crate) struct Lines<R> {
    source: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    name: String,
    max_line_bytes: usize,
    number: u64,
    bytes: Vec<u8>,
    transcoded: String,
    after_carriage_return: bool,
}

impl Lines<Box<dyn Read>> {
    /// The lines of a file, or of standard input if there is no path or it is `-`.
    pub(crate) fn open(path: Option<&Path>) -> Result<Self> {
        match path.filter(|path| *path != Path::new("-")) {
            None => Ok(Self::new(Box::new(std::io::stdin()), "standard input")),
            Some(path) => {
                let file = File::open(path).map_err(|cause| Error::unreadable(path.display(), &cause))?;
                Ok(Self::new(Box::new(file), &path.display().to_string()))
            }
        }
    }
}

impl<R: Read> Lines<R> {
    pub(crate) fn new(source: R, name: &str) -> Self {
        let decoder = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
        Self {
            source: BufReader::with_capacity(64 << 10, decoder),
            name: name.to_owned(),
            max_line_bytes: MAX_LINE_BYTES,
            number: 0,
            bytes: Vec::new(),
            transcoded: String::new(),
            after_carriage_return: false,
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
        if self.number == 1 && self.bytes.starts_with(ZSTD_MAGIC) {
            return Err(
                self.error("this is a pack or another zstd file; `packgen export` turns a pack into text")
            );
        } else if memchr::memchr(0, &self.bytes).is_some() {
            return Err(
                self.error("a zero byte: this is not text, or it is UTF-16 without a byte order mark")
            );
        }
        if let Ok(line) = std::str::from_utf8(&self.bytes) {
            return Ok(Some((self.number, line)));
        }
        self.transcoded = encoding_rs::WINDOWS_1252.decode_without_bom_handling(&self.bytes).0.into_owned();
        Ok(Some((self.number, &self.transcoded)))
    }

    /// Returns false at the end of the source.
    fn fill_line(&mut self) -> Result<bool> {
        self.bytes.clear();
        loop {
            let chunk = self.source.fill_buf().map_err(|cause| Error::unreadable(&self.name, &cause))?;
            let Some(&first) = chunk.first() else { return Ok(!self.bytes.is_empty()) };
            if std::mem::take(&mut self.after_carriage_return) && first == b'\n' {
                self.source.consume(1);
                continue;
            }
            let ending = memchr::memchr2(b'\n', b'\r', chunk);
            let taken = ending.unwrap_or(chunk.len());
            self.bytes.extend_from_slice(&chunk[..taken]);
            self.after_carriage_return = chunk.get(taken) == Some(&b'\r');
            self.source.consume(taken + usize::from(ending.is_some()));
            if self.bytes.len() > self.max_line_bytes {
                let limit = self.max_line_bytes >> 20;
                return Err(self.error(&format!("the line is longer than the limit of {limit} MiB")));
            }
            if ending.is_some() {
                return Ok(true);
            }
        }
    }

    fn error(&self, cause: &str) -> Error {
        Error::input(format!("{}:{}: {cause}", self.name, self.number))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_saved_form_gives_the_same_text() {
        let text = "größe – ·\n\nzwei\n";
        let utf16 = |to_bytes: fn(u16) -> [u8; 2]| {
            format!("\u{feff}{text}").encode_utf16().flat_map(to_bytes).collect()
        };
        let forms: [Vec<u8>; 7] = [
            format!("\u{feff}{text}").into(),
            text.replace('\n', "\r\n").into(),
            text.replace('\n', "\r").into(),
            text.trim_end().into(),
            encoding_rs::WINDOWS_1252.encode(text).0.into(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
        ];
        for form in forms {
            assert_eq!(decode(&form, "f").unwrap(), text);
        }
    }

    #[test]
    fn an_endless_line_and_binary_data_are_named() {
        let endless = Lines::new(b"a\n".chain(std::io::repeat(b'1')), "f");
        let binary = Lines::new(b"a\nb\0".chain(std::io::repeat(b'\n')), "f");
        for (mut lines, cause) in [(endless, "f:2: the line is longer"), (binary, "f:2: a zero byte")] {
            assert_eq!(lines.next_line().unwrap(), Some((1, "a")));
            assert!(lines.next_line().unwrap_err().to_string().starts_with(cause));
        }
    }
}
