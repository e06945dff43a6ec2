//! The values of the keys that take a word, or either a word or a number.

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// `repeat_facts`: whether a fact may stand twice in a level.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Value", into = "Value")]
pub(super) enum Repeats {
    Yes,
    No,
    /// Only where the profile allows too few different facts. `Facts::needed_before_repeat` has the rule.
    IfFew,
}

impl From<Repeats> for Value {
    fn from(repeats: Repeats) -> Self {
        match repeats {
            Repeats::Yes => true.into(),
            Repeats::No => false.into(),
            Repeats::IfFew => "if_few".into(),
        }
    }
}

impl TryFrom<Value> for Repeats {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        match value {
            Value::Bool(true) => Ok(Self::Yes),
            Value::Bool(false) => Ok(Self::No),
            Value::String(word) if word == "if_few" => Ok(Self::IfFew),
            _ => Err(r#"expected true, false or "if_few""#),
        }
    }
}

/// `max_divisor`: the limit on divisors.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Value", into = "Value")]
pub(super) enum Divisor {
    /// Only the limits on factors apply.
    Any,
    UpTo(u32),
    /// `max_smaller_factor`, or the largest of the `times_tables` if that is larger. Unlike a number, it
    /// follows an override of those keys.
    SmallerFactor,
}

impl From<Divisor> for Value {
    fn from(divisor: Divisor) -> Self {
        match divisor {
            Divisor::Any => "any".into(),
            Divisor::UpTo(largest) => largest.into(),
            Divisor::SmallerFactor => "smaller_factor".into(),
        }
    }
}

impl TryFrom<Value> for Divisor {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        match value.as_str() {
            Some("any") => Ok(Self::Any),
            Some("smaller_factor") => Ok(Self::SmallerFactor),
            _ => {
                let largest = value.as_u64().and_then(|number| number.try_into().ok());
                largest
                    .map(Self::UpTo)
                    .ok_or(r#"expected a whole number from 1 to 1000000, "smaller_factor" or "any""#)
            }
        }
    }
}

/// `carries`: whether a column of a sum or difference may carry or borrow.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Carries {
    #[default]
    Any,
    None,
}
