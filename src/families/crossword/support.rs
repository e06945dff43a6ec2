//! A level with more or less help: the blanks that an easy sheet fills in, and the tiles that a hard one keeps.

use std::collections::BTreeSet;

use super::board::{Board, Equation, NONE, Spot, offsets};
use super::calculation::work_out;
use super::effort;
use super::level::Level;
use super::operator::Operator;
use super::rules::Checker;
use super::solver::StepKind;

/// On an easy sheet, at least one in this many blanks is filled in.
const BLANKS_PER_HELP: usize = 3;

/// The level for an easy sheet. Blanks are filled in until a third is filled and no logic is needed, but the
/// last blank always stays.
///
/// Each time it takes the blank that removes the most logic, and among equals the one that saves the hardest
/// calculation.
pub(super) fn with_help(level: &Level, signs: &[Operator]) -> Option<Level> {
    let mut blanks = Vec::from_iter(level.places().filter(|&(row, column)| level.is_blank(row, column)));
    let most_left = blanks.len() - blanks.len().div_ceil(BLANKS_PER_HELP);
    let mut checker = Checker::default();
    let mut helped: Option<Level> = None;
    while blanks.len() > 1 {
        let trials = blanks.iter().enumerate().filter_map(|(at, &(row, column))| {
            let mut trial = helped.as_ref().unwrap_or(level).clone();
            trial.reveal(row, column);
            let rating = checker.read_and_prove(&trial, signs).ok()?;
            Some(((rating.logic_steps, calculating(&trial, &checker)), at, trial))
        });
        let ((logic_steps, _), at, best) = trials.min_by_key(|&(rank, ..)| rank)?;
        blanks.remove(at);
        helped = Some(best);
        if blanks.len() <= most_left && logic_steps == 0 {
            break;
        }
    }
    helped
}

/// The effort of the calculations that fill the blanks of a level, which `checker` has just proved. Unlike the
/// score, it leaves out the equations that their crossings complete, so it falls with every blank that is given.
fn calculating(level: &Level, checker: &Checker) -> u32 {
    let mut calculations = Vec::new();
    let mut total = 0;
    for step in &checker.solver.steps {
        if let StepKind::OneBlank { equation, offset, .. } | StepKind::OnlySign { equation, offset, .. } =
            step.kind
        {
            let equation = &checker.board.equations[usize::from(equation)];
            calculations.clear();
            if work_out(level.arithmetic(), equation.operators(), &equation.numbers(level), &mut calculations)
                .is_ok()
            {
                total +=
                    effort::CURRENT.of_equation(level.arithmetic(), &calculations, equation.role_at(offset));
            }
        }
    }
    total
}

/// The blanks whose tiles a hard sheet has to keep: those that are open in an equation when a step reasons
/// about the tiles that fit it. Returns `None` if the solver's steps do not solve the level.
///
/// The sheet marks these blanks, and any number may go into the others. Its answer is still the only one,
/// because each of the solver's steps still holds. A calculation needs no pool. And a step of logic now sees
/// some of the tiles that it saw before, among them the right ones, so it comes to the same end.
pub(super) fn blanks_that_need_tiles(level: &Level, signs: &[Operator]) -> Option<BTreeSet<Spot>> {
    let mut checker = Checker::default();
    checker.read_and_prove(level, signs).ok()?;
    let board = &checker.board;
    let mut position = level.clone();
    let mut needed = BTreeSet::new();
    for step in checker.solver.steps.iter().map(|step| step.kind) {
        let reasons_from: Vec<&Equation> = match step {
            StepKind::OneBlank { equation, offset, .. } => {
                let own = &board.equations[usize::from(equation)];
                let spot = own.spots()[usize::from(offset / 2)];
                if can_be_calculated(spot, &position, board) { Vec::new() } else { vec![own] }
            }
            // That a tile has no other place depends on every open blank.
            StepKind::OnePlace { .. } => board.equations.iter().collect(),
            _ => step.equations(board).map(|index| &board.equations[index]).collect(),
        };
        let spots = reasons_from.into_iter().flat_map(|equation| equation.spots().iter().copied());
        needed.extend(spots.filter(|&spot| position.numbers()[usize::from(spot)].is_blank));
        if step.fills() {
            let (row, column) = step.place(level, board);
            position.reveal(row, column);
        }
    }
    Some(needed)
}

/// Whether the blank at `spot` is the last of an equation that no other number would make true.
fn can_be_calculated(spot: Spot, position: &Level, board: &Board) -> bool {
    let lines = board.lines_at(spot).into_iter().zip(board.offsets_at(spot));
    lines.filter(|&(index, _)| index != NONE).any(|(index, offset)| {
        let equation = &board.equations[usize::from(index)];
        let places = offsets(equation.blanks).map(|blank| equation.place(position, blank));
        let open = places.filter(|&(row, column)| position.is_blank(row, column)).count();
        let numbers = &equation.numbers(position)[..equation.spots().len()];
        open == 1
            && position
                .arithmetic()
                .only_number(equation.operators(), numbers, usize::from(offset / 2))
                .is_some()
    })
}
