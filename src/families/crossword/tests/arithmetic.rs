//! The arithmetic against a plain evaluation in fractions.

use super::plain::{is_true, is_true_in};
use crate::base::rng::Rng;
use crate::families::crossword::arithmetic::Evaluation::{Either, LeftToRight, Precedence};
use crate::families::crossword::arithmetic::{Arithmetic, Notation};
use crate::families::crossword::calculation::{Calculation, work_out};
use crate::families::crossword::operator::Operator::{self, Divide, Minus, Plus, Times};
use crate::families::crossword::role::Role;

fn fractions(denominator: u32) -> Arithmetic {
    Arithmetic::new(denominator, Notation::Fraction, Either).unwrap()
}

fn short_cases() -> impl Iterator<Item = (Arithmetic, Operator, [i32; 3])> {
    let numbers = |n: i32| [n % 12 - 4, n / 12 % 12 - 4, n / 144 - 4];
    let cases =
        Operator::ALL.into_iter().flat_map(move |operator| (0..1728).map(move |n| (operator, numbers(n))));
    cases
        .flat_map(|(operator, numbers)| [Arithmetic::WHOLE, fractions(2)].map(|one| (one, operator, numbers)))
}

/// True equations with two to four operators and small values.
fn long_cases() -> impl Iterator<Item = (Arithmetic, Vec<Operator>, Vec<i32>)> {
    let mut rng = Rng::from_bytes(b"long");
    (0..1500).filter_map(move |_| {
        let evaluation = [Precedence, LeftToRight][rng.index(2)];
        let arithmetic = Arithmetic { evaluation, ..[Arithmetic::WHOLE, fractions(2)][rng.index(2)] };
        let operators = Vec::from_iter((0..rng.between(2, 4)).map(|_| Operator::ALL[rng.index(4)]));
        let operands = Vec::from_iter((0..=operators.len()).map(|_| rng.below(10).cast_signed() - 3));
        let mut all = (-60..60).map(|result| [operands.as_slice(), &[result]].concat());
        let numbers = all.find(|numbers| is_true(arithmetic, &operators, numbers))?;
        Some((arithmetic, operators, numbers))
    })
}

#[test]
fn the_short_path_agrees_with_plain_evaluation() {
    for (arithmetic, operator, numbers) in short_cases() {
        assert_eq!(
            arithmetic.is_true(operator, numbers),
            is_true(arithmetic, &[operator], &numbers),
            "{numbers:?}"
        );
    }
}

#[test]
fn no_other_number_fits_than_the_only_candidate() {
    for (arithmetic, operator, numbers) in
        short_cases().filter(|&(one, operator, numbers)| one.is_true(operator, numbers))
    {
        for position in 0..3 {
            let mut open = numbers;
            open[position] = 99;
            let candidate = arithmetic.only_candidate(operator, open, position as u8);
            assert!(candidate.is_none_or(|value| value == numbers[position]), "{operator:?} {numbers:?}");
            assert!(candidate.is_some() || numbers.contains(&0));
        }
    }
}

#[test]
fn the_only_number_is_what_trying_all_finds() {
    for (arithmetic, operators, mut numbers) in long_cases() {
        assert!(arithmetic.may_hold(&operators, &numbers));
        let differs = is_true_in(arithmetic, true, &operators, &numbers)
            != is_true_in(arithmetic, false, &operators, &numbers);
        assert_eq!(arithmetic.depends_on_order(&operators, &numbers), differs);
        for position in 0..numbers.len() {
            let wanted = std::mem::replace(&mut numbers[position], 99);
            let found = arithmetic.only_number(&operators, &numbers, position);
            let fits = |&number: &i32| {
                numbers[position] = number;
                let fits = is_true(arithmetic, &operators, &numbers);
                assert_eq!(arithmetic.may_hold(&operators, &numbers), fits);
                fits
            };
            let is_unique = (wanted - 4..=wanted + 4).filter(fits).count() == 1;
            assert_eq!(found, is_unique.then_some(wanted), "{arithmetic:?} {operators:?} {numbers:?}");
            numbers[position] = wanted;
        }
    }
}

#[test]
fn each_cell_has_its_place_in_a_true_calculation() {
    let mut worked_out = 0;
    for (arithmetic, operators, numbers) in long_cases() {
        let mut calculations = Vec::new();
        if work_out(arithmetic, &operators, &numbers, &mut calculations).is_err() {
            continue;
        }
        worked_out += 1;
        assert!(calculations.iter().all(|one| arithmetic.is_true(one.operator, one.numbers())));
        for (position, &number) in (0..).zip(&numbers) {
            let role = Role::of_cell(2 * position, &operators, arithmetic.evaluation);
            assert_eq!(
                calculations[role.calculation].numbers()[role.place],
                number,
                "{operators:?} {numbers:?}"
            );
        }
    }
    assert!(worked_out > 500, "{worked_out}");
}

#[test]
fn by_precedence_a_product_is_worked_out_before_its_sum_is_undone() {
    let places = |offset, order| Role::of_cell(offset, &[Plus, Times, Minus], order).places[..3].to_vec();
    assert_eq!(
        [0, 2, 4, 6, 8].map(|at| places(at, Precedence)),
        [[0, 2, 0], [1, 0, 0], [1, 1, 0], [2, 2, 1], [2, 2, 2]]
    );
    assert_eq!([0, 4].map(|at| places(at, LeftToRight)), [[0, 0, 0], [2, 1, 0]]);
}

#[test]
fn a_core_is_what_a_pupil_calculates_with() {
    let decimals = Arithmetic::new(100, Notation::Decimal, Either).unwrap();
    let cases = [
        (Arithmetic::WHOLE, Plus, [3, -5, -2], [2, 3, 5]),
        (Arithmetic::WHOLE, Divide, [-56, 8, -7], [7, 8, 56]),
        (decimals, Plus, [250, 75, 325], [75, 250, 325]),
        (decimals, Minus, [250, 70, 180], [7, 18, 25]),
        (decimals, Times, [40, 250, 100], [4, 25, 100]),
        (fractions(60), Plus, [30, 20, 50], [2, 3, 5]),
        (fractions(60), Times, [40, 45, 30], [2, 3, 6]),
    ];
    for (arithmetic, operator, numbers, core) in cases {
        assert_eq!(Calculation::new(operator, numbers).core(arithmetic).parts, core, "{numbers:?}");
    }
}

#[test]
fn a_huge_partial_result_is_still_exact() {
    let verdict = |result| {
        work_out(Arithmetic::WHOLE, &[Times, Divide], &[60_000, 50_000, 100_000, result], &mut Vec::new())
    };
    assert_eq!([verdict(30_000), verdict(21_474)], [Ok(()), Err("is false")]);
}
