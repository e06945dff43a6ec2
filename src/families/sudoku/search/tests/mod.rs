mod generating;
mod solving;

use super::*;
use crate::base::cpu::same_on_each_width;
use crate::families::sudoku::Digit;
use crate::families::sudoku::bench::minimal_puzzles;

fn plain_outcome(grid: &Grid) -> Outcome {
    Outcome::of_search(grid.shape(), plain::solve(grid.shape(), grid.padded_digits()))
}
