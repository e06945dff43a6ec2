use crate::analysis::distribution::Precision;
use crate::analysis::report::cliffs::CliffFinder;
use crate::pack::profile::Profile;
use crate::pack::{Header, Segment};

/// A part, as its number of levels and the difficulties of its first and its last.
type Part = (u64, f64, f64);

const EASY: Part = (100, 5.0, 10.0);
const MEDIUM: Part = (100, 12.0, 22.0);
const HARD: Part = (100, 50.0, 88.0);

/// The number of the first level after each cliff.
fn cliffs(parts: &[Part]) -> Vec<u64> {
    let profile = Profile::load("klasse_1").unwrap();
    let mut segments = Vec::new();
    let mut first = 1;
    for &(count, ..) in parts {
        segments.push(Segment::new(&profile, "seed", first, first + count - 1));
        first += count;
    }
    let header = Header::new(segments, None).unwrap();
    let mut finder = CliffFinder::new(&header, Precision::SCORE);
    for (at, (segment, &(count, from, to))) in header.segments.iter().zip(parts).enumerate() {
        for step in 0..count {
            finder.add(segment.first + step, at, from + (to - from) * step as f64 / count as f64);
        }
    }
    finder.cliffs().iter().map(|cliff| cliff.number).collect()
}

#[test]
fn both_the_ends_and_the_medians_must_be_far_apart() {
    assert_eq!(cliffs(&[EASY, MEDIUM, HARD]), [201]);
    assert!(cliffs(&[(100, 24.0, 28.0), (100, 58.0, 62.0)]).is_empty());
    assert!(cliffs(&[EASY, (100, 5.0, 150.0)]).is_empty());
}

#[test]
fn a_short_part_takes_a_larger_leap() {
    assert_eq!(cliffs(&[(100, 10.0, 10.0), (100, 26.0, 26.0)]), [101]);
    assert!(cliffs(&[(100, 10.0, 10.0), (6, 26.0, 26.0)]).is_empty());
}

#[test]
fn a_few_levels_neither_make_a_cliff_nor_bridge_one() {
    assert!(cliffs(&[EASY, (4, 60.0, 60.0), EASY]).is_empty());
    assert_eq!(cliffs(&[EASY, (4, 20.0, 20.0), (20, 50.0, 88.0)]), [105]);
    let small_steps = (1..=20).map(|step| (3, 10.0 * 1.09_f64.powi(step), 10.0 * 1.09_f64.powi(step)));
    assert!(cliffs(&Vec::from_iter([EASY].into_iter().chain(small_steps).chain([HARD]))).is_empty());
}

#[test]
fn a_fall_is_a_cliff_unless_the_pack_has_been_there_or_gets_back() {
    assert_eq!(cliffs(&[HARD, EASY, MEDIUM]), [101]);
    assert!(cliffs(&[HARD, EASY, HARD]).is_empty());
    assert!(cliffs(&[MEDIUM, (100, 25.0, 52.0), HARD, MEDIUM]).is_empty());
}
