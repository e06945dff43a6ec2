//! Candidates are made in parallel and accepted in order.
//!
//! Candidate `i` depends only on the seed, the profile and `i`. Everything that depends on other
//! candidates (duplicates, counting, giving up) happens in index order on one thread. So neither
//! the number of threads nor the number of shards can change a pack or its statistics.

mod candidates;
mod in_memory;
mod part;
mod patience;
mod reasons;
mod selector;

pub(crate) use candidates::{Batch, Maker, Outcome};
pub(crate) use part::Part;
pub(crate) use reasons::{
    ALIKE, DUPLICATE, EXCLUDED, ISOMORPH, OFF_CURVE, OUT_OF_BAND, Seen, explain, rejection_meaning,
    rejections,
};
pub(crate) use selector::{Selector, Verdict};

pub use crate::pack::stats::{Counts, Reached, ScoreRange, Stats};
