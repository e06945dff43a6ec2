//! The language of conditions: its syntax, the columns that it speaks of, and the filter of a profile.

mod columns;
mod comparison;
mod condition;
mod expectation;
mod filter;
#[cfg(test)]
mod tests;

pub use self::columns::Column;
#[cfg(feature = "authoring")]
pub(crate) use self::columns::ColumnSource;
pub(crate) use self::columns::Columns;
pub use self::comparison::Comparison;
pub use self::condition::Condition;
#[cfg(feature = "authoring")]
pub(crate) use self::expectation::EQUAL_WITHIN;
pub use self::expectation::{Expectation, Figure, Statistic};
pub(crate) use self::filter::{Filter, REASON_PREFIX};
