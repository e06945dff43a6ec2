//! A part of one layer that is the same on both sides of the board's middle.

use std::ops::Range;

/// The most tiles of a generated layout in each direction.
pub(in crate::families::mahjong) const MAX_SIDE: u32 = 24;
const ROWS: usize = 2 * MAX_SIDE as usize;

/// Cells of half a tile each. Only the right half is stored: bit `x` of a row is the cell `x` cells right of the middle.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Area([u32; ROWS]);

impl Area {
    pub(super) const EMPTY: Self = Self([0; ROWS]);

    /// A rectangle and its mirror image. What lies outside the board is left out.
    pub(super) fn block(columns: Range<i32>, rows: Range<i32>) -> Self {
        let mut area = Self::EMPTY;
        area.add(columns, rows);
        area
    }

    pub(super) fn add(&mut self, columns: Range<i32>, rows: Range<i32>) {
        let below = |column: i32| (1_u32 << column.clamp(0, MAX_SIDE as i32)) - 1;
        for row in rows.start.max(0)..rows.end.min(ROWS as i32) {
            self.0[row as usize] |= below(columns.end) & !below(columns.start);
        }
    }

    /// Itself and its image upside down, on a board with so many rows of cells.
    pub(super) fn above_and_below(mut self, rows: i32) -> Self {
        let upright = self.0;
        for (row, image) in self.0.iter_mut().zip(upright[..rows as usize].iter().rev()) {
            *row |= image;
        }
        self
    }

    pub(super) fn with(self, other: Self) -> Self {
        Self(std::array::from_fn(|row| self.0[row] | other.0[row]))
    }

    pub(super) fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|row| self.0[row] & !other.0[row]))
    }

    pub(super) fn meets(self, other: Self) -> bool {
        self.without(other) != self
    }

    /// The first row that has a cell.
    pub(super) fn top(&self) -> usize {
        self.0.iter().position(|&row| row != 0).unwrap_or(0)
    }

    /// What is left if every edge moves inwards: by `across` cells at the sides, and by `down` at the top and bottom.
    pub(super) fn inset(mut self, [across, down]: [usize; 2]) -> Self {
        for _ in 0..across {
            self.0 = self.0.map(|row| row & row >> 1 & (row << 1 | 1));
        }
        for _ in 0..down {
            let before = self.0;
            self.0 = [0; ROWS];
            for (row, around) in self.0[1..].iter_mut().zip(before.windows(3)) {
                *row = around[0] & around[1] & around[2];
            }
        }
        self
    }

    /// Lays rows of tiles into it, from the row `top` on, and returns the cells that they cover. `lay` gets the top
    /// left cell of each tile, with `x` counted from the middle.
    pub(super) fn tile(&self, top: usize, mut lay: impl FnMut(i32, usize)) -> Self {
        let mut covered = Self::EMPTY;
        for y in (top..ROWS - 1).step_by(2) {
            let mut left = self.0[y] & self.0[y + 1];
            while left != 0 {
                let start = left.trailing_zeros() as i32;
                let length = (left >> start).trailing_ones() as i32;
                left &= u32::MAX << (start + length);
                // A stretch that starts in the middle is one with its image, and so always has room for whole tiles.
                let end = if start == 0 { length } else { start + length / 2 * 2 };
                if start == 0 {
                    (-end..end).step_by(2).for_each(|x| lay(x, y));
                } else {
                    (start..end).step_by(2).flat_map(|x| [x, -x - 2]).for_each(|x| lay(x, y));
                }
                covered.add(start..end, y as i32..y as i32 + 2);
            }
        }
        covered
    }
}
