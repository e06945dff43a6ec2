//! One step as data. docs/sudoku.md lists the terms for those who write games.

use serde::Serialize;

use super::branch::Branch;
use super::clues::ClueName;
use super::places::{CellDigit, HouseName, Place};
use super::step_kind::StepKind;
use crate::base::score::Score;

/// What a step rests on, and what follows from it. It serialises to the step's `terms`.
///
/// The five lists are always written, even if they are empty. The details are written only if the step has
/// them.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub(crate) struct Deduction {
    #[serde(skip)]
    pub kind: StepKind,
    /// How hard this application of the step is. A trial has no score.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<Score>,
    #[serde(flatten)]
    pub placement: Option<CellDigit>,
    /// The houses that the reason names, in its order. If some houses confine a digit to others, as in
    /// pointing or a fish, the confining ones come first. The house in which a direct step leaves one place
    /// comes last.
    pub houses: Vec<HouseName>,
    /// The cells of the pattern and the cell of the placement, in reading order.
    pub cells: Vec<Place>,
    /// The candidates of the pattern.
    pub candidates: Vec<MarkedDigit>,
    /// The links of a chain or a wing, in order.
    pub links: Vec<ChainLink>,
    /// The candidates that the step strikes, sorted by cell and then by digit.
    pub eliminations: Vec<CellDigit>,
    #[serde(flatten)]
    pub details: Details,
}

/// The terms that only some steps have.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Details {
    /// The digits that the pattern is about.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub digits: Vec<u8>,
    /// The subset with which a deadly pattern combines.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subset: Option<Subset>,
    /// In colouring, two cells of one colour that see each other.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub clash: Vec<Place>,
    /// The cases that a branching step goes through.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub branches: Vec<Branch>,
    /// The cage or the constraint that the step is about.
    #[serde(flatten)]
    pub clue: Option<ClueName>,
    /// The cages and constraints by which cells of the step see each other, although they share no house.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub through: Vec<ClueName>,
    /// The digits that each cell of that constraint could hold before the step, in the order of its cells.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub options: Vec<Vec<u8>>,
    /// What `cells` add up to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sum: Option<u32>,
    /// What all digits of `houses` add up to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub total: Option<u32>,
    /// The sets of digits with which `cells` can reach their sum.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub combinations: Vec<Vec<u8>>,
    /// The digits that would help to reach that sum, but that none of the cells can hold.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub absent: Vec<u8>,
    /// In the law of leftovers, the cells of the pieces that lie outside the lines.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub outside: Vec<Place>,
}

/// A candidate with its part in a pattern.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub(crate) struct MarkedDigit {
    #[serde(flatten)]
    pub candidate: CellDigit,
    pub role: Role,
}

/// The part that a candidate plays in a pattern. Each deserves a colour of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Role {
    /// It forms the pattern.
    Pattern,
    /// It is one of the candidates of which one has to be true.
    Key,
    /// A chain supposes it false, or it has the first colour.
    Off,
    /// A chain then finds it true, or it has the second colour.
    On,
}

/// A link between two ends. Each end is one digit in one or more cells, and is never empty.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub(crate) struct ChainLink {
    pub from: Vec<CellDigit>,
    pub to: Vec<CellDigit>,
    /// At least one end of a strong link is true, and at most one end of a weak link.
    pub strong: bool,
}

/// The cells and digits of a house that form a subset together with the guards of a deadly pattern.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub(crate) struct Subset {
    pub kind: SubsetKind,
    /// The cells of the subset that have no guard.
    pub cells: Vec<Place>,
    pub digits: Vec<u8>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum SubsetKind {
    Naked,
    Hidden,
    /// One digit that has no place in the house but the two cells with guards.
    Locked,
}

impl Deduction {
    /// The step for a position in which no other applies: only this digit leads to the solution.
    pub(super) fn trial(answer: CellDigit) -> Self {
        Self {
            kind: StepKind::Trial,
            score: None,
            placement: Some(answer),
            houses: Vec::new(),
            cells: vec![answer.place],
            candidates: Vec::new(),
            links: Vec::new(),
            eliminations: Vec::new(),
            details: Details::default(),
        }
    }

    /// The cells of the pattern without the cell of the placement.
    pub(super) fn cells_of_reason(&self) -> Vec<Place> {
        let placed = self.placement.map(|placement| placement.place);
        self.cells.iter().copied().filter(|&cell| Some(cell) != placed).collect()
    }

    /// The candidates that have this role.
    pub(super) fn with_role(&self, role: Role) -> Vec<CellDigit> {
        self.candidates.iter().filter(|marked| marked.role == role).map(|marked| marked.candidate).collect()
    }
}
