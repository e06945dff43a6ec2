//! What both families say about a puzzle that does not have exactly its stored solution.

use std::fmt::Display;

use crate::base::error::{Cause, Error};
use crate::puzzle::Rejection;

pub(crate) const AMBIGUOUS: Rejection =
    Rejection { name: "ambiguous", meaning: "the puzzle has several solutions" };
pub(crate) const UNSOLVABLE: Rejection =
    Rejection { name: "unsolvable", meaning: "the puzzle has no solution" };
pub(crate) const WRONG_SOLUTION: &str = "the stored solution is not the puzzle's";

/// The error for a level that a game must not start. A game compares the player's digits with the stored
/// solution, so it would call a right digit a mistake if there were another solution.
pub(crate) fn unplayable(fault: impl Display) -> Error {
    Error::input(fault).because(Cause::BrokenLevel)
}
