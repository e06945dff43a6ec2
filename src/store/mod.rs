//! Writing: packs with their manifests, exports, and the one way in which any file is replaced.

mod export;
mod files;
pub(crate) mod output;
mod writer;

pub(crate) use export::{Format, export};
pub(crate) use files::{Manifest, PackFiles, SealedPack};
