//! The one door through which files are read. The core has none, and a command can ask it
//! afterwards which files it must not replace.

pub(crate) use self::door::*;

#[cfg(not(feature = "system"))]
mod door {
    use std::io;
    use std::path::Path;

    pub(crate) fn open(_: &Path) -> io::Result<io::Empty> {
        Err(io::Error::new(io::ErrorKind::Unsupported, "this build of packgen reads no files"))
    }

    pub(crate) fn is_file(_: &Path) -> bool {
        false
    }
}

#[cfg(feature = "system")]
mod door {
    use std::collections::HashSet;
    use std::fs::File;
    use std::io;
    use std::path::Path;
    use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

    /// Unset in a library's host, whose list would only grow.
    static INPUTS: OnceLock<Mutex<HashSet<Identity>>> = OnceLock::new();

    fn inputs() -> Option<MutexGuard<'static, HashSet<Identity>>> {
        Some(INPUTS.get()?.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Which regular file a path leads to, however it is spelt or linked.
    #[derive(Debug, Clone, PartialEq, Eq, Hash)]
    pub(crate) struct Identity(#[cfg(unix)] (u64, u64), #[cfg(not(unix))] std::path::PathBuf);

    impl Identity {
        pub(crate) fn of(path: &Path) -> Option<Self> {
            let metadata = std::fs::metadata(path).ok();
            #[cfg(unix)]
            let of = |file: std::fs::Metadata| {
                use std::os::unix::fs::MetadataExt;
                Some((file.dev(), file.ino()))
            };
            #[cfg(not(unix))]
            let of = |_| std::fs::canonicalize(path).ok();
            metadata.filter(std::fs::Metadata::is_file).and_then(of).map(Self)
        }
    }

    /// Opens an input of the command.
    pub(crate) fn open(path: &Path) -> io::Result<File> {
        note_input(path);
        File::open(path)
    }

    pub(crate) fn is_file(path: &Path) -> bool {
        path.is_file()
    }

    /// From now on, remembers every input, and a file on standard input too.
    pub(crate) fn remember_inputs() {
        INPUTS.get_or_init(Mutex::default);
        note_input(Path::new("/dev/stdin"));
    }

    pub(crate) fn note_input(path: &Path) {
        if let Some(mut inputs) = inputs() {
            inputs.extend(Identity::of(path));
        }
    }

    pub(crate) fn is_input(path: &Path) -> bool {
        inputs().zip(Identity::of(path)).is_some_and(|(inputs, file)| inputs.contains(&file))
    }
}
