//! A pack that is known to be whole, and ways through its levels.

use std::borrow::Cow;
use std::fmt::Display;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use foldhash::HashMap;

use super::day::Day;
use super::header::{Closing, Content, Header};
use super::scanner::Scanner;
use super::shard::Shard;
use super::source::Source;
use crate::base::error::{Cause, Error, Result};
use crate::base::id::LevelId;
use crate::pack::level::Level;
use crate::pack::level::record::Record;

/// An open pack whose digest has been checked.
#[derive(Debug, Clone)]
pub struct Pack {
    source: Source,
    pub(crate) header: Header,
    pub(crate) closing: Closing,
    pub(crate) content: Content,
    /// For a pack in memory, the number of each level by its id. It is made on first use.
    numbers: Arc<OnceLock<Result<HashMap<LevelId, u64>>>>,
}

impl Pack {
    /// Opens a pack and reads it through once, so that no level of a damaged pack is ever handed out.
    ///
    /// # Errors
    /// If the file cannot be read, is damaged, or has a newer format version.
    #[cfg(feature = "system")]
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_as(path.as_ref(), path.as_ref())
    }

    /// Reads a pack from the bytes of its file, and keeps it in memory.
    ///
    /// # Errors
    /// If it is damaged, has a newer format version, or decompresses to more than 512 MiB.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::read(Source::from_bytes(bytes)?)
    }

    /// The name of the puzzle family, such as `crossword`.
    pub fn family(&self) -> &str {
        &self.header.family
    }

    /// The number of levels.
    pub fn count(&self) -> u64 {
        self.header.count
    }

    /// The SHA-256 of the decompressed pack in hex, which is its identity.
    pub fn content_sha256(&self) -> &str {
        &self.content.sha256
    }

    /// The pack's first line: a JSON object with its profiles, curves and dates.
    ///
    /// # Errors
    /// If its file cannot be read any more.
    pub fn header_json(&self) -> Result<String> {
        Ok(String::from_utf8_lossy(self.scan()?.line()).into_owned())
    }

    /// Streams the levels in order.
    pub fn levels(&self) -> Levels<'_> {
        Levels { pack: Cow::Borrowed(self), scanner: None, done: false }
    }

    /// Opens the file at `location`, which messages call `name`.
    #[cfg(feature = "system")]
    pub(crate) fn open_as(location: &Path, name: &Path) -> Result<Self> {
        Self::read(Source::open(location, name)?)
    }

    fn read(source: Source) -> Result<Self> {
        let (mut scanner, header) = Scanner::with_header(&source)?;
        let (closing, content) = scanner.finish(&header)?;
        Ok(Self { source, header, closing, content, numbers: Arc::default() })
    }

    /// Reads only the first line, so the digest has not confirmed what it says.
    #[cfg(feature = "system")]
    #[cfg(feature = "authoring")]
    pub(crate) fn peek_header(path: &Path) -> Result<Header> {
        Ok(Scanner::with_header(&Source::open(path, path)?)?.1)
    }

    /// The path that the pack was opened from, or `pack` if it was read from bytes.
    pub fn path(&self) -> &Path {
        &self.source.path
    }

    /// Which share of a run it is, if it is only a shard.
    pub fn shard(&self) -> Option<Shard> {
        self.header.shard.as_ref().map(|note| note.shard)
    }

    /// Starts a new pass over the lines. Its current line is the header.
    pub(crate) fn scan(&self) -> Result<Scanner> {
        Scanner::new(&self.source, self.count())
    }

    /// Ends a pass. It fails if the file was overwritten in place since it was opened.
    pub(crate) fn end_scan(&self, scanner: &mut Scanner) -> Result<()> {
        if scanner.finish(&self.header)?.1 == self.content {
            Ok(())
        } else {
            Err(self.error("it changed while it was read"))
        }
    }

    /// Calls `visit` with each level's record, on this thread.
    #[cfg(feature = "authoring")]
    pub(crate) fn for_each_record(&self, mut visit: impl FnMut(&Record) -> Result<()>) -> Result<()> {
        self.for_each_line(|number, line| visit(&self.parse_record(number, line)?))
    }

    /// Calls `visit` with each level's number and line, for work that need not parse them all.
    #[cfg(feature = "authoring")]
    pub(crate) fn for_each_line(&self, mut visit: impl FnMut(u64, &[u8]) -> Result<()>) -> Result<()> {
        let mut scanner = self.scan()?;
        let mut number = 0;
        while let Some(line) = scanner.next_record()? {
            number += 1;
            visit(number, line)?;
        }
        self.end_scan(&mut scanner)
    }

    /// The level with this number, id or date, such as `2027-01-04`. In a pack that was read from bytes, any level is
    /// found at once. A file is read up to the level.
    ///
    /// # Errors
    /// With [`Cause::Missing`] if there is none.
    pub fn level(&self, key: impl Display) -> Result<Level> {
        let key = &key.to_string();
        let found = match LevelId::parse(key) {
            Some(id) => self.level_with_id(id)?,
            None => self.level_with_number(self.number_of(key))?,
        };
        found.ok_or_else(|| {
            Error::input(self.why_missing(key)).because(Cause::Missing).in_file(self.path().display())
        })
    }

    /// The number that `key` states, itself or as a date, or else 0.
    fn number_of(&self, key: &str) -> u64 {
        let of_date = || Some(Day::parse(key)?.days_since(self.header.start_date?)? + 1);
        key.parse().ok().or_else(of_date).unwrap_or(0)
    }

    fn level_with_number(&self, number: u64) -> Result<Option<Level>> {
        if !(1..=self.count()).contains(&number) {
            return Ok(None);
        }
        let read = |line: &[u8]| Ok(self.level_of(&self.parse_record(number, line)?));
        if let Some(line) = self.source.record(number) {
            return read(line).map(Some);
        }
        let mut scanner = self.scan()?;
        for _ in 1..number {
            scanner.next_record()?;
        }
        scanner.next_record()?.map(read).transpose()
    }

    fn level_with_id(&self, id: LevelId) -> Result<Option<Level>> {
        if self.source.record(1).is_some() {
            let numbered = |number| {
                Ok((self.parse_record(number, self.source.record(number).unwrap_or_default())?.id, number))
            };
            let numbers = self.numbers.get_or_init(|| (1..=self.count()).rev().map(numbered).collect());
            return self
                .level_with_number(numbers.as_ref().map_err(Error::clone)?.get(&id).copied().unwrap_or(0));
        }
        let mut scanner = self.scan()?;
        for number in 1..=self.count() {
            let record = self.parse_record(number, scanner.next_record()?.unwrap_or_default())?;
            if record.id == id {
                return Ok(Some(self.level_of(&record)));
            }
        }
        Ok(None)
    }

    fn why_missing(&self, key: &str) -> String {
        if let Some(id) = LevelId::parse(key) {
            return match self.header.retired.iter().find(|entry| entry.id == id) {
                Some(entry) => format!("the level {key} is retired, and {} took its place", entry.by),
                None => format!("there is no level with the id {key}"),
            };
        }
        let dates = match self.header.start_date.zip(self.header.date_of(self.count())) {
            Some((first, last)) => format!(" a date from {first} to {last},"),
            None => String::new(),
        };
        format!("there is no level `{key}`; give an id,{dates} or a number from 1 to {}", self.count())
    }

    pub(crate) fn parse_record<'a>(&self, number: u64, line: &'a [u8]) -> Result<Record<'a>> {
        let broken = |cause| self.error(format!("level {number}: {cause}")).because(Cause::BrokenLevel);
        self.header.parse_record(line).map_err(broken)
    }

    pub(crate) fn level_of(&self, record: &Record) -> Level {
        let segment = &self.header.segments[record.segment];
        Level::new(&segment.profile, record).made_under(record.revisions.unwrap_or(segment.revisions()))
    }

    pub(crate) fn level_error(&self, record: &Record, cause: impl Display) -> Error {
        self.error(format!("level {} ({}): {cause}", record.number, record.id)).because(Cause::BrokenLevel)
    }

    pub(crate) fn error(&self, cause: impl Display) -> Error {
        Error::failed(cause).in_file(self.path().display())
    }
}

/// The levels of a [`Pack`], one at a time. It ends after its first error.
pub struct Levels<'a> {
    pack: Cow<'a, Pack>,
    /// The pass, and the number of the level read last.
    scanner: Option<(Scanner, u64)>,
    done: bool,
}

impl IntoIterator for Pack {
    type Item = Result<Level>;
    type IntoIter = Levels<'static>;

    fn into_iter(self) -> Levels<'static> {
        Levels { pack: Cow::Owned(self), scanner: None, done: false }
    }
}

impl Levels<'_> {
    fn advance(&mut self) -> Result<Option<Level>> {
        let (scanner, number) = match &mut self.scanner {
            Some(started) => started,
            unstarted => unstarted.insert((self.pack.scan()?, 0)),
        };
        *number += 1;
        match scanner.next_record()? {
            Some(line) => Ok(Some(self.pack.level_of(&self.pack.parse_record(*number, line)?))),
            None => self.pack.end_scan(scanner).map(|()| None),
        }
    }
}

impl Iterator for Levels<'_> {
    type Item = Result<Level>;

    fn next(&mut self) -> Option<Self::Item> {
        let item = if self.done { None } else { self.advance().transpose() };
        self.done = !matches!(item, Some(Ok(_)));
        item
    }
}
