//! What blocks each tile of a layout, in a form that needs no loop and no branch.
//!
//! Each tile looks at exactly three *sources*:
//!
//! ```text
//! blocked = above | left & right
//!
//! sources:  | tile 0 ... tile n-1 | always empty | unions, where several tiles block together |
//! ```

use std::array::from_fn;

use super::layout::{Layout, TileId};

/// A layout, and its geometry in terms of sources.
#[derive(Debug, Clone)]
pub(super) struct Wiring {
    pub layout: Layout,
    pub sources: Sources,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct Sources {
    /// By tile: what is above it, at its left and at its right.
    pub blockers: Vec<[u16; 3]>,
    /// The sources that each union joins.
    pub unions: Vec<[u16; 4]>,
}

impl Wiring {
    pub(super) fn new(layout: Layout) -> Self {
        let empty = layout.len() as u16;
        let mut unions = Vec::new();
        let mut source_of = |tiles: &[TileId]| {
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
            // Whatever covers one of the covering tiles has to go before that one anyway. The others
            // share no cell, so there are at most four.
            let mut lowest = around.above.clone();
            lowest.retain(|&upper| !around.above.iter().any(|&lower| at(upper).covers(at(lower))));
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
