//! Says why targets were missed: each is either out of reach alone, or at odds with others.

use super::climb::Climb;
use super::estimate::Levels;
use super::rating::Judge;
use super::result::{Conflict, TargetFigures};
use super::trials::Trials;
use crate::base::error::Result;
use crate::build::CheckedExpectation;
use crate::pack::conditions::Expectation;

/// Searches for each missed target alone.
pub(super) fn find(judge: Judge, figures: &[TargetFigures], trials: &mut Trials) -> Result<Vec<Conflict>> {
    let missed = Vec::from_iter(figures.iter().map(|figures| &figures.after).filter(|after| !after.holds));
    let work = trials.setup.budget.for_conflicts();
    let mut conflicts = Vec::new();
    for &after in &missed {
        let target = &after.expectation;
        let mut conflict = Conflict {
            alone: after.clone(),
            at_odds_with: Vec::new(),
            keys_at_an_end: Vec::new(),
            ran_out_of_work: false,
        };
        let mut climb = Climb::new(Judge { targets: std::slice::from_ref(target), ..judge }, trials)?;
        let mut winner = None;
        if figures.len() > 1 {
            climb.run(trials, work / missed.len() as u64)?;
            conflict.ran_out_of_work = !climb.has_ended;
            winner = climb.winner(trials, trials.setup.budget.to_pick_a_winner() / missed.len() as u64)?;
        }
        let best = match winner {
            Some(winner) => winner,
            None => climb.nearest(trials)?,
        };
        let levels = trials
            .survey(&best.point)
            .and_then(|survey| Levels::of(survey, &best.rating.cuts, judge.questions));
        if let Some(levels) = levels.filter(|_| figures.len() > 1) {
            conflict.alone = check(target, &levels);
            if conflict.alone.holds {
                let all = judge.targets.iter().map(|other| check(other, &levels));
                conflict.at_odds_with = all.filter(|other| !other.holds).collect();
            }
        }
        if !conflict.alone.holds {
            conflict.keys_at_an_end = trials.setup.space.keys_at_an_end(&best.point);
        }
        conflicts.push(conflict);
    }
    Ok(conflicts)
}

fn check(target: &Expectation, levels: &Levels) -> CheckedExpectation {
    CheckedExpectation::new(target, levels.estimate(target.figure()).value())
}
