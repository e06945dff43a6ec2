//! The levels that an import leaves out, each with its file, line and reason.

use std::fmt::{self, Display};

use serde::{Serialize, Serializer};

use crate::base::error::{Error, Result};
use crate::build::OutputKind;
use crate::pack::stats::csv_text;
use crate::puzzle::{Flaw, Rejection};

pub(super) const CSV_HEADER: &str = "file,line,reason,detail";
pub(super) const LIST: OutputKind =
    OutputKind::new("list of rejects", |file| file.first_line() == CSV_HEADER).with_ending("csv");

/// Why an [`Import`](super::Import) leaves a level out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RejectReason {
    /// The text is no level at all, such as a line that was cut off.
    Unreadable,
    /// It is malformed or breaks a rule.
    Invalid,
    /// It repeats an earlier level.
    Duplicate,
    /// It is an earlier Sudoku with digits renamed, lines swapped or the grid transposed.
    Isomorph,
    /// It has several solutions.
    Ambiguous,
    /// It has no solution, or is a deal that cannot be won.
    Unsolvable,
    /// The named steps do not solve it.
    NeedsGuessing,
    /// It is a deal that was not decided within the solver's budget.
    Undecided,
    /// Another reason of its family, by name.
    Other(&'static str),
}

impl RejectReason {
    const NAMED: [Self; 8] = [
        Self::Unreadable,
        Self::Invalid,
        Self::Duplicate,
        Self::Isomorph,
        Self::Ambiguous,
        Self::Unsolvable,
        Self::NeedsGuessing,
        Self::Undecided,
    ];

    /// The name in the pack's statistics and in the list of rejects, such as `needs_guessing`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Unreadable => "unreadable",
            Self::Invalid => "invalid",
            Self::Duplicate => "duplicate",
            Self::Isomorph => "isomorph",
            Self::Ambiguous => "ambiguous",
            Self::Unsolvable => "unsolvable",
            Self::NeedsGuessing => "needs_guessing",
            Self::Undecided => "undecided",
            Self::Other(name) => name,
        }
    }

    fn named(name: &'static str) -> Self {
        Self::NAMED.into_iter().find(|reason| reason.name() == name).unwrap_or(Self::Other(name))
    }
}

impl Display for RejectReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl Serialize for RejectReason {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// A level that an [`Import`](super::Import) leaves out.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Reject {
    /// Its file as it was named, or `standard input`.
    pub file: String,
    /// The line on which it starts, from 1.
    pub line: u64,
    /// Why it is left out.
    pub reason: RejectReason,
    /// The same in a sentence, with the rule or field at fault.
    pub detail: String,
}

impl Reject {
    pub(super) fn new(file: &str, line: u64, refusal: Refusal) -> Self {
        Self {
            file: file.to_owned(),
            line,
            reason: RejectReason::named(refusal.reason),
            detail: refusal.detail,
        }
    }

    pub(super) fn to_csv_row(&self) -> Result<Vec<u8>> {
        let mut row = csv::WriterBuilder::new().buffer_capacity(256).from_writer(Vec::new());
        row.serialize((csv_text(&self.file), self.line, self.reason, csv_text(&self.detail)))
            .map_err(Error::failed)?;
        row.into_inner().map_err(Error::failed)
    }

    /// The error of an import that may leave nothing out.
    pub(super) fn into_error(self) -> Error {
        let Self { file, line, reason, detail } = self;
        Error::input(format!(
            "{reason}: {detail}; with --rejects FILE.csv, such levels are listed and left out"
        ))
        .at_line(file, line)
    }
}

/// Why a level is left out, before its place is added.
pub(super) struct Refusal {
    /// The key in the statistics.
    pub reason: &'static str,
    pub detail: String,
}

impl From<Flaw> for Refusal {
    fn from(flaw: Flaw) -> Self {
        match flaw {
            Flaw::Rejected(Rejection { name, meaning }) => Self { reason: name, detail: meaning.to_owned() },
            Flaw::Broken(detail) => Self { reason: RejectReason::Invalid.name(), detail },
        }
    }
}
