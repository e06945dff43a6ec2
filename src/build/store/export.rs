//! Writes a pack as text for other programs.

use std::path::Path;

use super::columns::Columns;
use super::format::ExportFormat;
use super::guard::Guard;
use crate::base::error::Result;
use crate::base::parallel::{Jobs, Progress};
use crate::model::Model;
use crate::pack::level::Level;
use crate::pack::{Pack, Segment};

/// Writes a pack of any size as JSON, CSV or a puzzle file, in little memory.
///
/// ```
/// use packgen::build::{Export, ExportFormat};
///
/// let pack = packgen::Pack::open("packs/samples/sudoku.jsonl.zst")?;
/// let mut csv = Vec::new();
/// Export::new(&pack, ExportFormat::Csv).stream(|bytes| Ok(csv.extend_from_slice(bytes)))?;
/// assert!(csv.starts_with(b"number,id,"));
/// # Ok::<(), packgen::Error>(())
/// ```
#[must_use]
pub struct Export<'a> {
    pack: &'a Pack,
    format: ExportFormat,
    model: Option<&'a Model>,
    guard: Guard,
    jobs: Jobs,
    progress: Progress<'a>,
}

impl std::fmt::Debug for Export<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Export")
            .field("pack", &self.pack.path())
            .field("format", &self.format)
            .finish_non_exhaustive()
    }
}

impl<'a> Export<'a> {
    /// An export of all levels.
    pub fn new(pack: &'a Pack, format: ExportFormat) -> Self {
        Self { pack, format, model: None, guard: Guard::new(), jobs: Jobs::default(), progress: &|_| {} }
    }

    /// Adds the column `predicted_seconds` to a CSV export.
    pub fn model(mut self, model: &'a Model) -> Self {
        self.model = Some(model);
        self
    }

    /// Decides which file [`save`](Self::save) may replace.
    pub fn guard(mut self, guard: Guard) -> Self {
        self.guard = guard;
        self
    }

    /// The number of threads. The default is one per core.
    pub fn jobs(mut self, jobs: Jobs) -> Self {
        self.jobs = jobs;
        self
    }

    /// Reports how many more levels are written.
    pub fn progress(mut self, progress: Progress<'a>) -> Self {
        self.progress = progress;
        self
    }

    /// Writes a file.
    ///
    /// # Errors
    /// As for [`stream`](Self::stream), and if the file cannot be written or may not be replaced.
    pub fn save(self, path: impl AsRef<Path>) -> Result<()> {
        let mut file = self.guard.clone().input(self.pack.path()).create(path, self.format.output_kind())?;
        self.stream(|bytes| file.append(bytes))?;
        file.commit()
    }

    /// Gives the text to `write` piece by piece.
    ///
    /// # Errors
    /// If the format or the model does not suit the pack's family, if a level is broken, or with the first error of `write`.
    pub fn stream(self, mut write: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
        let Self { pack, format, model, jobs, progress, .. } = self;
        format.check_family(pack.family()).map_err(|error| error.in_file(pack.path().display()))?;
        let columns = Columns::new(pack, model)?;
        match format {
            ExportFormat::Json => write(b"[\n")?,
            ExportFormat::Compact => {
                write(&[br#"{"header":"#, pack.scan()?.line(), b",\n\"levels\":[\n"].concat())?
            }
            ExportFormat::Csv => write(columns.heading().as_bytes())?,
            ExportFormat::Jsonl | ExportFormat::Line(_) => {}
        }
        let is_array = matches!(format, ExportFormat::Json | ExportFormat::Compact);
        let visit = |level: &Level, segment: &Segment, out: &mut Vec<u8>| {
            match format {
                ExportFormat::Jsonl | ExportFormat::Json => level.write_full(None, out)?,
                ExportFormat::Compact => out.extend_from_slice(level.record().as_bytes()),
                ExportFormat::Csv => return columns.write_row(level, segment, out),
                ExportFormat::Line(name) => {
                    let line = level.parsed()?.export_line(name, level.score())?;
                    out.extend_from_slice(line.trim_end().as_bytes());
                }
            }
            if is_array && level.number() < pack.count() {
                out.push(b',');
            }
            out.push(b'\n');
            Ok(())
        };
        pack.map_levels(jobs, progress, visit, |bytes| write(&bytes))?;
        match format {
            ExportFormat::Json => write(b"]\n"),
            ExportFormat::Compact => write(b"]}\n"),
            _ => Ok(()),
        }
    }
}
