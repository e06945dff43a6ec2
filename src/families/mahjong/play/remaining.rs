//! The tiles that are left in a game, and the moves that change them.

use crate::base::error::Result;
use crate::families::mahjong::board::Board;
use crate::families::mahjong::faces::Face;
use crate::families::mahjong::layout::{Layout, TileId};
use crate::families::mahjong::rules;
use crate::puzzle::play::{Move, refusal};

#[derive(Debug, Clone)]
pub(super) struct Remaining {
    /// The face of every tile, including those that are gone.
    pub faces: Vec<Face>,
    present: Vec<bool>,
}

impl Remaining {
    pub(super) fn full(faces: &[Face]) -> Self {
        Self { faces: faces.to_vec(), present: vec![true; faces.len()] }
    }

    /// The tiles that are left, in ascending order.
    pub(super) fn tiles(&self) -> impl Iterator<Item = usize> {
        (0..self.present.len()).filter(|&tile| self.present[tile])
    }

    pub(super) fn board<'a>(&self, layout: &'a Layout) -> Board<'a> {
        Board::with(layout, &self.present)
    }

    /// Every free pair that matches, in ascending order.
    pub(super) fn pairs(&self, layout: &Layout) -> Vec<[TileId; 2]> {
        let free = Vec::from_iter(self.board(layout).free_tiles());
        let mut pairs = Vec::new();
        rules::legal_moves(&self.faces, &free, &mut pairs);
        pairs.sort();
        pairs
    }

    /// Makes a move, or refuses it and changes nothing.
    pub(super) fn play(&mut self, layout: &Layout, chosen: &Move) -> Result<()> {
        match chosen {
            &Move::Take { tiles } => {
                rules::take(&mut self.board(layout), &self.faces, tiles)
                    .map_err(|cause| refusal(format_args!("the move {cause}")))?;
                for tile in tiles {
                    self.present[tile] = false;
                }
            }
            Move::Shuffle { shuffle } => {
                let left = Vec::from_iter(self.tiles());
                let mut sources = shuffle.clone();
                sources.sort();
                if left.is_empty() {
                    return Err(refusal("no tiles are left to shuffle"));
                } else if sources != left {
                    let left = left.len();
                    return Err(refusal(format_args!(
                        "a shuffle must name each of the {left} remaining tiles once"
                    )));
                }
                let before = self.faces.clone();
                for (tile, &source) in left.into_iter().zip(shuffle) {
                    self.faces[tile] = before[source];
                }
            }
            Move::Write { .. } => return Err(refusal("a move in this game has two `tiles`")),
        }
        Ok(())
    }
}
