//! One explained deduction, as data for games and as text for people.

use std::fmt;

use serde::Serialize;

use super::branch::Branch;
use super::candidate::Candidate;
use super::strategy::Strategy;
use crate::base::language::Language;
use crate::base::score::Score;
use crate::families::sudoku::{Cell, Digit, House};
pub use crate::families::sudoku_shared::Role;
use crate::families::sudoku_shared::{self as shared, Deduction, Details, Groups};

/// A deduction with its evidence. It serialises to the JSON that `packgen sudoku hint` prints.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// The strategy that found it.
    pub strategy: Strategy,
    /// How hard this application of the strategy is.
    pub score: Score,
    /// The digits that it places.
    pub placements: Vec<Candidate>,
    /// The candidates that it strikes, not counting those that a placement takes from its peers.
    pub eliminations: Vec<Candidate>,
    /// Why it holds, as a sentence.
    pub reason: String,
    /// What to draw to show it.
    pub marks: Marks,
    /// Every cell that it alters, in reading order.
    pub changes: Vec<Change>,
    /// What the reason needs beyond the marks.
    #[serde(skip)]
    pub(super) details: Details,
}

/// A [`Step`] with the two grades of a hint that come before its reason. In JSON they follow the step's members.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct GradedStep {
    /// The step, with its reason in the language of the other grades.
    #[serde(flatten)]
    pub step: Step,
    /// Where to look.
    pub nudge: String,
    /// What to do there, without the answer.
    pub method: String,
}

impl Step {
    /// The step as a hint in three grades.
    pub fn graded(&self, language: Language) -> GradedStep {
        let deduction = self.deduction();
        GradedStep {
            step: Self { reason: deduction.sentence(language), ..self.clone() },
            nudge: deduction.nudge(language),
            method: deduction.method(Groups::default(), language),
        }
    }

    /// What `Display` writes, in `language`.
    pub(super) fn line(&self, language: Language) -> String {
        let title = self.strategy.kind().title(language);
        format!("{title} ({}): {}", self.score, self.deduction().sentence(language))
    }

    /// The step in the vocabulary that the classic Sudoku shares with its variants.
    pub(in crate::families::sudoku) fn deduction(&self) -> Deduction {
        let entries = |list: &[Candidate]| list.iter().map(|&candidate| candidate.into()).collect();
        let marked = |&Mark { cell, digit, role }: &Mark| shared::MarkedDigit {
            candidate: Candidate { cell, digit }.into(),
            role,
        };
        let link = |link: &Link| shared::ChainLink {
            from: entries(&link.from),
            to: entries(&link.to),
            strong: link.strong,
        };
        Deduction {
            kind: self.strategy.kind(),
            score: Some(self.score),
            placement: self.placements.first().map(|&placed| placed.into()),
            houses: self.marks.houses.iter().map(|&named| named.into()).collect(),
            cells: self.marks.cells.iter().map(|&cell| cell.into()).collect(),
            candidates: self.marks.candidates.iter().map(marked).collect(),
            links: self.marks.links.iter().map(link).collect(),
            eliminations: entries(&self.eliminations),
            details: Details {
                branches: self.marks.branches.iter().map(Into::into).collect(),
                ..self.details.clone()
            },
        }
    }
}

/// A cell before and after a step.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// The cell.
    pub cell: Cell,
    /// What it held before.
    pub old: Content,
    /// What it holds afterwards.
    pub new: Content,
}

/// What a cell holds.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Content {
    /// The cell is filled.
    Digit(Digit),
    /// The cell is empty, with these candidates in ascending order.
    Candidates(Vec<Digit>),
}

/// The evidence for a step.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Marks {
    /// The houses that the reason rests on.
    pub houses: Vec<House>,
    /// The cells of the pattern, in reading order.
    pub cells: Vec<Cell>,
    /// The candidates of the pattern.
    pub candidates: Vec<Mark>,
    /// The links of a chain, in order.
    pub links: Vec<Link>,
    /// The cases of a [branching](Strategy::branches) step. Other steps have none.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub branches: Vec<Branch>,
}

/// A candidate to highlight.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Mark {
    /// The cell.
    pub cell: Cell,
    /// The digit.
    pub digit: Digit,
    /// Its part in the pattern.
    pub role: Role,
}

/// A line to draw between two candidates or groups of them.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Link {
    /// Where it starts.
    pub from: Vec<Candidate>,
    /// Where it ends.
    pub to: Vec<Candidate>,
    /// At least one end of a strong link is true, and at most one of a weak link.
    pub strong: bool,
}

/// One line: the strategy, the score and the reason.
impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({}): {}", self.strategy.title(), self.score, self.reason)
    }
}
