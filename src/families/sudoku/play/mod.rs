//! A level in play: what clashes, and the way to the next digit.

mod reasons;
mod terms;

use serde_json::Value;

pub(super) use self::reasons::reason;
use super::logic::{self, Candidate, Strategies, explain};
use super::{Backtracker, Cell, Digit, Grid, Puzzle, rules};
use crate::base::error::{Cause, Error, Result};
use crate::base::language::Language;
use crate::base::typed;
use crate::puzzle::play::sheet::{Logic, Sheet};
use crate::puzzle::play::{Choice, Entry, GridView, Position, Square, SquareKind, Step};

pub(super) fn open(full: &Value) -> Result<Box<dyn Position>> {
    let level: Puzzle = typed::read(full).map_err(|mismatch| Error::input(mismatch.in_words()))?;
    rules::prove(&level.puzzle, &level.solution, &mut Backtracker::default())
        .map_err(|flaw| Error::input(flaw).because(Cause::BrokenLevel))?;
    let shape = level.puzzle.shape();
    let entry = |digit: Digit| Entry::Number(digit.get().into());
    let square = |cell: Cell| {
        let given = level.puzzle.get(cell).map(entry);
        let kind = if given.is_some() { SquareKind::Given } else { SquareKind::Number };
        Square { area: Some(shape.box_at(cell.row(), cell.column())), ..Square::new(kind, given) }
    };
    let opening = GridView {
        rows: shape.size(),
        columns: shape.size(),
        cells: shape.cells().map(square).collect(),
        cages: Vec::new(),
        choices: shape.digits().map(|digit| Choice { value: entry(digit), left: None }).collect(),
    };
    let solution = shape.cells().map(|cell| level.solution.get(cell).map(entry)).collect();
    Ok(Box::new(Sheet::new(opening, solution, level)))
}

impl Logic for Puzzle {
    fn conflicts(&self, cells: &[Square]) -> Vec<usize> {
        let shape = self.puzzle.shape();
        let houses = |index| shape.houses_of(shape.cell_at(index));
        let clash = |one: usize, other: usize| {
            one != other
                && cells[one].value == cells[other].value
                && houses(one).iter().any(|house| houses(other).contains(house))
        };
        let filled = || (0..cells.len()).filter(|&index| cells[index].value.is_some());
        filled().filter(|&one| filled().any(|other| clash(one, other))).collect()
    }

    fn next_steps(&self, cells: &[Square], language: Language) -> Vec<Step> {
        let kept = |(square, &digit): (&Square, &u8)| if square.value.is_some() { digit } else { 0 };
        let digits: Vec<u8> = cells.iter().zip(self.solution.digits()).map(kept).collect();
        let mut position = logic::Position::from(&Grid::from_valid_digits(self.puzzle.shape(), &digits));
        let (mut steps, mut own_path) = (Vec::new(), None);
        // A right digit can spoil the unique rectangle that the level relies on. What follows from the
        // givens still holds then, so the level's own path goes on where the strategies find nothing.
        while let Some(found) = position.hint(Strategies::ALL).or_else(|| {
            let path = own_path.get_or_insert_with(|| explain(&self.puzzle, Strategies::ALL));
            path.steps().iter().find_map(|step| what_is_left(step, &position))
        }) {
            steps.push(terms::step(&found, reason(&found, language)));
            if !found.placements.is_empty() {
                return steps;
            }
            if found.eliminations.iter().any(|&candidate| position.strike(candidate) != Ok(true)) {
                break;
            }
        }
        self.by_trial(&position, language).into_iter().collect()
    }
}

impl Puzzle {
    /// The digit of the cell with the fewest candidates, for a level that is beyond the strategies.
    fn by_trial(&self, position: &logic::Position, language: Language) -> Option<Step> {
        let grid = position.grid();
        let empty = grid.shape().cells().filter(|&cell| grid.get(cell).is_none());
        let cell = empty.min_by_key(|&cell| position.candidates(cell).count())?;
        let answer = Candidate { cell, digit: self.solution.get(cell)? };
        Some(terms::trial(answer, reasons::trial(answer, language)))
    }
}

/// The part of a step that still changes the position, if any does.
fn what_is_left(step: &logic::Step, position: &logic::Position) -> Option<logic::Step> {
    let is_open = |one: &Candidate| position.candidates(one.cell).any(|digit| digit == one.digit);
    step.placements.iter().chain(&step.eliminations).any(is_open).then(|| {
        let mut left = step.clone();
        left.placements.retain(is_open);
        left.eliminations.retain(is_open);
        left
    })
}
