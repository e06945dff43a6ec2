//! The kinds of output, and how an earlier output of a kind is told from a user's own file.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use crate::base::error::{Error, Result};

/// How much of each end of a file a recogniser sees.
const EXCERPT_BYTES: u64 = 64 << 10;
/// A name with one of these endings promises that format.
const KNOWN_ENDINGS: [&str; 8] = ["csv", "html", "json", "md", "pdf", "png", "svg", "xlsx"];

/// A kind of file that a program writes, such as a report. See [`Guard`](super::Guard).
#[derive(Debug, Clone, Copy)]
pub struct OutputKind {
    pub(super) name: &'static str,
    ending: Option<&'static str>,
    /// `None` if nothing in such a file tells who wrote it.
    pub(super) recogniser: Option<fn(&ExistingFile) -> bool>,
}

impl OutputKind {
    /// A kind whose files `recogniser` knows by their content. `name` is a noun such as `report`.
    ///
    /// The recogniser should accept what earlier versions wrote too, and nothing that a user may have typed.
    pub const fn new(name: &'static str, recogniser: fn(&ExistingFile) -> bool) -> Self {
        Self { name, ending: None, recogniser: Some(recogniser) }
    }

    /// A kind whose files look the same as those of other programs, such as a plain list of puzzles.
    ///
    /// An existing file is replaced only if the new one starts with all of its content, so that nothing is lost.
    pub const fn unmarked(name: &'static str) -> Self {
        Self { name, ending: None, recogniser: None }
    }

    /// The kind has only one format, such as `pdf`. A file name that promises another is refused.
    #[must_use]
    pub const fn with_ending(mut self, ending: &'static str) -> Self {
        self.ending = Some(ending);
        self
    }

    pub(super) fn check_ending(&self, path: &Path) -> Result<()> {
        let (Some(own), Some(given)) = (self.ending, path.extension()) else { return Ok(()) };
        match KNOWN_ENDINGS.into_iter().find(|ending| given.eq_ignore_ascii_case(ending)) {
            Some(other) if other != own => {
                let cause = format!(
                    "this output is {}, but its name says {}",
                    own.to_uppercase(),
                    other.to_uppercase()
                );
                Err(Error::input(cause).in_file(path.display()))
            }
            _ => Ok(()),
        }
    }
}

/// The two ends of a file that an output would replace, as a recogniser sees them.
#[derive(Debug)]
pub struct ExistingFile {
    start: Vec<u8>,
    end: Vec<u8>,
}

impl ExistingFile {
    pub(crate) fn read(path: &Path) -> io::Result<Self> {
        let mut file = File::open(path)?;
        let mut start = Vec::new();
        (&mut file).take(EXCERPT_BYTES).read_to_end(&mut start)?;
        file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(EXCERPT_BYTES)))?;
        let mut end = Vec::new();
        file.take(EXCERPT_BYTES).read_to_end(&mut end)?;
        Ok(Self { start, end })
    }

    /// The first 64 KiB, without a UTF-8 byte order mark.
    pub fn start(&self) -> &[u8] {
        self.start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&self.start)
    }

    /// The last 64 KiB.
    pub fn end(&self) -> &[u8] {
        &self.end
    }

    /// The first line without its line ending, or nothing if it is not UTF-8.
    pub fn first_line(&self) -> &str {
        let line = self.start().split(|&byte| byte == b'\n').next().unwrap_or_default();
        str::from_utf8(line).unwrap_or_default().trim_end_matches('\r')
    }

    /// Whether the file starts with `text`.
    pub fn starts_with(&self, text: impl AsRef<[u8]>) -> bool {
        self.start().starts_with(text.as_ref())
    }

    /// Whether `text` occurs in the first or the last 64 KiB.
    pub fn contains(&self, text: impl AsRef<[u8]>) -> bool {
        [&self.start, &self.end].iter().any(|bytes| memchr::memmem::find(bytes, text.as_ref()).is_some())
    }
}
