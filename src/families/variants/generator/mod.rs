//! Makes a level in four stages: it grows any jigsaw pieces, fills the grid, cuts any cages, and removes
//! givens.

mod cages;
mod pieces;

use self::cages::Cutter;
use super::cells::{Cell, Cells, Grid, PerCell};
use super::digits::only;
use super::layout::Layout;
use super::level::Level;
use super::params::Demands;
use super::rules::{NO_CAGES, NO_GRID, TOO_EASY, TOO_MANY_GIVENS};
use super::solver::{Solver, Technique, Techniques};
use crate::base::rng::Rng;
use crate::puzzle::Rejection;

/// How often the search for a full grid starts anew. After a bad early guess it seldom recovers, so
/// several short searches do better than one long one.
const FILL_TRIES: u32 = 4;
const GUESSES_PER_CELL: u32 = 2;
/// Up to this size, the pieces are grown first and filled afterwards. Larger pieces can seldom be filled.
/// So a larger grid is filled first, and its solution is repaired after each trade of cells between two
/// pieces.
const LARGEST_FREE_JIGSAW: usize = 10;
/// How many of the digits a repair may move.
const LOOSE_DIGITS: u32 = 4;
/// The most guesses of one repair.
const REFILL_GUESSES: u32 = 30;

#[derive(Default)]
pub(crate) struct Generator {
    pub(super) solver: Solver,
    order: Vec<Cell>,
}

impl Generator {
    pub(super) fn generate(
        &mut self,
        demands: &Demands,
        rng: &mut Rng,
        level: &mut Level,
    ) -> Result<(), Rejection> {
        level.layout.clone_from(&demands.layout);
        level.cages.clear();
        level.hardest.clear();
        if !demands.jigsaw {
            self.fill(level, rng)?;
        } else if demands.size() <= LARGEST_FREE_JIGSAW {
            pieces::grow(&mut level.layout, rng, &mut |_, _, _| true)?;
            self.fill(level, rng)?;
        } else {
            self.fill(level, rng)?;
            let Level { layout, solution, .. } = level;
            pieces::grow(layout, rng, &mut |layout, traded, rng| self.refill(layout, traded, solution, rng))?;
        }
        let aim = rng.between(*demands.aim.start() as u32, *demands.aim.end() as u32) as usize;
        if demands.killer {
            // A killer can do without givens only if all steps within cages are allowed.
            let has_no_givens = *demands.aim.end() == 0 && demands.allowed.contains(Technique::CagePointing);
            self.cut(demands, has_no_givens, level, rng)?;
            if has_no_givens {
                return Ok(());
            }
        }
        self.dig(demands, aim, level, rng)
    }

    /// Cuts the cages. For a killer without givens it then solves the puzzle, splits a cage wherever the
    /// allowed steps get stuck, and goes on from that position.
    ///
    /// After a split, a digit may stand in both parts, which the earlier steps had ruled out. So the
    /// checker, which starts anew, may take other steps or reject the puzzle.
    fn cut(
        &mut self,
        demands: &Demands,
        has_no_givens: bool,
        level: &mut Level,
        rng: &mut Rng,
    ) -> Result<(), Rejection> {
        let mut cutter = Cutter { demands, solution: &level.solution, cages: &mut level.cages };
        cutter.cut(rng)?;
        if has_no_givens {
            level.puzzle = Grid::default();
            self.solver.start(&level.layout, cutter.cages, &level.puzzle);
            while !self.solver.solve_until_known(demands.allowed, Cell::all(demands.size())) {
                cutter.split(self.solver.open_cells(), rng).ok_or(NO_CAGES)?;
                self.solver.replace_cages(&level.layout, cutter.cages);
            }
        }
        Ok(())
    }

    /// Repairs the solution after two pieces have traded cells, and says whether it could. It removes the
    /// digits of the two cells and a few others from the whole grid, and fills the gaps at random.
    fn refill(&mut self, layout: &Layout, traded: [Cell; 2], solution: &mut Grid, rng: &mut Rng) -> bool {
        let [one, other] = traded.map(|cell| solution[cell]);
        if one == other {
            return true;
        }
        let mut loose = only(one) | only(other);
        while loose.count_ones() < LOOSE_DIGITS {
            loose |= 1 << rng.index(layout.size);
        }
        let is_kept = |digit: u8| digit != 0 && loose & only(digit) == 0;
        let kept = PerCell(solution.0.map(|digit| if is_kept(digit) { digit } else { 0 }));
        self.solver.start(layout, &[], &kept);
        let is_filled = self.solver.fill(rng, REFILL_GUESSES);
        if is_filled {
            *solution = *self.solver.digits();
        }
        is_filled
    }

    fn fill(&mut self, level: &mut Level, rng: &mut Rng) -> Result<(), Rejection> {
        let guesses = GUESSES_PER_CELL * level.size().pow(2) as u32;
        for _ in 0..FILL_TRIES {
            self.solver.start(&level.layout, &[], &Grid::default());
            if self.solver.fill(rng, guesses) {
                level.solution = *self.solver.digits();
                return Ok(());
            }
        }
        Err(NO_GRID)
    }

    /// Removes givens in random order. A given stays if the allowed steps cannot work it out again. This
    /// stops at `aim` givens if the puzzle is hard enough by then, and otherwise goes on until it is.
    fn dig(
        &mut self,
        demands: &Demands,
        aim: usize,
        level: &mut Level,
        rng: &mut Rng,
    ) -> Result<(), Rejection> {
        let solver = &mut self.solver;
        let whole = Cell::all(demands.size());
        self.order.clear();
        self.order.extend(whole.into_iter().filter(|&cell| cell <= demands.partners[cell]));
        rng.shuffle(&mut self.order);
        solver.start(&level.layout, &level.cages, &level.solution);
        solver.start_digging();

        let allowed = without_needless_direct_steps(demands.allowed);
        let too_easy = without_needless_direct_steps(demands.too_easy);
        let is_hard_enough = |solver: &mut Solver| {
            too_easy == Techniques::default() || !solver.find_from_givens(whole, too_easy)
        };
        let mut givens = whole.len();
        let mut is_done = false;
        for &cell in &self.order {
            let partner = demands.partners[cell];
            let left = givens - 1 - usize::from(cell != partner);
            if left >= *demands.givens.start()
                && solver.remove(Cells::of(cell) | Cells::of(partner), &level.solution, allowed)
            {
                givens = left;
                is_done = givens <= aim && is_hard_enough(solver);
                if is_done {
                    break;
                }
            }
        }
        level.puzzle = *solver.givens();
        if givens > *demands.givens.end() {
            Err(TOO_MANY_GIVENS)
        } else if is_done || is_hard_enough(solver) {
            Ok(())
        } else {
            Err(TOO_EASY)
        }
    }
}

/// Leaves out the direct steps where they would only slow the removal of givens down. That is so if the
/// steps that they abbreviate are allowed too. It is also so if the band ends just above naked singles,
/// which are far quicker to find and solve nearly as many puzzles.
fn without_needless_direct_steps(techniques: Techniques) -> Techniques {
    let ends_with_singles =
        techniques.contains(Technique::NakedSingle) && !techniques.contains(Technique::DirectHiddenTriple);
    if ends_with_singles || techniques.contains(Technique::HiddenTriple) {
        techniques.without(Techniques::DIRECT)
    } else {
        techniques
    }
}

/// A random member of a set, or `None` if it is empty.
#[inline(always)]
fn any_of(cells: Cells, rng: &mut Rng) -> Option<Cell> {
    cells.into_iter().nth(rng.index(cells.len()))
}
