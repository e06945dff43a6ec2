//! Sudoku: grids of 4×4, 6×6 and 9×9, the files that hold them, and three solvers.
//!
//! [`parse`] and [`Reader`] read puzzles. [`Backtracker`], [`DancingLinks`] and [`HumanSolver`] are
//! the [`Solver`]s, and [`logic`] has the steps, hints and ratings behind the last.
//! A [`BatchSolver`] solves a whole file on all cores, and a [`CheckedPosition`] gives a player hints.
//! [`effort()`] tells how long a player takes, and [`Puzzle`] is a level as a Rust type.

#[doc(hidden)]
pub mod bench;
pub(crate) mod formats;
pub mod logic;

mod advice;
mod answer;
mod bands;
mod batch;
mod canonical;
mod checked_position;
mod dlx;
mod draw;
mod effort;
mod export;
mod family;
mod generator;
mod grid;
mod import;
mod level;
mod measure;
mod params;
mod play;
mod rules;
mod search;
mod shape;
mod solver;
mod symmetric_pair;

#[cfg(test)]
mod tests;
mod text;
#[cfg(feature = "authoring")]
mod tuning;

pub use answer::{Answer, Status};
pub use batch::{BatchSolver, Method};
pub use checked_position::CheckedPosition;
pub use dlx::DancingLinks;
pub use effort::effort;
pub use export::Puzzle;
pub(crate) use family::Sudoku;
pub use formats::{Entry, Reader, parse};
pub use grid::{Grid, GridError};
pub use search::Backtracker;
pub use shape::{Cell, Digit, House, Shape};
pub use solver::{Analysis, HumanSolver, Outcome, Solver};
