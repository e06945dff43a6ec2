//! The equations as a player has filled them, and the hint for a wrong entry.

use serde_json::json;

use super::entry_at;
use super::task::Task;
use super::terms::{Term, numbers_and_operators};
use super::words::Writer;
use crate::base::language::{Language, key, say};
use crate::families::crossword::arithmetic::Arithmetic;
use crate::families::crossword::board::{Board, Equation};
use crate::families::crossword::facts::SMALL_FACTOR;
use crate::families::crossword::level::Level;
use crate::families::crossword::numerals::Numerals;
use crate::families::crossword::operator::Operator;
use crate::families::crossword::puzzle::Position;
use crate::puzzle::play::{Entry, Mark, Role, Square, Step};

/// An equation with the player's entries in it.
pub(super) struct Played {
    /// The index of each of its cells in the grid.
    pub indices: Vec<usize>,
    places: Vec<Position>,
    terms: Vec<Term>,
}

impl Played {
    pub(super) fn of(equation: &Equation, level: &Level, cells: &[Square]) -> Self {
        let places =
            Vec::from_iter((0..equation.cells()).map(|offset| Position::of(equation.place(level, offset))));
        let indices = Vec::from_iter(places.iter().map(|place| place.row * level.columns() + place.column));
        let term = |(&index, &place): (&usize, _)| cells[index].value.map_or(Term::Open(place), Term::Filled);
        Self { terms: indices.iter().zip(&places).map(term).collect(), indices, places }
    }

    /// Its numbers and operators, if no cell is open.
    fn complete(&self) -> Option<(Vec<i32>, Vec<Operator>)> {
        let (numbers, operators) = numbers_and_operators(&self.terms);
        Some((numbers.into_iter().collect::<Option<_>>()?, operators.into_iter().collect::<Option<_>>()?))
    }

    /// Whether it is true, or `None` if a cell is open.
    pub(super) fn holds(&self, arithmetic: Arithmetic) -> Option<bool> {
        self.complete().map(|(numbers, operators)| arithmetic.may_hold(&operators, &numbers))
    }

    fn open_cells(&self) -> usize {
        self.terms.iter().filter(|term| matches!(term, Term::Open(_))).count()
    }
}

/// Explains the wrong entry in the cell with the index `wrong`, by the equation that shows it best.
pub(super) fn explain(
    level: &Level,
    board: &Board,
    cells: &[Square],
    wrong: usize,
    language: Language,
) -> Step {
    let arithmetic = level.arithmetic();
    let numerals = Numerals::for_sentences(level, language);
    let played = board.equations.iter().map(|equation| Played::of(equation, level, cells));
    // A false equation shows the mistake at once. One that is true with wrong tiles shows it least.
    let best = played.filter(|equation| equation.indices.contains(&wrong)).min_by_key(|equation| {
        match equation.holds(arithmetic) {
            Some(true) => usize::MAX,
            _ => equation.open_cells(),
        }
    });
    let best = best.expect("every cell of a board lies in an equation");
    let place = (wrong / level.columns(), wrong % level.columns());
    let own = Position::of(place);
    let equations = std::slice::from_ref(&best.terms);
    let writer = Writer { equations, own, numerals, letters: None };
    let equation = writer.equation(0);
    let entry = match cells[wrong].value {
        Some(Entry::Number(number)) => {
            say!(language, "crossword.mistake.number", number = numerals.number(number))
        }
        sign => say!(
            language,
            "crossword.mistake.sign",
            sign = sign.map(|sign| writer.entry(sign)).unwrap_or_default()
        ),
    };
    let (method, reason) = match best.complete() {
        None => (say!(language, "crossword.mistake.try_to_finish"), key!("crossword.mistake.dead_end")),
        Some((numbers, operators)) if arithmetic.may_hold(&operators, &numbers) => {
            (say!(language, "crossword.mistake.look_further"), key!("crossword.mistake.true_but_wrong"))
        }
        Some((numbers, operators)) => {
            let right = entry_at(level, place);
            let method = wrong_unit(cells[wrong].value, right, numerals)
                .unwrap_or_else(|| writer.with_order(check(&numbers, &operators, right, numerals)));
            (method, key!("crossword.mistake.is_false"))
        }
    };
    let nudge = say!(language, "crossword.mistake.look_again", equation);
    let others = best.places.iter().filter(|&&cell| cell != own);
    Step {
        terms: json!({ "equations": equations }),
        focus: best.places.iter().map(|&cell| cell.into()).collect(),
        marks: others.map(|&cell| Mark { target: cell.into(), role: Role::Reason }).collect(),
        ..Step::graded("mistake", nudge, method, say!(language, reason, equation, entry))
    }
}

/// The question for an amount in place of a count, or the reverse. Such an equation cannot even be worked out.
fn wrong_unit(entered: Option<Entry>, right: Option<Entry>, numerals: Numerals) -> Option<String> {
    let (Some(Entry::Number(entered)), Some(Entry::Number(right))) = (entered, right) else { return None };
    match [entered, right].map(|value| numerals.is_amount(value)) {
        [true, false] => Some(say!(numerals.language, "crossword.mistake.needs_count")),
        [false, true] => Some(say!(numerals.language, "crossword.mistake.needs_amount")),
        _ => None,
    }
}

/// How to see that an equation is false, without being told the `right` entry.
///
/// A difference or a quotient is checked by its inverse. With a wrong tile in it, the equation itself might go
/// below zero or leave a remainder.
fn check(numbers: &[i32], operators: &[Operator], right: Option<Entry>, numerals: Numerals) -> String {
    let language = numerals.language;
    let arithmetic = numerals.arithmetic();
    let (&[first, second, result], &[operator]) = (numbers, operators) else {
        let wording = match arithmetic.depends_on_order(operators, numbers) {
            true => key!("crossword.mistake.check_order"),
            false => key!("crossword.mistake.check_long"),
        };
        return say!(language, wording, result = numerals.number(numbers[numbers.len() - 1]));
    };
    let [one, other, whole] = operator.parts_first([first, second, result]);
    let forwards = if operator.is_multiplicative() { Operator::Times } else { Operator::Plus };
    let task = Task { left: one, operator: forwards, right: other };
    // A wrong tile or sign can make a product far larger than any that the player has learnt to work out.
    let is_far_too_large = (i64::from(one) * i64::from(other)).abs()
        > 2 * i64::from(whole).abs() * i64::from(arithmetic.denominator)
        && arithmetic.digits(one).max(arithmetic.digits(other)) > SMALL_FACTOR;
    let whole = numerals.number(whole);
    if operator.is_multiplicative() && is_far_too_large {
        return say!(language, "crossword.mistake.estimate", task = task.written(numerals), whole);
    }
    let secret = match right {
        Some(Entry::Number(number)) => number,
        _ => one,
    };
    let wording = if operator == forwards {
        key!("crossword.mistake.check")
    } else {
        key!("crossword.mistake.check_by_inverse")
    };
    say!(language, wording, task = task.written(numerals), whole, way = task.way(secret, numerals))
}
