//! The error type of everything that reads files or runs the pipeline.

use std::fmt::{self, Display};
use std::io;
use std::panic::AssertUnwindSafe;
use std::path::Path;
use std::sync::Arc;

use super::place::{Location, Place};

/// A result with packgen's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Who has to act on an [`Error`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An argument, profile, recipe, puzzle or layout cannot be read or is impossible.
    Input,
    /// The work failed: levels could not be made, a pack is damaged, or a write failed.
    Failed,
    /// The reader of our output went away.
    ClosedPipe,
}

/// What went wrong, more finely than [`ErrorKind`] says.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// A file, profile or level of that name does not exist.
    Missing,
    /// A file exists, but cannot be read.
    Unreadable,
    /// An output cannot be written.
    Unwritable,
    /// A key, value, puzzle or layout is malformed, out of range or impossible.
    Invalid,
    /// The file is something other than a pack.
    NotAPack,
    /// The pack was cut off or changed.
    Damaged,
    /// The file takes a newer packgen.
    Newer,
    /// A level breaks a rule of its family or profile.
    BrokenLevel,
    /// The profile does not yield the levels that were asked for.
    Exhausted,
    /// The rules of the game do not allow the move.
    RefusedMove,
    /// Going on would destroy a file.
    WouldLose,
    /// A result is not the one that was locked or shipped.
    Differs,
    /// A pack is not as it was expected to be.
    Unmet,
    /// None of the above. A later release may name it.
    Other,
}

impl Cause {
    /// The name in snake_case, such as `not_a_pack`, for hosts that have no enums.
    pub fn name(self) -> &'static str {
        match self {
            Self::Missing => "missing",
            Self::Unreadable => "unreadable",
            Self::Unwritable => "unwritable",
            Self::Invalid => "invalid",
            Self::NotAPack => "not_a_pack",
            Self::Damaged => "damaged",
            Self::Newer => "newer",
            Self::BrokenLevel => "broken_level",
            Self::Exhausted => "exhausted",
            Self::RefusedMove => "refused_move",
            Self::WouldLose => "would_lose",
            Self::Differs => "differs",
            Self::Unmet => "unmet",
            Self::Other => "other",
        }
    }
}

/// A failure, with a message that names its place and cause.
///
/// ```
/// let text = "id = 'mine'\nfamily = 'sudoku'\n[params]\nsize = 5\n";
/// let error = packgen::Profile::from_toml(text, [""; 0]).unwrap_err();
/// assert_eq!(error.cause(), packgen::Cause::Invalid);
/// assert_eq!(error.line(), Some(4));
/// ```
#[derive(Debug, Clone)]
pub struct Error {
    kind: ErrorKind,
    cause: Cause,
    message: String,
    location: Option<Box<Location>>,
    source: Option<Arc<AssertUnwindSafe<io::Error>>>,
}

impl Error {
    /// Who has to act on this error.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// What went wrong.
    pub fn cause(&self) -> Cause {
        self.cause
    }

    /// The file in which the fault lies, as the message names it. Text from elsewhere has a
    /// description instead, such as `standard input`.
    ///
    /// If a recipe names a profile that has a fault, this is the profile.
    pub fn file(&self) -> Option<&Path> {
        self.location.as_ref().map(|location| Path::new(&*location.file))
    }

    /// The line of the fault in its [`file`](Self::file), from 1.
    pub fn line(&self) -> Option<u64> {
        self.location.as_ref()?.line
    }

    /// The byte of its [`line`](Self::line) at which the fault starts, from 1.
    pub fn column(&self) -> Option<u64> {
        self.location.as_ref()?.column
    }

    /// An error of the kind [`ErrorKind::Input`]. A callback can return it to end a run.
    pub fn input(message: impl Display) -> Self {
        Self { kind: ErrorKind::Input, cause: Cause::Invalid, ..Self::failed(message) }
    }

    /// An error of the kind [`ErrorKind::Failed`]. A callback can return it to end a run.
    pub fn failed(message: impl Display) -> Self {
        let message = message.to_string();
        Self { kind: ErrorKind::Failed, cause: Cause::Other, message, location: None, source: None }
    }

    /// The same error with another cause.
    #[must_use]
    pub fn because(self, cause: Cause) -> Self {
        Self { cause, ..self }
    }

    /// The same error as a failure of the work, for a file that packgen wrote and no user typed.
    #[cfg(feature = "system")]
    pub(crate) fn into_failure(self) -> Self {
        Self { kind: ErrorKind::Failed, ..self }
    }

    /// A run that gave up for want of levels, which says something of the profile and not of packgen.
    pub(crate) fn exhausted(message: impl Display) -> Self {
        Self::failed(message).because(Cause::Exhausted)
    }

    pub(crate) fn unreadable(name: impl Display, source: &io::Error) -> Self {
        let is_missing = source.kind() == io::ErrorKind::NotFound;
        let cause = if is_missing { Cause::Missing } else { Cause::Unreadable };
        let error = Self::input(format!("cannot read {name}: {source}"));
        error.because(cause).with_source(source).located(Location::file(name))
    }

    #[cfg(feature = "authoring")]
    pub(crate) fn unwritable(path: &Path, source: &io::Error) -> Self {
        Self::write_failed(path.display(), source).located(Location::file(path.display()))
    }

    /// A failed write to `target`, which completes "cannot write". If the reader of a pipe has gone,
    /// its kind is [`ErrorKind::ClosedPipe`].
    pub fn write_failed(target: impl Display, source: &io::Error) -> Self {
        let closed = source.kind() == io::ErrorKind::BrokenPipe;
        let kind = if closed { ErrorKind::ClosedPipe } else { ErrorKind::Failed };
        let error = Self::failed(format!("cannot write {target}: {source}")).because(Cause::Unwritable);
        Self { kind, ..error.with_source(source) }
    }

    /// Keeps a copy of `source`, which cannot be cloned as it is.
    fn with_source(self, source: &io::Error) -> Self {
        let copy = match source.raw_os_error() {
            Some(code) => io::Error::from_raw_os_error(code),
            None => io::Error::new(source.kind(), source.to_string()),
        };
        Self { source: Some(Arc::new(AssertUnwindSafe(copy))), ..self }
    }

    /// Puts words in front of the message, such as `level 7`.
    #[must_use]
    pub fn context(self, words: impl Display) -> Self {
        Self { message: format!("{words}: {}", self.message), ..self }
    }

    /// Adds a line to the end of the message.
    #[cfg(feature = "authoring")]
    pub(crate) fn with_note(self, note: impl Display) -> Self {
        Self { message: format!("{}\n  {note}", self.message), ..self }
    }

    /// Names the file in which the fault lies.
    #[must_use]
    pub fn in_file(self, file: impl Display) -> Self {
        self.at(&Place::File(Location::file(file)))
    }

    /// Names the file and the line in which the fault lies.
    #[must_use]
    pub fn at_line(self, file: impl Display, line: u64) -> Self {
        self.at(&Place::File(Location::line(file, line)))
    }

    pub(crate) fn at(self, place: &Place) -> Self {
        match place {
            Place::File(location) => self.context(location).located(location.clone()),
            Place::Argument(argument) => self.context(argument),
        }
    }

    /// Notes the location and leaves the message alone. The first location is the most precise, and stays.
    pub(crate) fn located(mut self, location: Location) -> Self {
        self.location.get_or_insert_with(|| Box::new(location));
        self
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.source.as_deref().map(|source| &source.0 as _)
    }
}

/// The end of a message about a mistyped name: the nearest valid one, or all if none is near.
pub(crate) fn suggestion<S: AsRef<str>>(typed: &str, valid: impl IntoIterator<Item = S>) -> String {
    let valid: Vec<String> = valid.into_iter().map(|name| name.as_ref().to_owned()).collect();
    let typed = typed.chars().take(100).collect::<String>().to_ascii_lowercase();
    let distances = valid.iter().map(|name| (strsim::damerau_levenshtein(&typed, name), name));
    match distances.min_by_key(|&(distance, _)| distance) {
        Some((distance, name)) if distance <= name.len().max(4) / 2 => format!("did you mean `{name}`?"),
        _ => format!("valid names: {}", valid.join(", ")),
    }
}
