//! Cells, houses and sets of cells, in the bit layout of the bands.

use super::set_operations::{Members, set_operations};
use super::small_set::SmallSet;
use crate::base::vectors::{Half, Vector};
use crate::families::sudoku::{Cell, House, Shape};

/// A cell, identified by the number of its bit in a [`CellSet`]. These numbers sort in reading order.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::families::sudoku) struct CellId(u8);

/// A house, identified by a number: the boxes are 0 to 8, the rows 9 to 17 and the columns 18 to 26.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::families::sudoku) struct HouseId(u8);

/// A set of cells.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::families::sudoku) struct CellSet(pub u128);

/// The length of a table with an entry for each [`CellId`]. It is a power of two, so that `index %
/// CELL_IDS` is one instruction and removes the bounds check.
pub(in crate::families::sudoku) const CELL_IDS: usize = 128;

/// Lookup tables that say which cells and houses belong together.
struct HouseTables {
    /// The cells of each house, as a list.
    members: [[CellId; 9]; 32],
    /// The cells of each house, as a set.
    house_cells: [CellSet; 32],
    /// The box, row and column of each cell.
    houses: [[HouseId; 3]; CELL_IDS],
    /// The other cells that share a house with each cell.
    peers: [CellSet; CELL_IDS],
}

static HOUSE_TABLES: HouseTables = {
    let mut all = HouseTables {
        members: [[CellId(0); 9]; 32],
        house_cells: [CellSet::NONE; 32],
        houses: [[HouseId(0); 3]; CELL_IDS],
        peers: [CellSet::NONE; CELL_IDS],
    };
    let mut index = 0;
    while index < 3 * 81 {
        let kind = index / 81;
        let number = index / 9 % 9;
        let place = index % 9;
        let cell = match kind {
            0 => CellId::at(number / 3 * 3 + place / 3, number % 3 * 3 + place % 3),
            1 => CellId::at(number, place),
            _ => CellId::at(place, number),
        };
        all.members[index / 9][place] = cell;
        all.house_cells[index / 9].0 |= 1 << cell.0;
        all.houses[cell.index()][kind] = HouseId((index / 9) as u8);
        index += 1;
    }
    // The houses are complete here, so a second pass can join them into each cell's peers.
    while index > 0 {
        index -= 1;
        let cell = all.members[index / 9][index % 9];
        all.peers[cell.index()].0 |= all.house_cells[index / 9].0 & !(1 << cell.0);
    }
    all
};

impl CellId {
    pub const fn at(row: usize, column: usize) -> Self {
        debug_assert!(row < 9 && column < 9);
        Self((row / 3 * 32 + row % 3 * 10 + column) as u8)
    }

    /// The place in the layout of a cell in a grid of this shape.
    pub const fn of(cell: Cell, shape: Shape) -> Self {
        let height = shape.box_height();
        let width = shape.box_width();
        Self::at(
            cell.row() / height * 3 + cell.row() % height,
            cell.column() / width * 3 + cell.column() % width,
        )
    }

    /// The cell of a 9×9 grid with this number in reading order.
    pub const fn nth(number: usize) -> Self {
        Self::at(number / 9, number % 9)
    }

    /// The inverse of [`index`](Self::index).
    pub const fn of_bit(index: u8) -> Self {
        Self(index)
    }

    /// The inverse of [`of`](Self::of).
    pub fn in_shape(self, shape: Shape) -> Cell {
        let (row, column) = (self.row().number(), self.column().number());
        Cell::at(row / 3 * shape.box_height() + row % 3, column / 3 * shape.box_width() + column % 3)
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize % CELL_IDS
    }

    /// Its box, row and column.
    pub fn houses(self) -> [HouseId; 3] {
        HOUSE_TABLES.houses[self.index()]
    }

    pub fn block(self) -> HouseId {
        self.houses()[0]
    }

    pub fn row(self) -> HouseId {
        self.houses()[1]
    }

    pub fn column(self) -> HouseId {
        self.houses()[2]
    }

    /// Its *peers*: the other cells of its three houses. A cell is said to *see* its peers.
    #[inline]
    pub fn peers(self) -> CellSet {
        HOUSE_TABLES.peers[self.index()]
    }

    /// The set of just this cell.
    #[inline]
    pub fn as_set(self) -> CellSet {
        CellSet(1 << self.index())
    }
}

impl HouseId {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..27).map(Self)
    }

    /// The houses whose [`index`](Self::index) is a bit of `set`.
    pub fn among(set: u32) -> impl Iterator<Item = Self> {
        CellSet(set.into()).into_iter().map(|bit| Self(bit.0))
    }

    pub fn row(number: usize) -> Self {
        Self(9 + number as u8)
    }

    pub fn column(number: usize) -> Self {
        Self(18 + number as u8)
    }

    pub fn index(self) -> usize {
        usize::from(self.0) % 32
    }

    /// Its number among the houses of its kind.
    pub fn number(self) -> usize {
        self.index() % 9
    }

    /// 0 for a box, 1 for a row and 2 for a column. This is its place in [`CellId::houses`].
    pub fn kind(self) -> usize {
        self.index() / 9
    }

    pub fn is_box(self) -> bool {
        self.0 < 9
    }

    pub fn cells(self) -> CellSet {
        HOUSE_TABLES.house_cells[self.index()]
    }

    /// Its cells in reading order.
    pub fn members(self) -> &'static [CellId; 9] {
        &HOUSE_TABLES.members[self.index()]
    }

    /// The cells at these places of [`members`](Self::members).
    pub fn cells_at(self, places: SmallSet) -> CellSet {
        places.into_iter().map(|place| self.members()[place]).collect()
    }

    /// The same house as the public API numbers it in a grid of this shape.
    pub fn in_shape(self, shape: Shape) -> House {
        let [row, column, block] = shape.houses_of(self.members()[0].in_shape(shape));
        [block, row, column][self.kind()]
    }
}

impl CellSet {
    pub const NONE: Self = Self(0);
    /// Every bit, including those that stand for no cell. Use it only to start an intersection.
    pub const ALL: Self = Self(!0);

    #[inline]
    pub const fn from_half([top, middle, low, spare]: Half) -> Self {
        Self(top as u128 | (middle as u128) << 32 | (low as u128) << 64 | (spare as u128) << 96)
    }

    #[inline]
    pub const fn to_half(self) -> Half {
        [self.0 as u32, (self.0 >> 32) as u32, (self.0 >> 64) as u32, (self.0 >> 96) as u32]
    }

    /// A vector that has this set in each half.
    #[inline(always)]
    pub fn repeated<V: Vector>(self) -> V {
        V::repeat(self.to_half())
    }

    /// The cells that a grid of this shape has.
    pub const fn of(shape: Shape) -> Self {
        let mut cells = 0;
        let mut index = 0;
        while index < shape.cell_count() {
            cells |= 1 << CellId::of(shape.cell_at(index), shape).0;
            index += 1;
        }
        Self(cells)
    }

    pub fn has(self, cell: CellId) -> bool {
        self.0 >> cell.index() & 1 != 0
    }

    /// Whether the two sets have a cell in common.
    #[inline]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    pub fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    #[inline]
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The first cell of a set that is not empty.
    #[inline]
    pub fn first(self) -> CellId {
        debug_assert!(!self.is_empty());
        CellId(self.0.trailing_zeros() as u8)
    }

    /// The member of a set that has exactly one.
    pub fn only(self) -> Option<CellId> {
        (!self.is_empty() && !self.has_several()).then(|| self.first())
    }

    /// The cells that come after `cell` in reading order.
    pub fn after(self, cell: CellId) -> Self {
        Self(self.0 & !1 << cell.index())
    }

    /// The cells that see every one of these.
    pub fn common_peers(self) -> Self {
        self.into_iter().fold(Self::ALL, |common, cell| common & cell.peers())
    }

    /// The cells that see at least one of these.
    pub fn any_peers(self) -> Self {
        self.into_iter().fold(Self::NONE, |all, cell| all | cell.peers())
    }

    /// The houses that contain all cells of a set that is not empty.
    pub fn shared_houses(self) -> impl Iterator<Item = HouseId> {
        self.first().houses().into_iter().filter(move |house| self.is_within(house.cells()))
    }
}

set_operations!(CellSet of CellId, CellId::as_set);
