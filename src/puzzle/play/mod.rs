//! The terms in which every family is played: moves, hints and what lies on the table.
//!
//! A [`Game`](crate::Game) takes and gives these. As JSON they are what `packgen hint` and the
//! bindings speak.

mod hint;
mod moves;
pub(crate) mod sheet;
#[cfg(test)]
mod tests;
mod view;

use serde::de::DeserializeOwned;

pub use self::hint::{Hint, HintKind, Mark, Role, Step, Target};
pub use self::moves::{Entry, Move};
pub use self::view::{
    Cage, Choice, Constraint, ConstraintKind, GridView, Label, Square, SquareKind, Tile, TilesView, View,
};
use super::Family;
use crate::base::error::{Cause, Error, Result};
use crate::base::language::Language;

/// A family's level as a Rust type, which [`Level::puzzle`](crate::Level::puzzle) gives.
pub trait Puzzle: DeserializeOwned + sealed::Sealed + 'static {
    /// The name of its family.
    const FAMILY: &'static str;
}

pub(crate) mod sealed {
    /// Only packgen's own families are puzzles.
    pub trait Sealed {}
}

pub(crate) trait Play: Family {
    /// The opening position of a full level, as `export` writes it. The level may come from
    /// anywhere, so this trusts nothing, and refuses one whose solution breaks the rules.
    fn open(full: &serde_json::Value) -> Result<Box<dyn Position>>;

    /// The bulky members of a full level in a short form, for a saved game. That form is stored, so it never changes.
    fn shorten(_full: &serde_json::Value) -> Option<serde_json::Value> {
        None
    }

    /// An object with the members that a short form stands for. `id_hash` is that of the level's id.
    fn lengthen(_short: &serde_json::Value, _id_hash: u64) -> Result<serde_json::Value> {
        Err(Error::input("these levels have no short form"))
    }
}

/// A level and the moves made on it. A game takes a move back by playing the others again.
pub(crate) trait Position: Send + Sync {
    /// Goes back to the opening position.
    fn restart(&mut self);

    /// Makes a move, or fails with [`refusal`] and changes nothing.
    fn play(&mut self, chosen: &Move) -> Result<()>;

    fn is_won(&self) -> bool;

    /// What breaks a rule that the player can see, without regard to the solution.
    fn conflicts(&self) -> Vec<Target>;

    /// What to do next, within a budget of steps.
    fn hint(&self, language: Language) -> Hint;

    fn view(&self, language: Language) -> View;

    /// A move that lays what is left anew, so that it can be won.
    fn reshuffle(&self, _seed: &str) -> Result<Move> {
        Err(refusal("only tiles can be reshuffled"))
    }
}

/// The error for a move that the rules do not allow.
pub(crate) fn refusal(why: impl std::fmt::Display) -> Error {
    Error::input(why).because(Cause::RefusedMove)
}
