//! Makes a candidate in three stages: outline, numbers, blanks.

mod blanks;
mod construct;
mod layout;
mod net;
mod numbers;
mod points;
mod sketch;

use super::level::Level;
use super::params::Params;
use super::{NO_BLANKS, NO_NUMBERS, NO_PLACEMENT};
use crate::base::rng::Rng;
use crate::family::Rejection;

/// Complete attempts for one candidate, before it is counted as a failure.
const ATTEMPTS: u32 = 3;

/// The working memory of all stages, so that a candidate allocates nothing.
#[derive(Debug, Default)]
pub(super) struct Generator {
    sketch: sketch::Sketch,
    numbers: numbers::Numbers,
    blanks: blanks::Blanks,
}

impl Generator {
    /// `sizes` are the rows and columns that the grid may have.
    pub(super) fn generate(
        &mut self,
        params: &Params,
        sizes: &[(u32, u32)],
        rng: &mut Rng,
        level: &mut Level,
    ) -> Result<(), Rejection> {
        // Drawn once, so that a second attempt cannot turn out smaller or easier than the first.
        let size = sizes[rng.index(sizes.len())];
        let knots = if rng.percent(params.logic_percent) { rng.between(1, params.max_knots) } else { 0 };
        let (mut goal, mut rejection) = (params.reachable_crossings(), NO_PLACEMENT);
        for _ in 0..ATTEMPTS {
            if !self.lay_out(params, size, goal, rng) {
                continue;
            } else if !self.fill_numbers(params, rng) {
                rejection = NO_NUMBERS;
            } else if !self.choose_blanks(params, knots, rng) {
                rejection = NO_BLANKS;
            } else {
                self.sketch.write_to(level);
                return Ok(());
            }
            // Each crossing takes a degree of freedom. The goal is soft and reported; the rules are not.
            goal = goal.min(3).saturating_sub(1);
        }
        Err(rejection)
    }

    pub(super) fn lay_out(&mut self, params: &Params, size: (u32, u32), goal: u32, rng: &mut Rng) -> bool {
        layout::lay_out(params, size, goal, rng, &mut self.sketch)
    }

    /// How many equations the last outline has.
    pub(super) fn equations(&self) -> u32 {
        self.sketch.equations.len() as u32
    }

    pub(super) fn fill_numbers(&mut self, params: &Params, rng: &mut Rng) -> bool {
        self.numbers.fill(params, &mut self.sketch, rng)
    }

    pub(super) fn choose_blanks(&mut self, params: &Params, knots: u32, rng: &mut Rng) -> bool {
        self.blanks.choose(params, knots, &mut self.sketch, rng)
    }
}
