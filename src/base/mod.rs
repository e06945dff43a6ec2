//! What knows nothing of puzzles: errors, chance, text, files, threads and the CPU.

pub(crate) mod cpu;
pub(crate) mod digest;
pub(crate) mod error;
pub(crate) mod files;
pub(crate) mod id;
pub(crate) mod language;
pub(crate) mod names;
pub(crate) mod parallel;
pub(crate) mod place;
pub(crate) mod quantile;
pub(crate) mod rng;
pub(crate) mod score;
pub(crate) mod scratch;
pub(crate) mod table;
#[cfg(test)]
mod tests;
pub(crate) mod text;
pub(crate) mod typed;
pub(crate) mod vectors;
