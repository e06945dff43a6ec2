//! Cells, digits and houses as the terms of a step name them. Rows, columns and indices count from 0.

use serde::Serialize;

/// A cell. Places sort in reading order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(crate) struct Place {
    pub row: usize,
    pub column: usize,
}

impl Place {
    /// The cell with this index in reading order, in a grid of `size` columns.
    pub(crate) fn from_index(index: usize, size: usize) -> Self {
        Self { row: index / size, column: index % size }
    }
}

/// A digit in a cell: a candidate, or a digit that is placed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(crate) struct CellDigit {
    #[serde(flatten)]
    pub place: Place,
    pub value: u8,
}

/// A group of cells that holds every digit once.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub(crate) struct HouseName {
    pub kind: HouseKind,
    /// Boxes and pieces count in the order of their first cells. Diagonal 0 falls, and diagonal 1 rises.
    pub index: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum HouseKind {
    Row,
    Column,
    Box,
    /// A jigsaw piece, which takes the place of a box.
    Piece,
    Diagonal,
}
