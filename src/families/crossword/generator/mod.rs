//! Makes a candidate in four stages.
//!
//! | Stage | Chooses | Helped by |
//! |---|---|---|
//! | [`layout`] | where the equations lie: the *outline* | [`net`], [`points`] |
//! | [`numbers`] | the numbers and operators | [`order`], [`steering`], [`source`] with [`construct`] or [`stock`], [`ending`], [`tables`] |
//! | [`blanks`] | the cells that the player fills | [`dense`], [`aiming`] |
//! | [`distractors`] | the tiles that belong nowhere | [`slips`] |
//!
//! The first three work on a [`Sketch`]. None of them proves the level: the checker does that afterwards.
//! Where factors are large, the knots among the blanks are chosen before the numbers.
//!
//! Every draw of a random number is part of what a seed means. Adding, removing or reordering one changes
//! the levels, and needs a new `generator_revision`.

mod aiming;
mod blanks;
mod construct;
mod dense;
mod distractors;
mod ending;
mod layout;
mod net;
mod numbers;
mod order;
mod points;
mod sketch;
mod slips;
mod source;
mod steering;
mod stock;
mod tables;
#[cfg(test)]
mod tests;

pub(super) use self::layout::sample_mask;
pub(super) use self::sketch::Sketch;
pub(super) use self::steering::Pass;
use super::facts::Facts;
use super::giveaways::Glancer;
use super::level::Level;
use super::params::{Params, capacity};
use super::rules::{Checker, GIVEAWAYS, NO_BLANKS, NO_NUMBERS, NO_PLACEMENT};
use super::style::counts_of;
use crate::base::rng::Rng;
use crate::puzzle::Rejection;

/// Where giveaways are limited, an outline gets this many sets of numbers, and each set this many sets of blanks.
const NUMBERS_PER_OUTLINE: u32 = 10;
const BLANKS_PER_NUMBERS: u32 = 2;

/// What is decided before an attempt starts.
#[derive(Debug, Clone, Copy)]
pub(super) struct Plan {
    pub knots: u32,
    pub pass: Pass,
}

/// The working memory of all stages. It is used again for each candidate, which saves allocations.
#[derive(Debug, Default)]
pub(super) struct Generator {
    pub sketch: Sketch,
    numbers: numbers::NumberSearch,
    blanks: blanks::BlankMemory,
    glancer: Glancer,
}

impl Generator {
    /// `sizes` are the rows and columns that the grid may have.
    pub(super) fn generate(
        &mut self,
        params: &Params,
        facts: &Facts,
        sizes: &[(u32, u32)],
        rng: &mut Rng,
        checker: &mut Checker,
        level: &mut Level,
    ) -> Result<(), Rejection> {
        // Drawn once, so that a second attempt cannot turn out smaller or easier than the first.
        let size = sizes[rng.index(sizes.len())];
        let knots = draw_knots(params, rng);
        let mut rejection = NO_PLACEMENT;
        for &pass in Pass::all(facts) {
            let mut goal = params.reachable_crossings();
            for _ in 0..pass.attempts() {
                if !self.lay_out(params, size, goal, rng) {
                    continue;
                }
                match self.finish(params, facts, Plan { knots, pass }, rng, checker, level) {
                    Err(stage @ (NO_NUMBERS | NO_BLANKS | GIVEAWAYS)) => rejection = stage,
                    Err(reason) if params.has_aimed_blanks() => rejection = reason,
                    outcome => return outcome,
                }
                goal = lowered(goal);
            }
        }
        Err(rejection)
    }

    /// Gives the outline in `sketch` its numbers, blanks and distractors, and writes the result to `level`.
    pub(super) fn finish(
        &mut self,
        params: &Params,
        facts: &Facts,
        plan: Plan,
        rng: &mut Rng,
        checker: &mut Checker,
        level: &mut Level,
    ) -> Result<(), Rejection> {
        level.reach = params.reach();
        let plans_knots = plan.knots > 0 && blanks::plans_knots(params, facts);
        if plans_knots && !self.blanks.plan_knots(params, plan.knots, &mut self.sketch, rng) {
            return Err(NO_BLANKS);
        } else if !self.fill_numbers(params, facts, plan.pass, rng) {
            return Err(NO_NUMBERS);
        } else if params.has_aimed_blanks() {
            return self.aim_blanks(params, facts, plan.knots, rng, checker, level);
        }
        match params.max_giveaway_percent {
            Some(percent) => self.avoid_giveaways(params, facts, plan, percent, rng)?,
            None if !self.choose_blanks(params, facts, plan.knots, rng) => return Err(NO_BLANKS),
            None => {}
        }
        self.write_with_distractors(params, facts, rng, checker, level)
    }

    /// Tries other blanks, and then other numbers, until at most `percent` of the large blanks are giveaways. The
    /// outline stays, because the next attempt would have fewer crossings.
    fn avoid_giveaways(
        &mut self,
        params: &Params,
        facts: &Facts,
        plan: Plan,
        percent: u32,
        rng: &mut Rng,
    ) -> Result<(), Rejection> {
        let mut rejection = NO_BLANKS;
        for round in 0..NUMBERS_PER_OUTLINE {
            if round > 0 && !self.fill_numbers(params, facts, plan.pass, rng) {
                break;
            }
            for _ in 0..BLANKS_PER_NUMBERS {
                if !self.choose_blanks(params, facts, plan.knots, rng) {
                    break;
                }
                self.glancer.play(&self.sketch, &self.sketch.numbers, &self.sketch.calculations, &[]);
                // Each distractor will spoil a giveaway.
                if self.glancer.giveaways.len() as u32 <= self.glancer.allowed(percent) + params.distractors {
                    return Ok(());
                }
                rejection = GIVEAWAYS;
            }
        }
        Err(rejection)
    }

    #[inline]
    fn write_with_distractors(
        &self,
        params: &Params,
        facts: &Facts,
        rng: &mut Rng,
        checker: &mut Checker,
        level: &mut Level,
    ) -> Result<(), Rejection> {
        self.sketch.write_to(level);
        level.numbering.arithmetic = facts.arithmetic;
        level.numbering.currency = params.currency.unwrap_or_default();
        if params.distractors > 0 {
            distractors::add_distractors(params, facts, checker, rng, level)?;
        }
        level.numbering.counts = counts_of(facts, level);
        Ok(())
    }

    pub(super) fn lay_out(&mut self, params: &Params, size: (u32, u32), goal: u32, rng: &mut Rng) -> bool {
        layout::lay_out(params, size, goal, rng, &mut self.sketch)
    }

    /// How many equations the last outline has.
    pub(super) fn equations(&self) -> u32 {
        self.sketch.equations.len() as u32
    }

    pub(super) fn fill_numbers(&mut self, params: &Params, facts: &Facts, pass: Pass, rng: &mut Rng) -> bool {
        self.numbers.fill(params, facts, pass, &mut self.sketch, rng)
    }

    pub(super) fn choose_blanks(
        &mut self,
        params: &Params,
        facts: &Facts,
        knots: u32,
        rng: &mut Rng,
    ) -> bool {
        self.blanks.choose(params, facts.reach, knots, &mut self.sketch, rng)
    }
}

/// The crossing goal for the attempt after one that failed. Each crossing ties two equations to one
/// number, so fewer crossings make numbers easier to find. This goal is the only thing that may give way.
fn lowered(goal: u32) -> u32 {
    goal.min(3).saturating_sub(1)
}

/// The crossing goals of a candidate's first attempts, if all of them fail.
pub(super) fn crossing_goals(params: &Params) -> [u32; 3] {
    let first = params.reachable_crossings();
    [first, lowered(first), lowered(lowered(first))]
}

/// How many knots a candidate should have. [`blanks`] explains what a knot is.
pub(super) fn draw_knots(params: &Params, rng: &mut Rng) -> u32 {
    if rng.percent(params.logic_percent) { rng.between(1, params.max_knots) } else { 0 }
}

/// The rows and columns of every grid that the profile allows and that can hold `min_equations`.
pub(super) fn grid_sizes(params: &Params) -> Vec<(u32, u32)> {
    let (min_rows, min_columns) = params.min_size();
    let all = (min_rows..=params.grid_rows)
        .flat_map(|rows| (min_columns..=params.grid_columns).map(move |columns| (rows, columns)));
    all.filter(|&(rows, columns)| capacity(rows, columns) >= params.min_equations).collect()
}
