//! From a plan to the files of a pack: ramps, shards and merging.

mod merge;
mod plan;
mod ramp;
mod shard;

pub(crate) use merge::Shards;
pub(crate) use plan::{Plan, Run, read_ids};
