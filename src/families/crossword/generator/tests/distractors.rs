//! The wrong answers that become distractors.

use crate::families::crossword::calculation::Calculation;
use crate::families::crossword::generator::distractors::list_mistakes;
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
        let mut likely = Vec::new();
        list_mistakes(Calculation::new(operator, numbers), asked, 1, &mut likely, &mut Vec::new());
        assert_eq!(likely, expected);
    }
}
