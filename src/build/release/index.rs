//! `index.json`, the account of what a release ships. Games read it, and so does the next build.

use std::collections::HashSet;
use std::io::Read;
use std::path::Path;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::withdrawn::{WITHDRAWN_FILE, Withdrawn};
use crate::base::error::{Cause, Error, Result};
use crate::base::files;
use crate::build::store::{ExportFormat, Manifest, OutputKind, PackFiles};
use crate::pack::Day;
use crate::pack::profile::check_name;
use crate::pack::stats::ScoreRange;

pub(super) const INDEX_FILE: &str = "index.json";
pub(super) const SUMS_FILE: &str = "SHA256SUMS";
const VERSION: u64 = 1;
const MAX_INDEX_BYTES: u64 = 64 << 20;

/// The name of the file into which a release exports the pack called `pack`.
pub(super) fn export_file(pack: &str, format: ExportFormat) -> String {
    format!("{pack}.{}", format.extension())
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Index {
    version: u64,
    /// 1 for a launch, and one more for each update. An index of packgen 0.1.0 does not say, and counts as 1.
    #[serde(default = "first_release")]
    pub release: u32,
    pub packs: Vec<IndexedPack>,
    /// The file that lists the levels of dropped packs, if there are any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub withdrawn: Option<String>,
    /// How many levels that file lists. The indexes of packgen 0.1.0 do not say.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub withdrawn_count: Option<u64>,
}

fn first_release() -> u32 {
    1
}

/// A pack as the index lists it. A build reads back only the members that the pack itself cannot tell.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct IndexedPack {
    pub name: String,
    #[serde(skip_deserializing)]
    file: String,
    /// The size of that file.
    #[serde(skip_deserializing)]
    file_bytes: u64,
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    format_version: Option<u32>,
    #[serde(skip_deserializing)]
    family: String,
    #[serde(skip_deserializing)]
    count: u64,
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    start_date: Option<Day>,
    pub content_sha256: String,
    #[serde(skip_deserializing)]
    content_bytes: u64,
    #[serde(skip_deserializing)]
    segments: Vec<IndexedSegment>,
    /// The name of each exported file, by its format.
    pub exports: IndexMap<String, String>,
    /// The size of each of those files, by its format.
    #[serde(skip_deserializing)]
    export_bytes: IndexMap<String, u64>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
struct IndexedSegment {
    first: u64,
    last: u64,
    /// Given only if the pack's segments interleave.
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<u64>,
    profile: String,
    display_name: String,
    scores: ScoreRange,
}

impl IndexedPack {
    /// `file_bytes` is the size of the pack's file, and each of the `exports` comes with the size of its own.
    pub(super) fn new(
        name: &str,
        manifest: &Manifest,
        file_bytes: u64,
        exports: &[(ExportFormat, u64)],
    ) -> Self {
        let is_interleaved =
            manifest.segments.iter().any(|report| report.segment.count() != report.stats.counts.count);
        let segments = manifest.segments.iter().map(|report| IndexedSegment {
            first: report.first(),
            last: report.last(),
            count: is_interleaved.then_some(report.stats.counts.count),
            profile: report.profile().id().to_owned(),
            display_name: report.profile().display_name().to_owned(),
            scores: report.stats.scores,
        });
        let [file, ..] = PackFiles::names(name);
        Self {
            name: name.to_owned(),
            file,
            file_bytes,
            format_version: (manifest.format_version > 1).then_some(manifest.format_version),
            family: manifest.family.clone(),
            count: manifest.total.count,
            start_date: manifest.start_date,
            content_sha256: manifest.content.sha256.clone(),
            content_bytes: manifest.content.bytes,
            segments: segments.collect(),
            exports: exports
                .iter()
                .map(|&(format, _)| (format.to_string(), export_file(name, format)))
                .collect(),
            export_bytes: exports.iter().map(|&(format, bytes)| (format.to_string(), bytes)).collect(),
        }
    }
}

impl Index {
    pub(super) const KIND: OutputKind = OutputKind::new("index of a release", |file| {
        let members = [r#""version""#, r#""packs""#, r#""contentSha256""#, r#""exports""#];
        file.starts_with("{") && members.iter().all(|member| file.contains(member))
    });

    pub(super) fn new(release: u32, packs: Vec<IndexedPack>, withdrawn: &Withdrawn) -> Self {
        let withdrawn_count = Some(withdrawn.count()).filter(|&count| count > 0);
        let withdrawn = withdrawn_count.map(|_| WITHDRAWN_FILE.to_owned());
        Self { version: VERSION, release, packs, withdrawn, withdrawn_count }
    }

    pub(super) fn to_json(&self) -> Result<String> {
        Ok(serde_json::to_string_pretty(self).map_err(Error::failed)? + "\n")
    }

    pub(super) fn read(path: &Path) -> Result<Self> {
        let mut bytes = Vec::new();
        files::open(path)
            .and_then(|file| file.take(MAX_INDEX_BYTES + 1).read_to_end(&mut bytes))
            .map_err(|cause| Error::unreadable(path.display(), &cause))?;
        let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        Self::parse(json).map_err(|error| error.in_file(path.display()))
    }

    fn parse(json: &[u8]) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u64,
        }
        let damaged = |cause: String| Error::input(cause).context("this is no index of a release");
        if json.len() as u64 > MAX_INDEX_BYTES {
            return Err(damaged(format!("it is larger than the limit of {} MiB", MAX_INDEX_BYTES >> 20)));
        }
        // The version comes first, because a newer index may have other members.
        let Versioned { version } =
            serde_json::from_slice(json).map_err(|cause| damaged(cause.to_string()))?;
        if version > VERSION {
            let cause = format!("this index takes a newer packgen; this one reads version {VERSION}");
            return Err(Error::input(cause).because(Cause::Newer));
        }
        let index: Self = serde_json::from_slice(json).map_err(|cause| damaged(cause.to_string()))?;
        if index.packs.is_empty() {
            return Err(damaged("it lists no pack".to_owned()));
        }
        let mut names = HashSet::new();
        for pack in &index.packs {
            check_name(&pack.name).map_err(|cause| damaged(cause.to_string()))?;
            if !names.insert(&pack.name) {
                return Err(damaged(format!("it lists `{}` twice", pack.name)));
            }
        }
        Ok(index)
    }
}
