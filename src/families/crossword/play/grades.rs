//! The first two grades of a hint: where to look, and what to do there. Neither names the answer.

use super::task::Task;
use super::terms::{REST_OF_PAIR, Term, Terms, numbers_and_operators};
use super::words::Writer;
use crate::base::language::{key, say};
use crate::families::crossword::numerals::Numerals;
use crate::families::crossword::operator::Operator;
use crate::puzzle::play::Entry;

impl Terms {
    pub(super) fn nudge(&self, writer: &Writer) -> String {
        let language = writer.language();
        let equation = writer.equation(0);
        if self.fitting.is_some() {
            say!(language, "crossword.nudge.crossing", first = equation, second = writer.equation(1))
        } else if self.name == REST_OF_PAIR {
            say!(language, "crossword.nudge.again", equation)
        } else {
            say!(language, "crossword.nudge.equation", equation)
        }
    }

    pub(super) fn method(&self, writer: &Writer) -> String {
        let language = writer.language();
        let numerals = writer.numerals;
        let cell = writer.name_of(self.cell);
        let (numbers, operators) = numbers_and_operators(&self.equations[0]);
        let operators: Option<Vec<Operator>> = operators.into_iter().collect();
        match (self.name, operators) {
            ("crossing", _) => say!(language, "crossword.method.crossing", cell),
            ("one_place", _) => say!(language, "crossword.method.one_place", cell),
            (REST_OF_PAIR, _) => say!(language, "crossword.method.rest_of_pair"),
            ("one_blank", _) if self.is_beyond_reach => say!(language, "crossword.method.try_tiles"),
            ("one_blank", Some(operators)) => self.one_blank(&numbers, &operators, numerals),
            ("only_pair", Some(operators)) => only_pair(&numbers, &operators, numerals),
            _ => match numbers[..] {
                // Only with numbers above 1 does each sign always change a number in the same direction.
                [Some(first), Some(second), Some(result)]
                    if first != result && first >= 0 && second >= numerals.arithmetic().denominator =>
                {
                    let [first, result] = [first, result].map(|value| numerals.number(value));
                    say!(language, "crossword.method.compare_for_sign", first, result)
                }
                _ if writer.open_cells().count() == 1 => say!(language, "crossword.method.try_signs"),
                _ => say!(language, "crossword.method.signs_and_tiles", cell),
            },
        }
    }

    fn one_blank(&self, numbers: &[Option<i32>], operators: &[Operator], numerals: Numerals) -> String {
        let language = numerals.language;
        let first =
            self.calculation.or(self.working.first().map(|&[left, sign, right, _]| [left, sign, right]));
        let (
            Some([Entry::Number(left), Entry::Sign(sign), Entry::Number(right)]),
            Some(Entry::Number(answer)),
        ) = (first, self.value)
        else {
            return match numbers {
                // In `0 x _ = 0` or `0 / _ = 0` there is nothing to estimate.
                [Some(0), None, Some(0)] | [None, Some(0), Some(0)] => {
                    say!(language, "crossword.method.any_number")
                }
                _ => say!(language, "crossword.method.try_tiles"),
            };
        };
        let operator = Operator::from_typed(sign).unwrap_or_default();
        let task = Task { left, operator, right };
        let way = task.way(answer, numerals);
        let position =
            self.equations[0].iter().position(|&term| term == Term::Open(self.cell)).unwrap_or(0) / 2;
        let is_result = position == numbers.len() - 1;
        let wording = match operators {
            [_] if is_result => return way,
            // `13 - _ = 8` is solved by `13 - 8`, which does not undo the equation's operator.
            &[own] if position == 1 && own == operator => key!("crossword.method.related"),
            [_] => key!("crossword.method.inverse"),
            _ => return self.in_long_equation(task, is_result, &way, numerals),
        };
        say!(language, wording, task = task.written(numerals), way)
    }

    /// Says where to start. How to work that out is added only if its numbers are not those of primary school.
    fn in_long_equation(&self, first: Task, is_result: bool, way: &str, numerals: Numerals) -> String {
        let wording = match (is_result, self.starts_backwards) {
            (true, _) => key!("crossword.method.forwards"),
            (false, true) => key!("crossword.method.backwards"),
            (false, false) => key!("crossword.method.shorten"),
        };
        let start = say!(numerals.language, wording, task = first.written(numerals));
        let is_natural = numerals.arithmetic().denominator == 1 && first.left.min(first.right) >= 0;
        if is_natural { start } else { format!("{start} {way}") }
    }
}

/// Says what the tiles of an equation with several blanks have to do with each other.
fn only_pair(numbers: &[Option<i32>], operators: &[Operator], numerals: Numerals) -> String {
    let language = numerals.language;
    let (&[left, right, result], &[operator]) = (numbers, operators) else {
        return say!(language, "crossword.method.several_tiles");
    };
    let is_product = operator.is_multiplicative();
    let arithmetic = numerals.arithmetic();
    let neutral = if is_product { arithmetic.denominator } else { 0 };
    let (known, is_whole) = match operator.parts_first([left, right, result]) {
        [_, _, Some(whole)] => (whole, true),
        [Some(part), ..] | [_, Some(part), _] => (part, false),
        _ if is_product => return say!(language, "crossword.method.three_for_a_product"),
        _ => return say!(language, "crossword.method.three_for_a_sum"),
    };
    let number = numerals.number(known);
    // The usual advice speaks of smaller and larger tiles, which misleads beside signs and fractions.
    let is_plain = known >= 0 && (!is_product || arithmetic.denominator == 1);
    match (is_whole, is_product) {
        (false, _) if known == neutral => say!(language, "crossword.method.equal_pair"),
        (true, false) => say!(language, "crossword.method.pair_with_sum", sum = number),
        (true, true) if is_plain => say!(language, "crossword.method.pair_with_product", product = number),
        (true, true) => say!(language, "crossword.method.pair_by_dividing", product = number),
        (false, false) if is_plain => {
            say!(language, "crossword.method.pair_with_difference", difference = number)
        }
        (false, false) => say!(language, "crossword.method.pair_by_adding", number),
        (false, true) if is_plain => say!(language, "crossword.method.pair_with_factor", factor = number),
        (false, true) => say!(language, "crossword.method.pair_by_multiplying", number),
    }
}
