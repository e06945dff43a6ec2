//! Of a saved game, the givens are the puzzle.

use serde_json::json;

use super::{assert_reads, error, other_puzzle};
use crate::families::sudoku::Reader;
use crate::families::sudoku::formats::samples::{PUZZLE, SOLUTION, nested};

fn played() -> String {
    PUZZLE.replacen("4..", "471", 1)
}

fn position(text: &str) -> String {
    Reader::new(text.as_bytes(), "f").numbered(1).unwrap().position("f").unwrap().0.to_string()
}

#[test]
fn the_givens_win_under_any_name_and_in_any_order() {
    let board = played();
    for start in ["initialBoard", "original_grid", "givens", "clues", "StartingValues", "Vorgabe", "seed"] {
        for current in ["board", "grid", "puzzle", "currentBoard", "userGrid", "state", "cells", "tablero"] {
            for game in [
                json!({current: nested(&board), start: nested(PUZZLE)}),
                json!({start: PUZZLE, current: board}),
            ] {
                assert_reads(&game.to_string(), &[PUZZLE]);
                assert_eq!(position(&game.to_string()), board, "{game}");
            }
        }
    }
}

#[test]
fn the_givens_are_found_in_other_shapes() {
    let board = played();
    let mask = |given: bool| Vec::from_iter(PUZZLE.chars().map(|mark| (mark != '.') == given));
    let ones = PUZZLE.replace(|mark| mark != '.', "1").replace('.', "0");
    for text in [
        json!({"board": board, "fixed": mask(true)}).to_string(),
        json!({"editable": mask(false).chunks(9).collect::<Vec<_>>(), "grid": nested(&board)}).to_string(),
        json!({"values": board, "isGiven": ones}).to_string(),
        json!({"current": {"board": board}, "initial": {"board": PUZZLE}}).to_string(),
        json!({"board": board, "game": {"puzzle": PUZZLE, "solution": SOLUTION}}).to_string(),
        json!({"puzzle": PUZZLE, "board": format!(".71{}", ".".repeat(78)), "errors": nested(&".".repeat(81))}).to_string(),
        format!("id,board,initial_board,clues\n1,{board},{PUZZLE},26"),
        format!("current;start\n{board};{PUZZLE}"),
        PUZZLE.replacen("4..", "4+7+1", 1),
    ] {
        assert_reads(&text, &[PUZZLE]);
        assert_eq!(position(&text), board, "{text}");
    }
}

#[test]
fn a_players_board_is_no_level() {
    let board = played();
    let other = other_puzzle();
    let puzzles = json!([{"initialBoard": PUZZLE}, {"initialBoard": other}]);
    for backup in [
        json!({"boards": puzzles, "savedGames": [{"currentBoard": board}]}),
        json!({"savedGames": [{"board": board}], "boards": puzzles}),
        json!({"games": puzzles, "history": [board, board]}),
    ] {
        assert_reads(&backup.to_string(), &[PUZZLE, &other]);
    }
    for lone in
        [json!({"currentBoard": board}), json!({"board": board, "givens": [0, 5, 6, 10, 12, 14, 19, 20]})]
    {
        assert!(error(&lone.to_string()).contains("no grid of its givens"), "{lone}");
        assert_eq!(position(&lone.to_string()), board);
    }
}

#[test]
fn puzzles_of_one_solution_stay_apart() {
    assert_reads(&json!({"easy": played(), "hard": PUZZLE}).to_string(), &[&played(), PUZZLE]);
    assert_reads(&json!([played(), PUZZLE]).to_string(), &[&played(), PUZZLE]);
    assert_reads(
        &json!({"state": {"board": PUZZLE}, "startTime": 1_790_000_000_000_000_u64}).to_string(),
        &[PUZZLE],
    );
}
