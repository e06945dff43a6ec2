//! Views, conflicts and hints.

use std::collections::BTreeSet;

use serde_json::json;

use super::{full, levels};
use crate::base::error::Cause;
use crate::base::language::Language;
use crate::base::rng::Rng;
use crate::families::variants::cells::{Cell, Grid};
use crate::families::variants::export::Puzzle;
use crate::families::variants::layout::Cage;
use crate::families::variants::play::{open, prove_unique};
use crate::puzzle::play::{Entry, HintKind, Move, Role, Target, View};

#[test]
fn hints_lead_to_a_win_from_wherever_a_player_stands() {
    let mut rng = Rng::from_bytes(b"hints");
    let mut names = BTreeSet::new();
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
    let View::Grid(grid) = open(&full(&level)).unwrap().view(Language::English) else { panic!() };
    let shaded: Vec<_> = (0..36).filter(|&cell| grid.cells[cell].shaded).collect();
    assert_eq!(shaded, [0, 5, 7, 10, 14, 15, 20, 21, 25, 28, 30, 35]);
    assert_eq!([2, 3, 12, 35].map(|cell| grid.cells[cell].area), [0, 1, 2, 5].map(Some));
    assert_eq!((json!(grid.cages), grid.choices.len()), (full(&level)["cages"].take(), 6));
}

#[test]
fn a_level_without_its_solution_does_not_open() {
    let mut level = json!({
        "size": 4, "puzzle": ".".repeat(16),
        "regions": [[0, 1, 4, 5], [2, 3, 6, 7], [8, 9, 12, 13], [10, 11, 14, 15], [0, 5, 10, 15], [3, 6, 9, 12]],
    });
    assert!(open(&level).err().unwrap().to_string().contains("`solution` is missing"));
    level["solution"] = "1234341221434321".into();
    let error = open(&level).err().unwrap();
    assert_eq!(error.cause(), Cause::BrokenLevel);
    assert!(error.to_string().contains("the region at r1c1 lacks a digit"), "{error}");
}

#[test]
fn an_ambiguous_level_does_not_open() {
    for kind in ["4 x", "9 jigsaw", "6 killer", "16"] {
        let mut level = levels(kind, 1).remove(0);
        level.puzzle = Grid::default();
        if kind == "6 killer" {
            // Cages that are whole boxes say nothing.
            let cages = level.layout.areas.iter().map(|&cells| Cage { cells, sum: 21 });
            level.cages = cages.collect();
        }
        let error = open(&full(&level)).err().unwrap();
        assert_eq!(error.cause(), Cause::BrokenLevel);
        assert!(error.to_string().contains("several solutions"), "{kind}: {error}");
    }
}

#[test]
fn a_sound_level_beyond_the_steps_opens_and_is_finished_by_trial() {
    // The steps get stuck on Arto Inkala's puzzle of 2012, which has one solution.
    let boxes: Vec<Vec<usize>> =
        (0..9).map(|at| (0..81).filter(|cell| cell / 27 * 3 + cell % 9 / 3 == at).collect()).collect();
    let level = json!({
        "size": 9,
        "puzzle": "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..",
        "solution": "812753649943682175675491283154237896369845721287169534521974368438526917796318452",
        "regions": boxes,
    });
    let mut game = open(&level).unwrap();
    let mut names = BTreeSet::new();
    while !game.is_won() {
        let next = game.hint(Language::English).advice;
        names.insert(next.name);
        game.play(&next.action.unwrap()).unwrap();
    }
    assert!(names.contains("trial"), "{names:?}");

    let error = prove_unique(&Puzzle::read(&level).unwrap(), 1).unwrap_err();
    assert_eq!(error.cause(), Cause::BrokenLevel);
    assert!(error.to_string().contains("limit"), "{error}");
}

#[test]
fn a_killer_hint_names_the_absent_digit_and_has_no_idle_step() {
    let mut has_named_one = false;
    for level in levels("9 killer medium", 4) {
        let mut game = open(&full(&level)).unwrap();
        while !game.is_won() {
            let hint = game.hint(Language::English);
            // A hidden single needs only steps that strike its digit, or that prepare such a step.
            if let ([only], "hidden_single") = (&hint.steps[..], hint.advice.name) {
                let struck = only.terms["eliminations"].as_array().unwrap();
                assert!(
                    struck.iter().any(|candidate| candidate["value"] == hint.advice.terms["value"]),
                    "{hint:?}"
                );
            }
            for step in hint.steps.iter().filter(|step| step.terms["absent"].is_array()) {
                let absent = &step.terms["absent"][0];
                assert!(step.reason.contains(&format!("can be {absent}")), "{}", step.reason);
                assert!(
                    step.terms["combinations"]
                        .as_array()
                        .unwrap()
                        .iter()
                        .all(|set| !set.as_array().unwrap().contains(absent))
                );
                has_named_one = true;
            }
            game.play(&hint.advice.action.unwrap()).unwrap();
        }
    }
    assert!(has_named_one);
}
