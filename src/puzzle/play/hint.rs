//! What a game tells a player who asks for help.

use serde::Serialize;
use serde_json::Value;

use super::Move;
use crate::base::language::{Language, say};

/// What to do from the player's own position, and why.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Hint {
    /// Which kind of advice this is.
    pub kind: HintKind,
    /// The advice itself. As JSON its members stand beside `kind`.
    #[serde(flatten)]
    pub advice: Step,
    /// The fewest moves to take back, if the game is lost.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub undo: Option<usize>,
    /// The eliminations that lead up to the move, in order.
    pub steps: Vec<Step>,
}

/// The kinds of [`Hint`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum HintKind {
    /// The move leads on, by the easiest step.
    Move,
    /// The move clears a wrong entry.
    Mistake,
    /// The game cannot be won any more.
    Lost,
    /// The budget ran out.
    Unknown,
    /// Nothing is left to do.
    Won,
}

/// One piece of reasoning.
///
/// It comes in three *grades*, which a game offers one after the other: the `nudge`, the `method` and the
/// `reason`. Only the last gives the answer. A hint that is `lost`, `unknown` or `won` has the reason alone.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// Its name in snake_case, such as `hidden_single`. With `terms` it makes a reason in any language.
    #[serde(rename = "step")]
    pub name: &'static str,
    /// Where to look.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nudge: Option<String>,
    /// What to do there, without the answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub method: Option<String>,
    /// The answer, and why it holds.
    pub reason: String,
    /// The numbers and places that the reason speaks of, as an object.
    pub terms: Value,
    /// The cells or tiles that the nudge speaks of. They can be highlighted without giving the answer away.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub focus: Vec<Target>,
    /// What to draw with the reason.
    pub marks: Vec<Mark>,
    /// The move that follows from it, if any does.
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    pub action: Option<Move>,
}

/// A cell or tile to highlight.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Mark {
    /// Where.
    #[serde(flatten)]
    pub target: Target,
    /// What it has to do with the step.
    pub role: Role,
}

/// A cell or a tile.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Target {
    /// A cell of a grid.
    Cell {
        /// From 0.
        row: usize,
        /// From 0.
        column: usize,
    },
    /// A tile.
    Tile {
        /// An index into the level's tiles.
        tile: usize,
    },
}

/// The roles of a [`Mark`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Role {
    /// The move is made here.
    Move,
    /// The reason rests on it.
    Reason,
    /// It loses a candidate.
    Eliminated,
    /// It is wrong.
    Mistake,
}

impl Step {
    /// A step that has only a reason.
    pub(crate) fn plain(name: &'static str, reason: impl Into<String>) -> Self {
        Self {
            name,
            nudge: None,
            method: None,
            reason: reason.into(),
            terms: serde_json::Map::new().into(),
            focus: Vec::new(),
            marks: Vec::new(),
            action: None,
        }
    }

    /// A step that has its three grades, and nothing else.
    pub(crate) fn graded(name: &'static str, nudge: String, method: String, reason: String) -> Self {
        Self { nudge: Some(nudge), method: Some(method), ..Self::plain(name, reason) }
    }
}

impl Mark {
    pub(crate) fn cell(row: usize, column: usize, role: Role) -> Self {
        Self { target: Target::Cell { row, column }, role }
    }
}

impl Hint {
    pub(crate) fn new(kind: HintKind, advice: Step) -> Self {
        Self { kind, advice, undo: None, steps: Vec::new() }
    }

    pub(crate) fn won(language: Language) -> Self {
        Self::new(HintKind::Won, Step::plain("won", say!(language, "hint.won")))
    }

    pub(crate) fn unknown(language: Language) -> Self {
        let reason = say!(language, "hint.unknown");
        Self::new(HintKind::Unknown, Step::plain("unknown", reason))
    }
}
