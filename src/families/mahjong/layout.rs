//! Where the tiles of a board lie, and which of them block which.

use std::fmt;

use crate::base::error::{Error, Result};

/// The most tiles in a layout.
pub(super) const MAX_TILES: usize = 1024;
/// The most layers of a layout.
pub(super) const MAX_LAYERS: u8 = 64;

/// A tile's number: its index in [`Layout::positions`].
pub(super) type TileId = u16;

/// Where a tile lies. A tile covers 2×2 cells of half a tile each.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    /// The column of its top-left cell.
    pub x: u8,
    /// The row of its top-left cell.
    pub y: u8,
    /// Its layer, with 0 at the bottom.
    pub z: u8,
}

impl Position {
    /// Whether the two share a cell when seen from above.
    fn meets(self, other: Self) -> bool {
        self.x.abs_diff(other.x) <= 1 && self.y.abs_diff(other.y) <= 1
    }

    pub(super) fn covers(self, other: Self) -> bool {
        self.z > other.z && self.meets(other)
    }

    fn touches_left_side_of(self, other: Self) -> bool {
        self.z == other.z && other.x.checked_sub(self.x) == Some(2) && self.y.abs_diff(other.y) <= 1
    }

    /// Sorts by layer, then row, then column.
    pub(super) fn reading_order(self) -> [u8; 3] {
        [self.z, self.y, self.x]
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "x {}, y {}, z {}", self.x, self.y, self.z)
    }
}

/// The geometry of a board. Tiles are numbered from 0 in the order of their positions.
#[derive(Debug, Clone, Default)]
pub struct Layout {
    positions: Vec<Position>,
    neighbours: Vec<Neighbours>,
    /// For each tile, what blocks it on the full board.
    blockers: Vec<Blockers>,
    /// For each tile, the tiles that it blocks, each with the count to subtract there when it goes.
    blocked: Vec<Vec<(TileId, Blockers)>>,
}

/// How many tiles lie above a tile, at its left and at its right, in a byte each. At most four tiles of
/// each higher layer cover it, so no count overflows, and one subtraction updates any of them.
#[derive(Debug, Clone, Copy)]
pub(super) struct Blockers(u32);

impl Blockers {
    const ABOVE: Self = Self(1);
    const LEFT: Self = Self(1 << 8);
    const RIGHT: Self = Self(1 << 16);
    /// The last byte marks a tile that is no longer on the board.
    const GONE: u32 = 1 << 24;

    /// Whether the tile is there and free. It uses no branch, which random play would make unpredictable.
    #[inline]
    pub(super) fn leave_free(self) -> bool {
        let [above, left, right, gone] = self.0.to_le_bytes();
        (above | gone == 0) & ((left == 0) | (right == 0))
    }

    #[inline]
    pub(super) fn without(self, lost: Self) -> Self {
        debug_assert!(self.0 & (lost.0 * 0xff) != 0, "a count must not borrow from the next byte");
        Self(self.0 - lost.0)
    }

    #[inline]
    pub(super) fn is_gone(self) -> bool {
        self.0 >= Self::GONE
    }

    #[inline]
    pub(super) fn gone(self) -> Self {
        Self(self.0 | Self::GONE)
    }
}

/// The tiles around one tile.
#[derive(Debug, Clone, Default)]
pub(super) struct Neighbours {
    /// On any higher layer, not only the next.
    pub above: Vec<TileId>,
    pub below: Vec<TileId>,
    pub left: Vec<TileId>,
    pub right: Vec<TileId>,
}

impl Layout {
    /// The layout with a tile at each position. Tiles may float.
    ///
    /// # Errors
    ///
    /// If two tiles overlap, or if there are more than 1,024 tiles or 64 layers.
    pub fn new(positions: Vec<Position>) -> Result<Self> {
        if positions.len() > MAX_TILES {
            return Err(too_many_tiles());
        }
        if let Some(high) = positions.iter().find(|position| position.z >= MAX_LAYERS) {
            return Err(Error::input(format!("the tile at {high} is past the limit of {MAX_LAYERS} layers")));
        }
        if let Some((first, second)) = first_overlap(&positions) {
            let (first, second) = (positions[first], positions[second]);
            return Err(Error::input(format!("the tiles at {first} and {second} overlap")));
        }
        let mut neighbours = vec![Neighbours::default(); positions.len()];
        for (a, first) in positions.iter().enumerate() {
            for (b, &second) in positions.iter().enumerate() {
                if first.covers(second) {
                    neighbours[a].below.push(b as TileId);
                    neighbours[b].above.push(a as TileId);
                } else if first.touches_left_side_of(second) {
                    neighbours[a].right.push(b as TileId);
                    neighbours[b].left.push(a as TileId);
                }
            }
        }
        Ok(Self::with_neighbours(positions, neighbours))
    }

    fn with_neighbours(positions: Vec<Position>, neighbours: Vec<Neighbours>) -> Self {
        let blocked_by = |Neighbours { below, left, right, .. }: &Neighbours| -> Vec<_> {
            let sides = [(below, Blockers::ABOVE), (left, Blockers::RIGHT), (right, Blockers::LEFT)];
            sides.into_iter().flat_map(|(tiles, side)| tiles.iter().map(move |&tile| (tile, side))).collect()
        };
        let blocked: Vec<_> = neighbours.iter().map(blocked_by).collect();
        let mut blockers = vec![Blockers(0); positions.len()];
        for &(tile, side) in blocked.iter().flatten() {
            blockers[usize::from(tile)].0 += side.0;
        }
        Self { positions, neighbours, blockers, blocked }
    }

    /// Where each tile lies.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// The layout of these `tiles` alone, which are numbered anew in their order.
    pub(super) fn part(&self, tiles: &[usize]) -> Self {
        let mut numbers = vec![None; self.len()];
        for (number, &tile) in (0..).zip(tiles) {
            numbers[tile] = Some(number);
        }
        let kept = |list: &[TileId]| list.iter().filter_map(|&tile| numbers[usize::from(tile)]).collect();
        let neighbours = tiles.iter().map(|&tile| {
            let Neighbours { above, below, left, right } = &self.neighbours[tile];
            Neighbours { above: kept(above), below: kept(below), left: kept(left), right: kept(right) }
        });
        Self::with_neighbours(tiles.iter().map(|&tile| self.positions[tile]).collect(), neighbours.collect())
    }

    pub(super) fn len(&self) -> usize {
        self.positions.len()
    }

    pub(super) fn neighbours(&self, tile: usize) -> &Neighbours {
        &self.neighbours[tile]
    }

    pub(super) fn blockers(&self) -> &[Blockers] {
        &self.blockers
    }

    #[inline]
    pub(super) fn blocked_by(&self, tile: usize) -> &[(TileId, Blockers)] {
        &self.blocked[tile]
    }

    /// Width and height in cells, and the number of layers, all measured from 0.
    pub(super) fn extent(&self) -> [usize; 3] {
        let reach = |end: fn(&Position) -> usize| self.positions.iter().map(end).max().unwrap_or(0);
        [reach(|at| at.x as usize + 2), reach(|at| at.y as usize + 2), reach(|at| at.z as usize + 1)]
    }
}

pub(super) fn too_many_tiles() -> Error {
    Error::input(format!("more than the limit of {MAX_TILES} tiles"))
}

/// The indices of the first two tiles that overlap, the earlier one first.
pub(super) fn first_overlap(positions: &[Position]) -> Option<(usize, usize)> {
    positions.iter().enumerate().find_map(|(later, &tile)| {
        let earlier = positions[..later].iter().position(|other| other.z == tile.z && other.meets(tile))?;
        Some((earlier, later))
    })
}
