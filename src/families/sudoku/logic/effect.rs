//! What a strategy finds, without its explanation.

use super::strategy::Strategy;
use crate::families::sudoku::bands::{CellId, CellSet};
use crate::families::sudoku_shared::Tenths;

/// What a step does: it places a digit, or strikes candidates.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Effect {
    pub placement: Option<(CellId, usize)>,
    /// For each digit, the cells that lose it. Each of them has the digit as a candidate.
    pub removals: [CellSet; 9],
}

impl Effect {
    pub fn place(cell: CellId, digit: usize) -> Self {
        Self { placement: Some((cell, digit)), ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.placement.is_none()
            && self.removals.iter().fold(CellSet::NONE, |all, &cells| all | cells).is_empty()
    }

    /// This effect with the removals of `other` added.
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
