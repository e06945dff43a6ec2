//! Writes files so that a fault leaves the old ones whole: stage beside the target, sync, rename.
//! No output replaces a file that the command has read, whether before it was staged or after.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use super::target::Target;
use crate::base::error::{Cause, Error, Result};
use crate::base::files;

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
    /// The command has read the old file in order to replace it.
    replaces_input: bool,
}

impl Staged {
    /// Creates missing folders. Call it before the work, so that an unwritable path fails at once.
    pub(crate) fn create(path: &Path) -> Result<Self> {
        let staged = Self::open(path, false).map_err(|cause| Error::unwritable(path, &cause))?;
        staged.place.keep_inputs().map(|()| staged)
    }

    /// Like [`create`](Self::create), for the new version of an input, such as a lock or an extended pack.
    pub(crate) fn replacing(path: &Path) -> Result<Self> {
        Self::open(path, true).map_err(|cause| Error::unwritable(path, &cause))
    }

    fn open(path: &Path, replaces_input: bool) -> io::Result<Self> {
        let place = |target, temporary| Sealed { name: path.to_owned(), target, temporary, replaces_input };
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

    pub(crate) fn name(&self) -> &Path {
        &self.place.name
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
        file.map_err(|cause| Error::unwritable(self.name(), &cause))
    }

    pub(crate) fn append(&mut self, bytes: &[u8]) -> Result<()> {
        self.file.write_all(bytes).map_err(|cause| Error::unwritable(&self.place.name, &cause))
    }

    /// Flushes and syncs.
    pub(crate) fn seal(mut self) -> Result<Sealed> {
        let synced = self.file.flush().and_then(|()| match self.place.temporary {
            Some(_) => sync(self.file.get_ref()),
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

    fn keep_inputs(&self) -> Result<()> {
        if self.replaces_input || !files::is_input(&self.target) {
            return Ok(());
        }
        Err(would_lose(&self.name, "is an input too, and would be lost"))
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
    let mut targets = std::collections::HashMap::new();
    for (file, _) in &renamed {
        file.keep_inputs()?;
        if let Some(other) = targets.insert(&file.target, &file.name) {
            return Err(would_lose(&file.name, format_args!("and {} name the same file", other.display())));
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

/// Windows refuses to replace a file while it is open, as it is for a moment in a virus scanner or in
/// another run. So a refusal there is tried again for two seconds.
fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let mut pauses = (0..if cfg!(windows) { 11 } else { 0 }).map(|step| Duration::from_millis(1 << step));
    loop {
        match (fs::rename(from, to), pauses.next()) {
            (Err(cause), Some(pause)) if cause.kind() == io::ErrorKind::PermissionDenied => {
                thread::sleep(pause)
            }
            (outcome, _) => return outcome,
        }
    }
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

fn would_lose(path: &Path, why: impl std::fmt::Display) -> Error {
    Error::input(format!("{} {why}; name another output", path.display())).because(Cause::WouldLose)
}

/// Puts a file on disk as firmly as its file system can.
fn sync(file: &File) -> io::Result<()> {
    let synced = file.sync_all();
    // On macOS that was `F_FULLFSYNC`, which SMB shares refuse. They take a plain `fsync`.
    #[cfg(unix)]
    let synced = match synced {
        Err(cause) if cannot_sync(&cause) => rustix::fs::fsync(file).map_err(io::Error::from),
        synced => synced,
    };
    synced.or_else(|cause| if cannot_sync(&cause) { Ok(()) } else { Err(cause) })
}

/// Whether the file system has no such operation. Any other failure means that data may be lost.
fn cannot_sync(cause: &io::Error) -> bool {
    #[cfg(unix)]
    {
        use rustix::io::Errno;
        if Errno::from_io_error(cause).is_some_and(|code| [Errno::NOTSUP, Errno::NOTTY].contains(&code)) {
            return true;
        }
    }
    matches!(cause.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput)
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

    #[cfg(unix)]
    #[test]
    fn only_a_file_system_that_cannot_sync_is_forgiven() {
        use rustix::io::Errno;
        let (_reader, writer) = io::pipe().unwrap();
        let pipe = File::from(std::os::fd::OwnedFd::from(writer));
        assert!(pipe.sync_all().is_err() && sync(&pipe).is_ok());
        let forgiven = [Errno::NOTSUP, Errno::IO, Errno::NOSPC].map(|code| cannot_sync(&code.into()));
        assert_eq!(forgiven, [true, false, false]);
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
