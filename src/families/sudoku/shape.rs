//! The sizes of grid, and the cells, digits and houses in them.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::families::sudoku_shared::{HouseKind, HouseName, Place};

/// The size of a grid and of its boxes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Shape {
    /// 4×4, with boxes of 2×2.
    Four,
    /// 6×6, with boxes two rows high and three columns wide.
    Six,
    /// 9×9, with boxes of 3×3.
    #[default]
    Nine,
}

impl Shape {
    pub(crate) const ALL: [Self; 3] = [Self::Four, Self::Six, Self::Nine];

    /// The shape with `size` rows.
    pub fn from_size(size: usize) -> Option<Self> {
        Self::ALL.into_iter().find(|shape| shape.size() == size)
    }

    /// The shape with `count` cells.
    pub fn from_cell_count(count: usize) -> Option<Self> {
        Self::ALL.into_iter().find(|shape| shape.cell_count() == count)
    }

    /// The number of rows, of columns, of boxes and of digits.
    pub const fn size(self) -> usize {
        self.box_height() * self.box_width()
    }

    /// The number of cells.
    pub const fn cell_count(self) -> usize {
        self.size() * self.size()
    }

    /// The rows of one box.
    pub const fn box_height(self) -> usize {
        match self {
            Self::Four | Self::Six => 2,
            Self::Nine => 3,
        }
    }

    /// The columns of one box.
    pub const fn box_width(self) -> usize {
        match self {
            Self::Four => 2,
            Self::Six | Self::Nine => 3,
        }
    }

    /// The box that holds a row and column. All three count from 0, boxes in reading order.
    pub(crate) const fn box_at(self, row: usize, column: usize) -> usize {
        row / self.box_height() * self.box_height() + column / self.box_width()
    }

    /// Every cell in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.cell_count()).map(move |index| self.cell_at(index))
    }

    /// Every digit, ascending.
    pub fn digits(self) -> impl Iterator<Item = Digit> {
        (0..self.size()).map(Digit::from_index)
    }

    /// Whether the cell lies inside a grid of this shape.
    pub fn contains(self, cell: Cell) -> bool {
        cell.row() < self.size() && cell.column() < self.size()
    }

    /// The cell at a place in reading order, which is below [`cell_count`](Self::cell_count).
    pub(crate) const fn cell_at(self, index: usize) -> Cell {
        Cell::at(index / self.size(), index % self.size())
    }

    /// The place in reading order of a cell that the shape contains.
    pub(crate) const fn index_of(self, cell: Cell) -> usize {
        cell.row() * self.size() + cell.column()
    }

    /// The row, the column and the box of a cell that the shape contains.
    pub(crate) const fn houses_of(self, cell: Cell) -> [House; 3] {
        let block = self.box_at(cell.row(), cell.column());
        [House::Row(cell.row), House::Column(cell.column), House::Box(block as u8)]
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{0}×{0}", self.size())
    }
}

/// A place in a grid. It prints as `r1c5`, counting from 1, and sorts in reading order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    row: u8,
    column: u8,
}

impl Cell {
    /// The cell in a row and column, both from 0 to 8.
    pub const fn new(row: usize, column: usize) -> Option<Self> {
        if row < 9 && column < 9 { Some(Self::at(row, column)) } else { None }
    }

    pub(crate) const fn at(row: usize, column: usize) -> Self {
        debug_assert!(row < 9 && column < 9);
        Self { row: row as u8, column: column as u8 }
    }

    /// Reads a name such as `r1c5`, in either case.
    pub fn from_name(name: &str) -> Option<Self> {
        match *name.as_bytes() {
            [b'r' | b'R', row @ b'1'..=b'9', b'c' | b'C', column @ b'1'..=b'9'] => {
                Some(Self { row: row - b'1', column: column - b'1' })
            }
            _ => None,
        }
    }

    /// The row, from 0.
    pub const fn row(self) -> usize {
        self.row as usize
    }

    /// The column, from 0.
    pub const fn column(self) -> usize {
        self.column as usize
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row + 1, self.column + 1)
    }
}

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl From<Cell> for Place {
    fn from(cell: Cell) -> Self {
        Self { row: cell.row(), column: cell.column() }
    }
}

/// A digit from 1 to 9.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Digit(u8);

impl Digit {
    /// The digit with this value, if that is from 1 to 9.
    pub const fn new(value: u8) -> Option<Self> {
        if matches!(value, 1..=9) { Some(Self(value)) } else { None }
    }

    /// The value, from 1 to 9.
    pub const fn get(self) -> u8 {
        self.0
    }

    pub(crate) const fn from_index(index: usize) -> Self {
        debug_assert!(index < 9);
        Self(index as u8 + 1)
    }

    /// The digit as an index from 0.
    pub(crate) const fn index(self) -> usize {
        self.0 as usize - 1
    }
}

impl fmt::Display for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A group of cells that holds every digit once. Its number counts from 0, and prints from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum House {
    /// A row, from the top.
    Row(u8),
    /// A column, from the left.
    Column(u8),
    /// A box, in reading order.
    Box(u8),
}

impl House {
    pub(crate) fn name_and_number(self) -> (&'static str, u16) {
        match self {
            Self::Row(index) => ("row", u16::from(index) + 1),
            Self::Column(index) => ("column", u16::from(index) + 1),
            Self::Box(index) => ("box", u16::from(index) + 1),
        }
    }
}

impl From<House> for HouseName {
    fn from(house: House) -> Self {
        let (kind, index) = match house {
            House::Row(index) => (HouseKind::Row, index),
            House::Column(index) => (HouseKind::Column, index),
            House::Box(index) => (HouseKind::Box, index),
        };
        Self { kind, index: index.into() }
    }
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, number) = self.name_and_number();
        write!(f, "{name} {number}")
    }
}

/// Writes `r1`, `c5` or `b9`, to match the names of cells.
impl Serialize for House {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (name, number) = self.name_and_number();
        serializer.collect_str(&format_args!("{}{number}", &name[..1]))
    }
}
