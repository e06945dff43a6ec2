//! A board as the strategies read it, with tables that are made on first use.

use std::cell::OnceCell;

use super::board::LogicBoard;
use super::effect::Effect;
use super::houses::{HouseTable, digits_by_cell};
use super::templates::Templates;
use super::vector_queries;
use crate::families::sudoku::bands::{CELL_IDS, CellId, CellSet, Planes, SmallSet};

pub(super) struct BoardView<'a> {
    pub board: &'a LogicBoard,
    templates: &'a Templates,
    by_cell: OnceCell<[u16; CELL_IDS]>,
    by_place: OnceCell<HouseTable>,
    by_digit: OnceCell<HouseTable>,
    paired: OnceCell<[Planes; 3]>,
    by_count: OnceCell<[CellSet; 4]>,
}

impl<'a> BoardView<'a> {
    #[inline]
    pub fn new(board: &'a LogicBoard, templates: &'a Templates) -> Self {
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
    #[inline]
    pub fn cells(&self, digit: usize) -> CellSet {
        self.board.candidates.get(digit)
    }

    /// The cells that have any of the digits as a candidate.
    pub fn cells_of_any(&self, digits: SmallSet) -> CellSet {
        digits.into_iter().fold(CellSet::NONE, |cells, digit| cells | self.cells(digit))
    }

    /// The open cells that have all of the digits as candidates.
    pub fn cells_of_all(&self, digits: SmallSet) -> CellSet {
        digits.into_iter().fold(self.board.open, |cells, digit| cells & self.cells(digit))
    }

    /// The candidates of a cell.
    #[inline]
    pub fn digits(&self, cell: CellId) -> SmallSet {
        SmallSet(self.by_cell()[cell.index()])
    }

    /// The candidates of any of the cells.
    pub fn digits_of_any(&self, cells: CellSet) -> SmallSet {
        cells.into_iter().fold(SmallSet::NONE, |digits, cell| digits | self.digits(cell))
    }

    /// For each house, the candidates of each place.
    pub fn digits_by_place(&self) -> &HouseTable {
        self.by_place.get_or_init(|| {
            let by_cell = self.by_cell();
            HouseTable::new(|cell| SmallSet(by_cell[cell.index()]))
        })
    }

    /// For each house, the places of each digit.
    pub fn places_by_digit(&self) -> &HouseTable {
        self.by_digit.get_or_init(|| self.digits_by_place().transposed())
    }

    /// For boxes, rows and columns: the candidates whose digit has exactly two places in that house.
    #[inline]
    pub fn paired(&self) -> &[Planes; 3] {
        self.paired.get_or_init(|| vector_queries::paired(&self.board.candidates))
    }

    /// The cells in which the digit has a strong link: a house where it has just one other place.
    pub fn linked(&self, digit: usize) -> CellSet {
        self.paired().iter().fold(CellSet::NONE, |cells, paired| cells | paired.get(digit))
    }

    /// The cells at the other ends of a candidate's strong links.
    pub fn partners(&self, digit: usize, cell: CellId) -> CellSet {
        let by_kind = self.paired().iter().zip(cell.houses());
        by_kind.fold(CellSet::NONE, |all, (paired, house)| all | paired.get(digit) & house.cells())
            - cell.as_set()
    }

    /// The digit's candidates that are part of no template. A pattern of one digit can strike only these.
    pub fn unplaceable(&self, digit: usize) -> CellSet {
        self.templates.unplaceable(digit, self.cells(digit))
    }

    /// The digits that have unplaceable candidates.
    pub fn digits_with_unplaceable(&self) -> impl Iterator<Item = usize> {
        (0..9).filter(|&digit| !self.unplaceable(digit).is_empty())
    }

    /// The cells with exactly `count` candidates, from one to four.
    #[inline]
    pub fn with_count(&self, count: usize) -> CellSet {
        let by_count = self.by_count.get_or_init(|| {
            let at_least = vector_queries::at_least::<5>(&self.board.candidates);
            [0, 1, 2, 3].map(|index| at_least[index] - at_least[index + 1])
        });
        by_count[count - 1]
    }

    /// The effect that removes these digits from these cells, wherever they are candidates.
    pub fn strike(&self, digits: SmallSet, cells: CellSet) -> Effect {
        let mut effect = Effect::default();
        for digit in digits {
            effect.removals[digit] = self.cells(digit) & cells;
        }
        effect
    }

    #[inline]
    fn by_cell(&self) -> &[u16; CELL_IDS] {
        self.by_cell.get_or_init(|| digits_by_cell(&self.board.candidates))
    }
}
