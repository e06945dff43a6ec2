//! Proves and rates a level from its record alone, and lists the reasons for rejecting one.

use super::effort::{Work, assess};
use super::level::Level;
use super::logic::Rating;
use super::params::Demands;
use super::search::DugPuzzle;
use super::{Backtracker, Grid, Outcome, Solver};
use crate::families::sudoku_shared::WRONG_SOLUTION;
pub(super) use crate::families::sudoku_shared::{AMBIGUOUS, UNSOLVABLE};
use crate::puzzle::{Flaw, Rejection};

pub(super) const TOO_EASY: Rejection =
    Rejection { name: "too_easy", meaning: "the puzzle scores below min_score" };
const TOO_HARD: Rejection = Rejection { name: "too_hard", meaning: "the puzzle scores above max_score" };
pub(super) const NEEDS_GUESSING: Rejection =
    Rejection { name: "needs_guessing", meaning: "the allowed strategies do not solve the puzzle" };
const STRATEGY_UNUSED: Rejection = Rejection {
    name: "strategy_unused",
    meaning: "the solution does without a strategy that the profile requires",
};
pub(super) const TOO_MANY_GIVENS: Rejection =
    Rejection { name: "too_many_givens", meaning: "the puzzle keeps more than max_givens givens" };
const NOT_MINIMAL: Rejection = Rejection {
    name: "not_minimal",
    meaning: "a given that uniqueness can spare has to stay for max_score, min_givens or allowed_strategies",
};
const WRONG_STEP_COUNT: Rejection = Rejection {
    name: "wrong_step_count",
    meaning: "a strategy takes more or fewer steps than exact_steps says",
};

pub(super) const REJECTIONS: &[Rejection] = &[
    TOO_EASY,
    TOO_HARD,
    NEEDS_GUESSING,
    STRATEGY_UNUSED,
    TOO_MANY_GIVENS,
    NOT_MINIMAL,
    WRONG_STEP_COUNT,
    AMBIGUOUS,
    UNSOLVABLE,
];

/// What the checker finds out about a sound level.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Assessment {
    pub(super) rating: Rating,
    pub(super) work: Work,
}

/// The rejection for a puzzle that the allowed strategies do not solve within the ceiling.
pub(super) fn unsolved_rejection(demands: &Demands) -> Rejection {
    if demands.ceiling.is_some() { TOO_HARD } else { NEEDS_GUESSING }
}

/// Checks that a puzzle has this solution and no other.
pub(super) fn prove(puzzle: &Grid, solution: &Grid, search: &mut Backtracker) -> Result<(), Flaw> {
    match search.solve(puzzle) {
        Outcome::Solved(found) if found == *solution => Ok(()),
        Outcome::Solved(_) => Err(Flaw::broken(WRONG_SOLUTION)),
        Outcome::Multiple => Err(Flaw::broken(AMBIGUOUS.meaning)),
        _ => Err(Flaw::broken(UNSOLVABLE.meaning)),
    }
}

/// Checks a level against the rules and against its profile, apart from the score, and rates it.
pub(super) fn check(demands: &Demands, level: &Level, search: &mut Backtracker) -> Result<Assessment, Flaw> {
    let Level { puzzle, solution, .. } = level;
    let broken = |cause: &str| Err(Flaw::Broken(cause.to_owned()));
    if puzzle.shape() != demands.shape {
        return broken(&format!(
            "the puzzle is {}, but its profile asks for {}",
            puzzle.shape(),
            demands.shape
        ));
    }
    prove(puzzle, solution, search)?;
    if !demands.givens.contains(&puzzle.filled_count()) {
        let count = puzzle.filled_count();
        let fewest = demands.givens.start();
        let most = demands.givens.end();
        return broken(&format!(
            "the puzzle has {count} givens, but its profile asks for {fewest} to {most}"
        ));
    }
    if !demands.pairs.iter().all(|pair| pair.is_kept_by(puzzle)) {
        return broken("the givens lack the profile's symmetry");
    }
    if demands.minimal {
        let dig = DugPuzzle::new(puzzle, solution);
        let mut given = demands.pairs.iter().filter(|pair| pair.is_given(puzzle));
        if given.any(|pair| dig.is_unique_without(pair.cells(), search)) {
            return Err(NOT_MINIMAL.into());
        }
    }
    let (rating, work) = assess(puzzle, demands.allowed).ok_or(NEEDS_GUESSING)?;
    Ok(Assessment { rating, work })
}

/// Checks a rating against the scores and strategies that the profile asks for.
pub(super) fn admit(demands: &Demands, rating: &Rating) -> Result<(), Rejection> {
    if rating.score() < demands.floor {
        Err(TOO_EASY)
    } else if demands.ceiling.is_some_and(|ceiling| rating.score() > ceiling) {
        Err(TOO_HARD)
    } else if demands.required.iter().any(|required| rating.uses(required) == 0) {
        Err(STRATEGY_UNUSED)
    } else if demands.exact_steps.iter().any(|&(strategy, steps)| rating.uses(strategy) != steps) {
        Err(WRONG_STEP_COUNT)
    } else {
        Ok(())
    }
}
