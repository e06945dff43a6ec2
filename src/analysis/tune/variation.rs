//! A key of a profile, and the values to try for it.

use std::str::FromStr;

use crate::base::error::{Error, Result};
use crate::base::names;

/// A key of a profile's `[params]`, and the values to try for it. It parses from `KEY=V1,V2,...`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Variation {
    /// In snake_case.
    pub(super) key: String,
    pub(super) values: Vec<String>,
}

impl Variation {
    /// Each value is written as in `--set KEY=VALUE`: TOML, or a bare word.
    pub fn new(key: &str, values: impl IntoIterator<Item = impl ToString>) -> Self {
        let values = values.into_iter().map(|value| value.to_string()).collect();
        Self { key: names::snake_case(key.trim()), values }
    }
}

impl FromStr for Variation {
    type Err = Error;

    fn from_str(argument: &str) -> Result<Self> {
        let (key, values) = argument.split_once('=').ok_or_else(|| Error::input("expected KEY=V1,V2,..."))?;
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
