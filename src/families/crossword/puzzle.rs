//! The full level, which lists every cell so that a game can show it without knowing the compact form.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;
use uuid::Uuid;

use super::arithmetic::{Evaluation, Notation};
use super::operator::Operator;
use super::reach::Place;
use crate::puzzle::play;

/// A math crossword with its solution, as `export` writes it.
///
/// Every value in it counts units of 1 / [`denominator`](Self::denominator). With 12, the value 9 is three quarters.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Puzzle {
    /// The grid's height.
    pub rows: usize,
    /// The grid's width.
    pub columns: usize,
    /// Every cell, row by row.
    pub cells: Vec<Cell>,
    /// In the reading order of their first cells.
    #[serde(default)]
    pub equations: Vec<Equation>,
    /// All tiles, ascending: the answers and the distractors.
    #[serde(default)]
    pub number_pool: Vec<i32>,
    /// The tiles that belong on no blank, ascending.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub distractors: Vec<i32>,
    /// The profile that it was made for.
    #[serde(default)]
    pub difficulty: Difficulty,
    /// The number for each [`CellKind::EmptyOperand`], in reading order.
    #[serde(default)]
    pub solution: Vec<Answer>,
    /// The sign for each [`CellKind::EmptyOperator`], in reading order.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub operator_solution: Option<Vec<OperatorAnswer>>,
    /// The value of the number 1, unless that is 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub denominator: Option<u32>,
    /// How its numbers are written, unless they are plain whole numbers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub notation: Option<Notation>,
    /// The order of operations, if its equations depend on one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub evaluation: Option<Evaluation>,
    /// The sign of its money, such as `€`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub currency: Option<String>,
    /// Among amounts of money, the values that are plain counts and are written without the currency, ascending.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub counts: Vec<i32>,
}

impl play::sealed::Sealed for Puzzle {}

impl play::Puzzle for Puzzle {
    const FAMILY: &'static str = "crossword";
}

/// One cell of a [`Puzzle`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Cell {
    #[serde(default)]
    pub(super) id: PartId,
    /// Where it lies.
    pub position: Position,
    /// What it is for.
    #[serde(rename = "type")]
    pub kind: CellKind,
    /// The number of a [`CellKind::FixedOperand`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fixed_value: Option<i32>,
    /// The sign of a [`CellKind::OperatorSymbol`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub operator_symbol: Option<Operator>,
}

/// The kinds of [`Cell`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum CellKind {
    /// No part of the puzzle.
    Block,
    /// A blank that takes a tile.
    EmptyOperand,
    /// A given number.
    FixedOperand,
    /// A given operator.
    OperatorSymbol,
    /// A blank that takes one of the allowed operators.
    EmptyOperator,
    /// The sign `=`.
    Equals,
}

/// A place in the grid.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Position {
    /// From 0.
    pub row: usize,
    /// From 0.
    pub column: usize,
}

impl Position {
    pub(super) fn of((row, column): (usize, usize)) -> Self {
        Self { row, column }
    }
}

/// One equation of a [`Puzzle`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Equation {
    #[serde(default)]
    pub(super) id: PartId,
    /// The way it runs.
    pub orientation: Orientation,
    /// Its cells, from the first operand to the result.
    pub cell_positions: Vec<Position>,
}

/// The way an [`Equation`] runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Orientation {
    /// From left to right.
    Horizontal,
    /// From top to bottom.
    Vertical,
}

/// The number that belongs on a blank.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Answer {
    /// The blank.
    pub position: Position,
    /// Its number.
    pub value: i32,
}

/// The sign that belongs on a blank.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct OperatorAnswer {
    /// The blank.
    pub position: Position,
    /// Its sign.
    pub operator_symbol: Operator,
}

/// The main keys of a [`Puzzle`]'s profile.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
#[non_exhaustive]
pub struct Difficulty {
    /// Its short name, such as `klasse_2`.
    pub id: String,
    /// Its name for people.
    pub display_name: String,
    /// The lowest number. It is whole, and counts no units.
    pub min_value: i32,
    /// The highest number. It is whole, and counts no units.
    pub max_value: u32,
    /// The operators that occur, and that a blank sign is picked from.
    pub allowed_operators: Vec<Operator>,
    /// The height of the largest grid.
    pub grid_rows: u32,
    /// The width of the largest grid.
    pub grid_columns: u32,
    /// The fewest equations.
    pub min_equations: u32,
    /// The most equations.
    pub max_equations: u32,
    /// The most operands of one equation.
    pub max_operands_per_equation: u32,
    /// The soft goal for crossings.
    pub min_crossings_per_equation: u32,
    /// The largest number that a hint asks the player to divide by, if there is a limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_divisor: Option<u32>,
    /// The places that a hint asks the player to work out, unless that is all of them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub asks: Option<Vec<Place>>,
}

/// The UUID of a cell or an equation, for games whose views need one. Nothing in packgen depends on it, so an
/// id of any other form is read as the nil UUID.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct PartId(pub Uuid);

impl PartId {
    /// A version 8 UUID of the level's hash and the index of a cell or equation.
    pub(super) fn new(level_hash: u64, index: usize) -> Self {
        let [a, b, c, d, e, f, g, h] = level_hash.to_be_bytes();
        let [i, j, k, l] = (index as u32).to_be_bytes();
        // Bytes 6 and 8 take the version and the variant, so the data go around them.
        Self(uuid::Builder::from_custom_bytes([a, b, c, d, e, f, 0, 0, 0, 0, g, h, i, j, k, l]).into_uuid())
    }
}

impl Serialize for PartId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.0.hyphenated().encode_lower(&mut Uuid::encode_buffer()))
    }
}

impl<'de> Deserialize<'de> for PartId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(
            Value::deserialize(deserializer)?.as_str().and_then(|id| id.parse().ok()).unwrap_or_default(),
        ))
    }
}
