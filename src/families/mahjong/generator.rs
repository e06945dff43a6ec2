//! Makes deals that come with a winning line, and whose win rate is within the profile's band.
//!
//! Most candidates are simply dealt and rated. If chance rarely hits the band, a few are *steered*: their faces are
//! swapped until the rate fits.

use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use super::board::Board;
use super::clearing::clear;
use super::compiled_layout::CompiledLayout;
use super::faces::{Face, dealt_sizes, draw_faces, number_groups};
use super::layout::{Layout, Position};
use super::level::{Deal, Level};
use super::players::{Players, Rating};
use super::rules::{NOT_CLEARED, TOO_EASY, TOO_HARD, UNDECIDED, UNWINNABLE, WinRates};
use super::site::{NO_LAYOUT, Sites};
use super::solver::{Solver, Verdict, put_in_playing_order};
use crate::base::error::Result;
use crate::base::rng::Rng;
use crate::puzzle::Rejection;

/// The solver's steps for one shuffle. Another shuffle is cheaper than a long proof.
const SHUFFLE_BUDGET: u64 = 2_000_000;
/// How many swaps are tried on one deal before it counts as outside the band.
const STEERING_STEPS: u32 = 400;
/// If the band is rare, one candidate in this many is steered. The others cost little beside it, and those that
/// hit the band spread over it, whereas a steered deal ends at its edge.
const STEERED_ONE_IN: u32 = 16;
/// A band is rare unless so many deals of a trial hit it by chance.
const TRIAL_HITS: usize = 4;
const TRIAL_DEALS: usize = 64;

pub(super) const NO_LAYOUT_ADVICE: &str =
    "change tiles, allow more forms, or raise max_width, max_height or max_layers";

/// How deals are made.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Method {
    /// Stands for one of the others until the layout is known.
    #[default]
    Auto,
    /// Shuffles the tiles and asks the solver. Every winnable deal is equally likely.
    Shuffle,
    /// Takes pairs off a board without faces, and gives each pair matching faces. These deals are much easier.
    Build,
}

/// The layouts, the method and the win rates of a profile.
#[derive(Debug)]
pub(super) struct Generator {
    pub sites: Sites,
    pub method: Method,
    pub band: WinRates,
    /// The first deal fills this in, so that merely opening a pack does not pay for the trial.
    is_band_rare: OnceLock<bool>,
}

impl Generator {
    pub(super) fn new(sites: Sites, method: Method, band: WinRates) -> Self {
        Self { sites, method, band, is_band_rare: OnceLock::new() }
    }

    pub(super) fn generate(
        &self,
        rng: &mut Rng,
        dealer: &mut Dealer,
        level: &mut Level,
    ) -> Result<(), Rejection> {
        if self.is_band_rare() && rng.below(STEERED_ONE_IN) == 0 {
            self.deal(rng, dealer, level, WinRates::ANY)?;
            dealer.steer(&level.site.compiled, self.band, rng, &mut level.deal);
            return Ok(());
        }
        self.deal(rng, dealer, level, self.band)
    }

    /// The trial has its own seed and its own dealer, so it is the same for every pack, shard and thread.
    fn is_band_rare(&self) -> bool {
        let hold_trial = || {
            let mut dealer = Dealer::default();
            let mut level = Level::default();
            let mut rng = Rng::from_bytes(b"mahjong band");
            let outcomes = (0..TRIAL_DEALS).map(|_| self.deal(&mut rng, &mut dealer, &mut level, self.band));
            outcomes.flatten().take(TRIAL_HITS).count() < TRIAL_HITS
        };
        !self.band.admits_all() && *self.is_band_rare.get_or_init(hold_trial)
    }

    /// Makes a deal by chance. It is rejected as soon as it is seen to be outside `wanted`.
    fn deal(
        &self,
        rng: &mut Rng,
        dealer: &mut Dealer,
        Level { site, deal }: &mut Level,
        wanted: WinRates,
    ) -> Result<(), Rejection> {
        *site = self.sites.draw(rng)?;
        let compiled = &site.compiled;
        let is_built = self.method == Method::Build;
        if is_built {
            dealer.build(compiled, rng, deal)?;
        } else {
            shuffle(compiled, rng, deal);
        }
        let judged = dealer.screen(compiled, deal, wanted);
        // A deal that is too easy has been won by the players. The solver could not find it unwinnable.
        if !is_built && judged != Err(TOO_EASY) {
            dealer.solve(compiled, deal)?;
        }
        judged
    }

    /// How many pairs of tiles of a deal match.
    pub(super) fn matching_pairs(&self) -> u64 {
        let sizes = dealt_sizes(self.sites.tiles());
        sizes.iter().map(|size| (size * size.saturating_sub(1) / 2) as u64).sum()
    }

    /// The nanoseconds that the last deal took. A rating takes about 180 for each pair that matches, and a step of the
    /// solver about 3. The draws are those for the layout and the deal.
    pub(super) fn take_work(&self, dealer: &mut Dealer, draws: u64) -> u64 {
        let ratings = std::mem::take(&mut dealer.ratings);
        let solver_steps = std::mem::take(&mut dealer.solver_steps);
        let per_draw = if self.sites.are_generated() { 200 } else { 40 };
        ratings * 180 * (self.matching_pairs() + 20) + 3 * solver_steps + per_draw * draws
    }

    pub(super) fn patience(&self) -> u64 {
        // The time for a rating grows with the number of pairs that match, of which the turtle has 216. Dealing
        // and steering are counted below in the time of so many ratings.
        let ratings = 30_000 * 216 / (self.matching_pairs() + 20);
        let steering = if self.is_band_rare() { STEERING_STEPS / STEERED_ONE_IN } else { 0 };
        let dealing = if self.method == Method::Build { 3 } else { 20 };
        let inventing = if self.sites.are_generated() { 20 } else { 0 };
        (ratings / u64::from(inventing + dealing + steering)).max(4 * u64::from(STEERED_ONE_IN))
    }

    pub(super) fn advice(&self, main: Rejection) -> Option<String> {
        if [UNWINNABLE, UNDECIDED].contains(&main) {
            return Some(
                r#"few shuffles of this layout can be won; dealer = "build" works on any"#.to_owned(),
            );
        } else if main == NO_LAYOUT {
            return Some(NO_LAYOUT_ADVICE.to_owned());
        } else if ![TOO_EASY, TOO_HARD].contains(&main) {
            return None;
        }
        let mut dealer = Dealer::default();
        let mut level = Level::default();
        let mut rng = Rng::from_bytes(b"advice");
        let mut rates: Vec<f64> = (0..(self.patience() / 10).min(500))
            .filter_map(|_| {
                self.deal(&mut rng, &mut dealer, &mut level, WinRates::ANY).ok()?;
                Some(dealer.rate(&level.site.compiled, &level.deal).win_rate())
            })
            .collect();
        rates.sort_by(f64::total_cmp);
        let deals = rates.len();
        let (low, high) = (rates.first()?, rates.last()?);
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
    /// The layout of the last imported deal. The next deal mostly has the same one.
    last_layout: Option<Arc<CompiledLayout>>,
    /// The work of making deals since it was last taken.
    ratings: u64,
    solver_steps: u64,
}

impl Dealer {
    /// Compiles the layout that a deal brings with it, unless it is the same as the last one.
    pub(super) fn compile(&mut self, places: Vec<Position>) -> Result<Arc<CompiledLayout>> {
        let compiled = match self.last_layout.take() {
            Some(known) if known.layout.positions() == places => known,
            _ => Arc::new(CompiledLayout::new(Layout::new(places)?)),
        };
        Ok(Arc::clone(self.last_layout.insert(compiled)))
    }

    /// Chooses to shuffle if the solver quickly wins at least 4 of 32 shuffles, and otherwise to build.
    pub(super) fn best_method(&mut self, compiled: &CompiledLayout) -> Method {
        let mut rng = Rng::from_bytes(b"mahjong method");
        let mut deal = Deal::default();
        let mut wins = (0..32).filter(|_| {
            self.decide_shuffle(compiled, &mut rng, SHUFFLE_BUDGET / 4, &mut deal) == Verdict::Solved
        });
        if wins.nth(3).is_some() { Method::Shuffle } else { Method::Build }
    }

    /// Overwrites `deal` with an even shuffle, and with its solution if one is found.
    pub(super) fn decide_shuffle(
        &mut self,
        compiled: &CompiledLayout,
        rng: &mut Rng,
        budget: u64,
        deal: &mut Deal,
    ) -> Verdict {
        shuffle(compiled, rng, deal);
        self.decide(compiled, budget, deal)
    }

    /// Overwrites the solution of `deal`.
    pub(super) fn decide(&mut self, compiled: &CompiledLayout, budget: u64, deal: &mut Deal) -> Verdict {
        number_groups(deal.faces.iter().copied(), &mut self.groups);
        self.solver.solve(compiled, &self.groups, budget, &mut deal.solution)
    }

    /// Finds a solution of the deal that was just screened. The players have won most deals, which spares the solver.
    fn solve(&mut self, compiled: &CompiledLayout, deal: &mut Deal) -> Result<(), Rejection> {
        self.players.winning_pairs().clone_into(&mut deal.solution);
        if !deal.solution.is_empty() {
            let is_playable = put_in_playing_order(Board::new(&compiled.layout), &mut deal.solution);
            debug_assert!(is_playable, "a game has won with these pairs");
            return Ok(());
        }
        // More random games would mostly be lost too.
        let verdict =
            self.solver.solve_after_games(0, compiled, &self.groups, SHUFFLE_BUDGET, &mut deal.solution);
        self.solver_steps += SHUFFLE_BUDGET - self.solver.steps_left();
        match verdict {
            Verdict::Solved => Ok(()),
            Verdict::Unsolvable => Err(UNWINNABLE),
            Verdict::Unknown => Err(UNDECIDED),
        }
    }

    pub(super) fn build(
        &mut self,
        compiled: &CompiledLayout,
        rng: &mut Rng,
        deal: &mut Deal,
    ) -> Result<(), Rejection> {
        clear(&compiled.layout, rng, &mut deal.solution).map_err(|_| NOT_CLEARED)?;
        draw_faces(compiled.layout.len(), rng, &mut self.drawn);
        rng.shuffle(self.drawn.as_chunks_mut::<2>().0);
        deal.faces.clone_from(&self.drawn);
        for (&tile, &face) in deal.solution.as_flattened().iter().zip(&self.drawn) {
            deal.faces[usize::from(tile)] = face;
        }
        Ok(())
    }

    pub(super) fn rate(&mut self, compiled: &CompiledLayout, deal: &Deal) -> Rating {
        number_groups(deal.faces.iter().copied(), &mut self.groups);
        self.players.rate(compiled, &self.groups)
    }

    /// Fails if the deal is outside the band. It stops playing as soon as that is likely.
    fn screen(&mut self, compiled: &CompiledLayout, deal: &Deal, band: WinRates) -> Result<(), Rejection> {
        number_groups(deal.faces.iter().copied(), &mut self.groups);
        self.ratings += 1;
        band.judge(self.players.rate_unless(compiled, &self.groups, |rates| band.meets(rates))?)
    }

    /// Swaps the faces of two moves of the solution, and keeps each swap that brings the deal nearer to the band.
    /// Both moves still take matching tiles, so the solution stays valid.
    pub(super) fn steer(
        &mut self,
        compiled: &CompiledLayout,
        band: WinRates,
        rng: &mut Rng,
        deal: &mut Deal,
    ) {
        let mut rating = self.rate(compiled, deal);
        for _ in 0..STEERING_STEPS {
            let Err(miss) = band.judge(rating) else { break };
            let moves = [(); 2].map(|()| rng.index(deal.solution.len()));
            swap_faces(deal, moves);
            self.ratings += 1;
            let changed = self.rate(compiled, deal);
            if (changed.score() < rating.score()) == (miss == TOO_HARD) {
                rating = changed;
            } else {
                swap_faces(deal, moves);
            }
        }
    }
}

/// Overwrites the faces of `deal` with an even shuffle.
fn shuffle(compiled: &CompiledLayout, rng: &mut Rng, deal: &mut Deal) {
    draw_faces(compiled.layout.len(), rng, &mut deal.faces);
    rng.shuffle(&mut deal.faces);
}

fn swap_faces(deal: &mut Deal, [first, second]: [usize; 2]) {
    for (a, b) in deal.solution[first].into_iter().zip(deal.solution[second]) {
        deal.faces.swap(a.into(), b.into());
    }
}
