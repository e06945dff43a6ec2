//! Which calculation of its equation a cell belongs to, and what finding it takes of the others.
//!
//! An equation has one calculation for each operator. From left to right they form a chain: in `a + b x c = d`,
//! the result of `a + b` is the left operand of the product. By precedence they form a tree, and the result of
//! `b x c` is the right operand of the sum.

use super::arithmetic::{Evaluation, evaluate_each};
use super::operator::{Operator, mixes_precedence};

/// The most operands of an equation.
pub(super) const MAX_OPERANDS: usize = 5;

/// What a cell is to the calculations of its equation.
#[derive(Debug, Clone, Copy)]
pub(super) struct Role {
    /// The index of the calculation that has the cell.
    pub calculation: usize,
    /// 0 if it is the left operand there, 1 for the right one, and [`Role::RESULT`] for the result.
    pub place: usize,
    /// For each calculation, the place that a player finds on the way to the cell. That is the result of one which
    /// is worked forwards, and an operand of one which is undone.
    pub places: [u8; MAX_OPERANDS - 1],
}

impl Role {
    pub(super) const RESULT: usize = 2;

    /// The role of the left operand (0), the right one (1) or the result (2) of an equation with one operator.
    #[inline]
    pub(super) fn in_short(place: usize) -> Self {
        Self { calculation: 0, place, places: [place as u8; MAX_OPERANDS - 1] }
    }

    /// The role of the cell at `offset` in an equation. A sign counts as the result of its calculation, since a
    /// player tests a sign by working that result out.
    #[inline]
    pub(super) fn of_cell(offset: u8, operators: &[Operator], evaluation: Evaluation) -> Self {
        if operators.len() == 1 {
            Self::in_short(if offset % 2 == 1 { Self::RESULT } else { usize::from(offset / 2) })
        } else if evaluation == Evaluation::Precedence && mixes_precedence(operators) {
            Self::in_tree(offset, operators)
        } else {
            Self::in_chain(offset, operators.len() as u8)
        }
    }

    fn in_chain(offset: u8, operators: u8) -> Self {
        let calculation = (offset.saturating_sub(1) / 2).min(operators - 1);
        let place = if offset % 2 == 1 { Self::RESULT } else { usize::from(offset / 2 - calculation) };
        let calculation = usize::from(calculation);
        let mut places = [0; MAX_OPERANDS - 1];
        places[..calculation].fill(Self::RESULT as u8);
        places[calculation] = place as u8;
        Self { calculation, place, places }
    }

    fn in_tree(offset: u8, operators: &[Operator]) -> Self {
        let position = usize::from(offset / 2);
        let is_sign = offset % 2 == 1;
        let mut places = [Self::RESULT as u8; MAX_OPERANDS - 1];
        let mut own = None;
        let mut last = 0;
        // This evaluates the equation with `true` for whatever depends on the cell.
        let is_the_cell = |at: usize| !is_sign && at == position;
        evaluate_each(Evaluation::Precedence, operators, is_the_cell, |at, left, right| {
            if left || right {
                places[at] = right.into();
            }
            let depends = left || right || (is_sign && at == position);
            own = own.or(depends.then_some(at));
            last = at;
            Some(depends)
        });
        let calculation = own.unwrap_or(last);
        Self { calculation, place: places[calculation].into(), places }
    }
}
