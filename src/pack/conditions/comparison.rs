//! The sign and the number with which every condition ends.

use std::fmt;

use crate::base::error::{Error, Result};
use crate::base::typed;

/// The most characters in one condition.
const MAX_LENGTH: usize = 200;
/// The characters of which signs are made. Word processors turn `<=` into `≤`.
const SIGN_LETTERS: [char; 7] = ['<', '>', '=', '!', '≤', '≥', '≠'];

/// How a value is compared with a number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Comparison {
    /// `<`
    Less,
    /// `<=`
    AtMost,
    /// `=`
    Equal,
    /// `!=`
    NotEqual,
    /// `>=`
    AtLeast,
    /// `>`
    Greater,
}

impl Comparison {
    /// Whether `value` compares with `number` in this way, exactly.
    pub fn holds(self, value: f64, number: f64) -> bool {
        match self {
            Self::Less => value < number,
            Self::AtMost => value <= number,
            Self::Equal => value == number,
            Self::NotEqual => value != number,
            Self::AtLeast => value >= number,
            Self::Greater => value > number,
        }
    }

    fn parse(sign: &str) -> Result<Self> {
        match sign {
            "<" => Ok(Self::Less),
            "<=" | "≤" => Ok(Self::AtMost),
            "=" | "==" => Ok(Self::Equal),
            "!=" | "≠" => Ok(Self::NotEqual),
            ">=" | "≥" => Ok(Self::AtLeast),
            ">" => Ok(Self::Greater),
            _ => Err(Error::input(format!("`{sign}` is no sign; the signs are < <= = != >= >"))),
        }
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Less => "<",
            Self::AtMost => "<=",
            Self::Equal => "=",
            Self::NotEqual => "!=",
            Self::AtLeast => ">=",
            Self::Greater => ">",
        })
    }
}

/// A condition cut into its three parts.
pub(super) struct Compared<'a> {
    /// What stands before the sign.
    pub subject: &'a str,
    pub comparison: Comparison,
    pub number: f64,
}

impl<'a> Compared<'a> {
    /// Cuts `text` at its first sign outside brackets. `example` is a correct condition, for messages.
    pub(super) fn parse(text: &'a str, example: &str) -> Result<Self> {
        check_length(text)?;
        let Some(start) = first_sign(text) else {
            return Err(Error::input(format!(
                "expected a name, a sign and a number, such as `{example}`; in a shell, put all three in quotes"
            )));
        };
        let (subject, from_sign) = text.split_at(start);
        let number = from_sign.trim_start_matches(|letter| is_sign(letter) || char::is_whitespace(letter));
        let sign = from_sign[..from_sign.len() - number.len()].trim_end();
        if number.contains(is_sign) {
            return Err(Error::input(
                "this compares more than once; give each comparison as a condition of its own",
            ));
        }
        let subject = subject.trim();
        if !subject.starts_with(char::is_alphabetic) {
            return Err(Error::input(format!("a condition starts with a name, as `{example}` does")));
        }
        Ok(Self { subject, comparison: Comparison::parse(sign)?, number: parse_number(number.trim_end())? })
    }
}

/// Refuses a text that is too long. Call it on a condition's printed form too, which packs store, and which may be longer.
pub(super) fn check_length(text: &str) -> Result<()> {
    if text.chars().nth(MAX_LENGTH).is_some() {
        return Err(Error::input(format!("a condition has at most {MAX_LENGTH} characters")));
    }
    Ok(())
}

fn is_sign(letter: char) -> bool {
    SIGN_LETTERS.contains(&letter)
}

fn first_sign(text: &str) -> Option<usize> {
    let mut open_brackets = 0_u32;
    for (at, letter) in text.char_indices() {
        match letter {
            '(' => open_brackets += 1,
            ')' => open_brackets = open_brackets.saturating_sub(1),
            _ if open_brackets == 0 && is_sign(letter) => return Some(at),
            _ => {}
        }
    }
    None
}

fn parse_number(text: &str) -> Result<f64> {
    let cause = match text.replace('−', "-").parse::<f64>() {
        Ok(number) if may_be_grouped(text) => {
            format!("`{text}` could mean {number} or {}; write one of those", text.replace('.', ""))
        }
        // An exponent such as `1e300` would print as more digits than a condition may have.
        Ok(_) if text.contains(char::is_alphabetic) => {
            format!("`{text}` is no plain number; write it in digits")
        }
        // Adding 0 turns -0 into 0, so that both print alike.
        Ok(number) => return Ok(number + 0.0),
        _ if text.is_empty() => "a number must follow the sign".to_owned(),
        _ if typed::is_number_with_comma(text) => {
            format!("`{text}` has a comma; write decimals with a point, and thousands without a separator")
        }
        _ if text.ends_with('%') => {
            format!("`{text}` is a percentage; write a share from 0 to 1, such as 0.9")
        }
        _ => format!("a number must follow the sign, and `{text}` is none"),
    };
    Err(Error::input(cause))
}

/// Whether the point may separate thousands, as in a German `2.500`. As a decimal, it would not need its last 0.
fn may_be_grouped(text: &str) -> bool {
    let Some((whole, rest)) = text.split_once('.') else { return false };
    let is_first_group = whole.parse::<u32>().is_ok_and(|whole| (1..1000).contains(&whole));
    is_first_group && rest.len() == 3 && rest.ends_with('0')
}
