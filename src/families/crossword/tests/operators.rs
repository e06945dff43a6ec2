//! The arithmetic with operators against plain evaluation.

use crate::families::crossword::operator::Operator::*;
use crate::families::crossword::operator::{
    Operator, holds, only_candidate, only_number, value_by_precedence,
};

fn small_cases() -> impl Iterator<Item = (Operator, [u32; 3])> {
    Operator::ALL
        .into_iter()
        .flat_map(|operator| (0..512).map(move |n| (operator, [n & 7, n >> 3 & 7, n >> 6])))
}

#[test]
fn the_short_path_agrees_with_plain_evaluation() {
    for (operator, numbers) in small_cases() {
        let plain = operator.apply(numbers[0].into(), numbers[1].into()) == Some(numbers[2].into());
        assert_eq!(holds(&[operator], &numbers), plain, "{operator:?} {numbers:?}");
    }
}

#[test]
fn no_other_number_fits_than_the_only_candidate() {
    for (operator, numbers) in small_cases().filter(|(operator, numbers)| holds(&[*operator], numbers)) {
        for position in 0..3 {
            let mut open = numbers;
            open[position] = 99;
            let candidate = only_candidate(operator, open, position as u8);
            assert!(candidate.is_none_or(|value| value == numbers[position]), "{operator:?} {numbers:?}");
            assert!(candidate.is_some() || numbers.contains(&0));
        }
    }
}

#[test]
fn left_to_right_and_precedence_can_differ() {
    assert!(holds(&[Plus, Times], &[2, 3, 4, 20]));
    assert_eq!(value_by_precedence(&[Plus, Times], &[2, 3, 4]), Some(14));
    assert_eq!(value_by_precedence(&[Divide, Minus, Minus], &[20, 2, 3, 4]), Some(3));
    assert_eq!(value_by_precedence(&[Plus, Divide], &[1, 3, 2]), None);
}

#[test]
fn the_only_number_is_what_trying_all_finds() {
    // No level has a partial result below zero.
    for (first, [a, b, c]) in small_cases().filter(|&(first, [a, b, _])| first != Minus || a >= b) {
        for operators in Operator::ALL.map(|second| [first, second]) {
            let Some(result) = (0..400).find(|&result| holds(&operators, &[a, b, c, result])) else {
                continue;
            };
            for position in 0..4 {
                let mut numbers = [a, b, c, result];
                let wanted = std::mem::replace(&mut numbers[position], 99);
                let found = only_number(&operators, &numbers, position);
                let mut fits = |number| {
                    numbers[position] = number;
                    holds(&operators, &numbers)
                };
                let is_unique = (0..400).filter(|&number| fits(number)).count() == 1;
                assert!(found.is_none_or(|found| found == wanted && is_unique), "{operators:?} {numbers:?}");

                assert!(found.is_some() || [a, b, c, result].contains(&0));
            }
        }
    }
}

#[test]
fn no_number_is_found_through_a_partial_result_below_zero() {
    assert!(holds(&[Minus, Plus], &[2, 3, 4, 3]));
    for position in 0..4 {
        assert_eq!(only_number(&[Minus, Plus], &[2, 3, 4, 3], position), None);
    }
}
