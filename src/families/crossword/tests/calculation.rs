//! Carries, and which calculations are one fact.

use crate::families::crossword::calculation::Calculation;
use crate::families::crossword::operator::Operator::*;

#[test]
fn reaching_a_ten_is_a_carry_but_no_crossing() {
    let cases: [(_, _, _, &[u32]); 7] = [
        (Plus, [8, 5, 13], true, &[10]),
        (Minus, [13, 5, 8], true, &[10]),
        (Plus, [7, 3, 10], false, &[10]),
        (Minus, [70, 57, 13], false, &[10]),
        (Minus, [546, 180, 366], false, &[100]),
        (Plus, [995, 6, 1001], true, &[10, 100, 1000]),
        (Times, [8, 5, 40], false, &[]),
    ];
    for (operator, numbers, crosses, carries) in cases {
        let calculation = Calculation::new(operator, numbers);
        assert_eq!(
            (calculation.crosses_ten(), Vec::from_iter(calculation.carries())),
            (crosses, carries.into())
        );
    }
}

#[test]
fn swaps_and_inverses_are_one_fact() {
    let fact = |operator, numbers| Calculation::new(operator, numbers).fact();
    let same = [fact(Times, [9, 6, 54]), fact(Divide, [54, 6, 9]), fact(Divide, [54, 9, 6])];
    assert_eq!(same, [fact(Times, [6, 9, 54]); 3]);
    assert_ne!(fact(Plus, [2, 2, 4]), fact(Times, [2, 2, 4]));
}
