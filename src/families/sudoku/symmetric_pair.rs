//! The cells that a symmetry ties together.

use super::{Grid, Shape};
use crate::puzzle::Symmetry;

/// A cell and its partner under the symmetry, as indices in reading order. Both are given, or both are
/// empty. A cell can be its own partner.
#[derive(Debug, Clone, Copy)]
pub(super) struct SymmetricPair([u8; 2]);

impl SymmetricPair {
    /// All pairs of a grid. Each cell is in exactly one.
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

    /// Whether both cells are given, or both are empty.
    pub(super) fn is_kept_by(self, puzzle: &Grid) -> bool {
        self.is_given(puzzle) == (puzzle.digits()[usize::from(self.0[1])] != 0)
    }
}
