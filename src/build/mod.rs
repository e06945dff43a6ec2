//! Writes packs: from a profile, from shards, from foreign files, or from a recipe.

pub(crate) mod import;
pub(crate) mod pipeline;
pub(crate) mod release;
mod seed;
pub(crate) mod store;

pub use self::seed::draw_seed;
pub use self::store::{ExistingFile, Guard, OutputFile, OutputKind, abandon_outputs};
