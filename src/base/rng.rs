//! Seeded randomness that never changes.
//!
//! Xoshiro's raw stream is fixed by its authors, while `rand`'s range sampling and shuffle differ
//! between versions. So those two live here, pinned by test vectors.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng as _, SeedableRng};
use sha2::{Digest, Sha256};

/// The only source of chance in a pack.
#[derive(Debug, Clone)]
pub(crate) struct Rng {
    state: Xoshiro256PlusPlus,
    draws: u64,
}

impl Rng {
    /// The stream that belongs to any bytes.
    pub(crate) fn from_bytes(bytes: &[u8]) -> Self {
        Self { state: Xoshiro256PlusPlus::from_seed(Sha256::digest(bytes).into()), draws: 0 }
    }

    /// The `index`th of the independent streams that belong to `key`.
    pub(crate) fn stream(key: u64, index: u64) -> Self {
        Self::from_bytes([key.to_le_bytes(), index.to_le_bytes()].as_flattened())
    }

    #[inline]
    pub(crate) fn next_u64(&mut self) -> u64 {
        self.draws += 1;
        self.state.next_u64()
    }

    /// How many numbers it has given. That measures the work of a random search.
    pub(crate) fn draws(&self) -> u64 {
        self.draws
    }

    /// A number in `0..bound`, or 0 if that is empty. The bias is below 2⁻³², so no draw is repeated.
    #[inline]
    pub(crate) fn below(&mut self, bound: u32) -> u32 {
        ((u128::from(self.next_u64()) * u128::from(bound)) >> 64) as u32
    }

    /// An index into a slice of `len` items.
    #[inline]
    pub(crate) fn index(&mut self, len: usize) -> usize {
        self.below(len as u32) as usize
    }

    /// A number in `low..=high`.
    #[inline]
    pub(crate) fn between(&mut self, low: u32, high: u32) -> u32 {
        low + self.below(high - low + 1)
    }

    /// True in `percent` of 100 calls.
    #[inline]
    pub(crate) fn percent(&mut self, percent: u32) -> bool {
        self.below(100) < percent
    }

    #[inline]
    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(last + 1));
        }
    }
}

/// The first 64 bits of the SHA-256 of `bytes`.
pub(crate) fn hash64(bytes: &[u8]) -> u64 {
    Sha256::digest(bytes)[..8].iter().fold(0, |hash, &byte| hash << 8 | u64::from(byte))
}
