//! The pack format, and reading and verifying it. `docs/pack-format.md` describes it.

mod band;
mod header;
mod reader;
mod scanner;
mod selection;
#[cfg(feature = "system")]
mod shared_file;
mod source;
pub(crate) mod stats;
mod verify;

pub use band::Band;
pub(crate) use header::{
    Closing, Content, EXTENSION, Header, MAX_COUNT, Order, PackRef, SEAL_START, Segment, Shard, ShardNote,
};
pub use reader::{Levels, Pack};
pub(crate) use scanner::{MAX_LINE_BYTES, Scanner};
pub(crate) use selection::{Selection, read_levels};
pub(crate) use verify::{verify, verify_against};
