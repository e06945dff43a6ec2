//! A key of a profile, and the values to try for it.

use std::str::FromStr;

use crate::base::error::{Error, Result};
use crate::base::names;

/// The most values that are listed for one key.
const MAX_VALUES: usize = 256;
/// No key takes a number beyond this.
const MAX_NUMBER: f64 = 1e9;

/// A key of a profile's `[params]`, and the values to try for it. It parses from `KEY=V1,V2,...` and
/// from `KEY=LOW..HIGH`.
#[derive(Debug, Clone, PartialEq)]
pub struct Variation {
    /// In snake_case.
    pub(super) key: String,
    pub(super) values: Values,
}

// A range with NaN would not equal itself, but nothing accepts such a range.
impl Eq for Variation {}

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Values {
    Listed(Vec<String>),
    Range { low: f64, high: f64 },
}

impl Variation {
    /// Each value is written as in `--set KEY=VALUE`: TOML, or a bare word.
    pub fn new(key: &str, values: impl IntoIterator<Item = impl ToString>) -> Self {
        let values = values.into_iter().map(|value| value.to_string()).collect();
        Self { key: names::snake_case(key.trim()), values: Values::Listed(values) }
    }

    /// The numbers from `low` to `high`. A search may take any of them, and a comparison takes a few round ones.
    pub fn range(key: &str, low: f64, high: f64) -> Self {
        Self { key: names::snake_case(key.trim()), values: Values::Range { low, high } }
    }

    pub(super) fn check(&self) -> Result<()> {
        let fault = match &self.values {
            Values::Listed(values) if values.is_empty() => "has no value to try".to_owned(),
            Values::Listed(values) if values.len() > MAX_VALUES => {
                format!("has {} values, and the limit is {MAX_VALUES}", values.len())
            }
            Values::Range { low, high } if !(low.abs() <= MAX_NUMBER && high.abs() <= MAX_NUMBER) => {
                format!("has a range that goes beyond {MAX_NUMBER}")
            }
            Values::Range { low, high } if low > high => {
                format!("has a range that runs backwards; write {high}..{low}")
            }
            _ => return Ok(()),
        };
        Err(Error::input(format!("`{}` {fault}", self.key)))
    }
}

impl FromStr for Variation {
    type Err = Error;

    fn from_str(argument: &str) -> Result<Self> {
        let expected = || Error::input("expected KEY=V1,V2,... or KEY=LOW..HIGH");
        let (key, values) = argument.split_once('=').ok_or_else(expected)?;
        if let Some((low, high)) = values.split_once("..") {
            match (low.trim().parse(), high.trim().parse()) {
                (Ok(low), Ok(high)) if !values.contains("...") => return Ok(Self::range(key, low, high)),
                // Two points also stand in a path such as `../layouts/ship.txt`.
                _ if values.contains(char::is_alphabetic) => {}
                _ => return Err(Error::input("a range is two numbers with `..` between them, as in 10..50")),
            }
        }
        let values: Vec<&str> = split(values)?.into_iter().map(str::trim).collect();
        if let Some(at) = values.iter().position(|value| value.is_empty()) {
            return Err(Error::input(format!("value {} is empty", at + 1)));
        }
        Ok(Self::new(key, values))
    }
}

/// Splits at commas outside brackets and TOML's quotes.
pub(super) fn split(text: &str) -> Result<Vec<&str>> {
    let mut values = Vec::new();
    let mut start = 0;
    // The brackets and quotes that are not closed yet.
    let mut open = Vec::new();
    let mut letters = text.char_indices();
    while let Some((at, letter)) = letters.next() {
        match (open.last(), letter) {
            (Some('"'), '\\') => _ = letters.next(),
            (Some('"'), '"') | (Some('\''), '\'') | (Some('['), ']') | (Some('{'), '}') => _ = open.pop(),
            (Some('"' | '\''), _) => {}
            // Within a bare word, such as a file name, a quote is just a letter.
            (None, '"' | '\'') if !text[start..at].trim_start().is_empty() => {}
            (_, '"' | '\'' | '[' | '{') => open.push(letter),
            (None, ',') => {
                values.push(&text[start..at]);
                start = at + 1;
            }
            _ => {}
        }
    }
    values.push(&text[start..]);
    match open.last() {
        Some(mark) => Err(Error::input(format!("a `{mark}` is never closed"))),
        None => Ok(values),
    }
}
