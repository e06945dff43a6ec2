//! Builds one calculation around the numbers that its crossings have already fixed.
//!
//! Drawing two operands and discarding what does not fit leaves almost no `x` and `/` in a large
//! range. So only numbers that can work are drawn.

use std::hint::select_unpredictable;

use crate::base::rng::Rng;
use crate::families::crossword::calculation::Calculation;
use crate::families::crossword::facts::{Bounds, SMALL_FACTOR};
use crate::families::crossword::operator::{Operator, holds, only_candidate};

/// The two parts and their whole, as far as they are fixed.
type Known = [Option<u32>; 3];

/// About half of all sums cross a ten, so a few draws find one that does not.
const DRAWS_PER_SUM: u32 = 6;
/// The factors of the products that children find hardest.
const HARD_FACTORS: (u32, u32) = (6, 9);

/// What a level would like of a calculation's fresh numbers.
#[derive(Debug, Clone, Copy)]
pub(super) struct Wish {
    /// The lowest summand or factor to draw.
    pub low: u32,
    /// A sum that passes a ten, or a product of two [`HARD_FACTORS`].
    pub is_hard: bool,
}

impl Bounds {
    /// The one calculation of each operator that has these numbers, with a new one at `open`.
    /// Whether it keeps the rules is told apart, so that trying all four takes no branch.
    #[inline(always)]
    pub(super) fn complete(&self, numbers: [u32; 3], open: Option<u8>) -> [(Calculation, bool); 4] {
        [
            self.complete_with(Operator::Plus, numbers, open),
            self.complete_with(Operator::Minus, numbers, open),
            self.complete_with(Operator::Times, numbers, open),
            self.complete_with(Operator::Divide, numbers, open),
        ]
    }

    /// Inlined, each call is compiled for its own operator alone.
    #[inline(always)]
    fn complete_with(&self, operator: Operator, numbers: [u32; 3], open: Option<u8>) -> (Calculation, bool) {
        let candidate = only_candidate(operator, numbers, open.unwrap_or(0)).unwrap_or(u32::MAX);
        let number = |at: u8| select_unpredictable(open == Some(at), candidate, numbers[usize::from(at)]);
        let numbers = [number(0), number(1), number(2)];
        let calculation = Calculation::new(operator, numbers);
        (calculation, holds(&[operator], &numbers) & self.allow(calculation))
    }

    /// Draws a calculation around at most one of left, right and result.
    #[inline(always)]
    pub(super) fn construct(
        &self,
        operator: Operator,
        known: Known,
        wish: Wish,
        rng: &mut Rng,
    ) -> Option<Calculation> {
        let (known, wish) = (operator.parts_first(known), Wish { low: wish.low.max(self.min), ..wish });
        if operator.is_multiplicative() {
            let calculation = Calculation { operator, parts: self.product(known, wish, operator, rng)? };
            return self.allow(calculation).then_some(calculation);
        }
        for draws_left in (0..DRAWS_PER_SUM).rev() {
            let calculation = Calculation { operator, parts: self.sum(known, wish, rng)? };
            if self.allow(calculation) && (!wish.is_hard || calculation.crosses_ten() || draws_left == 0) {
                return Some(calculation);
            }
        }
        None
    }

    #[inline(always)]
    fn sum(&self, [one, other, whole]: Known, wish: Wish, rng: &mut Rng) -> Option<[u32; 3]> {
        let low = wish.low;
        if let Some(part) = one.or(other) {
            let mut partner =
                self.draw_on_step(rng, low.max(self.min_sum.saturating_sub(part)), self.max - part)?;
            if !self.may_carry {
                partner = lower_digits(partner, |worth| 9 - part / worth % 10, rng);
            } else if wish.is_hard {
                partner = with_last_digit_from(partner, 11 - part % 10, rng);
            }
            return Some([one.unwrap_or(partner), other.unwrap_or(partner), part + partner]);
        }
        // The larger of two draws makes every pair of summands about as likely.
        let mut draw_whole = || self.draw_on_step(rng, (2 * low).max(self.min_sum), self.max);
        let whole = whole.or_else(|| draw_whole().max(draw_whole()))?;
        let mut one = self.draw_on_step(rng, low, whole.checked_sub(low)?)?;
        if !self.may_carry {
            one = lower_digits(one, |worth| whole / worth % 10, rng);
        } else if wish.is_hard {
            one = Some(with_last_digit_from(one, whole % 10 + 1, rng))
                .filter(|&part| part < whole)
                .unwrap_or(one);
        }
        Some([one, whole - one, whole])
    }

    #[inline(always)]
    fn product(
        &self,
        [one, other, whole]: Known,
        wish: Wish,
        operator: Operator,
        rng: &mut Rng,
    ) -> Option<[u32; 3]> {
        let is_division = operator == Operator::Divide;
        let (low, high) =
            if wish.is_hard { (wish.low.max(HARD_FACTORS.0), HARD_FACTORS.1) } else { (wish.low, u32::MAX) };
        // The *key* factor is the divisor, or the one from the times tables, or else the smaller.
        let highest_key = select_unpredictable(is_division, self.max_divisor, u32::MAX);
        if let Some(factor) = one.or(other) {
            let is_key = select_unpredictable(is_division, other.is_none(), !self.tables.contains(&factor));
            let most = self.largest_partner(factor).min(select_unpredictable(is_key, highest_key, u32::MAX));
            let partner = self.draw_factor(rng, low, most.min(high), is_key)?;
            return Some([one.unwrap_or(partner), other.unwrap_or(partner), factor * partner]);
        }
        let (key, rest) = match whole {
            Some(whole) => self.factorise(whole, wish.low, highest_key, operator, rng)?,
            None => {
                let most = if self.tables.is_empty() { self.smaller_factor } else { self.larger_factor };
                let key = self.draw_factor(rng, low, most.min(highest_key).min(high), true)?;
                (key, self.draw_factor(rng, low, self.largest_partner(key).min(high), false)?)
            }
        };
        // Children learn to divide by the small factor.
        let is_key_second = is_division | rng.percent(50);
        Some(select_unpredictable(is_key_second, [rest, key, key * rest], [key, rest, key * rest]))
    }

    #[inline(always)]
    fn largest_partner(&self, factor: u32) -> u32 {
        select_unpredictable(factor <= self.smaller_factor, self.larger_factor, self.smaller_factor)
            .min(self.max / factor.max(1))
    }

    #[inline(always)]
    fn draw_on_step(&self, rng: &mut Rng, low: u32, high: u32) -> Option<u32> {
        match self.step {
            1 => draw(rng, low, high),
            step => draw(rng, low.div_ceil(step), high / step).map(|steps| steps * step),
        }
    }

    #[inline(always)]
    fn draw_factor(&self, rng: &mut Rng, low: u32, high: u32, is_key: bool) -> Option<u32> {
        if !self.is_narrow {
            draw(rng, low, high)
        } else if is_key && !self.tables.is_empty() {
            let mut tables = self.tables.iter().copied().filter(|table| (low..=high).contains(table));
            tables.nth(rng.index(tables.clone().count()))
        } else if self.step == 1 {
            draw(rng, low, high)
        } else {
            // A product is mostly on the step because its larger factor is.
            let (small, on_step) =
                (draw(rng, low, high.min(SMALL_FACTOR)), self.draw_on_step(rng, low, high));
            if rng.percent(if is_key { 90 } else { 25 }) { small.or(on_step) } else { on_step.or(small) }
        }
    }

    /// How often a calculation whose numbers are all fixed may fail. In a wide range it nearly always does.
    pub(super) fn tries_for_luck(&self) -> u32 {
        (4000 / (self.max - self.min + 1)).max(3)
    }

    /// Scans for the key factor down from a random start, which favours the rarer large ones over 2 and 3.
    #[inline(always)]
    fn factorise(
        &self,
        whole: u32,
        low: u32,
        highest_key: u32,
        operator: Operator,
        rng: &mut Rng,
    ) -> Option<(u32, u32)> {
        let most = self.tables.iter().copied().max().unwrap_or(self.smaller_factor).min(highest_key);
        let (low, high) = (low.max(whole.div_ceil(self.larger_factor)).max(1), most.min(whole / low.max(1)));
        let start = draw(rng, low, high)?;
        let key = (low..=start).rev().chain(start + 1..=high).find(|&key| {
            whole.is_multiple_of(key)
                && (!self.is_narrow || self.allow(Calculation { operator, parts: [whole / key, key, whole] }))
        })?;
        Some((key, whole / key))
    }
}

/// Draws anew each digit that is above the `highest` for its column's worth.
fn lower_digits(mut number: u32, highest: impl Fn(u32) -> u32, rng: &mut Rng) -> u32 {
    let mut worth = 1;
    while worth <= number {
        let digit = number / worth % 10;
        if digit > highest(worth) {
            number -= (digit - rng.between(0, highest(worth))) * worth;
        }
        worth *= 10;
    }
    number
}

/// Draws the last digit anew, if any is as high as `lowest`.
fn with_last_digit_from(number: u32, lowest: u32, rng: &mut Rng) -> u32 {
    draw(rng, lowest, 9).map_or(number, |digit| number - number % 10 + digit)
}

#[inline(always)]
fn draw(rng: &mut Rng, low: u32, high: u32) -> Option<u32> {
    (low <= high).then(|| rng.between(low, high))
}
