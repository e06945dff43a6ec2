//! The solver that takes one explained step at a time, and the list of the steps that it took.

use std::fmt;

use serde::Serialize;

use super::position::Position;
use super::step::Step;
use super::strategy::{Strategies, Strategy};
use crate::base::language::Language;
use crate::base::score::Score;
use crate::families::sudoku::Grid;

/// Why there is no further step. Every run ends in exactly one of these.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum End {
    /// Every cell is filled.
    Solved,
    /// No allowed strategy applies.
    Stuck,
    /// A cell has no candidate, or a digit no place in a house.
    Invalid,
    /// A step did not fit the position and was not taken. This is a defect of the solver.
    Failed,
}

/// Solves as a person would, always by the easiest step, and can go back and forth.
///
/// It never guesses, and it does not check that the solution is unique, which some strategies
/// [assume](Strategy::assumes_uniqueness).
#[derive(Debug, Clone)]
pub struct Explainer {
    start: Grid,
    position: Position,
    allowed: Strategies,
    /// The steps taken, followed by those undone.
    history: Vec<Step>,
    taken: usize,
}

impl Explainer {
    /// A solver that has taken no step yet.
    pub fn new(position: Position, allowed: Strategies) -> Self {
        Self { start: position.grid(), position, allowed, history: Vec::new(), taken: 0 }
    }

    /// Takes the next step, or says why there is none.
    pub fn step(&mut self) -> Result<&Step, End> {
        if self.position.board.has_dead_end() {
            return Err(End::Invalid);
        }
        if self.position.board.open.is_empty() {
            return Err(End::Solved);
        }
        if self.taken == self.history.len() {
            self.history.push(self.position.hint(self.allowed).ok_or(End::Stuck)?);
        }
        self.redo().ok_or(End::Failed)
    }

    /// Takes steps until there is none.
    pub fn run(&mut self) -> End {
        loop {
            if let Err(end) = self.step() {
                return end;
            }
        }
    }

    /// Takes back the latest step and returns it, unless this is the start.
    pub fn undo(&mut self) -> Option<&Step> {
        let step = self.history[..self.taken].last()?;
        if !self.position.replace(&step.changes, |change| [&change.new, &change.old]) {
            return None;
        }
        self.taken -= 1;
        Some(step)
    }

    /// Takes the latest undone step again and returns it, if there is one.
    pub fn redo(&mut self) -> Option<&Step> {
        let step = self.history.get(self.taken)?;
        if !self.position.replace(&step.changes, |change| [&change.old, &change.new]) {
            return None;
        }
        self.taken += 1;
        Some(step)
    }

    /// The position after the steps taken.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The steps taken, without those undone.
    pub fn steps(&self) -> &[Step] {
        &self.history[..self.taken]
    }

    /// Runs to the end and hands over all steps.
    pub fn into_path(mut self) -> Path {
        let state = self.run();
        self.history.truncate(self.taken);
        // `max_by_key` returns the last of equal steps, so going backwards gives the first.
        let hardest = self.history.iter().rev().max_by_key(|step| step.score);
        Path {
            start: self.start,
            end: self.position.grid(),
            state,
            score: hardest.map_or(Score::default(), |step| step.score),
            hardest: hardest.map(|step| step.strategy),
            steps: self.history,
        }
    }
}

/// Solves a puzzle with the allowed strategies as far as they go.
pub fn explain(puzzle: &Grid, allowed: Strategies) -> Path {
    Explainer::new(puzzle.into(), allowed).into_path()
}

/// The steps from a puzzle to where the solver ended.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Path {
    start: Grid,
    end: Grid,
    state: End,
    score: Score,
    hardest: Option<Strategy>,
    steps: Vec<Step>,
}

impl Path {
    /// The grid before the first step.
    pub fn start(&self) -> &Grid {
        &self.start
    }

    /// The grid after the last step.
    pub fn end(&self) -> &Grid {
        &self.end
    }

    /// Why the path ends.
    pub fn state(&self) -> End {
        self.state
    }

    /// The score of the hardest step, or 0 if there is no step.
    pub fn score(&self) -> Score {
        self.score
    }

    /// The strategy of the first step with that score.
    pub fn hardest(&self) -> Option<Strategy> {
        self.hardest
    }

    /// The steps in order.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// What `Display` writes, with the steps in `language`.
    pub(in crate::families::sudoku) fn text(&self, language: Language) -> String {
        let line = |(number, step): (usize, &Step)| format!("{number:>3}. {}\n", step.line(language));
        let steps = String::from_iter((1..).zip(&self.steps).map(line));
        format!("{}{steps}{}{}\n", self.start.framed(), self.end.framed(), self.closing_line())
    }

    fn closing_line(&self) -> String {
        let steps = format!("{} step{}", self.steps.len(), if self.steps.len() == 1 { "" } else { "s" });
        match (self.state, self.hardest) {
            (End::Solved, Some(hardest)) => {
                format!("Solved in {steps}, score {} ({hardest}).", self.score)
            }
            (End::Solved, None) => "Solved already.".to_owned(),
            (End::Stuck, _) => format!("Stuck after {steps}: no allowed strategy applies."),
            (End::Invalid, _) => format!("Invalid after {steps}: a cell or a digit has no choice left."),
            (End::Failed, _) => {
                format!("Failed after {steps}: the next step does not fit, which is a bug.")
            }
        }
    }
}

/// The start grid, the numbered steps, the end grid and a closing line.
impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text(Language::English))
    }
}
