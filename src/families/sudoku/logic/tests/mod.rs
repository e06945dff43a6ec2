mod branching;
mod examples;
mod kernels;
mod notation;
mod patterns;
mod properties;
mod steps;

use super::*;
use crate::base::rng::Rng;
use crate::families::sudoku::{Backtracker, Cell, Digit, Grid, Outcome, Shape, Solver};

fn grid(line: &str) -> Grid {
    line.parse().unwrap()
}

fn only(strategy: Strategy) -> Strategies {
    Strategies::NONE.with(strategy)
}

/// Seeded minimal puzzles, each with its only solution by search.
fn puzzles(shape: Shape, seed: &str) -> impl Iterator<Item = (Grid, Grid)> + use<> {
    let mut rng = Rng::from_bytes(seed.as_bytes());
    let mut search = Backtracker::default();
    std::iter::repeat_with(move || {
        let solution = search.random_solution(shape, &mut rng);
        let (mut values, mut order): (_, Vec<_>) =
            (*solution.padded_digits(), (0..shape.cell_count()).collect());
        rng.shuffle(&mut order);
        for index in order {
            let value = std::mem::take(&mut values[index]);
            if search.solve(&Grid::from_valid_digits(shape, &values)) != Outcome::Solved(solution) {
                values[index] = value;
            }
        }
        (Grid::from_valid_digits(shape, &values), solution)
    })
}

#[track_caller]
fn assert_sound(step: &Step, solution: &Grid) {
    let is_true = |candidate: &Candidate| solution.get(candidate.cell) == Some(candidate.digit);
    assert!(
        step.placements.iter().all(is_true) && !step.eliminations.iter().any(is_true),
        "{step} in {solution}"
    );
    assert_ne!(step.placements.is_empty(), step.eliminations.is_empty(), "{step}");
}
