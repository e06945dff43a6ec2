//! Turns a [`Plan`] into the files of a pack: ramps, curves, rotations, updates, shards and merging.
//!
//! `write` is the way through. A pack's header comes first in its file and says where each segment's levels lie.
//! So levels whose places are not known beforehand wait in a `draft`, where `refill`, `pins`, `reorder` and
//! `arrange` put them. `assemble` then writes the header and those levels. All other levels stream straight into the file.

mod arrange;
mod assemble;
mod blocks;
mod builder;
mod conditions;
mod difficulty;
mod draft;
mod exclusions;
mod merge;
mod pins;
mod placer;
mod plan;
mod ramp;
mod refill;
mod reorder;
mod replay;
mod resume;
mod retired_pins;
mod select;
mod shard;
mod skipped;
#[cfg(test)]
mod tests;
mod write;

pub use builder::{PackBuilder, ShardMerge};
pub(crate) use merge::Shards;
pub(crate) use plan::{MAX_ARRANGED, NewOrder, PinnedLevel, Plan, Reorder, Role, RunOptions, Turns};
