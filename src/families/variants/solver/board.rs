//! A position: the digits, and where each digit can still go.

use super::geometry::{Geometry, Plane, ROW};
use crate::families::variants::cells::{Cell, Cells, Digits, Grid, MAX_SIZE};

#[derive(Debug, Clone, Default)]
pub(super) struct Board {
    /// For each digit from 1, the cells that nothing rules out. Filled cells linger here, so that a
    /// placement touches one digit only. [`live`](Self::live) is without them.
    /// Digits beyond the size have no places.
    places: [Plane; MAX_SIZE],
    /// The empty cells.
    pub open: Plane,
    pub digits: Grid,
}

#[inline(always)]
fn slot(digit: u8) -> usize {
    usize::from(digit.wrapping_sub(1) & 15)
}

impl Board {
    pub(super) fn clear(&mut self, geometry: &Geometry) {
        self.places[..geometry.size].fill(geometry.whole);
        self.places[geometry.size..].fill(Plane::default());
        (self.open, self.digits) = (geometry.whole, Grid::default());
    }

    /// As `clone_from`, but only for the digits of this size.
    #[inline(always)]
    pub(super) fn copy_from(&mut self, other: &Self, size: usize) {
        other.each_digit(
            size,
            #[inline(always)]
            |digit, places| self.places[slot(digit)] = *places,
        );
        (self.open, self.digits) = (other.open, other.digits);
    }

    /// Visits the places of every digit, and maybe of a few beyond the size. It is unrolled by hand:
    /// LLVM vectorises such a loop across the digits, which takes twice as long as within each.
    #[inline(always)]
    pub(super) fn each_digit(&self, size: usize, mut visit: impl FnMut(u8, &Plane)) {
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
    pub(super) fn live(&self, digit: u8) -> Plane {
        self.places[slot(digit)] & self.open
    }

    #[inline(always)]
    pub(super) fn live_cells(&self, digit: u8) -> Cells {
        self.places[slot(digit)].cells() & self.open.cells()
    }

    #[inline(always)]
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
        self.places[slot(digit)] = self.places[slot(digit)] - geometry.peers[cell];
        self.open = self.open - geometry.spots[cell];
        self.digits[cell] = digit;
    }

    #[inline(always)]
    pub(super) fn strike(&mut self, geometry: &Geometry, cell: Cell, digit: u8) {
        self.places[slot(digit)] = self.places[slot(digit)] - geometry.spots[cell];
    }

    /// Takes a placement back, on a board where nothing was struck.
    #[inline(always)]
    pub(super) fn erase(&mut self, geometry: &Geometry, cell: Cell) {
        let digit = std::mem::take(&mut self.digits[cell]);
        self.open = self.open | geometry.spots[cell];
        let mut places = geometry.whole;
        for other in self.places[slot(digit)].cells() - self.open.cells() {
            if self.digits[other] == digit {
                places = places - geometry.peers[other];
            }
        }
        self.places[slot(digit)] = places;
    }
}
