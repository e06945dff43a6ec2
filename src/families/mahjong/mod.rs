//! Mahjong solitaire: take away matching pairs of free tiles until the board is empty.
//!
//! A [`Puzzle`] is a deal with a line that wins it, which a [`Game`](crate::Game) plays. Below those, a
//! [`Layout`] says where tiles lie, and a [`Board`] which of them are left and free. Neither knows of
//! faces or matching.

// Geometry.
mod board;
mod clearing;
pub(crate) mod formats;
mod layout;

// 256 games at once, to solve and to rate.
mod boards;
mod lanes;
mod players;
mod solver;
mod table;
mod wiring;

// Levels.
mod canonical;
mod draw;
mod export;
mod faces;
mod family;
mod generator;
mod import;
mod json;
mod level;
mod measure;
mod params;
mod play;
mod rules;
mod text;

pub(crate) mod batch;
#[doc(hidden)]
pub mod bench;
#[cfg(test)]
mod tests;

pub use board::Board;
pub use export::{Puzzle, Tile};
pub use faces::Suit;
pub(crate) use family::Mahjong;
pub use layout::{Layout, Position};
pub(crate) use solver::Verdict;
