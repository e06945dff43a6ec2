//! Says why targets were missed: each is either out of reach alone, or at odds with others.

use super::climb::Climb;
use super::estimate::Levels;
use super::rating::Judge;
use super::result::{Conflict, TargetFigures};
use super::trials::Trials;
use crate::base::error::Result;
use crate::build::CheckedExpectation;

/// Searches for each missed target alone.
pub(super) fn find(judge: Judge, figures: &[TargetFigures], trials: &mut Trials) -> Result<Vec<Conflict>> {
    let missed = Vec::from_iter(figures.iter().map(|figures| &figures.after).filter(|after| !after.holds));
    let work = trials.setup.budget.for_conflicts();
    let mut conflicts = Vec::new();
    for &after in &missed {
        let target = &after.expectation;
        let mut conflict =
            Conflict { alone: after.clone(), at_odds_with: Vec::new(), keys_at_an_end: Vec::new() };
        let mut climb = Climb::new(Judge { targets: std::slice::from_ref(target), ..judge }, trials)?;
        if figures.len() > 1 {
            climb.run(trials, work / missed.len() as u64)?;
        }
        let best = climb.nearest(trials)?;
        let levels = trials
            .survey(&best.point)
            .and_then(|survey| Levels::of(survey, &best.rating.cuts, judge.questions));
        if let Some(levels) = levels.filter(|_| figures.len() > 1) {
            let check = |target| CheckedExpectation::new(target, levels.estimate(target.figure()).value());
            conflict.alone = check(target);
            if conflict.alone.holds {
                conflict.at_odds_with =
                    judge.targets.iter().map(check).filter(|other| !other.holds).collect();
            }
        }
        if !conflict.alone.holds {
            conflict.keys_at_an_end = trials.setup.space.keys_at_an_end(&best.point);
        }
        conflicts.push(conflict);
    }
    Ok(conflicts)
}
