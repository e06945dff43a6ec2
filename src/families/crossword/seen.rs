//! A quick first answer to "has this key come up before?".

/// A Bloom filter of 1,024 bits with one hash. It may take a new key for an old one, but never the reverse,
/// so a caller needs to search its exact list only after a "yes".
#[derive(Debug, Default)]
pub(super) struct SeenFilter([u64; 16]);

impl SeenFilter {
    pub(super) fn clear(&mut self) {
        *self = Self::default();
    }

    /// Adds `key`, and returns whether it may have been added before.
    #[inline]
    pub(super) fn add(&mut self, key: u64) -> bool {
        let hash = (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 54) as usize;
        let word = &mut self.0[hash / 64];
        let bit = 1 << (hash % 64);
        let was_set = *word & bit != 0;
        *word |= bit;
        was_set
    }
}
