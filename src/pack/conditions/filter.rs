//! A profile's conditions, each tied to its column.

use super::columns::{Column, Columns};
use super::condition::Condition;
use crate::base::error::{Error, Result};
use crate::base::score::Score;
use crate::puzzle::Flaw;
use crate::puzzle::metrics::{Measure, Measures, Wanted};

/// The most conditions of one profile. A shard notes each as one capital letter.
const MAX_CONDITIONS: usize = 26;
/// In statistics, the reason for a rejection by a condition is this, followed by the condition.
pub(crate) const REASON_PREFIX: &str = "fails ";

/// Decides whether a level meets all conditions of a profile.
#[derive(Debug, Clone, Default)]
pub(crate) struct Filter {
    pub tests: Vec<ColumnTest>,
    /// The metrics and tallies that the conditions are about. No others are measured for them.
    measured: Vec<&'static str>,
}

/// One condition with its column.
#[derive(Debug, Clone)]
pub(crate) struct ColumnTest {
    pub condition: Condition,
    pub column: Column,
    /// Its key in statistics, such as `fails blanks <= 9`.
    pub reason: String,
}

impl Filter {
    /// Adds a condition, unless the filter has it already.
    pub(crate) fn add(&mut self, condition: &Condition, columns: &Columns) -> Result<()> {
        let column = columns.named(condition.column())?.clone();
        if self.tests.iter().any(|test| test.condition == *condition) {
            return Ok(());
        }
        if self.tests.len() == MAX_CONDITIONS {
            return Err(Error::input(format!("a profile takes at most {MAX_CONDITIONS} conditions")));
        }
        self.measured.extend(column.measured_as);
        let reason = format!("{REASON_PREFIX}{condition}");
        self.tests.push(ColumnTest { condition: condition.clone(), column, reason });
        Ok(())
    }

    /// The level's value for each of the tests.
    pub(crate) fn values(
        &self,
        score: Score,
        effort: Option<Score>,
        level: &dyn Measure,
    ) -> Result<impl Iterator<Item = f64>, Flaw> {
        let mut measures = Measures::default();
        if !self.measured.is_empty() {
            measures = level.measure_only(Wanted::Keys(&self.measured))?;
        }
        Ok(self.tests.iter().map(move |test| test.column.value(score, effort, &measures)))
    }

    /// The position of the first condition that the level does not meet, and the level's value for it.
    pub(crate) fn first_unmet(
        &self,
        score: Score,
        effort: Option<Score>,
        level: &dyn Measure,
    ) -> Result<Option<(usize, f64)>, Flaw> {
        let mut values = self.values(score, effort, level)?.enumerate();
        Ok(values.find(|&(at, value)| !self.tests[at].condition.holds(value)))
    }
}
