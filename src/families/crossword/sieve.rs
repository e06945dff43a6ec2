//! A quick first answer to "has this come up before?".

/// A set of 1,024 bits that keys are hashed into. It may take a new key for an old one, never the reverse.
#[derive(Debug, Default)]
pub(super) struct Sieve([u64; 16]);

impl Sieve {
    pub(super) fn clear(&mut self) {
        *self = Self::default();
    }

    /// Returns whether `key` may have been added before.
    #[inline(always)]
    pub(super) fn add(&mut self, key: u64) -> bool {
        let hash = (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 54) as usize;
        let (word, bit) = (&mut self.0[hash / 64], 1 << (hash % 64));
        std::mem::replace(word, *word | bit) & bit != 0
    }
}
