//! Tries many choices of blanks on one board, for profiles that ask much of them.
//!
//! How much logic a level takes shows only when it is solved, and few choices fall into a narrow band. A new
//! choice of blanks costs far less than a new outline with new numbers, so those are kept.

use super::{Generator, dense};
use crate::base::rng::Rng;
use crate::families::crossword::facts::Facts;
use crate::families::crossword::level::Level;
use crate::families::crossword::params::Params;
use crate::families::crossword::rules::{Checker, NO_BLANKS, admit};
use crate::puzzle::{Flaw, Rejection};

/// A board gets this many tries, divided by its equations. A large board takes longer for each.
const WORK: u32 = 400;

impl Generator {
    /// Writes the first level to `level` that the profile admits, or tells why the last try failed.
    pub(super) fn aim_blanks(
        &mut self,
        params: &Params,
        facts: &Facts,
        knots: u32,
        rng: &mut Rng,
        checker: &mut Checker,
        level: &mut Level,
    ) -> Result<(), Rejection> {
        let mut rejection = NO_BLANKS;
        for _ in 0..WORK.div_ceil(self.equations()) {
            if !self.choose_aimed_blanks(params, facts, knots, rng) {
                continue;
            }
            let written = self.write_with_distractors(params, facts, rng, checker, level).map_err(Flaw::from);
            match written.and_then(|()| Ok(admit(params, &checker.check(params, facts, level)?)?)) {
                Err(Flaw::Rejected(reason)) => rejection = reason,
                // A broken rule is a bug. The level goes on to the final check, which reports it.
                Ok(()) | Err(Flaw::Broken(_)) => return Ok(()),
            }
        }
        Err(rejection)
    }

    fn choose_aimed_blanks(&mut self, params: &Params, facts: &Facts, knots: u32, rng: &mut Rng) -> bool {
        if !params.is_dense() {
            return self.choose_blanks(params, facts, knots, rng);
        }
        // Knots alone seldom hold `min_deduced_percent` of a dense board, so the added blanks see to that.
        let tied = if params.min_deduced_percent > 0 { 0 } else { knots };
        self.choose_blanks(params, facts, tied, rng)
            && dense::add_more_blanks(params, knots > 0, &mut self.sketch, rng)
    }
}
