//! The heading of a sheet, for the display names of the built-in profiles.

use super::arithmetic::{Evaluation, Notation};
use super::params::Params;
use crate::base::language::{Key, Language, key, say};
use crate::base::score::Score;

/// What a built-in display name speaks of.
#[derive(Clone, Copy)]
enum Subject {
    Year(u8),
    PassingTens,
    TimesTables,
    OneTable,
    LargeTables,
    WholeTens,
    FirstNumbers,
    WrittenMethods,
    /// A school year that has more than natural numbers.
    LaterYear(u8),
    /// Whatever kind of numbers the parameters have.
    OtherNumbers,
    Order,
    /// With the heading of its grade.
    Logic(Key),
}

const DISPLAY_NAMES: [(&str, Subject); 26] = [
    ("Klasse 1 – bis 20", Subject::Year(1)),
    ("Klasse 2 – bis 100", Subject::Year(2)),
    ("Klasse 3 – bis 1000", Subject::Year(3)),
    ("Klasse 4 – bis 10 000", Subject::Year(4)),
    ("Year 1 – up to 20", Subject::Year(1)),
    ("Year 2 – up to 100", Subject::Year(2)),
    ("Year 3 – up to 1,000", Subject::Year(3)),
    ("Year 4 – up to 10,000", Subject::Year(4)),
    ("Zehnerübergang – bis 20", Subject::PassingTens),
    ("Einmaleins", Subject::TimesTables),
    ("Zehnerzahlen – bis 100", Subject::WholeTens),
    ("Erste Zahlen – bis 10", Subject::FirstNumbers),
    ("Eine Reihe", Subject::OneTable),
    ("Einmaleins bis 12 · 12", Subject::LargeTables),
    ("Schriftlich rechnen – bis 1 000 000", Subject::WrittenMethods),
    ("Klasse 5 – Negative Zahlen", Subject::LaterYear(5)),
    ("Klasse 6 – Brüche", Subject::LaterYear(6)),
    ("Negative Zahlen", Subject::OtherNumbers),
    ("Dezimalzahlen", Subject::OtherNumbers),
    ("Rechnen mit Geld", Subject::OtherNumbers),
    ("Brüche", Subject::OtherNumbers),
    ("Punkt vor Strich", Subject::Order),
    ("Rechenlogik – leicht", Subject::Logic(key!("crossword.heading.logic_easy"))),
    ("Rechenlogik – mittel", Subject::Logic(key!("crossword.heading.logic_medium"))),
    ("Rechenlogik – schwer", Subject::Logic(key!("crossword.heading.logic_hard"))),
    ("Rechenlogik – Experte", Subject::Logic(key!("crossword.heading.logic_expert"))),
];

/// The heading for a built-in display name. It states the range of the parameters, and names the topic only
/// if the parameters still practise it, since they may have been overridden.
pub(super) fn heading(params: &Params, display_name: &str, language: Language) -> Option<String> {
    let &(_, topic) = DISPLAY_NAMES.iter().find(|&&(name, _)| name == display_name)?;
    let has_only =
        |is_product| params.allowed_operators.iter().all(|sign| sign.is_multiplicative() == is_product);
    let largest = language.grouped(params.max_value);
    let numbers = kind_of_numbers(params).map(|heading| language.text(heading));
    Some(match topic {
        Subject::Year(year) | Subject::LaterYear(year) if let Some(numbers) = numbers => {
            say!(language, "crossword.heading.year_with_numbers", year, numbers)
        }
        Subject::Order if params.evaluation == Evaluation::Precedence => {
            say!(language, "crossword.heading.precedence")
        }
        Subject::Order if params.evaluation == Evaluation::LeftToRight => {
            say!(language, "crossword.heading.left_to_right")
        }
        Subject::Logic(heading) if params.logic_percent >= 50 => say!(language, heading),
        _ if let Some(numbers) = numbers => numbers.to_owned(),
        Subject::Year(year) | Subject::LaterYear(year) => {
            say!(language, "crossword.heading.year", year, largest)
        }
        Subject::PassingTens if params.min_carry_percent >= 50 && !has_only(true) => {
            say!(language, "crossword.heading.passing_tens", largest)
        }
        Subject::WholeTens if params.number_step.is_multiple_of(10) => {
            say!(language, "crossword.heading.whole_tens", largest)
        }
        Subject::FirstNumbers if params.max_value <= 20 => {
            say!(language, "crossword.heading.first_numbers", largest)
        }
        Subject::WrittenMethods if params.max_value >= 1000 => {
            say!(language, "crossword.heading.written_methods", largest)
        }
        Subject::OneTable if params.min_products > 0 && (1..=5).contains(&params.times_tables.len()) => {
            say!(
                language,
                "crossword.heading.some_times_tables",
                tables = language.all_of(&params.times_tables)
            )
        }
        Subject::LargeTables
            if has_only(true) && params.times_tables.is_empty() && params.max_factors() == (12, 12) =>
        {
            say!(language, "crossword.heading.times_tables_to_12")
        }
        Subject::TimesTables | Subject::LargeTables if has_only(true) && params.max_factors().1 <= 20 => {
            match params.times_tables.len() {
                1..=5 => say!(
                    language,
                    "crossword.heading.some_times_tables",
                    tables = language.all_of(&params.times_tables)
                ),
                _ => say!(language, "crossword.heading.times_tables"),
            }
        }
        _ => say!(language, "crossword.heading.general", largest),
    })
}

/// The grade of a puzzle for grown-ups. The limits lie between the bands of the four built-in profiles. A score for a
/// school year has no grade of its own, since what is hard depends on the year.
pub(super) fn grade(params: &Params, score: Score) -> Option<Key> {
    (params.logic_percent == 100).then(|| match score.as_f64() {
        ..22.0 => key!("grade.easy"),
        ..45.0 => key!("grade.medium"),
        ..90.0 => key!("grade.hard"),
        _ => key!("grade.expert"),
    })
}

/// The heading for the profile's numbers, unless they are natural.
fn kind_of_numbers(params: &Params) -> Option<Key> {
    let arithmetic = params.arithmetic();
    match arithmetic.notation {
        Notation::Money => Some(key!("crossword.heading.money")),
        Notation::Fraction => Some(key!("crossword.heading.fractions")),
        Notation::Decimal if arithmetic.denominator > 1 => Some(key!("crossword.heading.decimals")),
        Notation::Decimal => (params.min_value < 0).then_some(key!("crossword.heading.negative_numbers")),
    }
}
