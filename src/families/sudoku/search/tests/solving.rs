use super::*;

/// Grids with none, one and several solutions: a part of a solved grid, at times with a stray digit.
fn mixed_grids(shape: Shape, count: u64) -> impl Iterator<Item = Grid> {
    let mut search = Backtracker::default();
    (0..count).map(move |index| {
        let mut rng = Rng::stream(7, index);
        let solution = search.random_solution(shape, &mut rng);
        let percent = rng.between(30, 55);
        let digits: Vec<u8> =
            solution.digits().iter().map(|&digit| digit * u8::from(rng.percent(percent))).collect();
        let mut grid = Grid::from_digits(&digits).unwrap();
        for _ in 0..rng.below(3) {
            let cell = shape.cell_at(rng.index(shape.cell_count()));
            let _ = grid.set(cell, Some(Digit::from_index(rng.index(shape.size()))));
        }
        grid
    })
}

#[test]
fn every_search_agrees_with_the_plain_one() {
    let mut backtracker = Backtracker::default();
    let mut links = DancingLinks::default();
    for shape in Shape::ALL {
        let mut seen = [0; 3];
        let minimal = minimal_puzzles().take(if shape == Shape::Nine { 100 } else { 0 });
        for grid in mixed_grids(shape, 1000).chain(minimal) {
            let expected = plain_outcome(&grid);
            assert_eq!(same_on_each_width(|| backtracker.solve(&grid)), expected, "{grid}");
            assert_eq!(links.solve(&grid), expected, "{grid}");
            match expected {
                Outcome::Solved(solution) => {
                    assert!(Grid::from_digits(solution.digits()).unwrap().is_solved());
                    assert!(
                        grid.digits()
                            .iter()
                            .zip(solution.digits())
                            .all(|(given, digit)| [0, *digit].contains(given))
                    );
                    seen[0] += 1;
                }
                Outcome::Multiple => seen[1] += 1,
                _ => seen[2] += 1,
            }
        }
        assert!(seen.iter().all(|&count| count >= 50), "{shape}: {seen:?}");
    }
}

#[test]
fn empty_and_full_grids_are_decided() {
    let mut search = Backtracker::default();
    for shape in Shape::ALL {
        let full = search.random_solution(shape, &mut Rng::stream(6, 0));
        for solver in [&mut search as &mut dyn Solver, &mut DancingLinks::default()] {
            assert_eq!(solver.solve(&Grid::empty(shape)), Outcome::Multiple);
            assert_eq!(solver.solve(&full), Outcome::Solved(full));
        }
    }
}

#[test]
fn a_sparse_grid_that_outlasts_the_guesses_is_still_decided() {
    // Box 3 has two cells left for the digits 1, 4 and 5.
    let grid: Grid =
        "........254...1....1.54.........4......1...244..........2...............3....5...".parse().unwrap();
    let mut search = Backtracker::default();
    assert_eq!(with_vectors!(backend => search.tree.solve(backend, grid.padded_digits())), Err(OutOfGuesses));
    assert_eq!(search.solve(&grid), Outcome::Unsolvable);
}
