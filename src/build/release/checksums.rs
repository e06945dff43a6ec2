//! `SHA256SUMS`, in the form that `sha256sum --check` reads.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::index::{INDEX_FILE, SUMS_FILE};
use crate::base::error::{Error, Result};
use crate::base::text;
use crate::build::store::output::FinishedFile;
use crate::build::store::{ExistingFile, OutputKind, digest};

/// The digests that the last build into a folder listed, by path.
pub(super) struct Checksums(BTreeMap<PathBuf, String>);

impl Checksums {
    pub(super) const KIND: OutputKind = OutputKind::new("list of a release's checksums", is_of_a_release);

    /// The list is empty if the folder has none that can be read.
    pub(super) fn of_last_build(folder: &Path) -> Self {
        let text = text::read_file(&folder.join(SUMS_FILE)).unwrap_or_default();
        let entries = text.lines().filter_map(|line| line.split_once("  "));
        Self(entries.map(|(sum, name)| (folder.join(name), sum.to_owned())).collect())
    }

    /// Whether the file at `path` is just as the last build wrote it.
    pub(super) fn matches(&self, path: &Path) -> bool {
        self.0.get(path).is_some_and(|listed| digest::of_file(path).is_ok_and(|sum| sum == *listed))
    }

    /// The listed files that still exist, and are not among `files`. The `excluded` packs are in use, and so are
    /// their manifests, statistics and exports.
    pub(super) fn left_over(&self, files: &[FinishedFile], excluded: &[&Path]) -> Vec<PathBuf> {
        let pack_of = |path: &Path| {
            Some((path.canonicalize().ok()?.parent()?.to_owned(), path.file_prefix()?.to_owned()))
        };
        let in_use = Vec::from_iter(excluded.iter().filter_map(|path| pack_of(path)));
        let is_left_over = |path: &&PathBuf| {
            path.is_file()
                && files.iter().all(|file| file.name() != *path)
                && pack_of(path).is_none_or(|pack| !in_use.contains(&pack))
        };
        self.0.keys().filter(is_left_over).cloned().collect()
    }

    pub(super) fn text_for(files: &[FinishedFile]) -> Result<String> {
        let mut text = String::new();
        for file in files {
            let sum = digest::of_file(file.current_path())
                .map_err(|cause| Error::unwritable(file.name(), &cause))?;
            text += &format!("{sum}  {}\n", file.name().file_name().unwrap_or_default().display());
        }
        Ok(text)
    }
}

/// A build lists a pack first and the index last.
fn is_of_a_release(file: &ExistingFile) -> bool {
    file.first_line().ends_with(crate::pack::EXTENSION)
        && file.end().trim_ascii_end().ends_with(format!("  {INDEX_FILE}").as_bytes())
}
