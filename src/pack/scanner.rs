//! One pass over a pack's lines that checks its frame, numbering, digest and seal.

use std::fmt::Display;
use std::io::{self, BufRead, Read};
use std::path::PathBuf;

use sha2::{Digest, Sha256};

use super::header::{CLOSING_START, Closing, Content, Header, MAX_LINE_BYTES, SEAL_START, damaged};
use super::source::{Pass, Source};
use crate::base::error::{Error, Result};
use crate::base::place::Location;
use crate::base::{digest, typed};
use crate::pack::level::record::write_start;

pub(crate) struct Scanner {
    path: PathBuf,
    content: Pass,
    /// The current line, with its newline.
    line: Vec<u8>,
    line_number: u64,
    expected_start: Vec<u8>,
    /// The digest of all lines before the current one.
    hasher: Sha256,
    bytes: u64,
    count: u64,
}

impl Scanner {
    /// Reads up to the header line, for a pack of `count` levels.
    pub(super) fn new(source: &Source, count: u64) -> Result<Self> {
        let mut scanner = Self {
            path: source.path.clone(),
            content: source.content().map_err(|cause| Error::failed(cause).in_file(source.path.display()))?,
            line: Vec::new(),
            line_number: 0,
            expected_start: Vec::new(),
            hasher: Sha256::new(),
            bytes: 0,
            count,
        };
        scanner.advance()?;
        Ok(scanner)
    }

    /// Reads and parses the header line.
    pub(super) fn with_header(source: &Source) -> Result<(Self, Header)> {
        let mut scanner = Self::new(source, 0)?;
        let header = Header::parse(&scanner.line).map_err(|error| scanner.locate(error))?;
        scanner.count = header.count;
        Ok((scanner, header))
    }

    /// The current line, without its newline.
    pub(crate) fn line(&self) -> &[u8] {
        &self.line[..self.line.len() - 1]
    }

    /// The next level's line, or `None` after the last.
    pub(crate) fn next_record(&mut self) -> Result<Option<&[u8]>> {
        let number = self.line_number;
        if number > self.count {
            return Ok(None);
        }
        self.advance()?;
        self.expected_start.clear();
        write_start(number, &mut self.expected_start);
        if !self.line.starts_with(&self.expected_start) {
            return Err(self.damaged(format!("level {number} of {} should stand here", self.count)));
        }
        Ok(Some(self.line()))
    }

    /// Reads all that is left. Only if this succeeds were the lines before it the pack's own.
    pub(super) fn finish(&mut self, header: &Header) -> Result<(Closing, Content)> {
        while self.next_record()?.is_some() {}
        self.advance()?;
        if !self.line.starts_with(CLOSING_START) {
            return Err(self.damaged("the closing line should stand here"));
        }
        let closing: Closing = typed::parse(&self.line).map_err(|cause| self.damaged(cause))?;
        if closing.sha256 != digest::hex(&self.hasher) {
            return Err(self.damaged("the digest does not match the lines before it"));
        }
        let (sealed, seal) = self.line.split_at(memchr::memmem::rfind(&self.line, SEAL_START).unwrap_or(0));
        let mut hasher = self.hasher.clone().chain_update(sealed);
        if seal != [SEAL_START, digest::hex(&hasher).as_bytes(), b"\"}\n"].concat() {
            return Err(self.damaged("the seal does not match the closing line"));
        }
        hasher.update(seal);
        if !closing.fits(header) {
            return Err(self.damaged("the statistics do not add up"));
        }
        match self.content.has_more() {
            Ok(false) => Ok((closing, Content { sha256: digest::hex(&hasher), bytes: self.bytes })),
            Ok(true) => Err(self.damaged("more data follows the closing line")),
            Err(cause) => Err(self.damaged(cause)),
        }
    }

    fn advance(&mut self) -> Result<()> {
        self.hasher.update(&self.line);
        self.line.clear();
        self.line_number += 1;
        let read = self.content.reader().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut self.line);
        self.bytes += self.line.len() as u64;
        match read {
            Ok(_) if self.line.ends_with(b"\n") => Ok(()),
            Ok(length) if length > MAX_LINE_BYTES => {
                Err(self
                    .damaged(format!("the line is longer than the limit of {} MiB", MAX_LINE_BYTES >> 20)))
            }
            Err(cause) if cause.kind() != io::ErrorKind::UnexpectedEof => Err(self.damaged(cause)),
            _ => Err(self.damaged("it is cut off")),
        }
    }

    fn damaged(&self, cause: impl Display) -> Error {
        self.locate(damaged(cause))
    }

    fn locate(&self, error: Error) -> Error {
        let location = Location::line(self.path.display(), self.line_number);
        error.context(format_args!("{}: line {}", location.file, self.line_number)).located(location)
    }
}
