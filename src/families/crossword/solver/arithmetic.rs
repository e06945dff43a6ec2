//! Solves a level without its pool, where a player could write any number.

use crate::families::crossword::board::{Board, SIGNS, offsets};
use crate::families::crossword::level::{HIDDEN, Level};
use crate::families::crossword::operator::{Operator, may_hold, mixes_precedence, only_number};

/// The level with the answers that equations with one blank force, whatever its blanks hold now. They
/// are then the only ones among all numbers, however large. `None` if that leaves a blank open.
pub(in crate::families::crossword) fn without_pool(
    level: &Level,
    board: &Board,
    signs: &[Operator],
) -> Option<Level> {
    let (mut solved, mut open) =
        (level.clone(), Vec::from_iter(board.equations.iter().map(|equation| equation.blanks)));
    let mut is_moving = true;
    while std::mem::take(&mut is_moving) {
        for (index, equation) in board.equations.iter().enumerate() {
            let Some(offset) = offsets(open[index]).next().filter(|_| open[index].is_power_of_two()) else {
                continue;
            };
            let (numbers, position) = (equation.numbers(&solved), usize::from(offset / 2));
            let (numbers, mut operators) =
                (&numbers[..equation.spots().len()], equation.operators().to_vec());
            if open[index] & SIGNS != 0 {
                let mut fitting = signs.iter().filter(|&&sign| {
                    operators[position] = sign;
                    may_hold(&operators, numbers)
                });
                let (Some(sign), None) = (fitting.next(), fitting.next()) else { continue };
                let (row, column) = equation.place(level, offset);
                solved.set_sign(row, column, sign.symbol() | HIDDEN);
                open[index] = 0;
            } else {
                let number =
                    only_number(&operators, numbers, position).filter(|_| !mixes_precedence(&operators));
                let (Some(number), spot) = (number, equation.spots()[position]) else { continue };
                solved.set_value(spot.into(), number);
                for (line, offset) in board.lines_at(spot).into_iter().zip(board.offsets_at(spot)) {
                    open.get_mut(usize::from(line)).into_iter().for_each(|open| *open &= !(1 << offset));
                }
            }
            is_moving = true;
        }
    }
    open.iter().all(|&open| open == 0).then_some(solved)
}
