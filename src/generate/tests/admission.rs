use super::proof;
use crate::generate::admission::{Admission, LevelSet};
use crate::generate::reasons::{DUPLICATE, EXCLUDED, ISOMORPH};
use crate::pack::stats::Tally;

#[test]
fn the_same_level_is_a_duplicate_and_one_of_its_class_an_isomorph() {
    let mut admission = Admission::new(&[]);
    admission.admit(&proof(1, Some(10)), &mut Tally::default());
    assert_eq!(admission.refusal(&proof(1, Some(10))), Some(DUPLICATE));
    assert_eq!(admission.refusal(&proof(2, Some(10))), Some(ISOMORPH));
    assert_eq!(admission.refusal(&proof(2, Some(20))), None);
    assert_eq!(admission.refusal(&proof(10, None)), None, "ids and classes are not confused");
}

#[test]
fn every_set_of_exclusions_counts_and_an_id_goes_before_a_class() {
    let shipped = LevelSet { ids: [1].into_iter().collect(), classes: [10].into_iter().collect() };
    let barred = LevelSet { ids: [2].into_iter().collect(), ..LevelSet::default() };
    let excluded = [&shipped, &barred];
    let admission = Admission::new(&excluded);
    let refusals = [1, 2, 3].map(|id| admission.refusal(&proof(id, Some(10))));
    assert_eq!(refusals, [Some(EXCLUDED), Some(EXCLUDED), Some(ISOMORPH)]);
    assert_eq!(admission.refusal(&proof(3, None)), None);
}

#[cfg(feature = "authoring")]
#[test]
fn a_level_that_is_taken_back_frees_its_class_and_counts_as_excluded() {
    let mut admission = Admission::new(&[]);
    let mut tally = Tally::default();
    admission.admit(&proof(1, None), &mut tally);
    admission.admit(&proof(2, Some(20)), &mut tally);
    admission.take_back(&proof(2, Some(20)), &mut tally);
    assert_eq!(admission.refusal(&proof(3, Some(20))), None);
    let stats = tally.stats();
    assert_eq!((stats.counts.count, stats.counts.candidates, stats.counts.rejected_as(EXCLUDED)), (1, 2, 1));
    assert_eq!((stats.scores.max.as_f64(), stats.soft_goal.map(|goal| goal.of)), (1.0, Some(2)));
}
