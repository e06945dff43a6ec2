//! A level on paper.

use super::level::Level;
use super::support;
use crate::puzzle::drawing::{Color, DrawOptions, Drawing, Shape, Stroke};

const THIN: Stroke = Stroke { color: Color::INK, width: 0.015 };
const THICK: Stroke = Stroke { color: Color::INK, width: 0.06 };
/// Keeps the outer half of the frame inside the drawing.
const MARGIN: f32 = THICK.width / 2.0;

pub(super) fn draw(level: &Level, options: DrawOptions) -> Drawing {
    let givens = if options.solution { level.puzzle } else { support::givens(level, options.support) };
    let shape = level.puzzle.shape();
    let side = shape.size() as f32;
    let at = |line: usize| MARGIN + line as f32;
    let square = |fill, stroke| Shape::Rect {
        x: MARGIN,
        y: MARGIN,
        width: side,
        height: side,
        radius: 0.0,
        fill,
        stroke,
    };

    let mut shapes = vec![square(Some(Color::PAPER), None)];
    for line in 1..shape.size() {
        let stroke = |box_side: usize| if line.is_multiple_of(box_side) { THICK } else { THIN };
        let (place, end) = (at(line), at(shape.size()));
        shapes.push(Shape::Line {
            from: (MARGIN, place),
            to: (end, place),
            stroke: stroke(shape.box_height()),
        });
        shapes.push(Shape::Line {
            from: (place, MARGIN),
            to: (place, end),
            stroke: stroke(shape.box_width()),
        });
    }
    shapes.push(square(None, Some(THICK)));
    for cell in shape.cells() {
        let given = givens.get(cell);
        let Some(digit) = given.or(level.solution.get(cell).filter(|_| options.solution)) else { continue };
        shapes.push(Shape::Text {
            x: at(cell.column()) + 0.5,
            y: at(cell.row()) + 0.5,
            size: 0.62,
            max_width: 0.8,
            text: digit.to_string(),
            color: if given.is_some() { Color::INK } else { Color::ANSWER },
            bold: given.is_some(),
        });
    }
    Drawing { width: side + 2.0 * MARGIN, height: side + 2.0 * MARGIN, shapes }
}
