mod answers;
mod collections;
mod forms;
mod saved_games;
mod source_code;
mod variants;

use super::parse;
use crate::base::error::Result;
use crate::families::sudoku::Grid;

fn read(text: &str) -> Result<Vec<String>> {
    parse(text, "f").map(|grids| grids.iter().map(Grid::to_string).collect())
}

fn error(text: &str) -> String {
    read(text).expect_err(text).to_string()
}

#[track_caller]
fn assert_reads(text: &str, puzzles: &[&str]) {
    assert_eq!(read(text).unwrap_or_else(|error| vec![error.to_string()]), puzzles, "{text}");
}

/// A puzzle that shares nothing with the sample: its mirror image.
fn other_puzzle() -> String {
    super::samples::PUZZLE.chars().rev().collect()
}
