//! The search over pairings. Its constants were tuned on shuffled turtles, and affect speed alone.

use super::{Solver, Verdict, refill, runs};
use crate::base::rng::Rng;
use crate::base::vectors::with_vectors;
use crate::families::mahjong::lanes::{LANES, Lanes};

/// Rounds of games before any search. They win four turtles in five.
const OPENING_ROUNDS: usize = 2;
/// The share of nodes with a round of games, which costs about three scans.
const GAMES_PERCENT: u32 = 30;
/// Dead ends before the first restart.
const FIRST_ALLOWANCE: u64 = 8;
/// Blame for a link that fails a scan.
const MINOR_BLAME: u64 = 10;
/// Blame for a link that needed a search to refute, or that was a tile's last.
const MAJOR_BLAME: u64 = 100;
/// The lane of a scan that tries nothing, and so judges the open links as a whole.
const CONTROL_LANE: usize = LANES - 1;

pub(super) struct Search<'a> {
    solver: &'a mut Solver,
    rng: Rng,
    dead_ends_left: u64,
}

impl<'a> Search<'a> {
    pub(super) fn new(solver: &'a mut Solver, rng: Rng) -> Self {
        Self { solver, rng, dead_ends_left: 0 }
    }

    pub(super) fn run(mut self) -> Verdict {
        if !self.solver.search_only && (0..OPENING_ROUNDS).any(|_| self.games_win()) {
            return Verdict::Solved;
        }
        let mut allowance = FIRST_ALLOWANCE;
        loop {
            self.dead_ends_left = allowance;
            let verdict = self.explore();
            if verdict != Verdict::Unknown || self.solver.steps_left == 0 {
                return verdict;
            }
            allowance += allowance / 3;
        }
    }

    /// The links that this leaves closed are proven to fail, given those that were closed before.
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
            // A complete pairing that passed its scan wins every game, so the budget cut the scans short.
            let Some(link) = branch else { break };
            let kept = self.solver.closed.len();
            self.solver.close_rivals(link);
            let verdict = self.explore();
            self.solver.reopen_after(kept);
            if verdict != Verdict::Unsolvable {
                return verdict;
            }
            self.refute(link, MAJOR_BLAME);
        }
        Verdict::Unknown
    }

    /// A link of the tile with the most blame per link, and of those the one that games used most.
    fn most_urgent_link(&self) -> Option<usize> {
        let solver = &*self.solver;
        let urgency = |tile: usize| match solver.degree[tile] {
            0 | 1 => 0,
            degree => solver.blame[tile] * 64 / u64::from(degree),
        };
        (0..solver.open.len()).filter(|&link| solver.is_undecided(link)).max_by_key(|&link| {
            let [a, b] = solver.tiles(link);
            (urgency(a).max(urgency(b)), solver.played[link].count())
        })
    }

    /// Scans until no more links fail. Returns false if no pairing is left.
    fn close_failing_links(&mut self) -> bool {
        let mut probes = std::mem::take(&mut self.solver.probes);
        let alive = loop {
            probes.clear();
            probes.extend((0..self.solver.open.len()).filter(|&link| self.solver.is_undecided(link)));
            let before = self.solver.closed.len();
            let alive = if probes.is_empty() {
                self.probe(&[])
            } else {
                probes.chunks(CONTROL_LANE).all(|links| self.solver.steps_left == 0 || self.probe(links))
            };
            if !alive || self.solver.closed.len() == before {
                break alive;
            }
        };
        self.solver.probes = probes;
        alive
    }

    /// Tries each of `links` in a lane of its own. Returns false if no pairing is left.
    fn probe(&mut self, links: &[usize]) -> bool {
        let solver = &mut *self.solver;
        refill(&mut solver.probed, solver.degree.len(), Lanes::NONE);
        for (lane, &link) in links.iter().enumerate() {
            solver.tiles(link).into_iter().for_each(|tile| solver.probed[tile].insert(lane));
        }
        let Solver { table, open, probed, allowed, room, .. } = solver;
        let run = with_vectors!(backend => {
            runs::allow(backend, table, open, probed, allowed);
            runs::scan(backend, table, allowed, room)
        });
        let cleared = self.pay_for(run);
        if !cleared.contains(CONTROL_LANE) {
            return false;
        }
        let mut alive = true;
        for (_, &link) in links.iter().enumerate().filter(|&(lane, _)| !cleared.contains(lane)) {
            // A quad's links all start at its first tile. Any other lonely tile fails the next scan.
            let was_last = self.solver.degree[self.solver.tiles(link)[0]] == 1;
            self.refute(link, if was_last { MAJOR_BLAME } else { MINOR_BLAME });
            alive &= !was_last;
        }
        alive
    }

    fn refute(&mut self, link: usize, blame: u64) {
        self.solver.close(link);
        self.solver.tiles(link).into_iter().for_each(|tile| self.solver.blame[tile] += blame);
    }

    fn games_win(&mut self) -> bool {
        let Solver { table, open, played, room, .. } = &mut *self.solver;
        let run = with_vectors!(backend => runs::play(backend, table, open, &mut self.rng, played, room));
        self.pay_for(run).first().inspect(|&lane| self.solver.winner = lane).is_some()
    }

    fn pay_for(&mut self, run: runs::Run) -> Lanes {
        self.solver.steps_left =
            self.solver.steps_left.saturating_sub(run.sweeps * self.solver.open.len() as u64);
        run.cleared
    }
}
