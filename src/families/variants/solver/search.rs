//! Trial and error within a budget: to fill a random grid, and to tell why logic is stuck.

use super::board::Board;
use super::{Solver, Technique, Techniques};
use crate::base::cpu::tuned;
use crate::base::rng::Rng;
use crate::families::variants::cells::{Cell, Cells, Digits, MAX_SIZE, all_digits, digits_in, only};

/// The most guesses for a verdict on a 9×9 grid. Larger grids get fewer, as each costs more.
const VERDICT_GUESSES: u32 = 20_000;

/// How many solutions a position has.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::families::variants) enum Verdict {
    Unsolvable,
    Unique,
    Ambiguous,
    /// The budget ran out.
    Unknown,
}

struct Search<'a> {
    /// Without it, the digits of a cell are tried in rising order.
    rng: Option<&'a mut Rng>,
    guesses_left: u32,
    /// The search ends when this reaches 0.
    solutions_wanted: u32,
}

impl Solver {
    /// Fills the empty cells of a grid without cages at random, and says whether the guesses sufficed.
    pub(in crate::families::variants) fn fill(&mut self, rng: &mut Rng, guesses: u32) -> bool {
        if self.board.open == self.geometry.whole {
            // Digits have no meaning yet, so one house can take them in any order.
            let (size, mut order) = (self.geometry.size, [0; MAX_SIZE]);
            order.iter_mut().zip(1..).for_each(|(place, digit)| *place = digit);
            rng.shuffle(&mut order[..size]);
            for (cell, digit) in self.geometry.layout.areas[size / 2].into_iter().zip(order) {
                self.place(cell, digit);
            }
        }
        let mut search = Search { rng: Some(rng), guesses_left: guesses, solutions_wanted: 1 };
        self.search(&mut search, 0);
        search.solutions_wanted == 0
    }

    pub(in crate::families::variants) fn verdict(&mut self) -> Verdict {
        let guesses_left = VERDICT_GUESSES * 9u32.pow(3) / self.geometry.size.max(9).pow(3) as u32;
        let mut search = Search { rng: None, guesses_left, solutions_wanted: 2 };
        self.search(&mut search, 0);
        match (search.solutions_wanted, search.guesses_left) {
            (0, _) => Verdict::Ambiguous,
            (_, 0) => Verdict::Unknown,
            (1, _) => Verdict::Unique,
            _ => Verdict::Unsolvable,
        }
    }

    fn search(&mut self, search: &mut Search, depth: usize) {
        let (size, whole) = (self.geometry.size, self.geometry.whole.cells());
        if self.geometry.cages.is_empty() {
            self.fill_singles(Techniques::SINGLES, whole);
        } else {
            self.settle(
                self.geometry.techniques.scoring(|score| score <= Technique::CagePointing.score()),
                whole,
            );
        }
        if self.is_broken {
            return;
        } else if self.open_cells().is_empty() {
            search.solutions_wanted -= u32::from(self.keeps_sums());
            return;
        }
        let Some(cell) = tuned(
            #[inline(always)]
            || self.tightest_cell(),
        ) else {
            return;
        };
        if self.trail.len() == depth {
            self.trail.push(Board::default());
        }
        self.trail[depth].copy_from(&self.board, size);
        let mut untried = self.candidates(cell);
        while search.guesses_left > 0 {
            search.guesses_left -= 1;
            let digit = pick(untried, &mut search.rng);
            untried -= only(digit);
            self.place(cell, digit);
            self.search(search, depth + 1);
            if search.solutions_wanted == 0 || untried == 0 {
                return;
            }
            self.board.copy_from(&self.trail[depth], size);
            self.forget();
        }
    }

    /// A cell with the fewest candidates, or `None` if a cell has none, or a house has no place for a digit.
    #[inline(always)]
    fn tightest_cell(&self) -> Option<Cell> {
        let open = &self.board.open;
        // A house lacks as many digits as it has empty cells, so each of those must have a place.
        let (mut lacking, mut placeable) = (0, 0);
        // The binary digits of each cell's number of candidates.
        let mut counts = [Cells::NONE; 5];
        for digit in digits_in(all_digits(self.geometry.size)) {
            let live = self.board.live(digit);
            let [a, b, c, d] = live.0;
            let [a, b, c, d] = [a.lanes_in_use(), b.lanes_in_use(), c.lanes_in_use(), d.lanes_in_use()];
            placeable +=
                (a | b.map(|word| word >> 1) | c.map(|word| word >> 2) | d.map(|word| word >> 3)).len();
            let mut carry = live.cells();
            for count in &mut counts {
                (*count, carry) = (*count ^ carry, *count & carry);
            }
        }
        open.0.iter().for_each(|cells| lacking += cells.len());
        let mut fewest = open.cells();
        for &count in counts.iter().rev() {
            fewest = if (fewest - count).is_empty() { fewest } else { fewest - count };
        }
        fewest.first().filter(|&cell| placeable == lacking && self.candidates(cell) != 0)
    }
}

fn pick(digits: Digits, rng: &mut Option<&mut Rng>) -> u8 {
    let skipped = rng.as_mut().map_or(0, |rng| rng.below(digits.count_ones()));
    digits_in(digits).nth(skipped as usize).unwrap_or(0)
}
