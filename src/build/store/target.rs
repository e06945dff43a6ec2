//! Where a path that is to be written really leads.

use std::fs::{self, File};
use std::io;
use std::path::{Component, Path, PathBuf};

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

pub(super) enum Target {
    /// The path, without links, of a regular file or of one that does not exist yet. It is replaced as a whole.
    File(PathBuf),
    /// A device, a pipe, or a file that the caller has opened for us. It is written in place.
    Stream(File),
}

impl Target {
    pub(super) fn of(path: &Path) -> io::Result<Self> {
        if path.file_name().is_none() || path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        let mut path = path.to_owned();
        for _ in 0..MAX_LINKS {
            let name = path.file_name().ok_or(io::ErrorKind::IsADirectory)?.to_owned();
            let folder = real_folder(path.parent().unwrap_or(Path::new("")))?;
            path = folder.join(&name);
            if lists_descriptors(&folder) {
                return open_descriptor(&path).map(Self::Stream);
            }
            match fs::symlink_metadata(&path) {
                Ok(found) if found.is_symlink() => path = folder.join(fs::read_link(&path)?),
                // The file is opened only to find out early whether it is read-only. A rename would replace it anyway.
                Ok(found) if found.is_file() => {
                    File::options().write(true).open(&path)?;
                    return Ok(Self::File(path));
                }
                Ok(_) => return File::options().write(true).open(&path).map(Self::Stream),
                Err(_) if cfg!(windows) && is_windows_device(&path) => {
                    return File::options().write(true).open(name).map(Self::Stream);
                }
                Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(Self::File(path)),
                Err(cause) => return Err(cause),
            }
        }
        Err(io::Error::other("its links lead in a circle"))
    }
}

/// The absolute folder without links, as it would be once its missing parts were made.
fn real_folder(folder: &Path) -> io::Result<PathBuf> {
    let mut real = PathBuf::new();
    for part in std::path::absolute(Path::new(".").join(folder))?.components() {
        match part {
            Component::ParentDir => _ = real.pop(),
            Component::Normal(_) => {
                real = fs::canonicalize(real.join(part)).unwrap_or_else(|_| real.join(part))
            }
            _ => real.push(part),
        }
    }
    Ok(real)
}

/// Whether the folder is `/dev/fd`, or the one under `/proc` that Linux links it to. `/dev/stdout` leads there.
fn lists_descriptors(folder: &Path) -> bool {
    folder == Path::new("/dev/fd") || folder.starts_with("/proc") && folder.ends_with("fd")
}

fn open_descriptor(path: &Path) -> io::Result<File> {
    // Opening the path on Linux gives a second handle with its own position, which would overwrite earlier output.
    // So the descriptors of standard output and standard error are duplicated instead.
    #[cfg(unix)]
    {
        use std::os::fd::AsFd;
        if path.ends_with("1") {
            return io::stdout().as_fd().try_clone_to_owned().map(File::from);
        } else if path.ends_with("2") {
            return io::stderr().as_fd().try_clone_to_owned().map(File::from);
        }
    }
    File::options().append(true).open(path)
}

/// Whether Windows takes the file's name for a device, as it does `aux` with any ending. Such a file cannot be opened there.
pub fn is_windows_device(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    let stem = name.split('.').next().unwrap_or_default().trim_end();
    let port = stem.strip_prefix("com").or(stem.strip_prefix("lpt")).map(str::parse::<char>);
    ["con", "prn", "aux", "nul"].contains(&stem) || matches!(port, Some(Ok('1'..='9' | '¹' | '²' | '³')))
}
