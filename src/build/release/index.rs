//! The two files that list a release: the index for the game, and the checksums.

use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::base::error::{Cause, Error, Result};
use crate::base::{files, text};
use crate::build::store::output::FinishedFile;
use crate::build::store::{Format, Manifest, PackFiles, digest};

pub(super) const INDEX_FILE: &str = "index.json";
pub(super) const SUMS_FILE: &str = "SHA256SUMS";
pub(super) const WITHDRAWN_FILE: &str = "withdrawn.txt";
const VERSION: u64 = 1;
const MAX_INDEX_BYTES: u64 = 64 << 20;

pub(super) fn export_file(pack: &str, format: Format) -> String {
    format!("{pack}.{}", format.extension())
}

#[derive(Default)]
pub(super) struct Index {
    packs: Vec<Value>,
    has_withdrawn: bool,
}

impl Index {
    pub(super) fn add(&mut self, name: &str, exports: &[Format], manifest: &Manifest) {
        let is_interleaved = manifest.segments.iter().any(|it| it.segment.count() != it.stats.counts.count);
        let segments = manifest.segments.iter().map(|report| {
            without_nulls(json!({
                "first": report.segment.first,
                "last": report.segment.last,
                "count": is_interleaved.then_some(report.stats.counts.count),
                "profile": report.segment.profile.id(),
                "displayName": report.segment.profile.display_name(),
                "scores": report.stats.scores,
            }))
        });
        let exports = exports.iter().map(|&format| (format.to_string(), export_file(name, format).into()));
        self.packs.push(without_nulls(json!({
            "name": name,
            "file": PackFiles::names(name)[0],
            "formatVersion": (manifest.format_version > 1).then_some(manifest.format_version),
            "family": manifest.family,
            "count": manifest.total.count,
            "startDate": manifest.start_date,
            "contentSha256": manifest.content.sha256,
            "contentBytes": manifest.content.bytes,
            "segments": segments.collect::<Value>(),
            "exports": exports.collect::<Map<_, _>>(),
        })));
    }

    pub(super) fn name_withdrawn(&mut self) {
        self.has_withdrawn = true;
    }

    pub(super) fn to_json(&self) -> String {
        let withdrawn = self.has_withdrawn.then_some(WITHDRAWN_FILE);
        format!(
            "{:#}\n",
            without_nulls(json!({ "version": VERSION, "packs": self.packs, "withdrawn": withdrawn }))
        )
    }
}

fn without_nulls(mut object: Value) -> Value {
    object.as_object_mut().into_iter().for_each(|members| members.retain(|_, value| !value.is_null()));
    object
}

/// What a later build needs of an index.
#[derive(Deserialize)]
pub(super) struct Listing {
    version: u64,
    pub packs: Vec<Listed>,
    pub withdrawn: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Listed {
    pub name: String,
    pub content_sha256: String,
    pub exports: Map<String, Value>,
}

/// The index in `folder`, if there is one.
pub(super) fn read(folder: &Path) -> Result<Option<Listing>> {
    let path = folder.join(INDEX_FILE);
    if !path.exists() {
        return Ok(None);
    }
    let file: File = files::open(&path).map_err(|cause| Error::unreadable(path.display(), &cause))?;
    let damaged = |cause: &dyn std::fmt::Display| {
        Error::input(format!("this is no index of a release: {cause}")).in_file(path.display())
    };
    if file.metadata().is_ok_and(|file| file.len() > MAX_INDEX_BYTES) {
        return Err(damaged(&format_args!("it is larger than the limit of {} MiB", MAX_INDEX_BYTES >> 20)));
    }
    let listing: Listing = serde_json::from_reader(BufReader::new(file)).map_err(|cause| damaged(&cause))?;
    if listing.version > VERSION {
        let cause = format!("this index takes a newer packgen; this one reads version {VERSION}");
        return Err(Error::input(cause).because(Cause::Newer).in_file(path.display()));
    }
    listing
        .packs
        .iter()
        .try_for_each(|pack| crate::pack::profile::check_name(&pack.name).map_err(|cause| damaged(&cause)))?;
    Ok(Some(listing))
}

/// What `sha256sum --check` reads.
pub(super) fn checksums(files: &[FinishedFile]) -> Result<String> {
    let line = |file: &FinishedFile| {
        let sum =
            digest::of_file(file.current_path()).map_err(|cause| Error::unwritable(file.name(), &cause))?;
        Ok(format!("{sum}  {}\n", file.name().file_name().unwrap_or_default().display()))
    };
    files.iter().map(line).collect()
}

/// The files that the last build in `folder` listed and that are not among `files`.
pub(super) fn left_over(folder: &Path, files: &[FinishedFile]) -> Vec<PathBuf> {
    let sums = text::read_file(&folder.join(SUMS_FILE)).unwrap_or_default();
    let listed = sums.lines().filter_map(|line| Some(folder.join(line.split_once("  ")?.1)));
    listed.filter(|path| path.is_file() && files.iter().all(|file| file.name() != path)).collect()
}
