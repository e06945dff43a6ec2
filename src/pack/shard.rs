//! What marks a pack as one share of a run.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::segment::Order;
use crate::base::error::{Error, Result};

const MAX_SHARDS: u64 = 512;

/// One of several equal shares of a run, counted from 1. It parses from and displays as `2/8`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "UncheckedShard")]
pub struct Shard {
    pub(crate) index: u64,
    pub(crate) of: u64,
}

#[derive(Deserialize)]
struct UncheckedShard {
    index: u64,
    of: u64,
}

impl TryFrom<UncheckedShard> for Shard {
    type Error = Error;

    fn try_from(shard: UncheckedShard) -> Result<Self> {
        Self::new(shard.index, shard.of)
    }
}

impl Shard {
    /// A run that is not shared out.
    pub(crate) const WHOLE: Self = Self { index: 1, of: 1 };

    /// Share number `index` of `count`.
    ///
    /// # Errors
    /// Unless 1 ≤ `index` ≤ `count` ≤ 512.
    pub fn new(index: u64, count: u64) -> Result<Self> {
        Self { index, of: count }.checked()
    }

    /// Which share it is, from 1.
    pub fn index(self) -> u64 {
        self.index
    }

    /// How many shares the run has.
    pub fn count(self) -> u64 {
        self.of
    }

    /// The usual name for this shard of the pack `name`, such as `forest.shard-2-of-8`.
    pub fn name_for(self, name: &str) -> String {
        format!("{name}.shard-{}-of-{}", self.index, self.of)
    }

    /// The run's index of this shard's candidate at `position`. Shard 2/3 has the candidates 1, 4, 7 and so on.
    pub(crate) fn candidate_at(self, position: u64) -> u64 {
        position * self.of + self.index - 1
    }

    /// How many of the run's first `candidates` are this shard's.
    #[cfg(feature = "authoring")]
    pub(crate) fn share_of(self, candidates: u64) -> u64 {
        (candidates + self.of - self.index) / self.of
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
        let (index, count) = text.split_once('/').unwrap_or_default();
        Self::new(index.parse().unwrap_or(0), count.parse().unwrap_or(0))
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

/// A pack that a shard extends or excludes. The path is a hint where to look, and the digest identifies it.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct PackRef {
    pub path: PathBuf,
    pub content_sha256: String,
}

/// The paths are not compared, because each machine may keep the same pack at another one.
impl PartialEq for PackRef {
    fn eq(&self, other: &Self) -> bool {
        self.content_sha256 == other.content_sha256
    }
}
