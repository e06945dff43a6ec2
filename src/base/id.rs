//! A level's identity.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// The ids of many levels of any family.
pub(crate) type IdSet = foldhash::HashSet<u64>;

/// The family's letter, then 64 bits of the SHA-256 of the puzzle's canonical form in hex.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct LevelId {
    letter: u8,
    pub hash: u64,
}

impl LevelId {
    pub(crate) fn new(letter: char, hash: u64) -> Self {
        Self { letter: letter as u8, hash }
    }

    pub(crate) fn parse(text: &str) -> Option<Self> {
        let (&letter, _) = text.as_bytes().split_first().filter(|(letter, _)| letter.is_ascii_lowercase())?;
        Some(Self { letter, hash: parse_hex(&text[1..], 16)? })
    }
}

/// Reads exactly `digits` lowercase hex digits.
pub(crate) fn parse_hex(text: &str, digits: usize) -> Option<u64> {
    let plain = text.len() == digits && text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'));
    u64::from_str_radix(text, 16).ok().filter(|_| plain)
}

impl fmt::Display for LevelId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{:016x}", char::from(self.letter), self.hash)
    }
}

impl Serialize for LevelId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for LevelId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = <&str>::deserialize(deserializer)?;
        Self::parse(text).ok_or_else(|| de::Error::custom("an id is a letter and 16 hex digits"))
    }
}
