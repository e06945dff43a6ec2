//! How a pupil works out one calculation with signs, decimals, money or fractions.
//!
//! Signs are seen to first, which leaves a task without any. Each function lists the ways that suit a task, the best
//! first. The last of them mentions only the task's own numbers.

use super::mental;
use crate::base::language::{key, say};
use crate::families::crossword::arithmetic::Notation;
use crate::families::crossword::numerals::Numerals;
use crate::families::crossword::operator::Operator;

/// A price that lacks at most this many cents of a whole amount is rounded up first.
const NEARLY_WHOLE: i32 = 5;

pub(super) fn ways(left: i32, operator: Operator, right: i32, numerals: Numerals) -> Vec<String> {
    let has_signs = left < 0 || right < 0 || (operator == Operator::Minus && left < right);
    if has_signs && operator.is_multiplicative() {
        product_with_signs(left, operator, right, numerals)
    } else if has_signs {
        sum_with_signs(left, operator, right, numerals)
    } else {
        without_signs(left, operator, right, numerals)
    }
}

/// `rule` leads to a task without signs, so it is followed by each way to work that out.
fn then_without_signs(
    rule: &str,
    (left, operator, right): (i32, Operator, i32),
    numerals: Numerals,
) -> Vec<String> {
    // A pupil who has come to negative numbers needs no help with a small sum of whole numbers.
    let one = numerals.arithmetic().denominator;
    if left % one == 0 && right % one == 0 && !operator.is_multiplicative() {
        return vec![rule.to_owned()];
    }
    without_signs(left, operator, right, numerals).iter().map(|way| format!("{rule} {way}")).collect()
}

fn product_with_signs(left: i32, operator: Operator, right: i32, numerals: Numerals) -> Vec<String> {
    let task = numerals.task(left.abs(), operator, right.abs());
    let rule = say!(numerals.language, "crossword.signs.rule", task);
    then_without_signs(&rule, (left.abs(), operator, right.abs()), numerals)
}

fn sum_with_signs(start: i32, operator: Operator, right: i32, numerals: Numerals) -> Vec<String> {
    let language = numerals.language;
    let plain_operator = if right < 0 { operator.inverse() } else { operator };
    let distance = right.abs();
    let mut sentences = Vec::new();
    if right < 0 {
        let wording = match operator {
            Operator::Plus => key!("crossword.signs.add_negative"),
            _ => key!("crossword.signs.subtract_negative"),
        };
        sentences.push(say!(language, wording, task = numerals.task(start, plain_operator, distance)));
    }
    let goes_left = plain_operator == Operator::Minus;
    if start >= 0 && (!goes_left || distance <= start) {
        return then_without_signs(&sentences.join(" "), (start, plain_operator, distance), numerals);
    }
    let wording = if goes_left { key!("crossword.signs.go_left") } else { key!("crossword.signs.go_right") };
    sentences.push(say!(
        language,
        wording,
        start = numerals.number(start),
        distance = numerals.number(distance)
    ));
    let (wording, sizes) = if goes_left && start < 0 {
        (key!("crossword.signs.away_from_zero"), (start.abs(), Operator::Plus, distance))
    } else {
        let sizes = (start.abs().max(distance), Operator::Minus, start.abs().min(distance));
        (key!("crossword.signs.towards_zero"), sizes)
    };
    sentences.push(say!(language, wording, task = numerals.task(sizes.0, sizes.1, sizes.2)));
    then_without_signs(&sentences.join(" "), sizes, numerals)
}

fn without_signs(left: i32, operator: Operator, right: i32, numerals: Numerals) -> Vec<String> {
    let arithmetic = numerals.arithmetic();
    let one = arithmetic.denominator;
    let comes_out_even = operator != Operator::Divide || left.checked_rem(right).is_none_or(|rest| rest == 0);
    if left % one == 0 && right % one == 0 && comes_out_even {
        return mental::ways(
            (left / one).cast_unsigned(),
            operator,
            (right / one).cast_unsigned(),
            numerals.language,
        );
    }
    match arithmetic.notation {
        Notation::Fraction => with_fractions(left, operator, right, numerals),
        Notation::Money => {
            [with_money(left, operator, right, numerals), with_decimals(left, operator, right, numerals)]
                .concat()
        }
        Notation::Decimal => with_decimals(left, operator, right, numerals),
    }
}

fn with_fractions(left: i32, operator: Operator, right: i32, numerals: Numerals) -> Vec<String> {
    let language = numerals.language;
    let arithmetic = numerals.arithmetic();
    let [left_scale, right_scale] = [left, right].map(|value| arithmetic.scale(value));
    let sign = operator.glyph(language);
    match operator {
        Operator::Times if left_scale.min(right_scale) == 1 => {
            vec![say!(language, "crossword.fractions.times_whole")]
        }
        Operator::Times => vec![say!(language, "crossword.fractions.times")],
        Operator::Divide if left_scale.max(right_scale) == 1 => {
            vec![say!(language, "crossword.fractions.quotient")]
        }
        Operator::Divide => {
            let reciprocal = match arithmetic.digits(right) {
                1 => right_scale.to_string(),
                numerator => format!("{right_scale}/{numerator}"),
            };
            let task = format!("{} {} {reciprocal}", numerals.number(left), Operator::Times.glyph(language));
            vec![
                say!(language, "crossword.fractions.reciprocal", divisor = numerals.number(right), task),
                say!(language, "crossword.fractions.any_reciprocal", divisor = numerals.number(right)),
            ]
        }
        _ if left_scale == right_scale => vec![say!(language, "crossword.fractions.same_denominator")],
        _ => {
            let common = arithmetic.common_scale(left, right);
            let [first, second] = [left, right].map(|value| arithmetic.scaled(value, common));
            let task = format!("{first}/{common} {sign} {second}/{common}");
            vec![
                say!(language, "crossword.fractions.common_denominator", common, task),
                say!(language, "crossword.fractions.any_common_denominator"),
            ]
        }
    }
}

fn with_decimals(left: i32, operator: Operator, right: i32, numerals: Numerals) -> Vec<String> {
    let language = numerals.language;
    let arithmetic = numerals.arithmetic();
    let sign = operator.glyph(language);
    let places = |value: i32| arithmetic.scale(value).ilog10();
    match operator {
        // A price keeps both of its places, even if the last is a zero.
        Operator::Times if arithmetic.notation == Notation::Money => {
            let [first, second] = [left, right]
                .map(|value| arithmetic.scaled(value, if numerals.is_amount(value) { 100 } else { 1 }));
            vec![
                say!(language, "crossword.money.times", task = format!("{first} {sign} {second}")),
                say!(language, "crossword.decimals.any_times"),
            ]
        }
        Operator::Times => {
            let task = format!("{} {sign} {}", arithmetic.digits(left), arithmetic.digits(right));
            vec![
                say!(language, "crossword.decimals.times", task, count = places(left) + places(right)),
                say!(language, "crossword.decimals.any_times"),
            ]
        }
        Operator::Divide if places(right) == 0 => vec![say!(language, "crossword.decimals.by_whole")],
        Operator::Divide => {
            let scale = arithmetic.scale(right);
            let [whole, divisor] = [left, right].map(|value| numerals.bare(value.saturating_mul(scale)));
            let task = format!("{whole} {sign} {divisor}");
            vec![
                say!(language, "crossword.decimals.shift_both", task, count = places(right)),
                say!(language, "crossword.decimals.any_shift"),
            ]
        }
        _ if places(left) == places(right) || arithmetic.notation == Notation::Money => {
            vec![say!(language, "crossword.decimals.line_up")]
        }
        _ => {
            let scale = arithmetic.common_scale(left, right);
            let [first, second] = [left, right].map(|value| numerals.decimal(value, scale));
            let task = format!("{first} {sign} {second}");
            vec![
                say!(language, "crossword.decimals.fill_up", task),
                say!(language, "crossword.decimals.line_up"),
            ]
        }
    }
}

/// The ways that only prices have. There may be none.
fn with_money(left: i32, operator: Operator, right: i32, numerals: Numerals) -> Vec<String> {
    let language = numerals.language;
    let one = numerals.arithmetic().denominator;
    let sign = operator.glyph(language);
    // The price is the number to round or to split.
    let (price, other) = match operator {
        Operator::Times if numerals.is_amount(left) => (left, right),
        Operator::Plus if left % one > right % one => (left, right),
        _ => (right, left),
    };
    let cents = price % one;
    let with = |amount: i32| format!("{} {sign} {}", numerals.number(other), numerals.amount(amount));
    if operator == Operator::Divide {
        let [whole, divisor] = [left, right].map(|value| numerals.number(value));
        return match numerals.is_amount(right) {
            true => vec![say!(language, "crossword.divide.fits", whole, divisor)],
            false => Vec::new(),
        };
    }
    let mut ways = Vec::new();
    let text = numerals.amount(price);
    if cents > 0
        && 100 * (one - cents) <= NEARLY_WHOLE * one
        && (operator != Operator::Minus || price - cents + one <= left)
    {
        let wording = match operator {
            Operator::Plus => key!("crossword.money.add_rounded"),
            Operator::Minus => key!("crossword.money.subtract_rounded"),
            _ => key!("crossword.money.times_rounded"),
        };
        ways.push(say!(
            language,
            wording,
            price = text,
            task = with(price - cents + one),
            extra = numerals.amount(one - cents)
        ));
    }
    if operator == Operator::Times && cents > 0 && price > one {
        let tasks = language.all_of([with(price - cents), with(cents)]);
        ways.push(say!(language, "crossword.way.split", number = text, tasks));
    }
    ways
}
