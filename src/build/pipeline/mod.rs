//! From a plan to the files of a pack: ramps, curves, rotations, updates, shards and merging.

mod assemble;
mod draft;
mod gauge;
mod ledger;
mod merge;
mod placer;
mod plan;
mod ramp;
mod refill;
mod reorder;
mod replay;
mod shape;
mod shard;
mod skipped;
mod write;

pub(crate) use ledger::Ledger;
pub(crate) use merge::Shards;
pub(crate) use plan::{MAX_HELD, Plan, Run, Shape, Turns};
