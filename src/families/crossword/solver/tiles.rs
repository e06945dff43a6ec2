//! The pool's distinct values: sets of them, and a way to find one.

use std::ops::BitAnd;

/// An index into the distinct values of the pool.
pub(super) type Tile = u8;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::families::crossword) struct TileSet([u64; 4]);

impl TileSet {
    /// The tiles below `count`.
    pub(super) fn first(count: usize) -> Self {
        debug_assert!(count <= 256);
        Self(std::array::from_fn(|word| !u64::MAX.unbounded_shl(count.saturating_sub(64 * word) as u32)))
    }

    #[inline]
    pub(super) fn set(&mut self, tile: Tile, is_in: bool) {
        let word = &mut self.0[usize::from(tile / 64)];
        *word = *word & !(1 << (tile % 64)) | u64::from(is_in) << (tile % 64);
    }

    pub(super) fn contains(self, tile: Tile) -> bool {
        self.0[usize::from(tile / 64)] >> (tile % 64) & 1 == 1
    }

    /// Its tile, if it has exactly one.
    pub(in crate::families::crossword) fn only(self) -> Option<Tile> {
        let mut tiles = self.iter();
        tiles.next().filter(|_| tiles.next().is_none())
    }

    pub(super) fn iter(mut self) -> impl Iterator<Item = Tile> {
        let mut word = 0;
        std::iter::from_fn(move || {
            while *self.0.get(word)? == 0 {
                word += 1;
            }
            let bit = self.0[word].trailing_zeros();
            self.0[word] &= self.0[word] - 1;
            Some(word as Tile * 64 + bit as Tile)
        })
    }
}

impl BitAnd for TileSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl FromIterator<Tile> for TileSet {
    fn from_iter<I: IntoIterator<Item = Tile>>(tiles: I) -> Self {
        let mut set = Self::default();
        for tile in tiles {
            set.set(tile, true);
        }
        set
    }
}

const SLOTS: usize = 2048;
/// Marks an unused slot. No pool has so many tiles that this is one of them.
const EMPTY: Tile = Tile::MAX;

/// A hash table from values to tiles. Most searches find nothing, so the table is kept nearly empty, where
/// such a search ends at its first slot.
/// A binary search takes 1.8 times as long, which is about 2% of a `klasse_4` pack.
#[derive(Debug)]
pub(super) struct TileIndex([Tile; SLOTS]);

impl Default for TileIndex {
    fn default() -> Self {
        Self([EMPTY; SLOTS])
    }
}

impl TileIndex {
    pub(super) fn fill(&mut self, values: &[i32]) {
        debug_assert!(values.len() <= usize::from(EMPTY));
        self.0.fill(EMPTY);
        for (tile, &value) in values.iter().enumerate() {
            self.0[self.slot_of(values, value)] = tile as Tile;
        }
    }

    /// The position of `value` in the `values` that it was filled with.
    #[inline]
    pub(super) fn find(&self, values: &[i32], value: i32) -> Option<usize> {
        Some(self.0[self.slot_of(values, value)]).filter(|&tile| tile != EMPTY).map(usize::from)
    }

    #[inline]
    fn slot_of(&self, values: &[i32], value: i32) -> usize {
        let mut slot = (value.cast_unsigned().wrapping_mul(0x9e37_79b1) >> (32 - SLOTS.ilog2())) as usize;
        while self.0[slot] != EMPTY && values[usize::from(self.0[slot])] != value {
            slot = (slot + 1) % SLOTS;
        }
        slot
    }
}
