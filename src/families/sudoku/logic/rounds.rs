//! Watches a rating in rounds, each of which fills all that a player can see at that moment.
//!
//! What a round of hidden singles fills depends on no order, so the rounds say how much there is to
//! find at each stage without averaging over many walks.

use super::board::{Board, Singles};
use super::effect::Find;
use super::rate::{Rating, Watcher, rate_watched, sweep_boxes};
use super::strategy::{Strategies, Tenths, score_of};
use crate::base::score::Score;
use crate::base::vectors::{Backend, Vector};
use crate::families::sudoku::Grid;
use crate::families::sudoku::bands::{Lanes, per_vector, union};

/// What a player finds in a position.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Round {
    /// Hidden singles: so many cells by their boxes, and so many more only by a row or column.
    Hidden { in_boxes: u32, in_lines: u32 },
    /// One who turns to rows and columns only when the boxes yield nothing has to do so here.
    /// This is a second walk over the stretch that the rounds before it have filled.
    Lines,
    /// The easiest other step.
    Step(Score),
}

/// Rates as [`rate`](super::rate) does, and reports each round with the number of empty cells before it.
pub(crate) fn rate_in_rounds(
    puzzle: &Grid,
    allowed: Strategies,
    report: impl FnMut(u32, Round),
) -> Option<Rating> {
    rate_watched(puzzle, allowed, Tenths::MAX, Rounds(report))
}

struct Rounds<F>(F);

impl<F: FnMut(u32, Round)> Watcher for Rounds<F> {
    #[inline(always)]
    fn before_singles<V: Vector>(&mut self, backend: Backend<V>, start: &Board) {
        let mut board = start.clone();
        loop {
            let by_box = union(&per_vector!(V, i => board.candidates.vector::<V>(i).lone_in_box()));
            let (empty, in_boxes) = (empty_cells(&board), by_box.cells().len() as u32);
            if !board.sweep(backend, Singles::Hidden) {
                break;
            }
            self.0(empty, Round::Hidden { in_boxes, in_lines: empty - empty_cells(&board) - in_boxes });
        }
        let end = empty_cells(&board);
        board = start.clone();
        while empty_cells(&board) > end {
            if !sweep_boxes(backend, &mut board) {
                self.0(empty_cells(&board), Round::Lines);
                if !board.sweep(backend, Singles::Hidden) {
                    break;
                }
            }
        }
    }

    #[inline(always)]
    fn before_step(&mut self, board: &Board, find: &Find) {
        self.0(empty_cells(board), Round::Step(score_of(find.score)));
    }
}

#[inline(always)]
fn empty_cells(board: &Board) -> u32 {
    board.open.len() as u32
}
