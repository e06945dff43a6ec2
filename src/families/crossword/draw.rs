//! A level as a player sees it: the board, and the pool as tiles below it.

use std::ops::Range;

use super::level::{BLOCK, Frame, HIDDEN, Level, Number};
use super::mask::Mask;
use super::numerals::Numerals;
use super::operator::Operator;
use super::typeset;
use super::worksheet::Worksheet;
use crate::puzzle::drawing::{Color, DrawOptions, Drawing, Language, Shape, Stroke};

/// The side of a sign's cell, where a number's is 1 high.
/// Signs get narrower cells than numbers, which leaves more room for handwriting.
const SIGN: f32 = 0.55;
/// The side of a sign's cell in a level where the player writes signs too.
const WRITTEN_SIGN: f32 = 0.75;
const MARGIN: f32 = 0.05;
const TILE_GAP: f32 = 0.12;
const TILE_HEIGHT: f32 = 0.7;
const FRACTION_TILE_HEIGHT: f32 = 0.95;
const TILE_RADIUS: f32 = 0.12;
/// The distance from the edge of a marked blank to its inner frame.
const MARK_INSET: f32 = 0.09;
const EDGE: Stroke = Stroke { color: Color::INK, width: 0.02 };
const BLANK_EDGE: Stroke = Stroke { color: Color::INK, width: 0.06 };
/// Fills a gap that cells enclose, which would otherwise look like a blank. Under a mask it fills
/// the gaps of the picture instead, which shows its shape at a glance.
const HOLE: Color = Color(0xa3abb4);

pub(super) fn draw(sheet: &Worksheet, mask: Option<&Mask>, options: DrawOptions) -> Drawing {
    let level = &*sheet.level;
    let Frame { top, left, height, width } = level.frame();
    let sign_side = if level.has_blank_signs() { WRITTEN_SIGN } else { SIGN };
    let numerals = Numerals::for_squares(level, options.language);
    let text_of = |number: Number| {
        numerals.in_square(number.value, level.follows_operator(number.row.into(), number.column.into()))
    };
    let tiles = Vec::from_iter(sheet.tiles().into_iter().map(|tile| numerals.number(tile)));
    // All squares are as wide as the longest number needs, so that no width gives an answer away.
    let texts = level.numbers().iter().map(|&number| text_of(number));
    let texts = texts.chain(level.distractors.iter().map(|&tile| numerals.number(tile)));
    let square = texts.map(|text| typeset::square_width(&text)).fold(1.0, f32::max);
    let xs =
        edges(left..left + width, level.numbers().iter().map(|number| number.column), [square, sign_side]);
    let ys = edges(top..top + height, level.numbers().iter().map(|number| number.row), [1.0, sign_side]);
    let outside = outside(level);
    let is_hole = |row: usize, column: usize| match mask {
        Some(mask) => mask.cells.contains((row as u32, column as u32)),
        None => !outside[level.index(row, column)],
    };
    // Blanks come last, so that no neighbour paints over their heavier edge.
    let mut holes = Vec::new();
    let mut shapes = Vec::new();
    let mut blanks = Vec::new();
    for (row, column) in (0..height).flat_map(|row| (0..width).map(move |column| (row, column))) {
        let (x, y) = (xs[column], ys[row]);
        let (width, height) = (xs[column + 1] - x, ys[row + 1] - y);
        let cell = |fill, edge| Shape::Rect {
            x,
            y,
            width,
            height,
            radius: 0.0,
            fill: Some(fill),
            stroke: Some(edge),
        };
        let middle = (x + width / 2.0, y + height / 2.0);
        match level.number_at(top + row, left + column) {
            Some(blank) if blank.is_blank => {
                blanks.push(cell(Color::PAPER, BLANK_EDGE));
                if sheet.is_marked(top + row, left + column) {
                    blanks.push(inner_frame(x, y, square));
                }
                if options.solution {
                    blanks.extend(typeset::number(&text_of(blank), middle, square, Color::ANSWER));
                }
            }
            Some(given) => {
                shapes.push(cell(Color::SHADE, EDGE));
                shapes.extend(typeset::number(&text_of(given), middle, square, Color::INK));
            }
            None => match level.cell(top + row, left + column) {
                BLOCK if !is_hole(top + row, left + column) => {}
                BLOCK => holes.push(cell(HOLE, Stroke { color: HOLE, ..EDGE })),
                symbol @ HIDDEN.. => {
                    let radius = sign_side / 2.0 - 0.05;
                    let (x, y) = (middle.0 - radius, middle.1 - radius);
                    let side = 2.0 * radius;
                    let fill = Some(Color::PAPER);
                    let stroke = Some(Stroke { width: 0.04, ..BLANK_EDGE });
                    shapes.push(cell(Color::SHADE, EDGE));
                    blanks.push(Shape::Rect { x, y, width: side, height: side, radius, fill, stroke });
                    if options.solution {
                        blanks.push(sign(symbol & !HIDDEN, middle, Color::ANSWER, options.language));
                    }
                }
                symbol => shapes
                    .extend([cell(Color::SHADE, EDGE), sign(symbol, middle, Color::INK, options.language)]),
            },
        }
    }
    let mut shapes = [holes, shapes, blanks].concat();

    let board_width = xs[width] + MARGIN;
    let mut bottom = ys[height];
    if !tiles.is_empty() {
        bottom = draw_pool(&tiles, square, board_width, bottom + 0.4, &mut shapes);
    }
    Drawing { width: board_width, height: bottom + MARGIN, shapes }
}

/// The outline of a tile, inside the blank whose top left corner is at `x` and `y`.
fn inner_frame(x: f32, y: f32, width: f32) -> Shape {
    Shape::Rect {
        x: x + MARK_INSET,
        y: y + MARK_INSET,
        width: width - 2.0 * MARK_INSET,
        height: 1.0 - 2.0 * MARK_INSET,
        radius: TILE_RADIUS,
        fill: None,
        stroke: Some(EDGE),
    }
}

/// Draws the tiles in centred lines of about equal length from `top` down, and returns where they end.
fn draw_pool(pool: &[String], width: f32, board_width: f32, top: f32, shapes: &mut Vec<Shape>) -> f32 {
    let height =
        if pool.iter().any(|text| typeset::is_stacked(text)) { FRACTION_TILE_HEIGHT } else { TILE_HEIGHT };
    let pitch = width + TILE_GAP;
    let most_per_line = (((board_width + TILE_GAP - 2.0 * MARGIN) / pitch) as usize).max(1);
    let lines = pool.len().div_ceil(most_per_line);
    let mut bottom = top;
    for line in pool.chunks(pool.len().div_ceil(lines)) {
        let first = (board_width + TILE_GAP - line.len() as f32 * pitch) / 2.0;
        let y = bottom + TILE_GAP;
        for (at, text) in line.iter().enumerate() {
            let x = first + at as f32 * pitch;
            shapes.push(Shape::Rect {
                x,
                y,
                width,
                height,
                radius: TILE_RADIUS,
                fill: Some(Color::PAPER),
                stroke: Some(EDGE),
            });
            shapes.extend(typeset::number(text, (x + width / 2.0, y + height / 2.0), width, Color::INK));
        }
        bottom = y + height;
    }
    bottom
}

/// Where each of the rows or columns in `lines` starts, and where the last one ends.
fn edges(
    lines: Range<usize>,
    with_number: impl Iterator<Item = u8>,
    [number_side, sign_side]: [f32; 2],
) -> Vec<f32> {
    let numbers = with_number.fold(0_u64, |lines, line| lines | 1 << line);
    let edge = |end: usize| {
        let wide = (lines.start..end).filter(|line| numbers >> line & 1 == 1).count();
        MARGIN + wide as f32 * number_side + (end - lines.start - wide) as f32 * sign_side
    };
    (lines.start..=lines.end).map(edge).collect()
}

/// For each of the level's bordered cells, whether it is a block that the net does not enclose.
fn outside(level: &Level) -> Vec<bool> {
    let cells = level.bordered();
    let stride = level.stride();
    let mut reached = vec![false; cells.len()];
    let mut open = vec![0_usize];
    while let Some(at) = open.pop() {
        if cells.get(at) == Some(&BLOCK) && !reached[at] {
            reached[at] = true;
            open.extend([at.wrapping_sub(stride), at.wrapping_sub(1), at + 1, at + stride]);
        }
    }
    reached
}

/// A sign is bold and larger than a number, because a `·` is otherwise easy to miss.
fn sign(symbol: u8, (x, y): (f32, f32), color: Color, language: Language) -> Shape {
    let text = Operator::from_symbol(symbol).map_or("=", |operator| operator.glyph(language));
    // A sign's middle lies lower than a digit's.
    Shape::Text { x, y: y - 0.04, size: 0.52, max_width: SIGN, text: text.to_owned(), color, bold: true }
}
