//! Renders a drawing as SVG, which works both as a file and inside HTML.

use super::markup::{coordinate, escape};
use super::{Color, Drawing, Shape, Stroke, font};

const PIXELS_PER_UNIT: f32 = 40.0;
/// In pixels. Without it, half of a stroke along the drawing's edge would be cut off.
const MARGIN: f32 = 4.0;

/// An `<svg>` element in which all text is escaped, so that a page may include it as it is.
pub(crate) struct Svg(String);

impl Svg {
    pub(crate) fn into_string(self) -> String {
        self.0
    }
}

/// `title` is what a screen reader says of the picture.
pub(crate) fn render(drawing: &Drawing, title: &str) -> Svg {
    let mut scaled = Drawing::default();
    scaled.place(drawing, (MARGIN, MARGIN), PIXELS_PER_UNIT);
    let [width, height] =
        [drawing.width, drawing.height].map(|units| coordinate(units * PIXELS_PER_UNIT + 2.0 * MARGIN));
    let title = escape(title);
    let paper = hex(Color::PAPER);
    let shapes: String = scaled.shapes.iter().map(|shape| element(shape) + "\n").collect();
    Svg(format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" text-anchor="middle" stroke-linecap="square" font-family="Helvetica,Arial,'Liberation Sans',sans-serif">
<title>{title}</title>
<rect width="100%" height="100%" fill="{paper}"/>
{shapes}</svg>
"#
    ))
}

fn element(shape: &Shape) -> String {
    match *shape {
        Shape::Rect { x, y, width, height, radius, fill, stroke } => {
            let [x, y, width, height] = [x, y, width, height].map(coordinate);
            let corners =
                if radius > 0.0 { format!(r#" rx="{}""#, coordinate(radius)) } else { String::new() };
            let fill = fill.map_or_else(|| "none".to_owned(), hex);
            let stroke = stroke.map(stroke_attributes).unwrap_or_default();
            format!(
                r#"<rect x="{x}" y="{y}" width="{width}" height="{height}"{corners} fill="{fill}"{stroke}/>"#
            )
        }
        Shape::Line { from, to, stroke } => {
            let [x1, y1, x2, y2] = [from.0, from.1, to.0, to.1].map(coordinate);
            format!(r#"<path d="M{x1} {y1}L{x2} {y2}"{}/>"#, stroke_attributes(stroke))
        }
        Shape::Outline { ref points, stroke, dash } => {
            let points = listed(points);
            let mut stroke = stroke_attributes(stroke);
            if dash > 0.0 {
                // Square caps would grow into the gaps.
                stroke += &format!(r#" stroke-dasharray="{}" stroke-linecap="butt""#, coordinate(dash));
            }
            format!(r#"<polygon points="{points}" fill="none"{stroke}/>"#)
        }
        Shape::Path { ref points, stroke } => format!(
            r#"<polyline points="{}" fill="none"{} stroke-linecap="round" stroke-linejoin="round"/>"#,
            listed(points),
            stroke_attributes(stroke)
        ),
        Shape::Text { x, y, size, max_width, ref text, color, bold } => {
            let size = font::fitted_size(text, size, max_width);
            let [x, y, size] = [x, y + font::BASELINE_DROP * size, size].map(coordinate);
            let weight = if bold { r#" font-weight="bold""# } else { "" };
            let color = hex(color);
            format!(
                r#"<text x="{x}" y="{y}" font-size="{size}" fill="{color}"{weight}>{}</text>"#,
                escape(text)
            )
        }
    }
}

fn listed(points: &[(f32, f32)]) -> String {
    let point = |&(x, y): &(f32, f32)| format!("{},{}", coordinate(x), coordinate(y));
    points.iter().map(point).collect::<Vec<_>>().join(" ")
}

fn hex(color: Color) -> String {
    format!("#{:06x}", color.0)
}

/// The attributes of a stroke, with a space in front.
fn stroke_attributes(stroke: Stroke) -> String {
    format!(r#" stroke="{}" stroke-width="{}""#, hex(stroke.color), coordinate(stroke.width))
}
