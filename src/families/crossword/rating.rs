//! The score of a level: the effort of calculating, plus the effort of reasoning.
//!
//! The constants for reasoning are estimates, and are not fitted to any data.
//!
//! All efforts count hundredths of a point. `docs/crossword-score.md` states the same formula.

use super::board::Board;
use super::calculation::Calculation;
use super::solver::{STEP_NAMES, Solver, StepKind, Way};
use crate::base::score::Score;

/// The effort of ruling out a tile that belongs nowhere.
const DISTRACTOR: u32 = 30;

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Rating {
    pub(super) logic: Score,
    pub(super) arithmetic: Score,
    /// How often each of [`STEP_NAMES`] is needed.
    pub(super) steps: [u32; STEP_NAMES.len()],
    /// How many steps take more than an equation with one blank.
    pub(super) logic_steps: u32,
    /// How many steps ask for a calculation that is beyond the level's [`Reach`](super::reach::Reach).
    pub(super) beyond_reach: u32,
    pub(super) equations: u32,
    /// How many equations have as many crossings as the profile's goal.
    pub(super) well_crossed: u32,
}

impl Rating {
    /// Rates what `solver` has just solved, and leaves `well_crossed` at 0. `calculations` are those
    /// of the board's equations, in their order.
    pub(super) fn of(
        solver: &Solver,
        board: &Board,
        calculations: &[Calculation],
        distractors: usize,
    ) -> Self {
        let mut rating = Self { equations: board.equations.len() as u32, ..Self::default() };
        let mut logic = DISTRACTOR * distractors as u32;
        for step in &solver.steps {
            // In a step of logic a player tries tiles, which takes longer the more are left.
            let (base, per_tile) = match step.kind {
                StepKind::OneBlank { .. } => (15, 0),
                StepKind::OnlySign { tries_tiles: false, .. } => (100, 0),
                StepKind::OnlyPair { .. } => (200, 50),
                StepKind::OnlySign { .. } | StepKind::Crossing { .. } => (300, 100),
                StepKind::OnePlace { .. } => (400, 150),
            };
            logic += base + per_tile * step.tiles_left;
            rating.steps[step.kind.index()] += 1;
            rating.logic_steps += u32::from(step.kind.is_logic());
            rating.beyond_reach +=
                u32::from(matches!(step.kind, StepKind::OneBlank { way: Way::Trying, .. }));
        }
        let mut arithmetic = 0;
        let mut remaining = calculations;
        for (index, equation) in board.equations.iter().enumerate() {
            let (own, later) = remaining.split_at(equation.operators().len());
            remaining = later;
            // An imported level may have an equation without a blank, which costs nothing.
            if equation.blanks != 0 {
                arithmetic += solver.effort(index, equation, own);
            }
        }
        Self {
            logic: Score::from_hundredths(logic),
            arithmetic: Score::from_hundredths(arithmetic),
            ..rating
        }
    }

    pub(super) fn score(&self) -> Score {
        Score::from_hundredths(self.logic.hundredths() + self.arithmetic.hundredths())
    }
}
