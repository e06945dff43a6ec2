//! A level on paper. One unit of the drawing is one cell.

use super::clues::Form;
use super::figures::{MARGIN, THICK, corner, outlines, patch};
use super::level::CommonLevel;
use super::places::HouseKind;
use super::sheet::cells_to_fill;
use crate::puzzle::drawing::{Color, DrawOptions, Drawing, Shape, Stroke};

/// The lines between cells are grey, so that the borders of areas and cages stand out.
const THIN: Stroke = Stroke { color: Color(0x7a828a), width: 0.015 };
/// The shade of the diagonals, which is dark enough to show on a photocopy.
const DIAGONAL: Color = Color(0xd9dde2);

/// Draws a level. For easy support it calls `add_givens` with a number of cells, and that returns the
/// givens with so many of the most helpful cells filled in.
pub(crate) fn draw(
    level: &CommonLevel,
    options: DrawOptions,
    add_givens: impl FnOnce(usize) -> Vec<u8>,
) -> Drawing {
    let without_cages = options.is_answer_key.then(|| CommonLevel { cages: Vec::new(), ..level.clone() });
    let level = without_cages.as_ref().unwrap_or(level);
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
    shapes.extend(clues(level, |form| matches!(form, Form::Line { .. })));
    let end = MARGIN + side;
    for at in (1..level.size).map(|line| MARGIN + line as f32) {
        shapes.push(Shape::Line { from: (MARGIN, at), to: (end, at), stroke: THIN });
        shapes.push(Shape::Line { from: (at, MARGIN), to: (at, end), stroke: THIN });
    }
    let places = |cells: &[usize]| cells.iter().map(|&cell| level.place(cell)).collect();
    shapes.extend(clues(level, |form| form == Form::Cage));
    for area in level.houses().filter(|house| matches!(house.kind, HouseKind::Box | HouseKind::Piece)) {
        for points in outlines(&places(&level.cells_of(area)), 0.0) {
            shapes.push(Shape::Outline { points, stroke: THICK, dash: 0.0 });
        }
    }
    shapes.extend(clues(level, |form| form == Form::Dot));
    shapes
}

/// The shapes of the clues that have some form.
fn clues(level: &CommonLevel, has_form: impl Fn(Form) -> bool) -> Vec<Shape> {
    let mut shapes = Vec::new();
    for clue in level.clues().filter(|clue| has_form(clue.rule().form())) {
        let places = Vec::from_iter(clue.cells.iter().map(|&cell| level.place(cell)));
        let is_shaded = clue.cells.first().is_some_and(|&first| level.is_shaded(first));
        shapes.extend(clue.rule().draw(&places, if is_shaded { DIAGONAL } else { Color::PAPER }));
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
