//! Amazon KDP's rules for the interior of a paperback in black ink without bleed. Other printers ask much the same.

use std::ops::{Range, RangeInclusive};

use crate::print::paper::{INCH, POINT, Paper};
use crate::print::warning::KdpViolation;
use crate::puzzle::drawing::{Color, Drawing, Shape, Stroke};

/// The least gutter of a book of up to so many pages.
const GUTTERS: [(usize, f32); 5] =
    [(150, 0.375 * INCH), (300, 0.5 * INCH), (500, 0.625 * INCH), (700, 0.75 * INCH), (828, 0.875 * INCH)];
const LEAST_MARGIN: f32 = 0.25 * INCH;
/// 0.75 pt, rounded up to a hundredth of a millimetre.
pub(super) const THINNEST_LINE: f32 = 0.27;
pub(super) const SMALLEST_TYPE: f32 = 7.0 * POINT;
/// 10% of black.
const LIGHTEST_GREY: u32 = 229;
const WIDTHS: RangeInclusive<f32> = 4.0 * INCH..=8.5 * INCH;
/// The rules give the height of A4 as 11.69 inches, but it is slightly more.
const HEIGHTS: RangeInclusive<f32> = 6.0 * INCH..=11.7 * INCH;
const FEWEST_PAGES: usize = 24;
/// A length may miss a limit by this much, because inches and millimetres are rounded.
const SLACK: f32 = 0.005;

pub(super) const BLACK: Color = Color(0);

/// The paper that a book is printed on. Cream paper is thicker, so a book can have fewer pages of it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum PaperColor {
    /// Up to 828 pages, depending on the size.
    White,
    /// Up to 776 pages, depending on the size.
    Cream,
}

/// What the rules ask about.
pub(super) struct BookFacts {
    pub paper: Paper,
    pub paper_color: PaperColor,
    pub margin: f32,
    pub gutter: f32,
    /// The size of the smallest type on each page.
    pub smallest_types: Vec<f32>,
    pub pages_before_answers: usize,
}

pub(super) fn violations(book: &BookFacts) -> Vec<KdpViolation> {
    let mut found = Vec::new();
    let is_within =
        |range: RangeInclusive<f32>, side: f32| (range.start() - SLACK..=range.end() + SLACK).contains(&side);
    if !is_within(WIDTHS, book.paper.width) || !is_within(HEIGHTS, book.paper.height) {
        found.push(KdpViolation::TrimSize);
    }
    let pages = book.smallest_types.len();
    let allowed = FEWEST_PAGES..=most_pages(book.paper, book.paper_color);
    if !allowed.contains(&pages) {
        found.push(KdpViolation::PageCount { pages, allowed });
    }
    if book.gutter < least_gutter(pages) - SLACK {
        found.push(KdpViolation::Gutter { pages, least_inches: least_gutter(pages) / INCH });
    }
    if book.margin < LEAST_MARGIN - SLACK {
        found.push(KdpViolation::Margin { least_inches: LEAST_MARGIN / INCH });
    }
    found.extend(small_type(book, 0..book.pages_before_answers, false));
    found.extend(small_type(book, book.pages_before_answers..pages, true));
    found
}

/// KDP lists its limits for its standard sizes, and these differ only by width. Any other size is given
/// the limit of the next wider standard size. The figures are second-hand; `docs/worksheets.md` has their source.
fn most_pages(paper: Paper, color: PaperColor) -> usize {
    let width = paper.width - SLACK;
    let (white, cream) = if width <= 8.0 * INCH {
        (828, 776)
    } else if width <= 8.25 * INCH {
        (800, 750)
    } else if width <= 8.27 * INCH {
        (780, 730)
    } else {
        (590, 550)
    };
    match color {
        PaperColor::White => white,
        PaperColor::Cream => cream,
    }
}

/// The smallest type on the pages with these indices, if it is too small.
fn small_type(book: &BookFacts, indices: Range<usize>, is_answer: bool) -> Option<KdpViolation> {
    let sizes = &book.smallest_types;
    let at = indices.min_by(|&one, &other| sizes[one].total_cmp(&sizes[other]))?;
    if sizes[at] >= SMALLEST_TYPE - SLACK {
        return None;
    }
    Some(KdpViolation::SmallType {
        points: sizes[at] / POINT,
        least_points: SMALLEST_TYPE / POINT,
        page: at + 1,
        is_answer,
    })
}

pub(super) fn least_gutter(pages: usize) -> f32 {
    GUTTERS.iter().find(|&&(most, _)| pages <= most).unwrap_or(&GUTTERS[GUTTERS.len() - 1]).1
}

/// The drawing in black and grey, with lines that are heavy enough for a press when a unit is `cell` wide.
pub(super) fn for_press(drawing: &Drawing, cell: f32) -> Drawing {
    let mut drawing = drawing.clone();
    let strokes = drawing.shapes.iter_mut().filter_map(stroke_of);
    let thinnest =
        strokes.map(|stroke| stroke.width).filter(|&width| width > 0.0).fold(f32::INFINITY, f32::min);
    for shape in &mut drawing.shapes {
        if let Some(stroke) = stroke_of(shape) {
            // If only the thin lines were raised to the limit, a small Sudoku would show no boxes. So a line
            // that was four times as heavy as the thinnest stays at least twice as heavy.
            let least = THINNEST_LINE / cell * (stroke.width / thinnest).max(1.0).sqrt();
            *stroke = Stroke { color: grey(stroke.color), width: stroke.width.max(least) };
        }
        match shape {
            Shape::Rect { fill: Some(color), .. } => *color = grey(*color),
            // A press prints grey as a pattern of dots, which makes small type ragged.
            Shape::Text { color, .. } if *color != Color::PAPER => *color = BLACK,
            _ => {}
        }
    }
    drawing
}

fn stroke_of(shape: &mut Shape) -> Option<&mut Stroke> {
    match shape {
        Shape::Rect { stroke, .. } => stroke.as_mut(),
        Shape::Line { stroke, .. } | Shape::Outline { stroke, .. } | Shape::Path { stroke, .. } => {
            Some(stroke)
        }
        Shape::Text { .. } => None,
    }
}

fn grey(color: Color) -> Color {
    let [_, red, green, blue] = color.0.to_be_bytes().map(u32::from);
    match color {
        Color::INK => BLACK,
        Color::PAPER => color,
        _ => Color(((30 * red + 59 * green + 11 * blue) / 100).min(LIGHTEST_GREY) * 0x01_01_01),
    }
}
