//! Watches a rating in rounds, each of which fills all that a player can see at that moment.
//!
//! What a round of hidden singles fills depends on no order, so the rounds say how much there is to
//! find at each stage without averaging over many walks.

use super::board::Board;
use super::hunt::{Find, Tenths, score_of};
use super::rate::{Rating, Watcher, rate_watched, sweep_boxes};
use super::strategy::Strategies;
use crate::base::score::Score;
use crate::sudoku::Grid;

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
    fn before_singles(&mut self, start: &Board) {
        let mut board = start.clone();
        loop {
            let [first, others @ ..] = board.candidates.0;
            let mut by_box = first.lone_in_box();
            for lanes in others {
                by_box = by_box | lanes.lone_in_box();
            }
            let (empty, in_boxes) = (empty_cells(&board), (by_box.half(0) | by_box.half(1)).len() as u32);
            if !sweep_houses(&mut board) {
                break;
            }
            self.0(empty, Round::Hidden { in_boxes, in_lines: empty - empty_cells(&board) - in_boxes });
        }
        let end = empty_cells(&board);
        board = start.clone();
        while empty_cells(&board) > end {
            if !sweep_boxes(&mut board) {
                self.0(empty_cells(&board), Round::Lines);
                if !sweep_houses(&mut board) {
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

#[inline(always)]
fn sweep_houses(board: &mut Board) -> bool {
    board.sweep(
        #[inline(always)]
        |lanes| lanes.lone_in_house(),
    )
}
