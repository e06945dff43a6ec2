//! The cells that a symmetry ties together.

use super::{Grid, Shape};
use crate::puzzle::Symmetry;

/// One or two cells, as places in reading order, that are given or empty together.
#[derive(Debug, Clone, Copy)]
pub(super) struct Orbit([u8; 2]);

impl Orbit {
    /// Orbits that cover the grid once.
    pub(super) fn all(symmetry: Symmetry, shape: Shape) -> Vec<Self> {
        let pairs = (0..shape.cell_count()).map(|cell| [cell, symmetry.partner(cell, shape.size())]);
        pairs
            .filter(|[cell, partner]| cell <= partner)
            .map(|pair| Self(pair.map(|cell| cell as u8)))
            .collect()
    }

    pub(super) fn cells(&self) -> &[u8] {
        &self.0[..if self.0[0] == self.0[1] { 1 } else { 2 }]
    }

    pub(super) fn is_given(self, puzzle: &Grid) -> bool {
        puzzle.digits()[usize::from(self.0[0])] != 0
    }

    pub(super) fn is_kept_by(self, puzzle: &Grid) -> bool {
        self.is_given(puzzle) == (puzzle.digits()[usize::from(self.0[1])] != 0)
    }
}
