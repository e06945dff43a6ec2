//! The first and the last line of a pack.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::band::Band;
use super::source::damaged;
use super::stats::{Counts, Stats};
use crate::base::error::{Cause, Error, Result};
use crate::families;
use crate::profile::{self, Profile};

const FORMAT: &str = "packgen";
/// The newest version that this release reads.
const VERSION: u32 = 2;
pub(crate) const EXTENSION: &str = ".jsonl.zst";
/// The most levels in one pack.
pub(crate) const MAX_COUNT: u64 = 50_000_000;
const MAX_SHARDS: u64 = 512;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Header {
    format: String,
    pub version: u32,
    pub family: String,
    pub count: u64,
    pub segments: Vec<Segment>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<ShardNote>,
}

/// A range of levels that one run made.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Segment {
    pub first: u64,
    pub last: u64,
    #[serde(with = "profile::as_stored")]
    pub profile: Profile,
    pub seed: String,
    pub generator_revision: u32,
    pub scoring_revision: u32,
    #[serde(flatten)]
    pub band: Band,
    pub order: Order,
    /// Its levels came from elsewhere, and no seed makes them again.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub imported: bool,
}

impl Segment {
    pub(crate) fn count(&self) -> u64 {
        self.last - self.first + 1
    }

    /// Whether this release would give its levels the same scores.
    pub(crate) fn has_current_scoring(&self) -> bool {
        self.scoring_revision == self.profile.kind().scoring_revision
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Order {
    /// As the candidates come
    #[default]
    Generated,
    /// By rising score, and then effort
    Ramp,
}

/// One of several shares of a run, counted from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Shard {
    pub index: u64,
    pub of: u64,
}

impl Shard {
    /// What this shard of the pack `name` is called unless the user says otherwise.
    pub(crate) fn name_for(self, name: &str) -> String {
        format!("{name}.shard-{}-of-{}", self.index, self.of)
    }

    /// Whether `path` is called like any shard of the pack `name`.
    pub(crate) fn is_file_for(path: &Path, name: &str) -> bool {
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        file.starts_with(&format!("{name}.shard-")) && file.ends_with(EXTENSION)
    }

    fn checked(self) -> Result<Self> {
        if 1 <= self.index && self.index <= self.of && self.of <= MAX_SHARDS {
            Ok(self)
        } else {
            Err(Error::input(format!("expected I/N with 1 <= I <= N <= {MAX_SHARDS}, such as 2/8")))
        }
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (index, of) = text.split_once('/').unwrap_or_default();
        Self { index: index.parse().unwrap_or(0), of: of.parse().unwrap_or(0) }.checked()
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.of)
    }
}

/// What `merge` must know of the run that a shard belongs to.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct ShardNote {
    #[serde(flatten)]
    pub shard: Shard,
    /// The new levels of the whole run.
    pub count: u64,
    pub order: Order,
    pub extend: Option<PackRef>,
    pub exclude: Vec<PackRef>,
}

/// Another pack: where it lay, and how to know it again.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct PackRef {
    pub path: PathBuf,
    pub content_sha256: String,
}

/// Each machine may keep the same pack at another path.
impl PartialEq for PackRef {
    fn eq(&self, other: &Self) -> bool {
        self.content_sha256 == other.content_sha256
    }
}

impl Header {
    /// The segments must follow each other from level 1 on.
    pub(crate) fn new(segments: Vec<Segment>, shard: Option<ShardNote>) -> Result<Self> {
        let (family, count) = segments.last().map_or(("", 0), |last| (last.profile.family(), last.last));
        Self {
            format: FORMAT.to_owned(),
            version: segments
                .iter()
                .map(|segment| segment.profile.engine().format_version())
                .max()
                .unwrap_or(1),
            family: family.to_owned(),
            count,
            segments,
            shard,
        }
        .checked()
    }

    pub(super) fn parse(line: &[u8]) -> Result<Self> {
        #[derive(Deserialize)]
        struct Start {
            format: String,
            version: u64,
        }
        match serde_json::from_slice::<Start>(line).ok().filter(|start| start.format == FORMAT) {
            None => Err(Error::failed("this is not the header of a packgen pack").because(Cause::NotAPack)),
            Some(Start { version, .. }) if version > VERSION.into() => Err(Error::failed(format!(
                "the pack has format version {version}, which takes a newer packgen; this one reads up to version {VERSION}"
            )).because(Cause::Newer)),
            Some(_) => {
                let bad = |cause| newer_profile(line).unwrap_or_else(|| damaged(format_args!("bad header: {cause}")));
                serde_json::from_slice::<Self>(line).map_err(bad)?.checked().map_err(damaged)
            }
        }
    }

    fn checked(self) -> Result<Self> {
        let mut end = 0;
        for segment in &self.segments {
            if segment.last > MAX_COUNT {
                return Err(Error::input(format!("a pack holds at most {MAX_COUNT} levels")));
            } else if segment.first != end + 1 || segment.last < segment.first {
                return Err(Error::input("the segments do not follow each other"));
            } else if segment.profile.family() != self.family {
                return Err(Error::input(format!(
                    "one pack cannot hold both {} and {} levels",
                    segment.profile.family(),
                    self.family
                )));
            }
            end = segment.last;
        }
        if end != self.count || end == 0 {
            return Err(Error::input("the segments do not add up to a count of 1 or more"));
        }
        if let Some(note) = &self.shard {
            note.shard.checked()?;
            if self.segments.len() != 1 || !(1..=MAX_COUNT).contains(&note.count) {
                return Err(Error::input("the header does not fit a shard"));
            }
        }
        Ok(self)
    }

    /// The position of the segment that holds level `number`, which must be in the pack.
    pub(crate) fn segment_index(&self, number: u64) -> usize {
        self.segments.partition_point(|segment| segment.last < number)
    }

    pub(crate) fn segment_of(&self, number: u64) -> &Segment {
        &self.segments[self.segment_index(number)]
    }
}

/// The error for a header whose family, or one of whose parameters, a later release added.
fn newer_profile(line: &[u8]) -> Option<Error> {
    let header: serde_json::Value = serde_json::from_slice(line).ok()?;
    let kind = match families::named(header["family"].as_str()?) {
        Ok(kind) => kind,
        Err(unknown) => {
            return Some(
                Error::failed(format!("the pack takes a newer packgen: {unknown}")).because(Cause::Newer),
            );
        }
    };
    let params =
        header["segments"].as_array()?.iter().filter_map(|segment| segment["profile"]["params"].as_object());
    params.into_iter().find_map(|params| profile::as_stored::check_keys(kind, params).err())
}

/// What the last line starts with.
pub(super) const CLOSING_START: &[u8] = br#"{"end":true,"#;
/// The last member of the last line: the SHA-256 of all bytes before it, so that the statistics
/// cannot change unnoticed either.
pub(crate) const SEAL_START: &[u8] = br#","seal":""#;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Closing {
    pub end: bool,
    #[serde(flatten)]
    pub total: Counts,
    /// One for each of the header's segments.
    pub segments: Vec<Stats>,
    /// Of all lines before this one.
    pub sha256: String,
}

impl Closing {
    pub(super) fn fits(&self, header: &Header) -> bool {
        let counts = || self.segments.iter().map(|stats| &stats.counts);
        counts().map(|counts| counts.count).eq(header.segments.iter().map(Segment::count))
            && counts().all(Counts::add_up)
            && self.segments.iter().filter_map(|stats| stats.soft_goal).all(|goal| goal.met <= goal.of)
            && self.total == Counts::sum(counts())
    }
}

/// The identity of a pack: its decompressed bytes.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub(crate) struct Content {
    #[serde(rename = "contentSha256")]
    pub sha256: String,
    #[serde(rename = "contentBytes")]
    pub bytes: u64,
}
