//! A deal sorted into groups of matching tiles, and the ways to pair each group.

use std::ops::Range;

use super::lanes::WORDS;
use super::layout::{MAX_TILES, TileId};
use super::wiring::Wiring;

/// The most tiles that may all match each other. Work grows with its square.
pub(super) const MAX_GROUP: usize = 64;

/// More than a set has, and as many as a word has bits.
pub(super) const MAX_GROUPS: usize = 64;

/// One way to pair tiles of a group.
///
/// A group of four has three links, from its first tile to each of the others, and the two tiles that
/// remain are a pair by implication. Any other group has a link for each pair. Either way, two links
/// exclude each other exactly if they share a tile.
#[derive(Debug, Clone, Copy)]
pub(super) struct Link {
    pub tiles: [TileId; 2],
    seats: [u8; 2],
}

impl Link {
    /// Where its tiles are among the seats of their group. The remainder spares a bounds check.
    #[inline(always)]
    pub(super) fn places(&self) -> [usize; 2] {
        [usize::from(self.seats[0]) % MAX_GROUP, usize::from(self.seats[1]) % MAX_GROUP]
    }
}

/// A group that does not have four tiles.
#[derive(Debug, Clone)]
pub(super) struct Crowd {
    pub seats: Range<usize>,
    pub links: Range<usize>,
}

/// Where the lanes of a seat, or of another source, are on the boards. It counts words.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Slot(pub u16);

// A tile has a slot and brings at most three unions.
const _: () = assert!(4 * MAX_TILES * WORDS <= u16::MAX as usize);

impl Slot {
    #[inline(always)]
    pub(super) fn new(index: usize) -> Self {
        Self((index * WORDS) as u16)
    }
}

/// A deal, sorted into its groups of matching tiles.
///
/// The tiles of a group get neighbouring *seats*, first those of all quads and then those of the crowds.
/// A sweep therefore writes the boards in order, at addresses that wait for no load.
#[derive(Debug, Default)]
pub(super) struct Table {
    /// The groups of four. Quad `i` has the seats from `4 * i` on.
    pub quads: usize,
    pub crowds: Vec<Crowd>,
    /// Three for each quad, then those of the crowds.
    pub links: Vec<Link>,
    /// By seat: the slots above it, at its left and at its right.
    pub blockers: Vec<[Slot; 3]>,
    pub unions: Vec<[Slot; 4]>,
    /// By seat.
    tiles: Vec<TileId>,
    /// By source of the wiring.
    slots: Vec<Slot>,
}

impl Table {
    /// `groups` has a number below [`MAX_GROUPS`] for each tile, which at most [`MAX_GROUP`] tiles share.
    pub(super) fn lay(&mut self, wiring: &Wiring, groups: &[u8]) {
        let mut sizes = [0; MAX_GROUPS];
        groups.iter().for_each(|&group| sizes[usize::from(group)] += 1);
        self.quads = sizes.iter().filter(|&&size| size == 4).count();
        let (mut next_quad, mut next_crowd) = (0, 4 * self.quads);
        let firsts = sizes.map(|size| {
            let next = if size == 4 { &mut next_quad } else { &mut next_crowd };
            std::mem::replace(next, *next + size)
        });
        self.seat(wiring, groups, firsts);

        let link = |group: &[TileId], a: usize, b: usize| Link {
            tiles: [group[a], group[b]],
            seats: [a as u8, b as u8],
        };
        self.links.clear();
        for quad in self.tiles[..4 * self.quads].chunks_exact(4) {
            self.links.extend([link(quad, 0, 1), link(quad, 0, 2), link(quad, 0, 3)]);
        }
        self.crowds.clear();
        for (first, size) in firsts.into_iter().zip(sizes).filter(|&(_, size)| size != 0 && size != 4) {
            let (group, links) = (&self.tiles[first..first + size], self.links.len());
            self.links.extend((0..size).flat_map(|b| (0..b).map(move |a| link(group, a, b))));
            self.crowds.push(Crowd { seats: first..first + size, links: links..self.links.len() });
        }
    }

    /// Seats each group from its `next` seat on, and renumbers the wiring to match.
    fn seat(&mut self, wiring: &Wiring, groups: &[u8], mut next: [usize; MAX_GROUPS]) {
        self.tiles.resize(groups.len(), 0);
        self.slots.clear();
        self.slots.extend((0..).zip(groups).map(|(tile, &group)| {
            let seat = next[usize::from(group)];
            next[usize::from(group)] += 1;
            self.tiles[seat] = tile;
            Slot::new(seat)
        }));
        self.slots.extend((groups.len()..groups.len() + 1 + wiring.sources.unions.len()).map(Slot::new));
        let slot = |source: u16| self.slots[usize::from(source)];
        let blockers = self.tiles.iter().map(|&tile| wiring.sources.blockers[usize::from(tile)]);
        self.blockers.clear();
        self.blockers.extend(blockers.map(|[above, left, right]| [slot(above), slot(left), slot(right)]));
        self.unions.clear();
        self.unions.extend(wiring.sources.unions.iter().map(|union| union.map(slot)));
    }

    /// The one or two pairs that a link stands for.
    pub(super) fn pairs(&self, link: usize) -> impl Iterator<Item = [TileId; 2]> {
        let rest = || [[2, 3], [1, 3], [1, 2]][link % 3].map(|at| self.tiles[link / 3 * 4 + at]);
        std::iter::once(self.links[link].tiles).chain((link < 3 * self.quads).then(rest))
    }
}
