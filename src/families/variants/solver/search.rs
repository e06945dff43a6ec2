//! Backtracking with a budget of guesses. It fills random grids, and counts the solutions of a puzzle on
//! which the steps get stuck.
//!
//! The search is a loop that keeps its guesses in a `Vec`. A 16×16 grid can need more than a hundred
//! guesses at once, and a recursion that deep would overflow a small stack.

use super::board::VariantBoard;
use super::{Solver, Technique, Techniques};
use crate::base::cpu::tuned;
use crate::base::rng::Rng;
use crate::families::sudoku_shared::digits::{Digits, all_digits, digits_in, only};
use crate::families::variants::cells::{Cell, Cells, MAX_SIZE};

/// How many solutions a position has.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::families::variants) enum Verdict {
    Unsolvable,
    Unique,
    Ambiguous,
    /// The budget ran out.
    Unknown,
}

/// A cell in which the search has guessed.
#[derive(Default)]
pub(super) struct Guess {
    /// The position before the guess.
    board: VariantBoard,
    cell: Cell,
    /// The candidates of the cell that are yet to be tried.
    untried: Digits,
}

struct SearchLimits<'a> {
    /// Picks the digit to try next. Without it, the digits of a cell are tried in ascending order.
    rng: Option<&'a mut Rng>,
    guesses_left: u32,
    /// The search ends when this reaches 0.
    solutions_wanted: u32,
}

impl Solver {
    /// Fills the empty cells of a grid without cages at random, and says whether the guesses sufficed.
    pub(in crate::families::variants) fn fill(&mut self, rng: &mut Rng, guesses: u32) -> bool {
        if self.board.open == self.geometry.whole {
            // In an empty grid all digits are interchangeable, so one house can take them in any order.
            let size = self.geometry.size;
            let mut order = [0; MAX_SIZE];
            for (place, digit) in order.iter_mut().zip(1..) {
                *place = digit;
            }
            rng.shuffle(&mut order[..size]);
            for (cell, digit) in self.geometry.layout.areas[size / 2].into_iter().zip(order) {
                self.place(cell, digit);
            }
        }
        let mut search = SearchLimits { rng: Some(rng), guesses_left: guesses, solutions_wanted: 1 };
        self.search(&mut search);
        search.solutions_wanted == 0
    }

    /// Counts the solutions of the position, with at most so many `guesses` on a grid up to 9×9. A larger
    /// grid gets fewer, because each costs more there.
    pub(in crate::families::variants) fn verdict(&mut self, guesses: u32) -> Verdict {
        let guesses_left = guesses * 9u32.pow(3) / self.geometry.size.max(9).pow(3) as u32;
        let mut search = SearchLimits { rng: None, guesses_left, solutions_wanted: 2 };
        self.search(&mut search);
        match (search.solutions_wanted, search.guesses_left) {
            (0, _) => Verdict::Ambiguous,
            (_, 0) => Verdict::Unknown,
            (1, _) => Verdict::Unique,
            _ => Verdict::Unsolvable,
        }
    }

    fn search(&mut self, search: &mut SearchLimits) {
        let size = self.geometry.size;
        // The number of entries of `self.guesses` that are in use.
        let mut depth = 0;
        loop {
            if let Some(cell) = self.solve_until_a_guess(search) {
                if self.guesses.len() == depth {
                    self.guesses.push(Guess::default());
                }
                let untried = self.candidates(cell);
                let guess = &mut self.guesses[depth];
                guess.board.copy_from(&self.board, size);
                guess.cell = cell;
                guess.untried = untried;
                depth += 1;
            } else if search.solutions_wanted == 0 {
                return;
            } else {
                // The search goes back to the latest guess that has another digit to try.
                let Some(latest) = self.guesses[..depth].iter().rposition(|guess| guess.untried != 0) else {
                    return;
                };
                depth = latest + 1;
                self.board.copy_from(&self.guesses[latest].board, size);
                self.clear_cache();
            }
            if search.guesses_left == 0 {
                return;
            }
            search.guesses_left -= 1;
            let guess = &mut self.guesses[depth - 1];
            let digit = pick(guess.untried, &mut search.rng);
            guess.untried -= only(digit);
            let cell = guess.cell;
            self.place(cell, digit);
        }
    }

    /// Takes the quick steps, and returns the cell in which to guess next. It returns `None` at a
    /// contradiction, and at a solution, which it counts.
    fn solve_until_a_guess(&mut self, search: &mut SearchLimits) -> Option<Cell> {
        let whole = self.geometry.whole.cells();
        if !self.geometry.techniques.contains(Technique::CageSum)
            && !self.geometry.techniques.contains(Technique::ConstraintDigits)
        {
            self.fill_singles(Techniques::SINGLES, whole);
        } else {
            let quick = self.geometry.techniques.scoring(|score| score <= Technique::CagePointing.score());
            self.solve_until_known(quick, whole);
        }
        if self.is_broken {
            return None;
        }
        if self.open_cells().is_empty() {
            search.solutions_wanted -= u32::from(self.keeps_clues());
            return None;
        }
        tuned(
            #[inline(always)]
            || self.tightest_cell(),
        )
    }

    /// A cell with the fewest candidates, or `None` if a cell has none, or a house has no place for a digit.
    #[inline(always)]
    fn tightest_cell(&self) -> Option<Cell> {
        let open = &self.board.open;
        // A house lacks as many digits as it has empty cells, and each of those digits needs a place
        // there. So over all houses, the empty cells must be as many as the digits that have a place.
        let mut lacking = 0;
        let mut placeable = 0;
        // Each cell's number of candidates in binary: `counts[0]` has the cells whose lowest bit is set.
        let mut counts = [Cells::NONE; 5];
        for digit in digits_in(all_digits(self.geometry.size)) {
            let open_places = self.board.open_places(digit);
            let [a, b, c, d] = open_places.0;
            let [a, b, c, d] = [a.lanes_in_use(), b.lanes_in_use(), c.lanes_in_use(), d.lanes_in_use()];
            // The shifts keep the four kinds of house apart, so that one count serves them all.
            placeable +=
                (a | b.map(|word| word >> 1) | c.map(|word| word >> 2) | d.map(|word| word >> 3)).len();
            let mut carry = open_places.cells();
            for count in &mut counts {
                let overflow = *count & carry;
                *count = *count ^ carry;
                carry = overflow;
            }
        }
        for cells in open.0.iter() {
            lacking += cells.len();
        }
        // Going from the highest bit down, this keeps the cells that have a 0 there, if any has.
        let mut fewest = open.cells();
        for &count in counts.iter().rev() {
            fewest = if (fewest - count).is_empty() { fewest } else { fewest - count };
        }
        fewest.first().filter(|&cell| placeable == lacking && self.candidates(cell) != 0)
    }
}

/// A random one of the digits, or the lowest if there is no `rng`.
fn pick(digits: Digits, rng: &mut Option<&mut Rng>) -> u8 {
    let skipped = rng.as_mut().map_or(0, |rng| rng.below(digits.count_ones()));
    digits_in(digits).nth(skipped as usize).unwrap_or(0)
}
