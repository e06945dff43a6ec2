//! One true calculation with two operands, and what a teacher sees in it.

use super::arithmetic::{Arithmetic, Evaluation, evaluate_each};
use super::operator::Operator;

/// The [kind](Calculation::kind) of `+` and `-`.
pub(super) const SUMS: usize = 0;
/// The [kind](Calculation::kind) of `x` and `/`.
pub(super) const PRODUCTS: usize = 1;

/// A calculation such as `8 / 2 = 4`. A longer equation has one for each operator.
///
/// The rules of primary school speak of *natural* calculations, whose numbers are whole and not negative. For any
/// other, ask its [`core`](Self::core).
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Calculation {
    pub operator: Operator,
    /// The two summands or factors, then their sum or product, which is called the *whole*. For
    /// `8 / 2 = 4` they are `[4, 2, 8]`, as for `4 x 2 = 8`.
    pub parts: [i32; 3],
}

impl Calculation {
    /// `numbers` are its left operand, its right operand and its result.
    #[inline]
    pub(super) fn new(operator: Operator, numbers: [i32; 3]) -> Self {
        Self { operator, parts: operator.parts_first(numbers) }
    }

    #[inline]
    pub(super) fn natural(operator: Operator, parts: [u32; 3]) -> Self {
        Self { operator, parts: parts.map(u32::cast_signed) }
    }

    /// [`SUMS`] or [`PRODUCTS`], for use as an index.
    #[inline]
    pub(super) fn kind(self) -> usize {
        self.operator.is_multiplicative().into()
    }

    /// Its left operand, its right operand and its result.
    #[inline]
    pub(super) fn numbers(self) -> [i32; 3] {
        self.operator.parts_first(self.parts)
    }

    #[inline]
    pub(super) fn is_natural(self, arithmetic: Arithmetic) -> bool {
        (arithmetic.denominator == 1) & (self.parts[0] | self.parts[1] | self.parts[2] >= 0)
    }

    /// The natural calculation that a pupil does in its place, once signs, points and denominators are seen to.
    ///
    /// | Calculation | Core |
    /// |---|---|
    /// | `3 + (-5) = -2` | `2 + 3 = 5` |
    /// | `2.5 + 0.75 = 3.25` | `250 + 75 = 325` |
    /// | `1/2 + 1/3 = 5/6` | `3 + 2 = 5` |
    /// | `0.4 x 2.5 = 1` | `4 x 25 = 100` |
    #[inline]
    pub(super) fn core(self, arithmetic: Arithmetic) -> Self {
        if self.is_natural(arithmetic) { self } else { self.core_of_other(arithmetic) }
    }

    fn core_of_other(self, arithmetic: Arithmetic) -> Self {
        let [one, other, _] = self.parts;
        let parts = if self.operator.is_multiplicative() {
            let [one, other] = [one, other].map(|factor| arithmetic.digits(factor).cast_signed());
            [one, other, one.saturating_mul(other)]
        } else {
            let scale = arithmetic.common_scale(one, other);
            let mut sizes = self.parts.map(|part| arithmetic.scaled(part, scale).cast_signed());
            // Whatever their signs, the sizes of two of the numbers add up to that of the third.
            sizes.sort_unstable();
            sizes
        };
        Self { parts, ..self }
    }

    /// The parts of a natural calculation. A negative one becomes huge, and so is out of every range.
    #[inline]
    pub(super) fn sizes(self) -> [u32; 3] {
        self.parts.map(i32::cast_unsigned)
    }

    /// The smaller and the larger summand or factor of a natural calculation.
    #[inline]
    pub(super) fn sorted(self) -> [u32; 2] {
        let [one, other, _] = self.sizes();
        [one.min(other), one.max(other)]
    }

    /// A key for its fact. It is the same for `6 x 9`, `9 x 6`, `54 / 6` and `54 / 9`, and for no other calculation.
    #[inline]
    pub(super) fn fact(self) -> u64 {
        let [smaller, larger] = self.sorted().map(u64::from);
        (smaller << 32 | larger) << 1 | self.kind() as u64
    }

    /// Whether it has a 0, or a factor of 1 or -1.
    #[inline]
    pub(super) fn is_trivial(self, arithmetic: Arithmetic) -> bool {
        if self.is_natural(arithmetic) {
            return self.sorted()[0] <= self.kind() as u32;
        }
        let is_one = |factor: &i32| factor.unsigned_abs() == arithmetic.denominator.unsigned_abs();
        self.parts.contains(&0) || (self.operator.is_multiplicative() && self.parts[..2].iter().any(is_one))
    }

    /// Whether a natural calculation passes a ten (German: Zehnerübergang). `8 + 5` and `13 - 5` do, while `7 + 3`
    /// only reaches it.
    #[inline]
    pub(super) fn crosses_ten(self) -> bool {
        let [one, other, _] = self.sizes();
        !self.operator.is_multiplicative() & (one % 10 + other % 10 > 10)
    }

    /// The operands and the operator whose result is its left operand (0), its right one (1) or its result (2).
    pub(super) fn task_to_find(self, place: usize) -> (i32, Operator, i32) {
        let [one, other, whole] = self.parts;
        let forwards = if self.operator.is_multiplicative() { Operator::Times } else { Operator::Plus };
        match self.part_at(place) {
            0 => (whole, forwards.inverse(), other),
            1 => (whole, forwards.inverse(), one),
            _ => (one, forwards, other),
        }
    }

    /// The index in `parts` of its left operand (0), its right one (1) or its result (2).
    #[inline]
    pub(super) fn part_at(self, place: usize) -> usize {
        self.operator.parts_first([0, 1, 2])[place]
    }

    /// What a player divides by to find its left operand (0), its right one (1) or its result (2). It is 0 if
    /// that takes no division.
    #[inline]
    pub(super) fn divisor_to_find(self, place: usize) -> i32 {
        // Finding one factor means dividing by the other.
        let [one, other, _] = self.parts;
        self.operator.parts_first([other, one, 0])[place] * i32::from(self.operator.is_multiplicative())
    }

    /// The worth of each column that a natural sum carries into or a difference borrows from: 10 and 100 for `58 + 67`.
    pub(super) fn carries(self) -> impl Iterator<Item = u32> {
        let [one, other, whole] = if self.operator.is_multiplicative() { [0; 3] } else { self.sizes() };
        let columns = std::iter::successors(Some(10_u32), |worth| worth.checked_mul(10));
        columns
            .take_while(move |&worth| worth <= whole)
            .filter(move |worth| one % worth + other % worth >= *worth)
    }
}

/// Appends the calculations of an equation, in the order of their operators. An error completes "the equation …".
#[inline(always)]
pub(super) fn work_out(
    arithmetic: Arithmetic,
    operators: &[Operator],
    numbers: &[i32],
    calculations: &mut Vec<Calculation>,
) -> Result<(), &'static str> {
    if let (&[operator], &[left, right, result, ..]) = (operators, numbers)
        && arithmetic.is_true(operator, [left, right, result])
    {
        calculations.push(Calculation::new(operator, [left, right, result]));
        return Ok(());
    }
    work_out_exactly(arithmetic, operators, numbers, calculations)
}

fn work_out_exactly(
    arithmetic: Arithmetic,
    operators: &[Operator],
    numbers: &[i32],
    calculations: &mut Vec<Calculation>,
) -> Result<(), &'static str> {
    let first = calculations.len();
    calculations.resize(first + operators.len(), Calculation::default());
    let denominator = i128::from(arithmetic.denominator);
    let operand = |at: usize| i128::from(numbers[at]);
    let value = evaluate_each(arithmetic.evaluation, operators, operand, |at, left, right| {
        let exactly =
            |whole: i128, divisor: i128| (whole.checked_rem(divisor)? == 0).then(|| whole / divisor);
        let result = match operators[at] {
            Operator::Plus => left.checked_add(right),
            Operator::Minus => left.checked_sub(right),
            Operator::Times => exactly(left.checked_mul(right)?, denominator),
            Operator::Divide => exactly(left.checked_mul(denominator)?, right),
        }?;
        // An imported level may pass through a huge value. Only its score sees that this is cut off.
        let cut_off = |value: i128| value.clamp((-i32::MAX).into(), i32::MAX.into()) as i32;
        calculations[first + at] = Calculation::new(operators[at], [left, right, result].map(cut_off));
        Some(result)
    });
    let is_true = value == Some(operand(operators.len() + 1));
    if arithmetic.evaluation == Evaluation::Either && arithmetic.depends_on_order(operators, numbers) {
        Err("has another value if multiplication and division go first")
    } else if value.is_none() && arithmetic.denominator == 1 {
        Err("has a division that does not come out even")
    } else if !is_true && arithmetic.may_hold(operators, &numbers[..operators.len() + 2]) {
        Err("passes through a value that is no multiple of 1 / `denominator`")
    } else if !is_true {
        Err("is false")
    } else {
        Ok(())
    }
}
