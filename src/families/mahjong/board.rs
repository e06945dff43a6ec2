//! Which tiles are still there, and which of them are free. Faces and rules are unknown here.

use super::layout::{Blockers, Layout, TileId};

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
    /// For each tile, what still blocks it.
    blockers: Vec<Blockers>,
}

impl<'a> Board<'a> {
    /// A board with every tile of the layout.
    pub fn new(layout: &'a Layout) -> Self {
        Self { layout, blockers: layout.blockers().to_vec() }
    }

    /// A board with the tiles that are `present`.
    pub(super) fn with(layout: &'a Layout, present: &[bool]) -> Self {
        let mut board = Self::new(layout);
        for tile in (0..present.len()).filter(|&tile| !present[tile]) {
            board.remove(tile);
        }
        board
    }

    /// Whether the tile with this index in [`Layout::positions`] is on the board.
    pub fn contains(&self, tile: usize) -> bool {
        self.blockers.get(tile).is_some_and(|blockers| !blockers.is_gone())
    }

    /// Whether the tile is on the board, uncovered, and open on its left or its right side.
    ///
    /// A tile on any higher layer covers it if they share a cell when seen from above. A tile on its
    /// own layer closes a side if they touch there, even by half.
    #[inline]
    pub fn is_tile_free(&self, tile: usize) -> bool {
        self.blockers.get(tile).is_some_and(|blockers| blockers.leave_free())
    }

    /// Takes a tile away, free or not, and tells whether it was there.
    #[inline]
    pub fn remove(&mut self, tile: usize) -> bool {
        self.remove_and_tell(tile, |_, _| {})
    }

    pub(super) fn free_tiles(&self) -> impl Iterator<Item = TileId> {
        (0..self.blockers.len()).filter(|&tile| self.is_tile_free(tile)).map(|tile| tile as TileId)
    }

    /// Like [`remove`](Self::remove). It also calls `tell` with each tile that this one blocked, and with whether
    /// that tile has just come free.
    #[inline]
    fn remove_and_tell(&mut self, tile: usize, mut tell: impl FnMut(TileId, bool)) -> bool {
        if !self.contains(tile) {
            return false;
        }
        self.blockers[tile] = self.blockers[tile].gone();
        for &(next, lost) in self.layout.blocked_by(tile) {
            let blockers = &mut self.blockers[usize::from(next)];
            let before = std::mem::replace(blockers, blockers.without(lost));
            tell(next, blockers.leave_free() & !before.leave_free());
        }
        true
    }
}

/// A board that keeps the list of its free tiles up to date, in the order in which they came free.
#[derive(Debug, Clone)]
pub(super) struct TrackedBoard<'a> {
    board: Board<'a>,
    /// The free tiles are the first `count` of these. A candidate is always written behind them, and counted only
    /// if it is free. That saves a branch.
    list: Vec<TileId>,
    count: usize,
}

impl<'a> TrackedBoard<'a> {
    pub(super) fn new(layout: &'a Layout) -> Self {
        let board = Board::new(layout);
        let mut list = Vec::with_capacity(layout.len() + 1);
        list.extend(board.free_tiles());
        let count = list.len();
        list.resize(layout.len() + 1, 0);
        Self { board, list, count }
    }

    pub(super) fn board(&self) -> &Board<'a> {
        &self.board
    }

    #[inline]
    pub(super) fn free(&self) -> &[TileId] {
        &self.list[..self.count]
    }

    /// Takes tiles away. A damaged solution may name one that is gone.
    #[inline]
    pub(super) fn take(&mut self, tiles: &[TileId]) {
        let list = &mut self.list[..];
        let mut count = 0;
        for index in 0..self.count {
            let tile = list[index];
            list[count] = tile;
            count += usize::from(tiles.iter().fold(true, |stays, &taken| stays & (taken != tile)));
        }
        for &tile in tiles {
            self.board.remove_and_tell(tile.into(), |next, came_free| {
                list[count] = next;
                count += usize::from(came_free);
            });
        }
        self.count = count;
    }
}
