//! The named steps against trying every order of the pool.

use std::collections::BTreeSet;

use super::{candidates, family, lenient, level};
use crate::crossword::level::Level;
use crate::crossword::puzzle::Puzzle;
use crate::crossword::rating::Rating;
use crate::crossword::solver::{Outcome, Solver};
use crate::family::{DescribeOptions, Show};

/// Lays every distinct tile on the first open blank, and goes on unless a full equation is false.
fn plain_count(puzzle: &Puzzle, values: &mut Vec<Option<u32>>, pool: &[u32]) -> usize {
    let is_false = |equation: &crate::crossword::puzzle::Equation| {
        let numbers: Option<Vec<i64>> =
            equation.spots().iter().map(|&spot| values[usize::from(spot)].map(i64::from)).collect();
        numbers.is_some_and(|numbers| {
            let mut steps = equation.operators().iter().zip(&numbers[1..]);
            steps.try_fold(numbers[0], |value, (operator, &number)| operator.apply(value, number))
                != numbers.last().copied()
        })
    };
    if puzzle.equations.iter().any(is_false) {
        return 0;
    }
    let Some(open) = values.iter().position(Option::is_none) else { return 1 };
    let distinct = (0..pool.len()).filter(|&at| at == 0 || pool[at] != pool[at - 1]);
    let count = distinct.map(|at| {
        values[open] = Some(pool[at]);
        plain_count(puzzle, values, &[&pool[..at], &pool[at + 1..]].concat())
    });
    let count = count.sum();
    values[open] = None;
    count
}

fn solutions(level: &Level, puzzle: &Puzzle) -> usize {
    let mut values =
        level.numbers().iter().map(|number| (!number.is_blank).then_some(number.value)).collect();
    plain_count(puzzle, &mut values, &level.pool())
}

#[test]
fn every_verdict_agrees_with_plain_search() {
    let tangled = ["logic_percent=100", "max_knots=4", "min_equations=5", "max_equations=8", "max_value=12"];
    let zeros = ["max_trivial_per_level=5", "max_trivial_percent=60", "blank_results=true"];
    let families = [
        family("klasse_1", &tangled),
        family("klasse_2", &[tangled.as_slice(), &zeros].concat()),
        family("klasse_2", &[tangled.as_slice(), &zeros, &["max_operands_per_equation=3"]].concat()),
    ];
    let (mut solver, mut outcomes, mut steps) = (Solver::default(), BTreeSet::new(), [0; 4]);
    for level in families.iter().flat_map(|family| candidates(family, 700)) {
        let puzzle = Puzzle::of(&level).unwrap();
        let outcome = solver.solve(&level, &puzzle);
        assert_eq!(outcome == Outcome::Ambiguous, solutions(&level, &puzzle) > 1, "{outcome:?}: {level:?}");
        outcomes.insert(format!("{outcome:?}"));
        if outcome == Outcome::Solved {
            assert!((0..).zip(level.numbers()).all(|(spot, number)| solver.value(spot) == number.value));
            steps.iter_mut().zip(Rating::of(&solver.steps, &[]).steps).for_each(|(sum, count)| *sum += count);
        }
    }
    assert_eq!(outcomes.len(), 3, "{outcomes:?}");
    assert!(steps.iter().all(|&count| count > 0), "{steps:?}");
}

#[test]
fn steps_are_told_on_the_board_as_it_stands() {
    let level = level("?+?=# -.... ?.... =.... #x?=#", &[9, 5, 14, 6, 3, 4, 12]);
    insta::assert_snapshot!(lenient(&[]).describe(&level, DescribeOptions { solution: true, steps: true }));
}

#[test]
fn a_crossing_settles_what_neither_equation_can() {
    let level = level("?+?=# x.... ?.... =.... #....", &[3, 8, 11, 5, 15]);
    let text = lenient(&[]).describe(&level, DescribeOptions { solution: false, steps: true });
    let told = "1. Crossing: A + B = 11 leaves 3 or 8 for A, and A × C = 15 leaves 3 or 5, so A = 3.";
    assert!(text.contains(told), "{text}");
}
