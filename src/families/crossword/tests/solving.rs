//! The named steps against trying every tile and sign.

use std::collections::BTreeSet;

use super::plain::{count_solutions, true_signs};
use super::{candidates, family, lenient, level, with_extras};
use crate::base::rng::Rng;
use crate::families::crossword::board::Board;
use crate::families::crossword::level::{HIDDEN, Level, Number};
use crate::families::crossword::solver::{Outcome, Solver};
use crate::puzzle::{Parsed, Show, TextOptions};

/// With more blanks, blank signs and tiles than any profile would give it, and perhaps a false number.
fn roughened(level: &Level, rng: &mut Rng) -> Level {
    let mut rough = Level::default();
    rough.numbering = level.numbering.clone();
    rough.reset(level.rows(), level.columns());
    for &number in level.numbers() {
        let value = number.value + i32::from(rng.percent(1));
        rough.push_number(Number { is_blank: number.is_blank || rng.percent(12), value, ..number });
    }
    for (row, column) in level.places().filter(|&(row, column)| level.number_at(row, column).is_none()) {
        let hides = level.operator_at(row, column).is_some() && rng.percent(12);
        rough.set_sign(row, column, level.cell(row, column) | if hides { HIDDEN } else { 0 });
    }
    rough.set_distractors(&Vec::from_iter((0..rng.below(3)).map(|_| rng.below(13).cast_signed()))).unwrap();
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
        family("klasse_2", &[tangled.as_slice(), &zeros, &["min_value=-6", "max_value=6"]].concat()),
        family("klasse_2", &[tangled.as_slice(), &zeros, &["denominator=4", "max_value=3"]].concat()),
        family(
            "punkt_vor_strich",
            &[tangled.as_slice(), &["min_mixed_equations=1", "distractors=0"]].concat(),
        ),
    ];
    let (mut solver, mut rng) = (Solver::default(), Rng::from_bytes(b"rough"));
    let (mut outcomes, mut steps) = (BTreeSet::new(), BTreeSet::new());
    for (family, level) in
        families.iter().flat_map(|family| candidates(family, 400).map(move |level| (family, level)))
    {
        let level = if rng.percent(50) { roughened(&level, &mut rng) } else { level };
        let (board, signs) = (Board::of(&level).unwrap(), &family.params.allowed_operators);
        let (outcome, count) = (solver.solve(&level, &board, signs), count_solutions(&level, signs));
        let agrees = match outcome {
            Outcome::Solved => {
                let found =
                    Vec::from_iter((0..level.numbers().len()).map(|spot| Some(solver.value(spot as u8))));
                let is_true = board
                    .equations
                    .iter()
                    .all(|equation| true_signs(level.arithmetic(), equation, &found, signs) == Some(1));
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
