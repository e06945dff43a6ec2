//! The two files that list a release: the index for the game, and the checksums.

use std::path::{Path, PathBuf};

use serde_json::{Map, Value, json};

use super::recipe::RecipePack;
use crate::base::error::{Error, Result};
use crate::base::text;
use crate::store::digest;
use crate::store::output::Sealed;
use crate::store::{Manifest, PackFiles};

pub(super) const INDEX_FILE: &str = "index.json";
pub(super) const SUMS_FILE: &str = "SHA256SUMS";

#[derive(Default)]
pub(super) struct Index(Vec<Value>);

impl Index {
    pub(super) fn add(&mut self, pack: &RecipePack, manifest: &Manifest) {
        let segments = manifest.segments.iter().map(|report| {
            json!({
                "first": report.segment.first,
                "last": report.segment.last,
                "profile": report.segment.profile.id(),
                "displayName": report.segment.profile.display_name(),
                "scores": report.stats.scores,
            })
        });
        let exports =
            pack.exports.iter().map(|&format| (format.to_string(), pack.export_file(format).into()));
        self.0.push(json!({
            "name": pack.name,
            "file": PackFiles::names(&pack.name)[0],
            "family": manifest.family,
            "count": manifest.total.count,
            "contentSha256": manifest.content.sha256,
            "contentBytes": manifest.content.bytes,
            "segments": segments.collect::<Value>(),
            "exports": exports.collect::<Map<_, _>>(),
        }));
    }

    pub(super) fn to_json(&self) -> String {
        format!("{:#}\n", json!({ "version": 1, "packs": self.0 }))
    }
}

/// What `sha256sum --check` reads.
pub(super) fn checksums(files: &[Sealed]) -> Result<String> {
    let line = |file: &Sealed| {
        let sum =
            digest::of_file(file.current_path()).map_err(|cause| Error::unwritable(file.name(), &cause))?;
        Ok(format!("{sum}  {}\n", file.name().file_name().unwrap_or_default().display()))
    };
    files.iter().map(line).collect()
}

/// The files that the last build in `folder` listed and that are not among `files`.
pub(super) fn left_over(folder: &Path, files: &[Sealed]) -> Vec<PathBuf> {
    let sums = text::read_file(&folder.join(SUMS_FILE)).unwrap_or_default();
    let listed = sums.lines().filter_map(|line| Some(folder.join(line.split_once("  ")?.1)));
    listed.filter(|path| path.is_file() && files.iter().all(|file| file.name() != path)).collect()
}
