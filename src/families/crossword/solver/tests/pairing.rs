//! Pairs of blanks against trying every pair.

use crate::families::crossword::arithmetic::{Arithmetic, Evaluation, Notation};
use crate::families::crossword::operator::Operator;
use crate::families::crossword::solver::pairing::Pairing;

#[test]
fn partners_are_the_pairs_that_make_the_equation_true() {
    let quarters = Arithmetic::new(4, Notation::Fraction, Evaluation::Either).unwrap();
    let cases = Operator::ALL.into_iter().flat_map(|operator| (-6..13).map(move |known| (operator, known)));
    let tiles = -10..20;
    for (arithmetic, (operator, known)) in
        cases.flat_map(|case| [(Arithmetic::WHOLE, case), (quarters, case)])
    {
        for blanks in [[0, 1], [0, 2], [1, 2]] {
            let Some(pairing) = Pairing::of(arithmetic, operator, [known; 3], blanks) else {
                assert!(operator.is_multiplicative() && known == 0);
                continue;
            };
            let pairs = tiles.clone().map(|part| pairing.in_order([part, pairing.partner(part)]));
            let mut found =
                Vec::from_iter(pairs.filter(|pair| pair.iter().all(|value| tiles.contains(value))));
            found.sort_unstable();
            let all = tiles.clone().flat_map(|one| tiles.clone().map(move |other| [one, other]));
            let plain = all.filter(|pair| {
                let mut numbers = [known; 3];
                (numbers[usize::from(blanks[0])], numbers[usize::from(blanks[1])]) = (pair[0], pair[1]);
                arithmetic.is_true(operator, numbers)
            });
            assert_eq!(found, Vec::from_iter(plain), "{operator:?} {known} {blanks:?}");
        }
    }
}
