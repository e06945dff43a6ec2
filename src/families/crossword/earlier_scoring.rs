//! A level's figures as scoring revision 2 gave them. A model that was fitted to that revision predicts from these.

use super::effort::REVISION_2;
use super::level::Level;
use super::measure::{METRICS, measure, small_divisor};
use super::operator::Operator;
use super::params::Params;
use super::reach::Reach;
use super::rules::Checker;
use crate::base::score::Score;
use crate::puzzle::Flaw;
use crate::puzzle::metrics::{Measures, Wanted};

pub(super) const REVISIONS: &[u32] = &[2];

pub(super) fn measure_as_of_revision_2(params: &Params, level: &Level) -> Result<(Score, Measures), Flaw> {
    // Its solver took any calculation, in the order in which it met them.
    let mut level = level.clone();
    level.reach = Reach::default();
    let mut checker = Checker::default();
    checker.solver.scoring = &REVISION_2;
    let rating = checker.read_and_prove(&level, &params.allowed_operators)?;
    let mut measures = measure(params, &level, &rating, Wanted::All, &mut checker);

    // It counted the large divisors that are printed.
    let divisions = checker.calculations.iter().filter(|one| one.operator == Operator::Divide);
    let large_divisors = divisions.filter(|one| one.sizes()[1] > small_divisor(params)).count();
    let column = METRICS.iter().position(|metric| metric.key == "large_divisors").expect("it is a metric");
    measures.values[column] = large_divisors as f64;
    Ok((rating.score(), measures))
}
