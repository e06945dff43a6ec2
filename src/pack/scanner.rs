//! One pass over a pack's lines that checks its frame, numbering, digest and seal.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use sha2::{Digest, Sha256};

use super::header::{CLOSING_START, Closing, Content, Header, SEAL_START};
use crate::base::digest;
use crate::base::error::{Error, Result};
use crate::level::record::write_start;

pub(crate) const MAX_LINE_BYTES: usize = 4 << 20;
const ZSTD_MAGIC: [u8; 4] = [0x28, 0xb5, 0x2f, 0xfd];

/// An open pack file. Every pass reads the same file, even if its path is replaced meanwhile.
#[derive(Debug, Clone)]
pub(super) struct Source {
    pub path: PathBuf,
    file: Arc<Mutex<File>>,
    position: u64,
}

impl Source {
    /// `path` is what messages call the file at `location`.
    pub(super) fn open(location: &Path, path: &Path) -> Result<Self> {
        let unreadable = |cause: io::Error| Error::failed(format!("cannot read {}: {cause}", path.display()));
        let mut file = File::open(location).map_err(unreadable)?;
        let mut magic = Vec::new();
        (&mut file).take(4).read_to_end(&mut magic).map_err(unreadable)?;
        if magic != ZSTD_MAGIC {
            let cause = if magic.is_empty() { "it is empty" } else { "it does not start with a zstd frame" };
            return Err(Error::failed(format!("{}: this is not a pack: {cause}", path.display())));
        }
        if !file.metadata().map_err(unreadable)?.is_file() {
            // A pipe can be read only once.
            let mut copy = tempfile::tempfile().map_err(unreadable)?;
            io::copy(&mut magic.as_slice().chain(file), &mut copy).map_err(unreadable)?;
            file = copy;
        }
        Ok(Self { path: path.to_owned(), file: Arc::new(Mutex::new(file)), position: 0 })
    }
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(self.position))?;
        let length = file.read(buffer)?;
        self.position += length as u64;
        Ok(length)
    }
}

pub(crate) struct Scanner {
    path: PathBuf,
    content: BufReader<zstd::Decoder<'static, BufReader<Source>>>,
    /// The current line, with its newline.
    line: Vec<u8>,
    line_number: u64,
    expected_start: Vec<u8>,
    /// Has seen all before the current line.
    hasher: Sha256,
    bytes: u64,
    count: u64,
}

impl Scanner {
    /// Reads up to the header line, for a pack of `count` levels.
    pub(super) fn new(source: &Source, count: u64) -> Result<Self> {
        let decoder = zstd::Decoder::new(source.clone())
            .map_err(|cause| Error::failed(cause).at(source.path.display()))?;
        let mut scanner = Self {
            path: source.path.clone(),
            content: BufReader::with_capacity(128 << 10, decoder.single_frame()),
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
        let header = Header::parse(&scanner.line).map_err(|cause| scanner.error(cause))?;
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
        let closing: Closing = serde_json::from_slice(&self.line).map_err(|cause| self.damaged(cause))?;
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
        match self.has_more() {
            Ok(false) => Ok((closing, Content { sha256: digest::hex(&hasher), bytes: self.bytes })),
            Ok(true) => Err(self.damaged("more data follows the closing line")),
            Err(cause) => Err(self.damaged(cause)),
        }
    }

    /// Looks both inside the frame and behind it.
    fn has_more(&mut self) -> io::Result<bool> {
        Ok(!self.content.fill_buf()?.is_empty() || !self.content.get_mut().get_mut().fill_buf()?.is_empty())
    }

    fn advance(&mut self) -> Result<()> {
        self.hasher.update(&self.line);
        self.line.clear();
        self.line_number += 1;
        let read = (&mut self.content).take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut self.line);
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
        self.error(format!("the pack is damaged: {cause}"))
    }

    fn error(&self, cause: impl Display) -> Error {
        Error::failed(format!("{}: line {}: {cause}", self.path.display(), self.line_number))
    }
}
