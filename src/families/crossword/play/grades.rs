//! The first two grades of a hint: where to look, and what to do there. Neither names the answer.

use super::mental::Task;
use super::terms::{REST_OF_PAIR, Term, Terms, numbers_and_operators};
use super::words::Notation;
use crate::base::language::{Language, key, say};
use crate::families::crossword::operator::{Operator, mixes_precedence};
use crate::puzzle::play::Entry;

impl Terms {
    pub(super) fn nudge(&self, notation: &Notation) -> String {
        let language = notation.language;
        let equation = notation.equation(0);
        if self.fitting.is_some() {
            say!(language, "crossword.nudge.crossing", first = equation, second = notation.equation(1))
        } else if self.name == REST_OF_PAIR {
            say!(language, "crossword.nudge.again", equation)
        } else {
            say!(language, "crossword.nudge.equation", equation)
        }
    }

    pub(super) fn method(&self, notation: &Notation) -> String {
        let language = notation.language;
        let cell = notation.name_of(self.cell);
        let (numbers, operators) = numbers_and_operators(&self.equations[0]);
        let operators: Option<Vec<Operator>> = operators.into_iter().collect();
        match (self.name, operators) {
            ("crossing", _) => say!(language, "crossword.method.crossing", cell),
            ("one_place", _) => say!(language, "crossword.method.one_place", cell),
            (REST_OF_PAIR, _) => say!(language, "crossword.method.rest_of_pair"),
            ("one_blank", _) if self.is_beyond_reach => say!(language, "crossword.method.try_tiles"),
            ("one_blank", Some(operators)) => self.one_blank(&numbers, &operators, language),
            ("only_pair", Some(operators)) => only_pair(&numbers, &operators, language),
            _ => match numbers[..] {
                [Some(first), Some(_), Some(result)] if first != result => {
                    say!(language, "crossword.method.compare_for_sign", first, result)
                }
                _ if notation.open_cells().count() == 1 => say!(language, "crossword.method.try_signs"),
                _ => say!(language, "crossword.method.signs_and_tiles", cell),
            },
        }
    }

    fn one_blank(&self, numbers: &[Option<u32>], operators: &[Operator], language: Language) -> String {
        let position =
            self.equations[0].iter().position(|&term| term == Term::Open(self.cell)).unwrap_or(0) / 2;
        if let Some([Entry::Number(left), Entry::Sign(sign), Entry::Number(right)]) = self.calculation
            && let Some(operator) = Operator::from_typed(sign)
            && let Some(Entry::Number(answer)) = self.value
        {
            let task = Task { left, operator, right };
            let way = task.way(answer, language);
            let task = task.written(language);
            return match position {
                2 => way,
                // `13 - _ = 8` is solved by `13 - 8`, which does not undo the equation's operator.
                1 if operator == operators[0] => say!(language, "crossword.method.related", task, way),
                _ => say!(language, "crossword.method.inverse", task, way),
            };
        }
        match (numbers, operators) {
            // In `0 x _ = 0` or `0 / _ = 0` there is nothing to estimate.
            ([Some(0), None, Some(0)] | [None, Some(0), Some(0)], _) => {
                return say!(language, "crossword.method.any_number");
            }
            // A player who multiplies first would be misled by an order of working.
            _ if mixes_precedence(operators) => {}
            (&[Some(left), Some(right), _, _, ..], &[operator, ..]) => {
                let task = Task { left, operator, right }.written(language);
                let is_result = position == numbers.len() - 1;
                let wording = if is_result {
                    key!("crossword.method.forwards")
                } else {
                    key!("crossword.method.shorten")
                };
                return say!(language, wording, task);
            }
            (&[_, _, .., Some(right), Some(left)], &[.., last]) if right != 0 => {
                let task = Task { left, operator: inverse(last), right }.written(language);
                return say!(language, "crossword.method.backwards", task);
            }
            _ => {}
        }
        say!(language, "crossword.method.try_tiles")
    }
}

fn inverse(operator: Operator) -> Operator {
    match operator {
        Operator::Plus => Operator::Minus,
        Operator::Minus => Operator::Plus,
        Operator::Times => Operator::Divide,
        Operator::Divide => Operator::Times,
    }
}

/// Says what the tiles of an equation with several blanks have to do with each other.
fn only_pair(numbers: &[Option<u32>], operators: &[Operator], language: Language) -> String {
    let (&[left, right, result], &[operator]) = (numbers, operators) else {
        return say!(language, "crossword.method.several_tiles");
    };
    match (operator.parts_first([left, right, result]), operator.is_multiplicative()) {
        ([_, _, Some(sum)], false) => say!(language, "crossword.method.pair_with_sum", sum),
        ([_, _, Some(product)], true) => say!(language, "crossword.method.pair_with_product", product),
        ([Some(0), ..] | [_, Some(0), _], false) | ([Some(1), ..] | [_, Some(1), _], true) => {
            say!(language, "crossword.method.equal_pair")
        }
        ([Some(difference), ..] | [_, Some(difference), _], false) => {
            say!(language, "crossword.method.pair_with_difference", difference)
        }
        ([Some(factor), ..] | [_, Some(factor), _], true) => {
            say!(language, "crossword.method.pair_with_factor", factor)
        }
        (_, false) => say!(language, "crossword.method.three_for_a_sum"),
        (_, true) => say!(language, "crossword.method.three_for_a_product"),
    }
}
