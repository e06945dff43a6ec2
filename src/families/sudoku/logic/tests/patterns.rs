//! Each strategy on a position that holds its pattern and nothing else, in the [`notation`].

use super::Strategy::*;
use super::notation::{outcomes, outcomes_of, position};
use super::*;

/// The strategy and score, the pattern and its outcome, then clauses that make an overlapping
/// application, and the further outcomes. Without any, the overlap repeats the first outcome.
type Case = (Strategy, &'static str, [&'static str; 2], [&'static str; 2]);

#[rustfmt::skip]
const CASES: &[Case] = &[
    (LastDigit, "1.0", ["r1c1234!1234 r1c5678!5678", "r1c9=9"], ["r23c789!123456", ""]),
    (HiddenSingle, "1.2", ["5@b1:r1c1", "r1c1=5"], ["5@r1:r1c1 5@c1:r1c1", ""]),
    (HiddenSingle, "1.5", ["5@r4:r4c9", "r4c9=5"], ["2@r4:r4c1", "r4c1=2"]),
    (DirectPointing, "1.7", ["5@b1:r1c12 5@b2:r1c45+r2c6", "r2c6=5"], ["5@b3:r1c7+r3c9", "r3c9=5"]),
    (DirectClaiming, "1.9", ["5@r1:r1c12 5@r2:r2c15", "r2c5=5"], ["5@r3:r3c29", "r3c9=5"]),
    (DirectHiddenPair, "2.0", ["1@r1:r1c14 2@r1:r1c14 3@r1:r1c17", "r1c7=3"], ["4@r1:r1c49", "r1c9=4"]),
    (NakedSingle, "2.3", ["r1c1=5", "r1c1=5"], ["r1c2=6", "r1c2=6"]),
    (DirectHiddenTriple, "2.5", ["1@r1:r1c14 2@r1:r1c47 3@r1:r1c17 4@r1:r1c19", "r1c9=4"],
        ["5@r1:r1c48", "r1c8=5"]),
    (LockedCandidateT1, "2.6", ["5@b1:r1c12", "r1c456789:5"], ["6@b1:r12c1", "r456789c1:6"]),
    (LockedCandidateT2, "2.8", ["5@r1:r1c12", "r23c123:5"], ["6@c1:r12c1", "r123c23:6"]),
    (NakedPair, "3.0", ["r1c1=12 r1c5=12", "r1c2346789:12"], ["r5c1=12", "r2346789c1:12"]),
    (XWing, "3.2", ["5@r1:r1c15 5@r5:r5c15", "r2346789c15:5"], ["6@c1:r15c1 6@c5:r15c5", "r15c2346789:6"]),
    (HiddenPair, "3.4", ["1@r1:r1c15 2@r1:r1c15", "r1c15:3456789"], ["12@c1:r15c1", "r15c1:3456789"]),
    (NakedTriple, "3.6", ["r1c1=12 r1c4=23 r1c7=13", "r1c235689:123"], ["r4c1=23 r7c1=123", "r235689c1:123"]),
    (Swordfish, "3.8", ["5@r1:r1c14 5@r4:r4c47 5@r7:r7c17", "r235689c147:5"],
        ["6@c1:r147c1 6@c4:r47c4 6@c7:r17c7", "r147c235689:6"]),
    (HiddenTriple, "4.0", ["1@r1:r1c14 2@r1:r1c47 3@r1:r1c17", "r1c147:456789"],
        ["123@c1:r147c1", "r147c1:456789"]),
    (Skyscraper, "4.0", ["5@r1:r1c14 5@r5:r5c15", "r23c5:5 r46c4:5"],
        ["5@r9:r9c16", "r23c6:5 r78c4:5 | r46c6:5 r78c5:5"]),
    (TwoStringKite, "4.1", ["5@r1:r1c25 5@c1:r25c1", "r5c5:5"], ["5@c3:r38c3", "r8c5:5"]),
    (TurbotFish, "4.1", ["5@b1:r1c1+r2c2 5@r5:r5c25", "r1c5:5"], ["5@c8:r28c8", "r8c1:5"]),
    (XyWing, "4.2", ["r1c1=12 r1c5=13 r5c1=23", "r5c5:3"], ["r8c1=23", "r8c5:3"]),
    (EmptyRectangle, "4.3", ["5@b1:r1c123+r23c1 5@r5:r5c15", "r1c5:5"], ["5@c8:r18c8", "r8c1:5"]),
    (EmptyRectangle, "4.3", ["5@b1:r1c2+r2c1 5@r5:r5c15", "r1c5:5"], ["5@c8:r18c8", "r8c1:5"]),
    (GroupedTurbotFish, "4.3", ["5@r1:r1c145 5@r5:r5c16", "r23c6:5"], ["5@r9:r9c14", "r23c4:5"]),
    (XyzWing, "4.4", ["r1c1=123 r1c5=13 r2c2=23", "r1c23:3"], ["r5c1=13", "r23c1:3"]),
    (UniqueRectangleT1, "4.5", ["r1c1=12 r1c4=12 r2c1=12", "r2c4:12"], ["r2c5=34 r5c45=34", "r2c4:34"]),
    (UniqueRectangleT2, "4.5", ["r1c1=12 r1c4=12 r2c1=123 r2c4=123", "r2c2356789:3"],
        ["r3c14=124", "r3c2356789:4"]),
    (UniqueRectangleT4, "4.5", ["r1c1=12 r1c4=12 1@r2:r2c14", "r2c14:2"], ["2@r3:r3c14", "r3c14:1"]),
    (UniqueRectangleT3, "4.5", ["r1c1=12 r1c4=12 1@r2:r2c147 2@r2:r2c147", "r2c7:3456789"],
        ["12@r3:r3c148", "r3c8:3456789"]),
    (UniqueRectangleT3, "4.6", ["r1c1=12 r1c4=12 r2c1=123 r2c4=124 r2c7=34", "r2c235689:34"],
        ["r3c1=125 r3c4=126 r3c8=56", "r3c235679:56"]),
    (UniqueLoop, "4.6", ["r1c1=12 r1c4=12 r2c4=12 r2c7=12 r3c7=12", "r3c1:12"],
        ["r3c2=34 r6c23=34 r9c13=34", "r3c1:34"]),
    (NakedQuad, "5.0", ["r1c1=12 r1c4=23 r1c7=34 r1c8=14", "r1c23569:1234"],
        ["r4c1=23 r7c1=34 r8c1=1234", "r23569c1:1234"]),
    (LockedPair, "5.0", ["r1c1=12 r1c2=12", "r1c3456789:12 r23c123:12"],
        ["r12c3=34", "r3456789c3:34 r123c12:34"]),
    (Jellyfish, "5.2", ["5@r1:r1c14 5@r4:r4c47 5@r7:r7c78 5@r2:r2c18", "r35689c1478:5"],
        ["6@c1:r14c1 6@c4:r47c4 6@c7:r78c7 6@c2:r18c2", "r1478c35689:6"]),
    (HiddenQuad, "5.4", ["1@r1:r1c14 2@r1:r1c47 3@r1:r1c78 4@r1:r1c18", "r1c1478:56789"],
        ["1234@c1:r1478c1", "r1478c1:56789"]),
    (ThreeLinkFish, "5.4", ["5@r1:r1c14 5@r4:r4c47 5@r7:r7c27", "r23c2:5 r89c1:5"],
        ["6@c1:r14c1 6@c4:r47c4 6@c7:r27c7", "r2c23:6 r1c89:6"]),
    (WxyzWing, "5.5", ["r1c1=1234 r1c5=14 r1c8=24 r2c2=34", "r1c23:4"], ["r3c3=34", ""]),
    (AlsWing, "5.6", ["r1c1=124 r1c4=23 r1c7=34 r2c2=14", "r1c23:4"], ["r3c3=12", "r1c23:2"]),
    (AlsWing, "6.4", ["r1c1=125 r1c4=23 r1c7=34 r1c8=45 r2c2=15", "r1c23:5"], ["r3c3=12", "r1c23:2"]),
    (XChainLoop, "6.5", ["5@r1:r1c14 5@r4:r4c47 5@r7:r7c17", "r235689c147:5"],
        ["6@c1:r14c1 6@c4:r47c4 6@c7:r17c7", "r147c235689:6"]),
    (XyChainLoop, "6.6",
        ["r1c1=12 r1c5=23 r5c5=34 r5c1=14", "r1c2346789:2 r2346789c5:3 r5c2346789:4 r2346789c1:1"],
        ["r1c2=56 r1c6=67 r5c6=78 r5c2=58", "r1c1345789:6 r2346789c6:7 r5c1345789:8 r2346789c2:5"]),
    (SimpleColoringT1, "6.6", ["5@r1:r1c14 5@c4:r15c4 5@r5:r5c24", "r23c2:5 r46c1:5"],
        ["6@r1:r1c14 6@c4:r15c4 6@r5:r5c34", "r23c3:6 r46c1:6"]),
    (SimpleColoringT2, "6.6", ["5@r1:r1c14 5@c4:r15c4 5@r5:r5c24 5@c2:r25c2", "r1c1+r5c4+r2c2:5"],
        ["6@r1:r1c17 6@c7:r18c7 6@r8:r8c37 6@c3:r38c3", "r1c1+r8c7+r3c3:6"]),
    (XChain, "6.7", ["5@r1:r1c14 5@r4:r4c47 5@r7:r7c27", "r23c2:5 r89c1:5"],
        ["6@c1:r14c1 6@c4:r47c4 6@c7:r27c7", "r2c23:6 r1c89:6"]),
    (UniqueRectangleT7, "7.0", ["r1c1=12 1@r2:r2c14 1@c4:r12c4", "r2c4:2"],
        ["r3c7=34 3@r2:r2c47 3@c4:r23c4", "r2c4:4"]),
    (ChuteRemotePair, "7.0", ["r1c1=12 r2c4=12 r3c7-1 r3c89-1", "r1c456:2 r2c123:2"],
        ["r4c2=12 r789c3-2", "r123c2:1 r456c1:1"]),
    (XyChain, "7.2", ["r1c1=12 r1c5=23 r5c5=34 r5c9=14", "r1c9+r5c1:1"], ["r9c5=14", "r9c1:1"]),
    (AlternatingChainLoop, "7.1",
        ["r1c1=12 r1c5=23 3@r5:r5c25 1@c2:r25c2", "r1c2346789:2 r2346789c5:3 r5c2:2456789 r1c3+r23c13:1"],
        ["r1c7=45 r1c4=56 6@r8:r8c48 4@c8:r28c8", "r1c1235689:5 r2345679c4:6 r8c8:1235789 r1c9+r23c79:4"]),
    (AlternatingChain, "7.1", ["r1c1=12 r5c5=12 1@r9:r9c15", "r1c5+r5c1:2"],
        ["r1c9=34 r6c5=34 3@r8:r8c59", "r1c5+r6c9:4"]),
    (AlignedTriplet, "7.5", ["r1c2=23 r1c3=45 r1c7=12 r2c1=134 r3c1=135", "r1c1:1"],
        ["r9c8=78 r9c7=56 r9c3=89 r8c9=579 r7c9=679", "r9c9:9"]),
    (Nishio, "7.7",
        ["5@r4:r4c16 5@r7:r7c169 5@r9:r9c18",
            "r1c1:5 | r2c1:5 | r3c1:5 | r5c1:5 | r6c1:5 | r8c1:5 | r1c6:5 | r2c6:5 | r3c6:5 | r5c6:5 | r6c6:5 \
             | r8c6:5 | r8c7:5 | r8c8:5 | r8c9:5"],
        ["5@r2:r2c12346", ""]),
    (CellForcingChain, "8.3", ["r1c1=123 r1c5=14 r5c1=24 r9c1=35 r9c5=45", "r5c5:4"], ["r1c9=14", "r5c9:4"]),
    (RegionForcingChain, "8.1", ["5@r1:r1c127 5@r5:r5c37", "r2c3:5 | r3c3:5"],
        ["6@r1:r1c127 6@r8:r8c37", "r2c3:6 | r3c3:6"]),
];

#[track_caller]
fn assert_finds(strategy: Strategy, clauses: &str, expected: &str) -> Vec<Step> {
    let position = position(clauses);
    let steps = position.hints(only(strategy));
    let expected = outcomes(expected, &position);
    let reasons: Vec<_> = steps.iter().map(|step| &step.reason).collect();
    assert!(
        outcomes_of(&steps) == expected && steps.len() == expected.len(),
        "{strategy} in {clauses}: {reasons:#?}"
    );
    steps
}

#[test]
fn each_strategy_finds_its_pattern() {
    let mut text = String::new();
    for &(strategy, score, [pattern, outcome], _) in CASES {
        let steps = assert_finds(strategy, pattern, outcome);
        assert_eq!(steps[0].score.to_string(), score, "{strategy}");
        assert_eq!(position(pattern).hint(only(strategy)).as_ref(), steps.first());
        text += &format!("{}\n", steps[0]);
    }
    insta::assert_snapshot!("reasons", text);
    // A BUG spans the whole grid, so it has a test of its own among the examples.
    assert_eq!(CASES.iter().map(|case| case.0).collect::<Strategies>(), Strategies::ALL.without(Bug));
}

#[test]
fn no_strategy_fires_if_any_part_of_its_pattern_is_missing() {
    for &(strategy, _, [pattern, _], _) in CASES {
        let clauses: Vec<_> = pattern.split(' ').collect();
        for missing in 0..clauses.len() {
            assert_finds(strategy, &[&clauses[..missing], &clauses[missing + 1..]].concat().join(" "), "");
        }
    }
}

#[test]
fn overlapping_applications_are_each_found_once() {
    for &(strategy, _, [pattern, outcome], [overlap, further]) in CASES {
        assert_finds(strategy, &format!("{pattern} {overlap}"), &format!("{outcome} | {further}"));
    }
}

#[test]
fn look_alikes_are_passed_over() {
    let cases = [
        // In four boxes the digits cannot be swapped.
        (UniqueRectangleT1, "r1c15=12 r5c1=12"),
        // In box 1 the loop has one colour twice.
        (UniqueLoop, "r1c14=12 r4c47=12 r2c7=12"),
        (LockedPair, "r1c15=12"),
        (Skyscraper, "5@r1:r1c15 5@r5:r5c15"),
        (XyWing, "r1c1=12 r1c5=13 r5c1=24"),
        (ChuteRemotePair, "r1c1+r2c4=12 r3c7!1"),
        // The pattern is there, but has nothing left to strike.
        (NakedPair, "r1c15=12 r1c2346789-12"),
        (HiddenTriple, "123@r1:r1c147 r1c147=123"),
        (XWing, "5@r1:r1c15 5@r5:r5c15 r2346789c15-5"),
    ];
    for (strategy, clauses) in cases {
        assert_finds(strategy, clauses, "");
    }
}

#[test]
fn a_rectangle_holds_without_some_of_its_candidates_but_scores_as_a_chain() {
    let cases = [
        (UniqueRectangleT1, "r1c14+r2c1=12 r2c4-1", "r2c4:2"),
        (UniqueRectangleT2, "r1c14=12 r2c1=13 r2c4=123", "r2c2356789:3"),
        (UniqueRectangleT4, "r1c14=12 1@r2:r2c14 r2c1-2", "r2c4:2"),
        (UniqueRectangleT7, "r1c1=12 1@r2:r2c14 1@c4:r12c4 r1c4-2", "r2c4:2"),
    ];
    for (strategy, clauses, outcome) in cases {
        assert_eq!(assert_finds(strategy, clauses, outcome)[0].score.to_string(), "7.0");
    }
}

#[test]
fn a_doubly_linked_wing_locks_all_its_digits() {
    let clauses = "r1c1=13 r1c2=24 r1c7=34 r2c3=12";
    assert_finds(AlsWing, clauses, "r1c3+r23c12+r3c3:12 r1c345689:34");
}
