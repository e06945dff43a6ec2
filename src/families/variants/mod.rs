//! Sudoku variants: X, jigsaw, killer, dots, lines and anti-knight, alone or combined, from 4×4 to 16×16.
//!
//! [`Puzzle`] is a level as a Rust type, and a [`Game`](crate::Game) plays it.

#[doc(hidden)]
pub mod bench;

mod canonical;
mod cells;
mod constraints;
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
mod rules;
mod solver;
mod steps;
#[cfg(test)]
mod tests;
mod text;
#[cfg(feature = "authoring")]
mod tuning;
mod work;

pub use export::Puzzle;
pub(crate) use family::Variants;
