//! Turns a find into a [`Step`], with its evidence, its sentence, and the cells that it changes.

use super::board::LogicBoard;
use super::branch::{Branch, Inference};
use super::candidate::Candidate;
use super::effect::Find;
use super::node::Node;
use super::step::{Change, Content, Link, Mark, Marks, Role, Step};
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
    /// The candidates that are true in the latest branch.
    truths: Vec<Node>,
}

/// What follows in a branch once some candidates are false. With a house, it is about the places of a digit
/// there. Without one, it is about the candidates of a cell.
#[derive(Clone, Copy)]
pub(super) enum Sequel {
    /// That they are false is the conclusion.
    Nothing,
    /// Only this candidate is left.
    Forces(Node, Option<HouseId>),
    /// No candidate is left.
    Contradiction(Option<HouseId>),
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

    /// Begins a branch, in which these candidates are true.
    pub fn suppose(&mut self, nodes: &[Node]) {
        self.truths = nodes.to_vec();
        for &node in nodes {
            self.mark_node(Role::On, node);
        }
        let supposed = nodes.iter().map(|&node| self.candidate(node)).collect();
        self.marks.branches.push(Branch { supposed, inferences: Vec::new() });
    }

    /// Goes on with the latest branch, and marks and links its candidates. Each of `off` must conflict with
    /// a candidate that is true in the branch.
    pub fn infer(&mut self, off: impl IntoIterator<Item = Node>, sequel: Sequel) {
        let off: Vec<Node> = off.into_iter().collect();
        let (on, house) = match sequel {
            Sequel::Nothing => (None, None),
            Sequel::Forces(node, house) => (Some(node), house),
            Sequel::Contradiction(house) => (None, house),
        };
        for &node in &off {
            self.mark_node(Role::Off, node);
            if let Some(&cause) = self.truths.iter().rfind(|truth| truth.conflicts_with(node)) {
                self.link_once(&[cause], node, false);
            }
        }
        if let Some(node) = on {
            self.mark_node(Role::On, node);
            self.link_once(&off, node, true);
            self.truths.push(node);
        }
        if let Some(house) = house {
            self.add_house(house);
        }
        let inference = Inference {
            off: off.iter().map(|&node| self.candidate(node)).collect(),
            on: on.map(|node| self.candidate(node)),
            house: house.map(|house| house.in_shape(self.board.shape)),
            contradiction: matches!(sequel, Sequel::Contradiction(_)),
        };
        if let Some(branch) = self.marks.branches.last_mut() {
            branch.inferences.push(inference);
        }
    }

    fn mark_node(&mut self, role: Role, node: Node) {
        self.mark(role, SmallSet::single(node.digit()), node.cell.as_set());
    }

    /// Adds a link, unless another branch has it already.
    fn link_once(&mut self, from: &[Node], to: Node, strong: bool) {
        let from = from.iter().map(|&node| self.candidate(node)).collect();
        let link = Link { from, to: vec![self.candidate(to)], strong };
        if !self.marks.links.contains(&link) {
            self.marks.links.push(link);
        }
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

    fn candidate(&self, node: Node) -> Candidate {
        Candidate { cell: node.cell.in_shape(self.board.shape), digit: to_digit(node.digit()) }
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
    let mut evidence =
        Evidence { board, marks: Marks::default(), details: Details::default(), truths: Vec::new() };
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
