use super::proof;
use crate::base::error::{Cause, Result};
use crate::generate::admission::LevelSet;
use crate::generate::candidates::Batch;
use crate::generate::part::Part;
use crate::generate::patience::WORK_OF_A_WINDOW;
use crate::generate::selector::{Selector, Verdict};
use crate::pack::profile::Profile;
use crate::pack::stats::Counts;

/// The candidates in a window.
const WINDOW: u64 = 100;

fn profile() -> Profile {
    Profile::load("klasse_1").unwrap()
}

/// Offers levels with these ids to a run for `count` levels, and returns the accepted ids and the counts.
fn select(count: u64, ids: impl IntoIterator<Item = u64>, excluded: &LevelSet) -> Result<(Vec<u64>, Counts)> {
    let mut batch = Batch::default();
    for id in ids {
        let outcome = batch.store(proof(id, None), |_| {});
        batch.outcomes.push((outcome, WORK_OF_A_WINDOW / WINDOW));
    }
    let part = Part::plain(&profile(), "", count);
    let excluded = [excluded];
    let mut selector = Selector::new(&part, &excluded, Counts::default(), &|_| {});
    let mut accepted = Vec::new();
    let flow = selector.offer(&batch, |verdict| {
        if let Verdict::Accepted { proof, .. } = verdict {
            accepted.push(proof.id.hash);
        }
        Ok(())
    })?;
    assert!(flow.is_break());
    Ok((accepted, selector.finish().0.counts))
}

#[test]
fn candidates_behind_the_last_level_are_not_counted() {
    let excluded = LevelSet { ids: [2].into_iter().collect(), ..LevelSet::default() };
    let (accepted, counts) = select(2, [1, 1, 2, 3, 3, 4], &excluded).unwrap();
    assert_eq!((accepted, counts.candidates), (vec![1, 3], 4));
    assert_eq!(counts.ranked_rejections(), [("duplicate", 1), ("excluded", 1)]);
}

#[test]
fn excluded_levels_end_a_run_only_if_they_come_again() {
    let excluded = LevelSet { ids: (1..=2 * WINDOW).collect(), ..LevelSet::default() };
    assert_eq!(select(1, 1..=2 * WINDOW + 1, &excluded).unwrap().0, [2 * WINDOW + 1]);
    let error = select(1, std::iter::repeat_n(1, 2 * WINDOW as usize), &excluded).unwrap_err();
    assert_eq!(error.cause(), Cause::Exhausted);
    assert!(error.to_string().contains("too few distinct levels"), "{error}");
}
