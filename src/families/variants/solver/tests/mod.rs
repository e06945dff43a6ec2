//! Each step on random positions, and the fast code beside plain code.

mod search;
mod steps;
mod sums;

use super::*;
use crate::base::rng::Rng;
use crate::families::sudoku_shared::digits::{all_digits, only};
use crate::families::sudoku_shared::sums::{Combinations, narrow_with_repeats};
use crate::families::variants::level::Level;
use crate::families::variants::tests::{levels, plain};

const KINDS: [&str; 11] = [
    "9 kropki",
    "9 thermo arrow",
    "9 whispers renban",
    "9 knight",
    "9 x",
    "9 jigsaw",
    "9 killer",
    "8 x jigsaw killer",
    "6 killer",
    "12",
    "16 killer",
];

/// A level with random givens, so that it often has several solutions.
fn thinned(level: &Level, percent: u32, rng: &mut Rng) -> Level {
    let mut puzzle = Grid::default();
    for cell in Cell::all(level.size()).into_iter().filter(|_| rng.percent(percent)) {
        puzzle[cell] = level.solution[cell];
    }
    Level { puzzle, ..level.clone() }
}
