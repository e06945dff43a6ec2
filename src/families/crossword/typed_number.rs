//! Reads one number as people type it: `1.000`, `-3`, `2,5`, `3/4`, `1½` or `2,50 €`.
//!
//! Some spellings have two meanings. `1,250` is a thousand and more or a decimal, and `12/4` is a fraction or a
//! division. The other numbers of the same level decide that, through its [`Spelling`].

use super::arithmetic::{Arithmetic, Evaluation, MAX_DENOMINATOR, Notation};
use super::numbering::{Currency, Numbering};
use super::operator::Operator;
use super::ratio::Ratio;
use crate::puzzle::Flaw;

/// The currencies that a typed level may have. A longer sign stands before one that it starts with.
pub(super) const CURRENCIES: [&str; 12] =
    ["€", "$", "£", "¥", "₹", "CHF", "EUR", "USD", "GBP", "Fr.", "zł", "kr"];
const FRACTION_BARS: [char; 2] = ['/', '⁄'];
const FRACTION_SIGNS: [(char, i128, i128); 18] = [
    ('½', 1, 2),
    ('⅓', 1, 3),
    ('⅔', 2, 3),
    ('¼', 1, 4),
    ('¾', 3, 4),
    ('⅕', 1, 5),
    ('⅖', 2, 5),
    ('⅗', 3, 5),
    ('⅘', 4, 5),
    ('⅙', 1, 6),
    ('⅚', 5, 6),
    ('⅐', 1, 7),
    ('⅛', 1, 8),
    ('⅜', 3, 8),
    ('⅝', 5, 8),
    ('⅞', 7, 8),
    ('⅑', 1, 9),
    ('⅒', 1, 10),
];
/// No number within the limits has more digits, and two such numbers multiply without overflow.
const MAX_DIGITS: usize = 18;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct TypedNumber {
    pub value: Ratio,
    pub is_fraction: bool,
    pub currency: Option<Currency>,
}

/// How the numbers of one level are typed.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Spelling {
    /// The `.` or `,` of a number that can only be a decimal. Without one, both separate groups of digits.
    pub decimal_sign: Option<char>,
    /// Whether some number has a comma, as a decimal sign or between groups.
    pub has_commas: bool,
    /// Whether a `/` between two digits is a fraction bar. It is if some such division would not come out even.
    pub has_fractions: bool,
    pub is_currency_first: bool,
}

impl Spelling {
    pub(super) fn of<'a>(texts: impl IntoIterator<Item = &'a str>) -> Self {
        let mut spelling = Self::default();
        let mut is_currency_first = None;
        for text in texts {
            let decimal_sign = |run: &str| {
                run.chars().rfind(|next| matches!(next, '.' | ',')).filter(|_| whole(run).is_none())
            };
            spelling.decimal_sign =
                spelling.decimal_sign.or_else(|| runs_of_digits(text).find_map(decimal_sign));
            spelling.has_commas |= runs_of_digits(text).any(|run| run.contains(','));
            spelling.has_fractions |= text.contains(|next| next == '⁄' || fraction_sign(next).is_some())
                || text.split(|next: char| !next.is_ascii_digit() && next != '/').any(is_uneven_division);
            let first_currency = CURRENCIES.iter().filter_map(|sign| text.find(sign)).min();
            is_currency_first = is_currency_first.or(first_currency.map(|at| {
                let before = text[..at].strip_suffix(char::is_whitespace).unwrap_or(&text[..at]);
                !before.ends_with(|last: char| last.is_ascii_digit() || "_?□]".contains(last))
            }));
        }
        Self { is_currency_first: is_currency_first.unwrap_or(false), ..spelling }
    }

    /// A number such as `1.125` and its separator, if nothing in these texts shows what that separator means. A
    /// plain decimal would show it, and so would a number that is surely whole, such as `2.000` or `1.250.500`.
    pub(super) fn doubtful_number<'a>(
        self,
        texts: impl IntoIterator<Item = &'a str>,
    ) -> Option<(&'a str, char)> {
        if self.decimal_sign.is_some() {
            return None;
        }
        let with_separator = |run: &'a str| Some((run, run.chars().find(|next| matches!(next, '.' | ','))?));
        let runs = texts.into_iter().flat_map(runs_of_digits);
        let large = Vec::from_iter(runs.filter(|run| grouped(run).is_some()).filter_map(with_separator));
        let shows_groups =
            |&(run, sign): &(&str, char)| run.ends_with("000") || run.matches(sign).count() > 1;
        if large.iter().any(shows_groups) { None } else { large.first().copied() }
    }

    /// `None` if the text is no number.
    pub(super) fn read(self, text: &str) -> Result<Option<TypedNumber>, Flaw> {
        let is_minus = |sign: char| Operator::from_typed(sign) == Some(Operator::Minus);
        let unsigned = text.strip_prefix(is_minus).unwrap_or(text);
        let (signed_amount, currency) = self.without_currency(unsigned);
        // Both `-$5` and `$-5` are written.
        let amount = signed_amount.strip_prefix(is_minus).unwrap_or(signed_amount);
        let sign = match (unsigned.len() < text.len(), amount.len() < signed_amount.len()) {
            (true, true) => return Ok(None),
            (false, false) => 1,
            _ => -1,
        };
        let (size, is_fraction) = match fraction(amount).filter(|_| self.has_fractions) {
            Some((_, 0)) => return Err(Flaw::broken(format_args!("`{text:.20}` has a denominator of zero"))),
            Some(fraction) => (Some(fraction), true),
            None => (self.decimal(amount), false),
        };
        let value = size.and_then(|(numerator, denominator)| Ratio::new(sign * numerator, denominator));
        Ok(value.map(|value| TypedNumber { value, is_fraction, currency }))
    }

    /// Takes the currency off a number or a blank.
    pub(super) fn without_currency(self, text: &str) -> (&str, Option<Currency>) {
        for sign in CURRENCIES {
            let rest = if self.is_currency_first { text.strip_prefix(sign) } else { text.strip_suffix(sign) };
            if let Some(rest) = rest {
                return (rest.trim(), Currency::new(sign).ok());
            }
        }
        (text, None)
    }

    /// Its numerator and denominator.
    fn decimal(self, text: &str) -> Option<(i128, i128)> {
        let Some((before, places)) = self.decimal_sign.and_then(|sign| text.split_once(sign)) else {
            return Some((whole(text)?, 1));
        };
        let denominator = 10_i128.checked_pow(places.len().try_into().ok()?)?;
        Some((grouped(before)?.checked_mul(denominator)? + digits(places)?, denominator))
    }
}

/// The parts of a text that have only digits, and separators between them.
fn runs_of_digits(text: &str) -> impl Iterator<Item = &str> {
    let runs = text.split(|next: char| !next.is_ascii_digit() && !is_separator(next));
    // Two commas stand around an empty cell of a CSV file.
    runs.flat_map(|run| run.split(",,")).map(|run| run.trim_matches(is_separator))
}

pub(super) fn is_separator(sign: char) -> bool {
    matches!(sign, '.' | ',' | '\'' | '’' | '\u{a0}' | '\u{202f}')
}

/// The numerator and denominator of a sign such as `½`.
pub(super) fn fraction_sign(sign: char) -> Option<(i128, i128)> {
    FRACTION_SIGNS
        .into_iter()
        .find(|known| known.0 == sign)
        .map(|(_, numerator, denominator)| (numerator, denominator))
}

fn is_uneven_division(word: &str) -> bool {
    fraction(word).is_some_and(|(numerator, denominator)| numerator.checked_rem(denominator) != Some(0))
}

/// The numerator and denominator of `3/4`, `¾`, `1 3/4` or `1¾`.
fn fraction(text: &str) -> Option<(i128, i128)> {
    let last = text.chars().next_back()?;
    let (wholes, numerator, denominator) = if let Some((numerator, denominator)) = fraction_sign(last) {
        let before = &text[..text.len() - last.len_utf8()];
        (before.strip_suffix(' ').unwrap_or(before), numerator, denominator)
    } else {
        let (before, denominator) = text.split_once(FRACTION_BARS)?;
        let (wholes, numerator) = before.split_once(' ').unwrap_or(("", before));
        (wholes, digits(numerator)?, digits(denominator)?)
    };
    if wholes.is_empty() {
        return Some((numerator, denominator));
    }
    (numerator < denominator).then_some((digits(wholes)? * denominator + numerator, denominator))
}

/// Takes `6.0` or `6,00` for six, as spreadsheets write it.
fn whole(text: &str) -> Option<i128> {
    let without_zeros = text.rsplit_once(['.', ',']).filter(|(_, places)| matches!(*places, "0" | "00"));
    grouped(without_zeros.map_or(text, |(before, _)| before))
}

/// Takes `1.000`, `1,000` and `1 000` for a thousand.
fn grouped(text: &str) -> Option<i128> {
    let groups = Vec::from_iter(text.split(|sign| sign == ' ' || is_separator(sign)));
    let (first, thousands) = groups.split_first()?;
    let is_grouped = thousands.is_empty()
        || ((1..=3).contains(&first.len())
            && !first.starts_with('0')
            && thousands.iter().all(|group| group.len() == 3));
    digits(&groups.concat()).filter(|_| is_grouped)
}

fn digits(text: &str) -> Option<i128> {
    text.parse().ok().filter(|_| text.len() <= MAX_DIGITS && text.bytes().all(|digit| digit.is_ascii_digit()))
}

/// The numbering that holds all the numbers of one level or task.
pub(super) fn numbering_of(numbers: &[TypedNumber], evaluation: Evaluation) -> Result<Numbering, Flaw> {
    let currency = numbers.iter().find_map(|number| number.currency);
    let broken = || numbers.iter().filter(|number| !number.value.is_whole());
    let has_fractions = broken().any(|number| number.is_fraction);
    if has_fractions && (currency.is_some() || broken().any(|number| !number.is_fraction)) {
        return Err(Flaw::broken(
            "it has fractions beside decimals or money, but a level writes all its numbers in one way",
        ));
    } else if numbers.iter().any(|number| number.currency.is_some() && number.currency != currency) {
        return Err(Flaw::broken("it has more than one currency"));
    }
    let (notation, denominator) = match currency {
        Some(_) => (Notation::Money, if broken().next().is_some() { 100 } else { 1 }),
        None if has_fractions => (Notation::Fraction, 1),
        None => (Notation::Decimal, if broken().next().is_some() { 10 } else { 1 }),
    };
    let widened = broken().try_fold(Arithmetic { denominator, notation, evaluation }, |so_far, number| {
        so_far.widened_for(number.value)
    });
    let arithmetic = widened.ok_or_else(|| match notation {
        Notation::Decimal => {
            Flaw::broken(format_args!("a number has more than {} decimal places", MAX_DENOMINATOR.ilog10()))
        }
        Notation::Money => Flaw::broken("an amount of money has more than 2 decimal places"),
        Notation::Fraction => Flaw::broken(format_args!(
            "its fractions have no common denominator up to the limit of {MAX_DENOMINATOR}"
        )),
    })?;
    let mut numbering = Numbering { arithmetic, currency: currency.unwrap_or_default(), counts: Vec::new() };
    let is_count =
        |number: &&TypedNumber| currency.is_some() && number.currency.is_none() && number.value.is_whole();
    for count in numbers.iter().filter(is_count) {
        if numbers.iter().any(|other| other.value == count.value && other.currency.is_some()) {
            return Err(both_count_and_amount(count.value));
        }
        numbering.add_count(value_of(count.value, arithmetic)?);
    }
    Ok(numbering)
}

pub(super) fn both_count_and_amount(number: Ratio) -> Flaw {
    Flaw::broken(format_args!(
        "it has {} both as a plain count and as an amount of money, which its tiles could not tell apart",
        number.numerator
    ))
}

/// The value of a number, in an arithmetic that was made for it.
pub(super) fn value_of(number: Ratio, arithmetic: Arithmetic) -> Result<i32, Flaw> {
    arithmetic.value(number).ok_or_else(|| arithmetic.beyond_the_limit(number))
}
