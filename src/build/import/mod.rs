//! Makes a pack of levels from elsewhere. Files stream by, levels are proven on all cores, and one
//! thread takes them in the order of the files.

mod intake;
mod rejects;

use std::fmt;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use self::intake::{Candidate, Intake};
use self::rejects::Refusal;
pub use self::rejects::{Reject, RejectReason};
use crate::base::error::{Error, Result};
use crate::base::parallel::{Jobs, Progress, map_in_order};
use crate::base::text::Lines;
use crate::build::store::{Guard, Manifest, OutputFile, output};
use crate::families;
use crate::families::adopter::{Adopted, Adopter};
use crate::families::kind::Kind;
use crate::pack::compact::{self, HeaderCache};
use crate::pack::{self, Header};
use crate::puzzle::Flaw;
use crate::puzzle::import::LevelText;

/// Keeps a batch small even if its levels are as long as they may be.
const MAX_BATCH_BYTES: usize = 1 << 20;

/// Proves and rates levels from elsewhere, and writes them as a pack.
///
/// One rejected level fails the import, unless [`on_reject`](Self::on_reject) or
/// [`list_rejects`](Self::list_rejects) says where such levels go.
///
/// ```
/// use packgen::build::{Import, RejectReason};
///
/// let folder = tempfile::tempdir()?;
/// let file = folder.path().join("old.txt");
/// std::fs::write(&file, "1.....2..3.....4\n1...............\n")?;
///
/// let mut rejects = Vec::new();
/// let manifest = Import::new("sudoku", [&file])
///     .on_reject(|reject| rejects.push((reject.line, reject.reason)))
///     .write(folder.path().join("old.jsonl.zst"))?;
/// assert_eq!(manifest.counts().count, 1);
/// assert_eq!(rejects, [(2, RejectReason::Ambiguous)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Import<'a> {
    family: String,
    files: Vec<PathBuf>,
    title: Option<String>,
    rejects_path: Option<PathBuf>,
    on_reject: Option<Box<dyn FnMut(Reject) + 'a>>,
    guard: Guard,
    jobs: Jobs,
    progress: Progress<'a>,
}

impl fmt::Debug for Import<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Import")
            .field("family", &self.family)
            .field("files", &self.files)
            .finish_non_exhaustive()
    }
}

impl<'a> Import<'a> {
    /// The names of the families, which can all be imported.
    pub fn families() -> impl Iterator<Item = &'static str> {
        families::all().map(|kind| kind.name)
    }

    /// An import of the levels in `files`, in that order. The path `-` is standard input.
    pub fn new(family: &str, files: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        Self {
            family: family.to_owned(),
            files: files.into_iter().map(|file| file.as_ref().to_owned()).collect(),
            title: None,
            rejects_path: None,
            on_reject: None,
            guard: Guard::new(),
            jobs: Jobs::default(),
            progress: &|_| {},
        }
    }

    /// The display name for players and worksheets. The default is the pack's name.
    pub fn title(self, title: &str) -> Self {
        Self { title: Some(title.to_owned()), ..self }
    }

    /// Leaves rejected levels out, and hands each to `callback`, in the order of the files.
    pub fn on_reject(self, callback: impl FnMut(Reject) + 'a) -> Self {
        Self { on_reject: Some(Box::new(callback)), ..self }
    }

    /// Leaves rejected levels out, and lists them in a CSV file. The list is written together with
    /// the pack, or alone if every level is rejected.
    pub fn list_rejects(self, path: impl AsRef<Path>) -> Self {
        Self { rejects_path: Some(path.as_ref().to_owned()), ..self }
    }

    /// What the outputs may replace. The imported files are protected in any case.
    pub fn guard(self, guard: Guard) -> Self {
        Self { guard, ..self }
    }

    /// The number of threads.
    pub fn jobs(self, jobs: Jobs) -> Self {
        Self { jobs, ..self }
    }

    /// Is told how many more levels have been judged.
    pub fn progress(self, progress: Progress<'a>) -> Self {
        Self { progress, ..self }
    }

    /// Writes the pack, with its manifest and statistics beside it.
    ///
    /// # Errors
    /// If the family is unknown, a file cannot be read or holds no level, a level is rejected that may
    /// not be left out, every level is rejected, or the guard refuses an output. There is no new pack then.
    pub fn write(mut self, pack: impl AsRef<Path>) -> Result<Manifest> {
        let out = pack.as_ref();
        let kind = families::named(&self.family)?;
        let files = std::mem::take(&mut self.files);
        let guard = self.guard.clone().inputs(&files);
        let mut list =
            self.rejects_path.as_ref().map(|path| guard.create(path, rejects::LIST)).transpose()?;
        if let Some(list) = &mut list {
            list.append(format!("{}\n", rejects::CSV_HEADER))?;
        }
        let file_name = out.file_name().unwrap_or_default().to_string_lossy();
        let title =
            self.title.take().unwrap_or_else(|| file_name.trim_end_matches(pack::EXTENSION).to_owned());

        let mut intake = Intake::new(kind, &title, out, &guard)?;
        for file in &files {
            self.take_file(file, kind, &mut intake, list.as_mut())?;
        }
        let sealed = intake.write(self.jobs, &guard)?;
        let list = list.map(OutputFile::finish).transpose()?;
        let Some(mut sealed) = sealed else {
            output::commit(list.into_iter().collect())?;
            let listed = self.rejects_path.map(|path| format!("; {} lists them", path.display()));
            let listed = listed.unwrap_or_default();
            return Err(Error::input(format!("every level was rejected, so there is no pack{listed}")));
        };
        sealed.linked.extend(list);
        sealed.commit()
    }

    fn take_file(
        &mut self,
        path: &Path,
        kind: &'static Kind,
        intake: &mut Intake,
        mut list: Option<&mut OutputFile>,
    ) -> Result<()> {
        let lines = Lines::open(Some(path))?;
        let name = lines.name().to_owned();
        let mut levels = (kind.split)(lines).fuse();
        let mut headers = HeaderCache::default();
        let next_batch = |size: usize| {
            let mut batch = Vec::new();
            let mut bytes = 0;
            while batch.len() < size && bytes < MAX_BATCH_BYTES {
                let Some(level) = levels.next().transpose()? else { break };
                bytes += level.text.as_ref().map_or(0, String::len);
                let header = level.pack_header.as_ref().map(|header| headers.parse(header, kind));
                batch.push((level, header.transpose().map_err(|error| error.in_file(&name))?));
            }
            Ok((!batch.is_empty()).then_some(batch))
        };
        let judge_batch = |batch: Vec<(LevelText, Option<Arc<Header>>)>| {
            let mut adopter = (kind.adopter)();
            let judged =
                batch.into_iter().map(|(level, header)| (level.line, judge(&mut *adopter, level, header)));
            judged.collect::<Vec<_>>()
        };
        let mut has_levels = false;
        map_in_order(self.jobs, next_batch, judge_batch, |batch| {
            has_levels = true;
            (self.progress)(batch.len() as u64);
            for (line, candidate) in batch {
                if let Some(refusal) = intake.offer(candidate).map_err(|error| error.at_line(&name, line))? {
                    self.leave_out(Reject::new(&name, line, refusal), list.as_deref_mut())?;
                }
            }
            Ok(ControlFlow::Continue(()))
        })?;
        if has_levels { Ok(()) } else { Err(Error::input("there is no level").in_file(name)) }
    }

    fn leave_out(&mut self, reject: Reject, list: Option<&mut OutputFile>) -> Result<()> {
        match list {
            Some(list) => list.append(reject.to_csv_row()?)?,
            None if self.on_reject.is_none() => return Err(reject.into_error()),
            None => {}
        }
        if let Some(callback) = &mut self.on_reject {
            callback(reject);
        }
        Ok(())
    }
}

fn judge(
    adopter: &mut dyn Adopter,
    level: LevelText,
    header: Option<Arc<Header>>,
) -> Result<Candidate, Refusal> {
    let unreadable =
        |flaw: Flaw| Refusal { reason: RejectReason::Unreadable.name(), detail: flaw.to_string() };
    let mut text = level.text.map_err(unreadable)?;
    if let Some(header) = header {
        text = compact::full_level(&header, &text).map_err(Flaw::broken)?;
    }
    let Adopted { params, proof, body } = adopter.adopt(&text)?;
    Ok(Candidate { params, proof, body })
}
