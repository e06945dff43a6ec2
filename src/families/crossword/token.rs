//! Reads the cells of a task or a grid as people type them.

use std::ops::Range;

use super::operator::Operator;
use crate::puzzle::Flaw;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Token {
    Block,
    Number(u32),
    Sign(Operator),
    Equals,
    /// A blank without its answer. Only its place in the equation tells whether it takes a number or a sign.
    Blank,
    /// A blank with its answer in brackets, such as `[12]`.
    SolvedNumber(u32),
    SolvedSign(Operator),
}

/// The cells in a line of text, each with the columns that it takes up.
pub(super) fn tokens(line: &str) -> Result<Vec<(Range<usize>, Token)>, Flaw> {
    let chars = Vec::from_iter(line.chars());
    let mut found = Vec::new();
    let mut at = 0;
    while let Some(&first) = chars.get(at) {
        let rest = &chars[at..];
        let run = |belongs: fn(&char) -> bool| rest.iter().take_while(|&next| belongs(next)).count();
        let len = match first {
            '[' | '(' => {
                rest.iter().position(|next| matches!(next, ']' | ')')).map_or(rest.len(), |end| end + 1)
            }
            '0'..='9' => number_len(rest),
            '_' => run(|&next| next == '_'),
            _ => run(|next| next.is_alphabetic()).max(1),
        };
        if !first.is_whitespace() {
            found.push((at..at + len, token(&String::from_iter(&rest[..len]))?));
        }
        at += len;
    }
    Ok(found)
}

/// How many characters the number at the start has: its digits, and the separators between them.
fn number_len(chars: &[char]) -> usize {
    let belongs = |at: usize| {
        chars[at].is_ascii_digit()
            || (is_separator(chars[at]) && chars.get(at + 1).is_some_and(char::is_ascii_digit))
    };
    (0..chars.len()).take_while(|&at| belongs(at)).count()
}

fn is_separator(sign: char) -> bool {
    matches!(sign, '.' | ',' | '\'' | '’' | '\u{a0}' | '\u{202f}')
}

/// Reads one cell.
pub(super) fn token(text: &str) -> Result<Token, Flaw> {
    let text = text.trim();
    let sign = |text: &str| text.parse().ok().and_then(Operator::from_typed);
    let inner = text.strip_prefix(['[', '(']).and_then(|text| text.strip_suffix([']', ')'])).map(str::trim);
    let found = match (text, inner) {
        ("" | "." | "#" | "■" | "█", _) => Some(Token::Block),
        ("=", _) => Some(Token::Equals),
        ("?" | "□" | "☐" | "▢" | "○" | "◯" | "o", _) | (_, Some("" | "?" | "_")) => {
            Some(Token::Blank)
        }
        _ if text.chars().all(|next| next == '_') => Some(Token::Blank),
        // The letter that `show` gives a blank.
        (_, Some(label)) if label.len() <= 2 && label.bytes().all(|next| next.is_ascii_uppercase()) => {
            Some(Token::Blank)
        }
        (_, Some(answer)) => number(answer).map(Token::SolvedNumber).or(sign(answer).map(Token::SolvedSign)),
        (_, None) => number(text).map(Token::Number).or(sign(text).map(Token::Sign)),
    };
    found.ok_or_else(|| Flaw::broken(format_args!("`{text:.20}` is no whole number, sign or blank")))
}

/// Takes `1.000` and `1,000` for a thousand, and `6.0` or `6,00` for six, as spreadsheets write them.
pub(super) fn number(text: &str) -> Option<u32> {
    let mut groups = Vec::from_iter(text.split(|sign| sign == ' ' || is_separator(sign)));
    // A last group of one or two zeros is taken for decimal places.
    groups.pop_if(|last| matches!(*last, "0" | "00") && text.len() > last.len() && !text.contains(' '));
    let (first, thousands) = groups.split_first()?;
    let is_grouped = thousands.is_empty()
        || ((1..=3).contains(&first.len())
            && !first.starts_with('0')
            && thousands.iter().all(|group| group.len() == 3));
    let digits = groups.concat();
    if is_grouped && digits.bytes().all(|digit| digit.is_ascii_digit()) { digits.parse().ok() } else { None }
}
