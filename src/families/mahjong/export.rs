//! The full level: what `export` writes, and what games and `import` read.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use super::faces::{Face, Suit};
use super::formats::NamedLayout;
use super::grouped_deal::MAX_GROUP;
use super::json::Whole;
use super::layout::{Layout, MAX_TILES, Position, TileId, too_many_tiles};
use super::level::Deal;
use super::measure::MoveCounts;
use crate::base::error::{Error, Result};
use crate::base::typed;
use crate::puzzle::play;

/// A deal, as the full level holds it.
///
/// ```
/// use packgen::mahjong::{Board, Layout, Puzzle, Tile};
///
/// let level = packgen::Profile::load("mahjong_easy")?.level("2030-01-01")?;
/// let puzzle: Puzzle = serde_json::from_str(&level.to_json()?)?;
/// let layout = Layout::new(puzzle.tiles.iter().map(Tile::position).collect())?;
/// let [a, b] = puzzle.solution[0];
/// assert!(Board::new(&layout).is_tile_free(a) && puzzle.tiles[a].matches(&puzzle.tiles[b]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Puzzle {
    /// The name of its layout.
    pub layout: String,
    /// The share of random games that are won.
    pub win_rate: f64,
    /// The matching free pairs on the full board.
    #[serde(deserialize_with = "count")]
    pub opening_moves: usize,
    /// The matching free pairs per turn of a random game.
    pub mean_choice: f64,
    /// Every tile. Moves name a tile by its index here.
    pub tiles: Vec<Tile>,
    /// A line that wins: pairs of indices into `tiles`, in playing order.
    #[serde(deserialize_with = "pairs")]
    pub solution: Vec<[usize; 2]>,
}

impl play::Puzzle for Puzzle {
    const FAMILY: &'static str = "mahjong";
}

impl play::sealed::Sealed for Puzzle {}

/// One tile of a [`Puzzle`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tile {
    /// Its left edge, in half tiles.
    #[serde(deserialize_with = "byte")]
    pub x: u8,
    /// Its top edge, in half tiles.
    #[serde(deserialize_with = "byte")]
    pub y: u8,
    /// Its layer, from the bottom.
    #[serde(deserialize_with = "byte")]
    pub z: u8,
    /// Its `type` in JSON.
    #[serde(rename = "type")]
    pub suit: Suit,
    /// Its value within the suit, from 1.
    #[serde(deserialize_with = "byte")]
    pub value: u8,
}

fn byte<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u8, D::Error> {
    Whole::<0, 255>::deserialize(deserializer).map(|number| number.0 as u8)
}

fn count<'de, D: Deserializer<'de>>(deserializer: D) -> Result<usize, D::Error> {
    Whole::<0, 1_000_000>::deserialize(deserializer).map(|number| number.0 as usize)
}

pub(super) type Index = Whole<0, { MAX_TILES as i64 - 1 }>;

fn pairs<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<[usize; 2]>, D::Error> {
    let pairs = Vec::<[Index; 2]>::deserialize(deserializer)?;
    Ok(pairs.into_iter().map(|pair| pair.map(|tile| tile.0 as usize)).collect())
}

impl Tile {
    /// Where it lies.
    pub fn position(&self) -> Position {
        Position { x: self.x, y: self.y, z: self.z }
    }

    /// Whether the two make a pair: the same picture, any two flowers, or any two seasons.
    pub fn matches(&self, other: &Self) -> bool {
        self.suit == other.suit
            && (self.value == other.value || matches!(self.suit, Suit::Flower | Suit::Season))
    }

    fn face(&self) -> Result<Face> {
        Face::new(self.suit, self.value).ok_or_else(|| {
            let at = self.position();
            let value = self.value;
            let most = self.suit.values();
            Error::input(format!(
                "the tile at {at} has the value {value}, and its type has the values 1 to {most}"
            ))
        })
    }
}

impl Puzzle {
    pub(super) fn new(name: &str, layout: &Layout, deal: &Deal, win_rate: f64) -> Self {
        let choice = MoveCounts::of(layout, deal);
        let tile = |(&Position { x, y, z }, &Face { suit, value })| Tile { x, y, z, suit, value };
        Self {
            layout: name.to_owned(),
            win_rate,
            opening_moves: choice.opening_moves,
            mean_choice: choice.mean,
            tiles: layout.positions().iter().zip(&deal.faces).map(tile).collect(),
            solution: deal.solution.iter().map(|pair| pair.map(usize::from)).collect(),
        }
    }

    /// The places of its tiles under the name of its layout. That displays in the form of a layout file.
    ///
    /// # Errors
    /// If the tiles overlap or are an odd number, which is not so in a level of a pack.
    pub fn named_layout(&self) -> Result<NamedLayout> {
        NamedLayout::new(&self.layout, Layout::new(self.tiles.iter().map(Tile::position).collect())?)
    }

    /// Its layout and deal, if the solution wins.
    pub(super) fn proven(&self) -> Result<(Layout, Deal)> {
        let mut deal = deal_of(&self.tiles)?;
        let layout = Layout::new(self.tiles.iter().map(Tile::position).collect())?;
        deal.solution = self.solution.iter().map(|pair| pair.map(|tile| tile as TileId)).collect();
        deal.replay(&layout).map_err(|flaw| Error::from(flaw).context("`solution`"))?;
        Ok((layout, deal))
    }
}

/// Reads an object with `tiles`.
pub(super) fn read<T: DeserializeOwned>(level: &Value) -> Result<T> {
    typed::read(level).map_err(|mismatch| Error::input(mismatch.in_words()))
}

/// The faces of `tiles`, as yet without a solution.
pub(super) fn deal_of(tiles: &[Tile]) -> Result<Deal> {
    if tiles.len() > MAX_TILES {
        return Err(too_many_tiles());
    }
    let deal = Deal { faces: tiles.iter().map(Tile::face).collect::<Result<_>>()?, solution: Vec::new() };
    match group_where(tiles, &deal, |size| size > MAX_GROUP) {
        Some((size, at)) => {
            Err(Error::input(format!("{size} tiles are like the one at {at}; the limit is {MAX_GROUP}")))
        }
        None => Ok(deal),
    }
}

/// The size of the first group that is `wanted`, and where its first tile lies.
pub(super) fn group_where(
    tiles: &[Tile],
    deal: &Deal,
    wanted: fn(usize) -> bool,
) -> Option<(usize, Position)> {
    let sizes = deal.group_sizes();
    let mut groups = deal.faces.iter().zip(tiles).map(|(face, tile)| (sizes[face.group()], tile.position()));
    groups.find(|&(size, _)| wanted(size))
}
