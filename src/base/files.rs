//! Opens input files. The core build has no file system, so there every attempt fails with a message.

use std::io;
use std::path::Path;

#[cfg(feature = "system")]
pub(crate) fn open(path: &Path) -> io::Result<std::fs::File> {
    std::fs::File::open(path)
}

#[cfg(not(feature = "system"))]
pub(crate) fn open(_: &Path) -> io::Result<io::Empty> {
    Err(io::Error::new(io::ErrorKind::Unsupported, "this build of packgen reads no files"))
}

pub(crate) fn is_file(path: &Path) -> bool {
    cfg!(feature = "system") && path.is_file()
}
