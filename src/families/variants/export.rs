//! The full level, as `export` writes it and games read it.

use serde::{Deserialize, Serialize};

use super::cells::{Cell, Cells};
use super::layout::{Layout, diagonals_of};
use super::level::{Level, checked_size, grid_text, read_grid};
use crate::base::typed;
use crate::puzzle::Flaw;
use crate::puzzle::play::{self, Cage, Constraint};

/// A level of a Sudoku variant. Cells are counted row by row, from 0.
///
/// ```
/// let level = packgen::Profile::load("sudoku_killer")?.level("2030-01-01")?;
/// let puzzle: packgen::variants::Puzzle = level.puzzle()?;
/// let cage = &puzzle.cages[0];
/// let digits = cage.cells.iter().filter_map(|&cell| puzzle.answer(cell));
/// assert_eq!(digits.sum::<u32>(), cage.sum);
/// # Ok::<(), packgen::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Puzzle {
    /// The side of the grid, and the largest digit.
    pub size: usize,
    /// A character per cell: `.` if it is empty, or `1` to `9` and then `A` to `G`.
    pub puzzle: String,
    /// The full grid, in the same characters.
    #[serde(default)]
    pub solution: String,
    /// Every house besides rows and columns: the boxes or pieces, and then any diagonals.
    pub regions: Vec<Vec<usize>>,
    /// The cages of a killer. They tile the grid, unless the level has constraints or was imported.
    #[serde(default)]
    pub cages: Vec<Cage>,
    /// Its dots, its lines and its anti-knight rule.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub constraints: Vec<Constraint>,
    /// The name of the hardest step.
    #[serde(default)]
    pub hardest: String,
}

impl play::sealed::Sealed for Puzzle {}

impl play::Puzzle for Puzzle {
    const FAMILY: &'static str = "variants";
}

impl Puzzle {
    /// The digit that a cell shows at the start, if any.
    pub fn given(&self, cell: usize) -> Option<u32> {
        digit_at(&self.puzzle, cell)
    }

    /// The digit that a cell holds in the end, or `None` outside the grid.
    pub fn answer(&self, cell: usize) -> Option<u32> {
        digit_at(&self.solution, cell)
    }

    pub(super) fn of(level: &Level) -> Self {
        let size = level.size();
        Self {
            size,
            puzzle: grid_text(&level.puzzle, size),
            solution: grid_text(&level.solution, size),
            regions: level.layout.regions().map(|cells| cells.indices(size)).collect(),
            cages: level.listed_cages(),
            constraints: level.constraints.clone(),
            hardest: level.hardest.clone(),
        }
    }

    /// Reads a full level that may come from anywhere. This does not check the solution, and leaves it
    /// empty if the level has none.
    pub(super) fn read(full: &serde_json::Value) -> Result<Level, Flaw> {
        let puzzle: Self = typed::read(full).map_err(|mismatch| match mismatch.key() {
            Some(key) => Flaw::broken(format_args!("`{key}`: {mismatch}")),
            None => Flaw::broken(mismatch),
        })?;
        let size = checked_size(puzzle.size)?;
        let regions = puzzle.regions.iter().map(|region| set_of("regions", region, size));
        let mut areas = regions.collect::<Result<Vec<_>, _>>()?;
        let diagonals = diagonals_of(size).map(|diagonal| areas.contains(&diagonal));
        if diagonals[0] != diagonals[1] {
            return Err(Flaw::broken("`regions` has one diagonal, but needs both or none"));
        }
        areas.retain(|area| !diagonals_of(size).contains(area));
        let cages = puzzle.cages.iter().map(|cage| Ok((set_of("cages", &cage.cells, size)?, cage.sum)));
        let cages = cages.collect::<Result<Vec<_>, Flaw>>()?;
        let layout = Layout { size, areas, diagonals: diagonals[0] };
        let mut level = Level::new(layout, &cages, read_grid("puzzle", &puzzle.puzzle, size)?)?
            .with_constraints(puzzle.constraints)?;
        if !puzzle.solution.is_empty() {
            level.solution = read_grid("solution", &puzzle.solution, size)?;
        }
        Ok(level)
    }
}

fn digit_at(grid: &str, cell: usize) -> Option<u32> {
    char::from(*grid.as_bytes().get(cell)?).to_digit(17)
}

fn set_of(key: &str, indices: &[usize], size: usize) -> Result<Cells, Flaw> {
    let last = size * size - 1;
    let mut cells = Cells::NONE;
    for &index in indices {
        if index > last {
            return Err(Flaw::broken(format_args!(
                "`{key}` has the cell {index}, but the grid's are 0 to {last}"
            )));
        }
        let cell = Cell::from_index(index, size);
        if cells.contains(cell) {
            return Err(Flaw::broken(format_args!("`{key}` has a list with the cell {index} twice")));
        }
        cells |= Cells::of(cell);
    }
    Ok(cells)
}
