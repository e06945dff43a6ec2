//! What a player does.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, de};
use serde_json::Value;

/// One move of any family.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Move {
    /// Fills a cell of a grid, or clears it. A wrong entry is a legal move.
    Write {
        /// From 0.
        row: usize,
        /// From 0.
        column: usize,
        /// `None` clears the cell.
        value: Option<Entry>,
    },
    /// Takes a free pair of matching tiles.
    Take {
        /// Indices into the level's tiles.
        tiles: [usize; 2],
    },
    /// Lays the remaining tiles anew. [`Game::reshuffle`](crate::Game::reshuffle) finds such a move.
    Shuffle {
        /// For each remaining tile by rising index, the remaining tile whose face it gets.
        shuffle: Vec<usize>,
    },
}

/// What a cell holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Entry {
    /// A digit of a Sudoku, or a number of a crossword in units of 1 / `denominator`.
    Number(i32),
    /// `+`, `-`, `x`, `/` or `=`.
    Sign(char),
}

impl Move {
    /// Writes a number into a cell.
    pub fn number(row: usize, column: usize, number: i32) -> Self {
        Self::Write { row, column, value: Some(Entry::Number(number)) }
    }

    /// Clears a cell.
    pub fn clear(row: usize, column: usize) -> Self {
        Self::Write { row, column, value: None }
    }

    fn from_json(json: &Value) -> Option<Self> {
        let indices = |list: &Value| list.as_array()?.iter().map(index).collect::<Option<Vec<_>>>();
        match (json.get("tiles"), json.get("shuffle"), json.get("value")) {
            (Some(tiles), None, None) => Some(Self::Take { tiles: indices(tiles)?.try_into().ok()? }),
            (None, Some(shuffle), None) => Some(Self::Shuffle { shuffle: indices(shuffle)? }),
            (None, None, Some(value)) => Some(Self::Write {
                row: index(json.get("row")?)?,
                column: index(json.get("column")?)?,
                value: match value {
                    Value::Null => None,
                    Value::String(sign) => Some(Entry::Sign(plain_sign(sign)?)),
                    number => Some(Entry::Number(whole(number)?)),
                },
            }),
            _ => None,
        }
    }
}

/// Takes `6.0` too, which is how engines that keep numbers as doubles write it.
fn whole(json: &Value) -> Option<i32> {
    json.as_f64().filter(|&number| number == f64::from(number as i32)).map(|number| number as i32)
}

fn index(json: &Value) -> Option<usize> {
    whole(json)?.try_into().ok()
}

/// A sign as a game may draw it, spelt as levels spell it.
fn plain_sign(sign: &str) -> Option<char> {
    match sign {
        "+" => Some('+'),
        "-" | "−" => Some('-'),
        "x" | "*" | "×" | "·" => Some('x'),
        "/" | ":" | "÷" => Some('/'),
        _ => None,
    }
}

impl<'de> Deserialize<'de> for Move {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let json = Value::deserialize(deserializer)?;
        Self::from_json(&json).ok_or_else(|| {
            de::Error::custom(format_args!(
                r#"{:.80} is no move; one reads {{"row":0,"column":4,"value":12}} or {{"tiles":[17,80]}}, and a decimal or a fraction is a whole number of units of 1 / `denominator`"#,
                json.to_string()
            ))
        })
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Sign(sign) => sign.fmt(f),
        }
    }
}
