//! What a strategy finds, without its explanation.

use super::strategy::{Strategy, Tenths};
use crate::families::sudoku::bands::{Cells, Spot};

/// What a step does: it places a digit, or strikes candidates.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Effect {
    pub placement: Option<(Spot, usize)>,
    /// For each digit, cells that have it as a candidate and lose it.
    pub removals: [Cells; 9],
}

impl Effect {
    pub fn place(spot: Spot, digit: usize) -> Self {
        Self { placement: Some((spot, digit)), ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.placement.is_none()
            && self.removals.iter().fold(Cells::NONE, |all, &cells| all | cells).is_empty()
    }

    /// The removals of both.
    pub fn and(mut self, other: Self) -> Self {
        for (own, other) in self.removals.iter_mut().zip(other.removals) {
            *own |= other;
        }
        self
    }
}

/// One application of a strategy.
#[derive(Debug, Clone, Copy)]
pub(super) struct Find {
    pub strategy: Strategy,
    pub score: Tenths,
    pub effect: Effect,
}
