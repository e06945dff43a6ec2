//! A set of cells for each digit, in memory and in vectors.
//!
//! The set of one digit is its *plane*. The candidates of a cell are thus spread over nine planes, and a
//! question about them is answered for all cells at once. For example, [`at_least`] finds the naked
//! singles by going through the planes with two masks. For three cells and three digits:
//!
//! ```text
//!             cells    once    twice      twice |= once & plane, and then once |= plane
//! digit 1     1 1 0    1 1 0   0 0 0
//! digit 2     0 1 1    1 1 1   0 1 0
//! digit 3     0 1 1    1 1 1   0 1 1      only the first cell has exactly one candidate
//! ```

use super::cells::{CellId, CellSet};
use super::small_set::SmallSet;
use super::{BAND, FIRST_ROW};
use crate::base::vectors::{Half, Vector};

/// The planes of all digits, which count from 0 here. A tenth plane pads the last vector of 256 bits, and
/// is always empty.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(32))]
pub(in crate::families::sudoku) struct Planes([Half; 10]);

/// [`Planes`] loaded into vectors. The vectors from index [`vector_count`] on are the constant 0. So code
/// may treat all nine alike, and the compiler removes the work on the unused ones.
pub(in crate::families::sudoku) type PlaneVectors<V> = [V; 9];

/// How many vectors hold nine digits.
#[inline]
pub(in crate::families::sudoku) const fn vector_count<V: Vector>() -> usize {
    9_usize.div_ceil(V::HALVES)
}

/// Builds a [`PlaneVectors`] by evaluating `$value` for each `$index`. It is a macro because a closure
/// might not be inlined, and would then lose the CPU features of its caller.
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
    /// Each plane has its own index in all lanes. Comparing it with a digit selects that digit's plane.
    pub const NUMBERS: Self = {
        let mut numbers = [[0; 4]; 10];
        let mut digit = 0;
        while digit < 10 {
            numbers[digit] = [digit as u32; 4];
            digit += 1;
        }
        Self(numbers)
    };

    /// Planes in which the first `digits` digits have these `cells`, and the others have none.
    pub const fn filled(digits: usize, cells: CellSet) -> Self {
        let mut planes = [[0; 4]; 10];
        let mut digit = 0;
        while digit < digits {
            planes[digit] = cells.to_half();
            digit += 1;
        }
        Self(planes)
    }

    /// Turns the `values` of a 9×9 grid into the plane of each digit, and the set of the empty cells.
    #[inline(always)]
    pub fn read<V: Vector>(values: &[u8; 81]) -> (PlaneVectors<V>, V) {
        debug_assert!(values.iter().all(|&value| value <= 9));
        let bits: [V; 4] =
            [value_bit(values, 0), value_bit(values, 1), value_bit(values, 2), value_bit(values, 3)];
        let grid = V::repeat([BAND, BAND, BAND, 0]);
        let planes = per_vector!(V, index => {
            // A cell holds the digit if all four bits of its value agree with those of the digit.
            let value = Self::NUMBERS.vector::<V>(index) + V::splat(1);
            let mut cells = grid;
            // An iterator would be a call of the standard library, which may lose the CPU's features.
            #[allow(clippy::needless_range_loop)]
            for bit in 0..4 {
                cells = cells & (bits[bit] ^ value.masked(1 << bit).where_zero());
            }
            cells
        });
        (planes, grid & !(bits[0] | bits[1] | bits[2] | bits[3]))
    }

    /// The values of a solved grid, in reading order.
    #[inline(always)]
    pub fn values(&self) -> [u8; 81] {
        let mut values = [0; 81];
        for (value, bands) in (1..=9).zip(&self.0) {
            for row in 0..9 {
                // Setting the bit of the last column limits the count to 8, which lets the compiler drop
                // the bounds check below.
                let column = (bands[row / 3] >> (row % 3 * 10) | 1 << 8).trailing_zeros();
                values[row * 9 + column as usize] = value;
            }
        }
        debug_assert!(!values.contains(&0), "the grid is not solved");
        values
    }

    #[inline]
    pub fn get(&self, digit: usize) -> CellSet {
        CellSet::from_half(self.0[digit])
    }

    #[inline]
    pub fn band(&self, digit: usize, band: usize) -> u32 {
        self.0[digit][band]
    }

    #[inline]
    pub fn set(&mut self, digit: usize, cells: CellSet) {
        debug_assert!(digit < 9, "the tenth plane stays empty");
        self.0[digit] = cells.to_half();
    }

    /// The digits whose set holds the cell.
    #[inline(always)]
    pub fn at(&self, cell: CellId) -> SmallSet {
        let lane = cell.index() / 32;
        let bit = cell.index() % 32;
        let mut digits = 0;
        for digit in 0..9 {
            digits |= (self.0[digit][lane] >> bit & 1) << digit;
        }
        SmallSet(digits as u16)
    }

    /// The digits whose set is not empty.
    #[inline]
    pub fn digits(&self) -> SmallSet {
        SmallSet((0..9).fold(0, |set, digit| set | u16::from(!self.get(digit).is_empty()) << digit))
    }

    /// The plane, or the two planes, that make up the vector with this index.
    #[inline(always)]
    pub fn vector<V: Vector>(&self, index: usize) -> V {
        V::load(&self.0[index * V::HALVES..])
    }

    #[inline(always)]
    pub fn set_vector<V: Vector>(&mut self, index: usize, cells: V) {
        cells.store(&mut self.0[index * V::HALVES..]);
    }

    #[inline(always)]
    pub fn load<V: Vector>(&self) -> PlaneVectors<V> {
        per_vector!(V, index => self.vector(index))
    }

    #[inline(always)]
    pub fn store<V: Vector>(vectors: &PlaneVectors<V>) -> Self {
        let mut planes = Self([[0; 4]; 10]);
        let _ = per_vector!(V, index => {
            planes.set_vector(index, vectors[index]);
            vectors[index]
        });
        planes
    }
}

/// The cells whose value has this bit set. The result is the same in each half.
#[inline(always)]
fn value_bit<V: Vector>(values: &[u8; 81], bit: u32) -> V {
    // The shift moves the bit to the top of its byte, from where `top_bits` collects it for 32 values at
    // once. A band has 27 values. No values follow the last band, so it is read from five values earlier,
    // and these five are shifted out afterwards.
    let mut bands = [0; 4];
    for (band, start) in [0, 27, 49].into_iter().enumerate() {
        for half in (0..2).step_by(V::HALVES) {
            bands[band] |= (V::load(&values[start + 16 * half..]) << (7 - bit)).top_bits() << (16 * half);
        }
    }
    bands[2] >>= 5;
    // The rows still lie side by side, so the second and third move up to make room for the guard bits.
    let dense = V::repeat(bands);
    dense.masked(FIRST_ROW) | (dense << 1).masked(FIRST_ROW << 10) | (dense << 2).masked(FIRST_ROW << 20)
}

/// The cells that are in any plane. The result is the same in each half.
#[inline(always)]
pub(in crate::families::sudoku) fn union<V: Vector>(vectors: &PlaneVectors<V>) -> V {
    at_least::<V, 1>(vectors)[0]
}

/// The cells that are in at least one, at least two, … and at least `N` planes. The results are the same
/// in each half.
#[inline(always)]
pub(in crate::families::sudoku) fn at_least<V: Vector, const N: usize>(vectors: &PlaneVectors<V>) -> [V; N] {
    let mut counts = [V::zero(); N];
    for &cells in &vectors[..vector_count::<V>()] {
        for more in (1..N).rev() {
            counts[more] = counts[more] | counts[more - 1] & cells;
        }
        counts[0] = counts[0] | cells;
    }
    // Each half has counted only its own digits. A cell has at least three digits, for example, if one
    // half has counted three, or if one half has counted one and the other half two.
    let mut sums = counts;
    for more in 0..N {
        sums[more] = counts[more] | counts[more].other_half();
        for own in 0..more {
            sums[more] = sums[more] | counts[own] & counts[more - own - 1].other_half();
        }
    }
    sums
}
