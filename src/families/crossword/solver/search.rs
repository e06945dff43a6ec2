//! Tells why the named steps got stuck: a second solution, none, or one that takes guessing.
//!
//! The generator rejects the level in each case, and only counts it under another reason. A game can still
//! play a level that takes guessing, once the search has shown that it has one solution.

use super::{Outcome, Solver};
use crate::families::crossword::board::{Board, SIGNS, offsets};

/// Tries before the search gives up.
const BUDGET: u64 = 1 << 17;

impl Solver {
    pub(super) fn search(&mut self, board: &Board) -> Outcome {
        let (mut pending, mut budget) = (self.hard.clone(), BUDGET);
        match self.count_solutions(board, &mut pending, &mut budget) {
            2.. => Outcome::Ambiguous,
            _ if budget == 0 => Outcome::Undecided,
            0 => Outcome::Unsolvable,
            _ => Outcome::NeedsGuessing,
        }
    }

    /// Tries each way of the `pending` equation that has the fewest blanks. It stops at two solutions.
    fn count_solutions(&mut self, board: &Board, pending: &mut [u8], budget: &mut u64) -> u32 {
        let next = (0..pending.len()).min_by_key(|&at| self.line(pending[at]).open.count_ones());
        let Some(next) = next else { return 1 };
        pending.swap(0, next);
        let (index, open) = (pending[0], self.line(pending[0]).open);
        let equation = &board.equations[usize::from(index)];
        *budget = budget.saturating_sub(self.tries(equation, open) + pending.len() as u64);
        if *budget == 0 {
            return 0;
        }
        let (mut ways, mut solutions) = (std::mem::take(&mut self.ways), 0);
        let start = ways.len();
        self.for_each_way(board, index, &mut |way| {
            ways.extend(self.has_tiles_for(open, &way).then_some(way))
        });
        self.ways = ways;
        for at in start..self.ways.len() {
            let way = self.ways[at];
            offsets(open).for_each(|offset| self.fill(board, index, offset, &way));
            solutions += self.count_solutions(board, &mut pending[1..], budget);
            for position in offsets(open & !SIGNS).map(|offset| usize::from(offset / 2)) {
                self.lift(board, equation.spots()[position], way.tiles[position]);
            }
            self.lines[usize::from(index)].open = open;
            if solutions >= 2 || *budget == 0 {
                break;
            }
        }
        self.ways.truncate(start);
        solutions
    }

    fn lift(&mut self, board: &Board, spot: u8, tile: u8) {
        self.copies[usize::from(tile)] += 1;
        self.in_pool.set(tile, true);
        self.tiles_left += 1;
        for (index, offset) in board.lines_at(spot).into_iter().zip(board.offsets_at(spot)) {
            self.lines[usize::from(index)].open |=
                u16::from(usize::from(index) < board.equations.len()) << offset;
        }
    }
}
