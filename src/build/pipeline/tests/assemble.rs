use crate::build::pipeline::assemble::join;
use crate::build::pipeline::draft::DraftSegment;
use crate::pack::profile::Profile;
use crate::pack::stats::Tally;
use crate::pack::{Header, Segment};

fn draft(profile: &str, numbers: &[u64]) -> DraftSegment {
    let mut segment = Segment::new(&Profile::load(profile).unwrap(), "seed", 1, 1);
    let mut tally = Tally::default();
    tally.counts.count = numbers.len() as u64;
    if let (Some(&first), Some(&last)) = (numbers.first(), numbers.last()) {
        segment.set_places(first, last, tally.counts.count);
    }
    DraftSegment { segment, tally }
}

/// The position of each draft in the header, and the pack's format version.
fn joined(drafts: &[DraftSegment]) -> (Vec<Option<usize>>, u32) {
    let joined = join(drafts, true);
    (joined.positions, Header::new(joined.segments, None).unwrap().version)
}

#[test]
fn parts_that_follow_each_other_stay_apart() {
    assert_eq!(
        joined(&[draft("klasse_1", &[1, 2]), draft("klasse_1", &[3, 4])]),
        (vec![Some(0), Some(1)], 1)
    );
}

#[test]
fn turns_of_one_profile_become_one_segment_of_version_1() {
    let drafts = [draft("klasse_1", &[1]), draft("klasse_1", &[2, 4]), draft("klasse_1", &[3, 5])];
    assert_eq!(joined(&drafts), (vec![Some(0), Some(1), Some(1)], 1));
    assert!(join(&drafts, true).segments[1].picked);
}

#[test]
fn interleaved_profiles_get_one_segment_each_and_an_unused_one_gets_none() {
    let drafts = [
        draft("klasse_2", &[3, 5]),
        draft("klasse_3", &[]),
        draft("klasse_1", &[1]),
        draft("klasse_1", &[2, 4]),
    ];
    assert_eq!(joined(&drafts), (vec![Some(1), None, Some(0), Some(0)], 2));
}
