//! A finished PDF, and what to know about it.

use std::fmt;
use std::io::Write;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::pdf::PDF;
use super::warning::Warning;
use crate::base::error::{Error, Result};
use crate::build::Guard;
use crate::puzzle::drawing::Support;

/// A finished PDF. The same levels and options give the same bytes.
#[derive(Clone, Serialize)]
#[non_exhaustive]
pub struct Printout {
    /// The number of pages, which decides the width of a book's spine.
    pub pages: usize,
    /// Which pages hold the puzzles, and which the answers.
    pub sections: Vec<Section>,
    /// What to consider before printing.
    pub warnings: Vec<Warning>,
    #[serde(skip)]
    pub(super) pdf: Vec<u8>,
    /// The files that it was made from.
    #[serde(skip)]
    pub(super) inputs: Vec<PathBuf>,
}

/// A range of pages of one kind.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Section {
    /// What the pages hold.
    pub kind: SectionKind,
    /// Their numbers, from 1.
    pub pages: RangeInclusive<usize>,
}

/// What the pages of a [`Section`] hold.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SectionKind {
    /// The puzzles, with this support.
    Puzzles(Support),
    /// The answer key.
    Answers,
}

impl Printout {
    /// The bytes of the file.
    pub fn pdf(&self) -> &[u8] {
        &self.pdf
    }

    /// Writes the PDF to a stream.
    ///
    /// # Errors
    /// If the stream fails.
    pub fn write_to(&self, mut out: impl Write) -> Result<()> {
        out.write_all(&self.pdf).map_err(|cause| Error::write_failed("the PDF", &cause))
    }

    /// Writes the PDF to a file, whole or not at all.
    ///
    /// # Errors
    /// If the file cannot be written, or the guard refuses to replace what is there. The pack, profile,
    /// fonts and words that were read for this PDF are never replaced.
    pub fn save(&self, path: impl AsRef<Path>, guard: &Guard) -> Result<()> {
        guard.clone().inputs(&self.inputs).create(path, PDF)?.save(&self.pdf)
    }
}

/// Leaves out the bytes.
impl fmt::Debug for Printout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Printout")
            .field("pages", &self.pages)
            .field("sections", &self.sections)
            .field("warnings", &self.warnings)
            .finish_non_exhaustive()
    }
}
