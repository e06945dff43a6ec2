//! Makes a board dense with blanks, as those for experts are.
//!
//! The [chooser](super::blanks) thinks in paths, which holds only while an equation has at most two blanks. This
//! stage starts from its blanks, and adds more until the level has all that the profile asks for:
//!
//! 1. few enough blanks that arithmetic alone can fill, by closing the equations that have a single blank;
//! 2. enough equations with three blanks;
//! 3. a large enough share of its numbers blank.
//!
//! It looks only at where the blanks are. Whether the tiles then settle them is for the solver to say, and
//! [`aiming`](super::aiming) tries again if they do not.

use super::sketch::{Sketch, SketchEquation};
use crate::base::rng::Rng;
use crate::families::crossword::board::{NONE, Spot};
use crate::families::crossword::params::Params;

/// Adds blanks to `sketch`, and returns whether they came to what the profile asks for.
pub(super) fn add_more_blanks(
    params: &Params,
    takes_logic: bool,
    sketch: &mut Sketch,
    rng: &mut Rng,
) -> bool {
    let mut givens = Vec::from_iter(
        (0..=Spot::MAX).zip(&sketch.numbers).filter_map(
            |(spot, number)| {
                if number.is_blank { None } else { Some(spot) }
            },
        ),
    );
    rng.shuffle(&mut givens);
    let mut board = DenseBoard::of(params, takes_logic, sketch, givens);
    while takes_logic && !board.leaves_enough_to_deduce() {
        if !board.add_blank(Some(1)) {
            return false;
        }
    }
    let quota = params.three_blank_quota(board.sketch.equations.len() as u32);
    while board.equations_with_three_blanks() < quota {
        if !board.add_blank(Some(2)) && !board.add_blank(None) {
            return false;
        }
    }
    while 100 * board.blank_count() < params.min_blank_percent * board.sketch.numbers.len() as u32 {
        if !board.add_blank(None) {
            return false;
        }
    }
    true
}

struct DenseBoard<'a> {
    params: &'a Params,
    takes_logic: bool,
    sketch: &'a mut Sketch,
    /// The numbers that are not blank, in the order in which they are tried.
    givens: Vec<Spot>,
    /// For each equation, its blank numbers and signs. The entry for [`NONE`] is never read.
    blanks: [u8; 256],
}

impl<'a> DenseBoard<'a> {
    fn of(params: &'a Params, takes_logic: bool, sketch: &'a mut Sketch, givens: Vec<Spot>) -> Self {
        let mut board = Self { params, takes_logic, sketch, givens, blanks: [0; 256] };
        for (index, equation) in board.sketch.equations.iter().enumerate() {
            board.blanks[index] = board.blank_numbers(equation) + u8::from(equation.blank_sign.is_some());
        }
        board
    }

    fn is_blank(&self, spot: Spot) -> bool {
        self.sketch.numbers[usize::from(spot)].is_blank
    }

    fn blank_numbers(&self, equation: &SketchEquation) -> u8 {
        equation.spots().iter().map(|&spot| u8::from(self.is_blank(spot))).sum()
    }

    fn blank_count(&self) -> u32 {
        (self.sketch.numbers.len() - self.givens.len()) as u32
    }

    fn equations_with_three_blanks(&self) -> u32 {
        self.sketch.equations.iter().filter(|equation| self.blank_numbers(equation) >= 3).count() as u32
    }

    /// The indices of the one or two equations through a spot.
    fn equations_at(&self, spot: Spot) -> impl Iterator<Item = usize> + use<> {
        self.sketch.lines[usize::from(spot)].into_iter().filter(|&index| index != NONE).map(usize::from)
    }

    fn leaves_enough_to_deduce(&self) -> bool {
        let left = self.left_by_arithmetic();
        left > 0 && 100 * left >= self.params.min_deduced_percent * self.blank_count()
    }

    /// How many blank numbers stay open for a player who only works out equations with a single blank.
    fn left_by_arithmetic(&self) -> u32 {
        let mut open = self.blanks;
        let mut is_filled = [false; 256];
        let mut left = self.blank_count();
        loop {
            let before = left;
            for (index, equation) in self.sketch.equations.iter().enumerate() {
                let is_open = |spot: &&Spot| self.is_blank(**spot) && !is_filled[usize::from(**spot)];
                if open[index] == 1
                    && let Some(&spot) = equation.spots().iter().find(is_open)
                {
                    is_filled[usize::from(spot)] = true;
                    left -= 1;
                    for index in self.equations_at(spot) {
                        open[index] -= 1;
                    }
                }
            }
            if left == before {
                return left;
            }
        }
    }

    /// Blanks the first given that allows it. With `beside`, one of its equations must have that many blanks.
    fn add_blank(&mut self, beside: Option<u8>) -> bool {
        for at in 0..self.givens.len() {
            let spot = self.givens[at];
            let is_wanted =
                beside.is_none_or(|count| self.equations_at(spot).any(|index| self.blanks[index] == count));
            if !is_wanted || !self.may_be_blank(spot) {
                continue;
            }
            self.givens.remove(at);
            self.set_blank(spot, true);
            if self.takes_logic || self.left_by_arithmetic() == 0 {
                return true;
            }
            self.set_blank(spot, false);
            self.givens.insert(at, spot);
        }
        false
    }

    fn set_blank(&mut self, spot: Spot, is_blank: bool) {
        self.sketch.numbers[usize::from(spot)].is_blank = is_blank;
        for index in self.equations_at(spot) {
            self.blanks[index] = if is_blank { self.blanks[index] + 1 } else { self.blanks[index] - 1 };
        }
    }

    fn may_be_blank(&self, spot: Spot) -> bool {
        let mut is_allowed = self.params.blank_results || self.params.may_be_all_blanks();
        for index in self.equations_at(spot) {
            let equation = &self.sketch.equations[index];
            let is_full = u32::from(self.blanks[index]) >= self.params.max_blanks_per_equation;
            // Such equations are counted for `min_result_percent`.
            let asks_result_alone = self.blanks[index] == 1 && self.is_blank(equation.result());
            if is_full || asks_result_alone || self.could_be_swapped(equation, spot) {
                return false;
            }
            is_allowed |= equation.result() != spot;
        }
        is_allowed
    }

    /// Whether a blank on `spot` would give a second solution, as the uncrossed `A` and `B` of `A + B = 7` do.
    fn could_be_swapped(&self, equation: &SketchEquation, spot: Spot) -> bool {
        let &[left, right, result] = equation.spots() else { return false };
        let [one, other, _] = equation.operators[0].parts_first([left, right, result]);
        [one, other].into_iter().all(|part| {
            (part == spot || self.is_blank(part)) && self.sketch.lines[usize::from(part)].contains(&NONE)
        })
    }
}
