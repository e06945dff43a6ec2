//! The points and shapes of which a grid and its clues are drawn. One unit is one cell.

use std::collections::BTreeSet;

use super::places::Place;
use crate::puzzle::drawing::{Color, Shape, Stroke};

pub(super) type Point = (f32, f32);

/// The border of an area.
pub(super) const THICK: Stroke = Stroke { color: Color::INK, width: 0.075 };
/// The room for the outer half of the frame.
pub(super) const MARGIN: f32 = THICK.width / 2.0;
/// The four sides of a cell in clockwise order from the top. Each is the step, in rows and columns, to the
/// neighbour on that side.
const SIDES: [(isize, isize); 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];

/// The top left corner of a cell.
pub(super) fn corner(place: Place) -> (f32, f32) {
    (MARGIN + place.column as f32, MARGIN + place.row as f32)
}

pub(super) fn patch((x, y): (f32, f32), (width, height): (f32, f32), color: Color) -> Shape {
    Shape::Rect { x, y, width, height, radius: 0.0, fill: Some(color), stroke: None }
}

pub(super) fn centre(place: Place) -> Point {
    let (left, top) = corner(place);
    (left + 0.5, top + 0.5)
}

/// The point that lies `distance` from `from` in the direction of `to`.
pub(super) fn towards(from: Point, to: Point, distance: f32) -> Point {
    let (right, down) = (to.0 - from.0, to.1 - from.1);
    let share = distance / (right * right + down * down).sqrt();
    (from.0 + share * right, from.1 + share * down)
}

pub(super) fn circle((x, y): Point, radius: f32, fill: Option<Color>, stroke: Option<Stroke>) -> Shape {
    Shape::Rect {
        x: x - radius,
        y: y - radius,
        width: 2.0 * radius,
        height: 2.0 * radius,
        radius,
        fill,
        stroke,
    }
}

/// A line through the centres of some cells.
pub(super) fn line(places: &[Place], color: Color, width: f32) -> Shape {
    Shape::Path { points: places.iter().copied().map(centre).collect(), stroke: Stroke { color, width } }
}

/// The corners of the closed paths that run `inset` inside the border of some cells. There is one path
/// around the cells, and one around each hole.
///
/// A path is followed from edge to edge with the cells on its right, where an edge is a cell and one of its
/// sides. At the end of an edge there are three cases:
///
/// ```text
///  no cell ahead      a cell ahead      a cell ahead, and one beside that
///                                            |#
///   --+                ------              --+#
///   ##|                ######              ####
///  turn right         go straight         turn left
/// ```
pub(super) fn outlines(cells: &BTreeSet<Place>, inset: f32) -> Vec<Vec<(f32, f32)>> {
    let neighbour = |cell: Place, side: usize| {
        let row = cell.row.checked_add_signed(SIDES[side].0)?;
        let column = cell.column.checked_add_signed(SIDES[side].1)?;
        cells.get(&Place { row, column }).copied()
    };
    // Every path includes the top edge of some cell, so those edges serve as the starts.
    let mut top_edges: BTreeSet<Place> =
        cells.iter().copied().filter(|&cell| neighbour(cell, 0).is_none()).collect();
    let mut paths = Vec::new();
    while let Some(&first) = top_edges.first() {
        let mut points = Vec::new();
        let mut edge = (first, 0);
        loop {
            let (cell, side) = edge;
            if side == 0 {
                top_edges.remove(&cell);
            }
            let forward = (side + 1) % 4;
            // The point on this edge that lies `distance` ahead of the cell's centre.
            let point = |distance: f32| {
                let (x, y) = corner(cell);
                let offset =
                    |out: isize, ahead: isize| 0.5 + out as f32 * (0.5 - inset) + ahead as f32 * distance;
                (x + offset(SIDES[side].1, SIDES[forward].1), y + offset(SIDES[side].0, SIDES[forward].0))
            };
            let ahead = neighbour(cell, forward);
            edge = match (ahead, ahead.and_then(|ahead| neighbour(ahead, side))) {
                (None, _) => {
                    points.push(point(0.5 - inset));
                    (cell, forward)
                }
                (Some(ahead), None) => (ahead, side),
                (Some(_), Some(beside)) => {
                    points.push(point(0.5 + inset));
                    (beside, (side + 3) % 4)
                }
            };
            if edge == (first, 0) {
                break;
            }
        }
        paths.push(points);
    }
    paths
}
