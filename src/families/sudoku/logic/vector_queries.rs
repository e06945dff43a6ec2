//! Questions about all digits at once, which the strategies ask before they search.
//!
//! The strategies are scalar code. These functions use vectors to tell them the few cells at which a
//! pattern can start.

use super::board::LogicBoard;
use crate::base::vectors::{Backend, Vector, with_vectors};
use crate::families::sudoku::Grid;
use crate::families::sudoku::bands::{self, CellSet, Lanes, Planes, vector_count};

/// Defines a function that applies a method of [`Lanes`] with several results to every digit.
macro_rules! for_each_digit {
    ($(#[$doc:meta])* $method:ident -> $results:literal) => {
        $(#[$doc])*
        pub(super) fn $method(planes: &Planes) -> [Planes; $results] {
            #[inline(always)]
            fn apply<V: Vector>(_: Backend<V>, planes: &Planes) -> [Planes; $results] {
                let mut results = [Planes::default(); $results];
                for index in 0..vector_count::<V>() {
                    let found = planes.vector::<V>(index).$method();
                    for kind in 0..$results {
                        results[kind].set_vector(index, found[kind]);
                    }
                }
                results
            }
            with_vectors!(backend => apply(backend, planes))
        }
    };
}

for_each_digit! {
    /// For boxes, rows and columns: the cells whose digit has exactly two places in that house.
    paired -> 3
}

for_each_digit! {
    /// For rows and for columns: the candidates of a box that all lie in one such line, which has more.
    pointing -> 2
}

for_each_digit! {
    /// For rows and for columns: the candidates of such a line that all lie in one box, which has more.
    claiming -> 2
}

/// The cells with at least one, two, … `N` digits.
pub(super) fn at_least<const N: usize>(planes: &Planes) -> [CellSet; N] {
    #[inline(always)]
    fn count<V: Vector, const N: usize>(_: Backend<V>, planes: &Planes) -> [CellSet; N] {
        let counts = bands::at_least::<V, N>(&planes.load());
        let mut sets = [CellSet::NONE; N];
        for more in 0..N {
            sets[more] = counts[more].cells();
        }
        sets
    }
    with_vectors!(backend => count(backend, planes))
}

pub(super) fn board_of(grid: &Grid) -> LogicBoard {
    with_vectors!(backend => LogicBoard::new(backend, grid))
}

pub(super) fn has_clash(board: &LogicBoard) -> bool {
    with_vectors!(backend => board.has_clash(backend))
}
