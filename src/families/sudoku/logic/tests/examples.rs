//! Whole puzzles from the built-in profiles, one for each strategy.

use super::Strategy::*;
use super::*;

/// Puzzles whose hardest step uses the strategy.
#[rustfmt::skip]
const HARDEST: &[(Strategy, &str)] = &[
    (LastDigit, ".71396852368245791592.716431596873.4283914567746523918627158439934762185815439276"),
    (HiddenSingle, "...5.3.41.15649..2.748...9.1.3...9.6.6.1.8.3..5.3.6.1.8...64.537..28.....4....7.8"),
    (DirectPointing, "1.5....46.7......948.92........72...946.1..7..3..........4..5.3....5.76..5.26...."),
    (DirectHiddenPair, "175.92..6......47..48..1..2..3..67.56......18.2.1..........8....865..1.....37...."),
    (NakedSingle, "4....68...6.2.5....92.716........3...8......7.4.52..1...7..8.....4.6.....15..9..."),
    (DirectHiddenTriple, ".....9....78...1.2..6....8.4..1..7......7...6....5..3..3.4.1.....7..6..3...32.8.5"),
    (LockedCandidateT1, "..485.6.....4...1..5........3.1...4..9...81..1.....326..9..3...681...........59.8"),
    (LockedCandidateT2, ".4....9.55....6.3..8....7....36.8..2.62.3..1.9...5.....38..4.5.....8.....25....49"),
    (NakedPair, ".4.9...7.....5.98..1....3.......7..8...1.9.2.6..........7...1..5...1...98...4...6"),
    (XWing, "1...8...3.......16.5.......42..9......78.4....6...52........75...4.52...8..9.74.."),
    (HiddenPair, ".83.2.95.....3.2.6.6.....7.3...4..8......9...71.6........8.2.....539..6.....7...4"),
    (NakedTriple, "....76.8..28..3.4...3.1.....6.7..45..5.4..9..9.....6.......5..9.......2.51..82..."),
    (Swordfish, "..7.8.5...3.....9.9....7.1....1....638...9..7....3......38......9...6.452...7.8.."),
    (HiddenTriple, "1.......59.2.6.3...7...2.1..9..4....8.....4..2....5......6...83...7.......143.2.6"),
    (Skyscraper, "..7.2.......5....3...1478..7.....6..34..58.2.5.........8..6...7......36..35.8.4.."),
    (TwoStringKite, "......2.1.......4.....61.892....4.5...3..7.12..8..5..7.4.1.6.9...1..8...92......."),
    (TurbotFish, "9.671...57........1...4...........67....5......9..8.......7.58..3.8.9.2..8......4"),
    (XyWing, "9.3..............6.41..........27.393.7..4.5.89.35..........29...5..8....7.1.24.."),
    (EmptyRectangle, "....174........9..53...6......8.2..5..9..3.218........48.3...9..15......2....1.8."),
    (GroupedTurbotFish, "...8..64..1...6.3...82...7.7.....19.6.1.....4..5........6.5....4...7..2..5.6..71."),
    (XyzWing, "83.......4..9......71.6...554.....637....1.......9.8...9..1.7.2..38.....1......5."),
    (UniqueRectangleT1, "3.6..9..77..4....1..9...6......1...92543........74..2..2..7..........26..3...1.8."),
    (UniqueRectangleT2, "85..7...64..6......27..1..4.....9.52.4..6...71...3..4.5...1.....7......9.....78.1"),
    (UniqueRectangleT4, "..2.57...6...4...21..8.....46..7.1...1.3..4........8.6281....59.4...9...3.....7.."),
    (UniqueRectangleT3, "7...........5...3....19...8.6..8....4.2.79....78.....92...6.38......54...1.....2."),
    (UniqueLoop, "29......538...7...1.....8.4...3.1...8...64...5......37.2.4..6..6...3..2.......1.3"),
    (NakedQuad, "..........4..8...5.....1.....8.4..2.236....74..1..7..81....9.438...7...2..52....."),
    (Jellyfish, "31.27....7......51..2.9....87.....2..261....3...8.9.....1..8.47.......16...6....."),
    (ThreeLinkFish, "1...7.....34...8...9...82....1....5....1.....6...3..7...5.8.1...7...2.43..25....."),
    (WxyzWing, "..82....94...978.37......2..79......2..4.1........368..3......79.2...4.....1..9.."),
    (AlsWing, "........3..5.19.6.8.7...15..5...37.....4...154.6.9..8......52..7..2....6....8...."),
    (Bug, "...1.32.......8.93..254...11...5...2..6.9..8...4.........7..4..7......1..49..6.7."),
    (XyChainLoop, "35.79.1..6....19...1.2.3.....73.....93...........1.2.9..1.....5....6...879.5....1"),
    (UniqueRectangleT7, ".4....2...6.....7..78...43928.1.....4....58.6.....9........19......3.7..39.87..5."),
    (ChuteRemotePair, ".4.6.7....2..59.7....3....9....8...5..95..6........718.1.....6.37....48...6.3...."),
    (XyChain, ".1.6.5........8.49...7..........27...3....2...6.....5..59..4.8.7..8....66.3....9."),
    (AlternatingChainLoop, ".......9.1..2.3..49..47......4...5...3.6...4..6.8..2..6.1...38..2..1....75..8...."),
    (AlternatingChain, "..354.2...4.....7...2..68......1.38...4..7...5.8....19.......2.3...8..9..8.25.1.."),
];

/// An easier strategy nearly always comes before these. The puzzles need them beside the singles.
#[rustfmt::skip]
const WITH_SINGLES: &[(Strategy, &str)] = &[
    (DirectClaiming, "1.5....46.7......948.92........72...946.1..7..3..........4..5.3....5.76..5.26...."),
    (LockedPair, "..8.1..79.9...2.........5..3..7.6.4..6.1.....4813..9.....5......2...9.......7..8."),
    (HiddenQuad, ".7653...1...71...5.3.9...2..4.............89...2.5...4....2..5...8..41..4..3....7"),
    (XChainLoop, "....361......2..3....1..9...4.9.2.172.67....9..........3.54..........7.29....7.4."),
    (SimpleColoringT1, ".....9....78...1.2..6....8.4..1..7......7...6....5..3..3.4.1.....7..6..3...32.8.5"),
    (SimpleColoringT2, "..8.1..79.9...2.........5..3..7.6.4..6.1.....4813..9.....5......2...9.......7..8."),
    (XChain, "83.......4..9......71.6...554.....637....1.......9.8...9..1.7.2..38.....1......5."),
];

#[track_caller]
fn assert_needs(strategy: Strategy, puzzle: &str, allowed: Strategies) {
    let puzzle = grid(puzzle);
    let path = explain(&puzzle, allowed);
    let rating = rate(&puzzle, allowed, None).unwrap();
    assert_eq!(Backtracker::default().solve(&puzzle), Outcome::Solved(*path.end()), "{strategy}");
    assert_eq!((path.state(), path.hardest()), (End::Solved, Some(strategy)));
    assert_eq!((rating.score(), rating.hardest()), (path.score(), Some(strategy)));
    let easier = allowed.iter().take_while(|&other| other < strategy).collect();
    assert_eq!(rate(&puzzle, easier, Some(path.score())), None, "{strategy}");
}

#[test]
fn each_strategy_solves_a_puzzle_that_the_easier_ones_do_not() {
    for &(strategy, puzzle) in HARDEST {
        assert_needs(strategy, puzzle, Strategies::ALL);
    }
    for &(strategy, puzzle) in WITH_SINGLES {
        let singles = [LastDigit, HiddenSingle, NakedSingle].into_iter().filter(|&single| single < strategy);
        assert_needs(strategy, puzzle, singles.chain([strategy]).collect());
    }
    assert_eq!(
        HARDEST.iter().chain(WITH_SINGLES).map(|case| case.0).collect::<Strategies>(),
        Strategies::ALL
    );
}

#[test]
fn a_bug_holds_only_once_the_grave_is_complete() {
    let puzzle = grid(HARDEST.iter().find(|case| case.0 == Bug).unwrap().1);
    let mut solver = Explainer::new(Position::from(&puzzle), Strategies::ALL);
    assert_eq!(solver.position().hints(only(Bug)), []);
    while solver.step().unwrap().strategy != Bug {}
    solver.undo();
    let steps = solver.position().hints(only(Bug));
    insta::assert_snapshot!("bug", steps.iter().map(|step| format!("{step}\n")).collect::<String>());
}
