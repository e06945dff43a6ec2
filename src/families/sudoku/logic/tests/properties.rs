//! What must hold for any puzzle, checked against the search solver on seeded ones.

use std::collections::BTreeSet;

use super::board::LogicBoard;
use super::collector::Wanted;
use super::effect::Effect;
use super::templates::Templates;
use super::view::BoardView;
use super::*;
use crate::base::score::Score;
use crate::families::sudoku_shared::Tenths;

fn of_all_shapes(seed: &str, nines: usize) -> impl Iterator<Item = (Grid, Grid)> {
    let counts = [(Shape::Four, nines / 10), (Shape::Six, nines / 2), (Shape::Nine, nines)];
    counts.into_iter().flat_map(move |(shape, count)| puzzles(shape, seed).take(count))
}

fn random_strategies(rng: &mut Rng) -> Strategies {
    let share = [30, 80, 100][rng.index(3)];
    let is_single = |strategy| matches!(strategy, Strategy::LastDigit | Strategy::HiddenSingle);
    Strategies::ALL
        .iter()
        .filter(|&strategy| rng.percent(if is_single(strategy) { 80 } else { share }))
        .collect()
}

#[track_caller]
fn assert_rating_matches(puzzle: &Grid, allowed: Strategies, path: &Path) {
    let rating = rate(puzzle, allowed, None);
    let expected = (path.state() == End::Solved).then(|| (path.score(), path.hardest()));
    assert_eq!(rating.map(|rating| (rating.score(), rating.hardest())), expected, "{puzzle} {allowed:?}");
    let Some(rating) = rating else { return };
    let uses = |strategy| path.steps().iter().filter(|step| step.strategy == strategy).count() as u32;
    let swept = [Strategy::LastDigit, Strategy::HiddenSingle];
    assert_eq!(
        swept.map(uses).iter().sum::<u32>(),
        swept.map(|single| rating.uses(single)).iter().sum::<u32>()
    );
    assert!(Strategy::ALL[2..].iter().all(|&strategy| rating.uses(strategy) == uses(strategy)), "{puzzle}");
    assert_eq!(
        rating.proves_uniqueness(),
        !path.steps().iter().any(|step| step.strategy.assumes_uniqueness())
    );
}

#[test]
fn no_step_contradicts_the_solution_and_the_rating_agrees() {
    for (puzzle, solution) in of_all_shapes("paths", 1300) {
        let path = explain(&puzzle, Strategies::ALL);
        for step in path.steps().iter() {
            assert_sound(step, &solution);
        }
        assert_eq!(path.state(), if *path.end() == solution { End::Solved } else { End::Stuck });
        assert_rating_matches(&puzzle, Strategies::ALL, &path);
    }
}

#[test]
fn the_rating_agrees_for_any_strategies_and_obeys_its_ceiling() {
    let mut rng = Rng::from_bytes(b"allowed");
    for (mut puzzle, solution) in of_all_shapes("allowed", 200) {
        let share = [0, 0, 20, 70][rng.index(4)];
        let cells = solution.shape().cells().filter(|_| rng.percent(share));
        puzzle.set_all(cells.map(|cell| (cell, solution.get(cell)))).unwrap();
        let allowed = random_strategies(&mut rng);
        let path = explain(&puzzle, allowed);
        assert!(path.steps().iter().all(|step| allowed.contains(step.strategy)));
        assert_rating_matches(&puzzle, allowed, &path);
        assert_eq!(rate(&puzzle, allowed, Some(path.score())), rate(&puzzle, allowed, None));
        if let Some(below) = path.score().hundredths().checked_sub(1) {
            assert_eq!(rate(&puzzle, allowed, Some(Score::from_hundredths(below))), None);
        }
    }
}

#[test]
fn refilling_every_cell_is_solving_without_assumptions() {
    let allowed = Strategies::ALL.without_uniqueness();
    for (puzzle, _) in of_all_shapes("refill", 200) {
        let cells: Vec<_> = puzzle.shape().cells().collect();
        for ceiling in [100, 149, 150, 200, 249, 499, 900].map(Score::from_hundredths) {
            let solved = rate(&puzzle, allowed, Some(ceiling)).is_some();
            assert_eq!(refills(&puzzle, &cells, Strategies::ALL, ceiling), solved, "{puzzle} at {ceiling}");
        }
    }
}

/// A player's position: some digits are filled in, and some false candidates struck out.
fn played(puzzle: &Grid, solution: &Grid, rng: &mut Rng) -> Position {
    let mut solver = Explainer::new(puzzle.into(), Strategies::ALL.iter().take(rng.index(12)).collect());
    solver.run();
    for _ in 0..rng.index(3) * 15 {
        _ = solver.undo();
    }
    let mut position = solver.position().clone();
    let share = [0, 5, 25][rng.index(3)];
    for cell in solution.shape().cells() {
        for digit in
            position.candidates(cell).filter(|&digit| Some(digit) != solution.get(cell) && rng.percent(share))
        {
            position.strike(Candidate { cell, digit }).unwrap();
        }
    }
    position
}

/// Every find, without the cost of explaining it.
fn each_find(board: &LogicBoard, allowed: Strategies, mut visit: impl FnMut(Strategy, &Effect)) {
    let templates = Templates::default();
    let view = BoardView::new(board, &templates);
    strategies::find_steps(&view, allowed, Tenths::MAX, Wanted::Every, &mut |find, _| {
        visit(find.strategy, &find.effect)
    });
}

#[test]
fn every_application_of_every_strategy_is_sound_in_any_players_position() {
    let mut rng = Rng::from_bytes(b"players");
    let mut seen = Strategies::NONE;
    for (number, (puzzle, solution)) in of_all_shapes("players", 1500).enumerate() {
        // The branching strategies take longer than all others together, and find hundreds of steps.
        let allowed = if number % 20 == 0 { Strategies::ALL } else { Strategies::ALL.without_branching() };
        let position = played(&puzzle, &solution, &mut rng);
        let truth = vector_queries::board_of(&solution).placed;
        each_find(&position.board, allowed, |strategy, effect| {
            let places_truly = effect.placement.is_none_or(|(cell, digit)| truth.get(digit).has(cell));
            let strikes_truth = (0..9).any(|digit| effect.removals[digit].meets(truth.get(digit)));
            assert!(places_truly && !strikes_truth, "{strategy} in {}", position.grid());
            seen = seen.with(strategy);
        });
    }
    assert_eq!(seen, Strategies::ALL);
}

#[test]
fn all_hints_are_distinct_sorted_and_marked_on_real_candidates() {
    let mut rng = Rng::from_bytes(b"hints");
    for (puzzle, solution) in of_all_shapes("hints", 20) {
        let position = played(&puzzle, &solution, &mut rng);
        let steps = position.hints(Strategies::ALL);
        assert_eq!(steps.first(), position.hint(Strategies::ALL).as_ref());
        assert!(steps.is_sorted_by_key(|step| (step.strategy.branches(), step.score)));
        let distinct: BTreeSet<_> =
            steps.iter().map(|step| (step.strategy, &step.placements, &step.eliminations)).collect();
        assert_eq!(distinct.len(), steps.len());
        for step in &steps {
            assert_sound(step, &solution);
            assert!(!step.marks.cells.is_empty() && !step.marks.candidates.is_empty(), "{step}");
            let linked = step.marks.links.iter().flat_map(|link| link.from.iter().chain(&link.to));
            for candidate in linked.chain(&step.eliminations).chain(&step.placements) {
                assert!(position.candidates(candidate.cell).any(|digit| digit == candidate.digit), "{step}");
            }
        }
    }
}

#[test]
fn broken_puzzles_end_in_a_state_and_are_never_rated_as_solved() {
    let mut rng = Rng::from_bytes(b"broken");
    let mut search = Backtracker::default();
    let mut ends = [0; 4];
    for (mut puzzle, _) in of_all_shapes("broken", 200) {
        let shape = puzzle.shape();
        for _ in 0..6 {
            let cell = shape.cell_at(rng.index(shape.cell_count()));
            let value = rng.index(shape.size() + 3);
            // A refused change leaves a puzzle that serves as well.
            _ = puzzle.set(cell, Digit::new(value as u8).filter(|_| value <= shape.size()));
        }
        each_find(&vector_queries::board_of(&puzzle), Strategies::ALL, |_, effect| {
            assert!(!effect.is_empty())
        });
        let path = explain(&puzzle, Strategies::ALL.without_uniqueness());
        assert_rating_matches(&puzzle, Strategies::ALL.without_uniqueness(), &path);
        match (path.state(), search.solve(&puzzle)) {
            (End::Solved, outcome) => assert_eq!(outcome, Outcome::Solved(*path.end())),
            (End::Invalid, outcome) => assert_eq!(outcome, Outcome::Unsolvable),
            (state, _) => assert_eq!(state, End::Stuck),
        }
        ends[path.state() as usize] += 1;
    }
    assert!(ends[..3].iter().all(|&count| count > 0), "{ends:?}");
}

#[test]
fn undo_and_redo_retrace_every_position() {
    for (puzzle, _) in of_all_shapes("undo", 40) {
        let mut solver = Explainer::new(Position::from(&puzzle), Strategies::ALL);
        let mut positions = vec![solver.position().clone()];
        while solver.step().is_ok() {
            positions.push(solver.position().clone());
        }
        let path = solver.clone().into_path();
        for position in positions.iter().rev().skip(1) {
            assert!(solver.undo().is_some());
            assert_eq!(solver.position(), position);
        }
        assert!(solver.undo().is_none() && solver.steps().is_empty());
        assert_eq!(solver.clone().into_path(), path);
        for (position, step) in positions[1..].iter().zip(path.steps()) {
            assert_eq!(solver.redo(), Some(step));
            assert_eq!(solver.position(), position);
        }
        assert!(solver.redo().is_none());
        assert_eq!((solver.position().grid(), explain(&puzzle, Strategies::ALL)), (*path.end(), path));
    }
}
