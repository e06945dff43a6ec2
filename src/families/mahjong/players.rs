//! Rates a deal by letting simulated players take matching free pairs at random.
//!
//! To pick evenly among all free pairs is the same as to give each of them the same small chance
//! again and again. That needs no list of moves, so 256 games run side by side in the bits of a
//! vector: in every sweep each free pair goes with a chance of one in three.

use std::convert::Infallible;
use std::ops::{Range, RangeInclusive};

use super::boards::{Active, Boards, Room, both, pair_off_one_way};
use super::lanes::{Dice, Games, LANES, Throw};
use super::table::{Crowd, MAX_GROUP, Table};
use super::wiring::{Sources, Wiring};
use crate::base::rng::Rng;
use crate::base::score::Score;
use crate::base::vectors::{Backend, Vector, with_vectors};

/// Games per deal.
pub(super) const GAMES: u32 = 2 * LANES as u32;
/// By how many wins the two halves of a rating can differ. They are alike and their games independent,
/// so by Hoeffding's inequality a larger gap has a chance below e^(−90² / 256), or 2 in 10¹⁴.
const MAX_GAP: u32 = 90;
/// What a lost game costs, in hundredths of a point.
const LOSS_COST: u64 = 8000;
/// What it costs on top of that to leave all tiles; fewer cost their share.
const FULL_BOARD_COST: u64 = 2000;

/// How the simulated players fared.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Rating {
    wins: u32,
    /// Over all games.
    tiles_left: u32,
    tiles: u32,
}

impl Rating {
    pub(super) fn win_rate(self) -> f64 {
        f64::from(self.wins) / f64::from(GAMES)
    }

    /// The mean over all games.
    pub(super) fn tiles_left(self) -> f64 {
        f64::from(self.tiles_left) / f64::from(GAMES)
    }

    /// The mean cost of a game. The tiles left tell apart the many deals that are hardly ever won.
    pub(super) fn score(self) -> Score {
        let losses = LOSS_COST * u64::from(GAMES - self.wins);
        let tiles = FULL_BOARD_COST * u64::from(self.tiles_left) / u64::from(self.tiles.max(1));
        Score::from_hundredths(((losses + tiles) / u64::from(GAMES)) as u32)
    }
}

/// Working memory for rating deals.
#[derive(Debug, Default)]
pub(super) struct Players {
    table: Table,
    room: Room,
    throws: Vec<Throw>,
    /// The last rating, with the groups and the wiring that it follows from. The generator and the
    /// checker ask for the same one in turn.
    known: Option<Rating>,
    known_groups: Vec<u8>,
    known_wiring: Sources,
}

impl Players {
    /// The games are seeded by `groups`, so a deal always gets the same rating.
    pub(super) fn rate(&mut self, wiring: &Wiring, groups: &[u8]) -> Rating {
        let Ok(rating) = self.rate_unless(wiring, groups, |_| Ok::<_, Infallible>(()));
        rating
    }

    /// Stops after half of the games if `judge` refuses the win rates that are still possible then.
    pub(super) fn rate_unless<E>(
        &mut self,
        wiring: &Wiring,
        groups: &[u8],
        judge: impl FnOnce(RangeInclusive<f64>) -> Result<(), E>,
    ) -> Result<Rating, E> {
        if let Some(known) = self.known
            && self.known_groups == groups
            && self.known_wiring == wiring.sources
        {
            return Ok(known);
        }
        self.table.lay(wiring, groups);
        self.throws.resize(self.table.quads, Throw::default());
        let mut rng = Rng::from_bytes(groups);
        let (wins, tiles_left) = self.play_half(&mut rng);
        let rate_with = |more: u32| f64::from(wins + more.min(LANES as u32)) / f64::from(GAMES);
        judge(rate_with(wins.saturating_sub(MAX_GAP))..=rate_with(wins + MAX_GAP))?;
        let more = self.play_half(&mut rng);
        let rating =
            Rating { wins: wins + more.0, tiles_left: tiles_left + more.1, tiles: groups.len() as u32 };
        groups.clone_into(&mut self.known_groups);
        self.known_wiring.blockers.clone_from(&wiring.sources.blockers);
        self.known_wiring.unions.clone_from(&wiring.sources.unions);
        Ok(*self.known.insert(rating))
    }

    fn play_half(&mut self, rng: &mut Rng) -> (u32, u32) {
        let Self { table, room, throws, .. } = self;
        with_vectors!(backend => play_to_the_end(backend, table, room, throws, rng))
    }
}

/// Plays a game in every lane. Returns how many are won, and how many tiles are left.
#[inline(always)]
fn play_to_the_end<V: Vector>(
    _: Backend<V>,
    table: &Table,
    room: &mut Room,
    throws: &mut [Throw],
    rng: &mut Rng,
) -> (u32, u32) {
    let (boards, dice, mut active) = (&mut room.set_up(table), Dice::get(), Active::all(table));
    let quads = &table.blockers.as_chunks().0[..table.quads];
    let mut free = [[Games::none(); MAX_GROUP]; 2];
    for sweep in 1_u32.. {
        boards.refresh_unions::<V>(table);
        // A quad that is left out still uses up its throw, so that the others get the same ones.
        let quad_throws = &mut throws[..quads.len()];
        Dice::throw_all(rng, quad_throws);
        let mut can_move = Games::<V>::none();
        for quad in active {
            let [a, b, c, d] = both(boards.present_in_quad(quad), boards.unblocked_in_quad(&quads[quad]));
            can_move = can_move | (a & b | c & d | (a | b) & (c | d));
            boards.remove_from_quad(quad, pair_off_one_way([a, b, c, d], dice.sides(quad_throws[quad])));
        }
        for crowd in &table.crowds {
            can_move = can_move | thin_out(table, crowd, boards, dice, rng, &mut free);
        }
        if can_move.is_empty() {
            break;
        } else if sweep % 4 == 0 {
            active.prune(boards, can_move);
        }
    }
    (boards.cleared::<V>(table).count(), boards.tiles_left(table))
}

/// Gives each free pair of a crowd its chance. Returns the lanes that have one. The last argument is
/// room for the lanes in which each tile is free, before and after.
#[inline(always)]
fn thin_out<V: Vector>(
    table: &Table,
    crowd: &Crowd,
    boards: &mut Boards,
    dice: &Dice,
    rng: &mut Rng,
    [before, free]: &mut [[Games<V>; MAX_GROUP]; 2],
) -> Games<V> {
    let (seats, links) = (&table.blockers[crowd.seats.clone()], &table.links[crowd.links.clone()]);
    // Earlier links have the better chance, so the first is drawn.
    let Some(link) = links.get(rng.index(links.len())) else { return Games::none() };
    let [first, row] = link.places();
    let (mut one, mut two) = (Games::none(), Games::none());
    for (at, blockers) in seats.iter().enumerate() {
        free[at] = boards.present(crowd.seats.start + at) & !boards.blocked(blockers);
        before[at] = free[at];
        (one, two) = (one | free[at], two | one & free[at]);
    }
    // A copy stays in registers.
    let mut own = rng.clone();
    if two.is_empty() {
        links.iter().for_each(|_| _ = Throw::of(&mut own));
    } else {
        // The links come in rows, each from one tile to all before it. They are taken once round.
        pair_with(row, first..row, free, dice, &mut own);
        for next in row + 1..seats.len() {
            pair_with(next, 0..next, free, dice, &mut own);
        }
        for next in 1..row {
            pair_with(next, 0..next, free, dice, &mut own);
        }
        pair_with(row, 0..first, free, dice, &mut own);
        for at in 0..seats.len() {
            boards.remove(crowd.seats.start + at, before[at] & !free[at]);
        }
    }
    *rng = own;
    two
}

/// Gives a tile its chance with each of its `partners`. Each chance waits for the one before, so the
/// tile's lanes stay in a register meanwhile.
#[inline(always)]
fn pair_with<V: Vector>(
    tile: usize,
    partners: Range<usize>,
    free: &mut [Games<V>],
    dice: &Dice,
    rng: &mut Rng,
) {
    let mut own = free[tile];
    for partner in &mut free[partners] {
        let gone = *partner & dice.sides(Throw::of(rng))[0] & own;
        (*partner, own) = (*partner ^ gone, own ^ gone);
    }
    free[tile] = own;
}
