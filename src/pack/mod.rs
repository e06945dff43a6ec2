//! The pack format, and reading and verifying it. `docs/pack-format.md` describes it.

mod header;
mod reader;
mod scanner;
mod selection;
pub(crate) mod stats;
mod verify;

pub(crate) use header::{
    Band, Closing, Content, EXTENSION, Header, MAX_COUNT, Order, PackRef, SEAL_START, Segment, Shard,
    ShardNote,
};
pub use reader::{Levels, Pack};
pub(crate) use scanner::{MAX_LINE_BYTES, Scanner};
pub(crate) use selection::{Selection, read_levels};
pub(crate) use verify::{verify, verify_against};
