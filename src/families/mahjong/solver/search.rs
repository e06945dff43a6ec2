//! The search over pairings. Its constants were tuned on shuffled turtles, and affect speed alone.

use super::{Solver, Verdict, refill, runs};
use crate::base::rng::Rng;
use crate::base::vectors::with_vectors;
use crate::families::mahjong::lanes::{LANES, Lanes};

/// The share of nodes with a round of games, which costs about three scans.
const GAMES_PERCENT: u32 = 30;
/// How many dead ends the search may meet before its first restart.
const FIRST_DEAD_END_LIMIT: u64 = 8;
/// The failure weight that a link adds to its tiles when it fails a scan.
const MINOR_FAILURE: u64 = 10;
/// The same for a link that only a search could refute, or that was the last open link of a tile.
const MAJOR_FAILURE: u64 = 100;
/// In this lane a scan tries no particular link. If even that board is not cleared, no pairing is left.
const CONTROL_LANE: usize = LANES - 1;

pub(super) struct PairingSearch<'a> {
    solver: &'a mut Solver,
    rng: Rng,
    dead_ends_left: u64,
}

impl<'a> PairingSearch<'a> {
    pub(super) fn new(solver: &'a mut Solver, rng: Rng) -> Self {
        Self { solver, rng, dead_ends_left: 0 }
    }

    pub(super) fn run(mut self, opening_rounds: usize) -> Verdict {
        if !self.solver.search_only && (0..opening_rounds).any(|_| self.games_win()) {
            return Verdict::Solved;
        }
        let mut dead_end_limit = FIRST_DEAD_END_LIMIT;
        loop {
            self.dead_ends_left = dead_end_limit;
            let verdict = self.explore();
            if verdict != Verdict::Unknown || self.solver.steps_left == 0 {
                return verdict;
            }
            dead_end_limit += dead_end_limit / 3;
        }
    }

    /// Searches among the open links. Any link that it leaves closed is proven to fail, provided that the links
    /// which were closed before stay closed.
    fn explore(&mut self) -> Verdict {
        while self.solver.steps_left > 0 && self.dead_ends_left > 0 {
            if !self.close_failing_links() {
                self.dead_ends_left -= 1;
                return Verdict::Unsolvable;
            }
            let branch = self.most_urgent_link();
            let try_games = !self.solver.search_only && self.rng.percent(GAMES_PERCENT);
            if (try_games || branch.is_none()) && self.games_win() {
                return Verdict::Solved;
            }
            // Without a link to branch on, the pairing is complete. It would have won if it had passed its scans,
            // so the budget must have cut those short.
            let Some(link) = branch else { break };
            let kept = self.solver.closed.len();
            self.solver.close_rivals(link);
            let verdict = self.explore();
            self.solver.reopen_after(kept);
            if verdict != Verdict::Unsolvable {
                return verdict;
            }
            self.refute(link, MAJOR_FAILURE);
        }
        Verdict::Unknown
    }

    /// The link to branch on. It belongs to the tile with the highest failure weight per open link. Among such
    /// links, it is the one that the last games used most.
    fn most_urgent_link(&self) -> Option<usize> {
        let solver = &*self.solver;
        let urgency = |tile: usize| match solver.open_links[tile] {
            0 | 1 => 0,
            open_links => solver.failure_weight[tile] * 64 / u64::from(open_links),
        };
        (0..solver.open.len()).filter(|&link| solver.is_undecided(link)).max_by_key(|&link| {
            let [a, b] = solver.tiles(link);
            (urgency(a).max(urgency(b)), solver.played[link].count())
        })
    }

    /// Scans until no more links fail. Returns false if no pairing is left.
    fn close_failing_links(&mut self) -> bool {
        let mut probes = std::mem::take(&mut self.solver.probes);
        let has_pairing = loop {
            probes.clear();
            probes.extend((0..self.solver.open.len()).filter(|&link| self.solver.is_undecided(link)));
            let before = self.solver.closed.len();
            let has_pairing = if probes.is_empty() {
                self.probe(&[])
            } else {
                probes.chunks(CONTROL_LANE).all(|links| self.solver.steps_left == 0 || self.probe(links))
            };
            if !has_pairing || self.solver.closed.len() == before {
                break has_pairing;
            }
        };
        self.solver.probes = probes;
        has_pairing
    }

    /// Tries each of `links` in a lane of its own. Returns false if no pairing is left.
    fn probe(&mut self, links: &[usize]) -> bool {
        let solver = &mut *self.solver;
        refill(&mut solver.probed, solver.open_links.len(), Lanes::NONE);
        for (lane, &link) in links.iter().enumerate() {
            debug_assert!(lane < CONTROL_LANE);
            for tile in solver.tiles(link) {
                solver.probed[tile].insert(lane);
            }
        }
        let Solver { deal, open, probed, allowed, memory, .. } = solver;
        let run = with_vectors!(backend => {
            runs::allow(backend, deal, open, probed, allowed);
            runs::scan(backend, deal, allowed, memory)
        });
        let cleared = self.charge_budget(run);
        if !cleared.contains(CONTROL_LANE) {
            return false;
        }
        let mut has_pairing = true;
        for (_, &link) in links.iter().enumerate().filter(|&(lane, _)| !cleared.contains(lane)) {
            // All links of a quad share its first tile, so this notices when a quad has none left. In another
            // group it may be the second tile that has no link left, and the next scan notices that.
            let was_last = self.solver.open_links[self.solver.tiles(link)[0]] == 1;
            self.refute(link, if was_last { MAJOR_FAILURE } else { MINOR_FAILURE });
            has_pairing &= !was_last;
        }
        has_pairing
    }

    fn refute(&mut self, link: usize, weight: u64) {
        self.solver.close(link);
        for tile in self.solver.tiles(link) {
            self.solver.failure_weight[tile] += weight;
        }
    }

    fn games_win(&mut self) -> bool {
        let Solver { deal, open, played, memory, .. } = &mut *self.solver;
        let run = with_vectors!(backend => runs::play(backend, deal, open, &mut self.rng, played, memory));
        let Some(lane) = self.charge_budget(run).first() else { return false };
        self.solver.winner = lane;
        true
    }

    /// Takes the steps of a run off the budget, and returns the lanes that it cleared.
    fn charge_budget(&mut self, run: runs::Run) -> Lanes {
        self.solver.steps_left =
            self.solver.steps_left.saturating_sub(run.sweeps * self.solver.open.len() as u64);
        run.cleared
    }
}
