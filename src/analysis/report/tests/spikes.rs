use crate::analysis::report::spikes::{NearbyLevel, SpikeFinder};
use crate::base::id::LevelId;

/// The spikes among 20 levels of difficulty 10, of which some are given another.
fn spikes(odd: &[(u64, f64)]) -> Vec<u64> {
    let mut finder = SpikeFinder::default();
    for number in 1..=20 {
        let difficulty = odd.iter().find(|odd| odd.0 == number).map_or(10.0, |odd| odd.1);
        finder.add(NearbyLevel { number, id: LevelId::new('c', number), difficulty, may_be_flagged: true });
    }
    finder.finish();
    finder.spikes.iter().map(|spike| spike.number).collect()
}

#[test]
fn a_spike_is_found_once_at_any_place_but_the_last() {
    for number in 1..20 {
        assert_eq!(spikes(&[(number, 20.0)]), [number]);
    }
    assert!(spikes(&[(20, 90.0)]).is_empty());
}

#[test]
fn a_spike_stands_alone_among_five_levels_on_either_side() {
    assert!(spikes(&[(8, 19.9)]).is_empty() && spikes(&[(8, 30.0), (13, 16.0)]).is_empty());
    assert_eq!(spikes(&[(8, 30.0), (14, 30.0)]), [8, 14]);
}
