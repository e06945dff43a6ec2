use super::*;

#[test]
fn every_step_is_sound_on_random_positions() {
    let mut solver = Solver::default();
    let mut rng = Rng::from_bytes(b"sound");
    let mut uses = [0; Technique::ALL.len()];
    for full in KINDS.iter().flat_map(|kind| levels(kind, 3)) {
        for _ in 0..12 {
            let level = thinned(&full, rng.between(5, 55), &mut rng);
            solver.start(level.rules(), &level.puzzle);
            // Striking wrong candidates at random brings out the rare patterns.
            let percent = rng.below(60);
            for cell in solver.open_cells() {
                let wrong = digits_in(solver.candidates(cell) & !only(level.solution[cell]));
                for digit in wrong.filter(|_| rng.percent(percent)) {
                    solver.strike(cell, only(digit));
                }
            }
            let position = solver.board.clone();
            for technique in solver.geometry.techniques.iter() {
                solver.board.clone_from(&position);
                solver.clear_cache();
                if technique == Technique::CagePointing {
                    solver.apply(Technique::CageCombination);
                }
                let mut count = 0;
                let finds = solver.logged(|solver| count = (0..3).map(|_| solver.apply(technique)).sum());
                assert!(!solver.is_broken && finds.len() == count as usize, "{technique:?}");
                for find in &finds {
                    assert!(
                        find.technique == technique && find.placed.is_some() == find.eliminations.is_empty(),
                        "{find:?}"
                    );
                    assert!(
                        find.placed.is_none_or(|(cell, digit)| level.solution[cell] == digit),
                        "{find:?}"
                    );
                    for &(cell, digit) in &find.eliminations {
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
    let mut solver = Solver::default();
    let mut rng = Rng::from_bytes(b"singles");
    for full in KINDS.iter().flat_map(|kind| levels(kind, 2)) {
        let level = thinned(&full, 45, &mut rng);
        let groups = plain::groups(&level);
        let mut singles = Cells::NONE;
        let candidates = |cell| plain::candidates(&groups, &level.puzzle, cell, level.size());
        solver.start(level.rules(), &level.puzzle);
        let open = solver.open_cells();
        for cell in open {
            assert_eq!(digits_in(solver.candidates(cell)).collect::<Vec<_>>(), candidates(cell));
            singles |= Some(cell).filter(|&cell| candidates(cell).len() == 1).into_iter().collect();
        }
        for house in level.layout.lines().chain(level.layout.regions()) {
            let notes: Vec<_> = (house & open).into_iter().map(|cell| (cell, candidates(cell))).collect();
            for digit in 1..=level.size() as u8 {
                let places: Cells =
                    notes.iter().filter(|record| record.1.contains(&digit)).map(|record| record.0).collect();
                singles |= if places.len() == 1 { places } else { Cells::NONE };
            }
        }
        assert_eq!(solver.singles_in_sight(), singles.len());
    }
}

#[test]
fn the_score_is_the_lowest_ceiling_under_which_a_level_is_solved() {
    let mut solver = Solver::default();
    for level in ["9 x hard", "9 jigsaw hard", "9 medium"].iter().flat_map(|kind| levels(kind, 8)) {
        solver.start(level.rules(), &level.puzzle);
        let score = solver.rate().unwrap().hardest.score();
        let solved = [false, true].map(|has_hardest| {
            solver.start(level.rules(), &level.puzzle);
            let techniques =
                solver.geometry.techniques.scoring(|one| one < score || has_hardest && one == score);
            solver.solve_until_known(techniques, Cell::all(9))
        });
        assert_eq!(solved, [false, true]);
    }
}

#[test]
fn techniques_sort_by_their_scores() {
    assert!(Technique::ALL.is_sorted_by_key(|technique| technique.score()));
}
