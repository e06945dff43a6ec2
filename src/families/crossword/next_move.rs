//! The steps to a player's next move, from wherever the player stands.
//!
//! A level has one *path*: the steps by which the solver fills it, which `show --steps` prints and the score
//! rates. A player who is on the path gets its next step. For any other, the solver starts from the position.

use super::board::Board;
use super::level::Level;
use super::operator::Operator;
use super::solver::{Solver, StepKind};

/// The row and column of a cell.
type Cell = (usize, usize);

pub(super) struct NextMove {
    /// The level with the player's entries as givens.
    pub position: Level,
    /// The board and the solver that the steps refer to.
    pub board: Board,
    pub solver: Solver,
    /// The step that fills a cell, preceded by the narrowing steps that it depends on.
    pub steps: Vec<StepKind>,
}

/// `is_filled` tells which blanks hold their answer. Returns `None` if the steps fill no further cell.
pub(super) fn next_move(
    level: &Level,
    signs: &[Operator],
    is_filled: impl Fn(Cell) -> bool,
) -> Option<NextMove> {
    let blanks = level.places().filter(|&(row, column)| level.is_blank(row, column));
    let filled = Vec::from_iter(blanks.filter(|&cell| is_filled(cell)));
    // Off the path, the last entry may be the first tile of a pair. Going on from the position before it keeps
    // the second tile from being worked out again.
    let after_pair = |&last: &Cell| {
        let earlier = Vec::from_iter(filled.iter().copied().filter(|&cell| cell != last));
        let next = continued(&revealed(level, &earlier), signs, &[last])?;
        let first_fill = next.solver.steps.iter().find(|step| step.kind.fills())?;
        matches!(first_fill.kind, StepKind::OnlyPair { .. }).then_some(next)
    };
    continued(level, signs, &filled)
        .or_else(|| filled.iter().find_map(after_pair))
        .or_else(|| continued(&revealed(level, &filled), signs, &[]))
}

fn revealed(level: &Level, cells: &[Cell]) -> Level {
    let mut position = level.clone();
    for &(row, column) in cells {
        position.reveal(row, column);
    }
    position
}

/// The next move on the path of `start`, if the path begins by filling exactly the cells `filled`.
fn continued(start: &Level, signs: &[Operator], filled: &[Cell]) -> Option<NextMove> {
    let board = Board::of(start).ok()?;
    let mut solver = Solver::default();
    solver.take_steps(start, &board, signs);
    let path = Vec::from_iter(solver.steps.iter().map(|step| step.kind));
    let is_done = |step: StepKind| filled.contains(&step.place(start, &board));
    let next = path.iter().position(|&step| step.fills() && !is_done(step))?;
    if path[..next].iter().filter(|step| step.fills()).count() != filled.len() {
        return None;
    }
    let narrowing = path[..next].iter().copied().filter(|&step| !is_done(step));
    let steps = with_its_reasons(path[next], narrowing, &board);
    Some(NextMove { position: revealed(start, filled), board, solver, steps })
}

/// The step `last`, preceded by those of the `narrowing` steps that it depends on.
fn with_its_reasons(
    last: StepKind,
    narrowing: impl DoubleEndedIterator<Item = StepKind>,
    board: &Board,
) -> Vec<StepKind> {
    let mut steps = vec![last];
    if !last.is_logic() {
        return steps;
    }
    // Going backwards, a step is kept if it concerns an equation that a kept step uses. A `one_place` step
    // depends on all equations.
    let mut needed = vec![matches!(last, StepKind::OnePlace { .. }); board.equations.len()];
    for equation in last.equations(board) {
        needed[equation] = true;
    }
    for step in narrowing.rev() {
        if step.equations(board).any(|equation| needed[equation]) {
            for equation in step.equations(board) {
                needed[equation] = true;
            }
            steps.push(step);
        }
    }
    steps.reverse();
    steps
}
