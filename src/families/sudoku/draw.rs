//! A level on paper, and the cells that easy support fills in.

use super::level::Level;
use super::{Grid, effort};
use crate::families::sudoku_shared;
use crate::puzzle::drawing::{DrawOptions, Drawing};

pub(super) fn draw(level: &Level, options: DrawOptions) -> Drawing {
    sudoku_shared::draw(&level.common(), options, |count| with_more_givens(level, count).digits().to_vec())
}

/// The puzzle with `count` more givens. Each is the cell that lowers the effort most.
pub(super) fn with_more_givens(level: &Level, count: usize) -> Grid {
    let mut givens = level.puzzle;
    for _ in 0..count {
        let empty = givens.shape().cells().filter(|&cell| givens.get(cell).is_none());
        let choices = empty.filter_map(|cell| {
            let mut helped = givens;
            helped.set(cell, level.solution.get(cell)).ok()?;
            Some((effort(&helped)?, helped))
        });
        if let Some((_, easiest)) = choices.min_by_key(|&(effort, _)| effort) {
            givens = easiest;
        }
    }
    givens
}
