//! Which levels of the groups are chosen.

use std::collections::BTreeMap;

use crate::base::score::Score;
use crate::print::class_set::tally::{Candidate, closest};

fn chosen(groups: &[&[u32]], count: usize) -> Option<Vec<u32>> {
    let candidate = |&score: &u32| Candidate { difficulty: Score::from_hundredths(score), number: 1 };
    let groups =
        BTreeMap::from_iter(groups.iter().map(|group| group.iter().map(candidate).collect()).enumerate());
    Some(closest(&groups, count)?.1.iter().map(|candidate| candidate.difficulty.hundredths()).collect())
}

#[test]
fn the_closest_set_lies_within_one_group() {
    assert_eq!(chosen(&[&[100, 100], &[100, 150, 160, 170, 300]], 3), Some(vec![150, 160, 170]));
    assert_eq!(chosen(&[&[100, 100], &[100, 100]], 3), None);
    assert_eq!(chosen(&[], 1), None);
}

#[test]
fn a_tight_set_far_from_the_median_is_passed_over() {
    assert_eq!(chosen(&[&[100, 100], &[490, 500, 520], &[900, 900]], 2), Some(vec![490, 500]));
    assert_eq!(chosen(&[&[1, 1, 5, 5, 9, 9]], 2), Some(vec![5, 5]));
}
