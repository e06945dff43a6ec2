//! The pack format, and reading and verifying it. `docs/pack-format.md` describes it.

mod band;
pub(crate) mod curve;
mod day;
mod header;
pub(crate) mod level;
mod mapping;
pub(crate) mod profile;
mod reader;
mod scanner;
mod segment;
#[cfg(feature = "authoring")]
mod selection;
mod shard;
#[cfg(feature = "system")]
mod shared_file;
mod source;
pub(crate) mod stats;
#[cfg(test)]
mod tests;
mod verify;

pub use band::Band;
pub(crate) use curve::{Curve, Scale};
pub(crate) use day::Day;
pub(crate) use header::{Closing, Content, Header, MAX_COUNT, MAX_LINE_BYTES, Retired, SEAL_START};
pub use reader::{Levels, Pack};
pub(crate) use scanner::Scanner;
#[cfg(feature = "authoring")]
pub use segment::Order;
pub(crate) use segment::Segment;
#[cfg(feature = "authoring")]
pub(crate) use selection::read_levels;
pub use shard::Shard;
pub(crate) use shard::{PackRef, ShardNote};
pub use verify::Verified;

pub(crate) const EXTENSION: &str = ".jsonl.zst";
