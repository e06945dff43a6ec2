//! Paints the shapes of a drawing on a page.

use krilla::color::{luma, rgb};
use krilla::geom::{PathBuilder, Point};
use krilla::paint::{self, Fill, LineCap, LineJoin, Paint, StrokeDash};
use krilla::surface::Surface;

use crate::base::error::Result;
use crate::print::font::Fonts;
use crate::print::paper::POINT;
use crate::puzzle::drawing::{Color, Drawing, Shape, Stroke};

/// A rounded corner is a Bézier curve. Its control points lie this many radii from the sharp corner.
const CORNER_CONTROL: f32 = 0.4477;
/// Without a bold font, letters get an outline of this share of the font size.
const THICKENING: f32 = 0.035;

/// Converts millimetres to the unit of a PDF. Two decimals are finer than any printer, and keep the file small.
pub(super) fn points(millimetres: f32) -> f32 {
    (millimetres / POINT * 100.0).round() / 100.0
}

/// Fails on the first text that would not print as it was written.
pub(super) fn paint(surface: &mut Surface, drawing: &Drawing, fonts: &Fonts) -> Result<()> {
    // Each path repeats its colour and width in the file, so lines that follow each other share one.
    for shapes in drawing.shapes.chunk_by(are_like_lines) {
        match shapes[0] {
            Shape::Rect { fill: None, stroke: None, .. } => {}
            Shape::Rect { x, y, width, height, radius, fill, stroke } => {
                let path = rectangle([x, y, width, height], radius.min(width / 2.0).min(height / 2.0));
                draw(surface, path, fill, stroke.map(pen));
            }
            Shape::Line { stroke, .. } => draw(surface, lines(shapes), None, Some(pen(stroke))),
            Shape::Outline { ref points, stroke, dash } => {
                draw(surface, polygon(points), None, Some(dashed_pen(stroke, dash)));
            }
            Shape::Path { ref points, stroke } => {
                let round =
                    paint::Stroke { line_cap: LineCap::Round, line_join: LineJoin::Round, ..pen(stroke) };
                draw(surface, open_path(points), None, Some(round));
            }
            Shape::Text { x, y, size, max_width, ref text, color, bold } => {
                let size = fonts.fitted_size(text, size, bold, max_width);
                write(surface, fonts, text, (x, y), size, color, bold)?;
            }
        }
    }
    Ok(())
}

fn are_like_lines(shape: &Shape, next: &Shape) -> bool {
    matches!((shape, next), (Shape::Line { stroke, .. }, Shape::Line { stroke: next, .. }) if stroke == next)
}

fn draw(surface: &mut Surface, path: PathBuilder, fill: Option<Color>, stroke: Option<paint::Stroke>) {
    if let Some(path) = path.finish() {
        surface.set_fill(fill.map(brush));
        surface.set_stroke(stroke);
        surface.draw_path(&path);
    }
}

/// Writes a text whose digits are centred on `(x, y)`.
fn write(
    surface: &mut Surface,
    fonts: &Fonts,
    text: &str,
    (x, y): (f32, f32),
    size: f32,
    color: Color,
    bold: bool,
) -> Result<()> {
    let shaper = fonts.get(bold);
    let shaped = shaper.shape(text);
    if let Some(fault) = &shaped.fault {
        return Err(fault.clone());
    }
    let left = x - shaped.width * size / 2.0;
    let baseline = y + shaper.digit_height * size / 2.0;
    surface.set_fill(Some(brush(color)));
    if bold && fonts.bold.is_none() {
        let outline = pen(Stroke { color, width: THICKENING * size });
        surface.set_stroke(Some(paint::Stroke { line_join: LineJoin::Round, ..outline }));
    } else {
        surface.set_stroke(None);
    }
    let start = Point::from_xy(points(left), points(baseline));
    surface.draw_glyphs(
        start,
        &shaped.glyphs,
        shaper.font.for_pdf.clone(),
        &shaped.text,
        points(size),
        false,
    );
    Ok(())
}

fn lines(shapes: &[Shape]) -> PathBuilder {
    let mut path = PathBuilder::new();
    for shape in shapes {
        if let Shape::Line { from, to, .. } = *shape {
            path.move_to(points(from.0), points(from.1));
            path.line_to(points(to.0), points(to.1));
        }
    }
    path
}

fn open_path(corners: &[(f32, f32)]) -> PathBuilder {
    let mut path = PathBuilder::new();
    if let Some((first, rest)) = corners.split_first() {
        path.move_to(points(first.0), points(first.1));
        for &(x, y) in rest {
            path.line_to(points(x), points(y));
        }
    }
    path
}

fn polygon(corners: &[(f32, f32)]) -> PathBuilder {
    let mut path = open_path(corners);
    path.close();
    path
}

fn rectangle([left, top, width, height]: [f32; 4], radius: f32) -> PathBuilder {
    let right = left + width;
    let bottom = top + height;
    if radius <= 0.0 {
        return polygon(&[(left, top), (right, top), (right, bottom), (left, bottom)]);
    }
    // Clockwise: each corner, the direction towards it, and the direction away from it.
    let corners = [
        ((right, top), (1.0, 0.0), (0.0, 1.0)),
        ((right, bottom), (0.0, 1.0), (-1.0, 0.0)),
        ((left, bottom), (-1.0, 0.0), (0.0, -1.0)),
        ((left, top), (0.0, -1.0), (1.0, 0.0)),
    ];
    let mut path = PathBuilder::new();
    path.move_to(points(left + radius), points(top));
    for ((x, y), towards, away) in corners {
        let from_corner = |(dx, dy): (f32, f32), radii: f32| {
            (points(x + dx * radius * radii), points(y + dy * radius * radii))
        };
        let start = from_corner(towards, -1.0);
        let first_control = from_corner(towards, -CORNER_CONTROL);
        let second_control = from_corner(away, CORNER_CONTROL);
        let end = from_corner(away, 1.0);
        path.line_to(start.0, start.1);
        path.cubic_to(first_control.0, first_control.1, second_control.0, second_control.1, end.0, end.1);
    }
    path.close();
    path
}

fn brush(color: Color) -> Fill {
    Fill { paint: ink(color), ..Fill::default() }
}

fn pen(Stroke { color, width }: Stroke) -> paint::Stroke {
    paint::Stroke {
        paint: ink(color),
        width: points(width),
        line_cap: LineCap::Square,
        ..paint::Stroke::default()
    }
}

fn dashed_pen(stroke: Stroke, dash: f32) -> paint::Stroke {
    if points(dash) <= 0.0 {
        return pen(stroke);
    }
    let dash = StrokeDash { array: vec![points(dash)], offset: 0.0 };
    // Square caps would grow into the gaps.
    paint::Stroke { dash: Some(dash), line_cap: LineCap::Butt, ..pen(stroke) }
}

/// A grey is written as a shade of black. Given as red, green and blue, a press would mix it from all its inks.
fn ink(color: Color) -> Paint {
    let [_, red, green, blue] = color.0.to_be_bytes();
    if red == green && green == blue {
        luma::Color::new(red).into()
    } else {
        rgb::Color::new(red, green, blue).into()
    }
}
