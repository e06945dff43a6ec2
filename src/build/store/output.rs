//! Writes files so that a fault leaves the old ones whole. Each file is written beside its target under a
//! temporary name, synced to disk, and then renamed.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::guard::Guard;
use super::kind::OutputKind;
use super::stamp;
use super::system::{folder_of, lock_folder, rename, sync};
use super::target::Target;
use crate::base::error::{Cause, Error, Result};
use crate::pack::EXTENSION;

/// The temporary files that exist. A commit holds this lock during all its renames, so that a program that ends on
/// a signal has done either all of them or none.
static TEMPORARY: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn temporary_files() -> MutexGuard<'static, Vec<PathBuf>> {
    TEMPORARY.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes the temporary files of all unfinished outputs, and blocks every further output for good.
///
/// A program that is about to end on a signal calls this first. It takes a lock, so call it from an ordinary
/// thread, and not from within a signal handler.
pub fn abandon_outputs() {
    let files = temporary_files();
    for path in files.iter() {
        let _ = fs::remove_file(path);
    }
    // The lock is never released, so no other thread can start or rename a file before the process ends.
    std::mem::forget(files);
}

/// A file that is being written, from [`Guard::create`].
///
/// Its path changes only when it is committed, and then all at once. Dropping it leaves nothing behind.
/// A device or a pipe, such as `/dev/stdout`, is written directly.
#[derive(Debug)]
pub struct OutputFile {
    file: BufWriter<File>,
    place: FinishedFile,
}

/// An output that is complete and on disk, but not yet in place.
#[derive(Debug)]
pub(crate) struct FinishedFile {
    /// The path as the user named it.
    name: PathBuf,
    /// The path with links followed.
    target: PathBuf,
    /// `None` for a device or pipe, which is written directly.
    temporary: Option<PathBuf>,
    guard: Guard,
    /// `None` if the caller decides whether an existing file may be replaced.
    kind: Option<OutputKind>,
}

impl Guard {
    /// Starts a file, and creates its folder. Call it before the work, so that a refusal comes at once.
    /// The check is repeated when the file is put in place.
    ///
    /// # Errors
    /// With [`Cause::WouldLose`] if the path holds a file that may not be replaced or is named like a pack,
    /// and with [`Cause::Unwritable`] if it cannot be written.
    pub fn create(&self, path: impl AsRef<Path>, kind: OutputKind) -> Result<OutputFile> {
        let path = path.as_ref();
        kind.check_ending(path)?;
        let file = OutputFile::create(path, self, Some(kind))?;
        if [path, file.target()].iter().any(|name| name.to_string_lossy().ends_with(EXTENSION)) {
            let cause = "only a pack has this ending, or a link to one; name another output";
            return Err(Error::input(cause).because(Cause::WouldLose).in_file(path.display()));
        }
        if file.replaces_a_file() {
            self.check_kind(path, file.target(), kind, None)?;
        }
        Ok(file)
    }

    /// Starts a file of which the caller decides whether it may replace another. Inputs are still protected.
    pub(crate) fn create_unchecked(&self, path: &Path) -> Result<OutputFile> {
        OutputFile::create(path, self, None)
    }
}

impl OutputFile {
    fn create(path: &Path, guard: &Guard, kind: Option<OutputKind>) -> Result<Self> {
        let file = Self::open(path, guard, kind).map_err(|cause| Error::unwritable(path, &cause))?;
        file.place.check_is_no_input()?;
        Ok(file)
    }

    fn open(path: &Path, guard: &Guard, kind: Option<OutputKind>) -> io::Result<Self> {
        let place = |target, temporary| FinishedFile {
            name: path.to_owned(),
            target,
            temporary,
            guard: guard.clone(),
            kind,
        };
        let target = match Target::of(path)? {
            Target::Stream(file) => {
                return Ok(Self { file: BufWriter::new(file), place: place(path.to_owned(), None) });
            }
            Target::File(target) => target,
        };
        let existing = fs::metadata(&target).ok();
        fs::create_dir_all(folder_of(&target))?;

        let mut registered = temporary_files();
        // `create_new` gives the permissions of any new file, where `tempfile` would give 0600.
        let made = tempfile::Builder::new()
            .prefix(".packgen-")
            .suffix(".tmp")
            .make_in(folder_of(&target), |path| File::create_new(path))?;
        let (file, temporary) = made.keep()?;
        registered.push(temporary.clone());
        drop(registered);
        let place = place(target, Some(temporary));
        if let Some(existing) = existing {
            file.set_permissions(existing.permissions())?;
        }
        Ok(Self { file: BufWriter::with_capacity(128 << 10, file), place })
    }

    /// The path as it was given.
    pub fn path(&self) -> &Path {
        &self.place.name
    }

    /// Whether this output and `other` would end up as one file.
    pub fn is_same_file(&self, other: &Self) -> bool {
        self.target() == other.target()
    }

    /// False for a device or a pipe.
    fn replaces_a_file(&self) -> bool {
        self.place.temporary.is_some()
    }

    /// The file that will change, with links followed.
    pub(crate) fn target(&self) -> &Path {
        &self.place.target
    }

    /// A nameless file on the same disk, which the system removes however the process ends.
    pub(crate) fn scratch_file(&self) -> Result<File> {
        let file = match &self.place.temporary {
            Some(temporary) => tempfile::tempfile_in(folder_of(temporary)),
            None => tempfile::tempfile(),
        };
        file.map_err(|cause| Error::unwritable(self.path(), &cause))
    }

    /// Writes the next bytes.
    ///
    /// # Errors
    /// If the write fails. The error names the file.
    pub fn append(&mut self, bytes: impl AsRef<[u8]>) -> Result<()> {
        self.file.write_all(bytes.as_ref()).map_err(|cause| Error::unwritable(&self.place.name, &cause))
    }

    /// Writes the whole content, and [commits](Self::commit) the file.
    ///
    /// # Errors
    /// As for [`commit`](Self::commit).
    pub fn save(mut self, bytes: impl AsRef<[u8]>) -> Result<()> {
        self.append(bytes)?;
        self.commit()
    }

    /// Puts the file in place.
    ///
    /// # Errors
    /// If it cannot be written, or if its path has come to hold a file that the guard protects.
    pub fn commit(self) -> Result<()> {
        Self::commit_all([self])
    }

    /// Puts several files in place. None is replaced unless all are complete and allowed.
    ///
    /// # Errors
    /// As for [`commit`](Self::commit), and if two of them name the same file.
    pub fn commit_all(files: impl IntoIterator<Item = Self>) -> Result<()> {
        commit(files.into_iter().map(Self::finish).collect::<Result<_>>()?)
    }

    /// Flushes, syncs and stamps.
    pub(crate) fn finish(mut self) -> Result<FinishedFile> {
        let synced = self.file.flush().and_then(|()| match self.place.temporary {
            Some(_) => sync(self.file.get_ref()),
            None => Ok(()),
        });
        synced.map_err(|cause| Error::unwritable(&self.place.name, &cause))?;
        if let (Some(temporary), Some(_)) = (&self.place.temporary, self.place.kind) {
            stamp::add(temporary);
        }
        Ok(self.place)
    }

    /// Writes the whole content, and finishes the file.
    pub(crate) fn fill(mut self, bytes: impl AsRef<[u8]>) -> Result<FinishedFile> {
        self.append(bytes)?;
        self.finish()
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl FinishedFile {
    pub(crate) fn name(&self) -> &Path {
        &self.name
    }

    fn check_is_no_input(&self) -> Result<()> {
        self.guard.check_is_no_input(&self.name, &self.target)
    }

    /// Its length in bytes.
    pub(crate) fn size(&self) -> Result<u64> {
        let metadata =
            fs::metadata(self.current_path()).map_err(|cause| Error::unwritable(&self.name, &cause))?;
        Ok(metadata.len())
    }

    /// Where the content can be read until it is committed.
    pub(crate) fn current_path(&self) -> &Path {
        self.temporary.as_deref().unwrap_or(&self.target)
    }
}

impl Drop for FinishedFile {
    fn drop(&mut self) {
        if let Some(temporary) = &self.temporary {
            let mut registered = temporary_files();
            if let Some(at) = registered.iter().position(|path| path == temporary) {
                let _ = fs::remove_file(registered.swap_remove(at));
            }
        }
    }
}

/// Puts the files in place, in order.
pub(crate) fn commit(files: Vec<FinishedFile>) -> Result<()> {
    commit_if(files, || Ok(()))
}

/// Puts the files in place if `allowed` agrees. Other runs that write into the first file's folder
/// wait meanwhile, so what `allowed` saw still holds and two runs' files never mix.
pub(crate) fn commit_if(files: Vec<FinishedFile>, allowed: impl FnOnce() -> Result<()>) -> Result<()> {
    let renamed: Vec<_> = files.iter().filter_map(|file| Some((file, file.temporary.as_ref()?))).collect();
    let Some((first, _)) = renamed.first() else { return Ok(()) };
    let _turn =
        lock_folder(folder_of(&first.target)).map_err(|cause| Error::unwritable(&first.name, &cause))?;
    let mut targets = HashMap::new();
    for (file, temporary) in &renamed {
        file.check_is_no_input()?;
        if let Some(kind) = file.kind {
            file.guard.check_kind(&file.name, &file.target, kind, Some(temporary))?;
        }
        if let Some(other) = targets.insert(&file.target, &file.name) {
            let cause = format!("it and {} name the same file; name another output", other.display());
            return Err(Error::input(cause).because(Cause::WouldLose).in_file(file.name.display()));
        }
    }
    allowed()?;
    let mut registered = temporary_files();
    for &(file, temporary) in &renamed {
        rename(temporary, &file.target).map_err(|cause| Error::unwritable(&file.name, &cause))?;
        registered.retain(|path| path != temporary);
    }
    drop(registered);
    let mut folders: Vec<_> = renamed.iter().map(|(file, _)| folder_of(&file.target)).collect();
    folders.dedup();
    for folder in folders {
        // Makes the renames durable. Windows and some network file systems cannot sync a folder.
        let _ = File::open(folder).and_then(|folder| folder.sync_all());
    }
    Ok(())
}
