//! Each step on random positions, and the fast code beside plain code.

use super::sums::{Combinations, narrow_with_repeats};
use super::*;
use crate::base::rng::Rng;
use crate::families::variants::cells::{all_digits, only};
use crate::families::variants::level::Level;
use crate::families::variants::tests::{levels, plain};

const KINDS: [&str; 7] = ["9 x", "9 jigsaw", "9 killer", "8 x jigsaw killer", "6 killer", "12", "16 killer"];

/// A level with random givens, so that it often has several solutions.
fn thinned(level: &Level, percent: u32, rng: &mut Rng) -> Level {
    let mut puzzle = Grid::default();
    for cell in Cell::all(level.size()).into_iter().filter(|_| rng.percent(percent)) {
        puzzle[cell] = level.solution[cell];
    }
    Level { puzzle, ..level.clone() }
}

#[test]
fn every_step_is_sound_on_random_positions() {
    let (mut solver, mut rng) = (Solver::default(), Rng::from_bytes(b"sound"));
    let mut uses = [0; Technique::ALL.len()];
    for full in KINDS.iter().flat_map(|kind| levels(kind, 3)) {
        for _ in 0..12 {
            let level = thinned(&full, rng.between(5, 55), &mut rng);
            solver.start(&level.layout, &level.cages, &level.puzzle);
            // Striking wrong candidates at random brings out the rare patterns.
            let percent = rng.below(60);
            for cell in solver.open_cells() {
                let wrong = digits_in(solver.candidates(cell) & !only(level.solution[cell]));
                wrong.filter(|_| rng.percent(percent)).for_each(|digit| solver.strike(cell, only(digit)));
            }
            let position = solver.board.clone();
            for technique in solver.geometry.techniques.iter() {
                solver.board.clone_from(&position);
                solver.forget();
                if technique == Technique::CagePointing {
                    solver.apply(Technique::CageCombination);
                }
                let mut count = 0;
                let finds = solver.logged(|solver| count = (0..3).map(|_| solver.apply(technique)).sum());
                assert!(!solver.is_broken && finds.len() == count as usize, "{technique:?}");
                for find in &finds {
                    assert!(
                        find.technique == technique && find.placed.is_some() == find.struck.is_empty(),
                        "{find:?}"
                    );
                    assert!(
                        find.placed.is_none_or(|(cell, digit)| level.solution[cell] == digit),
                        "{find:?}"
                    );
                    for &(cell, digit) in &find.struck {
                        assert!(level.solution[cell] != digit && position.allows(cell, digit), "{find:?}");
                    }
                    let sum: i32 = find.cells.into_iter().map(|cell| i32::from(level.solution[cell])).sum();
                    assert!(find.sum == 0 || find.cells.is_empty() || find.sum == sum, "{find:?}");
                }
                let kept = |cell: Cell| {
                    solver.board.allows(cell, level.solution[cell])
                        || solver.digits()[cell] == level.solution[cell]
                };
                assert!(Cell::all(level.size()).into_iter().all(kept), "{technique:?}");
                uses[technique as usize] += count;
            }
        }
    }
    for (technique, uses) in Technique::ALL.iter().zip(uses) {
        assert!(uses >= 5, "{technique:?} was tested only {uses} times");
    }
}

#[test]
fn candidates_and_singles_are_those_of_a_plain_look() {
    let (mut solver, mut rng) = (Solver::default(), Rng::from_bytes(b"singles"));
    for full in KINDS.iter().flat_map(|kind| levels(kind, 2)) {
        let level = thinned(&full, 45, &mut rng);
        let (groups, mut singles) = (plain::groups(&level), Cells::NONE);
        let candidates = |cell| plain::candidates(&groups, &level.puzzle, cell, level.size());
        solver.start(&level.layout, &level.cages, &level.puzzle);
        let open = solver.open_cells();
        for cell in open {
            assert_eq!(digits_in(solver.candidates(cell)).collect::<Vec<_>>(), candidates(cell));
            singles |= Some(cell).filter(|&cell| candidates(cell).len() == 1).into_iter().collect();
        }
        for house in level.layout.lines().chain(level.layout.regions()) {
            let notes: Vec<_> = (house & open).into_iter().map(|cell| (cell, candidates(cell))).collect();
            for digit in 1..=level.size() as u8 {
                let places: Cells =
                    notes.iter().filter(|note| note.1.contains(&digit)).map(|note| note.0).collect();
                singles |= if places.len() == 1 { places } else { Cells::NONE };
            }
        }
        assert_eq!(solver.singles_in_sight(), singles.len());
    }
}

#[test]
fn search_and_logic_agree_with_a_plain_solver() {
    let (mut solver, mut rng) = (Solver::default(), Rng::from_bytes(b"verdicts"));
    let mut seen = [0; 3];
    for (kind, percent) in [
        ("4 killer", 0),
        ("6 x", 25),
        ("6 jigsaw", 30),
        ("6 killer", 10),
        ("7 x jigsaw killer", 15),
        ("9 x", 40),
    ] {
        for full in levels(kind, 6) {
            for _ in 0..8 {
                let mut level = thinned(&full, percent, &mut rng);
                if rng.percent(30) {
                    let size = level.size();
                    level.puzzle[Cell::at(rng.index(size), rng.index(size))] = 1 + rng.index(size) as u8;
                }
                let solutions = plain::solutions(&level);
                solver.start(&level.layout, &level.cages, &level.puzzle);
                assert_eq!(
                    solver.verdict(),
                    [Verdict::Unsolvable, Verdict::Unique, Verdict::Ambiguous][solutions.len()]
                );
                solver.start(&level.layout, &level.cages, &level.puzzle);
                if solver.rate().is_some() && solver.keeps_sums() {
                    assert_eq!(solutions, [*solver.digits()]);
                }
                seen[solutions.len()] += 1;
            }
        }
    }
    assert!(seen.iter().all(|&count| count > 20), "{seen:?}");
}

#[test]
fn the_score_is_the_lowest_ceiling_under_which_a_level_is_solved() {
    let mut solver = Solver::default();
    for level in ["9 x hard", "9 jigsaw hard", "9 medium"].iter().flat_map(|kind| levels(kind, 8)) {
        solver.start(&level.layout, &level.cages, &level.puzzle);
        let score = solver.rate().unwrap().hardest.score();
        let solved = [false, true].map(|has_hardest| {
            solver.start(&level.layout, &level.cages, &level.puzzle);
            let techniques =
                solver.geometry.techniques.scoring(|one| one < score || has_hardest && one == score);
            solver.settle(techniques, Cell::all(9))
        });
        assert_eq!(solved, [false, true]);
    }
}

/// What each cell takes in any filling with this sum.
fn fillings(candidates: &[Digits], sum: i32, may_repeat: bool) -> Vec<Digits> {
    let mut ways = vec![Vec::new()];
    for &digits in candidates {
        let longer = |way: &Vec<u8>| {
            let free = digits_in(digits).filter(|digit| may_repeat || !way.contains(digit));
            free.map(|digit| [&way[..], &[digit]].concat()).collect::<Vec<_>>()
        };
        ways = ways.iter().flat_map(longer).collect();
    }
    ways.retain(|way| way.iter().map(|&digit| i32::from(digit)).sum::<i32>() == sum);
    (0..candidates.len()).map(|at| ways.iter().fold(0, |all, way| all | only(way[at]))).collect()
}

#[test]
fn sums_keep_every_true_filling_and_no_other_for_two_cells() {
    let mut rng = Rng::from_bytes(b"sums");
    for _ in 0..1500 {
        let (size, count) = ([6, 9, 16][rng.index(3)], rng.between(1, 5) as usize);
        let mut draw = || rng.next_u64() as Digits;
        let candidates: Vec<_> =
            (0..count).map(|_| draw() & if count > 3 { draw() | 1 } else { !0 } & all_digits(size)).collect();
        let sum = rng.index(count * size + 4) as i32 - 1;
        let (exact, mut kept) = (fillings(&candidates, sum, false), candidates.clone());
        let needed = Combinations::of(size).narrow(sum, &mut kept);
        assert!(
            exact
                .iter()
                .zip(&kept)
                .zip(&candidates)
                .all(|((exact, kept), all)| exact & !kept == 0 && kept & !all == 0)
        );
        assert!(count > 2 || kept == exact, "{candidates:?} {sum}");
        for digit in digits_in(needed) {
            let without: Vec<_> = candidates.iter().map(|digits| digits & !only(digit)).collect();
            assert_eq!(fillings(&without, sum, false)[0], 0);
        }
        if count <= 3 {
            kept.clone_from(&candidates);
            narrow_with_repeats(sum, &mut kept);
            assert_eq!(kept, fillings(&candidates, sum, true));
        }
    }
}

#[test]
fn techniques_sort_by_their_scores() {
    assert!(Technique::ALL.is_sorted_by_key(|technique| technique.score()));
}
