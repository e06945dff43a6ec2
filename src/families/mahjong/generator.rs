//! Makes deals that come with a winning line, and steers them into a band of win rates.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::clearing::clear;
use super::faces::{Face, dealt_sizes, draw_faces, number_groups};
use super::layout::{Layout, Position};
use super::level::Deal;
use super::players::{Players, Rating};
use super::rules::{Band, NOT_CLEARED, TOO_EASY, TOO_HARD, UNDECIDED, UNWINNABLE};
use super::solver::{Solver, Verdict};
use super::wiring::Wiring;
use crate::base::error::Result;
use crate::base::rng::Rng;
use crate::puzzle::Rejection;

/// The solver's steps for one shuffle. Another shuffle is cheaper than a long proof.
const SHUFFLE_BUDGET: u64 = 20_000_000;
/// The changes to one deal that are tried before it counts as outside the band.
const STEERING_STEPS: u32 = 400;
/// One candidate in so many is steered. Where chance alone hits a band, that is faster and spreads the
/// levels over the band; where it does not, the other candidates cost little.
const STEERED_ONE_IN: u32 = 16;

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

/// What a profile deals on, how, and into which band.
#[derive(Debug)]
pub(super) struct Generator {
    pub wiring: Wiring,
    pub method: Method,
    pub band: Band,
}

impl Generator {
    pub(super) fn generate(
        &self,
        rng: &mut Rng,
        dealer: &mut Dealer,
        deal: &mut Deal,
    ) -> Result<(), Rejection> {
        self.deal(rng, dealer, deal, self.band)
    }

    /// Makes a candidate, but gives up on one that chance alone has put outside `wanted`.
    fn deal(
        &self,
        rng: &mut Rng,
        dealer: &mut Dealer,
        deal: &mut Deal,
        wanted: Band,
    ) -> Result<(), Rejection> {
        let (wiring, is_built) = (&self.wiring, self.method == Method::Build);
        if is_built {
            dealer.build(wiring, rng, deal)?;
        } else {
            shuffle(wiring, rng, deal);
        }
        let is_steered = !self.band.admits_all() && rng.below(STEERED_ONE_IN) == 0;
        let judged = if is_steered { Ok(()) } else { dealer.screen(wiring, deal, wanted) };
        // The players have won a deal that is too easy, so the solver has nothing to add.
        if !is_built && judged != Err(TOO_EASY) {
            dealer.solve(wiring, deal)?;
        }
        if is_steered {
            dealer.steer(wiring, self.band, rng, deal);
        }
        judged
    }

    pub(super) fn patience(&self) -> u64 {
        // The time for a rating follows the number of pairs that match: 216 on the turtle.
        let sizes = dealt_sizes(self.wiring.layout.len());
        let pairs: usize = sizes.iter().map(|size| size * size.saturating_sub(1) / 2).sum();
        let ratings = 30_000 * 216 / (pairs as u64 + 20);
        let steering = if self.band.admits_all() { 0 } else { STEERING_STEPS / STEERED_ONE_IN };
        let dealing = if self.method == Method::Build { 3 } else { 20 };
        (ratings / u64::from(dealing + steering)).max(2 * u64::from(STEERED_ONE_IN))
    }

    pub(super) fn advice(&self, main: Rejection) -> Option<String> {
        if [UNWINNABLE, UNDECIDED].contains(&main) {
            return Some(
                r#"few shuffles of this layout can be won; dealer = "build" works on any"#.to_owned(),
            );
        } else if ![TOO_EASY, TOO_HARD].contains(&main) {
            return None;
        }
        let (mut dealer, mut deal, mut rng) =
            (Dealer::default(), Deal::default(), Rng::from_bytes(b"advice"));
        let mut rates: Vec<f64> = (0..(self.patience() / 10).min(500))
            .filter_map(|_| {
                self.deal(&mut rng, &mut dealer, &mut deal, Band::ANY).ok()?;
                Some(dealer.rate(&self.wiring, &deal).win_rate())
            })
            .collect();
        rates.sort_by(f64::total_cmp);
        let (deals, low, high) = (rates.len(), rates.first()?, rates.last()?);
        Some(format!("the win rates of {deals} such deals range from {low:.3} to {high:.3}"))
    }
}

/// Working memory for dealing and rating.
#[derive(Debug, Default)]
pub(crate) struct Dealer {
    solver: Solver,
    players: Players,
    groups: Vec<u8>,
    drawn: Vec<Face>,
    /// That of the last foreign deal, which the next one mostly shares.
    foreign: Option<Arc<Wiring>>,
}

impl Dealer {
    /// The wiring for a deal that brings its own layout.
    pub(super) fn wiring_for(&mut self, places: Vec<Position>) -> Result<Arc<Wiring>> {
        let wiring = match self.foreign.take() {
            Some(known) if known.layout.positions() == places => known,
            _ => Arc::new(Wiring::new(Layout::new(places)?)),
        };
        Ok(Arc::clone(self.foreign.insert(wiring)))
    }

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
        shuffle(wiring, rng, deal);
        self.decide(wiring, budget, deal)
    }

    /// Overwrites the solution of `deal`.
    pub(super) fn decide(&mut self, wiring: &Wiring, budget: u64, deal: &mut Deal) -> Verdict {
        number_groups(deal.faces.iter().copied(), &mut self.groups);
        self.solver.solve(wiring, &self.groups, budget, &mut deal.solution)
    }

    fn solve(&mut self, wiring: &Wiring, deal: &mut Deal) -> Result<(), Rejection> {
        match self.decide(wiring, SHUFFLE_BUDGET, deal) {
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

    /// Rates no further than it takes to see that the deal is outside the band.
    fn screen(&mut self, wiring: &Wiring, deal: &Deal, band: Band) -> Result<(), Rejection> {
        if band.admits_all() {
            return Ok(());
        }
        number_groups(deal.faces.iter().copied(), &mut self.groups);
        band.judge(self.players.rate_unless(wiring, &self.groups, |rates| band.meets(rates))?)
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

/// Overwrites the faces of `deal` with an even shuffle.
fn shuffle(wiring: &Wiring, rng: &mut Rng, deal: &mut Deal) {
    draw_faces(wiring.layout.len(), rng, &mut deal.faces);
    rng.shuffle(&mut deal.faces);
}

fn swap_faces(deal: &mut Deal, [first, second]: [usize; 2]) {
    for (a, b) in deal.solution[first].into_iter().zip(deal.solution[second]) {
        deal.faces.swap(a.into(), b.into());
    }
}
