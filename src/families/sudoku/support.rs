//! Sheets that help more than the level does.

use super::level::Level;
use super::{Grid, effort};
use crate::puzzle::drawing::Support;

/// An easy sheet fills one in so many empty cells.
const CELLS_PER_HELP: usize = 8;

/// The givens of a sheet. Each added one is the cell that saves a player the most time.
pub(super) fn givens(level: &Level, support: Support) -> Grid {
    let mut givens = level.puzzle;
    if support != Support::Easy || unsupported(level, support).is_some() {
        return givens;
    }
    for _ in 0..empty_cells(level).div_ceil(CELLS_PER_HELP) {
        let helped = givens.shape().cells().filter(|&cell| givens.get(cell).is_none()).filter_map(|cell| {
            let mut helped = givens;
            helped.set(cell, level.solution.get(cell)).ok()?;
            Some((effort(&helped)?, helped))
        });
        givens = helped.min_by_key(|&(effort, _)| effort).map_or(givens, |(_, helped)| helped);
    }
    givens
}

/// Why a sheet with this support looks like a normal one.
pub(super) fn unsupported(level: &Level, support: Support) -> Option<&'static str> {
    match support {
        Support::Easy if empty_cells(level) < 2 => Some("only one cell is empty"),
        Support::Hard => Some("a Sudoku has no pool of tiles to leave out"),
        Support::Easy | Support::Normal => None,
    }
}

fn empty_cells(level: &Level) -> usize {
    level.puzzle.shape().cell_count() - level.puzzle.filled_count()
}
