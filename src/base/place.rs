//! Where a user wrote something, for errors to name.

use std::fmt::{self, Display};
use std::sync::Arc;

/// A place in a file, or an argument.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Place {
    File(Location),
    /// As it was typed, such as `--set max_value=50`.
    Argument(String),
}

/// A file, and as much of a position in it as is known.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Location {
    pub file: Arc<str>,
    pub line: Option<u64>,
    pub column: Option<u64>,
}

impl Location {
    pub(crate) fn file(file: impl Display) -> Self {
        Self { file: file.to_string().into(), line: None, column: None }
    }

    pub(crate) fn line(file: impl Display, line: u64) -> Self {
        Self { line: Some(line), ..Self::file(file) }
    }
}

impl Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file)?;
        self.line.into_iter().chain(self.column).try_for_each(|number| write!(f, ":{number}"))
    }
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(location) => location.fmt(f),
            Self::Argument(argument) => f.write_str(argument),
        }
    }
}
