//! Distractors: the wrong answers that children come to, as tiles that leave the level solvable.

use crate::base::rng::Rng;
use crate::families::crossword::board::{SIGNS, offsets};
use crate::families::crossword::calculation::Calculation;
use crate::families::crossword::facts::SMALL_FACTOR;
use crate::families::crossword::level::Level;
use crate::families::crossword::params::Params;
use crate::families::crossword::rules::{Checker, NO_DISTRACTORS, NO_NUMBERS};
use crate::families::crossword::style::may_distract;
use crate::puzzle::Rejection;

/// Slips that may spoil the level before it is given up.
const MISSES: u32 = 12;

/// Adds the profile's distractors one by one, and keeps each only if the steps still solve the level.
pub(super) fn add_distractors(
    params: &Params,
    checker: &mut Checker,
    rng: &mut Rng,
    level: &mut Level,
) -> Result<(), Rejection> {
    checker.read(level).or(Err(NO_NUMBERS))?;
    let Checker { board, calculations, solver } = checker;
    solver.solve(level, board, &params.allowed_operators).verdict()?;

    let (mut likely, mut unlikely, mut first) = (Vec::new(), Vec::new(), 0);
    for equation in &board.equations {
        // A level that asks for signs alone still gets tiles, from its results.
        let asked = if level.blanks().next().is_some() { equation.blanks & !SIGNS } else { equation.blanks };
        for role in offsets(asked).map(|offset| equation.role_at(offset)) {
            let calculation = calculations[first + role.calculation];
            let part = calculation.operator.parts_first([0, 1, 2])[role.place];
            slips(calculation, part, params.number_step.into(), &mut likely, &mut unlikely);
        }
        first += equation.operators().len();
    }
    rng.shuffle(&mut likely);
    rng.shuffle(&mut unlikely);

    let mut misses = 0;
    for tile in likely.into_iter().chain(unlikely).filter_map(|slip| u32::try_from(slip).ok()) {
        let Err(at) = level.distractors.binary_search(&tile) else { continue };
        if tile == 0 || !may_distract(params, level, tile) {
            continue;
        }
        level.distractors.insert(at, tile);
        if !solver.take_steps(level, board, &params.allowed_operators) {
            level.distractors.remove(at);
            misses += 1;
        }
        if level.distractors.len() as u32 == params.distractors {
            return Ok(());
        } else if misses > MISSES {
            break;
        }
    }
    Err(NO_DISTRACTORS)
}

/// Appends what a child may find in place of the calculation's part with the index `asked`.
fn slips(calculation: Calculation, asked: usize, step: i64, likely: &mut Vec<i64>, unlikely: &mut Vec<i64>) {
    let parts @ [one, other, whole] = calculation.parts.map(i64::from);
    let (answer, is_whole, is_product) = (parts[asked], asked == 2, calculation.operator.is_multiplicative());
    let is_small_factor = is_product && !is_whole && answer <= SMALL_FACTOR.into();
    let unit = if is_small_factor { 1 } else { step };
    let off_by = |amount: i64| [answer - amount, answer + amount];
    // Miscounting, or a neighbour in the table.
    likely.extend(off_by(unit));
    unlikely.extend(off_by(2 * unit));
    if answer > 10 * unit {
        likely.extend(off_by(10 * unit));
    }
    if is_product && is_whole {
        likely.extend(off_by(one).into_iter().chain(off_by(other)));
    }
    // A lost carry makes a sum too small, and a forgotten borrow a difference too large.
    likely
        .extend(calculation.carries().map(|worth| answer + i64::from(worth) * if is_whole { -1 } else { 1 }));
    // The wrong operation on the two numbers that are given.
    let given = parts[usize::from(asked == 0)];
    likely.push(match (is_product, is_whole) {
        (false, true) => (one - other).abs(),
        (false, false) => whole + given,
        (true, true) => one + other,
        (true, false) => whole - given,
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::families::crossword::operator::Operator;

    #[test]
    fn slips_are_those_that_children_make() {
        let cases: [(_, _, _, &[i64]); 4] = [
            (Operator::Plus, [158, 67, 225], 2, &[224, 226, 215, 235, 215, 125, 91]),
            (Operator::Minus, [13, 5, 8], 0, &[7, 9, 18, 18]),
            (Operator::Times, [7, 8, 56], 2, &[55, 57, 46, 66, 49, 63, 48, 64, 15]),
            (Operator::Divide, [56, 8, 7], 1, &[7, 9, 49]),
        ];
        for (operator, numbers, asked, expected) in cases {
            let mut likely = Vec::new();
            slips(Calculation::new(operator, numbers), asked, 1, &mut likely, &mut Vec::new());
            assert_eq!(likely, expected);
        }
    }
}
