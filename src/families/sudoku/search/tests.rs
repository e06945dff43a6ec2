use super::*;
use crate::base::cpu::same_on_each_width;
use crate::families::sudoku::Digit;
use crate::families::sudoku::bench::minimal_puzzles;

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

fn plain_outcome(grid: &Grid) -> Outcome {
    Outcome::of_search(grid.shape(), plain::solve(grid.shape(), grid.padded_digits()))
}

#[test]
fn every_search_agrees_with_the_plain_one() {
    let (mut backtracker, mut links) = (Backtracker::default(), DancingLinks::default());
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
fn every_width_fills_the_same_grids() {
    let mut search = Backtracker::default();
    for index in 0..50 {
        let grid = same_on_each_width(|| search.random_solution(Shape::Nine, &mut Rng::stream(3, index)));
        assert!(Grid::from_digits(grid.digits()).unwrap().is_solved());
    }
}

#[test]
fn random_solutions_reach_all_288_grids_of_four() {
    let (mut search, mut rng) = (Backtracker::default(), Rng::stream(4, 4));
    let grids: std::collections::HashSet<_> =
        (0..6000).map(|_| search.random_solution(Shape::Four, &mut rng)).collect();
    assert_eq!(grids.len(), 288);
}

#[test]
fn digging_asks_the_same_as_counting_solutions() {
    let mut search = Backtracker::default();
    for index in 0..20 {
        let mut rng = Rng::stream(5, index);
        let solution = search.random_solution(Shape::Nine, &mut rng);
        let mut order: Vec<u8> = (0..81).collect();
        rng.shuffle(&mut order);
        let mut dig = Dig::new(&solution, &solution);
        for cells in order.chunks(1 + index as usize % 2) {
            let unique = plain_outcome(&dig.puzzle_without(cells)) == Outcome::Solved(solution);
            assert_eq!(
                same_on_each_width(|| dig.is_unique_without(cells, &mut search)),
                unique,
                "{} {cells:?}",
                dig.puzzle()
            );
            if unique {
                dig.remove(cells);
            }
        }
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
    assert_eq!(with_vectors!(backend => search.pending.solve(backend, grid.padded_digits())), Err(Lost));
    assert_eq!(search.solve(&grid), Outcome::Unsolvable);
}
