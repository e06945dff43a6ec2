//! Builds a whole release from one recipe: its packs, exports, index, checksums and lock.

mod account;
mod build;
mod builder;
mod checksums;
mod curve;
mod expect;
mod fingerprint;
mod index;
mod lock;
mod mix;
mod pack;
mod parts;
mod pins;
mod recipe;
mod reorder;
mod replaced;
mod rotation;
mod shape;
mod shard_files;
mod shipped;
#[cfg(test)]
mod tests;
mod updates;
mod values;
mod verify;
mod warning;
mod withdrawn;

pub use build::{BuiltPack, BuiltRelease, LockMode};
pub use builder::ReleaseBuilder;
pub use recipe::Recipe;
pub use shipped::Release;
pub use verify::VerifiedFiles;
pub use warning::BuildWarning;
