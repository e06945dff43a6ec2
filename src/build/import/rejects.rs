//! The levels that an import leaves out, each with its file, line and reason.

use crate::base::error::{Error, Result};
use crate::build::store::output::{FinishedFile, OutputFile};
use crate::pack::stats::csv_text;
use crate::puzzle::{Flaw, Rejection};

/// The reason for text that is no level at all.
pub(super) const UNREADABLE: &str = "unreadable";
/// The reason for a level that is malformed or breaks a rule.
const INVALID: &str = "invalid";

/// Why a level is left out.
pub(super) struct Refusal {
    /// The key in the statistics.
    pub reason: &'static str,
    pub detail: String,
}

impl From<Flaw> for Refusal {
    fn from(flaw: Flaw) -> Self {
        match flaw {
            Flaw::Rejected(Rejection { name, meaning }) => Self { reason: name, detail: meaning.to_owned() },
            Flaw::Broken(detail) => Self { reason: INVALID, detail },
        }
    }
}

/// A list of them as CSV. Without a file for it, the first one fails the import.
pub(crate) struct Rejects(Option<OutputFile>);

impl Rejects {
    pub(crate) fn new(mut file: Option<OutputFile>) -> Result<Self> {
        file.as_mut().map_or(Ok(()), |file| file.append(b"file,line,reason,detail\n"))?;
        Ok(Self(file))
    }

    pub(super) fn add(&mut self, name: &str, line: u64, Refusal { reason, detail }: &Refusal) -> Result<()> {
        let Some(file) = &mut self.0 else {
            return Err(Error::input(format!(
                "{name}:{line}: {reason}: {detail}; with --rejects FILE.csv, such levels are listed and left out"
            )));
        };
        let mut row = csv::WriterBuilder::new().buffer_capacity(256).from_writer(Vec::new());
        row.serialize((csv_text(name), line, reason, csv_text(detail))).map_err(Error::failed)?;
        file.append(row.into_inner().map_err(Error::failed)?)
    }

    pub(crate) fn seal(self) -> Result<Option<FinishedFile>> {
        self.0.map(OutputFile::finish).transpose()
    }
}
