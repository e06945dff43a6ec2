//! A level of any Sudoku in plain lists.

use super::clues::{CageName, CageRule, Clue, ClueName, ConstraintName};
use super::places::{HouseKind, HouseName, Place};
use crate::puzzle::play::{Cage, Constraint};

/// All that is needed to draw and play a level. Its lists have an entry for each cell, in reading order.
#[derive(Debug, Clone)]
pub(crate) struct CommonLevel {
    /// The number of rows, of columns and of digits.
    pub size: usize,
    /// The index of each cell's *area*, which is its box or its jigsaw piece.
    pub areas: Vec<usize>,
    /// Whether the areas are jigsaw pieces.
    pub has_pieces: bool,
    /// Whether both diagonals are houses.
    pub has_diagonals: bool,
    pub cages: Vec<Cage>,
    pub constraints: Vec<Constraint>,
    /// The given digits, with 0 for an empty cell.
    pub givens: Vec<u8>,
    pub solution: Vec<u8>,
}

impl CommonLevel {
    pub(super) fn cell_count(&self) -> usize {
        self.size * self.size
    }

    pub(super) fn place(&self, cell: usize) -> Place {
        Place::from_index(cell, self.size)
    }

    pub(super) fn empty_cells(&self) -> usize {
        self.givens.iter().filter(|&&digit| digit == 0).count()
    }

    /// Its cages, and then its constraints.
    pub(crate) fn clues(&self) -> impl Iterator<Item = Clue<'_>> {
        let place = |cells: &[usize], at: usize| self.place(cells.get(at).copied().unwrap_or(0));
        let cages = self.cages.iter().enumerate().map(move |(index, Cage { cells, sum })| {
            let name = CageName { index, rule: CageRule { sum: *sum }, first_cell: place(cells, 0) };
            Clue { name: ClueName::Cage(name), cells }
        });
        let constraints =
            self.constraints.iter().enumerate().map(move |(index, Constraint { kind, cells })| {
                let name = ConstraintName {
                    index,
                    kind: *kind,
                    start: [0, 1].map(|at| place(cells, at)),
                    size: self.size,
                };
                Clue { name: ClueName::Constraint(name), cells }
            });
        cages.chain(constraints)
    }

    /// The other cells that cannot hold the same digit as `cell` because of one clue.
    pub(super) fn seen_through(&self, clue: &Clue, cell: usize) -> Vec<usize> {
        let Place { row, column } = self.place(cell);
        let within =
            |start: usize, step: isize| start.checked_add_signed(step).filter(|&end| end < self.size);
        let moves = clue.rule().moves().iter();
        let mut seen = Vec::from_iter(
            moves.filter_map(|&(down, right)| Some(within(row, down)? * self.size + within(column, right)?)),
        );
        if clue.rule().has_different_digits() && clue.cells.contains(&cell) {
            seen.extend(clue.cells.iter().filter(|&&other| other != cell));
        }
        seen
    }

    /// Whether the digits in a clue's cells already break its rule. `digits` has a value for each cell, with 0 for an
    /// empty one.
    pub(super) fn breaks(&self, clue: &Clue, digits: &[u8]) -> bool {
        clue.rule().is_broken(&Vec::from_iter(clue.cells.iter().map(|&cell| digits[cell])), self.size)
    }

    /// Every house: the rows, the columns, the areas and any diagonals.
    pub(super) fn houses(&self) -> impl Iterator<Item = HouseName> {
        let area = if self.has_pieces { HouseKind::Piece } else { HouseKind::Box };
        let diagonals = if self.has_diagonals { 2 } else { 0 };
        let counts = [
            (HouseKind::Row, self.size),
            (HouseKind::Column, self.size),
            (area, self.size),
            (HouseKind::Diagonal, diagonals),
        ];
        counts.into_iter().flat_map(|(kind, count)| (0..count).map(move |index| HouseName { kind, index }))
    }

    /// The cells of a house, in reading order.
    pub(super) fn cells_of(&self, house: HouseName) -> Vec<usize> {
        (0..self.cell_count()).filter(|&cell| self.is_in(cell, house)).collect()
    }

    /// Whether the cell lies on a diagonal that is a house.
    pub(super) fn is_shaded(&self, cell: usize) -> bool {
        let is_on = |index| self.is_in(cell, HouseName { kind: HouseKind::Diagonal, index });
        self.has_diagonals && (is_on(0) || is_on(1))
    }

    pub(super) fn is_in(&self, cell: usize, house: HouseName) -> bool {
        let Place { row, column } = self.place(cell);
        match house.kind {
            HouseKind::Row => row == house.index,
            HouseKind::Column => column == house.index,
            HouseKind::Box | HouseKind::Piece => self.areas[cell] == house.index,
            HouseKind::Diagonal if house.index == 0 => row == column,
            HouseKind::Diagonal => row + column + 1 == self.size,
        }
    }
}
