//! A layout on 256 boards at once, which the simulated players and the solver share.
//!
//! Each tile has a *slot*: the lanes in which it is still on the board. So that no tile needs a loop
//! or a branch, each looks at exactly three slots:
//!
//! ```text
//! blocked = boards[above] | boards[left] & boards[right]
//!
//! slots:  | tile 0 ... tile n-1 | always empty | unions, where several tiles block together |
//! ```
//!
//! A *sweep* refreshes the unions and visits every group of matching tiles once. A union may be a
//! sweep out of date, which only delays a move.

use std::array::from_fn;
use std::collections::BTreeMap;

use super::lanes::{Lanes, WORDS};
use super::layout::{Layout, MAX_TILES, TileId};

/// An offset in words. Any `u16` lies within [`Boards`], so a slot is read without a bounds check,
/// which would cost as much as the read itself.
#[derive(Debug, Clone, Copy)]
struct Slot(u16);

const BOARD_WORDS: usize = u16::MAX as usize + WORDS;
// A tile has a slot and brings at most three unions.
const _: () = assert!(4 * MAX_TILES * WORDS <= u16::MAX as usize);

impl Slot {
    #[inline(always)]
    fn new(index: usize) -> Self {
        Self((index * WORDS) as u16)
    }
}

/// What is left of 256 boards.
#[derive(Debug)]
pub(super) struct Boards<'a>(&'a mut [u64; BOARD_WORDS]);

impl Boards<'_> {
    #[inline(always)]
    fn get(&self, slot: Slot) -> Lanes {
        Lanes(from_fn(|word| self.0[usize::from(slot.0) + word]))
    }

    #[inline(always)]
    fn set(&mut self, slot: Slot, lanes: Lanes) {
        self.0[usize::from(slot.0)..][..WORDS].copy_from_slice(&lanes.0);
    }
}

/// Room for [`Boards`], taken at its first use. Only its start is ever touched.
#[derive(Debug, Default)]
pub(super) struct Room(Vec<u64>);

impl Room {
    fn boards(&mut self) -> Boards<'_> {
        if self.0.is_empty() {
            self.0 = vec![0; BOARD_WORDS + WORDS];
        }
        let aligned = self.0.as_ptr().align_offset(align_of::<Lanes>()).min(WORDS);
        Boards(self.0[aligned..].first_chunk_mut().expect("there are spare words to align with"))
    }
}

/// The slot of a tile and the three that block it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Seat {
    own: Slot,
    above: Slot,
    left: Slot,
    right: Slot,
}

impl Seat {
    pub(super) fn tile(&self) -> TileId {
        self.own.0 / WORDS as u16
    }

    #[inline(always)]
    pub(super) fn present(&self, boards: &Boards) -> Lanes {
        boards.get(self.own)
    }

    #[inline(always)]
    pub(super) fn blocked(&self, boards: &Boards) -> Lanes {
        boards.get(self.above) | boards.get(self.left) & boards.get(self.right)
    }

    #[inline(always)]
    pub(super) fn free(&self, boards: &Boards) -> Lanes {
        self.present(boards) & !self.blocked(boards)
    }

    #[inline(always)]
    pub(super) fn remove(&self, boards: &mut Boards, lanes: Lanes) {
        boards.set(self.own, self.present(boards) & !lanes);
    }
}

/// A layout, and its geometry in terms of slots.
#[derive(Debug, Clone)]
pub(super) struct Wiring {
    pub layout: Layout,
    pub seats: Vec<Seat>,
    /// The slots that each union joins.
    unions: Vec<[Slot; 4]>,
}

impl Wiring {
    pub(super) fn new(layout: Layout) -> Self {
        let count = layout.len();
        let empty = Slot::new(count);
        let mut unions = Vec::new();
        let mut known = BTreeMap::new();
        let mut slot_of = |tiles: &[TileId]| {
            let slots = from_fn(|at| tiles.get(at).map_or(empty, |&tile| Slot::new(tile.into())));
            if tiles.len() <= 1 {
                return slots[0];
            }
            *known.entry(tiles.to_vec()).or_insert_with(|| {
                unions.push(slots);
                Slot::new(count + unions.len())
            })
        };
        let at = |tile: TileId| layout.positions()[usize::from(tile)];
        let seat = |tile| {
            let around = layout.neighbours(tile);
            // Whatever covers one of the covering tiles has to go before that one anyway. The others
            // share no cell, so there are at most four.
            let mut lowest = around.above.clone();
            lowest.retain(|&upper| !around.above.iter().any(|&lower| at(upper).covers(at(lower))));
            let (left, right) = if around.left.is_empty() || around.right.is_empty() {
                (empty, empty)
            } else {
                (slot_of(&around.left), slot_of(&around.right))
            };
            Seat { own: Slot::new(tile), above: slot_of(&lowest), left, right }
        };
        let seats = (0..count).map(seat).collect();
        Self { layout, seats, unions }
    }

    /// Boards with every tile in every lane.
    #[inline(always)]
    pub(super) fn set_up<'a>(&self, room: &'a mut Room) -> Boards<'a> {
        let mut boards = room.boards();
        boards.0[..self.seats.len() * WORDS].fill(u64::MAX);
        boards.set(Slot::new(self.seats.len()), Lanes::NONE);
        boards
    }

    #[inline(always)]
    pub(super) fn refresh_unions(&self, boards: &mut Boards) {
        for (index, &[a, b, c, d]) in (self.seats.len() + 1..).zip(&self.unions) {
            boards.set(Slot::new(index), boards.get(a) | boards.get(b) | boards.get(c) | boards.get(d));
        }
    }

    /// The tiles on all boards together.
    #[inline(always)]
    pub(super) fn tiles_left(&self, boards: &Boards) -> u32 {
        boards.0[..self.seats.len() * WORDS].iter().map(|word| word.count_ones()).sum()
    }

    /// The lanes whose board is empty.
    #[inline(always)]
    pub(super) fn cleared(&self, boards: &Boards) -> Lanes {
        !self.seats.iter().fold(Lanes::NONE, |any, seat| any | seat.present(boards))
    }
}
