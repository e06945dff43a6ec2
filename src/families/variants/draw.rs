//! A level on paper.

use std::cmp::Reverse;

use super::cells::{Cell, Cells};
use super::layout::Cage;
use super::level::Level;
use super::params::Difficulty;
use super::solver::{Solver, Techniques};
use crate::puzzle::drawing::{Color, DrawOptions, Drawing, Shape, Stroke, Support};

/// The cells' lines step back behind those of areas and cages.
const THIN: Stroke = Stroke { color: Color(0x7a828a), width: 0.015 };
const THICK: Stroke = Stroke { color: Color::INK, width: 0.075 };
const DASHED: Stroke = Stroke { color: Color::INK, width: 0.02 };
/// Dark enough to survive a photocopier.
const DIAGONAL: Color = Color(0xd9dde2);
/// Keeps the outer half of the frame inside the drawing.
const MARGIN: f32 = THICK.width / 2.0;
const CAGE_INSET: f32 = 0.11;
const DASH: f32 = 0.062;
const SUM_SIZE: f32 = 0.27;
/// Easy support fills one in so many blanks.
const BLANKS_PER_HELP: usize = 6;
/// Up, right, down and left, as rows and columns.
const SIDES: [(isize, isize); 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];

pub(super) fn draw(level: &Level, options: DrawOptions) -> Drawing {
    let (size, is_killer) = (level.size(), !level.cages.is_empty());
    let side = size as f32;
    let shaded = level.layout.shaded();
    let mut shapes = vec![patch((MARGIN, MARGIN), (side, side), Color::PAPER)];
    shapes.extend(shaded.into_iter().map(|cell| patch(corner(cell), (1.0, 1.0), DIAGONAL)));
    for place in (1..size).map(|line| MARGIN + line as f32) {
        let (stroke, end) = (THIN, MARGIN + side);
        shapes.push(Shape::Line { from: (MARGIN, place), to: (end, place), stroke });
        shapes.push(Shape::Line { from: (place, MARGIN), to: (place, end), stroke });
    }
    for cage in &level.cages {
        shapes.extend(outlines(cage.cells, CAGE_INSET).map(|points| Shape::Outline {
            points,
            stroke: DASHED,
            dash: DASH,
        }));
        shapes.extend(label(cage, shaded));
    }
    for &area in &level.layout.areas {
        shapes.extend(outlines(area, 0.0).map(|points| Shape::Outline { points, stroke: THICK, dash: 0.0 }));
    }
    let helps = options.support == Support::Easy && !options.solution;
    let given = if helps { level.givens() | most_helpful(level) } else { level.givens() };
    for cell in if options.solution { Cell::all(size) } else { given } {
        let ((x, y), is_given) = (corner(cell), given.contains(cell));
        let digit = if level.puzzle[cell] == 0 { level.solution[cell] } else { level.puzzle[cell] };
        // In a killer, digits keep clear of the sums.
        let (drop, size) = if is_killer { (0.08, 0.5) } else { (0.0, 0.62) };
        shapes.push(Shape::Text {
            x: x + 0.5,
            y: y + 0.5 + drop,
            size: if level.size() > 9 { 0.9 * size } else { size },
            max_width: 0.8,
            text: digit.to_string(),
            color: if is_given { Color::INK } else { Color::ANSWER },
            bold: is_given,
        });
    }
    Drawing { width: side + 2.0 * MARGIN, height: side + 2.0 * MARGIN, shapes }
}

fn corner(cell: Cell) -> (f32, f32) {
    (MARGIN + cell.column() as f32, MARGIN + cell.row() as f32)
}

fn patch((x, y): (f32, f32), (width, height): (f32, f32), color: Color) -> Shape {
    Shape::Rect { x, y, width, height, radius: 0.0, fill: Some(color), stroke: None }
}

/// The sum, over the corner of the cage's outline.
fn label(cage: &Cage, shaded: Cells) -> [Shape; 2] {
    let (first, text) = (cage.cells.first().unwrap_or_default(), cage.sum.to_string());
    let ((left, top), width) = (corner(first), 0.6 * SUM_SIZE * text.len() as f32);
    let behind = if shaded.contains(first) { DIAGONAL } else { Color::PAPER };
    let (x, y) = (left + 0.085 + width / 2.0, top + 0.2);
    [
        patch((left + 0.05, top + 0.05), (width + 0.06, SUM_SIZE + 0.02), behind),
        Shape::Text { x, y, size: SUM_SIZE, max_width: width, text, color: Color::INK, bold: false },
    ]
}

/// The corners of the closed paths that run `inset` inside the border of some cells: one around
/// them, and one around each hole.
pub(super) fn outlines(cells: Cells, inset: f32) -> impl Iterator<Item = Vec<(f32, f32)>> {
    let inside =
        move |cell: Cell, side: usize| cell.step(SIDES[side], 16).filter(|&next| cells.contains(next));
    // Every path has the top edge of some cell, from which it is followed clockwise.
    let mut tops: Cells = cells.into_iter().filter(|&cell| inside(cell, 0).is_none()).collect();
    std::iter::from_fn(move || {
        let start = (tops.first()?, 0);
        let (mut edge, mut points) = (start, Vec::new());
        loop {
            let (cell, side) = edge;
            let (along, (x, y)) = ((side + 1) % 4, corner(cell));
            if side == 0 {
                tops -= Cells::of(cell);
            }
            let (next, turn) = match inside(cell, along).map(|ahead| (ahead, inside(ahead, side))) {
                None => ((cell, along), Some(0.5 - inset)),
                Some((_, Some(around))) => ((around, (side + 3) % 4), Some(0.5 + inset)),
                Some((ahead, None)) => ((ahead, side), None),
            };
            points.extend(turn.map(|reach| {
                let offset =
                    |out: isize, ahead: isize| 0.5 + out as f32 * (0.5 - inset) + ahead as f32 * reach;
                (x + offset(SIDES[side].1, SIDES[along].1), y + offset(SIDES[side].0, SIDES[along].0))
            }));
            edge = next;
            if edge == start {
                return Some(points);
            }
        }
    })
}

/// The blanks to fill for easy support. Each is the one with the most candidates where the easy steps
/// get stuck, or among all blanks once they no longer do.
fn most_helpful(level: &Level) -> Cells {
    let (whole, mut solver, mut grid) = (Cell::all(level.size()), Solver::default(), level.puzzle);
    let easy = Techniques::for_grid(false, !level.cages.is_empty())
        .scoring(|score| Difficulty::of(score) == Difficulty::Easy);
    for _ in 0..(whole - level.givens()).len() / BLANKS_PER_HELP {
        solver.start(&level.layout, &level.cages, &grid);
        if solver.settle(easy, whole) {
            solver.start(&level.layout, &level.cages, &grid);
        }
        let hardest =
            solver.open_cells().into_iter().min_by_key(|&cell| Reverse(solver.candidates(cell).count_ones()));
        hardest.into_iter().for_each(|cell| grid[cell] = level.solution[cell]);
    }
    grid.filled(level.size())
}
