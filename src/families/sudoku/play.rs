//! A level in play: the proof before a game starts, and the way to the next digit.

use serde_json::Value;

use super::level::common_level;
use super::logic::{self, Candidate, Path, Step, Strategies, explain};
use super::{Backtracker, Grid, Puzzle, rules};
use crate::base::error::{Error, Result};
use crate::base::typed;
use crate::families::sudoku_shared::{NextSteps, StepFinder, start_game, unplayable};
use crate::puzzle::play::Position;

pub(super) fn open(full: &Value) -> Result<Box<dyn Position>> {
    let level: Puzzle = typed::read(full).map_err(|mismatch| Error::input(mismatch.in_words()))?;
    rules::prove(&level.puzzle, &level.solution, &mut Backtracker::default()).map_err(unplayable)?;
    Ok(start_game(common_level(&level.puzzle, &level.solution), ClassicSteps { givens: level.puzzle }))
}

struct ClassicSteps {
    givens: Grid,
}

impl ClassicSteps {
    /// A right digit can break up a unique rectangle that the level needs. The steps that follow from the
    /// givens are still true then, so they are used where the strategies find nothing, and rather than a
    /// branching step.
    fn next_step(&self, position: &logic::Position, path_from_givens: &mut Option<Path>) -> Option<Step> {
        if let Some(step) = position.hint(Strategies::ALL.without_branching()) {
            return Some(step);
        }
        let path = path_from_givens.get_or_insert_with(|| explain(&self.givens, Strategies::ALL));
        match path.steps().iter().find_map(|step| what_is_left(step, position)) {
            Some(step) if !step.strategy.branches() => Some(step),
            // The player's digits may allow shorter branches than the givens do.
            left => position.hint(Strategies::ALL.only_branching()).or(left),
        }
    }
}

impl StepFinder for ClassicSteps {
    fn next_steps(&self, digits: &[u8]) -> NextSteps {
        let grid = Grid::from_valid_digits(self.givens.shape(), digits);
        let mut position = logic::Position::from(&grid);
        let mut deductions = Vec::new();
        let mut path_from_givens = None;
        while let Some(step) = self.next_step(&position, &mut path_from_givens) {
            deductions.push(step.deduction());
            if !step.placements.is_empty() {
                return NextSteps::Found(deductions);
            }
            if step.eliminations.iter().any(|&candidate| position.strike(candidate) != Ok(true)) {
                break;
            }
        }
        let empty = grid.shape().cells().filter(|&cell| grid.get(cell).is_none());
        NextSteps::Stuck(empty.min_by_key(|&cell| position.candidates(cell).count()).map(Into::into))
    }
}

/// The part of a step that still changes the position, if any does.
fn what_is_left(step: &Step, position: &logic::Position) -> Option<Step> {
    let is_open = |one: &Candidate| position.candidates(one.cell).any(|digit| digit == one.digit);
    if !step.placements.iter().chain(&step.eliminations).any(is_open) {
        return None;
    }
    let mut left = step.clone();
    left.placements.retain(is_open);
    left.eliminations.retain(is_open);
    Some(left)
}
