//! The first and the last line of a pack.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::stats::{Counts, Stats};
use crate::base::score::Score;
use crate::profile::{self, Profile};

const FORMAT: &str = "packgen";
const VERSION: u32 = 1;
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

/// Inclusive bounds on the score.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Band {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    min_score: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    max_score: Option<f64>,
}

impl Band {
    pub(crate) fn new(min_score: Option<f64>, max_score: Option<f64>) -> Result<Self, String> {
        if let Some(bound) = min_score.into_iter().chain(max_score).find(|bound| !bound.is_finite()) {
            return Err(format!("{bound} is no bound for a score"));
        }
        match min_score.zip(max_score) {
            Some((min, max)) if min > max => {
                Err(format!("the lowest score {min} is above the highest, {max}"))
            }
            _ => Ok(Self { min_score, max_score }),
        }
    }

    pub(crate) fn contains(self, score: Score) -> bool {
        self.min_score.is_none_or(|min| min <= score.as_f64())
            && self.max_score.is_none_or(|max| score.as_f64() <= max)
    }
}

impl fmt::Display for Band {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.min_score, self.max_score) {
            (Some(min), Some(max)) => write!(f, "from {min} to {max}"),
            (Some(min), None) => write!(f, "from {min} up"),
            (None, Some(max)) => write!(f, "up to {max}"),
            (None, None) => f.write_str("of all scores"),
        }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Order {
    /// As the candidates come
    #[default]
    Generated,
    /// By rising score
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

    fn checked(self) -> Result<Self, String> {
        if 1 <= self.index && self.index <= self.of && self.of <= MAX_SHARDS {
            Ok(self)
        } else {
            Err(format!("expected I/N with 1 <= I <= N <= {MAX_SHARDS}, such as 2/8"))
        }
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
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
    pub(crate) fn new(segments: Vec<Segment>, shard: Option<ShardNote>) -> Result<Self, String> {
        let (family, count) = segments.last().map_or(("", 0), |last| (last.profile.family(), last.last));
        Self {
            format: FORMAT.to_owned(),
            version: VERSION,
            family: family.to_owned(),
            count,
            segments,
            shard,
        }
        .checked()
    }

    pub(super) fn parse(line: &[u8]) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Start {
            format: String,
            version: u64,
        }
        match serde_json::from_slice::<Start>(line).ok().filter(|start| start.format == FORMAT) {
            None => Err("this is not the header of a packgen pack".to_owned()),
            Some(Start { version, .. }) if version > VERSION.into() => Err(format!(
                "the pack has format version {version}, which takes a newer packgen; this one reads up to version {VERSION}"
            )),
            Some(_) => serde_json::from_slice::<Self>(line)
                .map_err(|cause| format!("bad header: {cause}"))?
                .checked(),
        }
    }

    fn checked(self) -> Result<Self, String> {
        let mut end = 0;
        for segment in &self.segments {
            if segment.last > MAX_COUNT {
                return Err(format!("a pack holds at most {MAX_COUNT} levels"));
            } else if segment.first != end + 1 || segment.last < segment.first {
                return Err("the segments do not follow each other".to_owned());
            } else if segment.profile.family() != self.family {
                return Err(format!(
                    "one pack cannot hold both {} and {} levels",
                    segment.profile.family(),
                    self.family
                ));
            }
            end = segment.last;
        }
        if end != self.count || end == 0 {
            return Err("the segments do not add up to a count of 1 or more".to_owned());
        }
        if let Some(note) = &self.shard {
            note.shard.checked()?;
            if self.segments.len() != 1 || !(1..=MAX_COUNT).contains(&note.count) {
                return Err("the header does not fit a shard".to_owned());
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
