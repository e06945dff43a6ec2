//! Sudoku variants: X, jigsaw and killer, alone or together, from 4×4 to 16×16.
//!
//! One engine serves them all. [`Puzzle`] is a level as a Rust type, and a [`Game`](crate::Game)
//! plays it.

#[doc(hidden)]
pub mod bench;

mod canonical;
mod cells;
mod draw;
mod export;
mod family;
mod generator;
mod import;
mod layout;
mod level;
mod measure;
mod params;
mod play;
mod reasons;
mod rules;
mod solver;
#[cfg(test)]
mod tests;
mod text;
mod words;

pub use export::Puzzle;
pub(crate) use family::Variants;
