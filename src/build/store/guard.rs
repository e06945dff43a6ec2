//! Decides which existing files an output may replace.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use std::sync::Arc;

use super::kind::{ExistingFile, OutputKind};
use super::stamp;
use crate::base::error::{Cause, Error, Result};
use crate::pack::Pack;

/// Keeps outputs from destroying files.
///
/// | The output's path holds | It is replaced |
/// |---|---|
/// | nothing, or an empty file | always |
/// | an earlier output of the same [`OutputKind`] | unless it has been edited |
/// | any other file | only with [`force`](Self::force) |
/// | one of the [`inputs`](Self::inputs), under any name or link | never |
///
/// Builders that write files take a guard, and add the files that they read themselves.
///
/// ```
/// use packgen::build::{Guard, OutputKind};
///
/// const LIST: OutputKind = OutputKind::new("list of ids", |file| file.starts_with("# ids\n"));
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("ids.txt");
/// std::fs::write(&path, "my own notes").unwrap();
/// assert!(Guard::new().create(&path, LIST).is_err());
/// Guard::new().force(true).create(&path, LIST)?.save("# ids\n1\n")?;
/// Guard::new().create(&path, LIST)?.save("# ids\n2\n")?;
/// # Ok::<(), packgen::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct Guard {
    force: bool,
    /// A pack may replace any other pack without force.
    renews_any_pack: bool,
    inputs: Arc<HashSet<FileIdentity>>,
}

impl Guard {
    /// A guard without force that knows of no input.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether files other than earlier outputs may be replaced. Inputs never are.
    #[must_use]
    pub fn force(mut self, force: bool) -> Self {
        self.force = force;
        self
    }

    /// Protects a file that the work reads. A path that leads to no file is ignored.
    #[must_use]
    pub fn input(self, path: impl AsRef<Path>) -> Self {
        self.inputs([path])
    }

    /// Protects several files, such as the [`files`](crate::Profile::files) of a profile, or an `Option` of one.
    #[must_use]
    pub fn inputs(mut self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        let files = paths.into_iter().filter_map(|path| FileIdentity::of(path.as_ref()));
        Arc::make_mut(&mut self.inputs).extend(files);
        self
    }

    /// Protects the file that is redirected to standard input, on systems that tell which it is.
    #[must_use]
    pub fn standard_input(self) -> Self {
        self.input("/dev/stdin")
    }

    /// The same guard for writing the next version of the input at `path`, such as a pack that is extended in place.
    pub(crate) fn without_input(&self, path: &Path) -> Self {
        let mut guard = self.clone();
        if let Some(file) = FileIdentity::of(path) {
            Arc::make_mut(&mut guard.inputs).remove(&file);
        }
        guard
    }

    /// The same guard for a build, which keeps a copy of each pack that it replaces.
    pub(crate) fn renewing_any_pack(self) -> Self {
        Self { renews_any_pack: true, ..self }
    }

    pub(super) fn may_replace_any_pack(&self) -> bool {
        self.force || self.renews_any_pack
    }

    pub(crate) fn is_forced(&self) -> bool {
        self.force
    }

    /// `name` is what the user calls the file at `path`.
    pub(crate) fn check_is_no_input(&self, name: &Path, path: &Path) -> Result<()> {
        if FileIdentity::of(path).is_some_and(|file| self.inputs.contains(&file)) {
            let cause = "it is an input too, and would be lost; name another output";
            return Err(Error::input(cause).because(Cause::WouldLose).in_file(name.display()));
        }
        Ok(())
    }

    /// Refuses to replace a file at `path` that is no earlier output of this kind. `new` is the
    /// complete new file, if there is one yet.
    pub(super) fn check_kind(
        &self,
        name: &Path,
        path: &Path,
        kind: OutputKind,
        new: Option<&Path>,
    ) -> Result<()> {
        if self.force || !has_content(path) {
            return Ok(());
        }
        let may_replace = match (kind.recogniser, new) {
            (Some(_), _) if stamp::is_broken(path) => {
                return Err(needs_force(name, "it has been edited since packgen wrote it"));
            }
            (Some(recognises), _) => ExistingFile::read(path).is_ok_and(|file| recognises(&file)),
            (None, Some(new)) => is_start_of(path, new).unwrap_or(false),
            (None, None) => true,
        };
        if may_replace {
            return Ok(());
        }
        let cause = if Pack::peek_header(path).is_ok() {
            "it holds a pack, which would be lost".to_owned()
        } else if kind.recogniser.is_some() {
            format!("it exists, and is no {} that packgen wrote", kind.name)
        } else {
            format!("it exists, and holds something that the new {} does not", kind.name)
        };
        Err(needs_force(name, &cause))
    }
}

/// Whether `path` leads to a regular file that is not empty.
pub(super) fn has_content(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0)
}

/// The refusal to replace the file at `path`.
pub(super) fn needs_force(path: &Path, cause: &str) -> Error {
    Error::input(format!("{cause}; pass --force to replace it, or name another output"))
        .because(Cause::WouldLose)
        .in_file(path.display())
}

/// Whether the file `whole` starts with all bytes of the file `start`.
fn is_start_of(start: &Path, whole: &Path) -> io::Result<bool> {
    let mut start = BufReader::new(File::open(start)?);
    let mut whole = File::open(whole)?;
    let mut theirs = Vec::new();
    loop {
        let ours = start.fill_buf()?;
        if ours.is_empty() {
            return Ok(true);
        }
        theirs.clear();
        (&mut whole).take(ours.len() as u64).read_to_end(&mut theirs)?;
        if ours != theirs {
            return Ok(false);
        }
        start.consume(theirs.len());
    }
}

/// Which regular file a path leads to, however it is spelt or linked.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct FileIdentity(#[cfg(unix)] (u64, u64), #[cfg(not(unix))] std::path::PathBuf);

impl FileIdentity {
    #[cfg(unix)]
    pub(crate) fn of(path: &Path) -> Option<Self> {
        use std::os::unix::fs::MetadataExt;
        let file = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
        Some(Self((file.dev(), file.ino())))
    }

    #[cfg(not(unix))]
    pub(crate) fn of(path: &Path) -> Option<Self> {
        fs::canonicalize(path).ok().filter(|path| path.is_file()).map(Self)
    }
}
