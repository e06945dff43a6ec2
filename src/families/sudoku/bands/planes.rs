//! A set of cells for each digit, in memory and in vectors.

use super::cells::{Cells, Nine, Spot};
use super::{BAND, FIRST_ROW};
use crate::base::vectors::{Half, Vector};

/// The sets of all digits, which count from 0 here. The tenth fills the last vector, and stays empty.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(32))]
pub(in crate::families::sudoku) struct Planes([Half; 10]);

/// [`Planes`] in vectors. Those past [`vector_count`] are the constant 0, so code may treat all nine
/// alike, and the compiler drops the work on them.
pub(in crate::families::sudoku) type Stack<V> = [V; 9];

/// How many vectors hold nine digits.
#[inline(always)]
pub(in crate::families::sudoku) const fn vector_count<V: Vector>() -> usize {
    9_usize.div_ceil(V::HALVES)
}

/// The [`Stack`] of `$value` for each `$index`. A closure might not be inlined, and would then lose
/// the CPU features of its caller.
macro_rules! per_vector {
    ($V:ty, $index:ident => $value:expr) => {
        per_vector!($V, $index => $value; 0 1 2 3 4 5 6 7 8)
    };
    ($V:ty, $index:ident => $value:expr; $($each:literal)*) => {
        [$(if const { $each < $crate::families::sudoku::bands::vector_count::<$V>() } {
            let $index: usize = $each;
            $value
        } else {
            <$V>::zero()
        }),*]
    };
}
pub(in crate::families::sudoku) use per_vector;

impl Planes {
    /// Each digit's own number in all lanes, to compare with.
    pub const NUMBERS: Self = {
        let (mut numbers, mut digit) = ([[0; 4]; 10], 0);
        while digit < 10 {
            numbers[digit] = [digit as u32; 4];
            digit += 1;
        }
        Self(numbers)
    };

    /// These `cells` for each of the first `digits`.
    pub const fn filled(digits: usize, cells: Cells) -> Self {
        let (mut planes, mut digit) = ([[0; 4]; 10], 0);
        while digit < digits {
            planes[digit] = cells.to_half();
            digit += 1;
        }
        Self(planes)
    }

    /// Where each digit stands among the `values` of a 9×9 grid, and where a value is 0.
    #[inline(always)]
    pub fn read<V: Vector>(values: &[u8; 81]) -> (Stack<V>, V) {
        let bits: [V; 4] =
            [value_bit(values, 0), value_bit(values, 1), value_bit(values, 2), value_bit(values, 3)];
        let grid = V::repeat([BAND, BAND, BAND, 0]);
        let planes = per_vector!(V, index => {
            // A digit has the cells that agree with its value in all four bits.
            let (value, mut cells) = (Self::NUMBERS.vector::<V>(index) + V::splat(1), grid);
            // An iterator would be a call of the standard library, which may lose the CPU's features.
            #[allow(clippy::needless_range_loop)]
            for bit in 0..4 {
                cells = cells & (bits[bit] ^ value.masked(1 << bit).where_zero());
            }
            cells
        });
        (planes, grid & !(bits[0] | bits[1] | bits[2] | bits[3]))
    }

    /// The values of a solved grid.
    #[inline(always)]
    pub fn values(&self) -> [u8; 81] {
        let mut values = [0; 81];
        for (value, bands) in (1..=9).zip(&self.0) {
            for row in 0..9 {
                // The last column ends the count, which spares the check of the index.
                let column = (bands[row / 3] >> (row % 3 * 10) | 1 << 8).trailing_zeros();
                values[row * 9 + column as usize] = value;
            }
        }
        values
    }

    #[inline(always)]
    pub fn get(&self, digit: usize) -> Cells {
        Cells::from_half(self.0[digit])
    }

    #[inline(always)]
    pub fn band(&self, digit: usize, band: usize) -> u32 {
        self.0[digit][band]
    }

    #[inline(always)]
    pub fn set(&mut self, digit: usize, cells: Cells) {
        self.0[digit] = cells.to_half();
    }

    /// The digits whose set holds the cell.
    #[inline(always)]
    pub fn at(&self, spot: Spot) -> Nine {
        let (lane, bit, mut digits) = (spot.index() / 32, spot.index() % 32, 0);
        for digit in 0..9 {
            digits |= (self.0[digit][lane] >> bit & 1) << digit;
        }
        Nine(digits as u16)
    }

    /// The digits whose set is not empty.
    #[inline(always)]
    pub fn digits(&self) -> Nine {
        Nine((0..9).fold(0, |set, digit| set | u16::from(!self.get(digit).is_empty()) << digit))
    }

    #[inline(always)]
    pub fn vector<V: Vector>(&self, index: usize) -> V {
        V::load(&self.0[index * V::HALVES..])
    }

    #[inline(always)]
    pub fn set_vector<V: Vector>(&mut self, index: usize, cells: V) {
        cells.store(&mut self.0[index * V::HALVES..]);
    }

    #[inline(always)]
    pub fn load<V: Vector>(&self) -> Stack<V> {
        per_vector!(V, index => self.vector(index))
    }

    #[inline(always)]
    pub fn store<V: Vector>(stack: &Stack<V>) -> Self {
        let mut planes = Self([[0; 4]; 10]);
        let _ = per_vector!(V, index => {
            planes.set_vector(index, stack[index]);
            stack[index]
        });
        planes
    }
}

/// The cells whose value has this bit, in each half.
#[inline(always)]
fn value_bit<V: Vector>(values: &[u8; 81], bit: u32) -> V {
    // The bit moves to the top of its byte, where one instruction collects it from a band's 27 values.
    // The last band is read together with the five values before it, since none follow.
    let mut bands = [0; 4];
    for (band, start) in [0, 27, 49].into_iter().enumerate() {
        for half in (0..2).step_by(V::HALVES) {
            bands[band] |= (V::load(&values[start + 16 * half..]) << (7 - bit)).top_bits() << (16 * half);
        }
    }
    bands[2] >>= 5;
    let dense = V::repeat(bands);
    dense.masked(FIRST_ROW) | (dense << 1).masked(FIRST_ROW << 10) | (dense << 2).masked(FIRST_ROW << 20)
}

/// The cells that any digit has, in each half.
#[inline(always)]
pub(in crate::families::sudoku) fn union<V: Vector>(stack: &Stack<V>) -> V {
    at_least::<V, 1>(stack)[0]
}

/// The cells with at least one, two, … `N` digits, in each half.
#[inline(always)]
pub(in crate::families::sudoku) fn at_least<V: Vector, const N: usize>(stack: &Stack<V>) -> [V; N] {
    let mut counts = [V::zero(); N];
    for &cells in &stack[..vector_count::<V>()] {
        for more in (1..N).rev() {
            counts[more] = counts[more] | counts[more - 1] & cells;
        }
        counts[0] = counts[0] | cells;
    }
    // Each half has counted its own digits. A sum is reached in one half, or by parts of both.
    let mut sums = counts;
    for more in 0..N {
        sums[more] = counts[more] | counts[more].other_half();
        for own in 0..more {
            sums[more] = sums[more] | counts[own] & counts[more - own - 1].other_half();
        }
    }
    sums
}
