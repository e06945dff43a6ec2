//! The bytes that a level's id is the hash of. They never change.
//!
//! Mirror images play alike, and so do deals that only exchange whole groups of faces. They share one form,
//! which has two parts:
//!
//! 1. `z`, `y` and `x` of every tile, counted from the layout's corner, with the tiles in ascending order.
//! 2. Each tile's group in the same order, with the groups numbered by their first appearance.
//!
//! There are four ways to mirror a board, and the one with the lowest bytes counts.

use super::faces::{Face, number_groups};
use super::layout::{Layout, Position};
use crate::base::rng::hash64;

#[derive(Debug, Default)]
pub(super) struct CanonicalForm {
    /// The first part of the form, which is the same for every deal on the layout.
    places: Vec<u8>,
    /// The order of the tiles, for each mirror image that has that form.
    orders: Vec<Vec<usize>>,
}

impl CanonicalForm {
    pub(super) fn new(layout: &Layout) -> Self {
        let images = [[false, false], [false, true], [true, false], [true, true]].map(|[flip_x, flip_y]| {
            let mirror =
                |at: &Position| [at.z, if flip_y { !at.y } else { at.y }, if flip_x { !at.x } else { at.x }];
            let places: Vec<[u8; 3]> = layout.positions().iter().map(mirror).collect();
            let corner = [0, 1, 2].map(|axis| places.iter().map(|place| place[axis]).min().unwrap_or(0));
            let mut order: Vec<usize> = (0..places.len()).collect();
            order.sort_by_key(|&tile| places[tile]);
            let bytes =
                order.iter().flat_map(|&tile| [0, 1, 2].map(|axis| places[tile][axis] - corner[axis]));
            (bytes.collect::<Vec<u8>>(), order)
        });
        let places = images.iter().map(|(places, _)| places).min().cloned().unwrap_or_default();
        let orders = images.into_iter().filter(|image| image.0 == places).map(|image| image.1).collect();
        Self { places, orders }
    }

    /// A hash of the layout alone, which its mirror images share.
    pub(super) fn outline(&self) -> u64 {
        hash64(&self.places)
    }

    pub(super) fn write(&self, faces: &[Face], out: &mut Vec<u8>) {
        let numbered = self.orders.iter().map(|order| {
            let mut groups = Vec::new();
            number_groups(order.iter().map(|&tile| faces[tile]), &mut groups);
            groups
        });
        out.extend_from_slice(&self.places);
        out.extend(numbered.min().unwrap_or_default());
    }
}
