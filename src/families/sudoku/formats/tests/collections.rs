//! Files of many puzzles, with what people put between them.

use super::{assert_reads, error, other_puzzle, read};
use crate::families::sudoku::formats::samples::{PUZZLE, SOLUTION, boxed, joined, rows};

#[test]
fn numbers_titles_and_solutions_are_passed_over() {
    let other = other_puzzle();
    let solved: String = SOLUTION.chars().rev().collect();
    for text in [
        format!("1) {PUZZLE}\n2:{other}"),
        format!("1\n{PUZZLE}\n2\n{other}"),
        format!("Puzzle 1\n{PUZZLE}\nSolution\n{SOLUTION}\nPuzzle 2\n{other}\nSolution: {solved}"),
        format!("{PUZZLE}\n{other}\n\nSolutions\n{SOLUTION}\n{solved}"),
    ] {
        assert_reads(&text, &[PUZZLE, &other]);
    }
    assert_reads(&format!("{other}\n{SOLUTION}"), &[&other, SOLUTION]);
    assert_reads("1000\n0020\n0300\n0004", &["1.....2..3.....4"]);
}

#[test]
fn empty_rows_4_and_8_are_spacers_only_in_a_grid_of_eleven_lines() {
    let spaced = boxed(",", ",", ",,,,,,,,\n").replace('.', "");
    assert_reads(&format!("{spaced},,,,,,,,\n{spaced}"), &[PUZZLE; 2]);
    let mut lines = rows(PUZZLE, 9, str::to_owned);
    for empty in [3, 7] {
        lines[empty] = ".".repeat(9);
    }
    let table: String = lines.iter().map(|row| joined(row, ",").replace('.', "") + "\n").collect();
    assert_reads(&format!("{table}\n{table},,,,,,,,\n"), &[&*lines.concat(); 2]);
    assert!(error(&(table + "1,,,,,,,,")).contains("empty rows between its bands"));
}

#[test]
fn a_collection_in_one_line_may_have_any_length() {
    let records = vec![format!(r#"{{"by":"Jürgen","puzzle":"{PUZZLE}"}}"#); 10_000].join(",");
    let found =
        read(&format!(r#"{{"puzzles":[{records}],"savedGames":[{{"board":"{}"}}]}}"#, other_puzzle()))
            .unwrap();
    assert!(found.len() == 10_000 && found.iter().all(|puzzle| puzzle == PUZZLE));
    assert!(error(&format!(r#"{{"puzzles":[{records}],"type":"killer"}}"#)).contains("killer"));
}

#[test]
fn a_second_puzzle_on_a_line_is_not_lost() {
    let other = other_puzzle();
    for separator in [" ", "  ", " # ", " | ", " / ", ":"] {
        assert!(error(&format!("{PUZZLE}{separator}{other}\n")).starts_with("f:1: "), "{separator:?}");
        assert_reads(&format!("{PUZZLE}{separator}{SOLUTION}\n"), &[PUZZLE]);
    }
}

#[test]
fn a_puzzle_that_a_spreadsheet_has_rounded_is_named() {
    assert!(error("puzzle\n5.3007E+80\n").contains("a spreadsheet has rounded"));
}
