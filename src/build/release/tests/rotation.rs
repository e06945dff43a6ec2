use crate::build::release::rotation::take_turns;

#[test]
fn turns_are_told_from_parts_and_from_a_mix() {
    // Each letter is a level of that stream, and a dot is an imported level or a successor.
    let has_turns = |levels: &str| {
        take_turns(&Vec::from_iter(levels.bytes().map(|at| (at != b'.').then_some(at.into()))))
    };
    for rotation in ["ababab", "abca", "ab.abca.c", "ppppababab", "abababpppp"] {
        assert!(has_turns(rotation), "{rotation}");
    }
    for other in ["", "aaabbb", "a.abbb", "aaabaaabaaab", "aabababbb", "...."] {
        assert!(!has_turns(other), "{other}");
    }
}
