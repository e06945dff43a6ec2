//! Vector code that is written once and runs on every CPU.
//!
//! A [`Vector`] consists of one or two *halves* of 128 bits, and each half has four *lanes* of 32 bits. An
//! operation works on all lanes at once, so `[1, 2, 3, 4] << 1` is `[2, 4, 6, 8]`. A *back end* is one
//! implementation of the trait, such as AVX2 or NEON.
//!
//! Write a function that is generic over `Vector`. [`with_vectors`] compiles it for each back end, and
//! runs the widest one that the CPU has:
//!
//! ```text
//! #[inline(always)]
//! fn is_all_zero<V: Vector>(_: Backend<V>, halves: &[Half; 2]) -> bool {
//!     let mut any = V::zero();
//!     // This loop runs once with AVX2, and twice with vectors of 128 bits.
//!     for first in (0..2).step_by(V::HALVES) {
//!         any = any | V::load(&halves[first..]);
//!     }
//!     any.is_zero()
//! }
//!
//! with_vectors!(backend => is_all_zero(backend, &halves))
//! ```
//!
//! On x86, a function may use the CPU's vector instructions only if it is inlined into the function that
//! enables them. So every function that is generic over `Vector` is `#[inline(always)]`, and none passes a
//! vector through a closure of the standard library, which might not be inlined.
//! `scripts/check-vectors.sh` fails on a binary in which such a function was not inlined.

#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Not, Shl, Shr, Sub};

use super::cpu::{self, Width};

/// The four lanes of one half of a vector.
pub(crate) type Half = [u32; 4];

/// An element of the slices that vectors are loaded from and stored to.
///
/// # Safety
///
/// The type has no padding, and every bit pattern is a value of it.
pub(crate) unsafe trait Word: Copy {}

// SAFETY: an integer.
unsafe impl Word for u8 {}
// SAFETY: an integer.
unsafe impl Word for u16 {}
// SAFETY: an integer.
unsafe impl Word for u64 {}
// SAFETY: an array of integers.
unsafe impl Word for Half {}

/// A vector of one or two halves. The operators work lane by lane, and wrap around on overflow.
pub(crate) trait Vector:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const HALVES: usize = size_of::<Self>() / size_of::<Half>();

    /// Reads as many words from the start of `words` as fill the vector.
    fn load<W: Word>(words: &[W]) -> Self;
    /// Writes the vector over the start of `words`.
    fn store<W: Word>(self, words: &mut [W]);
    /// The smaller value in each lane.
    fn min(self, other: Self) -> Self;
    /// All ones in the lanes that are 0, and 0 in the others.
    fn where_zero(self) -> Self;
    /// Like [`where_zero`](Self::where_zero), but takes each lane as two lanes of 16 bits.
    fn where_zero_16(self) -> Self;
    /// Adds lanes of 16 bits.
    fn add_16(self, other: Self) -> Self;
    /// In each half, lanes 0, 1 and 2 take the values of lanes 1, 2 and 0.
    fn rotate_three(self) -> Self;
    /// Swaps the two halves. A vector of one half becomes 0. So `v | v.other_half()` is the union of all
    /// halves at either width, and costs nothing if there is only one.
    fn other_half(self) -> Self;
    fn is_zero(self) -> bool;
    /// Collects the top bit of each byte. The byte that comes first in memory gives bit 0.
    fn top_bits(self) -> u32;

    /// A vector that has these four lanes in each half.
    #[inline(always)]
    fn repeat(half: Half) -> Self {
        Self::load(&[half; 2])
    }

    /// A vector that has this value in every lane.
    #[inline(always)]
    fn splat(lane: u32) -> Self {
        Self::repeat([lane; 4])
    }

    #[inline(always)]
    fn zero() -> Self {
        Self::splat(0)
    }

    /// Keeps only the bits of `mask` in every lane.
    #[inline(always)]
    fn masked(self, mask: u32) -> Self {
        self & Self::splat(mask)
    }

    #[inline(always)]
    fn first_half(self) -> Half {
        let mut halves = [[0; 4]; 2];
        self.store(&mut halves);
        halves[0]
    }
}

/// Defines a back end. Each operation is given as an expression in the raw operands `a` and `b`.
macro_rules! vector {
    (
        $name:ident($raw:ty), $a:ident, $b:ident;
        operators { $($operator:ident $operation:ident => $operated:expr,)* }
        shifts { $($shifter:ident $shift:ident => $shifted:expr,)* }
        binary { $($binary:ident => $combined:expr,)* }
        unary { $($unary:ident => $changed:expr,)* }
        is_zero => $is_zero:expr,
        top_bits => $top_bits:expr,
    ) => {
        #[derive(Clone, Copy)]
        #[repr(transparent)]
        pub(crate) struct $name($raw);

        $(impl std::ops::$operator for $name {
            type Output = Self;
            #[inline(always)]
            fn $operation(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                Self(instruction!($operated))
            }
        })*

        $(impl std::ops::$shifter<u32> for $name {
            type Output = Self;
            #[inline(always)]
            fn $shift(self, $b: u32) -> Self {
                let $a = self.0;
                Self(instruction!($shifted))
            }
        })*

        impl std::ops::Not for $name {
            type Output = Self;
            #[inline(always)]
            fn not(self) -> Self {
                self ^ <Self as super::Vector>::splat(u32::MAX)
            }
        }

        impl super::Vector for $name {
            #[inline(always)]
            fn load<W: super::Word>(words: &[W]) -> Self {
                let words = &words[..size_of::<Self>() / size_of::<W>()];
                // SAFETY: the slice has just the size of the vector, for which any bits are valid.
                unsafe { words.as_ptr().cast::<Self>().read_unaligned() }
            }

            #[inline(always)]
            fn store<W: super::Word>(self, words: &mut [W]) {
                let words = &mut words[..size_of::<Self>() / size_of::<W>()];
                // SAFETY: the slice has just the size of the vector, and any bits are valid as words.
                unsafe { words.as_mut_ptr().cast::<Self>().write_unaligned(self) }
            }

            $(#[inline(always)]
            fn $binary(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                Self(instruction!($combined))
            })*

            $(#[inline(always)]
            #[allow(unused_variables)]
            fn $unary(self) -> Self {
                let $a = self.0;
                Self(instruction!($changed))
            })*

            #[inline(always)]
            fn is_zero(self) -> bool {
                let $a = self.0;
                instruction!($is_zero)
            }

            #[inline(always)]
            fn top_bits(self) -> u32 {
                let $a = self.0;
                instruction!($top_bits)
            }
        }
    };
}

/// Calls an intrinsic. Some are unsafe only because they need a CPU feature.
macro_rules! instruction {
    ($call:expr) => {{
        #[allow(unused_unsafe)]
        // SAFETY: outside this module a vector's type is known only through its `Backend`, which
        // exists only if the CPU has its instructions. None of them touches memory.
        let result = unsafe { $call };
        result
    }};
}

#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;
mod plain;
#[cfg(test)]
mod tests;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod x86;

cfg_select! {
    target_arch = "x86_64" => { use self::x86::Sse as Narrow; }
    all(target_arch = "aarch64", target_feature = "neon", target_endian = "little") => { use self::neon::Neon as Narrow; }
    all(target_arch = "wasm32", target_feature = "simd128") => { use self::wasm::Simd128 as Narrow; }
    _ => { use self::plain::Plain as Narrow; }
}

/// A value that exists only if the CPU has the instructions of `V`. Other modules cannot name a vector
/// type, and learn it only from this value.
#[derive(Clone, Copy)]
pub(crate) struct Backend<V>(PhantomData<V>);

/// The back end to run. WebAssembly has no environment variable that could select another back end, so its
/// build contains only one.
pub(crate) enum Choice {
    #[cfg(target_arch = "x86_64")]
    Avx2(Backend<x86::Avx2>),
    Narrow(Backend<Narrow>),
    #[cfg(not(target_arch = "wasm32"))]
    Plain(Backend<plain::Plain>),
}

/// Picks the widest back end that the CPU has and the environment allows.
#[inline]
pub(crate) fn choose() -> Choice {
    match cpu::width() {
        #[cfg(target_arch = "x86_64")]
        Width::Bits256 => Choice::Avx2(Backend(PhantomData)),
        #[cfg(not(target_arch = "wasm32"))]
        Width::Plain => Choice::Plain(Backend(PhantomData)),
        #[allow(unreachable_patterns)]
        Width::Plain | Width::Bits128 | Width::Bits256 => Choice::Narrow(Backend(PhantomData)),
    }
}

#[cfg(target_arch = "x86_64")]
impl Backend<x86::Avx2> {
    #[inline]
    pub(crate) fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        // SAFETY: `choose` makes this back end only if `cpu::width` has found these features.
        unsafe { cpu::with_avx2(work) }
    }
}

#[cfg(target_arch = "x86_64")]
impl Backend<x86::Sse> {
    #[inline]
    pub(crate) fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        // SAFETY: `choose` makes this back end only if `cpu::width` has found these features.
        unsafe { cpu::with_sse(work) }
    }
}

/// Evaluates `$work` with `$backend` bound to the [`Backend`] of the widest vectors that may be used.
macro_rules! with_vectors {
    ($backend:ident => $work:expr) => {{
        use $crate::base::vectors::{self, Choice};
        match vectors::choose() {
            #[cfg(target_arch = "x86_64")]
            Choice::Avx2($backend) => $backend.enter(
                #[inline(always)]
                || $work,
            ),
            #[cfg(target_arch = "x86_64")]
            Choice::Narrow($backend) => $backend.enter(
                #[inline(always)]
                || $work,
            ),
            #[cfg(not(target_arch = "x86_64"))]
            Choice::Narrow($backend) => $crate::base::cpu::apart(
                #[inline(always)]
                || $work,
            ),
            #[cfg(not(target_arch = "wasm32"))]
            Choice::Plain($backend) => $crate::base::cpu::apart(
                #[inline(always)]
                || $work,
            ),
        }
    }};
}
pub(crate) use with_vectors;
