//! Tells why the named steps got stuck: a second solution, none, or one that takes guessing.
//!
//! The generator rejects the level in each case, and only counts it under another reason. A game can still
//! play a level that takes guessing, once the search has shown that it has one solution.

use super::{EquationState, Outcome, Solver};
use crate::families::crossword::board::{Board, Equation, SIGNS, offsets};

/// How many choices of tiles the search may try.
const BUDGET: u64 = 1 << 17;

impl Solver {
    pub(super) fn search(&mut self, board: &Board) -> Outcome {
        // The steps do not check an equation that its crossings have filled.
        let is_false = |(state, equation): (&EquationState, &Equation)| {
            let numbers = equation.gather(|spot| self.value(spot));
            state.open == 0
                && !self.arithmetic.may_hold(
                    &state.operators[..equation.operators().len()],
                    &numbers[..equation.spots().len()],
                )
        };
        if self.states.iter().zip(&board.equations).any(is_false) {
            return Outcome::Unsolvable;
        }
        let mut pending = self.unfinished.clone();
        let mut budget = BUDGET;
        match self.count_solutions(board, &mut pending, &mut budget) {
            2.. => Outcome::Ambiguous,
            _ if budget == 0 => Outcome::Undecided,
            0 => Outcome::Unsolvable,
            _ => Outcome::NeedsGuessing,
        }
    }

    /// Tries each filling of the `pending` equation that has the fewest blanks. It stops at two solutions.
    fn count_solutions(&mut self, board: &Board, pending: &mut [u8], budget: &mut u64) -> u32 {
        let next = (0..pending.len()).min_by_key(|&at| self.state(pending[at]).open.count_ones());
        let Some(next) = next else { return 1 };
        pending.swap(0, next);
        let index = pending[0];
        let open = self.state(index).open;
        let equation = &board.equations[usize::from(index)];
        *budget = budget.saturating_sub(self.tries(equation, open) + pending.len() as u64);
        if *budget == 0 {
            return 0;
        }
        let start = self.fillings.len();
        self.append_fillings(board, index);
        let mut solutions = 0;
        for at in start..self.fillings.len() {
            let filling = self.fillings[at];
            for offset in offsets(open) {
                self.fill(board, index, offset, &filling);
            }
            solutions += self.count_solutions(board, &mut pending[1..], budget);
            for position in offsets(open & !SIGNS).map(|offset| usize::from(offset / 2)) {
                self.take_back(board, equation.spots()[position], filling.tiles[position]);
            }
            self.states[usize::from(index)].open = open;
            if solutions >= 2 || *budget == 0 {
                break;
            }
        }
        self.fillings.truncate(start);
        solutions
    }

    /// Undoes [`lay`](Self::lay).
    fn take_back(&mut self, board: &Board, spot: u8, tile: u8) {
        self.copies[usize::from(tile)] += 1;
        self.in_pool.set(tile, true);
        self.tiles_left += 1;
        for (index, offset) in board.lines_at(spot).into_iter().zip(board.offsets_at(spot)) {
            if usize::from(index) < board.equations.len() {
                self.states[usize::from(index)].open |= 1 << offset;
            }
        }
    }
}
