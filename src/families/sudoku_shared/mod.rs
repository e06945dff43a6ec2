//! What the classic Sudoku and its variants have in common. It is not a family itself.
//!
//! Each of the two families has a solver of its own, tuned to its grids. Everything that a player or a game
//! sees is defined here once:
//!
//! - A solver turns each step into a [`Deduction`]. Its [`StepKind`] has the name and the score. The
//!   deduction is the step's `terms` in JSON, and its sentence is worded from those terms alone.
//! - A family turns a level into a [`CommonLevel`], which is drawn, introduced on a sheet, and played here.
//! - Each kind of cage, dot or line is a [`Rule`](clues::Rule), which says what it allows, and how it is placed, drawn and worded.
//!
//! A new step needs a row in `step_kind.rs`, an arm in `sentence.rs` and in `grades.rs`, and its entries in the
//! catalogues. A step that the other solver knows already needs none of these.

mod branch;
mod branch_sentences;
pub(super) mod clues;
mod deduction;
pub(super) mod digits;
mod draw;
mod figures;
pub(super) mod fpuzzles;
mod grade;
mod grades;
mod level;
pub(super) mod metrics;
mod mistake;
mod pattern_sentences;
mod phrases;
mod places;
mod play;
mod proof;
mod sentence;
mod sheet;
mod sight;
mod step_kind;
pub(super) mod sums;
#[cfg(feature = "authoring")]
mod sums_table;
#[cfg(test)]
mod tests;

pub(crate) use self::branch::{Branch, Inference};
pub use self::deduction::Role;
pub(crate) use self::deduction::{ChainLink, Deduction, Details, MarkedDigit, Subset, SubsetKind};
pub(crate) use self::draw::draw;
pub(crate) use self::grade::Grade;
pub(crate) use self::grades::Groups;
pub(crate) use self::level::CommonLevel;
pub(crate) use self::places::{CellDigit, HouseKind, HouseName, Place};
pub(crate) use self::play::{NextSteps, StepFinder, game_step, start_game};
pub(crate) use self::proof::{AMBIGUOUS, UNSOLVABLE, WRONG_SOLUTION, unplayable};
pub(crate) use self::sheet::{Heading, task};
pub(crate) use self::sight::clues_of_sight;
pub(crate) use self::step_kind::{
    HIDDEN_SINGLE_IN_LINE, LEFTOVER_OF_SEVERAL_HOUSES, LONGER_CHAIN, StepKind, Tenths, score_of,
};
#[cfg(feature = "authoring")]
pub(crate) use self::sums_table::table_of_sums;
