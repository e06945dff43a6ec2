//! Ties the knots before the level has numbers, so that the numbers can be made to suit them.
//!
//! A player may enter a knot anywhere, so each of its blanks must be askable from both its equations. With large
//! factors few spots are, and most searches for a knot among finished numbers fail. It is far quicker to tie the
//! knots on the bare outline, and to keep `244 x _ = 976` out of their equations.

use super::{BlankMemory, Chooser};
use crate::base::rng::Rng;
use crate::families::crossword::board::Spot;
use crate::families::crossword::facts::Facts;
use crate::families::crossword::generator::ending::ALL_DIGITS;
use crate::families::crossword::generator::sketch::Sketch;
use crate::families::crossword::params::Params;

/// Whether the profile's knots are planned. That is worth it if a factor can be too large to divide by.
///
/// `asks` and `times_tables` rule out spots in ways that planning does not know. A profile with aimed blanks tries
/// many different knots on the same numbers, so it cannot settle on any beforehand.
pub(in crate::families::crossword::generator) fn plans_knots(params: &Params, facts: &Facts) -> bool {
    let has_large_factors = facts.reach.max_divisor.is_some_and(|most| most < facts.bounds.larger_factor);
    has_large_factors && params.asks.is_none() && params.times_tables.is_empty() && !params.has_aimed_blanks()
}

impl BlankMemory {
    /// Notes the knots in `sketch`, and returns whether there is room for at least one.
    pub(in crate::families::crossword::generator) fn plan_knots(
        &mut self,
        params: &Params,
        knots: u32,
        sketch: &mut Sketch,
        rng: &mut Rng,
    ) -> bool {
        self.is_askable[..sketch.numbers.len()].fill([true; 2]);
        let mut chooser = self.start(params, sketch, ALL_DIGITS);
        chooser.tie_knots(knots, params.min_deduced_percent, rng);
        for equation in 0..chooser.sketch.equations.len() {
            chooser.sketch.equations[equation].planned_blanks = chooser.certain_blanks(equation as u8);
        }
        let blanks = (0..=Spot::MAX).zip(&sketch.numbers).filter(|(_, number)| number.is_blank);
        sketch.planned_knots.clear();
        sketch.planned_knots.extend(blanks.map(|(spot, _)| spot));
        !sketch.planned_knots.is_empty()
    }
}

impl Chooser<'_> {
    /// A bit for each position of an equation that must become a blank: those in a knot, or the only one that the
    /// knots leave to it.
    fn certain_blanks(&self, equation: u8) -> u8 {
        let positions = |spots: &[Spot], is_chosen: &dyn Fn(Spot) -> bool| -> u8 {
            (0..).zip(spots).map(|(position, &spot)| u8::from(is_chosen(spot)) << position).sum()
        };
        if self.blanks_of(equation).is_final {
            return positions(self.sketch.equations[usize::from(equation)].spots(), &|spot| {
                self.is_blank(spot)
            });
        }
        let left = positions(self.required_spots(equation), &|spot| self.has_room(spot));
        if left.is_power_of_two() { left } else { 0 }
    }

    /// Returns false if the numbers leave some other equation without a spot for its blank.
    pub(super) fn tie_planned_knots(&mut self) -> bool {
        for at in 0..self.sketch.planned_knots.len() {
            self.add(self.sketch.planned_knots[at]);
        }
        for at in 0..self.sketch.planned_knots.len() {
            self.change_equations(self.sketch.planned_knots[at], |blanks| blanks.is_final = true);
        }
        self.all_can_get_a_blank()
    }
}
