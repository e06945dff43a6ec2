//! Builds one calculation around the numbers that its crossings have already fixed.
//!
//! Drawing two operands and discarding what does not fit leaves almost no `x` and `/` in a large
//! range. So only numbers that can work are drawn.

use std::hint::select_unpredictable;

use crate::base::rng::Rng;
use crate::crossword::operator::{Calculation, Operator, holds, only_candidate};
use crate::crossword::params::Params;

/// The two parts and their whole, as far as they are fixed.
type Known = [Option<u32>; 3];

#[derive(Debug, Clone, Copy)]
pub(super) struct Bounds {
    min: u32,
    max: u32,
    smaller_factor: u32,
    larger_factor: u32,
    crossing_tens: bool,
}

impl Bounds {
    pub(super) fn of(params: &Params) -> Self {
        let (smaller, larger_factor) = params.max_factors();
        let smaller_factor = smaller.min(params.max_value.isqrt());
        Self {
            min: params.min_value,
            max: params.max_value,
            smaller_factor,
            larger_factor,
            crossing_tens: params.crossing_tens,
        }
    }

    /// The one calculation of each operator that has these numbers, with a new one at `open`.
    /// Whether it keeps the rules is told apart, so that trying all four takes no branch.
    #[inline(always)]
    pub(super) fn complete(&self, numbers: [u32; 3], open: Option<u8>) -> [(Calculation, bool); 4] {
        let with = |operator: Operator| {
            let candidate = only_candidate(operator, numbers, open.unwrap_or(0));
            let numbers: [u32; 3] = std::array::from_fn(|at| {
                select_unpredictable(open == Some(at as u8), candidate.unwrap_or(u32::MAX), numbers[at])
            });
            let calculation = Calculation { operator, parts: operator.parts_first(numbers) };
            (calculation, holds(&[operator], &numbers) & self.allow(calculation))
        };
        [with(Operator::Plus), with(Operator::Minus), with(Operator::Times), with(Operator::Divide)]
    }

    /// Draws a calculation around at most one of left, right and result. A fresh part is 0 or a factor 1
    /// only with `draw_trivial`.
    #[inline(always)]
    pub(super) fn construct(
        &self,
        operator: Operator,
        known: Known,
        draw_trivial: bool,
        rng: &mut Rng,
    ) -> Option<Calculation> {
        let known = operator.parts_first(known);
        let low = self.min.max(if draw_trivial { 0 } else { 1 + u32::from(operator.is_multiplicative()) });
        if operator.is_multiplicative() {
            let calculation = Calculation { operator, parts: self.product(known, low, operator, rng)? };
            return self.allow(calculation).then_some(calculation);
        }
        // About half of all sums cross a ten, so a few draws find one that does not.
        for _ in 0..6 {
            let calculation = Calculation { operator, parts: self.sum(known, low, rng)? };
            if self.allow(calculation) {
                return Some(calculation);
            }
        }
        None
    }

    #[inline(always)]
    fn allow(&self, calculation: Calculation) -> bool {
        let Calculation { operator, parts: [one, other, whole] } = calculation;
        let (smaller, larger) = (one.min(other), one.max(other));
        let in_range = (smaller >= self.min) & (larger.max(whole) <= self.max);
        in_range
            & if operator.is_multiplicative() {
                let divides_by_zero = (operator == Operator::Divide) & (other == 0);
                (smaller <= self.smaller_factor) & (larger <= self.larger_factor) & !divides_by_zero
            } else {
                self.crossing_tens || !calculation.crosses_ten()
            }
    }

    #[inline(always)]
    fn sum(&self, [one, other, whole]: Known, low: u32, rng: &mut Rng) -> Option<[u32; 3]> {
        if let Some(part) = one.or(other) {
            let partner = draw(rng, low, self.max - part)?;
            return Some([one.unwrap_or(partner), other.unwrap_or(partner), part + partner]);
        }
        // The larger of two draws makes every pair of summands about as likely.
        let whole = whole.or_else(|| draw(rng, 2 * low, self.max).max(draw(rng, 2 * low, self.max)))?;
        let one = draw(rng, low, whole.checked_sub(low)?)?;
        Some([one, whole - one, whole])
    }

    #[inline(always)]
    fn product(
        &self,
        [one, other, whole]: Known,
        low: u32,
        operator: Operator,
        rng: &mut Rng,
    ) -> Option<[u32; 3]> {
        let partner = |factor: u32, rng: &mut Rng| {
            let most =
                select_unpredictable(factor <= self.smaller_factor, self.larger_factor, self.smaller_factor);
            draw(rng, low, most.min(self.max / factor.max(1)))
        };
        if let Some(factor) = one.or(other) {
            let partner = partner(factor, rng)?;
            return Some([one.unwrap_or(partner), other.unwrap_or(partner), factor * partner]);
        }
        let (small, large) = match whole {
            Some(whole) => self.factorise(whole, low, rng)?,
            None => {
                draw(rng, low, self.smaller_factor).and_then(|small| Some((small, partner(small, rng)?)))?
            }
        };
        // Children learn to divide by the small factor.
        let is_large_first = (operator == Operator::Divide) | rng.percent(50);
        Some(select_unpredictable(
            is_large_first,
            [large, small, small * large],
            [small, large, small * large],
        ))
    }

    /// How often a calculation whose numbers are all fixed may fail. In a wide range it nearly always does.
    pub(super) fn tries_for_luck(&self) -> u32 {
        (4000 / (self.max - self.min + 1)).max(3)
    }

    /// Scans down from a random start, which favours the rarer large divisors over 2 and 3.
    #[inline(always)]
    fn factorise(&self, whole: u32, low: u32, rng: &mut Rng) -> Option<(u32, u32)> {
        let (low, high) =
            (low.max(whole.div_ceil(self.larger_factor)).max(1), self.smaller_factor.min(whole / low.max(1)));
        let start = draw(rng, low, high)?;
        let small = (low..=start).rev().chain(start + 1..=high).find(|&small| whole.is_multiple_of(small))?;
        Some((small, whole / small))
    }
}

#[inline(always)]
fn draw(rng: &mut Rng, low: u32, high: u32) -> Option<u32> {
    (low <= high).then(|| rng.between(low, high))
}
