//! Measures what each key does to each figure, near the result of a search.

use super::climb::Choice;
use super::estimate::{Estimate, Levels};
use super::result::KeyEffect;
use super::space::{Axis, Point};
use super::survey::Size;
use super::trials::{Setup, Trials};
use crate::base::error::Result;
use crate::pack::conditions::Figure;

/// How far a key is moved, so that most effects stand out from chance.
const STRIDES: usize = 2;
/// Two figures differ only by chance if each is within this many standard errors of the same value.
const ERRORS_BY_CHANCE: f64 = 2.0;
/// A change by less than this share of a figure is not worth showing.
const LEAST_CHANGE: f64 = 0.01;
/// A sample has at most this fraction of the full size.
const FRACTION_OF_FULL_SIZE: u64 = 2;

/// Moves one key at a time away from `choice`, and leaves out one condition at a time.
pub(super) fn measure(choice: &Choice, figures: &[Figure], trials: &mut Trials) -> Result<Vec<KeyEffect>> {
    let setup = trials.setup;
    let Setup { space, budget, .. } = setup;
    let cuts = &choice.rating.cuts;
    let mut moves = Vec::new();
    for axis in 0..space.axes.len() {
        let positions = space.telling_positions(&choice.point, axis, STRIDES);
        moves.extend(positions.into_iter().map(|at| (axis, space.with(&choice.point, axis, at))));
    }
    let mut points: Vec<Point> = moves.iter().map(|(_, point)| point.clone()).collect();
    points.sort();
    points.dedup();
    let levels = budget.full.levels.div_ceil(FRACTION_OF_FULL_SIZE);
    let size =
        Size { levels, work: (budget.for_effects() / points.len().max(1) as u64).min(budget.full.work) };
    trials.grow(&points, size, cuts, |_| {})?;
    trials.grow(std::slice::from_ref(&choice.point), size, cuts, |_| {})?;

    let changes = |point: &Point, other_cuts| -> Option<Vec<Option<f64>>> {
        let mut base = Levels::of(trials.survey(&choice.point)?, cuts, setup.questions)?;
        let mut other = Levels::of(trials.survey(point)?, other_cuts, setup.questions)?;
        // The variety and the extremes depend on the number of levels.
        let count = base.rows.len().min(other.rows.len());
        base.truncate(count);
        other.truncate(count);
        Some(figures.iter().map(|figure| change(&base.estimate(figure), &other.estimate(figure))).collect())
    };
    let mut effects = Vec::new();
    for (axis, point) in &moves {
        let moved = (0..point.len()).filter(|&at| at != *axis && point[at] != choice.point[at]);
        let assignment = |at: usize| {
            let Axis { key, values, .. } = &space.axes[at];
            format!("{key}: {} → {}", values[choice.point[at]], values[point[at]])
        };
        effects.push(KeyEffect {
            key: space.axes[*axis].key.clone(),
            instead: Vec::from_iter([*axis].into_iter().chain(moved).map(assignment)).join(", "),
            changes: changes(point, cuts),
        });
    }
    let without = Vec::from_iter((0..cuts.len()).map(|at| [&cuts[..at], &cuts[at + 1..]].concat()));
    for (&cut, others) in cuts.iter().zip(&without) {
        effects.push(KeyEffect {
            key: "where".to_owned(),
            instead: format!("without {}", setup.questions.condition(cut)?),
            changes: changes(&choice.point, others),
        });
    }
    Ok(effects)
}

/// The difference between two estimates, unless it is slight or chance explains it.
fn change(base: &Estimate, other: &Estimate) -> Option<f64> {
    let overlap =
        |low: &Estimate, high: &Estimate| low.shifted(ERRORS_BY_CHANCE) >= high.shifted(-ERRORS_BY_CHANCE);
    let change = other.value() - base.value();
    let is_clear = !overlap(base, other) || !overlap(other, base);
    (is_clear && change.abs() >= LEAST_CHANGE * base.value().abs()).then_some(change)
}
