//! Amazon KDP's rules for the interior of a paperback in black ink without bleed. Other printers ask much the same.

use std::ops::RangeInclusive;

use super::paper::{INCH, POINT, Paper};
use crate::puzzle::drawing::{Color, Drawing, Shape, Stroke};

/// The least gutter of a book of up to so many pages.
pub(super) const GUTTERS: [(usize, f32); 5] =
    [(150, 0.375 * INCH), (300, 0.5 * INCH), (500, 0.625 * INCH), (700, 0.75 * INCH), (828, 0.875 * INCH)];
const LEAST_MARGIN: f32 = 0.25 * INCH;
/// 0.75 pt, rounded up to what a page can state.
pub(super) const THINNEST_LINE: f32 = 0.27;
pub(super) const SMALLEST_TYPE: f32 = 7.0 * POINT;
/// 10% of black.
const LIGHTEST_GREY: u32 = 229;
const WIDTHS: RangeInclusive<f32> = 4.0 * INCH..=8.5 * INCH;
/// A4 is a hair higher than the 11.69 inches that stand for it.
const HEIGHTS: RangeInclusive<f32> = 6.0 * INCH..=11.7 * INCH;
/// Forgives the rounding between inches and millimetres.
const SLACK: f32 = 0.005;

pub(super) const BLACK: Color = Color(0);

/// A rule that the user's choices break. Lengths are inches and sizes points, as in the rules.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Breach {
    Trim,
    PageCount {
        pages: usize,
        allowed: RangeInclusive<usize>,
    },
    Gutter {
        pages: usize,
        least: f32,
    },
    Margin {
        least: f32,
    },
    /// The smallest type among the answers, or else on the other pages.
    SmallType {
        size: f32,
        least: f32,
        page: usize,
        is_answer: bool,
    },
}

/// `smallest_types` has an entry for each page. Those from the index `first_answer` on hold answers.
pub(super) fn breaches(
    paper: Paper,
    margin: f32,
    gutter: f32,
    smallest_types: &[f32],
    first_answer: usize,
) -> Vec<Breach> {
    let pages = smallest_types.len();
    let is_within =
        |range: RangeInclusive<f32>, side: f32| (range.start() - SLACK..=range.end() + SLACK).contains(&side);
    let allowed = 24..=if paper.width + SLACK >= *WIDTHS.end() { 590 } else { 828 };
    let least = least_gutter(pages);
    let small_type = |range: std::ops::Range<usize>, is_answer| {
        let (size, at) = range.map(|at| (smallest_types[at], at)).min_by(|a, b| a.0.total_cmp(&b.0))?;
        let [points, least] = [size, SMALLEST_TYPE].map(|size| size / POINT);
        (size < SMALLEST_TYPE - SLACK).then_some(Breach::SmallType {
            size: points,
            least,
            page: at + 1,
            is_answer,
        })
    };
    let found = [
        (!is_within(WIDTHS, paper.width) || !is_within(HEIGHTS, paper.height)).then_some(Breach::Trim),
        (!allowed.contains(&pages)).then_some(Breach::PageCount { pages, allowed }),
        (gutter < least - SLACK).then_some(Breach::Gutter { pages, least: least / INCH }),
        (margin < LEAST_MARGIN - SLACK).then_some(Breach::Margin { least: LEAST_MARGIN / INCH }),
        small_type(0..first_answer, false),
        small_type(first_answer..pages, true),
    ];
    found.into_iter().flatten().collect()
}

pub(super) fn least_gutter(pages: usize) -> f32 {
    GUTTERS.iter().find(|&&(most, _)| pages <= most).unwrap_or(&GUTTERS[GUTTERS.len() - 1]).1
}

/// The drawing in black and grey, with lines that a press holds when a unit is `cell` wide.
pub(super) fn for_press(drawing: &Drawing, cell: f32) -> Drawing {
    let mut drawing = drawing.clone();
    let strokes = drawing.shapes.iter_mut().filter_map(stroke_of);
    let thinnest =
        strokes.map(|stroke| stroke.width).filter(|&width| width > 0.0).fold(f32::INFINITY, f32::min);
    for shape in &mut drawing.shapes {
        if let Some(stroke) = stroke_of(shape) {
            // Heavy lines grow along, though less, or the boxes of a small Sudoku would vanish.
            let least = THINNEST_LINE / cell * (stroke.width / thinnest).max(1.0).sqrt();
            *stroke = Stroke { color: grey(stroke.color), width: stroke.width.max(least) };
        }
        match shape {
            Shape::Rect { fill: Some(color), .. } => *color = grey(*color),
            // A press makes grey of dots, which fray small type.
            Shape::Text { color, .. } if *color != Color::PAPER => *color = BLACK,
            _ => {}
        }
    }
    drawing
}

fn stroke_of(shape: &mut Shape) -> Option<&mut Stroke> {
    match shape {
        Shape::Rect { stroke, .. } => stroke.as_mut(),
        Shape::Line { stroke, .. } | Shape::Outline { stroke, .. } => Some(stroke),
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
