//! The clues that a Sudoku may have besides its givens: cages, dots, lines, and rules for the whole grid.
//!
//! Each kind is one [`Rule`], in a file of its own. Solvers, generators, games and pages know only that trait. So a new
//! kind takes such a file, a variant of [`ConstraintKind`], its wording, and a key that turns it on.

mod anti_knight;
mod arrow;
mod cage;
mod dots;
mod renban;
mod rule;
mod thermo;
mod whisper;

use serde::Serialize;

pub(crate) use self::cage::CageRule;
pub(crate) use self::rule::{Form, Rule};
use super::phrases::cell;
use super::places::Place;
use crate::base::language::{Key, Language, say};
use crate::puzzle::play::ConstraintKind;

impl ConstraintKind {
    pub(crate) fn rule(self) -> &'static dyn Rule {
        match self {
            Self::WhiteDot => &dots::WhiteDot,
            Self::BlackDot => &dots::BlackDot,
            Self::Thermo => &thermo::Thermo,
            Self::Arrow => &arrow::Arrow,
            Self::Whisper => &whisper::Whisper,
            Self::Renban => &renban::Renban,
            Self::AntiKnight => &anti_knight::AntiKnight,
        }
    }

    /// As JSON spells it.
    pub(crate) fn name(self) -> &'static str {
        ["white_dot", "black_dot", "thermo", "arrow", "whisper", "renban", "anti_knight"][self as usize]
    }
}

/// A cage or a constraint of a level.
pub(crate) struct Clue<'a> {
    pub name: ClueName,
    pub cells: &'a [usize],
}

impl Clue<'_> {
    pub(crate) fn rule(&self) -> &dyn Rule {
        self.name.rule()
    }
}

/// A clue in the terms of a step. A game finds it by its index, and a player by its first cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub(crate) enum ClueName {
    Cage(CageName),
    Constraint(ConstraintName),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub(crate) struct CageName {
    /// Its position among the level's cages.
    #[serde(rename = "cage")]
    pub index: usize,
    #[serde(skip)]
    pub rule: CageRule,
    #[serde(skip)]
    pub first_cell: Place,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub(crate) struct ConstraintName {
    /// Its position among the level's constraints.
    #[serde(rename = "constraint")]
    pub index: usize,
    #[serde(skip)]
    pub kind: ConstraintKind,
    /// Its first two cells, which tell a dot from the others of its cell.
    #[serde(skip)]
    pub start: [Place; 2],
    /// The size of the grid, on which the wording of a rule may depend.
    #[serde(skip)]
    pub size: usize,
}

impl ClueName {
    pub(super) fn rule(&self) -> &dyn Rule {
        match self {
            Self::Cage(cage) => &cage.rule,
            Self::Constraint(constraint) => constraint.kind.rule(),
        }
    }

    /// `the thermometer at r1c1`, as the object of a verb.
    pub(super) fn phrase(self, language: Language) -> String {
        self.fill(self.rule().words().name, language)
    }

    /// One of its [`Words`], with the placeholders filled in.
    pub(super) fn fill(self, wording: Key, language: Language) -> String {
        match self {
            Self::Cage(CageName { rule, first_cell, .. }) => {
                say!(language, wording, sum = rule.sum, cell = cell(first_cell, language))
            }
            Self::Constraint(ConstraintName { start: [first, second], size, .. }) => {
                let [cell, next] = [first, second].map(|place| cell(place, language));
                say!(language, wording, cell, next, gap = whisper::gap(size))
            }
        }
    }
}
