//! Turns a find into a [`Step`], with its evidence, its sentence, and the cells that it changes.

use super::board::LogicBoard;
use super::effect::Find;
use super::step::{Candidate, Change, Content, Link, Mark, Marks, Role, Step};
use crate::base::language::Language;
use crate::families::sudoku::Digit;
use crate::families::sudoku::bands::{CellId, CellSet, HouseId, SmallSet};
use crate::families::sudoku_shared::{Details, Place, Subset, SubsetKind, score_of};

/// Records the evidence for a find. It is called only if the step is to be explained.
pub(super) type Explain<'a> = &'a dyn Fn(&mut Evidence);

/// Collects the evidence for one step. It takes cells and houses in the layout of the bands, and stores
/// them as the grid's own shape numbers them.
pub(super) struct Evidence<'a> {
    board: &'a LogicBoard,
    marks: Marks,
    details: Details,
}

/// The digit that an index from 0 stands for.
pub(super) fn to_digit(digit: usize) -> Digit {
    Digit::from_index(digit)
}

fn values(digits: SmallSet) -> Vec<u8> {
    digits.into_iter().map(|digit| to_digit(digit).get()).collect()
}

impl Evidence<'_> {
    /// Adds a house that the reason names. The order of the calls is the order in the reason.
    pub fn add_house(&mut self, house: HouseId) {
        let named = house.in_shape(self.board.shape);
        if !self.marks.houses.contains(&named) {
            self.marks.houses.push(named);
        }
    }

    /// Marks the cells, and gives a role to those of the digits that are candidates there. A later role
    /// replaces an earlier one.
    pub fn mark(&mut self, role: Role, digits: SmallSet, cells: CellSet) {
        for id in cells {
            let cell = id.in_shape(self.board.shape);
            self.marks.cells.push(cell);
            for digit in (digits & self.board.candidates.at(id)).into_iter().map(to_digit) {
                self.marks.candidates.retain(|mark| (mark.cell, mark.digit) != (cell, digit));
                self.marks.candidates.push(Mark { cell, digit, role });
            }
        }
    }

    /// Marks a pattern that consists of these digits in these cells, and records its digits.
    pub fn mark_pattern(&mut self, digits: SmallSet, cells: CellSet) {
        self.mark(Role::Pattern, digits, cells);
        self.details.digits = values(digits);
    }

    /// Adds a link. Each end is a digit in one or more cells.
    pub fn link(&mut self, from: (usize, CellSet), to: (usize, CellSet), strong: bool) {
        let [from, to] = [from, to].map(|(digit, cells)| self.candidates(digit, cells).collect());
        self.marks.links.push(Link { from, to, strong });
    }

    /// Records the subset with which a deadly pattern combines.
    pub fn set_subset(&mut self, kind: SubsetKind, digits: SmallSet, cells: CellSet) {
        self.details.subset = Some(Subset { kind, cells: self.places(cells), digits: values(digits) });
    }

    /// Records two cells of one colour that see each other.
    pub fn set_clash(&mut self, cells: CellSet) {
        self.details.clash = self.places(cells);
    }

    fn places(&self, cells: CellSet) -> Vec<Place> {
        cells.into_iter().map(|id| id.in_shape(self.board.shape).into()).collect()
    }

    fn candidates(&self, digit: usize, cells: CellSet) -> impl Iterator<Item = Candidate> {
        let shape = self.board.shape;
        cells.into_iter().map(move |id| Candidate { cell: id.in_shape(shape), digit: to_digit(digit) })
    }
}

pub(super) fn content(board: &LogicBoard, cell: CellId) -> Content {
    match board.placed.at(cell).into_iter().next() {
        Some(digit) => Content::Digit(to_digit(digit)),
        None => Content::Candidates(board.candidates.at(cell).into_iter().map(to_digit).collect()),
    }
}

/// Builds the step for a find on this board.
pub(super) fn step(board: &LogicBoard, find: &Find, explain: Explain) -> Step {
    let mut evidence = Evidence { board, marks: Marks::default(), details: Details::default() };
    explain(&mut evidence);
    evidence.marks.cells.sort();
    evidence.marks.cells.dedup();

    let placements = match find.effect.placement {
        Some((cell, digit)) => evidence.candidates(digit, cell.as_set()).collect(),
        None => Vec::new(),
    };
    let mut eliminations: Vec<_> =
        (0..9).flat_map(|digit| evidence.candidates(digit, find.effect.removals[digit])).collect();
    eliminations.sort();

    let mut step = Step {
        strategy: find.strategy,
        score: score_of(find.score),
        placements,
        eliminations,
        reason: String::new(),
        marks: evidence.marks,
        changes: changes(board, find),
        details: evidence.details,
    };
    step.reason = step.deduction().sentence(Language::English);
    step
}

/// Every cell that loses a candidate through the find, with its content before and after.
fn changes(board: &LogicBoard, find: &Find) -> Vec<Change> {
    let mut after = board.clone();
    after.apply(&find.effect);
    let lost = |digit| board.candidates.get(digit) - after.candidates.get(digit);
    let changed = (0..9).fold(CellSet::NONE, |all, digit| all | lost(digit));
    let change = |id: CellId| Change {
        cell: id.in_shape(board.shape),
        old: content(board, id),
        new: content(&after, id),
    };
    changed.into_iter().map(change).collect()
}
