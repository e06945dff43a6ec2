//! A whole release from one recipe: its packs, exports, index, checksums and lock.

mod build;
mod curve;
mod index;
mod lock;
mod pack;
mod parts;
mod recipe;
mod replaced;
mod shipped;

pub(crate) use build::Build;
pub(crate) use recipe::Recipe;
pub(crate) use shipped::Release;
