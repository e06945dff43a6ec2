//! A player's position: digits and candidates.

use std::collections::BTreeSet;

use super::board::LogicBoard;
use super::candidate::Candidate;
use super::collector::Wanted;
use super::step::{Change, Content, Step};
use super::strategy::Strategies;
use super::templates::Templates;
use super::view::BoardView;
use super::{evidence, strategies, vector_queries};
use crate::families::sudoku::bands::{CellId, HouseId, SmallSet};
use crate::families::sudoku::{Cell, Digit, Grid, GridError};
use crate::families::sudoku_shared::Tenths;

/// A grid with the candidates of its empty cells.
///
/// A filled cell has no candidates, and no cell has a candidate that stands in one of its houses.
///
/// ```
/// use packgen::sudoku::Grid;
/// use packgen::sudoku::logic::{Position, Strategies};
///
/// let grid: Grid = "123.3.1.........".parse()?;
/// let hint = Position::from(&grid).hint(Strategies::ALL).unwrap();
/// assert_eq!(hint.reason, "Only one cell of box 1 is empty, so r2c2 is 4.");
/// # Ok::<(), packgen::sudoku::GridError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Position {
    pub(super) board: LogicBoard,
}

/// The position with every candidate that the grid's digits leave.
impl From<&Grid> for Position {
    fn from(grid: &Grid) -> Self {
        Self { board: vector_queries::board_of(grid) }
    }
}

impl Position {
    /// The digits.
    pub fn grid(&self) -> Grid {
        Grid::from_valid_digits(self.board.shape, &self.board.values())
    }

    /// The candidates of a cell, ascending. A filled cell and one outside the grid have none.
    pub fn candidates(&self, cell: Cell) -> impl Iterator<Item = Digit> + use<> {
        let digits = self.id_of(cell).map_or(SmallSet::NONE, |id| self.board.candidates.at(id));
        digits.into_iter().map(evidence::to_digit)
    }

    /// Strikes a candidate, and says whether the cell had it.
    pub fn strike(&mut self, Candidate { cell, digit }: Candidate) -> Result<bool, GridError> {
        let id = self.id_of(cell)?;
        let shape = self.board.shape;
        if digit.index() >= shape.size() {
            return Err(GridError::Value { cell, value: digit.get(), shape });
        }
        let digits = self.board.candidates.at(id);
        if digits.has(digit.index()) {
            self.board.write(id, None, digits - SmallSet::single(digit.index()));
        }
        Ok(digits.has(digit.index()))
    }

    /// The easiest step that the allowed strategies find. There is none once a cell has no candidate
    /// left, or a digit no place in a house. A step that [branches](super::Strategy::branches) counts as
    /// harder than any that does not.
    pub fn hint(&self, allowed: Strategies) -> Option<Step> {
        self.find(allowed, Wanted::Easiest).pop()
    }

    /// Every step that the allowed strategies find, from the easiest on. Of a strategy's steps with
    /// the same outcome only the easiest is listed.
    pub fn hints(&self, allowed: Strategies) -> Vec<Step> {
        let mut steps = self.find(allowed, Wanted::Every);
        steps.sort_by_key(|step| (step.strategy.branches(), step.score));
        let mut seen = BTreeSet::new();
        steps.retain(|step| seen.insert((step.strategy, step.placements.clone(), step.eliminations.clone())));
        steps
    }

    /// How many cells a naked or a hidden single can fill. It is far quicker than listing those steps.
    pub(crate) fn cells_with_a_single(&self) -> usize {
        let at_least = vector_queries::at_least::<2>(&self.board.candidates);
        let mut cells = at_least[0] - at_least[1];
        for house in HouseId::all() {
            for digit in 0..9 {
                if let Some(cell) = (self.board.candidates.get(digit) & house.cells()).only() {
                    cells |= cell.as_set();
                }
            }
        }
        cells.into_iter().count()
    }

    /// Applies `changes` forwards or backwards: `sides` returns what a cell must hold before, and what it
    /// gets. This returns false and leaves the position as it was if a cell holds anything else, if
    /// nothing changes, or if a digit would stand twice in a house.
    pub(super) fn replace(&mut self, changes: &[Change], sides: fn(&Change) -> [&Content; 2]) -> bool {
        let mut board = self.board.clone();
        for change in changes {
            let [from, to] = sides(change);
            let Ok(cell) = self.id_of(change.cell) else { return false };
            if evidence::content(&board, cell) != *from {
                return false;
            }
            match to {
                Content::Digit(digit) => board.write(cell, Some(digit.index()), SmallSet::NONE),
                Content::Candidates(digits) => {
                    board.write(cell, None, digits.iter().map(|d| d.index()).collect())
                }
            }
        }
        let is_progress = board != self.board && !vector_queries::has_clash(&board);
        if is_progress {
            self.board = board;
        }
        is_progress
    }

    fn find(&self, allowed: Strategies, wanted: Wanted) -> Vec<Step> {
        let mut steps = Vec::new();
        if self.board.has_dead_end() {
            return steps;
        }
        strategies::find_steps(
            &BoardView::new(&self.board, &Templates::default()),
            allowed,
            Tenths::MAX,
            wanted,
            &mut |find, explain| {
                steps.push(evidence::step(&self.board, find, explain));
            },
        );
        steps
    }

    fn id_of(&self, cell: Cell) -> Result<CellId, GridError> {
        let shape = self.board.shape;
        if shape.contains(cell) {
            Ok(CellId::of(cell, shape))
        } else {
            Err(GridError::Outside { cell, shape })
        }
    }
}
