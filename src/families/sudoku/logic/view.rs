//! A board as the strategies read it, with tables that are made on first use.

use std::cell::OnceCell;

use super::board::Board;
use super::effect::Effect;
use super::houses::{HouseTable, digits_by_cell};
use super::screens;
use super::templates::Templates;
use crate::families::sudoku::bands::{Cells, Nine, Planes, SPOTS, Spot};

pub(super) struct View<'a> {
    pub board: &'a Board,
    templates: &'a Templates,
    by_cell: OnceCell<[u16; SPOTS]>,
    by_place: OnceCell<HouseTable>,
    by_digit: OnceCell<HouseTable>,
    paired: OnceCell<[Planes; 3]>,
    by_count: OnceCell<[Cells; 4]>,
}

impl<'a> View<'a> {
    #[inline(always)]
    pub fn new(board: &'a Board, templates: &'a Templates) -> Self {
        Self {
            board,
            templates,
            by_cell: OnceCell::new(),
            by_place: OnceCell::new(),
            by_digit: OnceCell::new(),
            paired: OnceCell::new(),
            by_count: OnceCell::new(),
        }
    }

    /// The cells that have the digit as a candidate.
    #[inline(always)]
    pub fn cells(&self, digit: usize) -> Cells {
        self.board.candidates.get(digit)
    }

    /// The cells that have any of the digits as a candidate.
    pub fn cells_of_any(&self, digits: Nine) -> Cells {
        digits.into_iter().fold(Cells::NONE, |cells, digit| cells | self.cells(digit))
    }

    /// The open cells that have all of the digits as candidates.
    pub fn cells_of_all(&self, digits: Nine) -> Cells {
        digits.into_iter().fold(self.board.open, |cells, digit| cells & self.cells(digit))
    }

    /// The candidates of a cell.
    #[inline(always)]
    pub fn digits(&self, spot: Spot) -> Nine {
        Nine(self.by_cell()[spot.index()])
    }

    /// The candidates of any of the cells.
    pub fn digits_of_any(&self, cells: Cells) -> Nine {
        cells.into_iter().fold(Nine::NONE, |digits, spot| digits | self.digits(spot))
    }

    /// For each house, the candidates of each place.
    pub fn digits_by_place(&self) -> &HouseTable {
        self.by_place.get_or_init(|| {
            let by_cell = self.by_cell();
            HouseTable::new(|spot| Nine(by_cell[spot.index()]))
        })
    }

    /// For each house, the places of each digit.
    pub fn places_by_digit(&self) -> &HouseTable {
        self.by_digit.get_or_init(|| self.digits_by_place().transposed())
    }

    /// For boxes, rows and columns: the candidates whose digit has exactly two places in that house.
    #[inline(always)]
    pub fn paired(&self) -> &[Planes; 3] {
        self.paired.get_or_init(|| screens::paired(&self.board.candidates))
    }

    /// The cells in which the digit has a strong link: a house where it has just one other place.
    pub fn linked(&self, digit: usize) -> Cells {
        self.paired().iter().fold(Cells::NONE, |cells, paired| cells | paired.get(digit))
    }

    /// The far ends of the strong links of a candidate.
    pub fn partners(&self, digit: usize, spot: Spot) -> Cells {
        let by_kind = self.paired().iter().zip(spot.units());
        by_kind.fold(Cells::NONE, |all, (paired, unit)| all | paired.get(digit) & unit.cells()) - spot.alone()
    }

    /// The only candidates of the digit that a pattern of that digit alone can strike.
    pub fn doomed(&self, digit: usize) -> Cells {
        self.templates.doomed(digit, self.cells(digit))
    }

    /// The digits that have such candidates.
    pub fn loose_digits(&self) -> impl Iterator<Item = usize> {
        (0..9).filter(|&digit| !self.doomed(digit).is_empty())
    }

    /// The cells with exactly `count` candidates, from one to four.
    #[inline(always)]
    pub fn with_count(&self, count: usize) -> Cells {
        self.by_count.get_or_init(|| {
            let at_least = screens::at_least::<5>(&self.board.candidates);
            [0, 1, 2, 3].map(|index| at_least[index] - at_least[index + 1])
        })[count - 1]
    }

    /// The effect of striking the digits from those of the cells that have them.
    pub fn strike(&self, digits: Nine, cells: Cells) -> Effect {
        let mut effect = Effect::default();
        for digit in digits {
            effect.removals[digit] = self.cells(digit) & cells;
        }
        effect
    }

    #[inline(always)]
    fn by_cell(&self) -> &[u16; SPOTS] {
        self.by_cell.get_or_init(|| digits_by_cell(&self.board.candidates))
    }
}
