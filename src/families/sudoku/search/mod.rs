//! Backtracking on bitboards. It counts a puzzle's solutions, fills random grids, and tells the generator
//! whether a given can be removed.

mod board;
mod plain;
#[cfg(test)]
mod tests;
mod tree;

use self::tree::{OutOfGuesses, TreeSearch};
use super::bands::{CellId, CellSet, Lanes, Planes, SmallSet};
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
    tree: TreeSearch,
}

impl Solver for Backtracker {
    fn solve(&mut self, puzzle: &Grid) -> Outcome {
        let shape = puzzle.shape();
        let digits = puzzle.padded_digits();
        let found = match shape {
            Shape::Nine => match with_vectors!(backend => self.tree.solve(backend, digits)) {
                Ok(found) => found,
                // A few sparse grids hide a contradiction that this search meets again and again. Dancing
                // links learns from its dead ends, and finds it quickly.
                Err(OutOfGuesses) => return DancingLinks::default().solve(puzzle),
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
            with_vectors!(backend => self.tree.complete(backend, &digits, rng))
        } else {
            plain::complete(shape, &digits, rng)
        };
        match solution {
            Some(digits) => Grid::from_valid_digits(shape, &digits),
            None => self.random_solution(shape, rng),
        }
    }
}

/// A puzzle from which the generator removes givens, together with its only solution. Its methods take
/// cells as indices in reading order.
pub(crate) struct DugPuzzle {
    shape: Shape,
    digits: [u8; 81],
    /// The solution and the empty cells in the layout of the 9×9 search, so that no test has to convert
    /// them.
    solution: Planes,
    empty: CellSet,
}

impl DugPuzzle {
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
        for &cell in cells {
            digits[usize::from(cell)] = 0;
        }
        Grid::from_valid_digits(self.shape, &digits)
    }

    /// Takes givens away. The caller has made sure that the solution stays the only one.
    pub(crate) fn remove(&mut self, cells: &[u8]) {
        for &cell in cells {
            self.digits[usize::from(cell)] = 0;
        }
        self.empty |= cells.iter().map(|&index| CellId::nth(index.into())).collect();
    }

    /// Whether the solution is still the only one without these givens.
    pub(crate) fn is_unique_without(&self, cells: &[u8], search: &mut Backtracker) -> bool {
        if self.shape != Shape::Nine {
            return matches!(
                plain::solve(self.shape, self.puzzle_without(cells).padded_digits()),
                Some((_, false))
            );
        }
        // A second solution must differ from the known one in some of these cells. Each pass looks for one
        // that differs in the current cell and agrees in all later ones, which are still given.
        let mut empty = self.empty;
        cells.iter().all(|&index| {
            let cell = CellId::nth(index.into());
            empty |= cell.as_set();
            let others = self.other_candidates(cell, empty);
            if others.is_empty() {
                return true;
            } else if others.into_iter().any(|other| self.can_swap(cell, other, empty)) {
                return false;
            }
            !with_vectors!(backend => search.tree.has_other_solution(backend, &self.solution, empty, cell))
        })
    }

    /// The digits other than its own that the givens allow in an empty cell.
    fn other_candidates(&self, cell: CellId, empty: CellSet) -> SmallSet {
        let seen = (cell.peers() - empty) | cell.as_set();
        SmallSet((0..9).map(|digit| u16::from(!self.solution.get(digit).meets(seen)) << digit).sum())
    }

    /// Whether the digit of `cell` can change places with the digit `other` in `empty` cells alone. Many givens are
    /// needed only to prevent that, and this finds it far sooner than the search.
    fn can_swap(&self, cell: CellId, other: usize, empty: CellSet) -> bool {
        let with_either = self.solution.get(self.solution.at(cell).first()) | self.solution.get(other);
        // Each cell that changes forces the cells with the other digit in its houses to change too.
        let mut changed = cell.as_set();
        let mut followed = CellSet::NONE;
        while changed != followed && changed.is_within(empty) {
            let next = (changed - followed).first();
            followed |= next.as_set();
            changed |= next.peers() & with_either;
        }
        changed == followed
    }
}

/// Converts a solution into planes, and finds the empty cells of its puzzle.
#[inline(always)]
fn in_bands<V: Vector>(_: Backend<V>, puzzle: &[u8; 81], solution: &[u8; 81]) -> (Planes, CellSet) {
    (Planes::store(&Planes::read::<V>(solution).0), Planes::read::<V>(puzzle).1.cells())
}

/// The index of a random one of the bits in `set`.
#[inline(always)]
fn random_member(mut set: u32, rng: &mut Rng) -> u32 {
    debug_assert!(set != 0);
    for _ in 0..rng.below(set.count_ones()) {
        set &= set - 1;
    }
    set.trailing_zeros()
}
