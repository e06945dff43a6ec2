//! The effort of one calculation, in hundredths of a point. `docs/crossword-score.md` gives the reasons.
//!
//! The single-digit facts are fitted to people's times. Longer numbers cost the facts that the
//! written methods take, and the constants below, which are estimates.
//!
//! For example, `58 + 967` costs the facts `8 + 7` (181) and `5 + 6` (150), two carries (25 each), and 21 for
//! the size of its sum. That is 402, or 4.02 points.

mod tables;
mod task;

use self::tables::{PRODUCTS, SUMS};
pub use self::task::{RatedTask, effort, efforts};
use super::calculation::{Calculation, Role};

/// The effort of a calculation with a 0, or with a 1 in `x` or `/`. No other costs less.
const TRIVIAL: u32 = 20;
/// If a part has several digits, each doubling of the sum or product from 10 on costs this much.
const SIZE: u32 = 3;
/// The effort of keeping a carry in mind for the next column.
const CARRY: u32 = 25;
/// The effort of adding one more product of two digits to the others.
const PARTIAL_PRODUCT: u32 = 10;
/// By operator, the percent that it costs to find the left operand, the right one or the result.
const PLACES: [[u32; 3]; 4] = [[125, 115, 100], [150, 125, 115], [130, 125, 100], [150, 135, 125]];

/// The effort of an equation that asks for one cell. Its other calculations are worked forwards.
#[inline(always)]
pub(super) fn of_equation(calculations: &[Calculation], asked: Role) -> u32 {
    let mut total = 0;
    for (index, &calculation) in calculations.iter().enumerate() {
        total +=
            of_calculation(calculation, if index == asked.calculation { asked.place } else { Role::RESULT });
    }
    total
}

/// `asked` is 0 for the left operand, 1 for the right one and 2 for the result.
#[inline]
fn of_calculation(calculation: Calculation, asked: usize) -> u32 {
    let [smaller, larger] = calculation.sorted();
    let size = if larger < 10 { 0 } else { SIZE * (calculation.parts[2] / 5).max(1).ilog2() };
    let fact = if calculation.is_trivial() {
        TRIVIAL
    } else if calculation.operator.is_multiplicative() {
        of_product(smaller, larger) + size
    } else {
        of_sum(smaller, larger) + size
    };
    fact * PLACES[calculation.operator as usize][asked] / 100
}

#[inline]
fn of_sum(mut smaller: u32, mut larger: u32) -> u32 {
    let mut facts = 0;
    let mut carries = 0;
    let mut carry = 0;
    while larger > 0 {
        let (one, other) = (smaller % 10, larger % 10);
        facts += u32::from(SUMS[one as usize][other as usize]);
        carries += carry;
        carry = u32::from(one + other + carry >= 10);
        smaller /= 10;
        larger /= 10;
    }
    facts.max(SUMS[1][1].into()) + CARRY * carries
}

#[inline]
fn of_product(smaller: u32, larger: u32) -> u32 {
    let mut facts = 0;
    let mut partial_products = 0;
    let mut carries = 0;
    for (one, _) in digits(smaller) {
        for (other, has_next) in digits(larger) {
            facts += u32::from(PRODUCTS[one as usize][other as usize]);
            partial_products += u32::from(one * other > 0);
            carries += u32::from(has_next & (one * other >= 10));
        }
    }
    facts.max(PRODUCTS[2][2].into()) + PARTIAL_PRODUCT * (partial_products - 1) + CARRY * carries
}

/// The digits of a number from right to left, each with whether there is another to its left.
#[inline]
fn digits(number: u32) -> impl Iterator<Item = (u32, bool)> {
    std::iter::successors(Some(number), |&rest| (rest >= 10).then_some(rest / 10))
        .map(|rest| (rest % 10, rest >= 10))
}
