use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::analysis::bins::Bins;
use crate::analysis::distribution::{Distribution, Precision};
use crate::base::score::Score;
use crate::pack::stats::ScoreCounts;

fn of(ticks: &[i64]) -> Distribution {
    let mut values = Distribution::new(Precision::SCORE);
    for &ticks in ticks {
        values.add(ticks as f64 / 100.0);
    }
    values
}

#[test]
fn overlap_runs_from_apart_to_alike() {
    let overlaps = [&[4, 5][..], &[2, 3], &[1, 2], &[0]].map(|other| of(&[1, 2]).overlap(&of(other)));
    assert_eq!(overlaps, [0.0, 0.25, 1.0, 0.0]);
}

#[test]
fn halves_get_a_bin_each_and_no_gaps() {
    let halves = of(&[200, 250, 300, 350]);
    let bins = Bins::shared([&halves], 32);
    assert_eq!(bins.histogram(&halves), [1; 4]);
    assert_eq!((bins.edge(0), bins.label(1).as_str()), (1.75, "2.50"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn percentiles_are_those_of_a_pack(ticks in vec(0..500_i64, 1..60), percent in 0..=100_u64) {
        let mut scores = ScoreCounts::default();
        for &ticks in &ticks {
            scores.add(Score::from_hundredths(ticks as u32));
        }
        prop_assert_eq!(of(&ticks).percentile(percent), scores.percentile(percent).as_f64());
    }

    #[test]
    fn the_chance_is_that_of_trying_every_pair(ours in vec(-5..20_i64, 1..30), theirs in vec(0..25_i64, 1..30)) {
        let half_wins: i64 = ours.iter().flat_map(|a| theirs.iter().map(move |b| (a - b).signum() + 1)).sum();
        let expected = half_wins as f64 / (2 * ours.len() * theirs.len()) as f64;
        prop_assert_eq!(of(&ours).chance_above(&of(&theirs)), expected);
    }

    #[test]
    fn every_value_lies_between_the_edges_of_its_bin(ticks in vec(-900..90_000_i64, 1..30), limit in 2..50_i64) {
        let values = of(&ticks);
        let bins = Bins::shared([&values], limit);
        prop_assert!(bins.count as i64 <= limit);
        for (index, count) in bins.histogram(&values).into_iter().enumerate() {
            let inside = |ticks: &&i64| (bins.edge(index)..bins.edge(index + 1)).contains(&(**ticks as f64 / 100.0));
            prop_assert_eq!(count, ticks.iter().filter(inside).count() as u64);
        }
    }
}
