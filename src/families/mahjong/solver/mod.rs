//! Decides whether a deal can be won by a player who sees every tile.
//!
//! As in Michiel de Bondt's "Solving Mahjong Solitaire boards with peeking" (arXiv 1203.6559), the
//! search is over pairings and not over orders of moves, since removing a tile never blocks another.
//! Each node does three things:
//!
//! 1. One relaxed scan tries every open link in a lane of its own, and closes those that fail.
//! 2. Now and then, 256 quick games look for a win among the links that are left.
//! 3. It branches on the tiles whose links have failed most.
//!
//! The search starts over with a growing allowance, so that it soon branches on those tiles first.

mod runs;
mod search;

use self::search::Search;
use super::board::Board;
use super::boards::Room;
use super::lanes::Lanes;
use super::layout::TileId;
use super::table::Table;
use super::wiring::Wiring;
use crate::base::rng::Rng;

/// The solver's steps for one deal, unless told otherwise: a second or two.
pub(crate) const DEFAULT_BUDGET: u64 = 500_000_000;

/// What the solver found.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// The deal can be won.
    Solved,
    /// The deal cannot be won.
    Unsolvable,
    /// The budget ended first.
    Unknown,
}

/// Working memory for deciding deals.
#[derive(Debug, Default)]
pub(super) struct Solver {
    table: Table,
    room: Room,
    /// By link: it may still be part of the pairing.
    open: Vec<bool>,
    /// The links that are not open, in the order of their closing.
    closed: Vec<usize>,
    /// By tile: its number of open links.
    degree: Vec<u8>,
    /// By tile: how much its links have had to do with failures.
    blame: Vec<u64>,
    probes: Vec<usize>,
    /// By tile: the lanes of a scan that try one of its links.
    probed: Vec<Lanes>,
    /// By link: the lanes of a scan that may use it.
    allowed: Vec<Lanes>,
    /// By link: the lanes of the last games that used it.
    played: Vec<Lanes>,
    /// The lane of the game that was won.
    winner: usize,
    /// What is left of the budget.
    steps_left: u64,
    /// Plays complete pairings only, so that tests reach the search on boards that any game would win.
    search_only: bool,
}

impl Solver {
    #[cfg(test)]
    pub(super) fn search_only() -> Self {
        Self { search_only: true, ..Self::default() }
    }

    /// Decides a deal within about `budget` steps, each of which is one look at one link. If it is
    /// solved, `moves` holds a winning line.
    pub(super) fn solve(
        &mut self,
        wiring: &Wiring,
        groups: &[u8],
        budget: u64,
        moves: &mut Vec<[TileId; 2]>,
    ) -> Verdict {
        moves.clear();
        self.steps_left = budget;
        self.table.lay(wiring, groups);
        if self.table.crowds.iter().any(|crowd| crowd.seats.len() % 2 == 1) {
            return Verdict::Unsolvable;
        }
        refill(&mut self.open, self.table.links.len(), false);
        refill(&mut self.played, self.open.len(), Lanes::NONE);
        refill(&mut self.allowed, self.open.len(), Lanes::NONE);
        refill(&mut self.degree, groups.len(), 0);
        refill(&mut self.blame, groups.len(), 1);
        self.closed.clear();
        self.closed.extend(0..self.open.len());
        self.reopen_after(0);

        let verdict = Search::new(self, Rng::from_bytes(groups)).run();
        if verdict == Verdict::Solved {
            let used = (0..self.played.len()).filter(|&link| self.played[link].contains(self.winner));
            moves.extend(used.flat_map(|link| self.table.pairs(link)));
            put_in_playing_order(Board::new(&wiring.layout), moves);
        }
        verdict
    }

    pub(super) fn steps_left(&self) -> u64 {
        self.steps_left
    }

    fn tiles(&self, link: usize) -> [usize; 2] {
        self.table.links[link].tiles.map(usize::from)
    }

    /// Whether the link is open and has a rival that is open too.
    fn is_undecided(&self, link: usize) -> bool {
        self.open[link] && self.tiles(link).iter().any(|&tile| self.degree[tile] > 1)
    }

    fn close(&mut self, link: usize) {
        self.open[link] = false;
        self.closed.push(link);
        self.tiles(link).into_iter().for_each(|tile| self.degree[tile] -= 1);
    }

    fn close_rivals(&mut self, chosen: usize) {
        let taken = self.tiles(chosen);
        for link in 0..self.open.len() {
            if link != chosen && self.open[link] && self.tiles(link).iter().any(|tile| taken.contains(tile)) {
                self.close(link);
            }
        }
    }

    fn reopen_after(&mut self, kept: usize) {
        for link in self.closed.drain(kept..) {
            self.open[link] = true;
            self.table.links[link].tiles.into_iter().for_each(|tile| self.degree[usize::from(tile)] += 1);
        }
    }
}

fn refill<T: Clone>(list: &mut Vec<T>, len: usize, value: T) {
    list.clear();
    list.resize(len, value);
}

/// Sorts the pairs of a pairing so that each is free in its turn, and tells whether that can be done.
pub(super) fn put_in_playing_order(mut board: Board, pairs: &mut [[TileId; 2]]) -> bool {
    let mut done = 0;
    loop {
        let before = done;
        for next in before..pairs.len() {
            if pairs[next].iter().all(|&tile| board.is_tile_free(tile.into())) {
                for tile in pairs[next] {
                    board.remove(tile.into());
                }
                pairs.swap(done, next);
                done += 1;
            }
        }
        if done == before {
            return done == pairs.len();
        }
    }
}
