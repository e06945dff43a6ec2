//! The 42 pictures on the tiles, and the set that a deal draws from.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::base::rng::Rng;

/// The groups of matching tiles in a set. Each has four tiles.
pub(super) const GROUPS: usize = 36;

/// A tile's `type`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Suit {
    /// Values 1 to 9.
    Dots,
    /// Values 1 to 9.
    Bamboo,
    /// Values 1 to 9.
    Characters,
    /// Values 1 to 4.
    Wind,
    /// Values 1 to 3.
    Dragon,
    /// Values 1 to 4, which all match each other.
    Flower,
    /// Values 1 to 4, which all match each other.
    Season,
}

impl Suit {
    const ALL: [Self; 7] =
        [Self::Dots, Self::Bamboo, Self::Characters, Self::Wind, Self::Dragon, Self::Flower, Self::Season];

    /// One character for each value, as compact records hold them.
    fn symbols(self) -> &'static [u8] {
        match self {
            Self::Dots => b"123456789",
            Self::Bamboo => b"abcdefghi",
            Self::Characters => b"ABCDEFGHI",
            Self::Wind => b"wxyz",
            Self::Dragon => b"rst",
            Self::Flower => b"JKLM",
            Self::Season => b"WXYZ",
        }
    }

    /// As JSON spells it.
    pub(super) fn name(self) -> &'static str {
        ["dots", "bamboo", "characters", "wind", "dragon", "flower", "season"][self as usize]
    }

    pub(super) fn values(self) -> u8 {
        self.symbols().len() as u8
    }
}

/// The picture on a tile.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Face {
    pub suit: Suit,
    /// From 1.
    pub value: u8,
}

impl Face {
    /// Says what the letters of `Display` mean.
    pub(super) const LEGEND: &str = "D dots, B bamboo, C characters, W wind, R dragon, F flower, S season";

    pub(super) fn new(suit: Suit, value: u8) -> Option<Self> {
        (1..=suit.values()).contains(&value).then_some(Self { suit, value })
    }

    pub(super) fn from_symbol(symbol: u8) -> Option<Self> {
        Suit::ALL.into_iter().find_map(|suit| {
            let index = suit.symbols().iter().position(|&other| other == symbol)?;
            Some(Self { suit, value: index as u8 + 1 })
        })
    }

    pub(super) fn symbol(self) -> u8 {
        self.suit.symbols()[usize::from(self.value - 1)]
    }

    /// Equal for faces that match: the same picture, any two flowers, or any two seasons.
    #[inline]
    pub(super) fn group(self) -> usize {
        // For each suit, its first group, and 1 if each value is a group of its own or 0 if all are one group.
        static GROUPING: [(u8, u8); 7] = [(0, 1), (9, 1), (18, 1), (27, 1), (31, 1), (34, 0), (35, 0)];
        let (first, step) = GROUPING[self.suit as usize];
        usize::from(first + step * (self.value - 1))
    }

    /// The face of the `copy`th tile of a group.
    fn of_group(group: u8, copy: u8) -> Self {
        let (suit, index) = match group {
            0..27 => (Suit::ALL[usize::from(group / 9)], group % 9),
            27..31 => (Suit::Wind, group - 27),
            31..34 => (Suit::Dragon, group - 31),
            34 => (Suit::Flower, copy),
            _ => (Suit::Season, copy),
        };
        Self { suit, value: index + 1 }
    }
}

impl fmt::Display for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b"DBCWRFS"[self.suit as usize]), self.value)
    }
}

/// Draws the faces for `count` tiles, so that tiles `2i` and `2i + 1` match.
///
/// Whole groups come in random order, from one set after the other. The last group may be a half.
pub(super) fn draw_faces(count: usize, rng: &mut Rng, faces: &mut Vec<Face>) {
    let mut order: [u8; GROUPS] = std::array::from_fn(|group| group as u8);
    rng.shuffle(&mut order);
    faces.clear();
    faces.extend((0..count).map(|tile| Face::of_group(order[tile / 4 % GROUPS], tile as u8 % 4)));
}

/// The number of tiles in each group that [`draw_faces`] gives, in ascending order.
pub(super) fn dealt_sizes(count: usize) -> [usize; GROUPS] {
    let mut sizes = [0; GROUPS];
    for tile in 0..count {
        sizes[tile / 4 % GROUPS] += 1;
    }
    sizes.reverse();
    sizes
}

/// Numbers the groups in the order in which they first appear: the faces `b, 7, 7, b` give `0, 1, 1, 0`.
/// Play depends only on which tiles match, so deals with the same numbers play alike.
pub(super) fn number_groups(faces: impl IntoIterator<Item = Face>, groups: &mut Vec<u8>) {
    const UNSEEN: u8 = u8::MAX;
    let mut numbers = [UNSEEN; GROUPS];
    let mut count = 0;
    groups.clear();
    // A branch on whether a group is new would be unpredictable. `min` does without: `UNSEEN` is above `count`.
    groups.extend(faces.into_iter().map(move |face| {
        let number = &mut numbers[face.group()];
        let is_new = *number == UNSEEN;
        *number = count.min(*number);
        count += u8::from(is_new);
        *number
    }));
}
