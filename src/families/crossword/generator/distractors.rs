//! Adds distractors: tiles that belong on no blank.
//!
//! Each is a wrong answer that a child might find for one of the blanks. For `58 + 67 = _` those are 124 from
//! miscounting, 115 from a lost carry, and 9 from subtracting instead.
//!
//! A child who looks at last digits sees through the 124 and the 9. So where giveaways are limited, the
//! look-alikes such as 115 go first, and foremost those that are a rival for a blank which has none.

use crate::base::rng::Rng;
use crate::families::crossword::board::{SIGNS, offsets};
use crate::families::crossword::calculation::Calculation;
use crate::families::crossword::facts::SMALL_FACTOR;
use crate::families::crossword::level::Level;
use crate::families::crossword::params::Params;
use crate::families::crossword::rules::{Checker, NO_DISTRACTORS, NO_NUMBERS};
use crate::families::crossword::style::may_distract;
use crate::puzzle::Rejection;

/// How many tiles may turn out to make the level unsolvable before the candidate is rejected.
const MAX_MISSES: u32 = 12;

/// Adds the profile's distractors one by one, and keeps each only if the steps still solve the level.
pub(super) fn add_distractors(
    params: &Params,
    checker: &mut Checker,
    rng: &mut Rng,
    level: &mut Level,
) -> Result<(), Rejection> {
    checker.read(level).or(Err(NO_NUMBERS))?;
    let Checker { board, calculations, solver, glancer } = checker;
    solver.solve(level, board, &params.allowed_operators).verdict()?;

    let mut likely = Vec::new();
    let mut unlikely = Vec::new();
    // The index of the current equation's first calculation.
    let mut first = 0;
    for equation in &board.equations {
        // If a level asks only for signs, the mistakes are taken from the results of those equations.
        let asked = if level.blanks().next().is_some() { equation.blanks & !SIGNS } else { equation.blanks };
        for role in offsets(asked).map(|offset| equation.role_at(offset)) {
            let calculation = calculations[first + role.calculation];
            let part = calculation.part_at(role.place);
            list_mistakes(calculation, part, params.number_step.into(), &mut likely, &mut unlikely);
        }
        first += equation.operators().len();
    }
    rng.shuffle(&mut likely);
    rng.shuffle(&mut unlikely);

    let mut tiles =
        Vec::from_iter(likely.into_iter().chain(unlikely).filter_map(|wrong| u32::try_from(wrong).ok()));
    // The tiles are taken from the end.
    tiles.reverse();
    let mut sorted_for = None;
    let mut misses = 0;
    loop {
        if params.max_giveaway_percent.is_some() && sorted_for != Some(level.distractors.len()) {
            sorted_for = Some(level.distractors.len());
            glancer.play(board, level.numbers(), calculations, &level.distractors);
            tiles.sort_by_cached_key(|&tile| {
                (glancer.is_missing_rival(tile), resembles_an_answer(level, tile))
            });
        }
        let Some(tile) = tiles.pop() else { break };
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
        } else if misses > MAX_MISSES {
            break;
        }
    }
    Err(NO_DISTRACTORS)
}

/// Whether some blank's answer has the tile's last digit and length.
fn resembles_an_answer(level: &Level, tile: u32) -> bool {
    level
        .blanks()
        .any(|blank| blank.value % 10 == tile % 10 && blank.value.checked_ilog10() == tile.checked_ilog10())
}

/// Appends the wrong answers that a child may find for `calculation.parts[asked]`.
pub(super) fn list_mistakes(
    calculation: Calculation,
    asked: usize,
    step: i64,
    likely: &mut Vec<i64>,
    unlikely: &mut Vec<i64>,
) {
    let parts @ [one, other, whole] = calculation.parts.map(i64::from);
    let answer = parts[asked];
    let is_whole = asked == 2;
    let is_product = calculation.operator.is_multiplicative();
    let is_small_factor = is_product && !is_whole && answer <= SMALL_FACTOR.into();
    let unit = if is_small_factor { 1 } else { step };
    let off_by = |amount: i64| [answer - amount, answer + amount];
    // Miscounting, or a neighbour in the table.
    likely.extend(off_by(unit));
    unlikely.extend(off_by(2 * unit));
    if answer > 10 * unit {
        likely.extend(off_by(10 * unit));
    }
    // A slip in one of the inner columns of a written method.
    for worth in [100, 1000, 10_000].into_iter().filter(|worth| answer > 10 * worth * unit) {
        likely.extend(off_by(worth * unit));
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
