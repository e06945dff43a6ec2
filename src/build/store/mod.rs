//! Writing: packs with their manifests, exports, and the one way in which any file is replaced.

pub(crate) mod digest;
mod export;
mod files;
mod guard;
mod kind;
mod manifest;
pub(crate) mod output;
mod pictures;
mod stage;
mod table;
mod target;
#[cfg(test)]
mod tests;
mod writer;

pub(crate) use export::{Export, Format, export};
pub(crate) use files::{PackFiles, SealedPack};
pub use guard::Guard;
pub use kind::{ExistingFile, OutputKind};
pub use manifest::{Manifest, SegmentReport, SoftGoalReport};
pub use output::{OutputFile, abandon_outputs};
pub(crate) use pictures::export_pictures;
pub(crate) use target::is_windows_device;
