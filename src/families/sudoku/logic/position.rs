//! A player's position: digits and candidates.

use std::collections::BTreeSet;

use super::board::Board;
use super::hunt::Wanted;
use super::step::{Candidate, Change, Content, Step};
use super::strategy::{Strategies, Tenths};
use super::templates::Templates;
use super::view::View;
use super::{screens, strategies, why};
use crate::families::sudoku::bands::{Nine, Spot};
use crate::families::sudoku::{Cell, Digit, Grid, GridError};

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
    pub(super) board: Board,
}

/// The position with every candidate that the grid's digits leave.
impl From<&Grid> for Position {
    fn from(grid: &Grid) -> Self {
        Self { board: screens::board_of(grid) }
    }
}

impl Position {
    /// The digits.
    pub fn grid(&self) -> Grid {
        Grid::from_valid_digits(self.board.shape, &self.board.values())
    }

    /// The candidates of a cell, ascending. A filled cell and one outside the grid have none.
    pub fn candidates(&self, cell: Cell) -> impl Iterator<Item = Digit> + use<> {
        let digits = self.spot(cell).map_or(Nine::NONE, |spot| self.board.candidates.at(spot));
        digits.into_iter().map(why::named)
    }

    /// Strikes a candidate, and says whether the cell had it.
    pub fn strike(&mut self, Candidate { cell, digit }: Candidate) -> Result<bool, GridError> {
        let (spot, shape) = (self.spot(cell)?, self.board.shape);
        if digit.index() >= shape.size() {
            return Err(GridError::Value { cell, value: digit.get(), shape });
        }
        let digits = self.board.candidates.at(spot);
        if digits.has(digit.index()) {
            self.board.write(spot, None, digits - Nine::single(digit.index()));
        }
        Ok(digits.has(digit.index()))
    }

    /// The easiest step that the allowed strategies find. There is none once a cell has no candidate
    /// left, or a digit no place in a house.
    pub fn hint(&self, allowed: Strategies) -> Option<Step> {
        self.find(allowed, Wanted::Easiest).pop()
    }

    /// Every step that the allowed strategies find, from the easiest on. Of a strategy's steps with
    /// the same outcome only the easiest is listed.
    pub fn hints(&self, allowed: Strategies) -> Vec<Step> {
        let mut steps = self.find(allowed, Wanted::Every);
        steps.sort_by_key(|step| step.score);
        let mut seen = BTreeSet::new();
        steps.retain(|step| seen.insert((step.strategy, step.placements.clone(), step.eliminations.clone())));
        steps
    }

    /// Takes each cell from its content `from` to its content `to`. If a cell holds anything else,
    /// or none changes, this returns false and leaves the position as it was.
    pub(super) fn replace(&mut self, changes: &[Change], sides: fn(&Change) -> [&Content; 2]) -> bool {
        let mut board = self.board.clone();
        for change in changes {
            let [from, to] = sides(change);
            let Ok(spot) = self.spot(change.cell) else { return false };
            match to {
                _ if why::content(&board, spot) != *from => return false,
                Content::Digit(digit) => board.write(spot, Some(digit.index()), Nine::NONE),
                Content::Candidates(digits) => {
                    board.write(spot, None, digits.iter().map(|d| d.index()).collect())
                }
            }
        }
        let is_progress = board != self.board && !screens::has_clash(&board);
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
        strategies::hunt(
            &View::new(&self.board, &Templates::default()),
            allowed,
            Tenths::MAX,
            wanted,
            &mut |find, explain| {
                steps.push(why::step(&self.board, find, explain));
            },
        );
        steps
    }

    fn spot(&self, cell: Cell) -> Result<Spot, GridError> {
        let shape = self.board.shape;
        if shape.contains(cell) { Ok(Spot::of(cell, shape)) } else { Err(GridError::Outside { cell, shape }) }
    }
}
