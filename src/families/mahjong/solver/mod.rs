//! Decides whether a deal can be won by a player who sees every tile.
//!
//! Removing a tile never blocks another. So once it is fixed which tiles go together, the order of the moves
//! does not matter: taking any free pair is safe. The search is therefore over *pairings*, as in Michiel de
//! Bondt's "Solving Mahjong Solitaire boards with peeking" (arXiv 1203.6559).
//!
//! A *link* is one way to pair tiles of a group. It is *open* while it may still be part of a winning pairing.
//! Each node of the search does three things:
//!
//! 1. A *scan* tries every open link in a [lane](super::lanes) of its own. It plays by looser rules than the
//!    real ones, so a link that fails even there is closed.
//! 2. Now and then, 256 random games look for a win among the open links.
//! 3. It picks a link of the tile that has had most to do with failures, closes the rivals of that link, and
//!    goes on. If that leads to no win, the link itself is closed.
//!
//! For example, let the four matching tiles be `a`, `b`, `c` and `d`, where `a` lies on `b`. Their links are
//! `a-b`, `a-c` and `a-d`. In the lane that tries `a-b`, `a` waits for `b` to come free, and `b` for `a` to go.
//! That board is never cleared, so `a-b` is closed. If the scan closes `a-c` too, this group is decided
//! without any branching.
//!
//! After some dead ends the search starts over, each time with a higher limit on them. It remembers the
//! failures, so it soon branches on the troublesome tiles first.

mod runs;
mod search;

use self::search::PairingSearch;
use super::board::Board;
use super::boards::BoardMemory;
use super::compiled_layout::CompiledLayout;
use super::grouped_deal::GroupedDeal;
use super::lanes::Lanes;
use super::layout::TileId;
use crate::base::rng::Rng;

/// The solver's steps for one deal, unless told otherwise: a second or two.
pub(crate) const DEFAULT_BUDGET: u64 = 500_000_000;
/// Rounds of random games before any search. On the turtle layout they win four deals in five.
const OPENING_ROUNDS: usize = 2;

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
    deal: GroupedDeal,
    memory: BoardMemory,
    /// For each link, whether it may still be part of the pairing.
    open: Vec<bool>,
    /// The links that are not open, in the order of their closing.
    closed: Vec<usize>,
    /// For each tile, how many of its links are open.
    open_links: Vec<u8>,
    /// For each tile, a weight that grows whenever one of its links fails.
    failure_weight: Vec<u64>,
    /// The links that the current scans try.
    probes: Vec<usize>,
    /// For each tile, the lanes of a scan that try one of its links.
    probed: Vec<Lanes>,
    /// For each link, the lanes of a scan that may use it.
    allowed: Vec<Lanes>,
    /// For each link, the lanes of the last games that used it.
    played: Vec<Lanes>,
    /// The lane of the game that was won.
    winner: usize,
    /// What is left of the budget.
    steps_left: u64,
    /// Skips the random games. Tests set this, because on their small boards a game would win before any search.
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
        compiled: &CompiledLayout,
        groups: &[u8],
        budget: u64,
        moves: &mut Vec<[TileId; 2]>,
    ) -> Verdict {
        self.solve_after_games(OPENING_ROUNDS, compiled, groups, budget, moves)
    }

    /// Like [`solve`](Self::solve), with so many `rounds` of random games before the search.
    pub(super) fn solve_after_games(
        &mut self,
        rounds: usize,
        compiled: &CompiledLayout,
        groups: &[u8],
        budget: u64,
        moves: &mut Vec<[TileId; 2]>,
    ) -> Verdict {
        moves.clear();
        self.steps_left = budget;
        self.deal.load(compiled, groups);
        if self.deal.other_groups.iter().any(|group| group.entries.len() % 2 == 1) {
            return Verdict::Unsolvable;
        }
        refill(&mut self.open, self.deal.links.len(), false);
        refill(&mut self.played, self.open.len(), Lanes::NONE);
        refill(&mut self.allowed, self.open.len(), Lanes::NONE);
        refill(&mut self.open_links, groups.len(), 0);
        refill(&mut self.failure_weight, groups.len(), 1);
        self.closed.clear();
        self.closed.extend(0..self.open.len());
        self.reopen_after(0);

        let verdict = PairingSearch::new(self, Rng::from_bytes(groups)).run(rounds);
        if verdict == Verdict::Solved {
            let used = (0..self.played.len()).filter(|&link| self.played[link].contains(self.winner));
            moves.extend(used.flat_map(|link| self.deal.pairs(link)));
            let is_playable = put_in_playing_order(Board::new(&compiled.layout), moves);
            debug_assert!(is_playable, "a game has won with this pairing");
        }
        verdict
    }

    pub(super) fn steps_left(&self) -> u64 {
        self.steps_left
    }

    fn tiles(&self, link: usize) -> [usize; 2] {
        self.deal.links[link].tiles.map(usize::from)
    }

    /// Whether the link is open and has a rival that is open too.
    fn is_undecided(&self, link: usize) -> bool {
        self.open[link] && self.tiles(link).iter().any(|&tile| self.open_links[tile] > 1)
    }

    fn close(&mut self, link: usize) {
        debug_assert!(self.open[link]);
        self.open[link] = false;
        self.closed.push(link);
        for tile in self.tiles(link) {
            self.open_links[tile] -= 1;
        }
    }

    /// Closes every other link that shares a tile with `chosen`.
    fn close_rivals(&mut self, chosen: usize) {
        let taken = self.tiles(chosen);
        for link in 0..self.open.len() {
            if link != chosen && self.open[link] && self.tiles(link).iter().any(|tile| taken.contains(tile)) {
                self.close(link);
            }
        }
    }

    /// Opens all links again but the first `kept` that were closed.
    fn reopen_after(&mut self, kept: usize) {
        for link in self.closed.drain(kept..) {
            self.open[link] = true;
            for tile in self.deal.links[link].tiles {
                self.open_links[usize::from(tile)] += 1;
            }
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
