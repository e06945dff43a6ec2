//! Keeps the packs that a build replaces. One of them may be shipped, and impossible to make again.

use std::fs::File;
use std::io;
use std::path::PathBuf;

use crate::base::error::{Error, Result};
use crate::build::store::output::FinishedFile;
use crate::build::store::{Guard, digest};
use crate::pack::{Content, Pack};

const FOLDER: &str = "replaced";

/// Copies the file that `new` is about to replace, unless that has the same `content`, and returns
/// the copy's path. The copy's folder is named after its digest, so that a later copy cannot overwrite it.
pub(super) fn keep(new: &FinishedFile, content: &Content) -> Result<Option<PathBuf>> {
    let path = new.name();
    if !path.is_file() {
        return Ok(None);
    }
    let unreadable = |cause: io::Error| Error::unreadable(path.display(), &cause).into_failure();
    let sum = digest::of_file(path).map_err(unreadable)?;
    // Another version of zstd gives other bytes for the same content.
    let has_same_content = || Pack::open_as(path, path).is_ok_and(|old| old.content == *content);
    if digest::of_file(new.current_path()).is_ok_and(|new| new == sum) || has_same_content() {
        return Ok(None);
    }
    let kept = path.with_file_name(FOLDER).join(&sum[..12]).join(path.file_name().unwrap_or_default());
    let mut copy = Guard::new().create_unchecked(&kept)?;
    io::copy(&mut File::open(path).map_err(unreadable)?, &mut copy)
        .map_err(|cause| Error::unwritable(&kept, &cause))?;
    copy.commit()?;
    Ok(Some(kept))
}
