//! Views, conflicts and hints.

use std::collections::BTreeSet;

use serde_json::json;

use super::{full, levels};
use crate::base::language::Language;
use crate::base::rng::Rng;
use crate::families::variants::cells::Cell;
use crate::families::variants::play::open;
use crate::puzzle::play::{Entry, HintKind, Move, Role, Target, View};

#[test]
fn hints_lead_to_a_win_from_wherever_a_player_stands() {
    let (mut rng, mut names) = (Rng::from_bytes(b"hints"), BTreeSet::new());
    for level in
        ["9 x hard", "9 jigsaw hard", "9 killer hard", "6 killer"].iter().flat_map(|kind| levels(kind, 3))
    {
        let mut game = open(&full(&level)).unwrap();
        for cell in (Cell::all(level.size()) - level.givens()).into_iter().filter(|_| rng.percent(4)) {
            game.play(&Move::number(cell.row(), cell.column(), level.solution[cell].into())).unwrap();
        }
        while !game.is_won() {
            let hint = game.hint(if rng.percent(50) { Language::German } else { Language::English });
            let Some(Move::Write { row, column, value }) = hint.advice.action else { panic!("{hint:?}") };
            let answer = Entry::Number(level.solution[Cell::at(row, column)].into());
            assert_eq!((hint.kind, value), (HintKind::Move, Some(answer)));
            assert_eq!(
                (hint.advice.marks[0].target, hint.advice.marks[0].role),
                (Target::Cell { row, column }, Role::Move)
            );
            for step in &hint.steps {
                assert!(step.action.is_none() && step.marks.iter().any(|mark| mark.role == Role::Eliminated));
                names.insert(step.name);
            }
            game.play(&hint.advice.action.unwrap()).unwrap();
            assert_eq!(game.conflicts(), []);
        }
    }
    assert!(
        ["cage_combination", "cage_pointing", "locked_candidate_t1"].iter().all(|name| names.contains(name)),
        "{names:?}"
    );
}

#[test]
fn the_view_has_areas_shading_and_cages() {
    let level = levels("6 x killer", 1).remove(0);
    let View::Grid(grid) = open(&full(&level)).unwrap().view() else { panic!() };
    let shaded: Vec<_> = (0..36).filter(|&cell| grid.cells[cell].shaded).collect();
    assert_eq!(shaded, [0, 5, 7, 10, 14, 15, 20, 21, 25, 28, 30, 35]);
    assert_eq!([2, 3, 12, 35].map(|cell| grid.cells[cell].area), [0, 1, 2, 5].map(Some));
    assert_eq!((json!(grid.cages), grid.choices.len()), (full(&level)["cages"].take(), 6));
}

#[test]
fn conflicts_are_repeats_and_sums_that_cannot_be_met() {
    let level = json!({
        "size": 4, "puzzle": ".".repeat(16), "solution": "1234341243212143",
        "regions": [[0, 1, 4, 5], [2, 3, 6, 7], [8, 9, 12, 13], [10, 11, 14, 15], [0, 5, 10, 15], [3, 6, 9, 12]],
        "cages": [
            {"cells": [0, 1], "sum": 3}, {"cells": [2, 3], "sum": 7}, {"cells": [4, 5, 6, 7], "sum": 10},
            {"cells": [8, 9, 10, 11], "sum": 10}, {"cells": [12, 13, 14, 15], "sum": 10},
        ],
    });
    let conflicts = |moves: &[(usize, usize, u32)]| {
        let mut game = open(&level).unwrap();
        moves.iter().for_each(|&(row, column, digit)| game.play(&Move::number(row, column, digit)).unwrap());
        game.conflicts().len()
    };
    assert_eq!(conflicts(&[(0, 0, 2), (1, 2, 2)]), 0);
    assert_eq!(conflicts(&[(0, 0, 2), (3, 3, 2)]), 2);
    assert_eq!(conflicts(&[(0, 0, 3)]), 1);
    assert_eq!(conflicts(&[(0, 2, 1), (0, 3, 2)]), 2);

    for (solution, fault) in
        [("", "`solution` is missing"), ("1234341221434321", "the region at r1c1 lacks a digit")]
    {
        let mut wrong = level.clone();
        wrong["solution"] = solution.into();
        let error = open(&wrong).err().unwrap().to_string();
        assert!(error.contains(fault), "{error}");
    }
}
