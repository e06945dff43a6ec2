//! Which tiles are still there, and which of them are free. Faces and rules are unknown here.

use super::layout::{Layout, TileId};

/// The tiles that are left of a [`Layout`].
///
/// ```
/// use packgen::mahjong::{Board, Layout, Position};
///
/// let row = Layout::new([0, 2, 4].map(|x| Position { x, y: 0, z: 0 }).to_vec())?;
/// let mut board = Board::new(&row);
/// assert!(!board.is_tile_free(1));
/// board.remove(0);
/// assert!(board.is_tile_free(1));
/// # Ok::<(), packgen::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Board<'a> {
    layout: &'a Layout,
    present: Vec<bool>,
}

impl<'a> Board<'a> {
    /// A board with every tile of the layout.
    pub fn new(layout: &'a Layout) -> Self {
        Self { layout, present: vec![true; layout.len()] }
    }

    /// A board with the tiles that are `present`.
    pub(super) fn with(layout: &'a Layout, present: &[bool]) -> Self {
        Self { layout, present: present.to_vec() }
    }

    /// Whether the tile with this index in [`Layout::positions`] is on the board.
    pub fn contains(&self, tile: usize) -> bool {
        self.present.get(tile) == Some(&true)
    }

    /// Whether the tile is on the board, uncovered, and open on its left or its right side.
    ///
    /// A tile on any higher layer covers it if they share a cell when seen from above. A tile on its
    /// own layer closes a side if they touch there, even by half.
    pub fn is_tile_free(&self, tile: usize) -> bool {
        self.contains(tile) && {
            let around = self.layout.neighbours(tile);
            self.lacks(&around.above) && (self.lacks(&around.left) || self.lacks(&around.right))
        }
    }

    /// Takes a tile away, free or not, and tells whether it was there.
    pub fn remove(&mut self, tile: usize) -> bool {
        self.present.get_mut(tile).is_some_and(std::mem::take)
    }

    pub(super) fn free_tiles(&self) -> impl Iterator<Item = TileId> {
        (0..self.present.len()).filter(|&tile| self.is_tile_free(tile)).map(|tile| tile as TileId)
    }

    fn lacks(&self, tiles: &[TileId]) -> bool {
        tiles.iter().all(|&tile| !self.present[usize::from(tile)])
    }
}

/// A board that keeps the list of its free tiles up to date.
#[derive(Debug, Clone)]
pub(super) struct Frontier<'a> {
    board: Board<'a>,
    free: Vec<TileId>,
    listed: Vec<bool>,
}

impl<'a> Frontier<'a> {
    pub(super) fn new(layout: &'a Layout) -> Self {
        let board = Board::new(layout);
        let listed = (0..layout.len()).map(|tile| board.is_tile_free(tile)).collect();
        Self { free: board.free_tiles().collect(), board, listed }
    }

    pub(super) fn board(&self) -> &Board<'a> {
        &self.board
    }

    pub(super) fn free(&self) -> &[TileId] {
        &self.free
    }

    /// Takes away tiles that are free.
    pub(super) fn take(&mut self, tiles: &[TileId]) {
        self.free.retain(|tile| !tiles.contains(tile));
        for &tile in tiles {
            self.board.remove(tile.into());
            let around = self.board.layout.neighbours(tile.into());
            for &next in around.below.iter().chain(&around.left).chain(&around.right) {
                if !self.listed[usize::from(next)] && self.board.is_tile_free(next.into()) {
                    self.listed[usize::from(next)] = true;
                    self.free.push(next);
                }
            }
        }
    }
}
