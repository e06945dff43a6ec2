//! The wrong answers that become distractors.

use crate::families::crossword::arithmetic::{Arithmetic, Evaluation, Notation};
use crate::families::crossword::calculation::Calculation;
use crate::families::crossword::generator::slips::Slips;
use crate::families::crossword::operator::Operator;

#[test]
fn mistakes_are_those_that_children_make() {
    let cases: [(_, _, _, &[i64]); 4] = [
        (Operator::Plus, [158, 67, 225], 2, &[224, 226, 215, 235, 215, 125, 91]),
        (Operator::Minus, [13, 5, 8], 0, &[7, 9, 18, 18]),
        (Operator::Times, [7, 8, 56], 2, &[55, 57, 46, 66, 49, 63, 48, 64, 15]),
        (Operator::Divide, [56, 8, 7], 1, &[7, 9, 49]),
    ];
    for (operator, numbers, asked, expected) in cases {
        let mut slips = Slips::default();
        slips.add_natural(Calculation::new(operator, numbers), asked, 1);
        assert_eq!(slips.likely, expected);
    }
}

#[test]
fn each_topic_has_its_own_slips() {
    use Operator::{Divide, Minus, Plus, Times};
    let cases: [(_, _, _, _, &[i64]); 7] = [
        // 3 - (-5) = 8 gives -8 and -2.
        (1, Notation::Decimal, Minus, [3, -5, 8], &[-8, -2]),
        (1, Notation::Decimal, Times, [-3, 4, -12], &[12, 12]),
        // 1.5 + 1.25 = 2.75 gives 1.75 and 2.30.
        (100, Notation::Decimal, Plus, [150, 125, 275], &[175, 230]),
        // 0.4 x 3 = 1.2 gives 12 and 0.12.
        (100, Notation::Decimal, Times, [40, 300, 120], &[1200, 12]),
        // 1/2 + 1/3 = 5/6 gives 2/5 and 2/3.
        (30, Notation::Fraction, Plus, [15, 10, 25], &[12, 20]),
        // 1/2 / 1/3 = 3/2 gives 1/6 and 2/3.
        (30, Notation::Fraction, Divide, [15, 10, 45], &[5, 20]),
        // 2/3 x 1/3 = 2/9 gives 2/3 and 2.
        (9, Notation::Fraction, Times, [6, 3, 2], &[6, 18]),
    ];
    for (denominator, notation, operator, numbers, expected) in cases {
        let arithmetic = Arithmetic::new(denominator, notation, Evaluation::Either).unwrap();
        let mut slips = Slips::default();
        slips.add_for_topic(arithmetic, Calculation::new(operator, numbers), 2, 1);
        assert_eq!(slips.typical, expected, "{operator:?} {numbers:?}");
    }
}
