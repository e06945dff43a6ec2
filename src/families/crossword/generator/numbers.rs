//! Gives an outline its numbers and operators.
//!
//! The calculations take turns, in the [order](super::order) that leaves each something to choose. In its
//! turn, a calculation tries the operators, starting with the one that the level lacks most. If none fits,
//! the search goes back to a turn that chose one of its numbers.
//!
//! For example, the first turn draws `6 x 7 = 42`. The second starts at the 42 and has two free numbers.
//! The level lacks a `/`, so it draws a divisor of 42 and makes `42 / 3 = 14`. The third lies between the 6
//! and the 14, as `6 ? _ = 14`. No number fits `x`, `/` or `-`, so it becomes `6 + 8 = 14`.

use std::hint::select_unpredictable;

use super::ending::{ALL_DIGITS, Ending};
use super::order::{Order, Pending};
use super::sketch::{Sketch, SketchEquation};
use super::source::Source;
use super::steering::{Pass, RULED_OUT, Steering, Usage};
use super::stock::Stock;
use crate::base::rng::Rng;
use crate::families::crossword::calculation::Calculation;
use crate::families::crossword::facts::Facts;
use crate::families::crossword::operator::Operator;
use crate::families::crossword::params::Params;
use crate::families::crossword::seen::SeenFilter;

/// The search gives up after this many turns for each calculation of the level.
const TURNS_PER_CALCULATION: usize = 40;
/// The weight of a planned blank, which is more than that of any other spot.
const CERTAIN_BLANK: u8 = 3;

#[derive(Debug, Default)]
pub(super) struct NumberSearch {
    order: Order,
    /// The value of each variable.
    values: Vec<i32>,
    /// For each variable, how likely it is to become a blank. Unless a knot settles that, it counts the equations
    /// in which the profile lets it be the blank that each of them needs.
    blank_weights: Vec<u8>,
    /// For each turn, what the turns before it have used up.
    usage_before: Vec<Usage>,
    /// For each turn, the calculation that it made.
    made: Vec<Calculation>,
    /// The facts of all calculations tried for this level. It spares most searches through `made`.
    tried: SeenFilter,
}

impl NumberSearch {
    /// Writes numbers and operators into `sketch`, and returns whether they keep every rule.
    pub(super) fn fill(
        &mut self,
        params: &Params,
        facts: &Facts,
        pass: Pass,
        sketch: &mut Sketch,
        rng: &mut Rng,
    ) -> bool {
        self.order.find(params, sketch, rng);
        sketch.evaluation = params.evaluation;
        self.values.resize(self.order.chosen_in.len(), 0);
        let calculations = self.order.calculations.len() as u32;
        let steering = Steering::new(params, facts, pass, calculations, sketch.equations.len() as u32, rng);
        self.blank_weights.clear();
        self.blank_weights.resize(self.values.len(), 0);
        if steering.ending.is_some() {
            self.weigh_blanks(params, sketch);
        }
        let bounds = &facts.bounds;
        let found = if let Some(topic) = &facts.topic {
            self.search::<false>(params, &steering, &Stock { topic, bounds }, sketch, rng)
        } else if params.practises_tables() {
            self.search::<true>(params, &steering, bounds, sketch, rng)
        } else {
            self.search::<false>(params, &steering, bounds, sketch, rng)
        };
        sketch.endings = steering.ending.map_or(ALL_DIGITS, Ending::digits);
        sketch.calculations.clear();
        sketch
            .calculations
            .extend(self.order.calculations.iter().map(|one| self.made[usize::from(one.turn)]));
        for (number, &value) in sketch.numbers.iter_mut().zip(&self.values) {
            number.value = value;
        }
        found
    }

    fn weigh_blanks(&mut self, params: &Params, sketch: &Sketch) {
        for equation in &sketch.equations {
            for &spot in equation.required_spots(params) {
                self.blank_weights[usize::from(spot)] += 1;
            }
        }
        for equation in sketch.equations.iter().filter(|equation| equation.planned_blanks != 0) {
            for (position, &spot) in equation.spots().iter().enumerate() {
                if equation.planned_blanks >> position & 1 == 1 {
                    self.blank_weights[usize::from(spot)] = CERTAIN_BLANK;
                } else if equation.is_in_planned_knot() {
                    self.blank_weights[usize::from(spot)] = 0;
                }
            }
        }
    }

    /// With `BY_MERIT`, each turn takes the best calculation for the [tables](super::tables), and not the first.
    fn search<const BY_MERIT: bool>(
        &mut self,
        params: &Params,
        steering: &Steering,
        source: &impl Source,
        sketch: &mut Sketch,
        rng: &mut Rng,
    ) -> bool {
        let count = self.order.calculations.len();
        self.usage_before.clear();
        self.usage_before.resize(count + 1, Usage::default());
        self.made.resize(count, Calculation::default());
        self.tried.clear();
        let mut turn = 0;
        let mut tries_for_luck = steering.bounds.tries_for_luck();
        for _ in 0..TURNS_PER_CALCULATION * count {
            if self.take_turn::<BY_MERIT>(turn, steering, source, sketch, rng) {
                turn += 1;
            } else {
                tries_for_luck -= u32::from(self.order.at_turn(turn).free == 0);
                if tries_for_luck == 0 {
                    return false;
                }
                turn = self.turn_to_redo(turn, rng);
            }
            if turn == count {
                let numbers = &self.values[..sketch.numbers.len()];
                let upper = numbers.iter().filter(|&&value| params.is_in_upper_half(value)).count() as u32;
                if upper >= params.min_upper_half_numbers
                    && steering.is_met(&self.usage_before[count])
                    && self.has_enough_mixed(params, sketch)
                {
                    return true;
                }
                // The level as a whole falls short, and no single turn is to blame. Redo at least half.
                turn = rng.index(count / 2);
            }
        }
        false
    }

    /// An equation that is planned as mixed may still come to the same value in both orders, as `5 + 3 x 1` does.
    #[inline]
    fn has_enough_mixed(&self, params: &Params, sketch: &Sketch) -> bool {
        let is_mixed = |equation: &&SketchEquation| {
            let numbers = equation.gather(|spot| self.values[usize::from(spot)]);
            params.arithmetic().depends_on_order(equation.operators(), &numbers)
        };
        params.min_mixed_equations == 0
            || sketch.equations.iter().filter(is_mixed).count() as u32 >= params.min_mixed_equations
    }

    /// Tries the operators on one calculation, starting with the one that the level lacks most.
    #[inline]
    fn take_turn<const BY_MERIT: bool>(
        &mut self,
        turn: usize,
        steering: &Steering,
        source: &impl Source,
        sketch: &mut Sketch,
        rng: &mut Rng,
    ) -> bool {
        let pending = self.order.at_turn(turn);
        let usage = self.usage_before[turn];
        let numbers = pending.variables.map(|variable| self.values[usize::from(variable)]);
        let forced_to_come = self.order.forced_from[turn + 1];
        let mut ranks = steering.ranks(&usage, forced_to_come, rng);
        if pending.operators > 1 {
            match pending.kind {
                Some(kind) => ranks[2 * usize::from(1 - kind)..][..2].fill(RULED_OUT),
                None => self.rule_out_mixed_precedence(turn, sketch, &mut ranks),
            }
        }
        // A forced calculation has one possibility for each operator, so all four are worked out at once.
        let mut forced = None;
        if pending.is_forced() {
            let free = if pending.free == 0 { None } else { Some(pending.free.trailing_zeros() as u8) };
            let completed = source.complete(numbers, free);
            for (rank, (_, fits)) in ranks.iter_mut().zip(completed) {
                *rank = select_unpredictable(fits, *rank, RULED_OUT);
            }
            forced = Some(completed);
        }
        let draws = if forced.is_some() { 1 } else { steering.draws };
        let blank_weights = pending.variables.map(|variable| self.blank_weights[usize::from(variable)]);
        let mut chosen: Option<(i32, Calculation, Usage)> = None;
        'operators: loop {
            let rank = ranks[0].max(ranks[1]).max(ranks[2].max(ranks[3]));
            if rank == RULED_OUT {
                break;
            }
            let operator = Operator::ALL[rank as usize % 4];
            ranks[operator as usize] = RULED_OUT;
            for _ in 0..draws {
                let found = match &forced {
                    Some(completed) => Some(completed[operator as usize].0),
                    None => {
                        let known = std::array::from_fn(|at| {
                            select_unpredictable(pending.free >> at & 1 == 0, Some(numbers[at]), None)
                        });
                        let preference = steering.preference(
                            operator,
                            &usage,
                            forced_to_come,
                            blank_weights,
                            pending.is_asked,
                            rng,
                        );
                        source.construct(operator, known, preference, rng)
                    }
                };
                let Some(calculation) = found else { continue };
                let is_beyond_reach = |place: usize| {
                    pending.is_asked[place]
                        & (source.arithmetic().digits(calculation.divisor_to_find(place))
                            > steering.bounds.max_divisor)
                };
                if is_beyond_reach(0) | is_beyond_reach(1) {
                    continue;
                }
                let fact = calculation.fact();
                let earlier = &self.made[..turn];
                let is_repeat = self.tried.add(fact) && earlier.iter().any(|other| other.fact() == fact);
                // Some profiles let a fact repeat, but none lets the very same calculation stand twice.
                if is_repeat && earlier.contains(&calculation) {
                    continue;
                }
                let Some(usage) = steering.add(source, usage, calculation, is_repeat) else { continue };
                if !BY_MERIT {
                    chosen = Some((0, calculation, usage));
                    break 'operators;
                }
                let later = self.order.later_places(pending);
                // The two lowest bits of a rank name its operator.
                let merit = (rank >> 2) + steering.bounds.merit(calculation, earlier, later);
                if chosen.is_none_or(|(best, ..)| merit > best) {
                    chosen = Some((merit, calculation, usage));
                }
            }
        }
        let Some((_, calculation, usage)) = chosen else { return false };
        self.usage_before[turn + 1] = usage;
        self.record(pending, calculation, sketch);
        true
    }

    #[inline]
    fn record(&mut self, pending: Pending, calculation: Calculation, sketch: &mut Sketch) {
        let numbers = calculation.numbers();
        for (variable, value) in pending.variables.into_iter().zip(numbers) {
            self.values[usize::from(variable)] = value;
        }
        let equation = &mut sketch.equations[usize::from(pending.equation)];
        equation.operators[usize::from(pending.position)] = calculation.operator;
        self.made[usize::from(pending.turn)] = calculation;
    }

    /// Rules out the operators that would put an `x` or `/` behind a `+` or `-` in a long equation. Without
    /// those, reading from left to right gives the same value as the precedence that school teaches.
    fn rule_out_mixed_precedence(&self, turn: usize, sketch: &Sketch, ranks: &mut [i32; 4]) {
        let pending = self.order.at_turn(turn);
        let first = usize::from(self.order.by_turn[turn]) - usize::from(pending.position);
        let same_equation = &self.order.calculations[first..][..usize::from(pending.operators)];
        let operators = sketch.equations[usize::from(pending.equation)].operators;
        for other in same_equation.iter().filter(|other| other.turn < pending.turn) {
            let is_to_the_left = other.position < pending.position;
            let is_product = operators[usize::from(other.position)].is_multiplicative();
            if is_to_the_left && !is_product {
                ranks[2..].fill(RULED_OUT);
            } else if !is_to_the_left && is_product {
                ranks[..2].fill(RULED_OUT);
            }
        }
    }

    /// The turn to go back to after `turn` has failed: the latest one that chose one of its numbers. Now and
    /// then it goes further back in the same way, and mostly so from a forced turn, which has little choice.
    fn turn_to_redo(&self, mut turn: usize, rng: &mut Rng) -> usize {
        loop {
            let variables = self.order.at_turn(turn).variables;
            let chosen_in =
                variables.map(|variable| usize::from(self.order.chosen_in[usize::from(variable)]));
            let latest = chosen_in.into_iter().filter(|&other| other < turn).max();
            turn = latest.unwrap_or(turn.saturating_sub(1));
            let stop_percent = if self.order.at_turn(turn).is_forced() { 20 } else { 80 };
            if turn == 0 || rng.percent(stop_percent) {
                return turn;
            }
        }
    }
}
