//! Makes a level: the pieces, a full grid, the cages, and then as few givens as the grade asks for.

mod cages;
mod pieces;

use self::cages::Cutter;
use super::cells::{Cell, Cells, Grid, PerCell, only};
use super::layout::Layout;
use super::level::Level;
use super::params::Demands;
use super::rules::{NO_CAGES, NO_GRID, TOO_EASY, TOO_MANY_GIVENS};
use super::solver::{Solver, Technique, Techniques};
use crate::base::rng::Rng;
use crate::puzzle::Rejection;

/// A search that has gone astray seldom recovers, so several short ones beat a long one.
const FILL_TRIES: u32 = 4;
const GUESSES_PER_CELL: u32 = 2;
/// Above this size, pieces that grew freely can seldom be filled. They then grow
/// around a full grid, in which so many digits may move for each trade.
const LARGEST_FREE_JIGSAW: usize = 10;
const LOOSE_DIGITS: u32 = 4;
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
            // Sums alone solve a killer only with all the steps for cages.
            let is_bare = *demands.aim.end() == 0 && demands.allowed.contains(Technique::CagePointing);
            self.cut(demands, is_bare, level, rng)?;
            if is_bare {
                return Ok(());
            }
        }
        self.dig(demands, aim, level, rng)
    }

    /// Cuts the cages. Without givens, it splits one wherever the allowed steps get stuck, and goes on
    /// from there. A split also lets digits repeat across it, so the checker's walk may differ.
    fn cut(
        &mut self,
        demands: &Demands,
        is_bare: bool,
        level: &mut Level,
        rng: &mut Rng,
    ) -> Result<(), Rejection> {
        let mut cutter = Cutter { demands, solution: &level.solution, cages: &mut level.cages };
        cutter.cut(rng)?;
        if is_bare {
            level.puzzle = Grid::default();
            self.solver.start(&level.layout, cutter.cages, &level.puzzle);
            while !self.solver.settle(demands.allowed, Cell::all(demands.size())) {
                cutter.split(self.solver.open_cells(), rng).ok_or(NO_CAGES)?;
                self.solver.recage(&level.layout, cutter.cages);
            }
        }
        Ok(())
    }

    /// Mends the solution after two pieces have traded cells, by placing a few digits anew.
    fn refill(&mut self, layout: &Layout, traded: [Cell; 2], solution: &mut Grid, rng: &mut Rng) -> bool {
        let [one, other] = traded.map(|cell| solution[cell]);
        if one == other {
            return true;
        }
        let mut loose = only(one) | only(other);
        while loose.count_ones() < LOOSE_DIGITS {
            loose |= 1 << rng.index(layout.size);
        }
        let kept = PerCell(solution.0.map(|digit| if loose & only(digit) == 0 { digit } else { 0 }));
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

    /// Takes out givens in random order, as long as the allowed steps bring them back. It ends at the
    /// aim if the puzzle is hard enough by then, and goes on otherwise.
    fn dig(
        &mut self,
        demands: &Demands,
        aim: usize,
        level: &mut Level,
        rng: &mut Rng,
    ) -> Result<(), Rejection> {
        let (solver, whole) = (&mut self.solver, Cell::all(demands.size()));
        self.order.clear();
        self.order.extend(whole.into_iter().filter(|&cell| cell <= demands.partners[cell]));
        rng.shuffle(&mut self.order);
        solver.start(&level.layout, &level.cages, &level.solution);
        solver.start_digging();

        let (allowed, too_easy) = (without_shortcuts(demands.allowed), without_shortcuts(demands.too_easy));
        let is_hard_enough = |solver: &mut Solver| {
            too_easy == Techniques::default() || !solver.find_from_givens(whole, too_easy)
        };
        let (mut givens, mut is_done) = (whole.len(), false);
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

/// Drops the direct steps where they only cost time: beside the steps that they are shortcuts for,
/// and in a band that ends with naked singles, which are far quicker to find and nearly as strong.
fn without_shortcuts(techniques: Techniques) -> Techniques {
    let ends_with_singles =
        techniques.contains(Technique::NakedSingle) && !techniques.contains(Technique::DirectHiddenTriple);
    if ends_with_singles || techniques.contains(Technique::HiddenTriple) {
        techniques.without(Techniques::DIRECT)
    } else {
        techniques
    }
}

#[inline(always)]
fn any_of(cells: Cells, rng: &mut Rng) -> Option<Cell> {
    cells.into_iter().nth(rng.index(cells.len()))
}
