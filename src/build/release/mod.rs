//! A whole release from one recipe: its packs, exports, index, checksums and lock.

mod build;
mod checksums;
mod curve;
mod index;
mod lock;
mod pack;
mod parts;
mod recipe;
mod replaced;
mod shipped;
mod withdrawn;

pub(crate) use build::Build;
pub(crate) use recipe::Recipe;
pub use shipped::Release;
