//! How a grid is cut: into boxes or pieces, with or without diagonals, and into cages.

use super::cells::{Cell, Cells, MAX_SIZE};
use crate::puzzle::play::Constraint;

/// The houses of a grid besides its rows and columns.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct Layout {
    pub size: usize,
    /// The boxes or pieces, in the order of their first cells. Each has `size` cells, and they tile the grid.
    pub areas: Vec<Cells>,
    pub diagonals: bool,
}

/// Connected cells whose digits differ and add up to `sum`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Cage {
    pub cells: Cells,
    pub sum: u8,
}

/// All that limits the digits of a level, apart from its givens.
#[derive(Debug, Clone, Copy)]
pub(super) struct Rules<'a> {
    pub layout: &'a Layout,
    pub cages: &'a [Cage],
    pub constraints: &'a [Constraint],
}

impl Layout {
    /// The regular layout whose areas lie in bands of `height` rows. If the height divides the size, the
    /// areas are boxes. Otherwise the last band also takes the rows that are left over, and the areas
    /// serve as the start for growing jigsaw pieces.
    pub(super) fn banded(size: usize, height: usize, diagonals: bool) -> Self {
        let mut areas = vec![Cells::NONE; size];
        let last_top = (size / height - 1) * height;
        for cell in Cell::all(size) {
            let top = (cell.row() / height * height).min(last_top);
            let rows = if top == last_top { size - top } else { height };
            // A band is filled column by column, and every `size` cells start a new area.
            areas[top + (cell.column() * rows + cell.row() - top) / size] |= Cells::of(cell);
        }
        areas.sort_by_key(|area| area.first());
        Self { size, areas, diagonals }
    }

    /// The height of its boxes, or `None` for jigsaw pieces.
    pub(super) fn box_rows(&self) -> Option<usize> {
        let height = (0..MAX_SIZE).take_while(|&row| self.areas[0].lane(row) != 0).count();
        // The height is 0 if the first area has left the top row, which happens while pieces grow.
        let width = self.size.checked_div(height)?;
        let is_box = |(at, area): (usize, &Cells)| {
            let (top, left) = (at / height * height, at % height * width);
            (top..top + height).all(|row| u32::from(area.lane(row)) == ((1 << width) - 1) << left)
        };
        (fits_boxes(self.size, height) && self.areas.iter().enumerate().all(is_box)).then_some(height)
    }

    /// Whether the areas are jigsaw pieces, and not boxes.
    pub(super) fn has_pieces(&self) -> bool {
        self.box_rows().is_none()
    }

    /// The falling and then the rising diagonal if they are houses, and nothing otherwise.
    pub(super) fn diagonal_cells(&self) -> impl Iterator<Item = Cells> + use<> {
        diagonals_of(self.size).into_iter().take(if self.diagonals { 2 } else { 0 })
    }

    /// The cells of both diagonals, if they are houses.
    pub(super) fn shaded(&self) -> Cells {
        self.diagonal_cells().fold(Cells::NONE, |all, one| all | one)
    }

    /// Every house besides rows and columns: the areas, then any diagonals.
    pub(super) fn regions(&self) -> impl Iterator<Item = Cells> {
        self.areas.iter().copied().chain(self.diagonal_cells())
    }

    pub(super) fn area_of(&self, cell: Cell) -> usize {
        self.areas.iter().position(|area| area.contains(cell)).unwrap_or(0)
    }
}

pub(super) fn diagonals_of(size: usize) -> [Cells; 2] {
    let falling = (0..size).map(|row| Cell::at(row, row));
    let rising = (0..size).map(|row| Cell::at(row, size - 1 - row));
    [falling.collect(), rising.collect()]
}

/// Whether boxes of this height tile a grid, and differ from its rows and columns.
pub(super) fn fits_boxes(size: usize, height: usize) -> bool {
    (2..size).contains(&height) && size.is_multiple_of(height)
}

/// The height of the boxes that are closest to a square and no higher than wide. A prime size has none.
pub(super) fn usual_box_rows(size: usize) -> Option<usize> {
    (2..=size.isqrt()).rev().find(|&height| fits_boxes(size, height))
}
