//! A plain judge of crosswords, which shares no arithmetic with the product.

use crate::families::crossword::arithmetic::{Arithmetic, Evaluation};
use crate::families::crossword::board::{Board, Equation};
use crate::families::crossword::level::Level;
use crate::families::crossword::operator::Operator::{self, Divide, Minus, Plus, Times};

/// A numerator and a denominator, which are never cancelled.
type Fraction = (i128, i128);

fn apply((a, b): Fraction, operator: Operator, (c, d): Fraction) -> Option<Fraction> {
    match operator {
        Plus => Some((a * d + c * b, b * d)),
        Minus => Some((a * d - c * b, b * d)),
        Times => Some((a * c, b * d)),
        Divide => (c != 0).then_some((a * d, b * c)),
    }
}

/// Works out one operator after another, and strikes it from the equation.
pub(super) fn is_true_in(
    arithmetic: Arithmetic,
    by_precedence: bool,
    operators: &[Operator],
    values: &[i32],
) -> bool {
    let mut numbers =
        Vec::from_iter(values.iter().map(|&value| (value.into(), arithmetic.denominator.into())));
    let mut operators = operators.to_vec();
    while !operators.is_empty() {
        let at =
            operators.iter().position(|operator| by_precedence && operator.is_multiplicative()).unwrap_or(0);
        let Some(result) = apply(numbers[at], operators.remove(at), numbers.remove(at + 1)) else {
            return false;
        };
        // Primary school knows no result that is not whole.
        if arithmetic == Arithmetic::WHOLE && result.0 % result.1 != 0 {
            return false;
        }
        numbers[at] = result;
    }
    numbers[0].0 * numbers[1].1 == numbers[1].0 * numbers[0].1
}

pub(super) fn is_true(arithmetic: Arithmetic, operators: &[Operator], values: &[i32]) -> bool {
    let orders: &[bool] = match arithmetic.evaluation {
        Evaluation::Either => &[true, false],
        Evaluation::Precedence => &[true],
        Evaluation::LeftToRight => &[false],
    };
    orders.iter().any(|&by_precedence| is_true_in(arithmetic, by_precedence, operators, values))
}

/// The choices of blank signs that make an equation true, or `None` while it lacks a number.
pub(super) fn true_signs(
    arithmetic: Arithmetic,
    equation: &Equation,
    values: &[Option<i32>],
    signs: &[Operator],
) -> Option<usize> {
    let numbers: Vec<i32> =
        equation.spots().iter().map(|&spot| values[usize::from(spot)]).collect::<Option<_>>()?;
    let mut choices = vec![Vec::new()];
    for (position, own) in equation.operators().iter().enumerate() {
        let options =
            if equation.blanks >> (2 * position + 1) & 1 == 1 { signs } else { std::slice::from_ref(own) };
        choices = choices
            .iter()
            .flat_map(|start| options.iter().map(|&sign| [start, &[sign][..]].concat()))
            .collect();
    }
    Some(choices.iter().filter(|operators| is_true(arithmetic, operators, &numbers)).count())
}

/// In how many ways the tiles and signs fill the level.
pub(super) fn count_solutions(level: &Level, signs: &[Operator]) -> usize {
    let mut values =
        Vec::from_iter(level.numbers().iter().map(|number| (!number.is_blank).then_some(number.value)));
    count_from(level.arithmetic(), &Board::of(level).unwrap(), &mut values, &level.pool(), signs)
}

/// Lays every distinct tile on the first open blank, and goes on unless a full equation is false.
fn count_from(
    arithmetic: Arithmetic,
    board: &Board,
    values: &mut [Option<i32>],
    pool: &[i32],
    signs: &[Operator],
) -> usize {
    let so_far: usize = board
        .equations
        .iter()
        .filter_map(|equation| true_signs(arithmetic, equation, values, signs))
        .product();
    let Some(open) = values.iter().position(Option::is_none).filter(|_| so_far > 0) else { return so_far };
    let distinct = (0..pool.len()).filter(|&at| at == 0 || pool[at] != pool[at - 1]);
    let count = distinct.map(|at| {
        values[open] = Some(pool[at]);
        count_from(arithmetic, board, values, &[&pool[..at], &pool[at + 1..]].concat(), signs)
    });
    let count = count.sum();
    values[open] = None;
    count
}
