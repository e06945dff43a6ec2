//! Makes levels in memory, on any number of threads. [`LevelStream`] is the entry point.
//!
//! A *candidate* is one attempt at a level. Candidate `i` depends only on the seed, the profile and `i`, so
//! candidates are made in parallel. All that depends on other candidates (duplicates, counting, giving up)
//! is decided in the order of `i` on one thread. That is why the number of threads or shards changes neither
//! the levels nor their statistics.

mod admission;
mod candidates;
mod part;
mod patience;
mod reasons;
mod selector;
mod stream;
#[cfg(test)]
mod tests;
mod unmet;

pub use self::stream::LevelStream;
#[cfg(feature = "authoring")]
pub(crate) use self::{
    admission::{Admission, LevelSet},
    candidates::{Batch, BatchMaker, Outcome, defect},
    part::Part,
    reasons::{
        ALIKE, DUPLICATE, EXCLUDED, ISOMORPH, OFF_CURVE, OUT_OF_BAND, Reason, SeenRange, explain,
        rejection_meaning, rejections,
    },
    selector::{Selector, Verdict},
};
pub use crate::pack::stats::{Counts, GoalCounts, ScoreRange, Stats};

/// The seed of a run that is given none.
pub const DEFAULT_SEED: &str = crate::pack::level::seed::DEFAULT_SEED;
