//! A level on paper. One unit of the drawing is one cell.

use std::collections::BTreeSet;

use super::level::CommonLevel;
use super::places::{HouseKind, Place};
use super::sheet::cells_to_fill;
use crate::puzzle::drawing::{Color, DrawOptions, Drawing, Shape, Stroke};
use crate::puzzle::play::Cage;

/// The lines between cells are grey, so that the borders of areas and cages stand out.
const THIN: Stroke = Stroke { color: Color(0x7a828a), width: 0.015 };
const THICK: Stroke = Stroke { color: Color::INK, width: 0.075 };
const DASHED: Stroke = Stroke { color: Color::INK, width: 0.02 };
/// The shade of the diagonals, which is dark enough to show on a photocopy.
const DIAGONAL: Color = Color(0xd9dde2);
/// The room for the outer half of the frame.
const MARGIN: f32 = THICK.width / 2.0;
/// How far the outline of a cage lies inside its cells.
const CAGE_INSET: f32 = 0.11;
const DASH: f32 = 0.062;
const SUM_SIZE: f32 = 0.27;
/// The four sides of a cell in clockwise order from the top. Each is the step, in rows and columns, to the
/// neighbour on that side.
const SIDES: [(isize, isize); 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];

/// Draws a level. For easy support it calls `add_givens` with a number of cells, and that returns the
/// givens with so many of the most helpful cells filled in.
pub(crate) fn draw(
    level: &CommonLevel,
    options: DrawOptions,
    add_givens: impl FnOnce(usize) -> Vec<u8>,
) -> Drawing {
    let helps = if options.solution { 0 } else { cells_to_fill(level, options.support) };
    let givens = if helps > 0 { add_givens(helps) } else { level.givens.clone() };
    let mut shapes = empty_grid(level);
    for (cell, &given) in givens.iter().enumerate() {
        if given != 0 {
            shapes.push(digit(level, cell, given, true));
        } else if options.solution {
            shapes.push(digit(level, cell, level.solution[cell], false));
        }
    }
    let side = level.size as f32 + 2.0 * MARGIN;
    Drawing { width: side, height: side, shapes }
}

/// Everything but the digits, in painting order.
fn empty_grid(level: &CommonLevel) -> Vec<Shape> {
    let side = level.size as f32;
    let mut shapes = vec![patch((MARGIN, MARGIN), (side, side), Color::PAPER)];
    for cell in (0..level.cell_count()).filter(|&cell| level.is_shaded(cell)) {
        shapes.push(patch(corner(level.place(cell)), (1.0, 1.0), DIAGONAL));
    }
    let end = MARGIN + side;
    for at in (1..level.size).map(|line| MARGIN + line as f32) {
        shapes.push(Shape::Line { from: (MARGIN, at), to: (end, at), stroke: THIN });
        shapes.push(Shape::Line { from: (at, MARGIN), to: (at, end), stroke: THIN });
    }
    let places = |cells: &[usize]| cells.iter().map(|&cell| level.place(cell)).collect();
    for cage in &level.cages {
        for points in outlines(&places(&cage.cells), CAGE_INSET) {
            shapes.push(Shape::Outline { points, stroke: DASHED, dash: DASH });
        }
        shapes.extend(sum_label(level, cage));
    }
    for area in level.houses().filter(|house| matches!(house.kind, HouseKind::Box | HouseKind::Piece)) {
        for points in outlines(&places(&level.cells_of(area)), 0.0) {
            shapes.push(Shape::Outline { points, stroke: THICK, dash: 0.0 });
        }
    }
    shapes
}

fn digit(level: &CommonLevel, cell: usize, value: u8, is_given: bool) -> Shape {
    let (x, y) = corner(level.place(cell));
    // In a killer, the digits are smaller and sit lower, so that they do not touch the sums.
    let is_killer = !level.cages.is_empty();
    let lowered = if is_killer { 0.08 } else { 0.0 };
    let size = if is_killer { 0.5 } else { 0.62 };
    Shape::Text {
        x: x + 0.5,
        y: y + 0.5 + lowered,
        size: if level.size > 9 { 0.9 * size } else { size },
        max_width: 0.8,
        text: value.to_string(),
        color: if is_given { Color::INK } else { Color::ANSWER },
        bold: is_given,
    }
}

/// The top left corner of a cell.
fn corner(place: Place) -> (f32, f32) {
    (MARGIN + place.column as f32, MARGIN + place.row as f32)
}

fn patch((x, y): (f32, f32), (width, height): (f32, f32), color: Color) -> Shape {
    Shape::Rect { x, y, width, height, radius: 0.0, fill: Some(color), stroke: None }
}

/// The sum in the first cell of a cage, on a patch that hides the corner of the cage's outline.
fn sum_label(level: &CommonLevel, cage: &Cage) -> [Shape; 2] {
    let first = cage.cells.first().copied().unwrap_or_default();
    let text = cage.sum.to_string();
    let (left, top) = corner(level.place(first));
    let width = 0.6 * SUM_SIZE * text.len() as f32;
    let behind = if level.is_shaded(first) { DIAGONAL } else { Color::PAPER };
    let (x, y) = (left + 0.085 + width / 2.0, top + 0.2);
    [
        patch((left + 0.05, top + 0.05), (width + 0.06, SUM_SIZE + 0.02), behind),
        Shape::Text { x, y, size: SUM_SIZE, max_width: width, text, color: Color::INK, bold: false },
    ]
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
