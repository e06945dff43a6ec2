//! Sets of lattice points: the cells in every second row and column, where numbers can stand.
//!
//! One word holds a lattice of 8 by 8, which is a grid of 16 by 16. Four hold 16 by 16.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use crate::base::rng::Rng;

/// Bit `row * STRIDE + column` stands for a point.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Points<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Points<WORDS> {
    pub(super) const STRIDE: u32 = (64 * WORDS as u32).isqrt();
    pub(super) const EMPTY: Self = Self([0; WORDS]);

    #[inline(always)]
    pub(super) fn single(point: u32) -> Self {
        Self(std::array::from_fn(|word| u64::from(WORDS == 1 || point / 64 == word as u32) << (point % 64)))
    }

    /// The points of the top left `rows` by `columns`.
    pub(super) fn rectangle(rows: u32, columns: u32) -> Self {
        let mut row = Self::EMPTY;
        row.0[0] = (1 << columns) - 1;
        (0..rows).fold(Self::EMPTY, |above, _| above.forward(Self::STRIDE) | row)
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    #[inline(always)]
    pub(super) fn contains(self, point: u32) -> bool {
        !(self & Self::single(point)).is_empty()
    }

    #[inline(always)]
    pub(super) fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// Moves every point on by a `step` from 1 to 63.
    #[inline(always)]
    pub(super) fn forward(self, step: u32) -> Self {
        Self(std::array::from_fn(|word| {
            self.0[word] << step | if word > 0 { self.0[word - 1] >> (64 - step) } else { 0 }
        }))
    }

    /// Moves every point back by a `step` from 1 to 63.
    #[inline(always)]
    pub(super) fn back(self, step: u32) -> Self {
        Self(std::array::from_fn(|word| {
            self.0[word] >> step | self.0.get(word + 1).map_or(0, |next| next << (64 - step))
        }))
    }

    /// The points in reading order.
    #[inline(always)]
    pub(super) fn iter(mut self) -> impl Iterator<Item = u32> {
        std::iter::from_fn(move || {
            let word = self.0.iter().position(|&bits| bits != 0)?;
            let bit = self.0[word].trailing_zeros();
            self.0[word] &= self.0[word] - 1;
            Some(64 * word as u32 + bit)
        })
    }

    /// Any of its points, each as likely.
    #[inline(always)]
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

/// The position of the set bit that has `rank` set bits below it. Most sets are small, and take no branch.
#[inline(always)]
fn nth_bit(mut bits: u64, mut rank: u32) -> u32 {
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

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(std::array::from_fn(|word| self.0[word].$method(other.0[word])))
            }
        }
    )*};
}
word_by_word!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<const WORDS: usize> Not for Points<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn picking_is_counting_through_the_points() {
        let mut rng = Rng::from_bytes(b"points");
        for sparseness in (0..2000).map(|round| round % 10) {
            let points = Points([(); 4].map(|()| (0..sparseness).fold(!0, |bits, _| bits & rng.next_u64())));
            let plain = points.iter().nth(rng.clone().below(points.count()) as usize);
            assert_eq!(points.pick(&mut rng), plain);
        }
    }
}
