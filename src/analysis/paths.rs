//! Pages are passed on and published, so they must not show the folders of the machine that made them.

use std::path::{Path, PathBuf};

/// How a page shows `path`. A relative path stays as it is. Of an absolute one, it shows the file's
/// name, and as many folders as it takes to tell it from the `others`.
pub(super) fn shown_path(path: &Path, others: &[&Path]) -> String {
    if !path.has_root() {
        return path.display().to_string();
    }
    let mut endings = path.ancestors().skip(1).filter_map(|folder| path.strip_prefix(folder).ok());
    let is_distinct = |ending: &&Path| others.iter().all(|&other| other == path || !other.ends_with(ending));
    let name = Path::new(path.file_name().unwrap_or_default());
    endings.find(is_distinct).unwrap_or(name).display().to_string()
}

/// `text` with each of the absolute `paths` in it shortened by [`shown_path`].
pub(super) fn without_absolute_paths(text: &str, paths: &[PathBuf]) -> String {
    let mut absolute: Vec<&Path> =
        paths.iter().map(PathBuf::as_path).filter(|path| path.has_root()).collect();
    // One path may be the start of another, so the longer one is replaced first.
    absolute.sort_by_key(|path| std::cmp::Reverse(path.as_os_str().len()));
    let mut text = text.to_owned();
    for path in absolute.iter().filter(|path| path.file_name().is_some()) {
        text = text.replace(&*path.to_string_lossy(), &shown_path(path, &absolute));
    }
    text
}
