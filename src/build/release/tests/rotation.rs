use crate::build::release::rotation::{start_of_first_round, take_turns};

/// Each letter is a level of that stream, and a dot is an imported level or a successor.
fn streams(levels: &str) -> Vec<Option<u64>> {
    levels.bytes().map(|at| (at != b'.').then_some(at.into())).collect()
}

#[test]
fn turns_are_told_from_parts_and_from_a_mix() {
    let has_turns = |levels: &str| take_turns(&streams(levels));
    for rotation in ["ababab", "abca", "ab.abca.c", "ppppababab", "abababpppp"] {
        assert!(has_turns(rotation), "{rotation}");
    }
    for other in ["", "aaabbb", "a.abbb", "aaabaaabaaab", "aabababbb", "...."] {
        assert!(!has_turns(other), "{other}");
    }
}

#[test]
fn a_first_round_is_told_from_lessons_and_from_a_finale() {
    let starts =
        ["abc", "a.c", "pppab", "abcppp", "pppa", ""].map(|levels| start_of_first_round(&streams(levels)));
    assert_eq!(starts, [Some(0), Some(0), Some(3), None, None, None]);
}
