//! The patterns that a grid may follow.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Symmetry {
    #[default]
    None,
    /// The same when turned upside down.
    Point,
    /// The same when left and right are swapped.
    Mirror,
}

impl Symmetry {
    /// The image of a cell of a square grid, with both counted row by row.
    pub(crate) fn partner(self, cell: usize, size: usize) -> usize {
        match self {
            Self::None => cell,
            Self::Point => size * size - 1 - cell,
            Self::Mirror => cell / size * size + (size - 1 - cell % size),
        }
    }
}
