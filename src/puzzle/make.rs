//! Making levels and proving them.

use std::fmt::{self, Display};

use super::Family;
use crate::base::error::{Cause, Error};
use crate::base::rng::Rng;
use crate::base::score::Score;

/// Generating and checking. These run for every candidate, so they reuse their memory.
pub(crate) trait Make: Family {
    /// Overwrites `level` with the candidate that `rng` stands for, within a budget of steps.
    fn generate(
        &self,
        rng: &mut Rng,
        scratch: &mut Self::Scratch,
        level: &mut Self::Level,
    ) -> Result<(), Rejection>;

    /// Proves and rates a level from what ships alone. `verify` runs it on whatever
    /// [`read_record`](super::Store::read_record) accepts.
    fn check(&self, level: &Self::Level, scratch: &mut Self::Scratch) -> Result<Self::Rating, Flaw>;

    /// About how many nanoseconds the last candidate took, whose generator made so many [`draws`](Rng::draws). It
    /// resets whatever counters `scratch` has for that. A run gives up by this count, which unlike a clock is the
    /// same on every machine. It may be off by a factor of two or three.
    fn take_work(&self, scratch: &mut Self::Scratch, draws: u64) -> u64;

    /// The score in a rating.
    fn score(rating: &Self::Rating) -> Score;

    /// A typical player's seconds, if the listing says that the family has them. It runs only on
    /// levels that were admitted.
    fn effort(&self, _level: &Self::Level, _rating: &Self::Rating, _: &mut Self::Scratch) -> Option<Score> {
        None
    }

    /// Judges the profile's demands on the rating, such as a band of scores. `verify` skips this
    /// for levels that were rated under another scoring revision.
    fn admit(&self, _rating: &Self::Rating) -> Result<(), Rejection> {
        Ok(())
    }

    /// How many parts of a level meet the soft goal, and how many parts it has.
    fn soft_goal_reached(&self, _rating: &Self::Rating) -> (u32, u32) {
        (0, 0)
    }
}

/// Why a candidate did not become a level. It is counted, and the run goes on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Rejection {
    /// The key in the statistics, in snake_case. It never changes once released.
    pub name: &'static str,
    /// What happened, as a clause that can follow a colon.
    pub meaning: &'static str,
}

/// What the checker has against a level.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Flaw {
    /// The generator may produce this by chance.
    Rejected(Rejection),
    /// A rule is broken. In a fresh candidate this is a bug, and stops the run.
    Broken(String),
}

impl Flaw {
    pub(crate) fn broken(rule: impl Display) -> Self {
        Self::Broken(rule.to_string())
    }
}

impl Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Rejected(rejection) => rejection.meaning,
            Self::Broken(rule) => rule,
        })
    }
}

impl From<Rejection> for Flaw {
    fn from(rejection: Rejection) -> Self {
        Self::Rejected(rejection)
    }
}

impl From<Flaw> for Error {
    fn from(flaw: Flaw) -> Self {
        Self::failed(flaw).because(Cause::BrokenLevel)
    }
}
