//! The wrong answers that pupils find for a blank.

use crate::base::rng::Rng;
use crate::families::crossword::arithmetic::{Arithmetic, Evaluation, Notation};
use crate::families::crossword::board::{Equation, Offset};
use crate::families::crossword::calculation::Calculation;
use crate::families::crossword::facts::SMALL_FACTOR;
use crate::families::crossword::level::Level;
use crate::families::crossword::operator::Operator;
use crate::families::crossword::params::Params;
use crate::families::crossword::ratio::Ratio;

/// Wrong answers, in units. Some may be out of range, or no mistakes at all.
#[derive(Debug, Default)]
pub(super) struct Slips {
    /// Those that come from a wrong idea of the profile's topic, such as a lost sign.
    pub typical: Vec<i64>,
    /// Those that come from miscalculating.
    pub likely: Vec<i64>,
    pub unlikely: Vec<i64>,
}

impl Slips {
    /// Adds those for the cell at `offset` of an equation that has these `calculations`.
    pub(super) fn add_for_cell(
        &mut self,
        params: &Params,
        level: &Level,
        equation: &Equation,
        calculations: &[Calculation],
        offset: Offset,
    ) {
        let arithmetic = level.arithmetic();
        let role = equation.role_at(offset);
        let calculation = calculations[role.calculation];
        if params.is_natural() {
            self.add_natural(calculation, calculation.part_at(role.place), params.number_step.into());
        } else {
            self.add_for_topic(arithmetic, calculation, role.place, params.number_step.into());
        }
        let evaluation = match arithmetic.evaluation {
            Evaluation::Either => return,
            Evaluation::Precedence => Evaluation::LeftToRight,
            Evaluation::LeftToRight => Evaluation::Precedence,
        };
        let numbers = &equation.numbers(level)[..equation.spots().len()];
        let in_other_order = Arithmetic { evaluation, ..arithmetic }.only_number(
            equation.operators(),
            numbers,
            usize::from(offset / 2),
        );
        self.typical.extend(in_other_order.map(i64::from));
    }

    /// The tiles to try, the best first.
    pub(super) fn in_order(mut self, rng: &mut Rng) -> Vec<i32> {
        rng.shuffle(&mut self.typical);
        rng.shuffle(&mut self.likely);
        rng.shuffle(&mut self.unlikely);
        let all = self.typical.into_iter().chain(self.likely).chain(self.unlikely);
        all.filter_map(|wrong| i32::try_from(wrong).ok()).collect()
    }

    /// Adds those for `calculation.parts[asked]`.
    pub(super) fn add_natural(&mut self, calculation: Calculation, asked: usize, step: i64) {
        let Self { likely, unlikely, .. } = self;
        let parts @ [one, other, whole] = calculation.parts.map(i64::from);
        let answer = parts[asked];
        let is_whole = asked == 2;
        let is_product = calculation.operator.is_multiplicative();
        let is_small_factor = is_product && !is_whole && answer <= SMALL_FACTOR.into();
        let unit = if is_small_factor { 1 } else { step };
        let off_by = |amount: i64| [answer - amount, answer + amount];
        // Miscounting, or a neighbour in the table.
        likely.extend(off_by(unit));
        unlikely.extend(off_by(2 * unit));
        if answer > 10 * unit {
            likely.extend(off_by(10 * unit));
        }
        // A slip in one of the inner columns of a written method.
        for worth in [100, 1000, 10_000].into_iter().filter(|worth| answer > 10 * worth * unit) {
            likely.extend(off_by(worth * unit));
        }
        if is_product && is_whole {
            likely.extend(off_by(one).into_iter().chain(off_by(other)));
        }
        // A lost carry makes a sum too small, and a forgotten borrow a difference too large.
        likely.extend(
            calculation.carries().map(|worth| answer + i64::from(worth) * if is_whole { -1 } else { 1 }),
        );
        // The wrong operation on the two numbers that are given.
        let given = parts[usize::from(asked == 0)];
        likely.push(match (is_product, is_whole) {
            (false, true) => (one - other).abs(),
            (false, false) => whole + given,
            (true, true) => one + other,
            (true, false) => whole - given,
        });
    }

    /// Adds those for the left operand (0), the right one (1) or the result (2) of a calculation in a topic.
    pub(super) fn add_for_topic(
        &mut self,
        arithmetic: Arithmetic,
        calculation: Calculation,
        place: usize,
        step: i64,
    ) {
        let (left, operator, right) = calculation.task_to_find(place);
        let answer = calculation.numbers()[place];
        let result_of = |left: i32, operator: Operator, right: i32| {
            arithmetic.ratio(left).apply(operator, arithmetic.ratio(right))
        };
        let mut typical = Vec::new();
        if calculation.parts.iter().any(|&part| part < 0) {
            // The sign is lost from the answer, or from a summand.
            typical.push(Some(arithmetic.ratio(-answer)));
            typical.push(result_of(left, operator, -right));
        }
        match arithmetic.notation {
            _ if arithmetic.denominator == 1 => {}
            Notation::Fraction => {
                typical.extend(with_fractions(arithmetic.ratio(left), operator, arithmetic.ratio(right)))
            }
            _ => typical.extend(with_decimals(arithmetic, left, operator, right)),
        }
        let values = |wrong: Option<Ratio>| arithmetic.value(wrong?).map(i64::from);
        self.typical.extend(typical.into_iter().filter_map(values));

        let last_place = step * i64::from((arithmetic.denominator / arithmetic.scale(answer)).max(1));
        let off_by = |amount: i64| [i64::from(answer) - amount, i64::from(answer) + amount];
        self.likely.extend(off_by(last_place));
        self.likely.extend(values(result_of(left, operator.inverse(), right)));
        self.unlikely.extend(off_by(2 * last_place));
        self.unlikely.extend(off_by(step * i64::from(arithmetic.denominator)));
    }
}

fn with_fractions(left: Ratio, operator: Operator, right: Ratio) -> Vec<Option<Ratio>> {
    let Ratio { numerator, denominator } = left;
    match operator {
        // The denominators are added or subtracted too. Or the larger is kept, without extending the other fraction.
        Operator::Plus | Operator::Minus => {
            let sign = if operator == Operator::Plus { 1 } else { -1 };
            let numerator = numerator + sign * right.numerator;
            vec![
                Ratio::new(numerator, (denominator + sign * right.denominator).abs()),
                Ratio::new(numerator, denominator.max(right.denominator)),
            ]
        }
        // A common denominator is kept as in a sum, or the fractions are multiplied crosswise.
        Operator::Times => vec![
            Ratio::new(numerator * right.numerator, denominator).filter(|_| denominator == right.denominator),
            left.apply(Operator::Divide, right),
        ],
        // No reciprocal is taken, or that of the wrong fraction.
        Operator::Divide => vec![left.apply(Operator::Times, right), right.apply(Operator::Divide, left)],
    }
}

fn with_decimals(arithmetic: Arithmetic, left: i32, operator: Operator, right: i32) -> Vec<Option<Ratio>> {
    let shifted = |number: Ratio, by: Operator| number.apply(by, Ratio::whole(10));
    let [left_number, right_number] = [left, right].map(|value| arithmetic.ratio(value));
    let Some(answer) = left_number.apply(operator, right_number) else { return Vec::new() };
    if operator.is_multiplicative() {
        return vec![shifted(answer, Operator::Times), shifted(answer, Operator::Divide)];
    }
    // A carry across the point is lost.
    let mut slips = vec![answer.apply(operator.inverse(), Ratio::whole(1))];
    // The digits after the points are lined up at their right ends, so that 1.5 + 1.25 gives 2.30.
    let short_one = |value: i32, other: i32| {
        let tail = if arithmetic.scale(value) < arithmetic.scale(other) {
            value % arithmetic.denominator
        } else {
            0
        };
        arithmetic
            .ratio(value - tail)
            .apply(Operator::Plus, shifted(arithmetic.ratio(tail), Operator::Divide)?)
    };
    if arithmetic.notation == Notation::Decimal
        && let (Some(left), Some(right)) = (short_one(left, right), short_one(right, left))
    {
        slips.push(left.apply(operator, right));
    }
    slips
}
