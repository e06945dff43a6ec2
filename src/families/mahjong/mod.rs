//! Mahjong solitaire: take away matching pairs of free tiles until the board is empty.
//!
//! A [`Puzzle`] is a deal with a line that wins it, which a [`Game`](crate::Game) plays. Below those, a
//! [`Layout`] says where tiles lie, and a [`Board`] which of them are left and free. Neither knows of
//! faces or matching. A [`LayoutFile`] reads layouts, and a [`DealSolver`] decides whether deals can be won.

// Geometry.
mod board;
mod clearing;
mod formats;
mod layout;
mod shapes;

// 256 games at once, to solve and to rate.
mod boards;
mod compiled_layout;
mod grouped_deal;
mod lanes;
mod players;
mod solver;

// Levels.
mod batch;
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
mod short_form;
mod site;
mod text;
#[cfg(feature = "authoring")]
mod tuning;

#[doc(hidden)]
pub mod bench;
#[cfg(test)]
mod tests;

pub use batch::{DealSolver, Decision, Survey};
pub use board::Board;
pub use export::{Puzzle, Tile};
pub use faces::Suit;
pub(crate) use family::Mahjong;
pub use formats::{LayoutFile, NamedLayout};
pub use layout::{Layout, Position};
pub use solver::Verdict;
