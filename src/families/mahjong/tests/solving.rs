//! The solver and the simulated players.

use std::collections::BTreeSet;

use super::board::can_be_won;
use super::{built_in, layout_of, random_layout};
use crate::base::cpu::same_on_each_width;
use crate::base::rng::Rng;
use crate::families::mahjong::board::{Board, TrackedBoard};
use crate::families::mahjong::compiled_layout::CompiledLayout;
use crate::families::mahjong::faces::{Face, number_groups};
use crate::families::mahjong::generator::Dealer;
use crate::families::mahjong::layout::Layout;
use crate::families::mahjong::level::Deal;
use crate::families::mahjong::measure::{MoveCounts, play_at_random};
use crate::families::mahjong::solver::DEFAULT_BUDGET;
use crate::families::mahjong::solver::{Solver, Verdict};

pub(super) fn deal_of(symbols: &[u8]) -> Deal {
    Deal {
        faces: symbols.iter().map(|&symbol| Face::from_symbol(symbol).unwrap()).collect(),
        solution: vec![],
    }
}

/// A shuffle of groups whose sizes are drawn from `sizes`.
pub(super) fn random_deal(tiles: usize, sizes: &[usize], rng: &mut Rng) -> Deal {
    let groups = b"123456789abcdefghi".iter();
    let mut symbols: Vec<u8> =
        groups.flat_map(|&symbol| vec![symbol; sizes[rng.index(sizes.len())]]).collect();
    symbols.truncate(tiles);
    rng.shuffle(&mut symbols);
    deal_of(&symbols)
}

/// Rows of stacks, in which a shuffle is won about as often as not.
pub(super) fn stacks(tiles: usize, rng: &mut Rng) -> Layout {
    let mut heights = vec![0; tiles / 2];
    let row = rng.between(2, 5) as usize;
    let place = |_| {
        let stack = rng.index(heights.len());
        heights[stack] += 1;
        [(stack % row * 2) as u8, (stack / row * 2) as u8, heights[stack] - 1]
    };
    layout_of(&(0..tiles).map(place).collect::<Vec<_>>())
}

#[test]
fn the_solver_agrees_with_trying_every_order() {
    let mut rng = Rng::from_bytes(b"solver");
    let (mut solvers, mut groups) = ([Solver::default(), Solver::search_only()], Vec::new());
    for sizes in [&[4][..], &[2, 4, 4], &[6], &[2, 4, 6, 8]] {
        let mut won = 0;
        for round in 0..600 {
            let tiles = 2 * rng.between(2, 13) as usize;
            let compiled = CompiledLayout::new([random_layout, stacks][round % 2](tiles, &mut rng));
            let mut deal = random_deal(tiles, sizes, &mut rng);
            number_groups(deal.faces.iter().copied(), &mut groups);
            let winnable =
                can_be_won(&Board::new(&compiled.layout), &groups, (1 << tiles) - 1, &mut BTreeSet::new());
            let expected = if winnable { Verdict::Solved } else { Verdict::Unsolvable };
            for solver in &mut solvers {
                let verdict = solver.solve(&compiled, &groups, DEFAULT_BUDGET, &mut deal.solution);
                assert_eq!(verdict, expected, "{compiled:?} {deal:?}");
                assert_eq!(deal.replay(&compiled.layout).is_ok(), winnable);
            }
            won += usize::from(winnable);
        }
        assert!((100..500).contains(&won), "{sizes:?}: {won}");
    }
}

/// These are too large to try every order, but they need backtracking, and a built deal has a win.
#[test]
fn the_search_alone_never_refutes_a_built_deal() {
    let mut rng = Rng::from_bytes(b"built");
    let (mut dealer, mut solver) = (Dealer::default(), Solver::search_only());
    let (mut deal, mut groups) = (Deal::default(), Vec::new());
    for name in ["butterfly", "pagoda", "courtyard", "lighthouse"] {
        let compiled = CompiledLayout::new(built_in(name));
        for round in 0..40 {
            dealer.build(&compiled, &mut rng, &mut deal).unwrap();
            number_groups(deal.faces.iter().copied(), &mut groups);
            // Joining groups keeps the win, and brings in groups of eight.
            let joined = round % 4;
            groups.iter_mut().filter(|group| **group < 2 * joined).for_each(|group| *group &= !1);
            assert_eq!(solver.solve(&compiled, &groups, DEFAULT_BUDGET, &mut deal.solution), Verdict::Solved);
            if joined == 0 {
                assert_eq!(deal.replay(&compiled.layout), Ok(()));
            }
        }
    }
}

#[test]
fn a_small_budget_gives_unknown_and_never_another_verdict() {
    let compiled = CompiledLayout::new(built_in("turtle"));
    let (mut dealer, mut deal) = (Dealer::default(), Deal::default());
    let mut verdicts = Vec::new();
    for index in 0..1000 {
        let full = dealer.decide_shuffle(&compiled, &mut Rng::stream(7, index), DEFAULT_BUDGET, &mut deal);
        assert_eq!(deal.replay(&compiled.layout).is_ok(), full == Verdict::Solved);
        let short = dealer.decide(&compiled, 1 + index * 40, &mut deal);
        assert!(short == full || short == Verdict::Unknown);
        verdicts.push((full, short));
    }
    // The published share is 2.95%.
    assert!((15..=45).contains(&verdicts.iter().filter(|(full, _)| *full == Verdict::Unsolvable).count()));
    assert!(verdicts.iter().all(|(full, _)| *full != Verdict::Unknown));
    assert!(verdicts.iter().any(|(_, short)| *short == Verdict::Unknown));
}

#[test]
fn win_rates_agree_with_a_player_who_lists_its_moves() {
    const GAMES: usize = 400;
    let mut rng = Rng::from_bytes(b"players");
    let (mut dealer, mut deal) = (Dealer::default(), Deal::default());
    let slab: Vec<_> = (0..240).map(|tile| [tile % 10 * 2, tile / 10 % 6 * 2, tile / 60]).collect();
    for layout in [built_in("turtle"), built_in("pagoda"), layout_of(&slab[..238])] {
        let compiled = CompiledLayout::new(layout);
        let start = TrackedBoard::new(&compiled.layout);
        let errors = [(); 8].map(|()| {
            dealer.build(&compiled, &mut rng, &mut deal).unwrap();
            let wins = (0..GAMES).filter(|_| play_at_random(start.clone(), &deal, &mut rng, |_| {})).count();
            dealer.rate(&compiled, &deal).win_rate() - wins as f64 / GAMES as f64
        });
        assert!(errors.iter().all(|error| error.abs() < 0.13), "{errors:?}");
        assert!(errors.iter().sum::<f64>().abs() / 8.0 < 0.04, "{errors:?}");
    }
}

#[test]
fn every_width_solves_and_rates_alike() {
    // Its 160 tiles have groups of eight. Its rows are short, so that most shuffles can be won.
    let slab: Vec<_> = (0..160).map(|tile| [tile % 4 * 2, tile / 4 % 20 * 2, tile / 80]).collect();
    let mut dealer = Dealer::default();
    for layout in [built_in("turtle"), layout_of(&slab)] {
        let compiled = CompiledLayout::new(layout);
        let results = same_on_each_width(|| {
            Vec::from_iter((0..30).map(|index| {
                let mut deal = Deal::default();
                let verdict =
                    dealer.decide_shuffle(&compiled, &mut Rng::stream(8, index), 1_000_000, &mut deal);
                (verdict, dealer.rate(&compiled, &deal), deal)
            }))
        });
        assert!(results.iter().filter(|(verdict, ..)| *verdict == Verdict::Solved).count() > 15);
    }
}

#[test]
fn the_figures_of_tiny_deals_are_those_on_paper() {
    let mut dealer = Dealer::default();
    let row = CompiledLayout::new(layout_of(&[[0, 0, 0], [2, 0, 0], [4, 0, 0], [6, 0, 0]]));
    let score = |dealer: &mut Dealer, symbols| dealer.rate(&row, &deal_of(symbols)).score().to_string();
    assert_eq!([score(&mut dealer, b"1221"), score(&mut dealer, b"1212")], ["0.0", "100.0"]);

    // Of three opening moves, one leaves the stack of two, so a game has 1⅔ turns and is won 2 times in 3.
    let trap = CompiledLayout::new(layout_of(&[[0, 0, 0], [0, 0, 1], [4, 0, 0], [8, 0, 0]]));
    let rating = dealer.rate(&trap, &deal_of(b"JKLM"));
    assert!((rating.win_rate() - 2.0 / 3.0).abs() < 0.07, "{rating:?}");
    assert!((rating.score().as_f64() - 90.0 * (1.0 - rating.win_rate())).abs() < 0.011);
    let choice = MoveCounts::of(&trap.layout, &deal_of(b"JKLM"));
    assert_eq!((choice.opening_moves, choice.turns[2], choice.turns[1]), (3, 16, 0));
    assert!(choice.mean > 2.0 && choice.mean < 3.0, "{choice:?}");
}
