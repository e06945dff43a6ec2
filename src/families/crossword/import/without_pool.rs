//! Solves a level that has no pool, where a player could write any number.

use super::units::units_agree;
use crate::families::crossword::arithmetic::Notation;
use crate::families::crossword::board::{Board, Equation, SIGNS};
use crate::families::crossword::level::{HIDDEN, Level};
use crate::families::crossword::operator::Operator;
use crate::families::crossword::typed_number::{both_count_and_amount, value_of};
use crate::puzzle::Flaw;

/// Solves the level by equations with one blank alone, and ignores what its blanks hold. The answers are then
/// the only ones among all numbers, however large. They may need a finer unit than the level had.
pub(in crate::families::crossword) fn without_pool(
    level: &Level,
    board: &Board,
    signs: &[Operator],
) -> Result<Level, Flaw> {
    let mut solved = level.clone();
    let mut open = Vec::from_iter(board.equations.iter().map(|equation| equation.blanks));
    let mut has_progressed = true;
    while has_progressed {
        has_progressed = false;
        for (index, equation) in board.equations.iter().enumerate() {
            if !open[index].is_power_of_two() {
                continue;
            }
            let offset = open[index].trailing_zeros() as u8;
            let position = usize::from(offset / 2);
            if open[index] & SIGNS != 0 {
                let numbers = &equation.numbers(&solved)[..equation.spots().len()];
                let mut operators = equation.operators().to_vec();
                let mut fitting = signs.iter().filter(|&&sign| {
                    operators[position] = sign;
                    solved.arithmetic().may_hold(&operators, numbers)
                });
                let (Some(sign), None) = (fitting.next(), fitting.next()) else { continue };
                let (row, column) = equation.place(level, offset);
                solved.set_sign(row, column, sign.symbol() | HIDDEN);
                open[index] = 0;
            } else if fill_number(&mut solved, equation, position)? {
                let spot = equation.spots()[position];
                for (line, offset) in board.lines_at(spot).into_iter().zip(board.offsets_at(spot)) {
                    if let Some(open) = open.get_mut(usize::from(line)) {
                        *open &= !(1 << offset);
                    }
                }
            } else {
                continue;
            }
            has_progressed = true;
        }
    }
    if open.iter().any(|&open| open != 0) {
        return Err(Flaw::broken(
            "it has no pool, and its equations with one blank do not lead to a solution; a division may be by zero or leave a remainder, or the level may need a line `Pool:`",
        ));
    }
    Ok(solved)
}

/// Returns false unless exactly one number fits, and the level's notation can write it.
fn fill_number(level: &mut Level, equation: &Equation, position: usize) -> Result<bool, Flaw> {
    let arithmetic = level.arithmetic();
    let numbers = equation.numbers(level).map(|value| arithmetic.ratio(value));
    let number = arithmetic.evaluation.only_number(equation.operators(), &numbers, position);
    let Some(number) = number.filter(|&number| level.widen_for(number).is_some()) else { return Ok(false) };
    let value = value_of(number, level.arithmetic())?;
    if arithmetic.notation == Notation::Money && number.is_whole() {
        let is_count = units_agree(level, equation, Some(position));
        if value != 0
            && level.values().any(|other| other == value)
            && level.numbering.is_amount(value) == is_count
        {
            return Err(both_count_and_amount(number));
        } else if is_count {
            level.numbering.add_count(value);
        }
    }
    level.set_value(equation.spots()[position].into(), value);
    Ok(true)
}
