//! A drawing as SVG, which works both as a file and inside HTML.

use super::markup::{Markup, ToMarkup, markup};
use super::{Color, Drawing, Shape, Stroke, font};

const PIXELS_PER_UNIT: f32 = 40.0;
/// In pixels. It keeps strokes along the drawing's edge whole.
const MARGIN: f32 = 4.0;

/// `title` is what a screen reader says of the picture.
pub(crate) fn render(drawing: &Drawing, title: &str) -> Markup {
    let mut scaled = Drawing::default();
    scaled.place(drawing, (MARGIN, MARGIN), PIXELS_PER_UNIT);
    markup!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" role=\"img\" text-anchor=\"middle\" stroke-linecap=\"square\" \
         font-family=\"Helvetica,Arial,'Liberation Sans',sans-serif\">\n<title>{title}</title>\n\
         <rect width=\"100%\" height=\"100%\" fill=\"{paper}\"/>\n{shapes}</svg>\n",
        width = drawing.width * PIXELS_PER_UNIT + 2.0 * MARGIN,
        height = drawing.height * PIXELS_PER_UNIT + 2.0 * MARGIN,
        title,
        paper = Color::PAPER,
        shapes = scaled.shapes.iter().map(element).collect::<Markup>(),
    )
}

fn element(shape: &Shape) -> Markup {
    match *shape {
        Shape::Rect { x, y, width, height, radius, fill, stroke } => markup!(
            "<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\"{radius} fill=\"{fill}\"{stroke}/>\n",
            x,
            y,
            width,
            height,
            radius = (radius > 0.0).then(|| markup!(" rx=\"{radius}\"", radius)),
            fill = fill.map_or_else(|| "none".to_owned(), |fill| fill.to_markup()),
            stroke,
        ),
        Shape::Line { from: (x1, y1), to: (x2, y2), stroke } => {
            markup!("<path d=\"M{x1} {y1}L{x2} {y2}\"{stroke}/>\n", x1, y1, x2, y2, stroke)
        }
        Shape::Outline { ref points, stroke, dash } => markup!(
            "<polygon points=\"{points}\" fill=\"none\"{stroke}{dash}/>\n",
            points =
                Vec::from_iter(points.iter().map(|(x, y)| markup!("{x},{y}", x, y).into_string())).join(" "),
            stroke,
            // Square caps would grow into the gaps.
            dash =
                (dash > 0.0).then(|| markup!(" stroke-dasharray=\"{dash}\" stroke-linecap=\"butt\"", dash)),
        ),
        Shape::Text { x, y, size, max_width, ref text, color, bold } => {
            let size = font::fitted_size(text, size, bold, max_width);
            markup!(
                "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" fill=\"{color}\"{weight}>{text}</text>\n",
                x,
                y = y + font::BASELINE_DROP * size,
                size,
                color,
                weight = bold.then(|| markup!(" font-weight=\"bold\"")),
                text,
            )
        }
    }
}

impl ToMarkup for Color {
    fn to_markup(&self) -> String {
        format!("#{:06x}", self.0)
    }
}

/// Its attributes, with a space in front.
impl ToMarkup for Stroke {
    fn to_markup(&self) -> String {
        markup!(" stroke=\"{color}\" stroke-width=\"{width}\"", color = self.color, width = self.width)
            .into_string()
    }
}
