//! Rates a deal by letting simulated players take matching free pairs at random.
//!
//! To pick evenly among all free pairs is the same as to give each of them the same small chance
//! again and again. That needs no list of moves, so 256 games run side by side in the bits of a
//! vector: in every sweep each free pair goes with a chance of one in three.

use super::lanes::{Dice, LANES, Lanes};
use super::table::{MAX_GROUP, Table, pair_off};
use super::wiring::{Boards, Room, Wiring};
use crate::base::cpu;
use crate::base::rng::Rng;
use crate::base::score::Score;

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
}

impl Players {
    /// The games are seeded by `groups`, so a deal always gets the same rating.
    pub(super) fn rate(&mut self, wiring: &Wiring, groups: &[u8]) -> Rating {
        self.table.lay(wiring, groups);
        let mut rng = Rng::from_bytes(groups);
        let mut rating = Rating { wins: 0, tiles_left: 0, tiles: groups.len() as u32 };
        for _ in 0..GAMES as usize / LANES {
            cpu::tuned(
                #[inline(always)]
                || {
                    let boards = &mut wiring.set_up(&mut self.room);
                    play_to_the_end(wiring, &self.table, boards, &mut rng);
                    rating.wins += wiring.cleared(boards).count();
                    rating.tiles_left += wiring.tiles_left(boards);
                },
            );
        }
        rating
    }
}

#[inline(always)]
fn play_to_the_end(wiring: &Wiring, table: &Table, boards: &mut Boards, rng: &mut Rng) {
    let dice = Dice::get();
    let mut free = [Lanes::NONE; MAX_GROUP];
    loop {
        wiring.refresh_unions(boards);
        let mut can_move = Lanes::NONE;
        for quad in &table.quads {
            let [a, b, c, d] =
                [quad[0].free(boards), quad[1].free(boards), quad[2].free(boards), quad[3].free(boards)];
            can_move |= a & b | c & d | (a | b) & (c | d);
            for (seat, gone) in quad.iter().zip(pair_off([a, b, c, d], *dice.throw(rng))) {
                seat.remove(boards, gone);
            }
        }
        for crowd in &table.crowds {
            let (seats, links) = (&table.crowd_seats[crowd.seats.clone()], &table.links[crowd.links.clone()]);
            for (free, seat) in free.iter_mut().zip(seats) {
                *free = seat.free(boards);
            }
            // Earlier links have the better chance, so the first is drawn.
            let (late, early) = links.split_at(rng.index(links.len()));
            for link in early.iter().chain(late) {
                let [a, b] = link.seats.map(usize::from);
                can_move |= free[a] & free[b];
                let gone = free[a] & free[b] & dice.throw(rng)[0];
                for at in [a, b] {
                    free[at] &= !gone;
                    seats[at].remove(boards, gone);
                }
            }
        }
        if can_move.is_empty() {
            return;
        }
    }
}
