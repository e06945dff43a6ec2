//! Tells whether an output has been edited since packgen wrote it.
//!
//! CSV and JSON have no place for a checksum, so an output's digest is kept in an extended attribute of its file. A
//! checkout has no such stamp, and neither has a file on Windows. Those are judged by their content alone.

use std::path::Path;

#[cfg(unix)]
use super::digest;

#[cfg(unix)]
const ATTRIBUTE: &str = "user.packgen.sha256";

/// Stamps a complete file with its digest, where the file system allows that.
#[cfg(unix)]
pub(super) fn add(path: &Path) {
    // An output without a stamp is still whole, so a failure here is no reason to fail the command.
    let _ = digest::of_file(path).and_then(|digest| xattr::set(path, ATTRIBUTE, digest.as_bytes()));
}

/// Whether the file has a stamp that no longer fits its content.
#[cfg(unix)]
pub(super) fn is_broken(path: &Path) -> bool {
    let Ok(Some(stamp)) = xattr::get_deref(path, ATTRIBUTE) else { return false };
    !digest::of_file(path).is_ok_and(|digest| digest.as_bytes() == stamp)
}

#[cfg(not(unix))]
pub(super) fn add(_: &Path) {}

#[cfg(not(unix))]
pub(super) fn is_broken(_: &Path) -> bool {
    false
}
