//! Makes a level: the pieces, a full grid, the cages, and then as few givens as the grade asks for.

mod cages;
mod pieces;

use self::cages::Cutter;
use super::cells::{Cell, Cells, Grid};
use super::layout::usual_box_rows;
use super::level::Level;
use super::params::Demands;
use super::rules::{NO_CAGES, NO_GRID, TOO_EASY, TOO_MANY_GIVENS};
use super::solver::{Solver, Technique, Techniques};
use crate::base::rng::Rng;
use crate::family::Rejection;

/// A search that has gone astray seldom recovers, so several short ones beat a long one.
const FILL_TRIES: u32 = 4;
const GUESSES_PER_CELL: u32 = 2;
/// Above this size, filling pieces that grew freely takes too long.
const LARGEST_FREE_JIGSAW: usize = 10;

#[derive(Default)]
pub(crate) struct Generator {
    pub(super) solver: Solver,
    order: Vec<Cell>,
    cages: Vec<Cells>,
}

impl Generator {
    pub(super) fn generate(
        &mut self,
        demands: &Demands,
        rng: &mut Rng,
        level: &mut Level,
    ) -> Result<(), Rejection> {
        let size = demands.size();
        level.layout.clone_from(&demands.layout);
        level.cages.clear();
        level.hardest.clear();
        let grows_freely = size <= LARGEST_FREE_JIGSAW || usual_box_rows(size).is_none();
        if demands.jigsaw && grows_freely {
            pieces::grow(&mut level.layout, None, rng)?;
        }
        self.fill(level, rng)?;
        if demands.jigsaw && !grows_freely {
            pieces::grow(&mut level.layout, Some(&level.solution), rng)?;
        }
        let aim = rng.between(*demands.aim.start() as u32, *demands.aim.end() as u32) as usize;
        if demands.killer {
            let mut cutter = Cutter { demands, solution: &level.solution, cages: &mut self.cages };
            cutter.cut(rng)?;
            // Sums alone solve a killer only with all the steps for cages.
            if *demands.aim.end() == 0 && demands.allowed.contains(Technique::CagePointing) {
                level.puzzle = Grid::default();
                cutter.write(&mut level.cages);
                self.solver.start(&level.layout, &level.cages, &level.puzzle);
                while !self.solver.settle(demands.allowed, Cell::all(size)) {
                    cutter.split(self.solver.open_cells(), rng).ok_or(NO_CAGES)?;
                    cutter.write(&mut level.cages);
                    self.solver.recage(&level.layout, &level.cages);
                }
                return Ok(());
            }
            cutter.write(&mut level.cages);
        }
        self.dig(demands, aim, level, rng)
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
