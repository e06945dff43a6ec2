//! Exact fractions, for what is no whole count of a level's unit: a partial result, or a number as it was typed.

use super::operator::Operator;

/// A fraction in lowest terms, with a denominator above 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Ratio {
    pub numerator: i128,
    pub denominator: i128,
}

impl Ratio {
    pub(super) const ZERO: Self = Self::whole(0);

    pub(super) const fn whole(numerator: i128) -> Self {
        Self { numerator, denominator: 1 }
    }

    /// Returns `None` for a denominator of 0.
    pub(super) fn new(numerator: i128, denominator: i128) -> Option<Self> {
        match denominator {
            0 => None,
            1 => Some(Self::whole(numerator)),
            _ => {
                let common = gcd(numerator.unsigned_abs(), denominator.unsigned_abs());
                let common = i128::try_from(common).ok()? * denominator.signum();
                Some(Self { numerator: numerator.checked_div(common)?, denominator: denominator / common })
            }
        }
    }

    pub(super) fn is_whole(self) -> bool {
        self.denominator == 1
    }

    /// Returns `None` for a division by 0. It does so on overflow too, which no true equation comes near.
    pub(super) fn apply(self, operator: Operator, other: Self) -> Option<Self> {
        let left = self.numerator.checked_mul(other.denominator)?;
        let right = other.numerator.checked_mul(self.denominator)?;
        let common = self.denominator.checked_mul(other.denominator)?;
        match operator {
            Operator::Plus => Self::new(left.checked_add(right)?, common),
            Operator::Minus => Self::new(left.checked_sub(right)?, common),
            Operator::Times => Self::new(self.numerator.checked_mul(other.numerator)?, common),
            Operator::Divide => Self::new(left, right),
        }
    }

    /// How many units of 1 / `denominator` it has, if that is a whole number.
    pub(super) fn units(self, denominator: i32) -> Option<i128> {
        let denominator = i128::from(denominator);
        (denominator % self.denominator == 0)
            .then(|| self.numerator.checked_mul(denominator / self.denominator))?
    }
}

/// The greatest common divisor.
pub(super) fn gcd<N: Copy + Default + PartialEq + std::ops::Rem<Output = N>>(mut one: N, mut other: N) -> N {
    while other != N::default() {
        (one, other) = (other, one % other);
    }
    one
}
