//! Writes packs: from a profile, from shards, from foreign files, or from a recipe.

pub(crate) mod import;
pub(crate) mod pipeline;
pub(crate) mod release;
pub(crate) mod store;
