//! What a shard's record says of the candidates before it.

use crate::families::kind::Kind;
use crate::generate::{DUPLICATE, ISOMORPH, rejections};
use crate::puzzle::Rejection;

/// Keeps a record far below the longest line. What does not fit, `merge` generates again.
const MAX_RUNS: usize = 50_000;

/// Runs of rejected candidates, written as `b12d1`: a letter for the reason's place among the
/// family's, and a length. `?` stands for candidates that `merge` must generate again.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Skipped(pub Vec<(u8, u64)>);

const UNKNOWN: u8 = b'?';

impl Skipped {
    /// Starts with so many candidates that the shard did not try.
    pub(super) fn untried(count: u64) -> Self {
        Self((count > 0).then_some((UNKNOWN, count)).into_iter().collect())
    }

    pub(super) fn push(&mut self, kind: &Kind, rejection: Rejection) {
        // Whether a repeat is `duplicate` or `excluded` can depend on packs that only `merge` sees.
        let place =
            rejections(kind).position(|known| known == rejection && ![DUPLICATE, ISOMORPH].contains(&known));
        let letter = place.filter(|_| self.0.len() < MAX_RUNS).map_or(UNKNOWN, |place| b'a' + place as u8);
        match self.0.last_mut() {
            Some((last, length)) if *last == letter => *length += 1,
            _ => self.0.push((letter, 1)),
        }
    }

    pub(super) fn parse(text: &str) -> Option<Self> {
        let is_letter = |letter: char| !letter.is_ascii_digit();
        let letters = text.bytes().filter(|byte| !byte.is_ascii_digit());
        let runs = letters.zip(text.split(is_letter).skip(1));
        runs.map(|(letter, length)| Some((letter, length.parse().ok()?))).collect::<Option<_>>().map(Self)
    }

    /// The reason that `letter` stands for, if it is known.
    pub(super) fn reason(kind: &Kind, letter: u8) -> Option<Rejection> {
        rejections(kind).nth(letter.checked_sub(b'a')?.into())
    }
}

impl std::fmt::Display for Skipped {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.iter().try_for_each(|&(letter, length)| write!(f, "{}{length}", char::from(letter)))
    }
}
