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
    /// By tile.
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
        (0..present.len()).filter(|&tile| !present[tile]).for_each(|tile| _ = board.remove(tile));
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
        self.lift(tile, |_, _| {})
    }

    pub(super) fn free_tiles(&self) -> impl Iterator<Item = TileId> {
        (0..self.blockers.len()).filter(|&tile| self.is_tile_free(tile)).map(|tile| tile as TileId)
    }

    /// Like [`remove`](Self::remove), and tells of each tile that it blocked whether that has just come free.
    #[inline]
    fn lift(&mut self, tile: usize, mut tell: impl FnMut(TileId, bool)) -> bool {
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
pub(super) struct Frontier<'a> {
    board: Board<'a>,
    /// The list is the first `count` of these. A tile is written after them in any case, and counted
    /// only if it belongs there, which needs no branch.
    room: Vec<TileId>,
    count: usize,
}

impl<'a> Frontier<'a> {
    pub(super) fn new(layout: &'a Layout) -> Self {
        let board = Board::new(layout);
        let mut room = Vec::with_capacity(layout.len() + 1);
        room.extend(board.free_tiles());
        let count = room.len();
        room.resize(layout.len() + 1, 0);
        Self { board, room, count }
    }

    pub(super) fn board(&self) -> &Board<'a> {
        &self.board
    }

    #[inline]
    pub(super) fn free(&self) -> &[TileId] {
        &self.room[..self.count]
    }

    /// Takes tiles away. A damaged solution may name one that is gone.
    #[inline]
    pub(super) fn take(&mut self, tiles: &[TileId]) {
        let (room, mut count) = (&mut self.room[..], 0);
        for index in 0..self.count {
            let tile = room[index];
            room[count] = tile;
            count += usize::from(tiles.iter().fold(true, |stays, &taken| stays & (taken != tile)));
        }
        for &tile in tiles {
            self.board.lift(tile.into(), |next, came_free| {
                room[count] = next;
                count += usize::from(came_free);
            });
        }
        self.count = count;
    }
}
