use serde_json::json;

use super::empty_level;
use crate::base::language::Language;
use crate::families::sudoku_shared::{CommonLevel, NextSteps, Place, StepFinder, start_game};
use crate::puzzle::play::{Cage, Move};

/// A solver that knows no step.
struct AlwaysStuck;

impl StepFinder for AlwaysStuck {
    fn next_steps(&self, _: &[u8]) -> NextSteps {
        NextSteps::Stuck(Some(Place { row: 1, column: 0 }))
    }
}

#[test]
fn conflicts_are_repeats_and_sums_that_cannot_be_met() {
    let cages = vec![Cage { cells: vec![0, 1], sum: 3 }, Cage { cells: vec![2, 3], sum: 7 }];
    let level = CommonLevel { has_diagonals: true, cages, ..empty_level() };
    let conflicts = |moves: &[(usize, usize, i32)]| {
        let mut game = start_game(level.clone(), AlwaysStuck);
        for &(row, column, digit) in moves {
            game.play(&Move::number(row, column, digit)).unwrap();
        }
        game.conflicts().len()
    };
    assert_eq!(conflicts(&[(0, 0, 2), (1, 2, 2)]), 0);
    assert_eq!(conflicts(&[(0, 0, 2), (3, 3, 2)]), 2);
    assert_eq!(conflicts(&[(0, 0, 3)]), 1);
    assert_eq!(conflicts(&[(0, 2, 1), (0, 3, 2)]), 2);
}

#[test]
fn a_stuck_solver_leads_to_a_trial_with_the_right_digit() {
    let advice = start_game(empty_level(), AlwaysStuck).hint(Language::English).advice;
    assert_eq!(advice.name, "trial");
    assert_eq!(advice.action, Some(Move::number(1, 0, 3)));
    assert_eq!(
        advice.reason,
        "Only trying helps here: in row 2, column 1, only the 3 leads to the solution."
    );
    let terms = json!({
        "row": 1, "column": 0, "value": 3, "cells": [{"row": 1, "column": 0}],
        "houses": [], "candidates": [], "links": [], "eliminations": [],
    });
    assert_eq!(advice.terms, terms);
}
