//! Solves Sudoku as a person would: explains each step, gives hints, and rates puzzles on Sukaku
//! Explainer's scale.
//!
//! ```
//! use packgen::sudoku::Grid;
//! use packgen::sudoku::logic::{End, Strategies, explain, rate};
//!
//! let puzzle: Grid = "1.....2..3.....4".parse()?;
//! let path = explain(&puzzle, Strategies::ALL);
//! assert_eq!(path.state(), End::Solved);
//! assert_eq!(rate(&puzzle, Strategies::ALL, None).unwrap().score(), path.score());
//! # Ok::<(), packgen::sudoku::GridError>(())
//! ```

mod board;
mod branch;
mod candidate;
mod collector;
mod effect;
mod evidence;
mod explainer;
mod houses;
mod node;
mod position;
mod rate;
mod rounds;
mod step;
mod strategies;
mod strategy;
mod templates;
#[cfg(test)]
mod tests;
mod vector_queries;
mod view;

pub use branch::{Branch, Inference};
pub use candidate::Candidate;
pub use explainer::{End, Explainer, Path, explain};
pub use position::Position;
pub(crate) use rate::refills;
pub use rate::{Rating, rate};
pub(crate) use rounds::{Round, rate_in_rounds};
pub use step::{Change, Content, GradedStep, Link, Mark, Marks, Role, Step};
pub use strategy::{Strategies, Strategy};
