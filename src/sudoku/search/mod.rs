//! Backtracking on bitboards: proves puzzles, fills grids and answers the generator's questions.

mod bands;
mod board;
mod lanes;
mod plain;
#[cfg(test)]
mod tests;
mod tree;

use self::bands::{CellSet, Planes};
use self::lanes::run_tuned;
use self::tree::{Complete, Deviate, Lost, Pending, Solve};
use super::solver::{Outcome, Solver};
use super::{DancingLinks, Grid, Shape};
use crate::base::rng::Rng;

/// The fastest solver: backtracking on bitboards, in the cell with the fewest candidates first.
///
/// A 9×9 grid is searched with vector instructions where the CPU has them. The results are the same
/// on every CPU.
#[derive(Debug, Default)]
pub struct Backtracker {
    pending: Pending,
}

impl Solver for Backtracker {
    fn solve(&mut self, puzzle: &Grid) -> Outcome {
        let (shape, digits) = (puzzle.shape(), puzzle.padded_digits());
        let found = match shape {
            Shape::Nine => match run_tuned(Solve(&mut self.pending, digits)) {
                Ok(found) => found,
                // A few sparse grids hide a contradiction that only learning from dead ends finds.
                Err(Lost) => return DancingLinks::default().solve(puzzle),
            },
            _ => plain::solve(shape, digits),
        };
        Outcome::of_search(shape, found)
    }
}

impl Backtracker {
    /// A random solved grid.
    pub(crate) fn random_solution(&mut self, shape: Shape, rng: &mut Rng) -> Grid {
        let mut digits = [0; 81];
        let solution = if shape == Shape::Nine {
            // The boxes on the diagonal share no house, and any filling of them can be completed.
            for corner in [0, 30, 60] {
                let mut order = [1, 2, 3, 4, 5, 6, 7, 8, 9];
                rng.shuffle(&mut order);
                for (index, digit) in order.into_iter().enumerate() {
                    digits[corner + index / 3 * 9 + index % 3] = digit;
                }
            }
            run_tuned(Complete(&mut self.pending, &digits, rng))
        } else {
            plain::complete(shape, &digits, rng)
        };
        solution.map_or_else(
            || self.random_solution(shape, rng),
            |digits| Grid::from_valid_digits(shape, &digits),
        )
    }
}

/// A puzzle with exactly one solution, which is known, and from which givens are taken. Cells are
/// places in reading order.
pub(crate) struct Dig {
    shape: Shape,
    digits: [u8; 81],
    /// These two repeat the solution and the empty cells for the 9×9 search.
    solution: Planes,
    empty: CellSet,
}

impl Dig {
    pub(crate) fn new(puzzle: &Grid, solution: &Grid) -> Self {
        let digits = *puzzle.padded_digits();
        let ((_, empty), (solution, _)) = (Planes::of(&digits), Planes::of(solution.padded_digits()));
        Self { shape: puzzle.shape(), digits, solution, empty }
    }

    pub(crate) fn puzzle(&self) -> Grid {
        self.puzzle_without(&[])
    }

    pub(crate) fn puzzle_without(&self, cells: &[u8]) -> Grid {
        let mut digits = self.digits;
        cells.iter().for_each(|&cell| digits[usize::from(cell)] = 0);
        Grid::from_valid_digits(self.shape, &digits)
    }

    /// Takes givens away. The caller has made sure that the solution stays the only one.
    pub(crate) fn remove(&mut self, cells: &[u8]) {
        cells.iter().for_each(|&cell| self.digits[usize::from(cell)] = 0);
        self.empty.0 |= set_of(cells).0;
    }

    /// Whether the solution is still the only one without these givens.
    pub(crate) fn is_unique_without(&self, cells: &[u8], search: &mut Backtracker) -> bool {
        if self.shape != Shape::Nine {
            return matches!(
                plain::solve(self.shape, self.puzzle_without(cells).padded_digits()),
                Some((_, false))
            );
        }
        // A second solution has another digit in one of the cells, and agrees in those after it.
        let mut empty = self.empty;
        cells.iter().all(|&cell| {
            let cell = set_of(&[cell]);
            empty.0 |= cell.0;
            !run_tuned(Deviate { pending: &mut search.pending, solution: &self.solution, empty, cell })
        })
    }
}

fn set_of(cells: &[u8]) -> CellSet {
    CellSet::of(cells.iter().copied().map(usize::from))
}

/// The index of a random one of the bits in `set`.
#[inline(always)]
fn random_member(mut set: u32, rng: &mut Rng) -> u32 {
    for _ in 0..rng.below(set.count_ones()) {
        set &= set - 1;
    }
    set.trailing_zeros()
}
