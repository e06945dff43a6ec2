//! Proves and rates a level from what ships, and names the reasons to reject one.

use super::effort::{Work, assess};
use super::level::Level;
use super::logic::Rating;
use super::params::Demands;
use super::search::Dig;
use super::{Backtracker, Grid, Outcome, Solver};
use crate::puzzle::{Flaw, Rejection};

pub(super) const TOO_EASY: Rejection =
    Rejection { name: "too_easy", meaning: "the puzzle scores below min_score" };
const TOO_HARD: Rejection = Rejection { name: "too_hard", meaning: "the puzzle scores above max_score" };
const NEEDS_GUESSING: Rejection =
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
pub(super) const AMBIGUOUS: Rejection =
    Rejection { name: "ambiguous", meaning: "the puzzle has several solutions" };
pub(super) const UNSOLVABLE: Rejection =
    Rejection { name: "unsolvable", meaning: "the puzzle has no solution" };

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
pub(crate) struct Findings {
    pub(super) rating: Rating,
    pub(super) work: Work,
}

/// Why a puzzle is rejected that the allowed strategies do not solve within the ceiling.
pub(super) fn beyond(demands: &Demands) -> Rejection {
    if demands.ceiling.is_some() { TOO_HARD } else { NEEDS_GUESSING }
}

/// Holds a puzzle to having this solution and no other.
pub(super) fn prove(puzzle: &Grid, solution: &Grid, search: &mut Backtracker) -> Result<(), Flaw> {
    match search.solve(puzzle) {
        Outcome::Solved(found) if found == *solution => Ok(()),
        Outcome::Solved(_) => Err(Flaw::broken("the stored solution is not the puzzle's")),
        Outcome::Multiple => Err(Flaw::broken(AMBIGUOUS.meaning)),
        _ => Err(Flaw::broken(UNSOLVABLE.meaning)),
    }
}

pub(super) fn check(demands: &Demands, level: &Level, search: &mut Backtracker) -> Result<Findings, Flaw> {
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
        let (count, fewest, most) = (puzzle.filled_count(), demands.givens.start(), demands.givens.end());
        return broken(&format!(
            "the puzzle has {count} givens, but its profile asks for {fewest} to {most}"
        ));
    }
    if !demands.orbits.iter().all(|orbit| orbit.is_kept_by(puzzle)) {
        return broken("the givens lack the profile's symmetry");
    }
    if demands.minimal {
        let dig = Dig::new(puzzle, solution);
        let mut given = demands.orbits.iter().filter(|orbit| orbit.is_given(puzzle));
        if given.any(|orbit| dig.is_unique_without(orbit.cells(), search)) {
            return Err(NOT_MINIMAL.into());
        }
    }
    let (rating, work) = assess(puzzle, demands.allowed).ok_or(NEEDS_GUESSING)?;
    Ok(Findings { rating, work })
}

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
