//! Cells, houses and sets of them.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub, SubAssign};

use crate::base::vectors::{Half, Vector};
use crate::families::sudoku::{Cell, House, Shape};

/// A cell, as the number of its bit. Spots sort in reading order.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::families::sudoku) struct Spot(u8);

/// A house: the boxes are 0 to 8, the rows 9 to 17 and the columns 18 to 26.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::families::sudoku) struct Unit(u8);

/// A set of cells.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::families::sudoku) struct Cells(pub u128);

/// A set of numbers below 9: digits less one, or places within a house.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::families::sudoku) struct Nine(pub u16);

/// The length of a table with an entry for each [`Spot`].
pub(in crate::families::sudoku) const SPOTS: usize = 128;

struct Geometry {
    members: [[Spot; 9]; 32],
    houses: [Cells; 32],
    units: [[Unit; 3]; SPOTS],
    peers: [Cells; SPOTS],
}

static GEOMETRY: Geometry = {
    let mut all = Geometry {
        members: [[Spot(0); 9]; 32],
        houses: [Cells::NONE; 32],
        units: [[Unit(0); 3]; SPOTS],
        peers: [Cells::NONE; SPOTS],
    };
    let mut index = 0;
    while index < 3 * 81 {
        let (kind, house, place) = (index / 81, index / 9 % 9, index % 9);
        let spot = match kind {
            0 => Spot::at(house / 3 * 3 + place / 3, house % 3 * 3 + place % 3),
            1 => Spot::at(house, place),
            _ => Spot::at(place, house),
        };
        all.members[index / 9][place] = spot;
        all.houses[index / 9].0 |= 1 << spot.0;
        all.units[spot.index()][kind] = Unit((index / 9) as u8);
        index += 1;
    }
    while index > 0 {
        index -= 1;
        let spot = all.members[index / 9][index % 9];
        all.peers[spot.index()].0 |= all.houses[index / 9].0 & !(1 << spot.0);
    }
    all
};

impl Spot {
    pub const fn at(row: usize, column: usize) -> Self {
        Self((row / 3 * 32 + row % 3 * 10 + column) as u8)
    }

    pub const fn of(cell: Cell, shape: Shape) -> Self {
        let (height, width) = (shape.box_height(), shape.box_width());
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

    pub fn cell(self, shape: Shape) -> Cell {
        let (row, column) = (self.row().number(), self.column().number());
        Cell::at(row / 3 * shape.box_height() + row % 3, column / 3 * shape.box_width() + column % 3)
    }

    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize % SPOTS
    }

    /// Its box, row and column.
    pub fn units(self) -> [Unit; 3] {
        GEOMETRY.units[self.index()]
    }

    pub fn block(self) -> Unit {
        self.units()[0]
    }

    pub fn row(self) -> Unit {
        self.units()[1]
    }

    pub fn column(self) -> Unit {
        self.units()[2]
    }

    /// The other cells of its three houses.
    #[inline(always)]
    pub fn peers(self) -> Cells {
        GEOMETRY.peers[self.index()]
    }

    #[inline(always)]
    pub fn alone(self) -> Cells {
        Cells(1 << self.index())
    }
}

impl Unit {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..27).map(Self)
    }

    /// The houses whose [`index`](Self::index) is a bit of `set`.
    pub fn among(set: u32) -> impl Iterator<Item = Self> {
        Cells(set.into()).into_iter().map(|bit| Self(bit.0))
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

    /// Its place in [`Spot::units`].
    pub fn kind(self) -> usize {
        self.index() / 9
    }

    pub fn is_box(self) -> bool {
        self.0 < 9
    }

    pub fn cells(self) -> Cells {
        GEOMETRY.houses[self.index()]
    }

    /// Its cells in reading order.
    pub fn members(self) -> &'static [Spot; 9] {
        &GEOMETRY.members[self.index()]
    }

    pub fn cells_at(self, places: Nine) -> Cells {
        places.into_iter().map(|place| self.members()[place]).collect()
    }

    pub fn house(self, shape: Shape) -> House {
        let [row, column, block] = shape.houses_of(self.members()[0].cell(shape));
        [block, row, column][self.kind()]
    }
}

impl Cells {
    pub const NONE: Self = Self(0);
    /// Every bit, for intersections to start from.
    pub const ALL: Self = Self(!0);

    #[inline(always)]
    pub const fn from_half([top, middle, low, spare]: Half) -> Self {
        Self(top as u128 | (middle as u128) << 32 | (low as u128) << 64 | (spare as u128) << 96)
    }

    #[inline(always)]
    pub const fn to_half(self) -> Half {
        [self.0 as u32, (self.0 >> 32) as u32, (self.0 >> 64) as u32, (self.0 >> 96) as u32]
    }

    /// The set in each half of a vector.
    #[inline(always)]
    pub fn repeated<V: Vector>(self) -> V {
        V::repeat(self.to_half())
    }

    /// The cells that a grid of this shape has.
    pub const fn of(shape: Shape) -> Self {
        let (mut cells, mut index) = (0, 0);
        while index < shape.cell_count() {
            cells |= 1 << Spot::of(shape.cell_at(index), shape).0;
            index += 1;
        }
        Self(cells)
    }

    pub fn has(self, spot: Spot) -> bool {
        self.0 >> spot.index() & 1 != 0
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    pub fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The first cell of a set that is not empty.
    #[inline(always)]
    pub fn first(self) -> Spot {
        Spot(self.0.trailing_zeros() as u8)
    }

    pub fn only(self) -> Option<Spot> {
        (!self.is_empty() && !self.has_several()).then(|| self.first())
    }

    /// The cells that come after `spot` in reading order.
    pub fn after(self, spot: Spot) -> Self {
        Self(self.0 & !1 << spot.index())
    }

    /// The cells that see every one of these.
    pub fn common_peers(self) -> Self {
        self.into_iter().fold(Self::ALL, |common, spot| common & spot.peers())
    }

    /// The cells that see at least one of these.
    pub fn any_peers(self) -> Self {
        self.into_iter().fold(Self::NONE, |all, spot| all | spot.peers())
    }

    /// The houses that hold all of a set that is not empty.
    pub fn shared_units(self) -> impl Iterator<Item = Unit> {
        self.first().units().into_iter().filter(move |unit| self.is_within(unit.cells()))
    }
}

impl Nine {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(0x1ff);

    pub fn single(number: usize) -> Self {
        Self(1 << number)
    }

    pub fn has(self, number: usize) -> bool {
        self.0 >> number & 1 != 0
    }

    /// By table, because the portable build has no instruction for it.
    pub fn len(self) -> usize {
        static COUNTS: [u8; 512] = {
            let (mut counts, mut set) = ([0; 512], 0usize);
            while set < 512 {
                counts[set] = set.count_ones() as u8;
                set += 1;
            }
            counts
        };
        usize::from(COUNTS[usize::from(self.0) % 512])
    }

    /// The two lowest members of a set that has as many.
    pub fn lowest_two(self) -> [usize; 2] {
        [self.first(), Self(self.0 & self.0.wrapping_sub(1)).first()]
    }

    /// The lowest member of a set that is not empty.
    pub fn first(self) -> usize {
        self.0.trailing_zeros() as usize
    }
}

/// The members of a set, ascending.
#[derive(Debug, Clone)]
pub(in crate::families::sudoku) struct Members<Set>(Set);

macro_rules! set_operations {
    ($set:ident of $member:ty, $single:path) => {
        impl $set {
            #[inline(always)]
            pub fn is_empty(self) -> bool {
                self.0 == 0
            }

            pub fn is_within(self, other: Self) -> bool {
                (self - other).is_empty()
            }
        }

        impl BitAnd for $set {
            type Output = Self;
            #[inline(always)]
            fn bitand(self, other: Self) -> Self {
                Self(self.0 & other.0)
            }
        }

        impl BitOr for $set {
            type Output = Self;
            #[inline(always)]
            fn bitor(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }

        impl Sub for $set {
            type Output = Self;
            #[inline(always)]
            fn sub(self, other: Self) -> Self {
                Self(self.0 & !other.0)
            }
        }

        impl BitOrAssign for $set {
            fn bitor_assign(&mut self, other: Self) {
                *self = *self | other;
            }
        }

        impl SubAssign for $set {
            #[inline(always)]
            fn sub_assign(&mut self, other: Self) {
                *self = *self - other;
            }
        }

        impl IntoIterator for $set {
            type Item = $member;
            type IntoIter = Members<Self>;
            fn into_iter(self) -> Members<Self> {
                Members(self)
            }
        }

        impl Iterator for Members<$set> {
            type Item = $member;
            fn next(&mut self) -> Option<$member> {
                let set = self.0;
                (!set.is_empty()).then(|| {
                    self.0 = $set(set.0 & (set.0 - 1));
                    set.first()
                })
            }
        }

        impl FromIterator<$member> for $set {
            fn from_iter<I: IntoIterator<Item = $member>>(members: I) -> Self {
                members.into_iter().fold(Self::NONE, |set, member| set | $single(member))
            }
        }
    };
}

set_operations!(Cells of Spot, Spot::alone);
set_operations!(Nine of usize, Nine::single);
