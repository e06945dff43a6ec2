//! Rates a deal by letting simulated players take matching free pairs at random.
//!
//! To pick evenly among all free pairs is the same as to give each of them the same small chance
//! again and again. That needs no list of moves, so 256 games run side by side in the bits of a
//! vector: in every sweep each free pair goes with a chance of one in three.

use super::boards::{Active, Boards, Room, both, pair_off_one_way};
use super::lanes::{Dice, Games, LANES, Throw};
use super::table::{Crowd, MAX_GROUP, Table};
use super::wiring::Wiring;
use crate::base::rng::Rng;
use crate::base::score::Score;
use crate::base::vectors::{Backend, Vector, with_vectors};

/// Games per deal.
pub(super) const GAMES: u32 = 512;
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
}

impl Players {
    /// The games are seeded by `groups`, so a deal always gets the same rating.
    pub(super) fn rate(&mut self, wiring: &Wiring, groups: &[u8]) -> Rating {
        self.table.lay(wiring, groups);
        let mut rng = Rng::from_bytes(groups);
        let mut rating = Rating { wins: 0, tiles_left: 0, tiles: groups.len() as u32 };
        self.throws.resize(self.table.links.len(), Throw::default());
        for _ in 0..GAMES as usize / LANES {
            let (wins, tiles_left) = with_vectors!(backend => play_to_the_end(backend, &self.table, &mut self.room, &mut self.throws, &mut rng));
            rating.wins += wins;
            rating.tiles_left += tiles_left;
        }
        rating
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
            can_move = can_move | thin_out(table, crowd, boards, dice, rng, throws, &mut free);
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
    throws: &mut [Throw],
    [before, free]: &mut [[Games<V>; MAX_GROUP]; 2],
) -> Games<V> {
    let (seats, links) = (&table.blockers[crowd.seats.clone()], &table.links[crowd.links.clone()]);
    // Earlier links have the better chance, so the first is drawn.
    let (late, early) = links.split_at(rng.index(links.len()));
    let throws = &mut throws[..links.len()];
    Dice::throw_all(rng, throws);
    let (mut one, mut two) = (Games::none(), Games::none());
    for (at, blockers) in seats.iter().enumerate() {
        free[at] = boards.present(crowd.seats.start + at) & !boards.blocked(blockers);
        before[at] = free[at];
        (one, two) = (one | free[at], two | one & free[at]);
    }
    if !two.is_empty() {
        for (links, throws) in [(early, &throws[..]), (late, &throws[early.len()..])] {
            for (link, &throw) in links.iter().zip(throws) {
                let [a, b] = link.places();
                let (free_a, free_b) = (free[a], free[b]);
                let gone = free_a & free_b & dice.sides(throw)[0];
                (free[a], free[b]) = (free_a ^ gone, free_b ^ gone);
            }
        }
        for at in 0..seats.len() {
            boards.remove(crowd.seats.start + at, before[at] & !free[at]);
        }
    }
    two
}
