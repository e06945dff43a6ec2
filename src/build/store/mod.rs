//! Writes files: packs with their manifests, and exports. Every file goes through a [`Guard`] and an [`OutputFile`].

mod columns;
pub(crate) mod digest;
mod export;
mod files;
mod format;
mod guard;
mod kind;
mod manifest;
pub(crate) mod output;
mod pictures;
mod stamp;
mod system;
mod target;
#[cfg(test)]
mod tests;
mod worker;
mod writer;

pub use export::Export;
pub(crate) use files::{PackFiles, SealedPack};
pub use format::ExportFormat;
pub use guard::Guard;
pub use kind::{ExistingFile, OutputKind};
pub use manifest::{Manifest, SegmentReport, SoftGoalReport};
pub use output::{OutputFile, abandon_outputs};
pub use pictures::PictureExport;
pub use target::is_windows_device;
