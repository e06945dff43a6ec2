//! A level of any Sudoku in plain lists.

use super::places::{HouseKind, HouseName, Place};
use crate::puzzle::play::Cage;

/// All that is needed to draw and play a level. Its lists have an entry for each cell, in reading order.
#[derive(Debug, Clone)]
pub(crate) struct CommonLevel {
    /// The number of rows, of columns and of digits.
    pub size: usize,
    /// The index of each cell's *area*, which is its box or its jigsaw piece.
    pub areas: Vec<usize>,
    /// Whether the areas are jigsaw pieces.
    pub has_pieces: bool,
    /// Whether both diagonals are houses.
    pub has_diagonals: bool,
    pub cages: Vec<Cage>,
    /// The given digits, with 0 for an empty cell.
    pub givens: Vec<u8>,
    pub solution: Vec<u8>,
}

impl CommonLevel {
    pub(super) fn cell_count(&self) -> usize {
        self.size * self.size
    }

    pub(super) fn place(&self, cell: usize) -> Place {
        Place::from_index(cell, self.size)
    }

    pub(super) fn empty_cells(&self) -> usize {
        self.givens.iter().filter(|&&digit| digit == 0).count()
    }

    /// Every house: the rows, the columns, the areas and any diagonals.
    pub(super) fn houses(&self) -> impl Iterator<Item = HouseName> {
        let area = if self.has_pieces { HouseKind::Piece } else { HouseKind::Box };
        let diagonals = if self.has_diagonals { 2 } else { 0 };
        let counts = [
            (HouseKind::Row, self.size),
            (HouseKind::Column, self.size),
            (area, self.size),
            (HouseKind::Diagonal, diagonals),
        ];
        counts.into_iter().flat_map(|(kind, count)| (0..count).map(move |index| HouseName { kind, index }))
    }

    /// The cells of a house, in reading order.
    pub(super) fn cells_of(&self, house: HouseName) -> Vec<usize> {
        (0..self.cell_count()).filter(|&cell| self.is_in(cell, house)).collect()
    }

    /// Whether the cell lies on a diagonal that is a house.
    pub(super) fn is_shaded(&self, cell: usize) -> bool {
        let is_on = |index| self.is_in(cell, HouseName { kind: HouseKind::Diagonal, index });
        self.has_diagonals && (is_on(0) || is_on(1))
    }

    pub(super) fn is_in(&self, cell: usize, house: HouseName) -> bool {
        let Place { row, column } = self.place(cell);
        match house.kind {
            HouseKind::Row => row == house.index,
            HouseKind::Column => column == house.index,
            HouseKind::Box | HouseKind::Piece => self.areas[cell] == house.index,
            HouseKind::Diagonal if house.index == 0 => row == column,
            HouseKind::Diagonal => row + column + 1 == self.size,
        }
    }
}
