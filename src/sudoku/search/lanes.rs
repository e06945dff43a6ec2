//! Eight 32-bit lanes, as plain arrays and as AVX2 registers.
//!
//! The 9×9 search is written once against [`Lanes`], so both forms take the very same steps.

use std::ops::{BitAnd, BitOr};

/// The lanes in memory.
pub(super) type Words = [u32; 8];

/// Two halves of four lanes. Arithmetic wraps.
pub(super) trait Lanes: Copy + BitAnd<Output = Self> + BitOr<Output = Self> {
    fn load(words: Words) -> Self;
    fn store(self) -> Words;
    fn without(self, bits: Self) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn up(self, bits: u32) -> Self;
    fn down(self, bits: u32) -> Self;
    /// In each half, lanes 0, 1 and 2 take the values of lanes 1, 2 and 0.
    fn rotate_three(self) -> Self;
    fn swap_halves(self) -> Self;
    /// All ones in the lanes that are 0, and 0 in the others.
    fn where_zero(self) -> Self;
    fn is_zero(self) -> bool;

    #[inline(always)]
    fn splat(word: u32) -> Self {
        Self::load([word; 8])
    }

    #[inline(always)]
    fn masked(self, mask: u32) -> Self {
        self & Self::splat(mask)
    }
}

/// Work that runs on either form of lanes. Mark `run` and all below it `#[inline(always)]`.
pub(super) trait Kernel {
    type Output;

    fn run<L: Lanes>(self) -> Self::Output;
}

/// Runs `kernel` on the fastest lanes that this CPU has.
#[inline(always)]
pub(super) fn run_tuned<K: Kernel>(kernel: K) -> K::Output {
    #[cfg(target_arch = "x86_64")]
    if crate::base::cpu::has_avx2() {
        return crate::base::cpu::tuned(
            #[inline(always)]
            || kernel.run::<avx2::Avx2>(),
        );
    }
    run_portable(kernel)
}

#[inline(never)]
pub(super) fn run_portable<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Portable>()
}

#[derive(Clone, Copy)]
struct Portable(Words);

impl Portable {
    #[inline(always)]
    fn zip(mut self, other: Self, combine: impl Fn(u32, u32) -> u32) -> Self {
        for lane in 0..8 {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }
}

impl BitAnd for Portable {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl BitOr for Portable {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl Lanes for Portable {
    #[inline(always)]
    fn load(words: Words) -> Self {
        Self(words)
    }

    #[inline(always)]
    fn store(self) -> Words {
        self.0
    }

    #[inline(always)]
    fn without(self, bits: Self) -> Self {
        self.zip(bits, |a, b| a & !b)
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.zip(other, u32::wrapping_add)
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        self.zip(other, u32::wrapping_sub)
    }

    #[inline(always)]
    fn times(self, other: Self) -> Self {
        self.zip(other, u32::wrapping_mul)
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        self.zip(other, u32::min)
    }

    #[inline(always)]
    fn up(self, bits: u32) -> Self {
        self.zip(self, |a, _| a << bits)
    }

    #[inline(always)]
    fn down(self, bits: u32) -> Self {
        self.zip(self, |a, _| a >> bits)
    }

    #[inline(always)]
    fn rotate_three(self) -> Self {
        let [a, b, c, d, e, f, g, h] = self.0;
        Self([b, c, a, d, f, g, e, h])
    }

    #[inline(always)]
    fn swap_halves(self) -> Self {
        let [a, b, c, d, e, f, g, h] = self.0;
        Self([e, f, g, h, a, b, c, d])
    }

    #[inline(always)]
    fn where_zero(self) -> Self {
        self.zip(self, |a, _| if a == 0 { u32::MAX } else { 0 })
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }
}

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2 {
    use std::arch::x86_64::*;
    use std::mem::transmute;
    use std::ops::{BitAnd, BitOr};

    use super::{Lanes, Words};

    #[derive(Clone, Copy)]
    pub(super) struct Avx2(__m256i);

    macro_rules! intrinsic {
        ($call:expr) => {
            // SAFETY: only `run_tuned` names `Avx2`, after it has found AVX2 on this CPU. No call
            // touches memory, and every bit pattern is valid as `Words` and as `__m256i`.
            unsafe { $call }
        };
    }

    impl BitAnd for Avx2 {
        type Output = Self;

        #[inline(always)]
        fn bitand(self, other: Self) -> Self {
            Self(intrinsic!(_mm256_and_si256(self.0, other.0)))
        }
    }

    impl BitOr for Avx2 {
        type Output = Self;

        #[inline(always)]
        fn bitor(self, other: Self) -> Self {
            Self(intrinsic!(_mm256_or_si256(self.0, other.0)))
        }
    }

    impl Lanes for Avx2 {
        #[inline(always)]
        fn load(words: Words) -> Self {
            Self(intrinsic!(transmute::<Words, __m256i>(words)))
        }

        #[inline(always)]
        fn store(self) -> Words {
            intrinsic!(transmute::<__m256i, Words>(self.0))
        }

        #[inline(always)]
        fn without(self, bits: Self) -> Self {
            Self(intrinsic!(_mm256_andnot_si256(bits.0, self.0)))
        }

        #[inline(always)]
        fn plus(self, other: Self) -> Self {
            Self(intrinsic!(_mm256_add_epi32(self.0, other.0)))
        }

        #[inline(always)]
        fn minus(self, other: Self) -> Self {
            Self(intrinsic!(_mm256_sub_epi32(self.0, other.0)))
        }

        #[inline(always)]
        fn times(self, other: Self) -> Self {
            Self(intrinsic!(_mm256_mullo_epi32(self.0, other.0)))
        }

        #[inline(always)]
        fn min(self, other: Self) -> Self {
            Self(intrinsic!(_mm256_min_epu32(self.0, other.0)))
        }

        #[inline(always)]
        fn up(self, bits: u32) -> Self {
            Self(intrinsic!(_mm256_sllv_epi32(self.0, Self::splat(bits).0)))
        }

        #[inline(always)]
        fn down(self, bits: u32) -> Self {
            Self(intrinsic!(_mm256_srlv_epi32(self.0, Self::splat(bits).0)))
        }

        #[inline(always)]
        fn rotate_three(self) -> Self {
            Self(intrinsic!(_mm256_shuffle_epi32::<0b11_00_10_01>(self.0)))
        }

        #[inline(always)]
        fn swap_halves(self) -> Self {
            Self(intrinsic!(_mm256_permute2x128_si256::<1>(self.0, self.0)))
        }

        #[inline(always)]
        fn where_zero(self) -> Self {
            Self(intrinsic!(_mm256_cmpeq_epi32(self.0, _mm256_setzero_si256())))
        }

        #[inline(always)]
        fn is_zero(self) -> bool {
            intrinsic!(_mm256_testz_si256(self.0, self.0)) != 0
        }
    }
}
