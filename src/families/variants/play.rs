//! A level in play: the proof before a game starts, and the way to the next digit.

use super::cells::Grid;
use super::export::Puzzle;
use super::level::Level;
use super::rules::check_solution;
use super::solver::{Solver, Verdict};
use super::steps::deduction;
use crate::base::error::{Error, Result};
use crate::base::scratch::with_scratch;
use crate::families::sudoku_shared::{AMBIGUOUS, NextSteps, StepFinder, UNSOLVABLE, start_game, unplayable};
use crate::puzzle::play::Position;

/// The most guesses for proving a 9×9 level before its game starts. Only a level from elsewhere can need
/// any, because steps alone solve every level that packgen makes or imports.
const GUESSES_BEFORE_A_GAME: u32 = 200_000;

pub(super) fn open(full: &serde_json::Value) -> Result<Box<dyn Position>> {
    let level = Puzzle::read(full).map_err(Error::input)?;
    if level.solution == Grid::default() {
        return Err(Error::input("the key `solution` is missing"));
    }
    check_solution(&level).map_err(unplayable)?;
    prove_unique(&level, GUESSES_BEFORE_A_GAME)?;
    Ok(start_game(level.common(), level))
}

/// Checks that a level has no second solution. The steps go as far as they can, and a search does the rest.
pub(super) fn prove_unique(level: &Level, guesses: u32) -> Result<()> {
    let verdict = with_scratch(|solver: &mut Solver| {
        solver.start(level.rules(), &level.puzzle);
        if solver.rate().is_some() { Verdict::Unique } else { solver.verdict(guesses) }
    });
    match verdict {
        Verdict::Unique => Ok(()),
        Verdict::Ambiguous => Err(unplayable(AMBIGUOUS.meaning)),
        Verdict::Unsolvable => Err(unplayable(UNSOLVABLE.meaning)),
        Verdict::Unknown => {
            Err(unplayable("the search reached its limit before it could rule out a second solution"))
        }
    }
}

impl StepFinder for Level {
    fn next_steps(&self, digits: &[u8]) -> NextSteps {
        let grid = Grid::from_list(digits, self.size());
        let common = self.common();
        with_scratch(|solver: &mut Solver| {
            solver.start(self.rules(), &grid);
            let open = solver.open_cells();
            let mut finds = solver.next_placement(open);
            if finds.is_empty() {
                let tightest = open.into_iter().min_by_key(|&cell| solver.candidates(cell).count_ones());
                // A right digit can change which cells are innies, so that a step which the level needs is
                // no longer found. The steps that follow from the givens are still true then.
                solver.start(self.rules(), &self.puzzle);
                finds = solver.next_placement(open);
                if finds.is_empty() {
                    return NextSteps::Stuck(tightest.map(Into::into));
                }
            }
            NextSteps::Found(finds.iter().map(|find| deduction(&common, find)).collect())
        })
    }
}
