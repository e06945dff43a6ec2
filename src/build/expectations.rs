//! Holds a finished pack to what a recipe or a report expects of it.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::base::error::{Error, Result};
use crate::base::parallel::Jobs;
use crate::base::score::Score;
use crate::pack::conditions::{Expectation, Figure};
use crate::pack::figure_collector::{FigureCollector, VARIETY_LEVELS};
use crate::pack::level::Level;
use crate::pack::profile::Profile;
use crate::pack::{Pack, Segment};
use crate::puzzle::metrics::{Measures, Wanted};

/// The most expectations of one pack.
const MAX_EXPECTATIONS: usize = 100;

/// An [`Expectation`], and how a pack stands to it. It displays as `` `p95(score) <= 30` fails with 84.2 ``.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CheckedExpectation {
    /// What is expected. In JSON it is the text `condition`.
    #[serde(rename = "condition", serialize_with = "as_text")]
    pub expectation: Expectation,
    /// The pack's value of the figure.
    pub value: f64,
    /// Whether that value meets the expectation.
    pub holds: bool,
}

fn as_text<S: Serializer>(expectation: &Expectation, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(expectation)
}

impl CheckedExpectation {
    pub(crate) fn new(expectation: &Expectation, value: f64) -> Self {
        Self { expectation: expectation.clone(), value, holds: expectation.holds(value) }
    }

    /// Works out each figure in one pass over the pack. It goes by the stored scores, as the CSV export does, so a
    /// later scoring revision does not make a shipped pack fail.
    pub(crate) fn all(pack: &Pack, expectations: &[Expectation], jobs: Jobs) -> Result<Vec<Self>> {
        if expectations.is_empty() {
            return Ok(Vec::new());
        }
        let profile = &pack.header.segments[0].profile;
        let figures = || expectations.iter().map(Expectation::figure);
        let mut collectors =
            figures().map(|figure| FigureCollector::new(profile, figure)).collect::<Result<Vec<_>>>()?;
        let keys: Vec<&str> = figures().filter_map(|figure| key_to_measure(figure, profile)).collect();
        let needs_outlines = figures().any(|figure| *figure == Figure::Variety);

        let measure = |level: &Level, _: &Segment, batch: &mut Vec<(Score, Option<Score>, Measures)>| {
            let measures = if needs_outlines && level.number() <= VARIETY_LEVELS as u64 {
                level.parsed()?.measure_only(Wanted::All)?
            } else if keys.is_empty() {
                Measures::default()
            } else {
                level.parsed()?.measure_only(Wanted::Keys(&keys))?
            };
            batch.push((level.score(), level.stored_or_rated_effort()?, measures));
            Ok(())
        };
        pack.map_levels(jobs, &|_| {}, measure, |batch| {
            for (score, effort, measures) in batch {
                for collector in &mut collectors {
                    collector.add_measured(score, effort, &measures);
                }
            }
            Ok(())
        })?;

        let counts = &pack.closing.total;
        let check = |(expectation, collector): (&Expectation, &FigureCollector)| {
            Self::new(expectation, collector.value(counts.share(counts.count)))
        };
        Ok(expectations.iter().zip(&collectors).map(check).collect())
    }

    /// The value with up to three decimals, or with more if rounding would put it on the other side of the limit.
    pub(crate) fn value_text(&self) -> String {
        let rounded = |decimals: usize| format!("{:.decimals$}", self.value).parse().unwrap_or(self.value);
        let shown = (3..10).map(rounded).find(|&shown| self.expectation.holds(shown) == self.holds);
        shown.unwrap_or(self.value).to_string()
    }
}

impl fmt::Display for CheckedExpectation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdict = if self.holds { "holds" } else { "fails" };
        write!(f, "`{}` {verdict} with {}", self.expectation, self.value_text())
    }
}

pub(crate) fn check_number_of_expectations(count: usize) -> Result<()> {
    if count > MAX_EXPECTATIONS {
        return Err(Error::input(format!("a pack takes at most {MAX_EXPECTATIONS} expectations")));
    }
    Ok(())
}

/// The metric or tally that must be measured for a figure. The score and the effort are stored, and need none.
fn key_to_measure(figure: &Figure, profile: &Profile) -> Option<&'static str> {
    let column = match figure {
        Figure::Of(_, column) => column,
        Figure::Share(condition) => condition.column(),
        Figure::SuccessRate | Figure::Variety => return None,
    };
    profile.all_columns().named(column).ok()?.measured_as
}
