//! What signs, decimal places, denominators and the order of operations add to the effort.
//!
//! All constants here are estimates, with no data behind them. They count hundredths of a point, where `8 + 7`
//! costs 80. `docs/crossword-score.md` states the same rules.

use super::Scoring;
use crate::families::crossword::arithmetic::{Arithmetic, Evaluation, Notation};
use crate::families::crossword::calculation::{Calculation, PRODUCTS, SUMS};

/// For each negative number of a calculation. In a sum, a sign decides whether to add or to subtract.
const NEGATIVE: [u32; 2] = [40, 25];
/// For each decimal place of the longest number of a sum, or of the two factors together.
const PLACE: [u32; 2] = [15, 30];
/// For lining up two numbers that have different decimal places.
const UNEQUAL_PLACES: u32 = 30;
/// For knowing what to do with a fraction at all.
const FRACTION: u32 = 40;
/// For finding a common denominator that neither given fraction has.
const NEW_DENOMINATOR: u32 = 80;
/// For taking a reciprocal.
const RECIPROCAL: u32 = 50;
/// For bringing the answer to its lowest terms.
const CANCELLING: u32 = 60;
/// For an equation in which an `x` or `/` follows a `+` or `-`, in a level that states an order.
const ORDER: u32 = 60;

impl Scoring {
    /// The effort of a calculation that is not natural: that of its core, and of all that leads to the core.
    pub(super) fn of_other_numbers(
        &self,
        arithmetic: Arithmetic,
        calculation: Calculation,
        asked: usize,
    ) -> u32 {
        let negatives = calculation.parts.iter().filter(|&&part| part < 0).count() as u32;
        let form = if calculation.is_trivial(arithmetic) {
            0
        } else if arithmetic.notation == Notation::Fraction {
            self.of_fractions(arithmetic, calculation, asked)
        } else {
            of_places(arithmetic, calculation, asked)
        };
        self.of_calculation(calculation.core(arithmetic), asked)
            + NEGATIVE[calculation.kind()] * negatives
            + form
    }

    fn of_fractions(&self, arithmetic: Arithmetic, calculation: Calculation, asked: usize) -> u32 {
        let (left, _, right) = calculation.task_to_find(asked);
        let answer = arithmetic.scale(calculation.numbers()[asked]);
        let [one, other] = [left, right].map(|value| arithmetic.scale(value));
        let multiplying =
            |one: i32, other: i32| match [one.min(other), one.max(other)].map(i32::cast_unsigned) {
                [..=1, _] => 0,
                [smaller, larger] => self.of_product(smaller, larger),
            };
        if one.max(other).max(answer) == 1 {
            return 0;
        }
        let (work, denominator) = if calculation.kind() == SUMS {
            let common = arithmetic.common_scale(left, right);
            let extending = |own: i32| if own == common { 0 } else { multiplying(own.max(2), common / own) };
            let finding = if common > one.max(other) { NEW_DENOMINATOR } else { 0 };
            (finding + extending(one) + extending(other), common)
        } else if calculation.part_at(asked) == 2 {
            (multiplying(one, other), one.saturating_mul(other))
        } else {
            let flipped = arithmetic.digits(right).cast_signed();
            (RECIPROCAL + multiplying(one, flipped), one.saturating_mul(flipped))
        };
        FRACTION + work + if answer < denominator { CANCELLING } else { 0 }
    }
}

fn of_places(arithmetic: Arithmetic, calculation: Calculation, asked: usize) -> u32 {
    let places = |value: i32| arithmetic.scale(value).ilog10();
    if calculation.kind() == PRODUCTS {
        return PLACE[PRODUCTS] * (places(calculation.parts[0]) + places(calculation.parts[1]));
    }
    let (left, _, right) = calculation.task_to_find(asked);
    // Amounts of money are all written with two places.
    let are_unequal = places(left) != places(right) && arithmetic.notation != Notation::Money;
    PLACE[SUMS] * places(left).max(places(right)) + UNEQUAL_PLACES * u32::from(are_unequal)
}

/// What minding the order of operations adds to an equation.
#[inline]
pub(super) fn of_order(arithmetic: Arithmetic, calculations: &[Calculation]) -> u32 {
    let mixes = || calculations.windows(2).any(|pair| pair[0].kind() < pair[1].kind());
    if arithmetic.evaluation != Evaluation::Either && mixes() { ORDER } else { 0 }
}
