//! Makes deals that come with a winning line, and steers them into a band of win rates.

use serde::{Deserialize, Serialize};

use super::clearing::clear;
use super::faces::{Face, draw_faces, number_groups};
use super::players::{Players, Rating};
use super::rules::Deal;
use super::solver::{Solver, Verdict};
use super::wiring::Wiring;
use crate::base::rng::Rng;
use crate::family::Rejection;

pub(super) const UNWINNABLE: Rejection =
    Rejection { name: "unwinnable", meaning: "the shuffled deal cannot be won" };
pub(super) const UNDECIDED: Rejection =
    Rejection { name: "undecided", meaning: "the solver could not decide the shuffled deal in time" };
pub(super) const NOT_CLEARED: Rejection =
    Rejection { name: "not_cleared", meaning: "no order was found that takes the layout apart in pairs" };
pub(super) const TOO_EASY: Rejection =
    Rejection { name: "too_easy", meaning: "random players win the deal more often than max_win_rate" };
pub(super) const TOO_HARD: Rejection =
    Rejection { name: "too_hard", meaning: "random players win the deal less often than min_win_rate" };

/// The solver's steps for one shuffle. Another shuffle is cheaper than a long proof.
const SHUFFLE_BUDGET: u64 = 20_000_000;
/// The changes to one deal that are tried before it counts as outside the band.
pub(super) const STEERING_STEPS: u32 = 400;
/// One candidate in so many is steered. Where chance alone hits a band, that is faster and spreads the
/// levels over the band; where it does not, the other candidates cost little.
pub(super) const STEERED_ONE_IN: u32 = 16;

/// How deals are made.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Method {
    /// Stands for one of the others until the layout is known.
    #[default]
    Auto,
    /// Shuffles the tiles and asks the solver. Every winnable deal is equally likely.
    Shuffle,
    /// Takes pairs off a blank board and paints them. These deals are much easier.
    Build,
}

/// The win rates that a profile admits, with both ends.
#[derive(Debug, Clone, Copy)]
pub(super) struct Band {
    pub min: f64,
    pub max: f64,
}

impl Band {
    pub(super) fn admits_all(self) -> bool {
        self.min <= 0.0 && self.max >= 1.0
    }

    pub(super) fn judge(self, rating: Rating) -> Result<(), Rejection> {
        match rating.win_rate() {
            rate if rate < self.min => Err(TOO_HARD),
            rate if rate > self.max => Err(TOO_EASY),
            _ => Ok(()),
        }
    }
}

/// Working memory for dealing and rating.
#[derive(Debug, Default)]
pub(crate) struct Dealer {
    solver: Solver,
    players: Players,
    groups: Vec<u8>,
    drawn: Vec<Face>,
}

impl Dealer {
    /// Shuffles if at least one shuffle in eight is soon won, and builds otherwise.
    pub(super) fn best_method(&mut self, wiring: &Wiring) -> Method {
        let (mut rng, mut deal) = (Rng::from_bytes(b"mahjong method"), Deal::default());
        let mut wins = (0..32).filter(|_| {
            self.decide_shuffle(wiring, &mut rng, SHUFFLE_BUDGET / 40, &mut deal) == Verdict::Solved
        });
        if wins.nth(3).is_some() { Method::Shuffle } else { Method::Build }
    }

    /// Overwrites `deal` with an even shuffle, and with its solution if one is found.
    pub(super) fn decide_shuffle(
        &mut self,
        wiring: &Wiring,
        rng: &mut Rng,
        budget: u64,
        deal: &mut Deal,
    ) -> Verdict {
        draw_faces(wiring.layout.len(), rng, &mut deal.faces);
        rng.shuffle(&mut deal.faces);
        self.decide(wiring, budget, deal)
    }

    /// Overwrites the solution of `deal`.
    pub(super) fn decide(&mut self, wiring: &Wiring, budget: u64, deal: &mut Deal) -> Verdict {
        number_groups(deal.faces.iter().copied(), &mut self.groups);
        self.solver.solve(wiring, &self.groups, budget, &mut deal.solution)
    }

    pub(super) fn shuffle(
        &mut self,
        wiring: &Wiring,
        rng: &mut Rng,
        deal: &mut Deal,
    ) -> Result<(), Rejection> {
        match self.decide_shuffle(wiring, rng, SHUFFLE_BUDGET, deal) {
            Verdict::Solved => Ok(()),
            Verdict::Unsolvable => Err(UNWINNABLE),
            Verdict::Unknown => Err(UNDECIDED),
        }
    }

    pub(super) fn build(&mut self, wiring: &Wiring, rng: &mut Rng, deal: &mut Deal) -> Result<(), Rejection> {
        clear(&wiring.layout, rng, &mut deal.solution).map_err(|_| NOT_CLEARED)?;
        draw_faces(wiring.layout.len(), rng, &mut self.drawn);
        rng.shuffle(self.drawn.as_chunks_mut::<2>().0);
        deal.faces.clone_from(&self.drawn);
        for (&tile, &face) in deal.solution.as_flattened().iter().zip(&self.drawn) {
            deal.faces[usize::from(tile)] = face;
        }
        Ok(())
    }

    pub(super) fn rate(&mut self, wiring: &Wiring, deal: &Deal) -> Rating {
        number_groups(deal.faces.iter().copied(), &mut self.groups);
        self.players.rate(wiring, &self.groups)
    }

    /// Swaps the faces of two moves of the solution, which therefore stays one, and keeps each swap
    /// that brings the deal nearer to the band.
    pub(super) fn steer(&mut self, wiring: &Wiring, band: Band, rng: &mut Rng, deal: &mut Deal) {
        let mut rating = self.rate(wiring, deal);
        for _ in 0..STEERING_STEPS {
            let Err(miss) = band.judge(rating) else { break };
            let moves = [(); 2].map(|()| rng.index(deal.solution.len()));
            swap_faces(deal, moves);
            let changed = self.rate(wiring, deal);
            if (changed.score() < rating.score()) == (miss == TOO_HARD) {
                rating = changed;
            } else {
                swap_faces(deal, moves);
            }
        }
    }
}

fn swap_faces(deal: &mut Deal, [first, second]: [usize; 2]) {
    for (a, b) in deal.solution[first].into_iter().zip(deal.solution[second]) {
        deal.faces.swap(a.into(), b.into());
    }
}
