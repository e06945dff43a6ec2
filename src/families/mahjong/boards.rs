//! A deal on 256 boards at once, which the simulated players and the solver share.
//!
//! Each seat of the table has a slot: the lanes in which its tile is still on the board. A *sweep*
//! refreshes the unions and visits every group of matching tiles once. A union may be a sweep out of
//! date, which only delays a move.

use super::lanes::{Games, Lanes, WORDS};
use super::table::{Slot, Table};
use crate::base::vectors::Vector;

/// Any `u16` and the quad after it lie within the boards, so a slot is read without a bounds check,
/// which would cost as much as the read itself.
const BOARD_WORDS: usize = u16::MAX as usize + 4 * WORDS;

/// The lanes of each tile of a quad.
pub(super) type Four<V> = [Games<V>; 4];

/// Room for [`Boards`], taken at its first use. Only its start is ever touched.
#[derive(Debug, Default)]
pub(super) struct Room(Vec<u64>);

impl Room {
    /// Boards with every tile in every lane.
    #[inline(never)]
    pub(super) fn set_up(&mut self, table: &Table) -> Boards<'_> {
        if self.0.is_empty() {
            self.0 = vec![0; BOARD_WORDS + WORDS];
        }
        let aligned = self.0.as_ptr().align_offset(align_of::<Lanes>()).min(WORDS);
        let words = self.0[aligned..].first_chunk_mut().expect("there are spare words to align with");
        let (tiles, sources) = words.split_at_mut(table.blockers.len() * WORDS);
        tiles.fill(u64::MAX);
        sources[..WORDS].fill(0);
        Boards(words)
    }
}

/// What is left of 256 boards.
#[derive(Debug)]
pub(super) struct Boards<'a>(&'a mut [u64; BOARD_WORDS]);

impl Boards<'_> {
    /// The slot that lies `ahead` of this one.
    #[inline(always)]
    fn get<V: Vector>(&self, slot: Slot, ahead: usize) -> Games<V> {
        Games::load(&self.0[usize::from(slot.0) + ahead * WORDS..])
    }

    #[inline(always)]
    fn set<V: Vector>(&mut self, slot: Slot, ahead: usize, games: Games<V>) {
        games.store(&mut self.0[usize::from(slot.0) + ahead * WORDS..]);
    }

    #[inline(always)]
    pub(super) fn present<V: Vector>(&self, seat: usize) -> Games<V> {
        self.get(Slot::new(seat), 0)
    }

    #[inline(always)]
    pub(super) fn blocked<V: Vector>(&self, blockers: &[Slot; 3]) -> Games<V> {
        self.get(blockers[0], 0) | self.get(blockers[1], 0) & self.get(blockers[2], 0)
    }

    #[inline(always)]
    pub(super) fn remove<V: Vector>(&mut self, seat: usize, gone: Games<V>) {
        self.set(Slot::new(seat), 0, self.present(seat) & !gone);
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
        let (first, present) = (Slot::new(4 * quad), self.present_in_quad(quad));
        self.set(first, 0, present[0] & !gone[0]);
        self.set(first, 1, present[1] & !gone[1]);
        self.set(first, 2, present[2] & !gone[2]);
        self.set(first, 3, present[3] & !gone[3]);
    }

    #[inline(always)]
    pub(super) fn refresh_unions<V: Vector>(&mut self, table: &Table) {
        let mut index = table.blockers.len();
        for &[a, b, c, d] in &table.unions {
            index += 1;
            self.set(
                Slot::new(index),
                0,
                self.get::<V>(a, 0) | self.get(b, 0) | self.get(c, 0) | self.get(d, 0),
            );
        }
    }

    /// The tiles on all boards together.
    #[inline(always)]
    pub(super) fn tiles_left(&self, table: &Table) -> u32 {
        let mut tiles = 0;
        for word in &self.0[..table.blockers.len() * WORDS] {
            tiles += word.count_ones();
        }
        tiles
    }

    /// The lanes whose board is empty.
    #[inline(always)]
    pub(super) fn cleared<V: Vector>(&self, table: &Table) -> Lanes {
        let mut any = Games::<V>::none();
        for seat in 0..table.blockers.len() {
            any = any | self.present(seat);
        }
        (!any).lanes()
    }
}

/// The quads that a sweep still has to visit, as bits.
///
/// A run lasts as long as its slowest lane, and most quads are gone from all lanes that still move long
/// before that. Leaving them out changes no game.
#[derive(Clone, Copy)]
pub(super) struct Active(u64);

impl Active {
    #[inline(always)]
    pub(super) fn all(table: &Table) -> Self {
        Self((1 << table.quads) - 1)
    }

    /// Drops the quads that have no tile in a `live` lane.
    #[inline(always)]
    pub(super) fn prune<V: Vector>(&mut self, boards: &Boards, live: Games<V>) {
        for quad in *self {
            let [a, b, c, d] = boards.present_in_quad(quad);
            self.0 ^= u64::from(((a | b | c | d) & live).is_empty()) << quad;
        }
    }
}

impl Iterator for Active {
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

/// The lanes in which each tile of a quad goes, if tiles that are `ready` go in the `allowed` pairings.
#[inline(always)]
pub(super) fn pair_off<V: Vector>([a, b, c, d]: Four<V>, [ab_cd, ac_bd, ad_bc]: [Games<V>; 3]) -> Four<V> {
    [
        a & (b & ab_cd | c & ac_bd | d & ad_bc),
        b & (a & ab_cd | d & ac_bd | c & ad_bc),
        c & (d & ab_cd | a & ac_bd | b & ad_bc),
        d & (c & ab_cd | b & ac_bd | a & ad_bc),
    ]
}

/// The same in fewer steps, if each lane allows exactly one pairing.
#[inline(always)]
pub(super) fn pair_off_one_way<V: Vector>(
    [a, b, c, d]: Four<V>,
    [ab_cd, ac_bd, ad_bc]: [Games<V>; 3],
) -> Four<V> {
    let with_a = a & (b & ab_cd | c & ac_bd | d & ad_bc);
    let without_a = (b | ab_cd) & (c | ac_bd) & (d | ad_bc);
    // The partner of `a` takes the fate of the first pair, and the others that of the second.
    let difference = with_a ^ without_a;
    [with_a, without_a ^ difference & ab_cd, without_a ^ difference & ac_bd, without_a ^ difference & ad_bc]
}
