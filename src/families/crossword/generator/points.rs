//! Sets of the cells on which numbers can stand.
//!
//! Numbers stand only in every second row and column of a grid, with the signs between them. Those cells
//! form the *lattice*, and each is a *point*. A set of points has one bit for each. One 64-bit word holds a
//! lattice of 8 by 8, which is a grid of 16 by 16. Four words hold a lattice of 16 by 16.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use crate::base::rng::Rng;

/// Bit `row * STRIDE + column` stands for a point.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Points<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Points<WORDS> {
    /// The points in a row of the lattice.
    pub(super) const STRIDE: u32 = (64 * WORDS as u32).isqrt();
    pub(super) const EMPTY: Self = Self([0; WORDS]);

    #[inline]
    pub(super) fn single(point: u32) -> Self {
        debug_assert!(point < 64 * WORDS as u32);
        Self(std::array::from_fn(|word| u64::from(WORDS == 1 || point / 64 == word as u32) << (point % 64)))
    }

    /// The points of the top left `rows` by `columns`.
    pub(super) fn rectangle(rows: u32, columns: u32) -> Self {
        debug_assert!(rows <= Self::STRIDE && columns <= Self::STRIDE);
        let mut row = Self::EMPTY;
        row.0[0] = (1 << columns) - 1;
        (0..rows).fold(Self::EMPTY, |above, _| above.forward(Self::STRIDE) | row)
    }

    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    #[inline]
    pub(super) fn contains(self, point: u32) -> bool {
        !(self & Self::single(point)).is_empty()
    }

    #[inline]
    pub(super) fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// Adds `step` to every point: 1 moves the set to the right, and [`STRIDE`](Self::STRIDE) moves it down.
    #[inline]
    pub(super) fn forward(self, step: u32) -> Self {
        debug_assert!((1..64).contains(&step));
        Self(std::array::from_fn(|word| {
            self.0[word] << step | if word > 0 { self.0[word - 1] >> (64 - step) } else { 0 }
        }))
    }

    /// Subtracts `step` from every point.
    #[inline]
    pub(super) fn back(self, step: u32) -> Self {
        debug_assert!((1..64).contains(&step));
        Self(std::array::from_fn(|word| {
            self.0[word] >> step | self.0.get(word + 1).map_or(0, |next| next << (64 - step))
        }))
    }

    /// The points in reading order.
    #[inline]
    pub(super) fn iter(mut self) -> impl Iterator<Item = u32> {
        std::iter::from_fn(move || {
            let word = self.0.iter().position(|&bits| bits != 0)?;
            let bit = self.0[word].trailing_zeros();
            self.0[word] &= self.0[word] - 1;
            Some(64 * word as u32 + bit)
        })
    }

    /// One of its points, each with the same chance.
    #[inline]
    pub(super) fn pick(self, rng: &mut Rng) -> Option<u32> {
        let mut rank = rng.below(self.count());
        for (word, bits) in (0..).zip(self.0) {
            if rank < bits.count_ones() {
                return Some(64 * word + nth_bit(bits, rank));
            }
            rank -= bits.count_ones();
        }
        None
    }
}

/// The position of the set bit that has `rank` set bits below it. Each round clears up to four low bits
/// without a branch, and most sets are small enough for one round.
#[inline]
fn nth_bit(mut bits: u64, mut rank: u32) -> u32 {
    debug_assert!(rank < bits.count_ones());
    loop {
        for skipped in 0..4 {
            bits &= bits.wrapping_sub(u64::from(skipped < rank));
        }
        if rank <= 4 {
            return bits.trailing_zeros();
        }
        rank -= 4;
    }
}

macro_rules! word_by_word {
    ($($operation:ident $method:ident),*) => {$(
        impl<const WORDS: usize> $operation for Points<WORDS> {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(std::array::from_fn(|word| self.0[word].$method(other.0[word])))
            }
        }
    )*};
}
word_by_word!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<const WORDS: usize> Not for Points<WORDS> {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}
