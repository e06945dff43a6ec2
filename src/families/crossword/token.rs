//! Reads the cells of a task or a grid as people type them.

use std::ops::Range;

use super::operator::Operator;
use super::typed_number::{CURRENCIES, Spelling, TypedNumber, fraction_sign, is_separator};
use crate::puzzle::Flaw;

/// No number within the limits takes more characters.
const MAX_NUMBER_CHARS: usize = 32;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Token<Number = TypedNumber> {
    Block,
    Number(Number),
    Sign(Operator),
    Equals,
    /// A blank without its answer. Only its place in the equation tells whether it takes a number or a sign.
    Blank,
    /// A blank with its answer in brackets, such as `[12]`.
    SolvedNumber(Number),
    SolvedSign(Operator),
}

impl<Number: Copy> Token<Number> {
    pub(super) fn number(self) -> Option<Number> {
        match self {
            Self::Number(number) | Self::SolvedNumber(number) => Some(number),
            _ => None,
        }
    }

    pub(super) fn try_map<Other>(
        self,
        convert: impl Fn(Number) -> Result<Other, Flaw>,
    ) -> Result<Token<Other>, Flaw> {
        Ok(match self {
            Self::Block => Token::Block,
            Self::Number(number) => Token::Number(convert(number)?),
            Self::Sign(sign) => Token::Sign(sign),
            Self::Equals => Token::Equals,
            Self::Blank => Token::Blank,
            Self::SolvedNumber(number) => Token::SolvedNumber(convert(number)?),
            Self::SolvedSign(sign) => Token::SolvedSign(sign),
        })
    }
}

/// The cells in a line of text, each with the columns that it takes up.
pub(super) fn tokens(line: &str, spelling: Spelling) -> Result<Vec<(Range<usize>, Token)>, Flaw> {
    let chars = Vec::from_iter(line.chars());
    let mut found: Vec<(Range<usize>, Token)> = Vec::new();
    let mut at = 0;
    while let Some(&first) = chars.get(at) {
        if first.is_whitespace() {
            at += 1;
            continue;
        }
        // In `10-6` and `10 -6` the minus is an operator. Two numbers of a row would stand further apart.
        let follows_operand = found.last().is_some_and(|(columns, token)| {
            at - columns.end <= 1 && (token.number().is_some() || *token == Token::Blank)
        });
        let is_operator = follows_operand && Operator::from_typed(first).is_some();
        let len = if is_operator { 1 } else { cell_len(&chars[at..], spelling) };
        found.push((at..at + len, token(&String::from_iter(&chars[at..at + len]), spelling)?));
        at += len;
    }
    Ok(found)
}

/// How many characters the cell at the start has.
pub(super) fn cell_len(chars: &[char], spelling: Spelling) -> usize {
    let run = |belongs: fn(&char) -> bool| chars.iter().take_while(|&next| belongs(next)).count();
    let until =
        |closing: char| chars.iter().position(|&next| next == closing).map_or(chars.len(), |end| end + 1);
    let plain = match chars[0] {
        '[' => until(']'),
        '(' => until(')'),
        '0'..='9' => digits_len(chars),
        '_' => run(|&next| next == '_'),
        _ => run(|next| next.is_alphabetic()).max(1),
    };
    // A sign, a fraction bar or a currency may make the cell longer. The longest that can be read wins.
    let may_belong = |next: &&char| {
        next.is_ascii_digit()
            || is_separator(**next)
            || " /⁄_?□".contains(**next)
            || fraction_sign(**next).is_some()
            || CURRENCIES.iter().any(|sign| sign.contains(**next))
            || Operator::from_typed(**next) == Some(Operator::Minus)
    };
    let longest = plain + chars[plain..].iter().take(MAX_NUMBER_CHARS).take_while(may_belong).count();
    let is_cell = |&len: &usize| {
        let (cell, rest) = chars.split_at(len);
        let splits_digits = cell[len - 1].is_ascii_digit() && digits_len(rest) > 0;
        let joins_numbers = cell.windows(3).any(|three| matches!(three, ['0'..='9', ' ', '0'..='9']))
            && !cell.iter().any(|next| "/⁄".contains(*next));
        if splits_digits
            || joins_numbers
            || cell[len - 1].is_whitespace()
            || cell.windows(2).any(|two| two == [' '; 2])
        {
            return false;
        }
        let text = String::from_iter(cell);
        let (rest, currency) = spelling.without_currency(&text);
        // A faulty number is a cell too, so that its fault is reported.
        !matches!(spelling.read(&text), Ok(None))
            || (currency.is_some() && !rest.is_empty() && token(rest, spelling) == Ok(Token::Blank))
    };
    (plain + 1..=longest).rev().find(is_cell).unwrap_or(plain)
}

/// How many characters the digits at the start have, with the separators between them.
fn digits_len(chars: &[char]) -> usize {
    let belongs = |at: usize| {
        chars[at].is_ascii_digit()
            || (is_separator(chars[at]) && chars.get(at + 1).is_some_and(char::is_ascii_digit))
    };
    (0..chars.len()).take_while(|&at| belongs(at)).count()
}

/// Reads one cell.
pub(super) fn token(text: &str, spelling: Spelling) -> Result<Token, Flaw> {
    let text = text.trim();
    let sign = |text: &str| text.parse().ok().and_then(Operator::from_typed);
    let (bare, currency) = spelling.without_currency(text);
    let found = match (bare, inside_brackets(bare)) {
        ("" | "." | "#" | "■" | "█", _) => currency.is_none().then_some(Token::Block),
        ("=", _) => Some(Token::Equals),
        ("?" | "□" | "☐" | "▢" | "○" | "◯" | "o", _) | (_, Some("" | "?" | "_")) => {
            Some(Token::Blank)
        }
        _ if bare.chars().all(|next| next == '_') => Some(Token::Blank),
        // The letter that `show` gives a blank.
        (_, Some(label)) if label.len() <= 2 && label.bytes().all(|next| next.is_ascii_uppercase()) => {
            Some(Token::Blank)
        }
        _ if let Some(number) = signed_in_brackets(text, spelling)? => Some(Token::Number(number)),
        (_, Some(answer)) => {
            let number = signed_in_brackets(answer, spelling)?.or(spelling.read(answer)?);
            let number =
                number.map(|number| TypedNumber { currency: number.currency.or(currency), ..number });
            number.map(Token::SolvedNumber).or(sign(answer).map(Token::SolvedSign))
        }
        (_, None) => spelling.read(text)?.map(Token::Number).or(sign(text).map(Token::Sign)),
    };
    found.ok_or_else(|| {
        Flaw::broken(format_args!("`{text:.20}` is no number, sign or blank{}", likely_cause(text, spelling)))
    })
}

/// What is probably wrong with a cell that cannot be read, as the end of a message.
fn likely_cause(text: &str, spelling: Spelling) -> &'static str {
    let has_other_sign = |sign| text.contains(if sign == '.' { ',' } else { '.' });
    if text.starts_with('(') && text.contains(['+', 'x', '*', '×', '·', ':', '÷', ' ']) {
        "; brackets around a calculation are not supported"
    } else if text.bytes().all(|digit| digit.is_ascii_digit()) {
        "; it is far too large"
    } else if spelling.decimal_sign.is_some_and(has_other_sign) {
        "; all decimals of a level must have a point, or all a comma"
    } else {
        ""
    }
}

fn inside_brackets(text: &str) -> Option<&str> {
    text.strip_prefix(['[', '(']).and_then(|text| text.strip_suffix([']', ')'])).map(str::trim)
}

/// Schools write an operand as `(-3)` or `(+3)`, so these brackets hold no answer.
fn signed_in_brackets(text: &str, spelling: Spelling) -> Result<Option<TypedNumber>, Flaw> {
    let Some(inner) = inside_brackets(text).filter(|_| text.starts_with('(')) else { return Ok(None) };
    match inner.strip_prefix('+') {
        Some(positive) => spelling.read(positive),
        None => Ok(spelling.read(inner)?.filter(|number| number.value.numerator < 0)),
    }
}
