//! Adds distractors: tiles that belong on no blank.
//!
//! Each is a [wrong answer](super::slips) that a child might find for one of the blanks. For `58 + 67 = _` those are
//! 124 from miscounting, 115 from a lost carry, and 9 from subtracting instead.
//!
//! A child who looks at last digits sees through the 124 and the 9. So where giveaways are limited, the
//! look-alikes such as 115 go first, and foremost those that are a rival for a blank which has none.

use super::slips::Slips;
use crate::base::rng::Rng;
use crate::families::crossword::board::{SIGNS, offsets};
use crate::families::crossword::facts::Facts;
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
    facts: &Facts,
    checker: &mut Checker,
    rng: &mut Rng,
    level: &mut Level,
) -> Result<(), Rejection> {
    checker.read(level).or(Err(NO_NUMBERS))?;
    let Checker { board, calculations, solver, glancer } = checker;
    solver.solve(level, board, &params.allowed_operators).verdict()?;

    let mut slips = Slips::default();
    let mut remaining = calculations.as_slice();
    for equation in &board.equations {
        let (own, later) = remaining.split_at(equation.operators().len());
        remaining = later;
        // If a level asks only for signs, the mistakes are taken from the results of those equations.
        let asked = if level.blanks().next().is_some() { equation.blanks & !SIGNS } else { equation.blanks };
        for offset in offsets(asked) {
            slips.add_for_cell(params, level, equation, own, offset);
        }
    }
    let mut tiles = slips.in_order(rng);
    // The tiles are taken from the end.
    tiles.reverse();
    let mut sorted_for = None;
    let mut misses = 0;
    loop {
        if params.max_giveaway_percent.is_some()
            && params.is_natural()
            && sorted_for != Some(level.distractors.len())
        {
            sorted_for = Some(level.distractors.len());
            glancer.play(board, level.numbers(), calculations, &level.distractors);
            tiles.sort_by_cached_key(|&tile| {
                (glancer.is_missing_rival(tile.cast_unsigned()), resembles_an_answer(level, tile))
            });
        }
        let Some(tile) = tiles.pop() else { break };
        let Err(at) = level.distractors.binary_search(&tile) else { continue };
        if tile == 0 || !may_distract(params, facts, level, tile) {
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
fn resembles_an_answer(level: &Level, tile: i32) -> bool {
    level
        .blanks()
        .any(|blank| blank.value % 10 == tile % 10 && blank.value.checked_ilog10() == tile.checked_ilog10())
}
