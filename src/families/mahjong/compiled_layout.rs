//! What blocks each tile of a layout, in a form that needs no loop and no branch.
//!
//! A tile is blocked if `above | left & right`. Each of these three is one *source*, which tells whether any
//! tile is still on that side. A source is one of:
//!
//! - a tile, if only that one lies on the side;
//! - a source that is always empty, if no tile lies there;
//! - a *union* of up to four tiles, which is present as long as one of them is.
//!
//! They are numbered in that order: first the tiles, then the empty source, then the unions.

use std::array::from_fn;

use super::layout::{Layout, TileId};

/// A layout, and its geometry in terms of sources.
#[derive(Debug, Clone, Default)]
pub(super) struct CompiledLayout {
    pub layout: Layout,
    pub sources: Sources,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct Sources {
    /// For each tile, the sources above it, at its left and at its right.
    pub blockers: Vec<[u16; 3]>,
    /// The tiles of each union, padded with the empty source.
    pub unions: Vec<[u16; 4]>,
}

impl CompiledLayout {
    pub(super) fn new(layout: Layout) -> Self {
        let empty = layout.len() as u16;
        let mut unions = Vec::new();
        let mut source_of = |tiles: &[TileId]| {
            debug_assert!(tiles.len() <= 4);
            let sources: [u16; 4] = from_fn(|at| tiles.get(at).copied().unwrap_or(empty));
            if tiles.len() <= 1 {
                return sources[0];
            }
            let known = unions.iter().position(|&union| union == sources).unwrap_or_else(|| {
                unions.push(sources);
                unions.len() - 1
            });
            empty + 1 + known as u16
        };
        let at = |tile: TileId| layout.positions()[usize::from(tile)];
        let of_tile = |tile| {
            let around = layout.neighbours(tile);
            // Only the lowest covering tiles matter, since a tile that lies on one of them has to go before it
            // anyway. The lowest ones do not overlap, so there are at most four.
            let mut lowest = around.above.clone();
            lowest.retain(|&upper| !around.above.iter().any(|&lower| at(upper).covers(at(lower))));
            // A tile with an open side can never be blocked from the sides.
            let (left, right) = if around.left.is_empty() || around.right.is_empty() {
                (empty, empty)
            } else {
                (source_of(&around.left), source_of(&around.right))
            };
            [source_of(&lowest), left, right]
        };
        let blockers = (0..layout.len()).map(of_tile).collect();
        Self { layout, sources: Sources { blockers, unions } }
    }
}
