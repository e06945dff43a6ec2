use std::collections::BTreeMap;

use crate::base::error::{Cause, Result};
use crate::base::parallel::Jobs;
use crate::build::pipeline::difficulty::DifficultyMeasure;
use crate::build::pipeline::draft::DraftLevel;
use crate::build::pipeline::placer::{LevelSource, Placer, Slot, SlotGroup};
use crate::build::pipeline::plan::Role;
use crate::build::pipeline::replay::Candidates;
use crate::generate::{LevelSet, Part};
use crate::pack::profile::Profile;
use crate::pack::stats::Counts;

fn profile() -> Profile {
    Profile::load("klasse_1").unwrap()
}

/// The scores of some levels, ascending, so that slots with these targets can be filled.
fn reachable_targets() -> Vec<f64> {
    let mut scores: Vec<_> =
        profile().generate("targets", 12).unwrap().iter().map(|level| level.score().as_f64()).collect();
    scores.sort_by(f64::total_cmp);
    scores[2..10].to_vec()
}

fn place(targets: &[f64], excluded: &LevelSet) -> Result<(Vec<DraftLevel>, Counts)> {
    let part = Part::plain(&profile(), "placer", targets.len() as u64);
    let slot = |(number, &target)| Slot { number, target, tolerance: 0.5, apart: 2, ..Slot::default() };
    let source = LevelSource::new(
        Candidates { part: &part, shards: None, jobs: Jobs::new(1)? },
        0,
        Role::alone(0, Vec::new()),
    );
    let mut groups = [SlotGroup::new((1..).zip(targets).map(slot).collect(), vec![source])];
    let excluded = [excluded];
    let (placed, _) = Placer::new(DifficultyMeasure { model: None }, &excluded, BTreeMap::new(), &|_| {})
        .fill(&mut groups)?;
    Ok((placed.into_values().collect(), groups[0].sources[0].tally.counts.clone()))
}

#[test]
fn every_slot_gets_a_level_within_its_tolerance_and_every_candidate_is_counted() {
    let targets = reachable_targets();
    let (levels, counts) = place(&targets, &LevelSet::default()).unwrap();
    assert_eq!((levels.len(), counts.count), (8, 8));
    assert!(counts.add_up());
    for (level, target) in levels.iter().zip(targets) {
        assert!((level.rating.score.as_f64() - target).abs() <= 0.5);
    }
    let outlines: Vec<_> =
        levels.iter().map(|level| profile().read(&level.line).unwrap().likeness().outline).collect();
    assert!(outlines.array_windows().all(|[one, two, three]| one != two && one != three && two != three));
}

#[test]
fn an_excluded_level_changes_its_own_slot_and_no_other() {
    let targets = reachable_targets();
    let (before, _) = place(&targets, &LevelSet::default()).unwrap();
    let excluded = LevelSet { ids: [before[3].id.hash].into_iter().collect(), ..LevelSet::default() };
    let (after, counts) = place(&targets, &excluded).unwrap();
    assert_eq!((0..8).filter(|&at| before[at].id != after[at].id).collect::<Vec<_>>(), [3]);
    assert!(counts.add_up());
    assert_eq!((counts.count, counts.rejected["excluded"]), (8, 1));
}

#[test]
fn the_slot_farthest_out_of_reach_is_named() {
    let Err(error) = place(&[500.0, 900.0], &LevelSet::default()) else { panic!("no level is that hard") };
    assert_eq!(error.cause(), Cause::Exhausted);
    assert!(error.to_string().starts_with("no level fits slot 2, which asks for 900.00"), "{error}");
}
