use super::*;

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
    let mut search = Backtracker::default();
    let mut rng = Rng::stream(4, 4);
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
        let mut dig = DugPuzzle::new(&solution, &solution);
        // In the second pass, the search knows why the first one has kept each given.
        for cells in order.chunks(1 + index as usize % 2).chain(order.chunks(1)) {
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
