//! Where the search for numbers gets its calculations from.

use std::hint::select_unpredictable;

use super::ending::Ending;
use crate::base::rng::Rng;
use crate::families::crossword::arithmetic::Arithmetic;
use crate::families::crossword::calculation::Calculation;
use crate::families::crossword::operator::Operator;

/// What sort of numbers a level needs next. The numbers that are already fixed may prevent it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Preference {
    /// The lowest summand or factor to draw.
    pub lowest: u32,
    /// Whether to aim at a sum that passes a ten, or at a product from `6 x 6` to `9 x 9`.
    pub is_hard: bool,
    /// The last digit to aim at, if the level has one.
    pub ending: Option<Ending>,
    /// How likely its left operand, right operand and result each are to become a blank. 0 means that it will not.
    pub blank_weights: [u8; 3],
    /// Whether the player will have to find its left operand, and its right one.
    pub is_asked: [bool; 2],
}

/// Makes calculations that keep a profile's rules. Natural ones are [constructed](super::construct), and all others
/// are drawn from a [stock](super::stock).
pub(super) trait Source {
    fn arithmetic(&self) -> Arithmetic;

    /// The [core](Calculation::core) of one of its calculations.
    fn core(&self, calculation: Calculation) -> Calculation;

    /// Whether a true calculation keeps the rules.
    fn allows(&self, calculation: Calculation) -> bool;

    /// Draws a calculation. At most one of its left operand, right operand and result is `known`.
    fn construct(
        &self,
        operator: Operator,
        known: [Option<i32>; 3],
        preference: Preference,
        rng: &mut Rng,
    ) -> Option<Calculation>;

    /// For each operator, the only calculation that has these `numbers` in all places but `open`, and
    /// whether it is true and keeps the rules. A flag instead of an `Option` lets the caller avoid branches.
    #[inline(always)]
    fn complete(&self, numbers: [i32; 3], open: Option<u8>) -> [(Calculation, bool); 4] {
        [
            self.complete_with(Operator::Plus, numbers, open),
            self.complete_with(Operator::Minus, numbers, open),
            self.complete_with(Operator::Times, numbers, open),
            self.complete_with(Operator::Divide, numbers, open),
        ]
    }

    /// Each call is inlined, so that it is compiled for its own operator alone.
    #[inline(always)]
    fn complete_with(&self, operator: Operator, numbers: [i32; 3], open: Option<u8>) -> (Calculation, bool) {
        let arithmetic = self.arithmetic();
        let candidate = arithmetic.only_candidate(operator, numbers, open.unwrap_or(0)).unwrap_or(i32::MAX);
        let number = |at: u8| select_unpredictable(open == Some(at), candidate, numbers[usize::from(at)]);
        let numbers = [number(0), number(1), number(2)];
        let calculation = Calculation::new(operator, numbers);
        (calculation, arithmetic.is_true(operator, numbers) & self.allows(calculation))
    }
}
