//! From a run's seed to its candidates' random streams, and to the seed stored with each level.
//!
//! A stored seed reads `<key>-<candidate>-<profile tag>r<generator revision>`. Only the candidate's
//! index differs within a run, so it costs a pack next to nothing.

use crate::base::error::{Error, Result};
use crate::base::id::parse_hex;
use crate::base::rng::{Rng, hash64};
use crate::pack::profile::Profile;

pub(crate) const DEFAULT_SEED: &str = "packgen";

/// The endless sequence of candidates of one seed and profile.
#[derive(Debug, Clone)]
pub(crate) struct Stream {
    key: u64,
    prefix: String,
    suffix: String,
}

impl Stream {
    /// The profile enters by its id alone, so that settings can be compared on the same draws.
    pub(crate) fn new(profile: &Profile, seed: &str) -> Self {
        Self::with_key(profile, hash64(format!("{}\0{seed}", profile.id()).as_bytes()))
    }

    fn with_key(profile: &Profile, key: u64) -> Self {
        let suffix = format!("-{:06x}r{}", profile.tag(), profile.kind().generator_revision);
        Self { key, prefix: format!("{key:016x}-"), suffix }
    }

    pub(crate) fn rng(&self, candidate: u64) -> Rng {
        Rng::stream(self.key, candidate)
    }

    pub(crate) fn seed(&self, candidate: u64) -> String {
        format!("{}{candidate}{}", self.prefix, self.suffix)
    }
}

/// The parts of a seed that was stored with a level.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct StoredSeed {
    pub key: u64,
    pub candidate: u64,
    pub tag: u32,
    pub revision: u32,
}

impl StoredSeed {
    /// `None` for any other text.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let (key, rest) = text.split_once('-')?;
        let (candidate, rest) = rest.split_once('-')?;
        let (tag, revision) = rest.split_once('r')?;
        Some(Self {
            key: parse_hex(key, 16)?,
            candidate: candidate.parse().ok()?,
            tag: parse_hex(tag, 6)? as u32,
            revision: revision.parse().ok()?,
        })
    }

    /// Whether `text` starts as only a stored seed does.
    pub(crate) fn resembles(text: &str) -> bool {
        let parts: Vec<_> = text.trim_start().splitn(3, '-').collect();
        matches!(parts[..], [key, candidate, _] if parse_hex(key, 16).is_some() && candidate.parse::<u64>().is_ok())
    }

    /// The stream that this seed came from, if `profile` and this generator still give its level.
    pub(crate) fn stream(&self, profile: &Profile) -> Result<Stream> {
        let current = profile.kind().generator_revision;
        let cause = if self.revision != current {
            format!("revision {} of the generator, and this is revision {current}", self.revision)
        } else if self.tag != profile.tag() {
            format!("other parameters than those of `{}` as given here", profile.id())
        } else {
            return Ok(Stream::with_key(profile, self.key));
        };
        Err(Error::input(format!("this seed belongs to {cause}; read the level from its pack")))
    }
}
