//! One bit for each of 256 games that are played at once.

use std::array::from_fn;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not};
use std::sync::LazyLock;

use crate::base::rng::Rng;

pub(super) const LANES: usize = 256;
pub(super) const WORDS: usize = LANES / 64;

/// A set of lanes. Its operators compile to one AVX2 instruction, or to two of SSE2 or NEON.
#[derive(Debug, Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Lanes(pub [u64; WORDS]);

impl Lanes {
    pub(super) const NONE: Self = Self([0; WORDS]);

    #[inline(always)]
    pub(super) fn all_if(condition: bool) -> Self {
        Self([if condition { u64::MAX } else { 0 }; WORDS])
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, lane: usize) {
        self.0[lane / 64] |= 1 << (lane % 64);
    }

    #[inline(always)]
    pub(super) fn contains(&self, lane: usize) -> bool {
        self.0[lane / 64] >> (lane % 64) & 1 == 1
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub(super) fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    pub(super) fn first(self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(word * 64 + self.0[word].trailing_zeros() as usize)
    }
}

impl BitAnd for Lanes {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitOr for Lanes {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl Not for Lanes {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(from_fn(|word| !self.0[word]))
    }
}

impl BitAndAssign for Lanes {
    #[inline(always)]
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl BitOrAssign for Lanes {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

/// Few enough to stay in the first-level cache.
const THROWS: usize = 128;

/// Throws a three-sided die in every lane, for the price of one random number.
pub(super) struct Dice([[Lanes; 3]; THROWS]);

impl Dice {
    pub(super) fn get() -> &'static Self {
        static DICE: LazyLock<Dice> = LazyLock::new(|| {
            let mut rng = Rng::from_bytes(b"mahjong dice");
            let mut throws = [[Lanes::NONE; 3]; THROWS];
            for lane in 0..LANES {
                let mut sides: [usize; THROWS] = from_fn(|throw| (throw + lane) % 3);
                rng.shuffle(&mut sides);
                for (throw, side) in throws.iter_mut().zip(sides) {
                    throw[side].insert(lane);
                }
            }
            Dice(throws)
        });
        &DICE
    }

    /// For each side, the lanes in which it came up.
    #[inline(always)]
    pub(super) fn throw(&self, rng: &mut Rng) -> &[Lanes; 3] {
        &self.0[rng.next_u64() as usize % THROWS]
    }
}
