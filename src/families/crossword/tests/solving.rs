//! The named steps against trying every tile and sign.

use std::collections::BTreeSet;

use super::{candidates, family, lenient, level, with_extras};
use crate::base::rng::Rng;
use crate::families::crossword::board::{Board, Equation};
use crate::families::crossword::level::{HIDDEN, Level, Number};
use crate::families::crossword::operator::{Operator, may_hold};
use crate::families::crossword::solver::{Outcome, Solver};
use crate::puzzle::{Parsed, Show, TextOptions};

/// The choices of blank signs that make an equation true, or `None` while it lacks a number.
fn true_signs(equation: &Equation, values: &[Option<u32>], signs: &[Operator]) -> Option<usize> {
    let numbers: Vec<u32> =
        equation.spots().iter().map(|&spot| values[usize::from(spot)]).collect::<Option<_>>()?;
    let mut choices = vec![Vec::new()];
    for (position, own) in equation.operators().iter().enumerate() {
        let options =
            if equation.blanks >> (2 * position + 1) & 1 == 1 { signs } else { std::slice::from_ref(own) };
        choices = choices
            .iter()
            .flat_map(|start| options.iter().map(|&sign| [start, &[sign][..]].concat()))
            .collect();
    }
    Some(choices.iter().filter(|operators| may_hold(operators, &numbers)).count())
}

/// Lays every distinct tile on the first open blank, and goes on unless a full equation is false.
fn plain_count(board: &Board, values: &mut [Option<u32>], pool: &[u32], signs: &[Operator]) -> usize {
    let so_far: usize =
        board.equations.iter().filter_map(|equation| true_signs(equation, values, signs)).product();
    let Some(open) = values.iter().position(Option::is_none).filter(|_| so_far > 0) else { return so_far };
    let distinct = (0..pool.len()).filter(|&at| at == 0 || pool[at] != pool[at - 1]);
    let count = distinct.map(|at| {
        values[open] = Some(pool[at]);
        plain_count(board, values, &[&pool[..at], &pool[at + 1..]].concat(), signs)
    });
    let count = count.sum();
    values[open] = None;
    count
}

/// With more blanks, blank signs and tiles than any profile would give it, and perhaps a false number.
fn roughened(level: &Level, rng: &mut Rng) -> Level {
    let mut rough = Level::default();
    rough.reset(level.rows(), level.columns());
    for &number in level.numbers() {
        let value = number.value + u32::from(rng.percent(1));
        rough.push_number(Number { is_blank: number.is_blank || rng.percent(12), value, ..number });
    }
    for (row, column) in level.places().filter(|&(row, column)| level.number_at(row, column).is_none()) {
        let hides = level.operator_at(row, column).is_some() && rng.percent(12);
        rough.set_sign(row, column, level.cell(row, column) | if hides { HIDDEN } else { 0 });
    }
    rough.set_distractors(&Vec::from_iter((0..rng.below(3)).map(|_| rng.below(13)))).unwrap();
    rough
}

#[test]
fn every_verdict_agrees_with_plain_search() {
    let tangled = ["logic_percent=100", "max_knots=4", "min_equations=4", "max_equations=6", "max_value=12"];
    let zeros = ["max_trivial_per_level=5", "max_trivial_percent=60", "blank_results=true"];
    let families = [
        family("klasse_1", &tangled),
        family("klasse_2", &[tangled.as_slice(), &zeros].concat()),
        family("klasse_2", &[tangled.as_slice(), &zeros, &["max_operands_per_equation=3"]].concat()),
    ];
    let (mut solver, mut rng) = (Solver::default(), Rng::from_bytes(b"rough"));
    let (mut outcomes, mut steps) = (BTreeSet::new(), BTreeSet::new());
    for (family, level) in
        families.iter().flat_map(|family| candidates(family, 600).map(move |level| (family, level)))
    {
        let level = if rng.percent(50) { roughened(&level, &mut rng) } else { level };
        let (board, signs) = (Board::of(&level).unwrap(), &family.params.allowed_operators);
        let mut values =
            Vec::from_iter(level.numbers().iter().map(|number| (!number.is_blank).then_some(number.value)));
        let (outcome, count) =
            (solver.solve(&level, &board, signs), plain_count(&board, &mut values, &level.pool(), signs));
        let agrees = match outcome {
            Outcome::Solved => {
                let found = Vec::from_iter((0..values.len()).map(|spot| Some(solver.value(spot as u8))));
                let is_true =
                    board.equations.iter().all(|equation| true_signs(equation, &found, signs) == Some(1));
                steps.extend(solver.steps.iter().map(|step| (step.kind.index(), step.kind.is_logic())));
                count == usize::from(is_true)
            }
            Outcome::Ambiguous => count > 1,
            Outcome::Unsolvable => count == 0,
            Outcome::NeedsGuessing => count == 1,
            Outcome::Undecided => false,
        };
        assert!(agrees, "{outcome:?}, {count}: {level:?}");
        outcomes.insert(format!("{outcome:?}"));
    }
    assert_eq!((outcomes.len(), steps.len()), (4, 6), "{outcomes:?} {steps:?}");
}

#[test]
fn steps_are_told_on_the_board_as_it_stands() {
    let level = with_extras(
        "?+?=# -.... ?.... =.... #x?=# ....o ....# ....= ....#",
        &[9, 5, 14, 6, 3, 4, 12, 2, 6],
        "/",
        &[20],
    );
    insta::assert_snapshot!(Parsed::new(&lenient(&[]), level).describe(TextOptions {
        solution: true,
        steps: true,
        ..Default::default()
    }));
}

#[test]
fn a_crossing_settles_what_neither_equation_can() {
    let level = level("?+?=# x.... ?.... =.... #....", &[3, 8, 11, 5, 15]);
    let text = Parsed::new(&lenient(&[]), level).describe(TextOptions {
        solution: false,
        steps: true,
        ..Default::default()
    });
    let told = "1. In A + B = 11, A can only be 3 or 8, and in A × C = 15 only 3 or 5. So it is 3.";
    assert!(text.contains(told), "{text}");
}
