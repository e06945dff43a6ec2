//! A level on paper, and the cells that easy support fills in.

use std::cmp::Reverse;

use super::cells::{Cell, Grid};
use super::level::Level;
use super::solver::{Solver, Techniques};
use crate::base::scratch::with_scratch;
use crate::families::sudoku_shared::{self, Grade};
use crate::puzzle::drawing::{DrawOptions, Drawing};

pub(super) fn draw(level: &Level, options: DrawOptions) -> Drawing {
    sudoku_shared::draw(&level.common(), options, |count| {
        with_scratch(|solver| with_more_givens(level, count, solver)).to_list(level.size())
    })
}

/// The puzzle with `count` more givens. Each is the cell with the most candidates in the position where the
/// easy steps get stuck. Once they solve the puzzle, it is the cell with the most candidates at the start.
fn with_more_givens(level: &Level, count: usize, solver: &mut Solver) -> Grid {
    let easy = Techniques::for_rules(level.rules()).scoring(|score| Grade::of(score) == Grade::Easy);
    let mut givens = level.puzzle;
    for _ in 0..count {
        solver.start(level.rules(), &givens);
        if solver.solve_until_known(easy, Cell::all(level.size())) {
            solver.start(level.rules(), &givens);
        }
        let open = solver.open_cells().into_iter();
        if let Some(hardest) = open.min_by_key(|&cell| Reverse(solver.candidates(cell).count_ones())) {
            givens[hardest] = level.solution[hardest];
        }
    }
    givens
}
