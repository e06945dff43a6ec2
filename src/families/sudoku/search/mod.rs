//! Backtracking on bitboards: proves puzzles, fills grids and answers the generator's questions.

mod board;
mod plain;
#[cfg(test)]
mod tests;
mod tree;

use self::tree::{Lost, Pending};
use super::bands::{Cells, Lanes, Planes, Spot};
use super::solver::{Outcome, Solver};
use super::{DancingLinks, Grid, Shape};
use crate::base::rng::Rng;
use crate::base::vectors::{Backend, Vector, with_vectors};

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
            Shape::Nine => match with_vectors!(backend => self.pending.solve(backend, digits)) {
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
            with_vectors!(backend => self.pending.complete(backend, &digits, rng))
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
    empty: Cells,
}

impl Dig {
    pub(crate) fn new(puzzle: &Grid, solution: &Grid) -> Self {
        let digits = *puzzle.padded_digits();
        let (solution, empty) =
            with_vectors!(backend => in_bands(backend, &digits, solution.padded_digits()));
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
        self.empty |= cells.iter().map(|&cell| Spot::nth(cell.into())).collect();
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
            let spot = Spot::nth(cell.into());
            empty |= spot.alone();
            !with_vectors!(backend => search.pending.deviate(backend, &self.solution, empty, spot))
        })
    }
}

/// The digits of a solution, and the empty cells of its puzzle.
#[inline(always)]
fn in_bands<V: Vector>(_: Backend<V>, puzzle: &[u8; 81], solution: &[u8; 81]) -> (Planes, Cells) {
    (Planes::store(&Planes::read::<V>(solution).0), Planes::read::<V>(puzzle).1.cells())
}

/// The index of a random one of the bits in `set`.
#[inline(always)]
fn random_member(mut set: u32, rng: &mut Rng) -> u32 {
    for _ in 0..rng.below(set.count_ones()) {
        set &= set - 1;
    }
    set.trailing_zeros()
}
