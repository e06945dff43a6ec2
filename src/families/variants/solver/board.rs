//! A position: the digits, and where each digit can still go.

use super::geometry::{CellsByHouse, Geometry, ROW};
use crate::families::sudoku_shared::digits::Digits;
use crate::families::variants::cells::{Cell, Cells, Grid, MAX_SIZE};

#[derive(Debug, Clone, Default)]
pub(super) struct VariantBoard {
    /// For each digit, the cells in which nothing rules it out. A filled cell is not removed from the
    /// other digits' sets, so that placing a digit changes only one set. [`open_places`](Self::open_places)
    /// leaves the filled cells out. Digits above the size of the grid have no places.
    places: [CellsByHouse; MAX_SIZE],
    /// The empty cells.
    pub open: CellsByHouse,
    pub digits: Grid,
}

/// The index of a digit in `places`. The mask changes nothing, but removes the bounds check.
#[inline]
fn slot(digit: u8) -> usize {
    debug_assert!((1..=16).contains(&digit));
    usize::from(digit.wrapping_sub(1) & 15)
}

impl VariantBoard {
    pub(super) fn clear(&mut self, geometry: &Geometry) {
        self.places[..geometry.size].fill(geometry.whole);
        self.places[geometry.size..].fill(CellsByHouse::default());
        self.open = geometry.whole;
        self.digits = Grid::default();
    }

    /// Like `clone_from`, but skips the digits that a grid of this size does not have.
    #[inline]
    pub(super) fn copy_from(&mut self, other: &Self, size: usize) {
        other.each_digit(size, |digit, places| self.places[slot(digit)] = *places);
        self.open = other.open;
        self.digits = other.digits;
    }

    /// Visits the places of the digits 1 to 9, or 1 to 16 if the size is above 9. Those above the size are
    /// empty.
    ///
    /// The loop is unrolled by hand. LLVM would vectorise it across the digits, which takes twice as long
    /// as using vectors within each digit.
    #[inline(always)]
    pub(super) fn each_digit(&self, size: usize, mut visit: impl FnMut(u8, &CellsByHouse)) {
        macro_rules! visit {
            ($($digit:literal)*) => { $(visit($digit, &self.places[$digit - 1]);)* };
        }
        visit!(1 2 3 4 5 6 7 8 9);
        if size > 9 {
            visit!(10 11 12 13 14 15 16);
        }
    }

    /// The empty cells that can take a digit.
    #[inline(always)]
    pub(super) fn open_places(&self, digit: u8) -> CellsByHouse {
        self.places[slot(digit)] & self.open
    }

    #[inline(always)]
    pub(super) fn open_place_cells(&self, digit: u8) -> Cells {
        self.places[slot(digit)].cells() & self.open.cells()
    }

    #[inline]
    pub(super) fn is_open(&self, cell: Cell) -> bool {
        self.digits[cell] == 0
    }

    #[inline(always)]
    pub(super) fn allows(&self, cell: Cell, digit: u8) -> bool {
        self.is_open(cell) && self.places[slot(digit)].0[ROW].contains(cell)
    }

    /// The candidates of an empty cell.
    #[inline(always)]
    pub(super) fn candidates(&self, cell: Cell, size: usize) -> Digits {
        let mut digits = 0;
        self.each_digit(
            size,
            #[inline(always)]
            |digit, places| digits |= Digits::from(places.0[ROW].contains(cell)) << (digit - 1),
        );
        digits
    }

    #[inline(always)]
    pub(super) fn place(&mut self, geometry: &Geometry, cell: Cell, digit: u8) {
        debug_assert!(self.is_open(cell), "{cell} is filled already");
        self.places[slot(digit)] = self.places[slot(digit)] - geometry.peers[cell];
        self.open = self.open - geometry.single_cell[cell];
        self.digits[cell] = digit;
    }

    #[inline(always)]
    pub(super) fn strike(&mut self, geometry: &Geometry, cell: Cell, digit: u8) {
        self.places[slot(digit)] = self.places[slot(digit)] - geometry.single_cell[cell];
    }

    /// Empties a cell. The places of its digit are worked out anew from the digits on the board, so this
    /// is right only for a board on which no candidate was struck.
    #[inline(always)]
    pub(super) fn erase(&mut self, geometry: &Geometry, cell: Cell) {
        let digit = std::mem::take(&mut self.digits[cell]);
        self.open = self.open | geometry.single_cell[cell];
        let mut places = geometry.whole;
        for other in self.places[slot(digit)].cells() - self.open.cells() {
            if self.digits[other] == digit {
                places = places - geometry.peers[other];
            }
        }
        self.places[slot(digit)] = places;
    }
}
