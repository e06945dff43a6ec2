use crate::analysis::report::level_plays::{PartPlays, is_often_abandoned};
use crate::model::Outcomes;

#[test]
fn abandoning_counts_when_it_is_both_large_and_sure() {
    let verdict = |(unsolved, plays): (u32, u32)| {
        let part = PartPlays {
            plays: 1000 + u64::from(plays),
            unsolved: 100 + u64::from(unsolved),
            time_factor: None,
        };
        is_often_abandoned(Outcomes { plays, unsolved, ..Outcomes::default() }, part, 3.0)
    };
    assert_eq!([(10, 20), (3, 3), (400, 1000)].map(verdict), [true; 3]);
    assert_eq!([(2, 2), (3, 7), (300, 1000), (0, 50)].map(verdict), [false; 4]);
}
