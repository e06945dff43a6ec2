//! Solves a level without its pool, where a player could write any number.

use crate::families::crossword::board::{Board, SIGNS};
use crate::families::crossword::level::{HIDDEN, Level};
use crate::families::crossword::operator::{Operator, may_hold, mixes_precedence, only_number};

/// Solves the level by equations with one blank alone, and ignores what its blanks hold. The answers are then
/// the only ones among all numbers, however large. Returns `None` if a blank stays open.
pub(in crate::families::crossword) fn without_pool(
    level: &Level,
    board: &Board,
    signs: &[Operator],
) -> Option<Level> {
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
            let numbers = &equation.numbers(&solved)[..equation.spots().len()];
            let mut operators = equation.operators().to_vec();
            if open[index] & SIGNS != 0 {
                let mut fitting = signs.iter().filter(|&&sign| {
                    operators[position] = sign;
                    may_hold(&operators, numbers)
                });
                let (Some(sign), None) = (fitting.next(), fitting.next()) else { continue };
                let (row, column) = equation.place(level, offset);
                solved.set_sign(row, column, sign.symbol() | HIDDEN);
                open[index] = 0;
            } else if mixes_precedence(&operators) {
                // A player could read the equation in two ways, and find another number.
                continue;
            } else {
                let Some(number) = only_number(&operators, numbers, position) else { continue };
                let spot = equation.spots()[position];
                solved.set_value(spot.into(), number);
                for (line, offset) in board.lines_at(spot).into_iter().zip(board.offsets_at(spot)) {
                    if let Some(open) = open.get_mut(usize::from(line)) {
                        *open &= !(1 << offset);
                    }
                }
            }
            has_progressed = true;
        }
    }
    open.iter().all(|&open| open == 0).then_some(solved)
}
