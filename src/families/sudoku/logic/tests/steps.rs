//! The step API, its end states, and its text and JSON.

use serde_json::json;

use super::notation::position;
use super::*;

const SMALL: &str = "1.....2..3.....4";

fn digits(values: &[u8]) -> Vec<Digit> {
    values.iter().map(|&value| Digit::new(value).unwrap()).collect()
}

#[test]
fn a_run_ends_in_one_state_and_stays_there() {
    let cases = [
        (SMALL, Strategies::ALL, End::Solved, 12),
        ("1243342143122134", Strategies::NONE, End::Solved, 0),
        (SMALL, only(Strategy::LastDigit), End::Stuck, 0),
        ("................", Strategies::ALL, End::Stuck, 0),
        // No candidate is left for r1c4.
        ("123....4........", Strategies::ALL, End::Invalid, 0),
        // No place is left for the 1 in box 1.
        ("23....1.........", Strategies::ALL, End::Invalid, 0),
    ];
    for (puzzle, allowed, end, steps) in cases {
        let mut solver = Explainer::new(Position::from(&grid(puzzle)), allowed);
        assert_eq!(
            (solver.run(), solver.step().err(), solver.steps().len()),
            (end, Some(end), steps),
            "{puzzle}"
        );
    }
}

#[test]
fn a_cell_that_ends_three_houses_is_filled_once() {
    let path = explain(&grid(".243342143122134"), only(Strategy::LastDigit));
    assert_eq!((path.state(), path.steps().len()), (End::Solved, 1));
}

#[test]
fn last_digits_that_contradict_each_other_end_as_invalid() {
    let puzzle = grid("123..........1.4");
    assert_eq!(explain(&puzzle, Strategies::ALL).state(), End::Invalid);
    assert_eq!(rate(&puzzle, Strategies::ALL, None), None);
}

#[test]
fn a_hidden_single_places_the_digit_and_not_its_rank_among_the_candidates() {
    let step = position("r1c1=379 9@b1:r1c1").hint(Strategies::ALL).unwrap();
    assert_eq!(step.placements[0].to_string(), "r1c1:9");
}

#[test]
fn striking_candidates_is_progress_and_is_recorded_as_no_placement() {
    let mut solver = Explainer::new(position("5@b1:r1c12"), only(Strategy::LockedCandidateT1));
    let step = solver.step().unwrap().clone();
    assert_eq!((step.placements.len(), step.eliminations.len(), step.changes.len()), (0, 6, 6));
    assert_eq!(step.changes[0].new, Content::Candidates(digits(&[1, 2, 3, 4, 6, 7, 8, 9])));
    assert_eq!(solver.step(), Err(End::Stuck));
}

#[test]
fn changes_that_do_not_fit_leave_the_position_alone() {
    let start = Position::from(&grid(SMALL));
    let step = start.hint(Strategies::ALL).unwrap();
    let placement = step.changes.iter().find(|change| matches!(change.new, Content::Digit(_))).unwrap();
    let clash = Change { new: Content::Digit(digits(&[1])[0]), ..placement.clone() };
    let outside = Change { cell: Cell::at(8, 8), ..placement.clone() };
    let twice = [step.changes.clone(), step.changes.clone()].concat();
    for changes in [vec![], vec![clash], vec![outside], twice] {
        let mut position = start.clone();
        assert!(!position.replace(&changes, |change| [&change.old, &change.new]));
        assert_eq!(position, start);
    }
}

#[test]
fn only_candidates_of_the_grid_can_be_struck() {
    let mut position = Position::from(&grid(SMALL));
    let mut strike = |cell, value| {
        let candidate = Candidate { cell: Cell::from_name(cell).unwrap(), digit: Digit::new(value).unwrap() };
        position.strike(candidate).map_err(|error| error.to_string())
    };
    assert_eq!([strike("r1c2", 4), strike("r1c2", 4), strike("r1c1", 1)], [Ok(true), Ok(false), Ok(false)]);
    assert_eq!(strike("r5c1", 1).unwrap_err(), "r5c1 is outside a 4×4 grid");
    assert_eq!(strike("r1c2", 5).unwrap_err(), "r1c2 cannot hold 5: a 4×4 grid has the digits 1 to 4");
    assert_eq!(position.grid(), grid(SMALL));
}

#[test]
fn a_path_as_text() {
    insta::assert_snapshot!("path", explain(&grid(SMALL), Strategies::ALL));
}

#[test]
fn a_path_as_json() {
    let expected = json!({
        "start": ".243342143122134", "end": "1243342143122134", "state": "solved", "score": 1.0, "hardest": "last_digit",
        "steps": [{
            "strategy": "last_digit", "score": 1.0,
            "placements": [{"cell": "r1c1", "digit": 1}], "eliminations": [],
            "reason": "Only one cell of box 1 is empty, so r1c1 is 1.",
            "marks": {
                "houses": ["b1"], "cells": ["r1c1"],
                "candidates": [{"cell": "r1c1", "digit": 1, "role": "key"}], "links": [],
            },
            "changes": [{"cell": "r1c1", "old": {"candidates": [1]}, "new": {"digit": 1}}],
        }],
    });
    let path = explain(&grid(".243342143122134"), Strategies::ALL);
    assert_eq!(serde_json::to_string(&path).unwrap(), expected.to_string());
}

#[test]
fn the_marks_of_a_chain_as_json() {
    let step = position("5@r1:r1c25 5@c1:r25c1").hint(only(Strategy::TwoStringKite)).unwrap();
    let five = |cell| json!([{"cell": cell, "digit": 5}]);
    let mark = |cell, role| json!({"cell": cell, "digit": 5, "role": role});
    let link = |from, to, strong| json!({"from": five(from), "to": five(to), "strong": strong});
    let expected = json!({
        "houses": ["r1", "c1"],
        "cells": ["r1c2", "r1c5", "r2c1", "r5c1"],
        "candidates": [mark("r1c5", "off"), mark("r1c2", "on"), mark("r2c1", "off"), mark("r5c1", "on")],
        "links": [link("r1c5", "r1c2", true), link("r1c2", "r2c1", false), link("r2c1", "r5c1", true)],
    });
    assert_eq!(serde_json::to_value(step.marks).unwrap(), expected);
}

#[test]
fn strategies_are_in_order_and_read_back_by_name() {
    assert!(Strategy::ALL.is_sorted_by_key(|strategy| strategy.score()));
    for &strategy in Strategy::ALL {
        assert_eq!(serde_json::from_value::<Strategy>(json!(strategy)).unwrap(), strategy);
    }
    assert_eq!("x_wing, bug".parse::<Strategies>().unwrap(), only(Strategy::XWing).with(Strategy::Bug));
    let error = "naked_pair,xwing".parse::<Strategies>().unwrap_err();
    assert_eq!(error.to_string(), "unknown strategy `xwing`; did you mean `x_wing`?");
}

#[test]
fn the_manual_lists_each_strategy_with_its_lowest_score() {
    let manual = include_str!("../../../../../docs/sudoku-strategies.md");
    for strategy in Strategy::ALL {
        let start = format!("| `{strategy}` | {}", strategy.score());
        assert!(manual.lines().any(|line| line.starts_with(&start)), "{start}");
    }
}
