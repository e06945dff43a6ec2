//! A deal sorted into groups of matching tiles, and the ways to pair each group.

use std::ops::Range;

use super::compiled_layout::CompiledLayout;
use super::lanes::WORDS;
use super::layout::{MAX_TILES, TileId};

/// The most tiles that may all match each other. Work grows with its square.
pub(super) const MAX_GROUP: usize = 64;

/// The most groups in a deal. A set of tiles has 36, and a `u64` has a bit for each of these.
pub(super) const MAX_GROUPS: usize = 64;

/// One way to pair tiles of a group.
///
/// A group of four tiles `a`, `b`, `c` and `d` is a *quad*. It has the three links `a-b`, `a-c` and `a-d`, and
/// each implies that the two remaining tiles are a pair too. Any other group has a link for each of its
/// pairs. In both cases, two links exclude each other exactly if they share a tile.
#[derive(Debug, Clone, Copy)]
pub(super) struct Link {
    pub tiles: [TileId; 2],
    entries: [u8; 2],
}

impl Link {
    /// The indices of its tiles within their group. The `%` changes nothing, but spares callers a bounds check.
    #[inline(always)]
    pub(super) fn places(&self) -> [usize; 2] {
        [usize::from(self.entries[0]) % MAX_GROUP, usize::from(self.entries[1]) % MAX_GROUP]
    }
}

/// A group that does not have four tiles.
#[derive(Debug, Clone)]
pub(super) struct OtherGroup {
    pub entries: Range<usize>,
    pub links: Range<usize>,
}

/// Where the lanes of a tile or of another source are stored in the boards, counted in words.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Slot(pub u16);

// Each tile needs one slot for itself and at most three for its unions, and all must fit a `u16`.
const _: () = assert!(4 * MAX_TILES * WORDS <= u16::MAX as usize);

impl Slot {
    #[inline(always)]
    pub(super) fn new(index: usize) -> Self {
        debug_assert!(index * WORDS <= usize::from(u16::MAX));
        Self((index * WORDS) as u16)
    }
}

/// A deal, sorted into its groups of matching tiles.
///
/// The tiles are listed group by group, with the quads first. A tile's index in that list is its *entry*. A sweep
/// over the groups can then write the boards in order, without looking up where each tile is stored.
#[derive(Debug, Default)]
pub(super) struct GroupedDeal {
    /// How many groups have four tiles. Quad `i` has the four entries from `4 * i` on.
    pub quads: usize,
    pub other_groups: Vec<OtherGroup>,
    /// Three for each quad, then those of the other groups.
    pub links: Vec<Link>,
    /// For each entry, the slots above it, at its left and at its right.
    pub blockers: Vec<[Slot; 3]>,
    pub unions: Vec<[Slot; 4]>,
    /// The tile of each entry.
    tiles: Vec<TileId>,
    /// The slot of each source of the layout.
    slots: Vec<Slot>,
}

impl GroupedDeal {
    /// Replaces it by another deal. `groups` has each tile's group, which is below [`MAX_GROUPS`].
    pub(super) fn load(&mut self, compiled: &CompiledLayout, groups: &[u8]) {
        debug_assert_eq!(groups.len(), compiled.layout.len());
        let mut sizes = [0; MAX_GROUPS];
        for &group in groups {
            sizes[usize::from(group)] += 1;
        }
        debug_assert!(sizes.iter().all(|&size| size <= MAX_GROUP));
        self.quads = sizes.iter().filter(|&&size| size == 4).count();
        let mut next_quad = 0;
        let mut next_other = 4 * self.quads;
        // The first entry of each group.
        let firsts = sizes.map(|size| {
            let next = if size == 4 { &mut next_quad } else { &mut next_other };
            *next += size;
            *next - size
        });
        self.sort_tiles(compiled, groups, firsts);

        let link = |group: &[TileId], a: usize, b: usize| Link {
            tiles: [group[a], group[b]],
            entries: [a as u8, b as u8],
        };
        self.links.clear();
        for quad in self.tiles[..4 * self.quads].chunks_exact(4) {
            self.links.extend([link(quad, 0, 1), link(quad, 0, 2), link(quad, 0, 3)]);
        }
        self.other_groups.clear();
        for (first, size) in firsts.into_iter().zip(sizes).filter(|&(_, size)| size != 0 && size != 4) {
            let group = &self.tiles[first..first + size];
            let links = self.links.len();
            self.links.extend((0..size).flat_map(|b| (0..b).map(move |a| link(group, a, b))));
            self.other_groups
                .push(OtherGroup { entries: first..first + size, links: links..self.links.len() });
        }
    }

    /// Lists the tiles of each group from its `next` entry on, and translates the layout's sources into slots.
    fn sort_tiles(&mut self, compiled: &CompiledLayout, groups: &[u8], mut next: [usize; MAX_GROUPS]) {
        self.tiles.resize(groups.len(), 0);
        self.slots.clear();
        self.slots.extend((0..).zip(groups).map(|(tile, &group)| {
            let entry = next[usize::from(group)];
            next[usize::from(group)] += 1;
            self.tiles[entry] = tile;
            Slot::new(entry)
        }));
        self.slots.extend((groups.len()..groups.len() + 1 + compiled.sources.unions.len()).map(Slot::new));
        let slot = |source: u16| self.slots[usize::from(source)];
        let blockers = self.tiles.iter().map(|&tile| compiled.sources.blockers[usize::from(tile)]);
        self.blockers.clear();
        self.blockers.extend(blockers.map(|[above, left, right]| [slot(above), slot(left), slot(right)]));
        self.unions.clear();
        self.unions.extend(compiled.sources.unions.iter().map(|union| union.map(slot)));
    }

    /// The one or two pairs that a link stands for.
    pub(super) fn pairs(&self, link: usize) -> impl Iterator<Item = [TileId; 2]> {
        let mut implied = None;
        if link < 3 * self.quads {
            let quad = &self.tiles[link / 3 * 4..];
            implied = Some([[2, 3], [1, 3], [1, 2]][link % 3].map(|at| quad[at]));
        }
        std::iter::once(self.links[link].tiles).chain(implied)
    }
}
