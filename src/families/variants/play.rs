//! Plays a level: its view, its conflicts and its hints.

use super::cells::{Cell, Cells, Grid};
use super::export::{Puzzle, listed_cages};
use super::level::Level;
use super::reasons::Teller;
use super::rules::check_solution;
use super::solver::Solver;
use crate::base::error::{Error, Result};
use crate::base::language::Language;
use crate::puzzle::play::sheet::{Logic, Sheet};
use crate::puzzle::play::{Choice, Entry, GridView, Position, Square, SquareKind, Step};

pub(super) fn open(full: &serde_json::Value) -> Result<Box<dyn Position>> {
    let level = Puzzle::read(full).map_err(Error::input)?;
    if level.solution == Grid::default() {
        return Err(Error::input("the key `solution` is missing"));
    }
    check_solution(&level).map_err(Error::input)?;
    let size = level.size();
    let entry = |digit: u8| (digit != 0).then_some(Entry::Number(digit.into()));
    let diagonals = level.layout.shaded();
    let square = |cell: Cell| {
        let given = entry(level.puzzle[cell]);
        let kind = if given.is_some() { SquareKind::Given } else { SquareKind::Number };
        Square {
            area: Some(level.layout.area_of(cell)),
            shaded: diagonals.contains(cell),
            ..Square::new(kind, given)
        }
    };
    let opening = GridView {
        rows: size,
        columns: size,
        cells: Cell::all(size).into_iter().map(square).collect(),
        cages: listed_cages(&level),
        choices: (1..=size as u32).map(|digit| Choice { value: Entry::Number(digit), left: None }).collect(),
    };
    let solution = Cell::all(size).into_iter().map(|cell| entry(level.solution[cell])).collect();
    Ok(Box::new(Sheet::new(opening, solution, level)))
}

fn grid_of(squares: &[Square], size: usize) -> Grid {
    let mut grid = Grid::default();
    for (cell, square) in Cell::all(size).into_iter().zip(squares) {
        if let Some(Entry::Number(digit)) = square.value {
            grid[cell] = digit as u8;
        }
    }
    grid
}

impl Logic for Level {
    /// Equal digits in a house or cage, and the digits of a cage that is over its sum, or full and under it.
    fn conflicts(&self, squares: &[Square]) -> Vec<usize> {
        let size = self.size();
        let grid = grid_of(squares, size);
        let (filled, mut wrong) = (grid.filled(size), Cells::NONE);
        for group in
            self.layout.lines().chain(self.layout.regions()).chain(self.cages.iter().map(|cage| cage.cells))
        {
            let digits = (group & filled).into_iter();
            let repeats =
                |&cell: &Cell| digits.clone().any(|other| other != cell && grid[other] == grid[cell]);
            wrong |= digits.clone().filter(repeats).collect();
        }
        for cage in &self.cages {
            let sum: usize = cage.cells.into_iter().map(|cell| usize::from(grid[cell])).sum();
            let (empty, wanted) = ((cage.cells - filled).len(), usize::from(cage.sum));
            if sum + empty > wanted || empty == 0 && sum < wanted {
                wrong |= cage.cells & filled;
            }
        }
        wrong.into_iter().map(|cell| cell.index(size)).collect()
    }

    fn next_steps(&self, squares: &[Square], language: Language) -> Vec<Step> {
        let (grid, mut solver) = (grid_of(squares, self.size()), Solver::default());
        solver.start(&self.layout, &self.cages, &grid);
        let open = solver.open_cells();
        let mut finds = solver.next_placement(open);
        if finds.is_empty() {
            // A digit can part the innies that the level's own walk sums up, so that one is the way back.
            solver.start(&self.layout, &self.cages, &self.puzzle);
            finds = solver.next_placement(open);
        }
        let teller = Teller::new(self, language);
        finds.iter().map(|find| teller.step(find)).collect()
    }
}
