//! Decides in which order the calculations of an outline get their numbers.
//!
//! An equation is a chain of calculations with two operands. `a + b - c = d` has the two calculations
//! `a + b = p` and `p - c = d`, where `p` is a partial result that the player never sees. Each number and
//! each partial result is a *variable*, which belongs to one calculation or is shared by two.
//!
//! If the profile states an order of operations, which partial results there are depends on the operators. So each
//! operator of a long equation gets its kind beforehand: `+` or `-`, or else `x` or `/`.
//!
//! A calculation chooses the variables that no earlier one has chosen. With two such *free* variables, any
//! operator can be made to fit. With one, `+` or `-` nearly always fits, but `x` and `/` rarely do. With
//! none, it is true only by luck. So the order should leave every calculation something to choose.
//!
//! The order is found backwards. Take this ring of four equations:
//!
//! ```text
//! a + b = c        top:    a b c
//! +       +        left:   a d f
//! d       e        right:  c e h
//! =       =        bottom: f g h
//! f + g = h
//! ```
//!
//! Each has one variable to itself, so any of them can go last, say `bottom`, which then chooses only `g`.
//! Once `bottom` is set aside, `f` belongs to `left` alone and `h` to `right` alone. Both have two free
//! variables, and go before it. That leaves all of `a`, `b` and `c` to `top`, which goes first.

use std::hint::select_unpredictable;

use super::sketch::Sketch;
use crate::base::rng::Rng;
use crate::families::crossword::arithmetic::{Evaluation, evaluate_each};
use crate::families::crossword::operator::Operator;
use crate::families::crossword::params::Params;
use crate::families::crossword::push_if::PushIf;

/// Stands for no calculation, and for a turn that is not yet assigned.
const NONE: u16 = u16::MAX;

/// A calculation of the outline that still needs its numbers and its operator.
#[derive(Debug, Clone, Copy)]
pub(super) struct Pending {
    /// Its left operand, right operand and result. The sketch's spots come first among the variables, and
    /// the partial results after them.
    pub variables: [u16; 3],
    pub equation: u8,
    /// The index of its operator in that equation.
    pub position: u8,
    /// How many operators that equation has.
    pub operators: u8,
    /// The [kind](crate::families::crossword::calculation::Calculation::kind) that its operator must have, if that is settled.
    pub kind: Option<u8>,
    /// Its place in the order.
    pub turn: u16,
    /// A bit for each of its `variables` that no earlier calculation chooses.
    pub free: u8,
    /// Whether the player will have to find its left operand, and its right one.
    pub is_asked: [bool; 2],
}

impl Pending {
    /// Whether it has at most one free variable, so that the operator determines all its numbers.
    #[inline]
    pub(super) fn is_forced(self) -> bool {
        self.free & self.free.wrapping_sub(1) == 0
    }
}

#[derive(Debug, Default)]
pub(super) struct Order {
    /// Equation by equation, each from left to right.
    pub calculations: Vec<Pending>,
    /// For each turn, the index of its calculation.
    pub by_turn: Vec<u16>,
    /// For each variable, the turn that chooses it.
    pub chosen_in: Vec<u16>,
    /// For each turn, how many forced calculations there are from that turn on.
    pub forced_from: Vec<u16>,
    /// For each variable, the calculations that use it. The second may be [`NONE`].
    users: Vec<[u16; 2]>,
    /// The candidates for the next turn to assign. Some entries may already have a turn.
    with_one_free: Vec<u16>,
    with_two_free: Vec<u16>,
}

impl Order {
    pub(super) fn find(&mut self, params: &Params, sketch: &mut Sketch, rng: &mut Rng) {
        if params.evaluation != Evaluation::Either {
            draw_kinds(params, sketch, rng);
        }
        self.list_calculations(params.evaluation, sketch);
        self.assign_turns(rng);
    }

    #[inline]
    pub(super) fn at_turn(&self, turn: usize) -> Pending {
        self.calculations[usize::from(self.by_turn[turn])]
    }

    /// For each number of a calculation, its place in a calculation that has a later turn.
    pub(super) fn later_places(&self, pending: Pending) -> [Option<u8>; 3] {
        pending.variables.map(|variable| {
            let users = self.users[usize::from(variable)];
            let mut users = users.into_iter().filter_map(|index| self.calculations.get(usize::from(index)));
            let later = users.find(|user| user.turn > pending.turn)?;
            later.variables.iter().position(|&other| other == variable).map(|place| place as u8)
        })
    }

    fn list_calculations(&mut self, evaluation: Evaluation, sketch: &Sketch) {
        self.calculations.clear();
        let mut variable_count = sketch.numbers.len() as u16;
        for (index, equation) in (0..).zip(&sketch.equations) {
            let planned = |position: usize| equation.planned_blanks >> position & 1 == 1;
            let spots = equation.spots();
            let operators = equation.operators();
            let whole = Pending {
                variables: [spots[0], spots[1], spots[2]].map(u16::from),
                equation: index,
                position: 0,
                operators: operators.len() as u8,
                kind: None,
                turn: NONE,
                free: 0,
                is_asked: [planned(0), planned(1)],
            };
            if operators.len() == 1 {
                self.calculations.push(whole);
                continue;
            }
            let first = self.calculations.len();
            self.calculations.resize(first + operators.len(), whole);
            let mut remaining = operators.len();
            // Each operand is a variable, and whether a planned blank is found by undoing what gave it.
            let operand = |position: usize| (u16::from(spots[position]), planned(position));
            evaluate_each(
                evaluation,
                operators,
                operand,
                |at, (left, is_left_asked), (right, is_right_asked)| {
                    remaining -= 1;
                    let result = if remaining == 0 { equation.result().into() } else { variable_count };
                    variable_count += u16::from(remaining > 0);
                    self.calculations[first + at] = Pending {
                        variables: [left, right, result],
                        position: at as u8,
                        kind: (evaluation != Evaluation::Either)
                            .then_some(operators[at].is_multiplicative().into()),
                        is_asked: [is_left_asked, is_right_asked],
                        ..whole
                    };
                    Some((result, is_left_asked || is_right_asked))
                },
            );
        }
        self.users.clear();
        self.users.resize(variable_count.into(), [NONE; 2]);
        for (index, calculation) in self.calculations.iter().enumerate() {
            for variable in calculation.variables {
                let users = &mut self.users[usize::from(variable)];
                debug_assert_eq!(users[1], NONE, "at most two calculations share a variable");
                *users = [index as u16, users[0]];
            }
        }
        self.chosen_in.resize(variable_count.into(), 0);
    }

    /// Assigns the turns from the last to the first.
    fn assign_turns(&mut self, rng: &mut Rng) {
        let count = self.calculations.len();
        self.with_one_free.clear();
        self.with_two_free.clear();
        for index in 0..count {
            let variables = self.calculations[index].variables;
            self.set_free(
                index as u16,
                variables.map(|variable| self.users[usize::from(variable)][1] == NONE),
            );
        }
        self.by_turn.resize(count, 0);
        self.forced_from.clear();
        self.forced_from.resize(count + 1, 0);
        for turn in (0..count).rev() {
            let index = self.pick_latest(rng);
            let calculation = &mut self.calculations[usize::from(index)];
            calculation.turn = turn as u16;
            self.by_turn[turn] = index;
            self.forced_from[turn] = self.forced_from[turn + 1] + u16::from(calculation.is_forced());
            // Each shared variable becomes free for its other user, if that one goes earlier.
            for variable in calculation.variables {
                self.chosen_in[usize::from(variable)] = turn as u16;
                let [one, other] = self.users[usize::from(variable)];
                debug_assert!(one == index || other == index);
                // The XOR removes `index` from the pair. If there is no other user, the calculation itself
                // takes that place, which saves a branch. It already has a turn, so nothing changes for it.
                let neighbour = select_unpredictable(other == NONE, index, one ^ other ^ index);
                let Pending { variables, turn, .. } = self.calculations[usize::from(neighbour)];
                self.set_free(neighbour, variables.map(|own| (own == variable) & (turn == NONE)));
            }
        }
    }

    /// Marks more variables of a calculation as free.
    #[inline(always)]
    fn set_free(&mut self, index: u16, [left, right, result]: [bool; 3]) {
        let more = u8::from(left) | u8::from(right) << 1 | u8::from(result) << 2;
        let calculation = &mut self.calculations[usize::from(index)];
        calculation.free |= more;
        self.with_one_free.push_if((more != 0) & calculation.is_forced(), index);
        self.with_two_free.push_if((more != 0) & !calculation.is_forced(), index);
    }

    /// Picks the calculation that goes last among those without a turn. One with two free variables is
    /// taken at once: it can already have any operator, so a third free variable would be wasted on it.
    #[inline(always)]
    fn pick_latest(&mut self, rng: &mut Rng) -> u16 {
        loop {
            let index = match self.with_two_free.pop() {
                Some(index) => index,
                // All remaining variables are shared, so one calculation has to come true by luck.
                None if self.with_one_free.is_empty() => rng.index(self.calculations.len()) as u16,
                None => self.with_one_free.swap_remove(rng.index(self.with_one_free.len())),
            };
            if self.calculations[usize::from(index)].turn == NONE {
                return index;
            }
        }
    }
}

/// Gives each long equation stand-ins for its operators: a `+` or an `x` for each, as the profile's weights have it.
/// In as many as `min_mixed_equations` asks for, an `x` follows a `+`.
fn draw_kinds(params: &Params, sketch: &mut Sketch, rng: &mut Rng) {
    let [plus, minus, times, divide] = params.weights();
    let mut long =
        Vec::from_iter(sketch.equations.iter_mut().filter(|equation| equation.operands().len() > 2));
    rng.shuffle(&mut long);
    for (index, equation) in (0..).zip(long) {
        let count = equation.operators().len();
        for operator in &mut equation.operators[..count] {
            let is_product = rng.below(plus + minus + times + divide) < times + divide;
            *operator = if is_product { Operator::Times } else { Operator::Plus };
        }
        if index < params.min_mixed_equations {
            let at = rng.index(count - 1);
            equation.operators[at..][..2].copy_from_slice(&[Operator::Plus, Operator::Times]);
        }
    }
}
