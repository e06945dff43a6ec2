//! Sets of a grid's cells.

use std::ops::{BitAnd, Not};

use crate::families::crossword::level::MAX_SIDE;

/// A row and a column, from 0.
pub(in crate::families::crossword) type Cell = (u32, u32);

/// A word for each row, with a bit for each column.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::families::crossword) struct Cells([u32; MAX_SIDE]);

impl Cells {
    /// A cell beyond the largest grid is in no set.
    pub(in crate::families::crossword) fn contains(&self, (row, column): Cell) -> bool {
        self.0.get(row as usize).is_some_and(|word| word.unbounded_shr(column) & 1 == 1)
    }

    pub(in crate::families::crossword) fn insert(&mut self, (row, column): Cell) {
        self.0[row as usize] |= 1 << column;
    }

    pub(in crate::families::crossword) fn count(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// The cells in reading order.
    pub(in crate::families::crossword) fn iter(self) -> impl Iterator<Item = Cell> + Clone {
        let rows = (0..).zip(self.0).filter(|&(_, word)| word != 0);
        rows.flat_map(|(row, word)| {
            (0..u32::BITS).filter(move |column| word >> column & 1 == 1).map(move |column| (row, column))
        })
    }

    /// The cells with their eight neighbours.
    pub(super) fn grown(self) -> Self {
        let wider = self.0.map(|word| word | word << 1 | word >> 1);
        let row = |row: usize| wider.get(row).copied().unwrap_or(0);
        Self(std::array::from_fn(|at| row(at.wrapping_sub(1)) | row(at) | row(at + 1)))
    }

    /// The cells that can be walked to from `start` without leaving the set, the nearest first. A walk may
    /// be diagonal.
    pub(super) fn walk_from(self, start: Cell) -> Vec<Cell> {
        let mut walk = vec![start];
        let mut reached = Self::from_iter([start]);
        loop {
            let next = reached.grown() & self;
            if next == reached {
                return walk;
            }
            walk.extend((next & !reached).iter());
            reached = next;
        }
    }
}

impl FromIterator<Cell> for Cells {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::default();
        for cell in cells {
            set.insert(cell);
        }
        set
    }
}

impl BitAnd for Cells {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|row| self.0[row] & other.0[row]))
    }
}

impl Not for Cells {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}
