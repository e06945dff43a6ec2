//! Removes the clues that a puzzle does not need.

use super::solves;
use crate::base::rng::Rng;
use crate::families::variants::level::Level;
use crate::families::variants::params::Demands;
use crate::families::variants::solver::{Solver, Techniques};

/// Removes each cage, dot and line without which the `allowed` steps still solve the level. Small clues go first, so
/// that the long lines stay.
pub(super) fn remove_idle_clues(
    demands: &Demands,
    allowed: Techniques,
    level: &mut Level,
    solver: &mut Solver,
    rng: &mut Rng,
) {
    let mut is_solvable = |level: &Level| solves(solver, level, allowed);
    // Cages tell so much that dots and lines would be idle beside all of them.
    let mut cages = level.cages.clone();
    rng.shuffle(&mut cages);
    for cage in cages {
        let before = level.cages.clone();
        let both = cage.cells | demands.image(cage.cells);
        level.cages.retain(|other| !other.cells.meets(both));
        if level.cages.len() < before.len() && (level.cages.is_empty() || !is_solvable(level)) {
            level.cages = before;
        }
    }
    rng.shuffle(&mut level.constraints);
    level.constraints.sort_by_key(|constraint| std::cmp::Reverse(constraint.cells.len()));
    for at in (0..level.constraints.len()).rev() {
        // A rule for the whole grid is no clue, and stays.
        if level.constraints[at].cells.is_empty() {
            continue;
        }
        let removed = level.constraints.remove(at);
        if !is_solvable(level) {
            level.constraints.insert(at, removed);
        }
    }
    level.constraints.sort();
}
