//! A condition on many levels together.

use std::fmt;
use std::str::FromStr;

use super::comparison::{Compared, Comparison, check_length};
use super::condition::{Condition, parse_column};
use crate::base::error::{Error, Result, suggestion};
use crate::base::names;

/// A figure equals a number if it is within this share of it, because no sample hits a number exactly.
pub(crate) const EQUAL_WITHIN: f64 = 0.03;
/// Keeps a value that lies exactly at the edge from failing through rounding.
const ROUNDING: f64 = 1e-9;

/// A condition on a whole pack or sample. It parses from and displays as text such as `median(score) <= 20`.
#[derive(Debug, Clone, PartialEq)]
pub struct Expectation {
    figure: Figure,
    comparison: Comparison,
    number: f64,
}

impl Expectation {
    /// What it is about.
    pub fn figure(&self) -> &Figure {
        &self.figure
    }

    /// Its sign.
    pub fn comparison(&self) -> Comparison {
        self.comparison
    }

    /// The number after its sign.
    pub fn number(&self) -> f64 {
        self.number
    }

    /// Whether this value of the figure meets it. Here `=` means within 3% of the number, and `!=` the opposite.
    pub fn holds(&self, value: f64) -> bool {
        let is_near = (value - self.number).abs() <= (EQUAL_WITHIN + ROUNDING) * self.number.abs();
        match self.comparison {
            Comparison::Equal => is_near,
            Comparison::NotEqual => !is_near,
            exact => exact.holds(value, self.number),
        }
    }
}

impl FromStr for Expectation {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let Compared { subject, comparison, number } = Compared::parse(text, "median(score) <= 20")?;
        let figure: Figure = subject.parse()?;
        let is_share = !matches!(figure, Figure::Of(..));
        if is_share && !(0.0..=1.0).contains(&number) {
            return Err(Error::input(format!("`{figure}` is a share from 0 to 1, and {number} is none")));
        }
        let expectation = Self { figure, comparison, number };
        check_length(&expectation.to_string())?;
        Ok(expectation)
    }
}

impl fmt::Display for Expectation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.figure, self.comparison, self.number)
    }
}

/// One number that describes many levels. It parses from and displays as text such as `p95(blanks)`.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Figure {
    /// A statistic of the column of this name.
    Of(Statistic, String),
    /// The share of the levels that meet a condition, from 0 to 1.
    Share(Condition),
    /// The share of the candidates that became levels.
    SuccessRate,
    /// The share of different outlines among the first 300 levels.
    Variety,
}

impl FromStr for Figure {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let Some((function, rest)) = text.split_once('(') else {
            return match parse_column(text)?.as_str() {
                "success_rate" => Ok(Self::SuccessRate),
                "variety" => Ok(Self::Variety),
                name => Err(Error::input(format!(
                    "`{name}` is no figure of a whole pack; write `success_rate`, `variety`, \
                     or a figure of a column, such as `median({name})` or `max({name})`"
                ))),
            };
        };
        let Some(argument) = rest.trim_end().strip_suffix(')') else {
            return Err(Error::input("a figure ends with its closing bracket"));
        };
        let function = names::snake_case(function.trim());
        if function == "share" {
            return Ok(Self::Share(argument.parse()?));
        }
        match Statistic::ALL.into_iter().find(|statistic| statistic.name() == function) {
            Some(statistic) => Ok(Self::Of(statistic, parse_column(argument)?)),
            None => {
                let known = Statistic::ALL.map(Statistic::name).into_iter().chain(["share"]);
                Err(Error::input(format!("unknown figure `{function}`; {}", suggestion(&function, known))))
            }
        }
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Of(statistic, column) => write!(f, "{}({column})", statistic.name()),
            Self::Share(condition) => write!(f, "share({condition})"),
            Self::SuccessRate => f.write_str("success_rate"),
            Self::Variety => f.write_str("variety"),
        }
    }
}

/// A way to sum up one column of many levels.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Statistic {
    /// The lowest value.
    Min,
    /// The lowest value that at least 5% of the levels do not exceed.
    P5,
    /// The lowest value that at least half of the levels do not exceed.
    Median,
    /// The sum of the values, divided by their number.
    Mean,
    /// The lowest value that at least 95% of the levels do not exceed.
    P95,
    /// The highest value.
    Max,
}

impl Statistic {
    const ALL: [Self; 6] = [Self::Min, Self::P5, Self::Median, Self::Mean, Self::P95, Self::Max];

    fn name(self) -> &'static str {
        match self {
            Self::Min => "min",
            Self::P5 => "p5",
            Self::Median => "median",
            Self::Mean => "mean",
            Self::P95 => "p95",
            Self::Max => "max",
        }
    }

    /// The percentile that it is, or `None` for the mean.
    pub(crate) fn percent(self) -> Option<u64> {
        match self {
            Self::Min => Some(0),
            Self::P5 => Some(5),
            Self::Median => Some(50),
            Self::Mean => None,
            Self::P95 => Some(95),
            Self::Max => Some(100),
        }
    }
}
