//! The key `expect` of a recipe's pack.

use crate::base::error::{Cause, Error, Result};
use crate::base::parallel::Jobs;
use crate::base::place::Place;
use crate::build::expectations::{CheckedExpectation, check_number_of_expectations};
use crate::pack::Pack;
use crate::pack::conditions::Expectation;
use crate::pack::figure_collector::FigureCollector;
use crate::pack::profile::Profile;
use crate::pack::profile::settings::Table;

/// What a recipe expects of one pack.
#[derive(Debug)]
pub(super) struct Expected {
    expectations: Vec<Expectation>,
    place: Place,
}

impl Expected {
    /// `profile` is any of the pack's. A figure that its levels lack is refused here, before any level is made.
    pub(super) fn read(table: &Table, profile: &Profile) -> Result<Self> {
        let Some(entry) = table.entry("expect") else {
            return Ok(Self { expectations: Vec::new(), place: table.place.clone() });
        };
        let texts = entry.texts()?;
        check_number_of_expectations(texts.len()).map_err(|cause| entry.error(cause))?;
        let parse = |text: &String| {
            let expectation = text.parse::<Expectation>().and_then(|expectation| {
                FigureCollector::new(profile, expectation.figure())?;
                Ok(expectation)
            });
            expectation.map_err(|cause| entry.error(format_args!("`{text:.200}`: {cause}")))
        };
        Ok(Self { expectations: texts.iter().map(parse).collect::<Result<_>>()?, place: entry.place.clone() })
    }

    /// Holds the pack called `name` to the expectations, and adds those that fail to `failures`.
    pub(super) fn check(
        &self,
        name: &str,
        pack: &Pack,
        jobs: Jobs,
        failures: &mut Failures,
    ) -> Result<Vec<CheckedExpectation>> {
        let checked = CheckedExpectation::all(pack, &self.expectations, jobs)?;
        for failed in checked.iter().filter(|it| !it.holds) {
            failures.0.push((self.place.clone(), format!("pack `{name}`: {failed}")));
        }
        Ok(checked)
    }
}

/// The expectations of a build that have failed so far. The build goes on, so that one run names them all.
#[derive(Default)]
pub(super) struct Failures(Vec<(Place, String)>);

impl Failures {
    pub(super) fn refuse_any(&self) -> Result<()> {
        let Some((first_place, _)) = self.0.first() else { return Ok(()) };
        let subject = match self.0.len() {
            1 => "an expectation fails".to_owned(),
            count => format!("{count} expectations fail"),
        };
        let lines: String = self.0.iter().map(|(place, failure)| format!("\n  {place}: {failure}")).collect();
        let error = Error::failed(format!("{subject}, so no file was written{lines}")).because(Cause::Unmet);
        Err(match first_place {
            Place::File(location) => error.located(location.clone()),
            Place::Argument(_) => error,
        })
    }
}
