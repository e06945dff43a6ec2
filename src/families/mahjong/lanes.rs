//! Plays 256 games at once, with one bit for each.
//!
//! Each game is a *lane*. Whatever is true or false in a game, such as "this tile is still there", is stored
//! for all games as a set of 256 bits. One bitwise operation then applies a rule to every game. With four
//! lanes instead of 256:
//!
//! ```text
//! the tile is there           1 1 1 0
//! a tile lies above it        1 0 0 0
//! a tile lies at its left     1 1 1 0
//! a tile lies at its right    0 1 0 0
//!
//! blocked = above | left & right    1 1 0 0
//! free    = there & !blocked        0 0 1 0     only in the third game
//! ```
//!
//! The games differ because [`Dice`] gives each lane its own random choices.
//!
//! Functions that handle vectors must be inlined into `with_vectors!`, or they are compiled without its CPU
//! features. That is the reason for the forced inlines here and in the files that use this one.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor, Not};
use std::sync::LazyLock;

use crate::base::rng::Rng;
use crate::base::vectors::Vector;

pub(super) const LANES: usize = 256;
pub(super) const WORDS: usize = LANES / 64;

/// A set of lanes in memory.
#[derive(Debug, Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Lanes(pub [u64; WORDS]);

impl Lanes {
    pub(super) const NONE: Self = Self([0; WORDS]);

    pub(super) fn all_if(condition: bool) -> Self {
        Self([if condition { u64::MAX } else { 0 }; WORDS])
    }

    pub(super) fn insert(&mut self, lane: usize) {
        self.0[lane / 64] |= 1 << (lane % 64);
    }

    pub(super) fn contains(&self, lane: usize) -> bool {
        self.0[lane / 64] >> (lane % 64) & 1 == 1
    }

    #[inline(always)]
    pub(super) fn load<V: Vector>(&self) -> LaneVectors<V> {
        LaneVectors::load(&self.0)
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

/// A set of lanes in vector registers. It takes two 128-bit vectors or one of 256 bits. In the latter case
/// the second field stays 0, and the compiler removes it.
#[derive(Clone, Copy)]
pub(super) struct LaneVectors<V>(V, V);

impl<V: Vector> LaneVectors<V> {
    #[inline(always)]
    pub(super) fn none() -> Self {
        Self(V::zero(), V::zero())
    }

    #[inline(always)]
    pub(super) fn all_if(condition: bool) -> Self {
        let lanes = V::splat(u32::from(condition).wrapping_neg());
        Self(lanes, if V::HALVES == 1 { lanes } else { V::zero() })
    }

    #[inline(always)]
    pub(super) fn load(words: &[u64]) -> Self {
        Self(V::load(words), if V::HALVES == 1 { V::load(&words[WORDS / 2..]) } else { V::zero() })
    }

    #[inline(always)]
    pub(super) fn store(self, words: &mut [u64]) {
        self.0.store(words);
        if V::HALVES == 1 {
            self.1.store(&mut words[WORDS / 2..]);
        }
    }

    #[inline(always)]
    pub(super) fn lanes(self) -> Lanes {
        let mut lanes = Lanes::NONE;
        self.store(&mut lanes.0);
        lanes
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        (self.0 | self.1).is_zero()
    }
}

macro_rules! lane_wise {
    ($($operator:ident $method:ident),*) => {$(
        impl<V: Vector> $operator for LaneVectors<V> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0), self.1.$method(other.1))
            }
        }
    )*};
}

lane_wise!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<V: Vector> Not for LaneVectors<V> {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0, if V::HALVES == 1 { !self.1 } else { self.1 })
    }
}

/// How many throws are prepared. They are few enough to stay in the first-level cache.
const THROWS: usize = 128;

/// Throws a three-sided die in every lane. The throws are prepared once, so that one random number is
/// enough to pick the result for all 256 lanes.
pub(super) struct Dice([[Lanes; 3]; THROWS]);

impl Dice {
    #[inline(never)]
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

    /// Overwrites `throws` with random ones.
    #[inline(always)]
    pub(super) fn throw_all(rng: &mut Rng, throws: &mut [Throw]) {
        // The compiler keeps a local copy in registers, but would write `rng` to memory after every throw.
        let mut own = rng.clone();
        for throw in throws {
            *throw = Throw::of(&mut own);
        }
        *rng = own;
    }

    /// For each side, the lanes in which it came up.
    #[inline(always)]
    pub(super) fn sides<V: Vector>(&self, throw: Throw) -> [LaneVectors<V>; 3] {
        let [first, second, third] = &self.0[usize::from(throw.0) % THROWS];
        [first.load(), second.load(), third.load()]
    }
}

/// The index of one of the prepared throws.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Throw(u8);

impl Throw {
    #[inline(always)]
    pub(super) fn of(rng: &mut Rng) -> Self {
        Self(rng.next_u64() as u8)
    }
}
