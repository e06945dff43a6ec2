//! Follows a rating in rounds. A round fills all hidden singles that a player can see at that moment.
//!
//! The cells that a round fills do not depend on the order in which a player finds them. So the rounds
//! tell how much there is to find at each stage, without averaging over many possible orders.

use super::board::{LogicBoard, Singles};
use super::effect::Find;
use super::rate::{Observer, Rating, rate_observed, sweep_boxes};
use super::strategy::Strategies;
use crate::base::score::Score;
use crate::base::vectors::{Backend, Vector};
use crate::families::sudoku::Grid;
use crate::families::sudoku::bands::{Lanes, per_vector, union};
use crate::families::sudoku_shared::{Tenths, score_of};

/// What a player finds in a position.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Round {
    /// A round of hidden singles. `in_boxes` counts the cells that are a single in their box, and
    /// `in_lines` those that are a single only in a row or column.
    Hidden { in_boxes: u32, in_lines: u32 },
    /// The boxes have no single left, so a player who prefers boxes has to search rows and columns. These
    /// are reported after the `Hidden` rounds, from a second walk over the same cells.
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
    rate_observed(puzzle, allowed, Tenths::MAX, Rounds(report))
}

struct Rounds<F>(F);

impl<F: FnMut(u32, Round)> Observer for Rounds<F> {
    #[inline(always)]
    fn before_singles<V: Vector>(&mut self, backend: Backend<V>, start: &LogicBoard) {
        let mut board = start.clone();
        loop {
            let by_box = union(&per_vector!(V, i => board.candidates.vector::<V>(i).lone_in_box()));
            let empty = empty_cells(&board);
            let in_boxes = by_box.cells().len() as u32;
            if !board.sweep(backend, Singles::Hidden) {
                break;
            }
            self.0(empty, Round::Hidden { in_boxes, in_lines: empty - empty_cells(&board) - in_boxes });
        }
        // The second walk looks at rows and columns only when the boxes have no single.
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
    fn before_step(&mut self, board: &LogicBoard, find: &Find) {
        self.0(empty_cells(board), Round::Step(score_of(find.score)));
    }
}

#[inline]
fn empty_cells(board: &LogicBoard) -> u32 {
    board.open.len() as u32
}
