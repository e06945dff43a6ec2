//! Cells and sets of cells, for grids of any size up to 16×16.

use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Index, IndexMut, Sub, SubAssign};

use crate::families::sudoku_shared::Place;
pub(super) use crate::families::sudoku_shared::digits::MAX_SIZE;
use crate::families::sudoku_shared::digits::{all_digits, bits};

pub(super) const MIN_SIZE: usize = 4;

/// A cell: its row in the high four bits, and its column in the low four. So a cell has the same number in
/// grids of every size.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cell(pub u8);

impl Cell {
    #[inline]
    pub(super) fn at(row: usize, column: usize) -> Self {
        debug_assert!(row < MAX_SIZE && column < MAX_SIZE);
        Self((row << 4 | column) as u8)
    }

    /// The cell with this index in reading order. Records and full levels name cells by that index.
    pub(super) fn from_index(index: usize, size: usize) -> Self {
        Self::at(index / size, index % size)
    }

    /// Every cell of a grid, in reading order.
    #[inline]
    pub(super) fn all(size: usize) -> Cells {
        (0..size).fold(Cells::NONE, |cells, row| cells.with_lane(row, all_digits(size)))
    }

    #[inline]
    pub(super) fn row(self) -> usize {
        usize::from(self.0 >> 4)
    }

    #[inline]
    pub(super) fn column(self) -> usize {
        usize::from(self.0 & 15)
    }

    pub(super) fn index(self, size: usize) -> usize {
        self.row() * size + self.column()
    }

    /// The cell so many rows down and columns to the right, if the grid has it.
    #[inline(always)]
    pub(super) fn step(self, (down, right): (isize, isize), size: usize) -> Option<Self> {
        let (row, column) = (self.row().wrapping_add_signed(down), self.column().wrapping_add_signed(right));
        (row < size && column < size).then(|| Self::at(row, column))
    }
}

/// `r1c5`, counting from 1.
impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row() + 1, self.column() + 1)
    }
}

impl From<Cell> for Place {
    fn from(cell: Cell) -> Self {
        Self { row: cell.row(), column: cell.column() }
    }
}

/// A value for each cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct PerCell<T>(pub [T; 256]);

/// A digit for each cell, or 0.
pub(super) type Grid = PerCell<u8>;

impl Grid {
    pub(super) fn rows(&self, size: usize) -> impl Iterator<Item = &[u8]> {
        self.0.chunks(MAX_SIZE).take(size).map(move |row| &row[..size])
    }

    /// The reverse of [`to_list`](Self::to_list). Cells beyond the list stay empty.
    pub(super) fn from_list(digits: &[u8], size: usize) -> Self {
        let mut grid = Self::default();
        for (cell, &digit) in Cell::all(size).into_iter().zip(digits) {
            grid[cell] = digit;
        }
        grid
    }

    /// The values of a grid of this size, in reading order.
    pub(super) fn to_list(self, size: usize) -> Vec<u8> {
        self.rows(size).flatten().copied().collect()
    }

    /// The cells that hold a digit.
    pub(super) fn filled(&self, size: usize) -> Cells {
        let lane = |row: &[u8]| row.iter().rev().fold(0, |lane, &digit| lane << 1 | u16::from(digit != 0));
        self.rows(size).enumerate().fold(Cells::NONE, |cells, (at, row)| cells.with_lane(at, lane(row)))
    }
}

impl<T: Copy + Default> Default for PerCell<T> {
    fn default() -> Self {
        Self([T::default(); 256])
    }
}

impl<T> Index<Cell> for PerCell<T> {
    type Output = T;

    #[inline]
    fn index(&self, cell: Cell) -> &T {
        &self.0[usize::from(cell.0)]
    }
}

impl<T> IndexMut<Cell> for PerCell<T> {
    #[inline]
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.0[usize::from(cell.0)]
    }
}

/// A set of cells, as sixteen *lanes* of sixteen bits. A lane is a row, and a bit in it is a column, so
/// r2c3 is bit 2 of lane 1. Each of the four words holds four lanes.
///
/// The operations work on whole words without a branch, so that the compiler turns them into vector
/// instructions.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(32))]
pub(super) struct Cells(pub [u64; 4]);

const LOWEST_OF_LANES: u64 = 0x0001_0001_0001_0001;
const HIGHEST_OF_LANES: u64 = LOWEST_OF_LANES << 15;

/// The highest bit of each lane that is not empty. With that bit set beforehand, subtracting 1 clears it
/// only if the fifteen bits below it are all 0, and never borrows from the next lane.
#[inline(always)]
fn lanes_in_use(word: u64) -> u64 {
    (((word | HIGHEST_OF_LANES) - LOWEST_OF_LANES) | word) & HIGHEST_OF_LANES
}

impl Cells {
    pub(super) const NONE: Self = Self([0; 4]);

    #[inline(always)]
    pub(super) fn of(cell: Cell) -> Self {
        let word = |at: u8| u64::from(cell.0 >> 6 == at) << (cell.0 & 63);
        Self([word(0), word(1), word(2), word(3)])
    }

    #[inline(always)]
    pub(super) fn map(self, change: impl Fn(u64) -> u64) -> Self {
        let [a, b, c, d] = self.0;
        Self([change(a), change(b), change(c), change(d)])
    }

    #[inline(always)]
    fn zip(self, Self(other): Self, join: impl Fn(u64, u64) -> u64) -> Self {
        let [a, b, c, d] = self.0;
        Self([join(a, other[0]), join(b, other[1]), join(c, other[2]), join(d, other[3])])
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] == 0
    }

    #[inline(always)]
    pub(super) fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        let [a, b, c, d] = self.0;
        (a.count_ones() + b.count_ones() + c.count_ones() + d.count_ones()) as usize
    }

    #[inline]
    pub(super) fn contains(&self, cell: Cell) -> bool {
        self.0[usize::from(cell.0 >> 6)] >> (cell.0 & 63) & 1 != 0
    }

    #[inline(always)]
    pub(super) fn first(self) -> Option<Cell> {
        let [a, b, c, d] = self.0;
        let (low, high) = (u128::from(a) | u128::from(b) << 64, u128::from(c) | u128::from(d) << 64);
        let lowest = if low == 0 { 128 + high.trailing_zeros() } else { low.trailing_zeros() };
        u8::try_from(lowest).ok().map(Cell)
    }

    /// The members as indices in reading order, in a grid of this size.
    pub(super) fn indices(self, size: usize) -> Vec<usize> {
        self.into_iter().map(|cell| cell.index(size)).collect()
    }

    #[inline]
    pub(super) fn lane(&self, lane: usize) -> u16 {
        debug_assert!(lane < MAX_SIZE);
        (self.0[lane >> 2 & 3] >> ((lane & 3) * 16)) as u16
    }

    /// The set with these bits added to a lane.
    #[inline]
    pub(super) fn with_lane(mut self, lane: usize, added: u16) -> Self {
        self.0[lane >> 2 & 3] |= u64::from(added) << ((lane & 3) * 16);
        self
    }

    /// The members that are the only one in their lane. For two lanes, shortened to four bits:
    ///
    /// ```text
    ///                                  0100   0110
    /// lane & (lane - 1)                0000   0100    the lowest member is gone
    /// highest bit, if any is left      0000   1000
    /// widened to the whole lane        0000   1111
    /// lane without those               0100   0000
    /// ```
    #[inline(always)]
    pub(super) fn alone_in_lane(self) -> Self {
        self.map(|word| {
            let crowded = lanes_in_use(word & ((word | HIGHEST_OF_LANES) - LOWEST_OF_LANES));
            word & !(crowded | (crowded - (crowded >> 15)))
        })
    }

    /// The highest bit of each lane that is not empty.
    #[inline(always)]
    pub(super) fn lanes_in_use(self) -> Self {
        self.map(lanes_in_use)
    }

    /// The cells that share an edge with a member. In a grid below 16×16, some may lie outside the grid.
    #[inline(always)]
    pub(super) fn neighbours(self) -> Self {
        let [a, b, c, d] = self.0;
        let below = Self([a << 16, b << 16 | a >> 48, c << 16 | b >> 48, d << 16 | c >> 48]);
        let above = Self([a >> 16 | b << 48, b >> 16 | c << 48, c >> 16 | d << 48, d >> 16]);
        below | above | self.map(|word| (word << 1 & !LOWEST_OF_LANES) | (word >> 1 & !HIGHEST_OF_LANES))
    }

    /// How many edges run between two members.
    #[inline(always)]
    pub(super) fn inner_edges(self) -> usize {
        let [a, b, c, d] = self.0;
        let above = Self([a >> 16 | b << 48, b >> 16 | c << 48, c >> 16 | d << 48, d >> 16]);
        (self & above).len() + self.map(|word| word & word >> 1 & !HIGHEST_OF_LANES).len()
    }

    /// Whether every member can be reached from every other by steps across edges, without leaving the
    /// set.
    #[inline(always)]
    pub(super) fn is_connected(self) -> bool {
        let mut reached = self.first().map_or(Self::NONE, Self::of);
        loop {
            let next = (reached.neighbours() & self) - reached;
            if next.is_empty() {
                return reached == self;
            }
            reached |= next;
        }
    }
}

macro_rules! set_operators {
    ($($name:ident $method:ident $($assign:ident $assign_method:ident)? = $join:expr;)*) => {$(
        impl $name for Cells {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, $join)
            }
        }

        $(impl $assign for Cells {
            #[inline(always)]
            fn $assign_method(&mut self, other: Self) {
                *self = self.$method(other);
            }
        })?
    )*};
}

set_operators! {
    BitAnd bitand BitAndAssign bitand_assign = |a, b| a & b;
    BitOr bitor BitOrAssign bitor_assign = |a, b| a | b;
    BitXor bitxor = |a, b| a ^ b;
    Sub sub SubAssign sub_assign = |a, b| a & !b;
}

impl FromIterator<Cell> for Cells {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        cells.into_iter().fold(Self::NONE, |set, cell| set | Self::of(cell))
    }
}

impl IntoIterator for Cells {
    type Item = Cell;
    type IntoIter = Members;

    #[inline(always)]
    fn into_iter(self) -> Members {
        let [a, b, c, d] = self.0;
        let later = u8::from(a != 0) | u8::from(b != 0) << 1 | u8::from(c != 0) << 2 | u8::from(d != 0) << 3;
        Members { words: self.0, later, word: 0, start: 0 }
    }
}

/// The members of a set, in reading order.
#[derive(Debug, Clone)]
pub(super) struct Members {
    words: [u64; 4],
    /// A bit for each word that has members and has not been started.
    later: u8,
    /// The members of the current word that have not been returned yet.
    word: u64,
    /// The number of the current word's first cell.
    start: u8,
}

impl Iterator for Members {
    type Item = Cell;

    #[inline(always)]
    fn next(&mut self) -> Option<Cell> {
        if self.word == 0 {
            let at = bits(self.later).next()? & 3;
            self.word = self.words[at];
            self.start = at as u8 * 64;
            self.later &= self.later - 1;
        }
        let cell = Cell(self.start + self.word.trailing_zeros() as u8);
        self.word &= self.word - 1;
        Some(cell)
    }
}
