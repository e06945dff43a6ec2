//! What lies on the table, in terms that let a game draw any family.

use std::fmt;
use std::ops::Deref;

use arrayvec::ArrayString;
use serde::Serialize;

use super::Entry;

/// The position of a game.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[non_exhaustive]
pub enum View {
    /// A crossword or any Sudoku.
    Grid(GridView),
    /// Mahjong solitaire.
    Tiles(TilesView),
}

/// A grid whose blanks are filled in.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct GridView {
    /// Its height.
    pub rows: usize,
    /// Its width.
    pub columns: usize,
    /// Every cell, row by row.
    pub cells: Vec<Square>,
    /// Cells whose numbers add up to a sum.
    pub cages: Vec<Cage>,
    /// The dots, lines and further rules of a Sudoku.
    pub constraints: Vec<Constraint>,
    /// What a player can write.
    pub choices: Vec<Choice>,
    /// The rules of this level for the player, sentence by sentence.
    pub rules: Vec<String>,
}

/// One cell of a [`GridView`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Square {
    /// What it is for.
    pub kind: SquareKind,
    /// What is given or written there.
    pub value: Option<Entry>,
    /// That value as the player is to see it. It is empty if there is none.
    pub text: Label,
    /// Its box or jigsaw piece. A bold line runs between cells of different areas.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub area: Option<usize>,
    /// It lies on a diagonal that holds each digit once.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub shaded: bool,
}

/// The kinds of [`Square`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum SquareKind {
    /// No part of the puzzle.
    Block,
    /// It shows a number or a sign that cannot be changed.
    Given,
    /// It takes a number.
    Number,
    /// It takes a sign.
    Sign,
}

/// A cage of a killer Sudoku. No digit repeats in it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Cage {
    /// Indices of cells, row by row.
    pub cells: Vec<usize>,
    /// What they add up to.
    pub sum: u32,
}

/// A dot, a line or another rule of a Sudoku variant.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Constraint {
    /// What it demands.
    pub kind: ConstraintKind,
    /// Indices of cells, counted row by row. A line lists them from one end to the other.
    #[serde(default)]
    pub cells: Vec<usize>,
}

/// The kinds of [`Constraint`]. JSON spells them in snake_case.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ConstraintKind {
    /// Two neighbours differ by 1.
    WhiteDot,
    /// One of two neighbours is twice the other.
    BlackDot,
    /// The digits rise from the first cell, which is the bulb.
    Thermo,
    /// The first cell is the circle, which is the sum of the others.
    Arrow,
    /// Neighbours on the line differ by at least half the size of the grid, rounded up.
    Whisper,
    /// The line holds consecutive digits, in any order.
    Renban,
    /// No equal digits are a knight's move apart. It has no cells.
    AntiKnight,
}

/// Something that a player can write.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Choice {
    /// The number or sign.
    pub value: Entry,
    /// That value as the player is to see it.
    pub text: Label,
    /// How many such tiles are left in the pool, or `None` if it never runs out.
    pub left: Option<u32>,
}

/// A value as schools write it, such as `(−3)`, `2,50 €`, `3/4` or `×`. It dereferences to a `str`.
///
/// A `/` always stands between the numerator and the denominator of a fraction, which a game may stack.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub struct Label(ArrayString<48>);

/// A heap of tiles.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TilesView {
    /// The tiles that are left, by rising index.
    pub tiles: Vec<Tile>,
    /// Every free pair that matches.
    pub pairs: Vec<[usize; 2]>,
}

/// One tile of a [`TilesView`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Tile {
    /// Its index among the level's tiles, by which moves name it.
    pub tile: usize,
    /// Its left edge, in half tiles.
    pub x: u8,
    /// Its top edge, in half tiles.
    pub y: u8,
    /// Its layer, from the bottom.
    pub z: u8,
    /// Its suit, such as `bamboo`.
    #[serde(rename = "type")]
    pub suit: &'static str,
    /// Its value within the suit, from 1.
    pub value: u8,
    /// Nothing lies on it, and one of its sides is open.
    pub free: bool,
}

impl Square {
    pub(crate) fn new(kind: SquareKind, value: Option<Entry>) -> Self {
        Self { kind, value, text: Label::default(), area: None, shaded: false }
    }
}

impl Choice {
    pub(crate) fn new(value: Entry, left: Option<u32>) -> Self {
        Self { value, text: Label::default(), left }
    }
}

impl Label {
    /// The longest number of a level has room. Only a catalogue with odd signs could make a text that is cut off.
    pub(crate) fn new(text: &str) -> Self {
        let mut label = ArrayString::new();
        label.push_str(&text[..text.floor_char_boundary(label.capacity())]);
        Self(label)
    }
}

impl Deref for Label {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Label {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self)
    }
}
