//! A variant gets no verdict as classic Sudoku.

use serde_json::json;

use super::{assert_reads, error};
use crate::families::sudoku::formats::samples::{PUZZLE, SOLUTION};

#[test]
fn a_stated_rule_is_refused_by_name() {
    let cage = json!([{"cells": [0, 1], "sum": 11}]);
    for (text, name) in [
        (json!({"puzzle": PUZZLE, "cages": cage}).to_string(), "killer"),
        (json!({"puzzle": {"grid": PUZZLE}, "rules": {"killerCages": cage}}).to_string(), "killer"),
        (json!({"boards": [{"initialBoard": PUZZLE, "type": "Killer9x9"}]}).to_string(), "killer"),
        (json!({"puzzles": [PUZZLE], "variant": "X"}).to_string(), "X-Sudoku"),
        (json!({"grid": PUZZLE, "diagonal+": true}).to_string(), "X-Sudoku"),
        (json!({"grid": PUZZLE, "constraints": ["anti-knight"]}).to_string(), "anti-knight"),
        (json!({"grid": [[{}]], "thermometer": [{"lines": [["R1C1"]]}]}).to_string(), "thermometer"),
        (json!({"family": "variants", "puzzle": PUZZLE}).to_string(), "variant"),
        (format!("puzzle,type\n{PUZZLE},jigsaw"), "jigsaw"),
        (format!("https://example.org/SudokuX.aspx?bd={PUZZLE}"), "X-Sudoku"),
        (format!("https://example.org/play?variant=x&p={PUZZLE}"), "X-Sudoku"),
        (format!("https://example.org/killersudoku.htm?bd={SOLUTION},{SOLUTION}"), "killer"),
        ("<ksudoku><game><graph specific-type='XSudoku'/></game></ksudoku>".to_owned(), "X-Sudoku"),
    ] {
        let error = error(&text);
        assert!(
            error.contains("is marked as a variant")
                && error.contains(&format!("({name}").replace("(variant", "variant")),
            "{text}: {error}"
        );
    }
}

#[test]
fn a_mere_word_refuses_only_what_is_no_classic_puzzle() {
    let map: String = (0..81).map(|cell| char::from(b'1' + cell / 9)).collect();
    let sparse = format!("{}{}", &PUZZLE[..27], ".".repeat(54));
    for form in [
        "Killer Sudoku\n@".to_owned(),
        "# Sudoku X\n@".to_owned(),
        "https://killersudoku.example/classic?diagonal=0&p=@".to_owned(),
        "<opensudoku><name>Killer</name><game data='@'/></opensudoku>".to_owned(),
        "@ jigsaw, hard".to_owned(),
        format!("@ {map}"),
        json!({"puzzle": "@", "difficulty": "Killer"}).to_string(),
        json!({"puzzle": "@", "regions": [[0, 1, 2]]}).to_string(),
        json!({"killer": ["@"]}).to_string(),
        json!({"boards": [{"grid": "@"}], "records": [{"type": "Killer9x9"}]}).to_string(),
    ] {
        assert_reads(&form.replace('@', PUZZLE), &[PUZZLE]);
        assert!(error(&form.replace('@', &sparse)).contains("seems to be a variant"), "{form}");
    }
}

#[test]
fn unset_rules_and_techniques_are_no_variant() {
    let sparse = format!("1{}", ".".repeat(80));
    for form in [
        json!({"puzzle": "@", "cages": [], "diagonals": false, "killerCages": null, "variant": "classic"})
            .to_string(),
        json!({"puzzle": "@", "symmetry": "diagonal", "hardest": "x_wing"}).to_string(),
        "# diagonal symmetry\n@ needs an X-Wing".to_owned(),
    ] {
        assert_reads(&form.replace('@', &sparse), &[&sparse]);
    }
}
