//! When an equation is true, and which number it lacks.
//!
//! Every number of a level is a signed whole count of *units* of 1 / `denominator`. With a denominator of 12, the
//! value 9 is three quarters. So sums need no conversion, and `a x b = c` is true if `a * b == c * denominator`.

use std::hint::select_unpredictable;

use serde::{Deserialize, Serialize};

use super::operator::{Operator, mixes_precedence};
use super::ratio::{Ratio, gcd};
use crate::puzzle::Flaw;

/// No number lies further from 0.
pub(super) const MAX_VALUE: u32 = 1_000_000;
/// No number has more units. The sum of two then still fits an `i32`.
pub(super) const MAX_UNITS: u32 = 100_000_000;
pub(super) const MAX_DENOMINATOR: u32 = 1_000_000;

/// How numbers are written. JSON spells it `decimal`, `fraction` or `money`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Notation {
    /// As `7` or `0.75`.
    #[default]
    Decimal,
    /// As `3/4`, in lowest terms.
    Fraction,
    /// As `€0.75`, beside the plain counts that amounts are multiplied and divided by.
    Money,
}

/// The order of operations. JSON spells it `either`, `precedence` or `left_to_right`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Evaluation {
    /// Every equation is true in both orders, and neither gives a second solution.
    #[default]
    Either,
    /// `x` and `/` go first.
    Precedence,
    /// Each operator is applied as it comes.
    LeftToRight,
}

/// The kind of numbers that a level has, and the order in which its equations are worked out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Arithmetic {
    /// The value of the number 1.
    pub denominator: i32,
    pub notation: Notation,
    pub evaluation: Evaluation,
}

impl Default for Arithmetic {
    fn default() -> Self {
        Self::WHOLE
    }
}

impl Arithmetic {
    /// That of primary school.
    pub(super) const WHOLE: Self =
        Self { denominator: 1, notation: Notation::Decimal, evaluation: Evaluation::Either };

    /// An error is what is wrong with the denominator.
    pub(super) fn new(denominator: u32, notation: Notation, evaluation: Evaluation) -> Result<Self, String> {
        if !(1..=MAX_DENOMINATOR).contains(&denominator) {
            return Err(format!("must be from 1 to {MAX_DENOMINATOR}, not {denominator}"));
        }
        match notation {
            Notation::Decimal if !MAX_DENOMINATOR.is_multiple_of(denominator) => Err(format!(
                "must divide {MAX_DENOMINATOR} for decimals, as 10 and 100 do and {denominator} does not"
            )),
            Notation::Money if 100 % denominator != 0 => {
                Err(format!("must divide 100 for money, which {denominator} does not"))
            }
            Notation::Fraction if denominator == 1 => Err("must be above 1 for fractions".to_owned()),
            _ => Ok(Self { denominator: denominator.cast_signed(), notation, evaluation }),
        }
    }

    /// Whether its numbers are whole, and written as such.
    pub(super) fn is_whole(self) -> bool {
        self.denominator == 1 && self.notation == Notation::Decimal
    }

    /// The most units that a number may have.
    pub(super) fn most_units(self) -> u32 {
        MAX_VALUE.saturating_mul(self.denominator.cast_unsigned()).min(MAX_UNITS)
    }

    pub(super) fn ratio(self, value: i32) -> Ratio {
        let common = self.denominator / self.lowest_denominator(value);
        Ratio { numerator: (value / common).into(), denominator: (self.denominator / common).into() }
    }

    /// The value of a ratio, if it is a whole count of units that is within the limit.
    pub(super) fn value(self, ratio: Ratio) -> Option<i32> {
        let units = ratio.units(self.denominator)?;
        (units.unsigned_abs() <= self.most_units().into()).then_some(units as i32)
    }

    pub(super) fn beyond_the_limit(self, number: Ratio) -> Flaw {
        let size = number.numerator / number.denominator;
        let about = if number.is_whole() { "" } else { "of about " };
        let limit = self.most_units().cast_signed() / self.denominator;
        Flaw::broken(format_args!("its number {about}{size} is beyond the limit of {limit}"))
    }

    /// The arithmetic with the least denominator that holds its own values and `number` too. Whole numbers stay whole.
    pub(super) fn widened_for(self, number: Ratio) -> Option<Self> {
        let own = i128::from(self.denominator);
        if own % number.denominator == 0 {
            return Some(self);
        }
        let least =
            u32::try_from((own / gcd(own, number.denominator)).checked_mul(number.denominator)?).ok()?;
        let denominator = match self.notation {
            Notation::Fraction => least,
            _ if self.is_whole() => return None,
            _ => (1..=MAX_DENOMINATOR.ilog10())
                .map(|places| 10_u32.pow(places))
                .find(|power| power % least == 0)?,
        };
        Self::new(denominator, self.notation, self.evaluation).ok()
    }

    /// The denominator of a value in lowest terms.
    pub(super) fn lowest_denominator(self, value: i32) -> i32 {
        self.denominator / gcd(value.unsigned_abs(), self.denominator.cast_unsigned()).cast_signed()
    }

    /// What a value is multiplied by to make it whole: its denominator if it is written as a fraction, and
    /// otherwise the power of ten that takes its point away.
    pub(super) fn scale(self, value: i32) -> i32 {
        let lowest = self.lowest_denominator(value);
        let mut power = 1;
        while self.notation != Notation::Fraction && power % lowest != 0 {
            power *= 10;
        }
        power.max(lowest)
    }

    /// The least scale that makes both values whole. For fractions that is their common denominator.
    pub(super) fn common_scale(self, one: i32, other: i32) -> i32 {
        self.scale(gcd(one.unsigned_abs(), other.unsigned_abs()).cast_signed())
    }

    /// A value without its sign, times a `scale` that makes it whole.
    pub(super) fn scaled(self, value: i32, scale: i32) -> u32 {
        let whole = i64::from(value).abs() * i64::from(scale) / i64::from(self.denominator);
        whole.min(i32::MAX.into()) as u32
    }

    /// The whole number that a pupil multiplies or divides by in place of a value: 25 for `-2.5`, and 3 for `3/4`.
    #[inline]
    pub(super) fn digits(self, value: i32) -> u32 {
        if self.denominator == 1 { value.unsigned_abs() } else { self.scaled(value, self.scale(value)) }
    }

    /// Whether left, right and result make a true equation. It needs no division and no branch on the operator.
    #[inline(always)]
    pub(super) fn is_true(self, operator: Operator, numbers: [i32; 3]) -> bool {
        let [one, other, whole] = operator.parts_first(numbers).map(i64::from);
        let is_product = one * other == whole * i64::from(self.denominator);
        select_unpredictable(operator.is_multiplicative(), is_product, one + other == whole)
            & ((operator != Operator::Divide) | (other != 0))
    }

    /// Whether a player could take the operands to give the last of `numbers`. Unless the level states an order,
    /// that is so in either, so that a level has one solution whichever way a player reads it.
    #[inline]
    pub(super) fn may_hold(self, operators: &[Operator], numbers: &[i32]) -> bool {
        if let (&[operator], &[left, right, result]) = (operators, numbers) {
            return self.is_true(operator, [left, right, result]);
        }
        match self.evaluation {
            Evaluation::Either if mixes_precedence(operators) => {
                self.holds_in(Evaluation::LeftToRight, operators, numbers)
                    || self.holds_in(Evaluation::Precedence, operators, numbers)
            }
            order => self.holds_in(order, operators, numbers),
        }
    }

    /// Whether the operands give the last of `numbers` in that order, which is from left to right for `Either`.
    pub(super) fn holds_in(self, order: Evaluation, operators: &[Operator], numbers: &[i32]) -> bool {
        let result = numbers[operators.len() + 1];
        if self == Self::WHOLE {
            // In primary school, a division that does not come out even has no value.
            let value = evaluate(order, operators, |at| i64::from(numbers[at]), Operator::apply);
            return value == Some(result.into());
        }
        evaluate(order, operators, |at| self.ratio(numbers[at]), apply_exactly) == Some(self.ratio(result))
    }

    /// Whether a true equation would be false in the other order.
    pub(super) fn depends_on_order(self, operators: &[Operator], numbers: &[i32]) -> bool {
        mixes_precedence(operators)
            && self.holds_in(Evaluation::LeftToRight, operators, numbers)
                != self.holds_in(Evaluation::Precedence, operators, numbers)
    }

    /// The only value that could stand at `position` among left, right and result. The caller must still check
    /// it, since no value may fit at all. Returns `None` if many could, as in `0 x _ = 0`.
    #[inline]
    pub(super) fn only_candidate(self, operator: Operator, numbers: [i32; 3], position: u8) -> Option<i32> {
        // Operators and positions come in random order, so this selects among values instead of branching.
        let [one, other, whole] = operator.parts_first(numbers);
        let wanted = operator.parts_first([position == 0, position == 1, position == 2]);
        let known = select_unpredictable(wanted[0], other, one);
        let is_product = operator.is_multiplicative();
        let part =
            select_unpredictable(is_product, self.rough_quotient(whole, known), whole.wrapping_sub(known));
        let joined =
            select_unpredictable(is_product, self.rough_product(one, other), one.wrapping_add(other));
        let is_open = is_product & !wanted[2] & (known == 0);
        (!is_open).then_some(select_unpredictable(wanted[2], joined, part))
    }

    /// The product if it is a value, and otherwise any number.
    #[inline]
    pub(super) fn rough_product(self, one: i32, other: i32) -> i32 {
        match self.denominator {
            1 => one.wrapping_mul(other),
            denominator => (i64::from(one) * i64::from(other) / i64::from(denominator)) as i32,
        }
    }

    /// The quotient if it is a value, and otherwise any number.
    #[inline]
    pub(super) fn rough_quotient(self, whole: i32, divisor: i32) -> i32 {
        let divisor = divisor | i32::from(divisor == 0);
        match self.denominator {
            // A division of 32 bits is several times as fast on many CPUs.
            1 => whole.wrapping_div(divisor),
            denominator => (i64::from(whole) * i64::from(denominator) / i64::from(divisor)) as i32,
        }
    }

    /// The only value that makes an equation true at `position`, if there is exactly one among all numbers.
    pub(super) fn only_number(self, operators: &[Operator], numbers: &[i32], position: usize) -> Option<i32> {
        let ratios = Vec::from_iter(numbers.iter().map(|&value| self.ratio(value)));
        self.value(self.evaluation.only_number(operators, &ratios, position)?)
    }
}

impl Evaluation {
    /// The result of each calculation of an equation, as far as it has one.
    pub(super) fn partial_results(self, operators: &[Operator], numbers: &[Ratio]) -> Vec<Ratio> {
        let mut results = Vec::new();
        evaluate_each(
            self,
            operators,
            |at| numbers[at],
            |at, left, right| {
                let result = left.apply(operators[at], right)?;
                results.push(result);
                Some(result)
            },
        );
        results
    }

    /// The only number that makes an equation true at `position`, if there is exactly one.
    pub(super) fn only_number(
        self,
        operators: &[Operator],
        numbers: &[Ratio],
        position: usize,
    ) -> Option<Ratio> {
        let value_with = |number: Ratio| {
            evaluate(self, operators, |at| if at == position { number } else { numbers[at] }, apply_exactly)
        };
        let result = numbers[operators.len() + 1];
        if self == Self::Either && mixes_precedence(operators) {
            // A player could read the equation in two ways, and find another number in each.
            return None;
        } else if position > operators.len() {
            return value_with(result);
        }
        // The operands' value is `a + b * x` for some `a` and `b`. Here `x` is the missing number, or one over it if
        // it is a divisor. Trying 1 and 2 for `x` gives `b`, and from that the `x` at which the value is the result.
        let one = Ratio::whole(1);
        let is_divisor = position > 0 && operators[position - 1] == Operator::Divide;
        let number_for = |x: Ratio| if is_divisor { one.apply(Operator::Divide, x) } else { Some(x) };
        let at_one = value_with(one)?;
        let slope = value_with(number_for(Ratio::whole(2))?)?.apply(Operator::Minus, at_one)?;
        let beyond_one = result.apply(Operator::Minus, at_one)?.apply(Operator::Divide, slope)?;
        number_for(beyond_one.apply(Operator::Plus, one)?)
    }
}

fn apply_exactly(operator: Operator, left: Ratio, right: Ratio) -> Option<Ratio> {
    left.apply(operator, right)
}

/// The value of the operands in an order, which is from left to right for `Either`.
#[inline]
fn evaluate<N: Copy>(
    order: Evaluation,
    operators: &[Operator],
    operand: impl Fn(usize) -> N,
    apply: impl Fn(Operator, N, N) -> Option<N>,
) -> Option<N> {
    evaluate_each(order, operators, operand, |at, left, right| apply(operators[at], left, right))
}

/// Like [`evaluate`], but `apply` gets the index of the operator, and so sees each calculation of the equation.
#[inline]
pub(super) fn evaluate_each<N: Copy>(
    order: Evaluation,
    operators: &[Operator],
    operand: impl Fn(usize) -> N,
    mut apply: impl FnMut(usize, N, N) -> Option<N>,
) -> Option<N> {
    // A `+` or `-` waits with its left operand until no further factor can extend the `term` to its right.
    let mut waiting: Option<(usize, N)> = None;
    let mut term = operand(0);
    for (at, operator) in operators.iter().enumerate() {
        if order != Evaluation::Precedence || operator.is_multiplicative() {
            term = apply(at, term, operand(at + 1))?;
            continue;
        }
        if let Some((earlier, left)) = waiting {
            term = apply(earlier, left, term)?;
        }
        waiting = Some((at, term));
        term = operand(at + 1);
    }
    match waiting {
        Some((earlier, left)) => apply(earlier, left, term),
        None => Some(term),
    }
}
