//! Sets of digits, and sets of places within one house.

use super::set_operations::{Members, set_operations};

/// A set of the numbers 0 to 8. They are either digits, where 0 stands for the digit 1, or the places of
/// cells within a house.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::families::sudoku) struct SmallSet(pub u16);

impl SmallSet {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(0x1ff);

    pub fn single(number: usize) -> Self {
        debug_assert!(number < 9);
        Self(1 << number)
    }

    pub fn has(self, number: usize) -> bool {
        self.0 >> number & 1 != 0
    }

    /// The number of members. It is looked up in a table, because the strategies are compiled for every
    /// x86-64 CPU, and the oldest of those have no instruction that counts bits.
    pub fn len(self) -> usize {
        static COUNTS: [u8; 512] = {
            let mut counts = [0; 512];
            let mut set = 0usize;
            while set < 512 {
                counts[set] = set.count_ones() as u8;
                set += 1;
            }
            counts
        };
        debug_assert!(self.is_within(Self::ALL));
        usize::from(COUNTS[usize::from(self.0) % 512])
    }

    /// The two lowest members of a set that has at least two.
    pub fn lowest_two(self) -> [usize; 2] {
        [self.first(), Self(self.0 & self.0.wrapping_sub(1)).first()]
    }

    /// The lowest member of a set that is not empty.
    pub fn first(self) -> usize {
        debug_assert!(!self.is_empty());
        self.0.trailing_zeros() as usize
    }
}

set_operations!(SmallSet of usize, SmallSet::single);
