//! A crossword in play: its conflicts, and hints from where the player stands.

mod grades;
mod mental;
mod mistake;
mod task;
mod terms;
#[cfg(test)]
mod tests;
mod topics;
mod words;

pub(super) use self::terms::Terms;

use self::mistake::Played;
use self::words::written;
use super::board::Board;
use super::level::{BLOCK, Level};
use super::next_move::{NextMove, next_move};
use super::numerals::Numerals;
use super::operator::Operator;
use super::rules::Checker;
use super::solver::{Solver, StepKind};
use super::worksheet::Worksheet;
use crate::base::error::Result;
use crate::base::language::Language;
use crate::puzzle::drawing::DrawOptions;

use crate::puzzle::play::sheet::{Logic, Sheet};
use crate::puzzle::play::{Choice, Entry, GridView, Position, Square, SquareKind, Step};

/// The opening position of a level with its solution. A blank sign is one of `signs`.
pub(super) fn open(level: Level, signs: Vec<Operator>) -> Result<Box<dyn Position>> {
    let mut checker = Checker::default();
    checker.read(&level)?;
    checker.check_playable(&level, &signs)?;
    let solution = Vec::from_iter(level.places().map(|place| entry_at(&level, place)));
    let cells = level.places().zip(&solution).map(|((row, column), &entry)| {
        match (entry, level.is_blank(row, column)) {
            (None, _) => Square::new(SquareKind::Block, None),
            (_, false) => Square::new(SquareKind::Given, entry),
            (Some(Entry::Number(_)), true) => Square::new(SquareKind::Number, None),
            (Some(_), true) => Square::new(SquareKind::Sign, None),
        }
    });
    let pool = level.pool();
    let tiles =
        pool.chunk_by(i32::eq).map(|same| Choice::new(Entry::Number(same[0]), Some(same.len() as u32)));
    let mut choices = Vec::from_iter(tiles);
    if level.has_blank_signs() {
        choices.extend(signs.iter().map(|&sign| Choice::new(entry_of(sign), None)));
    }
    let opening = GridView {
        rows: level.rows(),
        columns: level.columns(),
        cells: cells.collect(),
        cages: Vec::new(),
        constraints: Vec::new(),
        choices,
        rules: Vec::new(),
    };
    Ok(Box::new(Sheet::new(opening, solution, Reasoning { level, board: checker.board, signs })))
}

fn entry_of(operator: Operator) -> Entry {
    Entry::Sign(operator.symbol().into())
}

/// What a cell holds in the solution.
fn entry_at(level: &Level, (row, column): (usize, usize)) -> Option<Entry> {
    let number = level.number_at(row, column).map(|number| Entry::Number(number.value));
    let equals = (level.cell(row, column) != BLOCK).then_some(Entry::Sign('='));
    number.or(level.operator_at(row, column).map(entry_of)).or(equals)
}

/// The terms of each step that `solver` has just taken, on the board as it then stands.
pub(super) fn terms_of_steps(level: &Level, board: &Board, solver: &Solver) -> Vec<Terms> {
    let mut position = level.clone();
    let tell = |step: StepKind| {
        let terms = Terms::of(step, &position, board, solver);
        let (row, column) = step.place(level, board);
        if step.fills() {
            position.reveal(row, column);
        }
        terms
    };
    solver.steps.iter().map(|step| step.kind).map(tell).collect()
}

/// The whole way to the solution.
pub(super) fn all_steps(level: &Level, signs: &[Operator], language: Language) -> Option<Vec<Step>> {
    let mut checker = Checker::default();
    checker.read_and_prove(level, signs).ok()?;
    Some(
        terms_of_steps(level, &checker.board, &checker.solver)
            .iter()
            .map(|terms| terms.step(Numerals::for_sentences(level, language)))
            .collect(),
    )
}

/// Finds the conflicts and the next steps in a game of one crossword.
struct Reasoning {
    level: Level,
    board: Board,
    signs: Vec<Operator>,
}

impl Logic for Reasoning {
    /// The cells that the player has filled in each equation that is complete and false.
    fn conflicts(&self, cells: &[Square]) -> Vec<usize> {
        let played = self.board.equations.iter().map(|equation| Played::of(equation, &self.level, cells));
        let false_ones = played.filter(|equation| equation.holds(self.level.arithmetic()) == Some(false));
        let own = false_ones.flat_map(|equation| equation.indices);
        own.filter(|&cell| cells[cell].kind != SquareKind::Given).collect()
    }

    fn mistake(&self, cells: &[Square], cell: usize, language: Language) -> Step {
        mistake::explain(&self.level, &self.board, cells, cell, language)
    }

    fn next_steps(&self, cells: &[Square], language: Language) -> Vec<Step> {
        let is_filled =
            |(row, column): (usize, usize)| cells[row * self.level.columns() + column].value.is_some();
        let Some(NextMove { position, board, solver, steps }) =
            next_move(&self.level, &self.signs, is_filled)
        else {
            return Vec::new();
        };
        let numerals = Numerals::for_sentences(&self.level, language);
        steps.into_iter().map(|step| Terms::of(step, &position, &board, &solver).step(numerals)).collect()
    }

    fn text(&self, entry: Entry, cell: Option<usize>, language: Language) -> String {
        let columns = self.level.columns();
        let follows_operator =
            cell.is_some_and(|cell| self.level.follows_operator(cell / columns, cell % columns));
        written(entry, follows_operator, Numerals::for_squares(&self.level, language))
    }

    fn rules(&self, language: Language) -> Vec<String> {
        Worksheet::of(&self.level, &self.signs, DrawOptions::default()).rules(&self.signs, language)
    }
}
