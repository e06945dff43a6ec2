//! Whether the equations of a level of money make sense: amounts are added to amounts, and multiplied by counts.

use crate::base::language::Language;
use crate::families::crossword::arithmetic::{Notation, evaluate_each};
use crate::families::crossword::board::{Board, Equation};
use crate::families::crossword::level::Level;
use crate::families::crossword::numerals::Numerals;
use crate::families::crossword::operator::Operator;
use crate::puzzle::Flaw;

/// Whether both sides are amounts, or both counts. The number at the position `count` is taken for a count.
pub(super) fn units_agree(level: &Level, equation: &Equation, count: Option<usize>) -> bool {
    let numbers = equation.numbers(level);
    let operators = equation.operators();
    // An amount has the currency to the power of 1, and a count to the power of 0.
    let power = |at: usize| i32::from(Some(at) != count && level.numbering.is_amount(numbers[at]));
    let of_operands = evaluate_each(level.arithmetic().evaluation, operators, power, |at, left, right| {
        match operators[at] {
            Operator::Times => Some(left + right),
            Operator::Divide => Some(left - right),
            _ => (left == right).then_some(left),
        }
    });
    of_operands == Some(power(operators.len() + 1))
}

pub(super) fn check_units(level: &Level, board: &Board) -> Result<(), Flaw> {
    let is_money = level.arithmetic().notation == Notation::Money;
    let Some(equation) =
        board.equations.iter().find(|equation| is_money && !units_agree(level, equation, None))
    else {
        return Ok(());
    };
    let numerals = Numerals::for_sentences(level, Language::English);
    let numbers = equation.numbers(level);
    let numbers = Language::English
        .all_of(numbers[..equation.spots().len()].iter().map(|&value| numerals.number(value)));
    Err(Flaw::broken(format_args!(
        "the equation of {numbers} mixes its units; money is added only to money, and multiplied only by a whole \
         number without a currency"
    )))
}
