//! A player's position that search has checked, so that no hint follows from a mistake.

use std::io::Read;

use super::logic::{Candidate, Position, Step, Strategies};
use super::{Backtracker, Grid, Outcome, Reader, Solver};
use crate::base::error::{Error, Result};

/// A player's digits and struck candidates, which are known to be free of mistakes.
///
/// ```
/// use packgen::sudoku::{CheckedPosition, logic::Strategies};
///
/// let position = CheckedPosition::new(&"1.....2..3.....4".parse()?)?;
/// assert!(position.hint(Strategies::ALL).is_some());
/// assert!(CheckedPosition::new(&"14....2..3.....4".parse()?).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct CheckedPosition {
    grid: Grid,
    position: Position,
    /// `None` if there are several.
    solution: Option<Grid>,
}

impl CheckedPosition {
    /// The position with these digits, in which no candidate is struck out.
    ///
    /// # Errors
    /// If the digits have no solution.
    pub fn new(grid: &Grid) -> Result<Self> {
        let solution = match Backtracker::default().solve(grid) {
            Outcome::Solved(solution) => Some(solution),
            Outcome::Multiple => None,
            _ => return Err(Error::input("the position has no solution, so one of its digits is wrong")),
        };
        Ok(Self { grid: *grid, position: Position::from(grid), solution })
    }

    /// The position of a saved game, with the player's digits and pencil marks if the file has them.
    /// `number` picks one of several puzzles, and counts from 1.
    ///
    /// # Errors
    /// If the file cannot be read, if it lacks that puzzle or has several and none is picked, or if
    /// the player has made a mistake.
    pub fn read(mut reader: Reader<impl Read>, number: Option<u64>) -> Result<Self> {
        let game = reader.numbered(number.unwrap_or(1))?;
        if number.is_none() && reader.next_game().transpose()?.is_some() {
            let cause = "there is more than one puzzle; pick one with --index";
            return Err(Error::input(cause).in_file(reader.name()));
        }
        let (grid, struck) = game.position(reader.name())?;
        let mut position = Self::new(&grid)?;
        for candidate in struck {
            position.strike(candidate).map_err(|error| error.context("the pencil marks"))?;
        }
        Ok(position)
    }

    /// Strikes out a candidate.
    ///
    /// # Errors
    /// If it lies outside the grid, or is part of the only solution. The position stays as it was.
    pub fn strike(&mut self, candidate: Candidate) -> Result<()> {
        let mut narrowed = self.position.clone();
        narrowed.strike(candidate).map_err(Error::input)?;
        let Candidate { cell, digit } = candidate;
        if self.grid.get(cell).is_none()
            && self.solution.is_some_and(|solution| solution.get(cell) == Some(digit))
        {
            return Err(Error::input(format!("{candidate} is part of the solution, but struck out")));
        }
        self.position = narrowed;
        Ok(())
    }

    /// The givens and the player's digits.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Whether the digits allow several solutions. Hints then leave out the strategies that assume just one.
    pub fn has_several_solutions(&self) -> bool {
        self.solution.is_none()
    }

    /// The easiest step that the allowed strategies find.
    pub fn hint(&self, allowed: Strategies) -> Option<Step> {
        self.position.hint(self.sound(allowed))
    }

    /// Every step that the allowed strategies find, from the easiest on.
    pub fn hints(&self, allowed: Strategies) -> Vec<Step> {
        self.position.hints(self.sound(allowed))
    }

    fn sound(&self, allowed: Strategies) -> Strategies {
        if self.has_several_solutions() { allowed.without_uniqueness() } else { allowed }
    }
}
