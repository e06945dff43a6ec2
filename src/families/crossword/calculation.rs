//! One true calculation with two operands, and what a teacher sees in it.

use super::operator::{Operator, holds, mixes_precedence, value_by_precedence};

/// The [kind](Calculation::kind) of `+` and `-`.
pub(super) const SUMS: usize = 0;
/// The [kind](Calculation::kind) of `x` and `/`.
pub(super) const PRODUCTS: usize = 1;

/// A calculation such as `8 / 2 = 4`. A longer equation is a chain of these.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Calculation {
    pub operator: Operator,
    /// The two summands or factors, then their sum or product, which is called the *whole*. For
    /// `8 / 2 = 4` they are `[4, 2, 8]`, as for `4 x 2 = 8`.
    pub parts: [u32; 3],
}

impl Calculation {
    /// `numbers` are its left operand, its right operand and its result.
    #[inline]
    pub(super) fn new(operator: Operator, numbers: [u32; 3]) -> Self {
        Self { operator, parts: operator.parts_first(numbers) }
    }

    /// [`SUMS`] or [`PRODUCTS`], for use as an index.
    #[inline]
    pub(super) fn kind(self) -> usize {
        self.operator.is_multiplicative().into()
    }

    /// The smaller and the larger summand or factor.
    #[inline]
    pub(super) fn sorted(self) -> [u32; 2] {
        [self.parts[0].min(self.parts[1]), self.parts[0].max(self.parts[1])]
    }

    /// A key for its fact. It is the same for `6 x 9`, `9 x 6`, `54 / 6` and `54 / 9`, and for no other calculation.
    #[inline]
    pub(super) fn fact(self) -> u64 {
        let [smaller, larger] = self.sorted().map(u64::from);
        (smaller << 32 | larger) << 1 | self.kind() as u64
    }

    /// Whether it has a 0, or a 1 in a multiplication or division.
    #[inline]
    pub(super) fn is_trivial(self) -> bool {
        self.sorted()[0] <= self.kind() as u32
    }

    /// Whether it passes a ten (German: Zehnerübergang). `8 + 5` and `13 - 5` do, while `7 + 3` only reaches it.
    #[inline]
    pub(super) fn crosses_ten(self) -> bool {
        !self.operator.is_multiplicative() & (self.parts[0] % 10 + self.parts[1] % 10 > 10)
    }

    /// The index in `parts` of its left operand (0), its right one (1) or its result (2).
    #[inline]
    pub(super) fn part_at(self, place: usize) -> usize {
        self.operator.parts_first([0, 1, 2])[place]
    }

    /// What a player divides by to find its left operand (0), its right one (1) or its result (2). It is 0 if
    /// that takes no division.
    #[inline]
    pub(super) fn divisor_to_find(self, place: usize) -> u32 {
        // Finding one factor means dividing by the other.
        let [one, other, _] = self.parts;
        self.operator.parts_first([other, one, 0])[place] * u32::from(self.operator.is_multiplicative())
    }

    /// The worth of each column that a sum carries into or a difference borrows from: 10 and 100 for `58 + 67`.
    pub(super) fn carries(self) -> impl Iterator<Item = u32> {
        let [one, other, whole] = if self.operator.is_multiplicative() { [0; 3] } else { self.parts };
        let columns = std::iter::successors(Some(10_u32), |worth| worth.checked_mul(10));
        columns
            .take_while(move |&worth| worth <= whole)
            .filter(move |worth| one % worth + other % worth >= *worth)
    }
}

/// What a cell is to the calculations of its equation.
#[derive(Debug, Clone, Copy)]
pub(super) struct Role {
    /// The index of the calculation that has the cell.
    pub calculation: usize,
    /// 0 if it is the left operand there, 1 for the right one, and [`Role::RESULT`] for the result.
    pub place: usize,
}

impl Role {
    pub(super) const RESULT: usize = 2;

    /// The role of the cell at `offset` in an equation with that many operators. A sign counts as the
    /// result of its calculation, since a player tests a sign by working that result out.
    #[inline]
    pub(super) fn of_cell(offset: u8, operators: u8) -> Self {
        let calculation = (offset.saturating_sub(1) / 2).min(operators - 1);
        let place = if offset % 2 == 1 { Self::RESULT } else { usize::from(offset / 2 - calculation) };
        Self { calculation: calculation.into(), place }
    }
}

/// Appends the calculations of an equation, from left to right. An error completes "the equation …".
#[inline(always)]
pub(super) fn work_out(
    operators: &[Operator],
    numbers: &[u32],
    calculations: &mut Vec<Calculation>,
) -> Result<(), &'static str> {
    let mut left = numbers[0];
    let result = numbers[operators.len() + 1];
    for (&operator, &right) in operators.iter().zip(&numbers[1..]) {
        // Most equations have one operator, whose value is the stated result. Confirming that needs no branch
        // on the operator, so it is tried before the value is worked out.
        let value = if holds(&[operator], &[left, right, result]) {
            result
        } else {
            let value = operator
                .apply(left.into(), right.into())
                .ok_or("has a division that does not come out even")?;
            value.try_into().or(Err("is false, or passes through a value that is out of range"))?
        };
        calculations.push(Calculation::new(operator, [left, right, value]));
        left = value;
    }
    let reads_otherwise = mixes_precedence(operators)
        && (value_by_precedence(operators, numbers) == Some(result.into())) != (left == result);
    if reads_otherwise {
        Err("has another value if multiplication and division go first")
    } else if left != result {
        Err("is false")
    } else {
        Ok(())
    }
}
