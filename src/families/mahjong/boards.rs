//! A deal on 256 boards at once, which the simulated players and the solver share.
//!
//! Each tile has a *slot*, which holds the lanes in which it is still on the board. The other sources of the
//! layout have slots behind those of the tiles.
//!
//! Play goes on in *sweeps*. A sweep works out the unions again, and then visits every group of matching tiles
//! once. A union may thus still count a tile that was taken during the sweep, which only delays a move.

use super::grouped_deal::{GroupedDeal, Slot};
use super::lanes::{LaneVectors, Lanes, WORDS};
use crate::base::vectors::Vector;

/// The boards are so large that any `u16`, with a quad behind it, lies within them. The compiler can then leave
/// out the bounds check on a slot, which would cost as much as reading it.
const BOARD_WORDS: usize = u16::MAX as usize + 4 * WORDS;

/// The lanes of each tile of a quad.
pub(super) type Four<V> = [LaneVectors<V>; 4];

/// The memory for [`Boards`]. It is allocated at its first use, and a deal touches only its start.
#[derive(Debug, Default)]
pub(super) struct BoardMemory(Vec<u64>);

impl BoardMemory {
    /// Boards with every tile in every lane.
    #[inline(never)]
    pub(super) fn set_up(&mut self, deal: &GroupedDeal) -> Boards<'_> {
        if self.0.is_empty() {
            self.0 = vec![0; BOARD_WORDS + WORDS];
        }
        let aligned = self.0.as_ptr().align_offset(align_of::<Lanes>()).min(WORDS);
        let words = self.0[aligned..].first_chunk_mut().expect("there are spare words to align with");
        let (tiles, sources) = words.split_at_mut(deal.blockers.len() * WORDS);
        tiles.fill(u64::MAX);
        // The source that is always empty.
        sources[..WORDS].fill(0);
        Boards(words)
    }
}

/// What is left of 256 boards.
#[derive(Debug)]
pub(super) struct Boards<'a>(&'a mut [u64; BOARD_WORDS]);

impl Boards<'_> {
    /// Reads the slot that is `ahead` slots after `slot`.
    #[inline(always)]
    fn get<V: Vector>(&self, slot: Slot, ahead: usize) -> LaneVectors<V> {
        LaneVectors::load(&self.0[usize::from(slot.0) + ahead * WORDS..])
    }

    #[inline(always)]
    fn set<V: Vector>(&mut self, slot: Slot, ahead: usize, games: LaneVectors<V>) {
        games.store(&mut self.0[usize::from(slot.0) + ahead * WORDS..]);
    }

    #[inline(always)]
    pub(super) fn present<V: Vector>(&self, entry: usize) -> LaneVectors<V> {
        self.get(Slot::new(entry), 0)
    }

    #[inline(always)]
    pub(super) fn blocked<V: Vector>(&self, blockers: &[Slot; 3]) -> LaneVectors<V> {
        self.get(blockers[0], 0) | self.get(blockers[1], 0) & self.get(blockers[2], 0)
    }

    #[inline(always)]
    pub(super) fn remove<V: Vector>(&mut self, entry: usize, gone: LaneVectors<V>) {
        self.set(Slot::new(entry), 0, self.present(entry) & !gone);
    }

    #[inline(always)]
    pub(super) fn present_in_quad<V: Vector>(&self, quad: usize) -> Four<V> {
        let first = Slot::new(4 * quad);
        [self.get(first, 0), self.get(first, 1), self.get(first, 2), self.get(first, 3)]
    }

    #[inline(always)]
    pub(super) fn unblocked_in_quad<V: Vector>(&self, [a, b, c, d]: &[[Slot; 3]; 4]) -> Four<V> {
        [!self.blocked(a), !self.blocked(b), !self.blocked(c), !self.blocked(d)]
    }

    #[inline(always)]
    pub(super) fn remove_from_quad<V: Vector>(&mut self, quad: usize, gone: Four<V>) {
        let first = Slot::new(4 * quad);
        let present = self.present_in_quad(quad);
        self.set(first, 0, present[0] & !gone[0]);
        self.set(first, 1, present[1] & !gone[1]);
        self.set(first, 2, present[2] & !gone[2]);
        self.set(first, 3, present[3] & !gone[3]);
    }

    #[inline(always)]
    pub(super) fn refresh_unions<V: Vector>(&mut self, deal: &GroupedDeal) {
        let mut index = deal.blockers.len();
        for &[a, b, c, d] in &deal.unions {
            index += 1;
            self.set(
                Slot::new(index),
                0,
                self.get::<V>(a, 0) | self.get(b, 0) | self.get(c, 0) | self.get(d, 0),
            );
        }
    }

    /// How many tiles are left on all boards together.
    #[inline(always)]
    pub(super) fn tiles_left(&self, deal: &GroupedDeal) -> u32 {
        let mut tiles = 0;
        for word in &self.0[..deal.blockers.len() * WORDS] {
            tiles += word.count_ones();
        }
        tiles
    }

    /// The lanes whose board is empty.
    #[inline(always)]
    pub(super) fn cleared<V: Vector>(&self, deal: &GroupedDeal) -> Lanes {
        let mut any = LaneVectors::<V>::none();
        for entry in 0..deal.blockers.len() {
            any = any | self.present(entry);
        }
        (!any).lanes()
    }
}

/// The quads that a sweep still has to visit, as bits.
///
/// Sweeps go on until the slowest lane has ended. Long before that, most quads are gone from every lane that
/// can still move. Skipping those saves time and changes no game.
#[derive(Clone, Copy)]
pub(super) struct ActiveQuads(u64);

impl ActiveQuads {
    #[inline(always)]
    pub(super) fn all(deal: &GroupedDeal) -> Self {
        debug_assert!(deal.quads < 64);
        Self((1 << deal.quads) - 1)
    }

    /// Drops the quads that have no tile in a `live` lane.
    #[inline(always)]
    pub(super) fn prune<V: Vector>(&mut self, boards: &Boards, live: LaneVectors<V>) {
        for quad in *self {
            let [a, b, c, d] = boards.present_in_quad(quad);
            self.0 ^= u64::from(((a | b | c | d) & live).is_empty()) << quad;
        }
    }
}

impl Iterator for ActiveQuads {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.0 == 0 {
            return None;
        }
        let quad = self.0.trailing_zeros() as usize;
        self.0 &= self.0 - 1;
        Some(quad)
    }
}

#[inline(always)]
pub(super) fn both<V: Vector>(a: Four<V>, b: Four<V>) -> Four<V> {
    [a[0] & b[0], a[1] & b[1], a[2] & b[2], a[3] & b[3]]
}

/// For each tile of a quad, the lanes in which it is taken. The first argument has the lanes in which each
/// tile is ready. The second has those that allow each pairing: `ab_cd` pairs `a` with `b`, and `c` with `d`.
#[inline(always)]
pub(super) fn pair_off<V: Vector>(
    [a, b, c, d]: Four<V>,
    [ab_cd, ac_bd, ad_bc]: [LaneVectors<V>; 3],
) -> Four<V> {
    [
        a & (b & ab_cd | c & ac_bd | d & ad_bc),
        b & (a & ab_cd | d & ac_bd | c & ad_bc),
        c & (d & ab_cd | a & ac_bd | b & ad_bc),
        d & (c & ab_cd | b & ac_bd | a & ad_bc),
    ]
}

/// [`pair_off`] in fewer operations, for when each lane allows exactly one pairing.
#[inline(always)]
pub(super) fn pair_off_one_way<V: Vector>(
    [a, b, c, d]: Four<V>,
    [ab_cd, ac_bd, ad_bc]: [LaneVectors<V>; 3],
) -> Four<V> {
    debug_assert!((ab_cd & ac_bd | ab_cd & ad_bc | ac_bd & ad_bc | !(ab_cd | ac_bd | ad_bc)).is_empty());
    // The lanes in which the pair with `a` is taken, and those in which the other pair is.
    let with_a = a & (b & ab_cd | c & ac_bd | d & ad_bc);
    let without_a = (b | ab_cd) & (c | ac_bd) & (d | ad_bc);
    // A tile gets `with_a` where it is the partner of `a`, and `without_a` elsewhere. The XOR with the
    // difference switches from the one to the other.
    let difference = with_a ^ without_a;
    [with_a, without_a ^ difference & ab_cd, without_a ^ difference & ac_bd, without_a ^ difference & ad_bc]
}
