//! The bytes that a level's id is the hash of. They never change.
//!
//! Mirror images play alike, and so do deals that only exchange whole groups of faces. So the form is
//! the least of four, one for each way to mirror the board: `z`, `y` and `x` of every tile in ascending
//! order, counted from the layout's corner, and then each tile's group, numbered by first appearance.

use super::faces::{Face, number_groups};
use super::layout::{Layout, Position};

#[derive(Debug)]
pub(super) struct Canon {
    /// The least form of the positions.
    places: Vec<u8>,
    /// The order of the tiles, for each mirror image that has that form.
    orders: Vec<Vec<usize>>,
}

impl Canon {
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
