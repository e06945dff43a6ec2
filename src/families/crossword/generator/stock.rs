//! Draws calculations with negative numbers, decimals, money or fractions.
//!
//! One number is drawn as a textbook would pick it, the third is worked out from that and the known one, and the
//! profile's rules then judge all three. For `_ x _ = 1.2`, a draw of 0.4 gives `0.4 x 3 = 1.2`, while one of 0.7
//! gives no decimal and is followed by the next draw.

use super::source::{Preference, Source};
use crate::base::rng::Rng;
use crate::families::crossword::arithmetic::{Arithmetic, Notation};
use crate::families::crossword::calculation::Calculation;
use crate::families::crossword::facts::Bounds;
use crate::families::crossword::operator::Operator;
use crate::families::crossword::topic::{LEAST_COUNT, Topic};

/// How many draws one calculation gets.
const DRAWS: u32 = 12;
/// Where other numbers are possible, this share of the summands is whole, and this share of the factors.
const WHOLE_SUMMAND_PERCENT: u32 = 8;
const WHOLE_FACTOR_PERCENT: u32 = 30;
/// The cents of prices, each about as often as shops have it.
const CENTS: [i32; 20] = [0, 10, 20, 20, 25, 30, 40, 49, 50, 50, 50, 60, 70, 75, 80, 80, 90, 95, 99, 99];

pub(super) struct Stock<'a> {
    pub topic: &'a Topic,
    pub bounds: &'a Bounds,
}

impl Source for Stock<'_> {
    fn arithmetic(&self) -> Arithmetic {
        self.topic.arithmetic
    }

    fn core(&self, calculation: Calculation) -> Calculation {
        calculation.core(self.topic.arithmetic)
    }

    fn allows(&self, calculation: Calculation) -> bool {
        self.topic.allows(self.bounds, calculation)
    }

    fn construct(
        &self,
        operator: Operator,
        known: [Option<i32>; 3],
        preference: Preference,
        rng: &mut Rng,
    ) -> Option<Calculation> {
        let may_be_trivial = preference.lowest == 0;
        for _ in 0..DRAWS {
            let parts = self.draw_parts(operator, operator.parts_first(known), rng);
            let numbers = operator.parts_first(parts);
            let open = numbers.iter().position(Option::is_none).map(|place| place as u8);
            let (calculation, fits) =
                self.complete_with(operator, numbers.map(Option::unwrap_or_default), open);
            if fits && (may_be_trivial || !calculation.is_trivial(self.topic.arithmetic)) {
                return Some(calculation);
            }
        }
        None
    }
}

impl Stock<'_> {
    /// Draws summands or factors until two of the parts and their whole are known.
    fn draw_parts(&self, operator: Operator, mut parts: [Option<i32>; 3], rng: &mut Rng) -> [Option<i32>; 3] {
        // The second part of a division is its divisor, which has the tighter limits.
        let small = if operator == Operator::Divide { 1 } else { rng.index(2) };
        for at in [small, 1 - small] {
            if parts[at].is_none() && parts.iter().flatten().count() < 2 {
                parts[at] = Some(match (operator.is_multiplicative(), parts[1 - at]) {
                    (false, _) => self.summand(rng),
                    (true, Some(other)) if self.is_small_factor(other) => self.large_factor(rng),
                    (true, _) => self.small_factor(rng),
                });
            }
        }
        parts
    }

    fn is_small_factor(&self, value: i32) -> bool {
        match self.topic.arithmetic.notation {
            Notation::Money => self.topic.is_count(value),
            _ => self.topic.arithmetic.digits(value) <= self.bounds.smaller_factor,
        }
    }

    fn summand(&self, rng: &mut Rng) -> i32 {
        let (low, high) = (*self.topic.range.start(), *self.topic.range.end());
        if self.topic.arithmetic.notation == Notation::Money {
            return self.price(between(rng, low, high), rng);
        }
        let unit = self.unit(WHOLE_SUMMAND_PERCENT, rng) * self.bounds.step.cast_signed();
        let most = i32::try_from(self.topic.max_numerator).unwrap_or(i32::MAX);
        let drawn = between(rng, (low / unit).max(-most), (high / unit).min(most));
        // Most fractions of a textbook are proper ones, so the smaller of two draws is taken.
        if self.topic.arithmetic.notation == Notation::Fraction {
            let again = between(rng, (low / unit).max(-most), (high / unit).min(most));
            return unit * if again.abs() < drawn.abs() { again } else { drawn };
        }
        unit * drawn
    }

    fn small_factor(&self, rng: &mut Rng) -> i32 {
        if self.topic.arithmetic.notation == Notation::Money {
            return between(rng, LEAST_COUNT, self.topic.max_count)
                .saturating_mul(self.topic.arithmetic.denominator);
        }
        match self.bounds.tables[..] {
            [] => self.factor(self.bounds.smaller_factor, rng),
            ref tables => {
                let digits = tables[rng.index(tables.len())].cast_signed();
                self.with_any_sign(digits.saturating_mul(self.unit(WHOLE_FACTOR_PERCENT, rng)), rng)
            }
        }
    }

    fn large_factor(&self, rng: &mut Rng) -> i32 {
        if self.topic.arithmetic.notation == Notation::Money {
            // It must stay in range when it is multiplied.
            let amount = between(rng, 0, self.topic.range.end() / 3);
            return self.with_any_sign(self.price(amount, rng), rng);
        }
        self.factor(self.bounds.larger_factor, rng)
    }

    /// A factor whose digits are at most `most`.
    fn factor(&self, most: u32, rng: &mut Rng) -> i32 {
        let unit = self.unit(WHOLE_FACTOR_PERCENT, rng);
        let largest = self.topic.range.end().max(&-self.topic.range.start()) / unit;
        let digits = between(rng, 1, largest.min(most.min(self.topic.max_numerator).cast_signed()));
        self.with_any_sign(digits * unit, rng)
    }

    /// The value of one part of a random denominator, or of one step in a random decimal place.
    fn unit(&self, whole_percent: u32, rng: &mut Rng) -> i32 {
        let scales = &self.topic.scales;
        let scale = if scales.len() == 1 || rng.percent(whole_percent) {
            1
        } else {
            // The lower of two draws favours small denominators and few places.
            scales[1 + rng.index(scales.len() - 1).min(rng.index(scales.len() - 1))]
        };
        (self.topic.arithmetic.denominator / scale).max(1)
    }

    fn with_any_sign(&self, value: i32, rng: &mut Rng) -> i32 {
        if *self.topic.range.start() < 0 && rng.percent(50) { -value } else { value }
    }

    /// Gives an amount the cents of a price.
    fn price(&self, amount: i32, rng: &mut Rng) -> i32 {
        let denominator = self.topic.arithmetic.denominator;
        let cents = CENTS[rng.index(CENTS.len())] * denominator / 100;
        amount - amount % denominator + if amount < 0 { -cents } else { cents }
    }
}

/// A number from `low` to `high`, or `low` if there is none.
fn between(rng: &mut Rng, low: i32, high: i32) -> i32 {
    low + rng.below((high - low + 1).max(0).cast_unsigned()).cast_signed()
}
