//! The bit tricks against plain loops.

use super::houses::{HouseTable, digits_by_cell};
use super::templates::Templates;
use super::*;
use crate::base::cpu::same_on_each_width;
use crate::families::sudoku::bands::{CellSet, HouseId, SmallSet};

#[test]
fn candidates_are_the_digits_that_no_peer_holds() {
    for (puzzle, _) in Shape::ALL.into_iter().flat_map(|shape| puzzles(shape, "candidates").take(30)) {
        let shape = puzzle.shape();
        let position = same_on_each_width(|| Position::from(&puzzle));
        assert_eq!(position.grid(), puzzle);
        for cell in Shape::Nine.cells() {
            let fits =
                |&digit: &Digit| puzzle.get(cell).is_none() && { puzzle }.set(cell, Some(digit)).is_ok();
            assert!(position.candidates(cell).eq(shape.digits().filter(fits)), "{cell} in {puzzle}");
        }
    }
}

#[test]
fn every_width_gives_the_same_rating() {
    let rate = |(puzzle, _)| same_on_each_width(|| rate(&puzzle, Strategies::ALL, None));
    let ratings = puzzles(Shape::Nine, "widths").take(100).filter_map(rate);
    assert!(ratings.filter(|rating| rating.score() > Strategy::NakedPair.score()).count() > 20);
}

#[test]
fn the_subset_screen_flags_exactly_the_houses_with_a_fruitful_subset() {
    let mut flagged = 0;
    for (puzzle, _) in puzzles(Shape::Nine, "screen").take(30) {
        let board = Position::from(&puzzle).board;
        let by_place = HouseTable::new(|cell| board.candidates.at(cell));
        let by_cell = same_on_each_width(|| digits_by_cell(&board.candidates));
        assert!(
            board
                .cells()
                .into_iter()
                .all(|cell| SmallSet(by_cell[cell.index()]) == board.candidates.at(cell))
        );
        same_on_each_width(|| {
            HouseId::all().map(|house| by_place.transposed().sets(house)).collect::<Vec<_>>()
        });
        for table in [by_place.transposed(), by_place] {
            for (size, found) in same_on_each_width(|| {
                [(3, table.with_useful_choice::<3>()), (4, table.with_useful_choice::<4>())]
            }) {
                let is_fruitful = |&house: &HouseId| {
                    let union = |choice: SmallSet| {
                        choice.into_iter().fold(SmallSet::NONE, |all, index| all | table.set(house, index))
                    };
                    (0..512).map(SmallSet).filter(|choice| choice.len() == size).any(|choice| {
                        choice.into_iter().all(|index| table.set(house, index).len() > 1)
                            && union(choice).len() <= size
                            && !(union(choice) & union(SmallSet::ALL - choice)).is_empty()
                    })
                };
                assert!(HouseId::among(found).eq(HouseId::all().filter(is_fruitful)), "{puzzle}");
                flagged += found.count_ones();
            }
        }
    }
    assert!(flagged > 100);
}

#[test]
fn unplaceable_candidates_are_those_in_no_placement_whatever_was_asked_before() {
    /// The cells of all placements that fill the rows from `row` on.
    fn used(free: CellSet, row: usize, chosen: CellSet) -> CellSet {
        if row == 9 {
            return chosen;
        }
        let choices = (free & HouseId::row(row).cells()).into_iter();
        choices
            .fold(CellSet::NONE, |all, cell| all | used(free - cell.peers(), row + 1, chosen | cell.as_set()))
    }

    let templates = Templates::default();
    let mut with_doomed = 0;
    for (puzzle, _) in puzzles(Shape::Nine, "unplaceable").take(10) {
        let mut solver = Explainer::new(Position::from(&puzzle), Strategies::ALL);
        while solver.step().is_ok() {
            let board = &solver.position().board;
            for digit in 0..9 {
                let candidates = board.candidates.get(digit);
                let unplaceable = candidates - used(candidates | board.placed.get(digit), 0, CellSet::NONE);
                assert_eq!(templates.unplaceable(digit, candidates), unplaceable);
                with_doomed += usize::from(!unplaceable.is_empty());
            }
        }
    }
    assert!(with_doomed > 100);
}
