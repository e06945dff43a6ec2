//! The pack format, and reading and verifying it. `docs/pack-format.md` describes it.

mod band;
pub(crate) mod compact;
pub(crate) mod conditions;
pub(crate) mod curve;
mod day;
pub(crate) mod design;
pub(crate) mod figure_collector;
mod foreign;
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

pub use self::band::Band;
pub(crate) use self::header::MAX_COUNT;
pub use self::reader::{Levels, Pack};
#[cfg(feature = "authoring")]
pub use self::segment::Order;
pub use self::shard::Shard;
pub use self::verify::Verified;
#[cfg(feature = "authoring")]
pub(crate) use self::{
    curve::{Curve, Scale},
    day::Day,
    header::{Closing, Content, Header, MAX_LINE_BYTES, Retired, SEAL_START},
    scanner::Scanner,
    segment::Segment,
    selection::read_levels,
    shard::{PackRef, ShardNote},
};

/// How the name of a pack's file ends.
#[cfg(feature = "authoring")]
pub(crate) const EXTENSION: &str = ".jsonl.zst";
