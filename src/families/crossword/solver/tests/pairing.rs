//! Pairs of blanks against trying every pair.

use crate::families::crossword::operator::{Operator, holds};
use crate::families::crossword::solver::pairing::Pairing;

#[test]
fn partners_are_the_pairs_that_make_the_equation_true() {
    for (operator, known) in
        Operator::ALL.into_iter().flat_map(|operator| (0..13).map(move |known| (operator, known)))
    {
        for blanks in [[0, 1], [0, 2], [1, 2]] {
            let Some(pairing) = Pairing::of(operator, [known; 3], blanks) else {
                assert!(operator.is_multiplicative() && known == 0);
                continue;
            };
            let pairs = (0..20).map(|part| pairing.in_order([part, pairing.partner(part)]));
            let mut found = Vec::from_iter(pairs.filter(|pair| pair.iter().all(|&value| value < 20)));
            found.sort_unstable();
            let plain = (0..400).map(|at| [at / 20, at % 20]).filter(|pair| {
                let mut numbers = [known; 3];
                (numbers[usize::from(blanks[0])], numbers[usize::from(blanks[1])]) = (pair[0], pair[1]);
                holds(&[operator], &numbers)
            });
            assert_eq!(found, Vec::from_iter(plain), "{operator:?} {known} {blanks:?}");
        }
    }
}
