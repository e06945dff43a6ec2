//! Turns a find into a [`Step`]: names for the reason, marks, and old and new values.

use std::fmt::Display;

use super::board::Board;
use super::effect::{Effect, Find};
use super::step::{Candidate, Change, Content, Link, Mark, Marks, Role, Step};
use super::strategy::score_of;
use crate::families::sudoku::bands::{Cells, Nine, Spot, Unit};
use crate::families::sudoku::{Cell, Digit, House};

/// Draws the marks of a find, and returns the clause that its conclusion follows from.
pub(super) type Explain<'a> = &'a dyn Fn(&mut Why) -> String;

/// Collects the marks of one step, and names things as the grid's shape numbers them.
pub(super) struct Why<'a> {
    board: &'a Board,
    marks: Marks,
}

/// The name of a digit that counts from 0.
pub(super) fn named(digit: usize) -> Digit {
    Digit::from_index(digit)
}

/// `1, 2 and 3`.
pub(super) fn all_of(digits: Nine) -> String {
    list(digits.into_iter().map(named), "and")
}

/// `1, 2 or 3`.
pub(super) fn one_of(digits: Nine) -> String {
    list(digits.into_iter().map(named), "or")
}

pub(super) fn list(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {conjunction} {last}", items.join(", ")) }
}

impl Why<'_> {
    pub fn cell(&self, spot: Spot) -> Cell {
        spot.cell(self.board.shape)
    }

    /// `r1c1, r1c2 and r1c3`.
    pub fn all_of(&self, cells: Cells) -> String {
        list(cells.into_iter().map(|spot| self.cell(spot)), "and")
    }

    /// `r1c1, r1c2 or r1c3`.
    pub fn one_of(&self, cells: Cells) -> String {
        list(cells.into_iter().map(|spot| self.cell(spot)), "or")
    }

    /// Marks a house and returns its name.
    pub fn house(&mut self, unit: Unit) -> House {
        let house = unit.house(self.board.shape);
        if !self.marks.houses.contains(&house) {
            self.marks.houses.push(house);
        }
        house
    }

    /// Marks the cells, and those of the digits that they have as candidates. A later role replaces
    /// an earlier one.
    pub fn mark(&mut self, role: Role, digits: Nine, cells: Cells) {
        for spot in cells {
            let cell = self.cell(spot);
            self.marks.cells.push(cell);
            for digit in (digits & self.board.candidates.at(spot)).into_iter().map(named) {
                self.marks.candidates.retain(|mark| (mark.cell, mark.digit) != (cell, digit));
                self.marks.candidates.push(Mark { cell, digit, role });
            }
        }
    }

    pub fn link(&mut self, from: (usize, Cells), to: (usize, Cells), strong: bool) {
        let [from, to] = [from, to].map(|(digit, cells)| self.candidates(digit, cells).collect());
        self.marks.links.push(Link { from, to, strong });
    }

    fn candidates(&self, digit: usize, cells: Cells) -> impl Iterator<Item = Candidate> {
        cells.into_iter().map(move |spot| Candidate { cell: self.cell(spot), digit: named(digit) })
    }

    /// `r1c1 is 5`, or `r1c1 and r1c2 cannot be 5 or 6, and r1c3 cannot be 5`.
    fn conclusion(&self, effect: &Effect) -> String {
        if let Some((spot, digit)) = effect.placement {
            return format!("{} is {}", self.cell(spot), named(digit));
        }
        let lost = |spot| (0..9).filter(|&digit| effect.removals[digit].has(spot)).collect::<Nine>();
        let mut left = effect.removals.iter().fold(Cells::NONE, |all, &cells| all | cells);
        let mut clauses = Vec::new();
        while !left.is_empty() {
            let digits = lost(left.first());
            let alike: Cells = left.into_iter().filter(|&spot| lost(spot) == digits).collect();
            clauses.push(format!("{} cannot be {}", self.all_of(alike), one_of(digits)));
            left -= alike;
        }
        clauses.join("; ")
    }
}

pub(super) fn content(board: &Board, spot: Spot) -> Content {
    match board.placed.at(spot).into_iter().next() {
        Some(digit) => Content::Digit(named(digit)),
        None => Content::Candidates(board.candidates.at(spot).into_iter().map(named).collect()),
    }
}

pub(super) fn step(board: &Board, find: &Find, explain: Explain) -> Step {
    let effect = &find.effect;
    let mut why = Why { board, marks: Marks::default() };
    let reason = format!("{}, so {}.", explain(&mut why), why.conclusion(effect));
    let placements =
        effect.placement.iter().flat_map(|&(spot, digit)| why.candidates(digit, spot.alone())).collect();
    let mut eliminations: Vec<_> =
        (0..9).flat_map(|digit| why.candidates(digit, effect.removals[digit])).collect();
    eliminations.sort();

    let mut after = board.clone();
    after.apply(effect);
    let lost = |digit| board.candidates.get(digit) - after.candidates.get(digit);
    let changed = (0..9).fold(Cells::NONE, |all, digit| all | lost(digit));
    let change =
        |spot| Change { cell: why.cell(spot), old: content(board, spot), new: content(&after, spot) };
    let changes = changed.into_iter().map(change).collect();

    let mut marks = why.marks;
    marks.cells.sort();
    marks.cells.dedup();
    Step {
        strategy: find.strategy,
        score: score_of(find.score),
        placements,
        eliminations,
        reason,
        marks,
        changes,
    }
}
