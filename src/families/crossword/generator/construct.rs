//! Builds one natural calculation around the numbers that its crossings have already fixed.
//!
//! Drawing two operands and discarding what does not fit would leave almost no `x` and `/` in a large
//! range. So only numbers that can work are drawn. For `_ x _ = 42` that is one of the divisors of 42, and
//! for `_ / 6 = _` it is the quotient, from which the dividend follows.
//!
//! A subtraction or division is built as the sum or product that it inverts: two *parts* and their *whole*.
//!
//! The forced inlines let the compiler keep a calculation in registers throughout a turn of the search.

use std::hint::select_unpredictable;

use super::ending::Follows;
use super::source::{Preference, Source};
use crate::base::rng::Rng;
use crate::families::crossword::arithmetic::Arithmetic;
use crate::families::crossword::calculation::Calculation;
use crate::families::crossword::facts::{Bounds, SMALL_FACTOR};
use crate::families::crossword::operator::Operator;

/// The two parts and their whole, as far as they are fixed.
type Known = [Option<u32>; 3];

/// About half of all sums cross a ten, so a few draws find one that does not.
const DRAWS_PER_SUM: u32 = 6;
/// The factors of the products that children find hardest.
const HARD_FACTORS: (u32, u32) = (6, 9);

impl Preference {
    /// Gives the part `drawn`, or the number that follows from it, the level's ending.
    #[inline(always)]
    fn adjust(self, drawn: u32, range: (u32, u32), follows: Follows, weights: [u8; 2]) -> u32 {
        self.ending.map_or(drawn, |ending| ending.adjust(drawn, range, follows, weights))
    }
}

impl Source for Bounds {
    #[inline(always)]
    fn arithmetic(&self) -> Arithmetic {
        Arithmetic::WHOLE
    }

    #[inline(always)]
    fn core(&self, calculation: Calculation) -> Calculation {
        calculation
    }

    #[inline(always)]
    fn allows(&self, calculation: Calculation) -> bool {
        self.allow(calculation)
    }

    #[inline(always)]
    fn construct(
        &self,
        operator: Operator,
        known: [Option<i32>; 3],
        preference: Preference,
        rng: &mut Rng,
    ) -> Option<Calculation> {
        debug_assert!(known.iter().flatten().count() <= 1);
        let known = operator.parts_first(known).map(|part| part.map(i32::cast_unsigned));
        let preference = Preference {
            lowest: preference.lowest.max(self.min),
            // From here on, the weights are in the order of the parts.
            blank_weights: operator.parts_first(preference.blank_weights),
            ..preference
        };
        if operator.is_multiplicative() {
            let calculation = Calculation::natural(operator, self.product(known, preference, operator, rng)?);
            return self.allow(calculation).then_some(calculation);
        }
        for draws_left in (0..DRAWS_PER_SUM).rev() {
            let calculation = Calculation::natural(operator, self.sum(known, preference, rng)?);
            if self.allow(calculation)
                && (!preference.is_hard || calculation.crosses_ten() || draws_left == 0)
            {
                return Some(calculation);
            }
        }
        None
    }
}

impl Bounds {
    #[inline]
    fn sum(&self, [one, other, whole]: Known, preference: Preference, rng: &mut Rng) -> Option<[u32; 3]> {
        let low = preference.lowest.max(self.min_summand);
        let weights = preference.blank_weights;
        if let Some(part) = one.or(other) {
            let low = low.max(self.min_sum.saturating_sub(part));
            let cap = if part > self.max_smaller_summand { self.max_smaller_summand } else { u32::MAX };
            let high = cap.min(self.max - part);
            let drawn = self.draw_on_step(rng, low, high)?;
            let weights = [weights[usize::from(one.is_some())], weights[2]];
            let mut partner = preference.adjust(drawn, (low, high), Follows::Plus(part), weights);
            if !self.may_carry {
                partner = lower_digits(partner, |worth| 9 - part / worth % 10, rng);
            } else if preference.is_hard {
                // Last digits that add up to 11 or more pass a ten.
                partner = with_last_digit_from(partner, 11 - part % 10, rng);
            }
            return Some([one.unwrap_or(partner), other.unwrap_or(partner), part + partner]);
        }
        // A large sum has more pairs of summands than a small one. Taking the larger of two draws makes up
        // for that, so that every pair is about equally likely.
        let mut draw_whole = || self.draw_on_step(rng, (2 * low).max(self.min_sum), self.max);
        let whole = whole.or_else(|| draw_whole().max(draw_whole()))?;
        let high = whole.checked_sub(low)?;
        let mut one = if self.max_smaller_summand < whole / 2 {
            let smaller = self.draw_on_step(rng, low, self.max_smaller_summand)?;
            if rng.percent(50) { smaller } else { whole - smaller }
        } else {
            let drawn = self.draw_on_step(rng, low, high)?;
            preference.adjust(drawn, (low, high), Follows::From(whole), [weights[0], weights[1]])
        };
        if !self.may_carry {
            one = lower_digits(one, |worth| whole / worth % 10, rng);
        } else if preference.is_hard {
            // A summand passes a ten if its last digit is above that of the sum.
            let passing = with_last_digit_from(one, whole % 10 + 1, rng);
            if passing < whole {
                one = passing;
            }
        }
        Some([one, whole - one, whole])
    }

    #[inline]
    fn product(
        &self,
        [one, other, whole]: Known,
        preference: Preference,
        operator: Operator,
        rng: &mut Rng,
    ) -> Option<[u32; 3]> {
        let is_division = operator == Operator::Divide;
        let (low, high) = if preference.is_hard {
            (preference.lowest.max(HARD_FACTORS.0), HARD_FACTORS.1)
        } else {
            (preference.lowest, u32::MAX)
        };
        // The *key* factor is the one with limits of its own: the divisor of a division, or the factor from
        // the times tables, or else the smaller factor.
        let highest_key = select_unpredictable(is_division, self.max_divisor, u32::MAX);
        // To find one factor, the player divides by the other.
        let [is_left_asked, is_right_asked] = preference.is_asked;
        let is_divisor = [is_right_asked, is_left_asked | is_division];
        let limits =
            is_divisor.map(|is_divisor| select_unpredictable(is_divisor, self.max_divisor, u32::MAX));
        let high = select_unpredictable(is_divisor == [true; 2], high.min(self.max_divisor), high);
        if let Some(factor) = one.or(other) {
            let is_key = select_unpredictable(is_division, other.is_none(), !self.tables.contains(&factor));
            let most = self.largest_partner(factor).min(select_unpredictable(is_key, highest_key, u32::MAX));
            let high = most.min(high).min(limits[usize::from(one.is_some())]);
            let drawn = self.draw_factor(rng, low, high, is_key)?;
            // A small factor is not chosen for its own last digit, so that all times tables keep their turn.
            let weights = preference.blank_weights;
            let own_weight = weights[usize::from(one.is_some())] * u8::from(high > self.smaller_factor);
            let partner =
                preference.adjust(drawn, (low, high), Follows::Times(factor), [own_weight, weights[2]]);
            return Some([one.unwrap_or(partner), other.unwrap_or(partner), factor * partner]);
        }
        let (key, rest) = match whole {
            Some(whole) => self.factorise(whole, preference.lowest, highest_key, operator, rng)?,
            None => {
                let most = if self.tables.is_empty() { self.smaller_factor } else { self.larger_factor };
                let key = self.draw_factor(rng, low, most.min(highest_key).min(high), true)?;
                let high = self.largest_partner(key).min(high);
                let drawn = self.draw_factor(rng, low, high, false)?;
                (key, preference.adjust(drawn, (low, high), Follows::Times(key), [1, 1]))
            }
        };
        // The second part of a division is its divisor, and children learn to divide by the small factor.
        let is_key_second = is_divisor[1] | (rng.percent(50) & !is_divisor[0]);
        Some(select_unpredictable(is_key_second, [rest, key, key * rest], [key, rest, key * rest]))
    }

    /// The largest number that `factor` may be multiplied by.
    #[inline]
    fn largest_partner(&self, factor: u32) -> u32 {
        select_unpredictable(factor <= self.smaller_factor, self.larger_factor, self.smaller_factor)
            .min(self.max / factor.max(1))
    }

    /// Draws a multiple of `number_step`.
    #[inline]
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
            // The product must be a multiple of the step. That mostly comes from a small key factor times a
            // larger factor that is such a multiple.
            let small = draw(rng, low, high.min(SMALL_FACTOR));
            let on_step = self.draw_on_step(rng, low, high);
            if rng.percent(if is_key { 90 } else { 25 }) { small.or(on_step) } else { on_step.or(small) }
        }
    }

    /// How often the search may fail on a calculation that has no free number. The wider the range, the less
    /// likely it is that three given numbers fit together, and the sooner a new outline is the better bet.
    pub(super) fn tries_for_luck(&self) -> u32 {
        (4000 / (self.max - self.min + 1)).max(3)
    }

    /// Splits `whole` into its key factor and the other. It looks downwards from a random start, which
    /// favours the large factors. Otherwise 2 and 3 would dominate, as they divide more numbers.
    #[inline]
    fn factorise(
        &self,
        whole: u32,
        low: u32,
        highest_key: u32,
        operator: Operator,
        rng: &mut Rng,
    ) -> Option<(u32, u32)> {
        let most = self.tables.iter().copied().max().unwrap_or(self.smaller_factor).min(highest_key);
        let high = most.min(whole / low.max(1));
        let low = low.max(whole.div_ceil(self.larger_factor)).max(1);
        let start = draw(rng, low, high)?;
        let key = (low..=start).rev().chain(start + 1..=high).find(|&key| {
            whole.is_multiple_of(key)
                && (!self.is_narrow || self.allow(Calculation::natural(operator, [whole / key, key, whole])))
        })?;
        Some((key, whole / key))
    }
}

/// Replaces each digit that is too high by a random lower one. `highest` takes the worth of a column, such
/// as 10 for the tens, and gives the highest digit allowed there.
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

/// Replaces the last digit by a random one from `lowest` to 9. If `lowest` is above 9, the number stays.
fn with_last_digit_from(number: u32, lowest: u32, rng: &mut Rng) -> u32 {
    draw(rng, lowest, 9).map_or(number, |digit| number - number % 10 + digit)
}

#[inline]
fn draw(rng: &mut Rng, low: u32, high: u32) -> Option<u32> {
    (low <= high).then(|| rng.between(low, high))
}
