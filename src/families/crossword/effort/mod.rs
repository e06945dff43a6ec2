//! The effort of one calculation, in hundredths of a point. `docs/crossword-score.md` gives the reasons.
//!
//! The order of the single-digit facts is fitted to people's times. Longer numbers cost the facts that the
//! written methods take, and the constants of [`CURRENT`], which are estimates.
//!
//! For example, `58 + 967` costs the facts `8 + 7` (80) and `5 + 6` (71), 15 because it takes a second fact,
//! three further digits (20 each), two carries (12 each), and 14 for the size of its sum. That is 264, or
//! 2.64 points.

#[cfg(feature = "authoring")]
mod revision_2;
mod tables;
mod task;
mod topics;

#[cfg(feature = "authoring")]
pub(super) use self::revision_2::REVISION_2;
pub use self::task::{RatedTask, effort, efforts};
use super::arithmetic::Arithmetic;
use super::calculation::{Calculation, PRODUCTS, SUMS};
use super::role::Role;

/// The effort of a calculation with a 0, or with a 1 in `x` or `/`. No other costs less.
const TRIVIAL: u32 = 20;

/// The constants of one revision of the score.
#[derive(Debug)]
pub(super) struct Scoring {
    /// The effort of each fact, by its two digits.
    sums: [[u8; 10]; 10],
    products: [[u8; 10]; 10],
    /// The effort of taking in a digit of the two given numbers, beyond one for each. A 0 is free.
    further_digit: u32,
    /// For sums and for products, the effort of joining the result of one more fact to the others.
    further_fact: [u32; 2],
    /// The effort of keeping a carry in mind for the next column.
    carry: u32,
    /// If a part has several digits, each doubling of the sum or product from 10 on costs this much.
    size: u32,
    /// By operator, the percent that it costs to find the left operand, the right one or the result.
    places: [[u32; 3]; 4],
    /// Whether the solver picks the easiest of the equations with one blank, and not the one that it met first.
    pub takes_easiest_first: bool,
}

pub(super) static CURRENT: Scoring = Scoring {
    sums: tables::SUMS,
    products: tables::PRODUCTS,
    further_digit: 20,
    further_fact: [15, 15],
    carry: 12,
    size: 2,
    places: [[140, 135, 100], [155, 145, 135], [120, 115, 100], [125, 120, 115]],
    takes_easiest_first: true,
};

impl Scoring {
    /// The effort of an equation that asks for one cell. Its other calculations are worked forwards.
    #[inline(always)]
    pub(super) fn of_equation(
        &self,
        arithmetic: Arithmetic,
        calculations: &[Calculation],
        asked: Role,
    ) -> u32 {
        let mut total = 0;
        for (index, &calculation) in calculations.iter().enumerate() {
            let place = if index == asked.calculation { asked.place } else { Role::RESULT };
            total += if calculation.is_natural(arithmetic) {
                self.of_calculation(calculation, place)
            } else {
                self.of_other_numbers(arithmetic, calculation, place)
            };
        }
        total + topics::of_order(arithmetic, calculations)
    }

    /// The effort of a natural calculation. `asked` is 0 for the left operand, 1 for the right one and 2 for the result.
    #[inline]
    fn of_calculation(&self, calculation: Calculation, asked: usize) -> u32 {
        let percent = self.places[calculation.operator as usize][asked];
        if calculation.is_trivial(Arithmetic::WHOLE) {
            return TRIVIAL * percent / 100;
        }
        let [smaller, larger] = calculation.sorted();
        let facts = if calculation.operator.is_multiplicative() {
            self.of_product(smaller, larger)
        } else {
            self.of_sum(smaller, larger)
        };
        let size = if larger < 10 { 0 } else { self.size * (calculation.sizes()[2] / 5).max(1).ilog2() };
        let numbers = calculation.operator.parts_first(calculation.sizes());
        let given_digits =
            nonzero_digits(numbers[(asked + 1) % 3]) + nonzero_digits(numbers[(asked + 2) % 3]);
        (facts + size + self.further_digit * (given_digits - 2)) * percent / 100
    }

    #[inline]
    fn of_sum(&self, mut smaller: u32, mut larger: u32) -> u32 {
        let mut points = 0;
        let mut facts = 0;
        let mut carries = 0;
        let mut carry = 0;
        while larger > 0 {
            let (one, other) = (smaller % 10, larger % 10);
            points += u32::from(self.sums[one as usize][other as usize]);
            facts += u32::from(one * other > 0);
            carries += carry;
            carry = u32::from(one + other + carry >= 10);
            smaller /= 10;
            larger /= 10;
        }
        points.max(self.sums[1][1].into())
            + self.further_fact[SUMS] * facts.saturating_sub(1)
            + self.carry * carries
    }

    #[inline]
    fn of_product(&self, smaller: u32, larger: u32) -> u32 {
        let mut points = 0;
        let mut facts = 0;
        let mut carries = 0;
        for (one, _) in digits(smaller) {
            for (other, has_next) in digits(larger) {
                points += u32::from(self.products[one as usize][other as usize]);
                facts += u32::from(one * other > 0);
                carries += u32::from(has_next & (one * other >= 10));
            }
        }
        points.max(self.products[2][2].into())
            + self.further_fact[PRODUCTS] * (facts - 1)
            + self.carry * carries
    }
}

/// The digits of a number from right to left, each with whether there is another to its left.
#[inline]
fn digits(number: u32) -> impl Iterator<Item = (u32, bool)> {
    std::iter::successors(Some(number), |&rest| (rest >= 10).then_some(rest / 10))
        .map(|rest| (rest % 10, rest >= 10))
}

/// Four digits are counted at a time, since a loop over single digits would end at a random length.
#[inline]
fn nonzero_digits(mut number: u32) -> u32 {
    let mut count = 0;
    while number > 0 {
        for _ in 0..4 {
            count += u32::from(!number.is_multiple_of(10));
            number /= 10;
        }
    }
    count
}
