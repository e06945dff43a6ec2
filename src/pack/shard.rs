//! What marks a pack as one share of a run.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::EXTENSION;
use super::segment::Order;
use crate::base::error::{Error, Result};

const MAX_SHARDS: u64 = 512;

/// One of several shares of a run, counted from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Shard {
    pub index: u64,
    pub of: u64,
}

impl Shard {
    /// A run that is not shared out.
    pub(crate) const WHOLE: Self = Self { index: 1, of: 1 };

    /// How many of the run's first `candidates` are this shard's.
    pub(crate) fn share_of(self, candidates: u64) -> u64 {
        (candidates + self.of - self.index) / self.of
    }

    /// What this shard of the pack `name` is called unless the user says otherwise.
    pub(crate) fn name_for(self, name: &str) -> String {
        format!("{name}.shard-{}-of-{}", self.index, self.of)
    }

    /// Whether `path` is called like any shard of the pack `name`.
    pub(crate) fn is_file_for(path: &Path, name: &str) -> bool {
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        file.starts_with(&format!("{name}.shard-")) && file.ends_with(EXTENSION)
    }

    pub(super) fn checked(self) -> Result<Self> {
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
