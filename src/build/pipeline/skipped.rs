//! What a shard's record says of the rejected candidates before it.

use std::fmt;

use crate::families::kind::Kind;
use crate::generate::{DUPLICATE, ISOMORPH, Reason, rejections};
use crate::pack::profile::Profile;

/// Keeps a record far below the longest line. Candidates that do not fit are noted as unknown.
const MAX_STREAKS: usize = 50_000;
/// The letter of candidates that `merge` must make again.
const UNKNOWN: u8 = b'?';

/// Rejected candidates in order, written as a letter and a length for each streak.
///
/// The letter is the position of the reason in [`rejections`], from `a` on. So `b12e1` stands for twelve candidates
/// that were out of band, and then one that was rejected for the family's first own reason. Capital letters
/// stand for the profile's conditions in the same way.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Skipped {
    pub streaks: Vec<Streak>,
}

/// Consecutive candidates that were rejected for the same reason.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Streak {
    letter: u8,
    pub length: u64,
}

impl Streak {
    /// `None` if the candidates must be made again to find out.
    pub(super) fn reason(self, profile: &Profile) -> Option<Reason> {
        match self.letter {
            b'a'..=b'z' => rejections(profile.kind()).nth((self.letter - b'a').into()).map(Reason::Listed),
            b'A'..=b'Z' => {
                let at = usize::from(self.letter - b'A');
                (at < profile.conditions().len()).then_some(Reason::Condition(at))
            }
            _ => None,
        }
    }
}

fn letter_of(kind: &Kind, reason: Reason) -> u8 {
    match reason {
        // What a repeat counts as depends on other shards and packs, which only `merge` sees.
        Reason::Listed(DUPLICATE | ISOMORPH) => UNKNOWN,
        Reason::Listed(rejection) => {
            rejections(kind).position(|known| known == rejection).map_or(UNKNOWN, |at| b'a' + at as u8)
        }
        Reason::Condition(at) => b'A' + at as u8,
    }
}

impl Skipped {
    /// Starts with `count` candidates that the shard did not try.
    pub(super) fn untried(count: u64) -> Self {
        let mut skipped = Self::default();
        if count > 0 {
            skipped.streaks.push(Streak { letter: UNKNOWN, length: count });
        }
        skipped
    }

    pub(super) fn push(&mut self, kind: &Kind, reason: Reason) {
        let letter = if self.streaks.len() < MAX_STREAKS { letter_of(kind, reason) } else { UNKNOWN };
        match self.streaks.last_mut() {
            Some(last) if last.letter == letter => last.length += 1,
            _ => self.streaks.push(Streak { letter, length: 1 }),
        }
    }

    pub(super) fn parse(text: &str) -> Option<Self> {
        let letters = text.bytes().filter(|byte| !byte.is_ascii_digit());
        let lengths = text.split(|letter: char| !letter.is_ascii_digit()).skip(1);
        let streaks = letters
            .zip(lengths)
            .map(|(letter, length)| Some(Streak { letter, length: length.parse().ok()? }));
        Some(Self { streaks: streaks.collect::<Option<_>>()? })
    }
}

impl fmt::Display for Skipped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.streaks.iter().try_for_each(|streak| write!(f, "{}{}", char::from(streak.letter), streak.length))
    }
}
