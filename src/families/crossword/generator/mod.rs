//! Makes a candidate in stages: outline, numbers, blanks, and any distractors.

mod blanks;
mod construct;
mod layout;
mod net;
mod numbers;
mod points;
mod sketch;
mod slips;
mod steering;

pub(super) use self::sketch::Sketch;
pub(super) use self::steering::Pass;
use super::facts::Facts;
use super::level::Level;
use super::params::{Params, capacity};
use super::rules::{Checker, NO_BLANKS, NO_NUMBERS, NO_PLACEMENT};
use crate::base::rng::Rng;
use crate::puzzle::Rejection;

/// What an attempt holds fixed.
#[derive(Debug, Clone, Copy)]
pub(super) struct Plan {
    pub knots: u32,
    pub pass: Pass,
}

/// The working memory of all stages, so that a candidate allocates nothing.
#[derive(Debug, Default)]
pub(super) struct Generator {
    pub sketch: Sketch,
    numbers: numbers::Numbers,
    blanks: blanks::Blanks,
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
                    Err(stage @ (NO_NUMBERS | NO_BLANKS)) => rejection = stage,
                    outcome => return outcome,
                }
                goal = lowered(goal);
            }
        }
        Err(rejection)
    }

    /// Makes a candidate of the outline in `sketch`.
    pub(super) fn finish(
        &mut self,
        params: &Params,
        facts: &Facts,
        Plan { knots, pass }: Plan,
        rng: &mut Rng,
        checker: &mut Checker,
        level: &mut Level,
    ) -> Result<(), Rejection> {
        if !self.fill_numbers(params, facts, pass, rng) {
            return Err(NO_NUMBERS);
        } else if !self.choose_blanks(params, knots, rng) {
            return Err(NO_BLANKS);
        }
        self.sketch.write_to(level);
        if params.distractors == 0 { Ok(()) } else { slips::add_distractors(params, checker, rng, level) }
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

    pub(super) fn choose_blanks(&mut self, params: &Params, knots: u32, rng: &mut Rng) -> bool {
        self.blanks.choose(params, knots, &mut self.sketch, rng)
    }
}

/// The crossing goal after an attempt that failed. Each crossing takes a degree of freedom, and the
/// goal is soft and reported; the rules are not.
fn lowered(goal: u32) -> u32 {
    goal.min(3).saturating_sub(1)
}

/// The crossing goals of a candidate's first attempts, if all of them fail.
pub(super) fn crossing_goals(params: &Params) -> [u32; 3] {
    let first = params.reachable_crossings();
    [first, lowered(first), lowered(lowered(first))]
}

/// How many knots a candidate is to have.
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
