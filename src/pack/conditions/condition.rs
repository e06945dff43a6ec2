//! A condition on one level.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::comparison::{Compared, Comparison, check_length};
use crate::base::error::{Error, Result};
use crate::base::names;

/// A condition on one level. It parses from and displays as text such as `blanks <= 9`.
///
/// Whether the column exists is checked once the condition meets a profile.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Condition {
    column: String,
    comparison: Comparison,
    number: f64,
}

impl Condition {
    /// The name of the [`Column`](super::Column) that it is about.
    pub fn column(&self) -> &str {
        &self.column
    }

    /// Its sign.
    pub fn comparison(&self) -> Comparison {
        self.comparison
    }

    /// The number after its sign.
    pub fn number(&self) -> f64 {
        self.number
    }

    /// Whether a level with this value in the column meets it.
    pub fn holds(&self, value: f64) -> bool {
        self.comparison.holds(value, self.number)
    }
}

/// The name of a column in snake_case, however it was typed.
pub(super) fn parse_column(text: &str) -> Result<String> {
    let name = text.trim();
    if !name.is_empty() && name.chars().all(|letter| letter.is_alphanumeric() || "_-".contains(letter)) {
        Ok(names::snake_case(name))
    } else {
        Err(Error::input(format!("expected the name of one column, such as `score`, and not `{name}`")))
    }
}

impl FromStr for Condition {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let Compared { subject, comparison, number } = Compared::parse(text, "score <= 20")?;
        if subject.contains('(') {
            return Err(Error::input(format!(
                "`{subject}` is a figure of a whole pack, but this condition is about each level"
            )));
        }
        let condition = Self { column: parse_column(subject)?, comparison, number };
        check_length(&condition.to_string())?;
        Ok(condition)
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.column, self.comparison, self.number)
    }
}

impl TryFrom<String> for Condition {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

impl From<Condition> for String {
    fn from(condition: Condition) -> Self {
        condition.to_string()
    }
}
