//! Vector code, written once for every CPU.
//!
//! A [`Vector`] is one or two *halves* of 128 bits, each with four lanes of 32 bits. Code is generic
//! over it, and [`with_vectors`] compiles that code for each back end and runs the widest at hand:
//!
//! ```text
//! #[inline(always)]
//! fn any_bit<V: Vector>(_: Backend<V>, words: &[u32; 8]) -> bool { ... }
//!
//! with_vectors!(backend => any_bit(backend, &words))
//! ```
//!
//! On x86 a function has the CPU's features only if it is inlined into the one that enables them. So
//! whatever is generic over `Vector` is `#[inline(always)]`, and passes no vector through a closure of
//! the standard library. `scripts/check-vectors.sh` fails on a binary in which one was missed.

#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Not, Shl, Shr, Sub};

use super::cpu::{self, Width};

/// The lanes of one half.
pub(crate) type Half = [u32; 4];

/// What vectors are loaded from and stored to.
///
/// # Safety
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

/// The operators work lane by lane, and wrap.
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

    /// Reads the start of `words`.
    fn load<W: Word>(words: &[W]) -> Self;
    /// Overwrites the start of `words`.
    fn store<W: Word>(self, words: &mut [W]);
    fn min(self, other: Self) -> Self;
    /// All ones in the lanes that are 0, and 0 in the others.
    fn where_zero(self) -> Self;
    /// The same for lanes of 16 bits.
    fn where_zero_16(self) -> Self;
    /// Adds lanes of 16 bits.
    fn add_16(self, other: Self) -> Self;
    /// In each half, lanes 0, 1 and 2 take the values of lanes 1, 2 and 0.
    fn rotate_three(self) -> Self;
    /// Each half takes the value of the other. A lone half becomes 0, which the compiler drops from
    /// a union or a count, so that those need no second form.
    fn other_half(self) -> Self;
    fn is_zero(self) -> bool;
    /// The top bit of each byte, in the order of memory.
    fn top_bits(self) -> u32;

    /// The same lanes in each half.
    #[inline(always)]
    fn repeat(half: Half) -> Self {
        Self::load(&[half; 2])
    }

    #[inline(always)]
    fn splat(lane: u32) -> Self {
        Self::repeat([lane; 4])
    }

    #[inline(always)]
    fn zero() -> Self {
        Self::splat(0)
    }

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

/// Defines a [`Vector`] by an expression for each operation, in terms of its raw values `a` and `b`.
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

/// The proof that the CPU has the instructions of `V`, and the only way to name that type.
#[derive(Clone, Copy)]
pub(crate) struct Backend<V>(PhantomData<V>);

/// The back end to run. WebAssembly has no environment to ask for another, so it carries only one.
pub(crate) enum Choice {
    #[cfg(target_arch = "x86_64")]
    Avx2(Backend<x86::Avx2>),
    Narrow(Backend<Narrow>),
    #[cfg(not(target_arch = "wasm32"))]
    Plain(Backend<plain::Plain>),
}

#[inline(always)]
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
    #[inline(always)]
    pub(crate) fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        // SAFETY: `choose` makes this back end only if `cpu::width` has found these features.
        unsafe { cpu::with_avx2(work) }
    }
}

#[cfg(target_arch = "x86_64")]
impl Backend<x86::Sse> {
    #[inline(always)]
    pub(crate) fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        // SAFETY: `choose` makes this back end only if `cpu::width` has found these features.
        unsafe { cpu::with_sse(work) }
    }
}

/// Evaluates `$work` with `$backend` as the [`Backend`] of the widest vectors at hand.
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
