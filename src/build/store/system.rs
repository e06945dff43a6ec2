//! Renaming, locking and syncing, in the ways that work on each operating system.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::thread;
use std::time::Duration;

/// Windows refuses to replace a file while it is open, as it is for a moment in a virus scanner or in
/// another run. So a refusal there is tried again for two seconds.
pub(super) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let retries = if cfg!(windows) { 11 } else { 0 };
    let mut pauses = (0..retries).map(|step| Duration::from_millis(1 << step));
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
pub(super) fn lock_folder(folder: &Path) -> io::Result<File> {
    if cfg!(unix)
        && let Ok(handle) = File::open(folder)
        && handle.lock().is_ok()
    {
        return Ok(handle);
    }
    // Windows and NFS cannot lock a folder, so a file in it is locked. That file is never removed, because a waiting
    // run may have it open already, and would then hold the lock of a file that later runs do not see.
    let handle = File::options().append(true).read(true).create(true).open(folder.join(".packgen.lock"))?;
    handle.lock()?;
    Ok(handle)
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Puts a file on disk as firmly as its file system can.
pub(super) fn sync(file: &File) -> io::Result<()> {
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
pub(super) fn cannot_sync(cause: &io::Error) -> bool {
    #[cfg(unix)]
    {
        use rustix::io::Errno;
        if Errno::from_io_error(cause).is_some_and(|code| [Errno::NOTSUP, Errno::NOTTY].contains(&code)) {
            return true;
        }
    }
    matches!(cause.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput)
}
