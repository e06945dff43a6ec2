//! Grids as programmers write them.

use super::{assert_reads, error, other_puzzle};
use crate::families::sudoku::formats::samples::{PUZZLE, SOLUTION, joined, rows};

/// The rows of `grid`, each written as `row` with its cells in place of `@`.
fn array(grid: &str, row: &str, empty: &str) -> String {
    rows(grid, 9, |cells| row.replace('@', &joined(cells, ", ").replace('.', empty))).join("\n")
}

#[test]
fn the_arrays_of_many_languages_give_the_same_puzzle() {
    for (start, row, empty, end) in [
        ("export const puzzle: number[][] = [", "  [@], // a row's end", "undefined", "] as const;"),
        ("export default [", "[@],", "null", "];"),
        ("import numpy as np\n\ngrid = np.array([", "[@],", "0", "], dtype=int)\nprint(grid)"),
        ("board = (", "(@),", "None", ")"),
        ("int grid[9][9] =\n{", "{@}, /* row */", "0", "};"),
        ("public class A {\n  static int[][] g = new int[][] {", "{@},", "0", "};\n}"),
        ("int[,] board = new int[9, 9] {", "{@},", "0", "};"),
        ("var grid = [9][9]int{", "{@},", "0", "}"),
        ("let grid: [[u8; 9]; 9] = [", "[@],", "0", "];"),
        ("let grid = vec![", "vec![@],", "0", "];"),
        ("val grid = arrayOf(", "intArrayOf(@),", "0", ")"),
        ("$grid = array(", "array(@),", "NULL", ");"),
        ("local grid = {", "{@},", "nil", "}"),
        ("A = [", "@;", "0", "];"),
        ("{", "{@},", "0", "}"),
        ("", "[@],", "None", ""),
    ] {
        assert_reads(&format!("{start}\n{}\n{end}\n", array(PUZZLE, row, empty)), &[PUZZLE]);
    }
    assert_reads(&format!("const puzzle = \"{PUZZLE}\";"), &[PUZZLE]);
    let optional =
        PUZZLE.chars().map(|mark| if mark == '.' { "None".to_owned() } else { format!("Some({mark})") });
    assert_reads(&format!("let cells = [{}];", Vec::from_iter(optional).join(", ")), &[PUZZLE]);
}

#[test]
fn a_program_may_hold_several_grids() {
    let other = other_puzzle();
    let statement = |name: &str, grid: &str| format!("{name} = [\n{}\n]\n", array(grid, "[@],", "0"));
    let program = [
        statement("puzzle", PUZZLE),
        statement("expected", SOLUTION),
        "sizes = [4, 6, 9]\ndef solve(board):\n    return board[0][0]\n".to_owned(),
        statement("second", &other),
    ];
    assert_reads(&program.concat(), &[PUZZLE, &other]);
    assert!(error(&statement("g", PUZZLE).replacen("4, ", "", 1)).starts_with("f:1: row 2 has 9 cells"));
}
