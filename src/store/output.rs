//! Writes files so that a fault leaves the old ones whole: stage beside the target, sync, rename.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::base::error::{Error, Result};

/// The temporary files that exist now. Renames hold this lock, so a signal never cuts between them.
static TEMPORARY: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn temporary_files() -> MutexGuard<'static, Vec<PathBuf>> {
    TEMPORARY.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes every temporary file and blocks all further output, for a process that is about to die.
pub(crate) fn abandon_all() {
    let files = temporary_files();
    for path in files.iter() {
        let _ = fs::remove_file(path);
    }
    std::mem::forget(files);
}

/// A file being written. Its target changes only in [`commit`]; dropping it leaves nothing behind.
pub(crate) struct Staged {
    file: BufWriter<File>,
    place: Sealed,
}

/// A staged file that is complete and on disk.
pub(crate) struct Sealed {
    /// As the user named it.
    name: PathBuf,
    /// With links followed.
    target: PathBuf,
    /// `None` for a device or pipe, which is written directly.
    temporary: Option<PathBuf>,
}

impl Staged {
    /// Creates missing folders. Call it before the work, so that an unwritable path fails at once.
    pub(crate) fn create(path: &Path) -> Result<Self> {
        Self::open(path).map_err(|cause| Error::unwritable(path, &cause))
    }

    fn open(path: &Path) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        if existing.is_some() {
            // Refuses a folder or a read-only file, which a rename would not or only late.
            let file = File::options().write(true).open(path)?;
            if !file.metadata()?.is_file() {
                let place = Sealed { name: path.to_owned(), target: path.to_owned(), temporary: None };
                return Ok(Self { file: BufWriter::new(file), place });
            }
        } else if let Err(cause) = fs::symlink_metadata(path)
            && cause.kind() != io::ErrorKind::NotFound
        {
            return Err(cause);
        } else if path.file_name().is_none() || path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        let target = if existing.is_some() { fs::canonicalize(path)? } else { path.to_owned() };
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
        let place = Sealed { name: path.to_owned(), target, temporary: Some(temporary) };
        if let Some(existing) = existing {
            file.set_permissions(existing.permissions())?;
        }
        Ok(Self { file: BufWriter::with_capacity(128 << 10, file), place })
    }

    pub(crate) fn name(&self) -> &Path {
        &self.place.name
    }

    /// A nameless file on the same disk, which the system removes however the process ends.
    pub(crate) fn scratch_file(&self) -> Result<File> {
        let file = match &self.place.temporary {
            Some(temporary) => tempfile::tempfile_in(folder_of(temporary)),
            None => tempfile::tempfile(),
        };
        file.map_err(|cause| Error::unwritable(self.name(), &cause))
    }

    pub(crate) fn append(&mut self, bytes: &[u8]) -> Result<()> {
        self.file.write_all(bytes).map_err(|cause| Error::unwritable(&self.place.name, &cause))
    }

    /// Flushes and syncs.
    pub(crate) fn seal(mut self) -> Result<Sealed> {
        let synced = self.file.flush().and_then(|()| match self.place.temporary {
            Some(_) => self.file.get_ref().sync_all(),
            None => Ok(()),
        });
        synced.map_err(|cause| Error::unwritable(&self.place.name, &cause))?;
        Ok(self.place)
    }

    /// Writes the whole content and seals it.
    pub(crate) fn fill(mut self, bytes: impl AsRef<[u8]>) -> Result<Sealed> {
        self.append(bytes.as_ref())?;
        self.seal()
    }
}

impl Write for Staged {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Sealed {
    pub(crate) fn name(&self) -> &Path {
        &self.name
    }

    /// Where the content can be read until it is committed.
    pub(crate) fn current_path(&self) -> &Path {
        self.temporary.as_deref().unwrap_or(&self.target)
    }
}

impl Drop for Sealed {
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
pub(crate) fn commit(files: Vec<Sealed>) -> Result<()> {
    commit_if(files, || Ok(()))
}

/// Puts the files in place if `allowed` agrees. Other runs that write into the first file's folder
/// wait meanwhile, so what `allowed` saw still holds and two runs' files never mix.
pub(crate) fn commit_if(files: Vec<Sealed>, allowed: impl FnOnce() -> Result<()>) -> Result<()> {
    let renamed: Vec<_> = files.iter().filter_map(|file| Some((file, file.temporary.as_ref()?))).collect();
    let Some((first, _)) = renamed.first() else { return Ok(()) };
    let _turn =
        lock_folder(folder_of(&first.target)).map_err(|cause| Error::unwritable(&first.name, &cause))?;
    allowed()?;
    let mut registered = temporary_files();
    for &(file, temporary) in &renamed {
        fs::rename(temporary, &file.target).map_err(|cause| Error::unwritable(&file.name, &cause))?;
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

/// Waits for the folder's advisory lock, which the system releases however the process ends.
fn lock_folder(folder: &Path) -> io::Result<File> {
    if cfg!(unix)
        && let Ok(handle) = File::open(folder)
        && handle.lock().is_ok()
    {
        return Ok(handle);
    }
    // Windows and NFS lock only files. This one must stay: a waiting run may already have it open.
    let handle = File::options().append(true).read(true).create(true).open(folder.join(".packgen.lock"))?;
    handle.lock()?;
    Ok(handle)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Refuses an output that would replace one of the command's own inputs.
pub(crate) fn keep_inputs<P: AsRef<Path>>(output: &Path, inputs: impl IntoIterator<Item = P>) -> Result<()> {
    let Ok(target) = fs::canonicalize(output) else { return Ok(()) };
    if inputs.into_iter().any(|input| fs::canonicalize(input).is_ok_and(|input| input == target)) {
        return Err(Error::input(format!(
            "{} is an input too, and would be lost; name another output",
            output.display()
        )));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_target_changes_only_on_commit_and_nothing_else_stays() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/a.txt");
        let stage = |text: &str| vec![Staged::create(&path).unwrap().fill(text).unwrap()];
        commit(stage("old")).unwrap();
        drop(stage("dropped"));
        commit_if(stage("refused"), || Err(Error::failed("no"))).unwrap_err();
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        commit(stage("new")).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "new");
        let names = fs::read_dir(folder.path().join("new")).unwrap().map(|entry| entry.unwrap().file_name());
        assert_eq!(names.filter(|name| name != ".packgen.lock").count(), 1);
    }

    #[test]
    fn a_folder_or_a_path_through_a_file_is_refused_at_once() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("file"), "").unwrap();
        for path in ["", "file/a", "missing/"] {
            assert!(Staged::create(&folder.path().join(path)).is_err(), "{path}");
        }
    }
}
