//! Which numbers and calculations a profile allows, if its numbers are negative, decimals, money or fractions.
//!
//! The rules of primary school, such as the limits on factors, hold for each calculation's
//! [core](Calculation::core) as well.

use std::ops::RangeInclusive;

use super::arithmetic::{Arithmetic, Notation};
use super::calculation::Calculation;
use super::operator::Operator;
use super::params::Params;

/// The least count that an amount of money is multiplied or divided by.
pub(super) const LEAST_COUNT: i32 = 2;

#[derive(Debug, Clone)]
pub(super) struct Topic {
    pub arithmetic: Arithmetic,
    /// In units.
    pub range: RangeInclusive<i32>,
    /// Every [scale](Arithmetic::scale) that a number may have, ascending from 1.
    pub scales: Vec<i32>,
    pub max_numerator: u32,
    /// Among amounts of money, the whole numbers from [`LEAST_COUNT`] to this are plain counts. No amount equals a
    /// count, so that a value tells which of the two it is.
    pub max_count: i32,
}

impl Topic {
    /// `None` for a profile of natural numbers.
    pub(super) fn of(params: &Params) -> Option<Self> {
        if params.is_natural() {
            return None;
        }
        let arithmetic = params.arithmetic();
        let denominator = arithmetic.denominator;
        let divisors = (1..=denominator.isqrt()).filter(|divisor| denominator % divisor == 0);
        let units = divisors.flat_map(|divisor| [divisor, denominator / divisor]);
        let mut scales = Vec::from_iter(units.map(|unit| arithmetic.scale(unit)));
        scales.retain(|scale| scale.cast_unsigned() <= params.max_denominator.unwrap_or(u32::MAX));
        scales.sort_unstable();
        scales.dedup();
        let is_money = arithmetic.notation == Notation::Money;
        Some(Self {
            arithmetic,
            range: params.range(),
            scales,
            max_numerator: params.max_numerator.unwrap_or(u32::MAX),
            max_count: if is_money { params.max_factors().0.cast_signed() } else { 0 },
        })
    }

    pub(super) fn is_count(&self, value: i32) -> bool {
        let denominator = self.arithmetic.denominator;
        value % denominator == 0 && (LEAST_COUNT..=self.max_count).contains(&(value / denominator))
    }

    /// Whether a square or a tile may have this value.
    pub(super) fn allows_number(&self, value: i32) -> bool {
        let arithmetic = self.arithmetic;
        match arithmetic.notation {
            _ if !self.range.contains(&value) => false,
            Notation::Decimal => true,
            Notation::Fraction => {
                let denominator = arithmetic.scale(value);
                self.scales.binary_search(&denominator).is_ok()
                    && arithmetic.scaled(value, denominator) <= self.max_numerator
            }
            // Prices end as 2.50, 2.75 and 2.99 do, and never as 2.37 does.
            Notation::Money => {
                matches!(arithmetic.scaled(value % arithmetic.denominator, 100) % 10, 0 | 5 | 9)
            }
        }
    }

    /// Why a true calculation is not allowed. The text completes "the equation …".
    pub(super) fn objection(&self, calculation: Calculation) -> Option<&'static str> {
        let Calculation { operator, parts: parts @ [one, other, _] } = calculation;
        let is_product = operator.is_multiplicative();
        if !parts.iter().all(|part| self.range.contains(part)) {
            return Some("passes through a value that is out of range");
        }
        let has_plain_numbers = || parts.into_iter().all(|part| self.allows_number(part));
        match self.arithmetic.notation {
            Notation::Decimal => None,
            Notation::Fraction if !has_plain_numbers() => {
                Some("has a fraction beyond max_numerator or max_denominator")
            }
            Notation::Fraction => {
                let common = self.arithmetic.common_scale(one, other);
                (!is_product && self.scales.binary_search(&common).is_err())
                    .then_some("has a common denominator above max_denominator")
            }
            Notation::Money if !has_plain_numbers() => {
                Some("has an amount that does not end as a price does")
            }
            Notation::Money => match (operator, parts.map(|part| self.is_count(part))) {
                (Operator::Plus | Operator::Minus, [false, false, false])
                | (Operator::Times | Operator::Divide, [false, true, false])
                | (Operator::Times, [true, false, false]) => None,
                _ if is_product => Some("does not multiply or divide an amount of money by a plain count"),
                _ => Some("adds a plain count to money"),
            },
        }
    }

    /// Every value that it allows, unless there may be more than `most`.
    pub(super) fn values(&self, most: usize) -> Option<Vec<i32>> {
        let denominator = self.arithmetic.denominator;
        let mut values = Vec::new();
        for &scale in &self.scales {
            let unit = (denominator / scale).max(1);
            let highest = i32::try_from(self.max_numerator).unwrap_or(i32::MAX);
            let numerators =
                (self.range.start() / unit).max(-highest)..=(self.range.end() / unit).min(highest);
            if values.len() + numerators.size_hint().0 > most {
                return None;
            }
            values.extend(
                numerators.map(|numerator| numerator * unit).filter(|&value| self.allows_number(value)),
            );
            values.sort_unstable();
            values.dedup();
        }
        Some(values)
    }
}
