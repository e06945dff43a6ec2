//! One `--vary KEY=V1,V2,...`.

use std::str::FromStr;

use crate::base::error::{Error, Result};
use crate::base::names;

/// A key of the profile and the values to try, as typed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Variation {
    /// In snake_case.
    pub(super) key: String,
    pub(super) values: Vec<String>,
}

impl FromStr for Variation {
    type Err = Error;

    fn from_str(argument: &str) -> Result<Self> {
        let (key, values) = argument.split_once('=').ok_or_else(|| Error::input("expected KEY=V1,V2,..."))?;
        let values: Vec<_> = split(values)?.into_iter().map(|value| value.trim().to_owned()).collect();
        if let Some(at) = values.iter().position(String::is_empty) {
            return Err(Error::input(format!("value {} is empty", at + 1)));
        }
        Ok(Self { key: names::snake_case(key.trim()), values })
    }
}

/// Splits at commas outside brackets and TOML's quotes.
fn split(text: &str) -> Result<Vec<&str>> {
    let (mut values, mut start, mut open) = (Vec::new(), 0, Vec::new());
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
    open.last().map_or(Ok(values), |mark| Err(Error::input(format!("a `{mark}` is never closed"))))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn commas_in_brackets_and_quotes_do_not_split() {
        let cases: [(&str, &[&str]); 5] = [
            ("maxValue = 6, 10,11", &["6", "10", "11"]),
            (r#"max_value=["+"],["+", "]"]"#, &[r#"["+"]"#, r#"["+", "]"]"#]),
            ("max_value={ a = [1, 2], b = 3 },4", &["{ a = [1, 2], b = 3 }", "4"]),
            (r#"max_value="a\",b", 'c,\',d"#, &[r#""a\",b""#, r"'c,\'", "d"]),
            ("max_value=tom's.map,a=ö.map", &["tom's.map", "a=ö.map"]),
        ];
        for (argument, values) in cases {
            let variation: Variation = argument.parse().unwrap();
            assert_eq!(variation.key, "max_value");
            assert_eq!(variation.values, values);
        }
    }

    #[test]
    fn faults_are_named() {
        let cases = [
            ("a", "expected KEY="),
            ("a=", "value 1 is empty"),
            ("a=1,,2", "value 2 is empty"),
            ("a=[1,2", "`[` is never closed"),
        ];
        for (argument, cause) in cases {
            assert!(argument.parse::<Variation>().unwrap_err().to_string().contains(cause), "{argument}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn splitting_loses_nothing(text in r#"(\["\+","-"\]|\{a=1\}|12|,|[\[\]{}"'\\ö ]){0,8}"#) {
            if let Ok(values) = split(&text) {
                prop_assert_eq!(values.join(","), text.as_str());
            }
        }
    }
}
