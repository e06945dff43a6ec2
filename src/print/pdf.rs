//! Drawings as the pages of a PDF, with text that can be searched and copied.

use pdf_writer::types::LineCapStyle;
use pdf_writer::{Content, Finish, Name, Pdf, Rect, Ref, Str, TextStr};

use crate::family::drawing::{Color, Drawing, Language, Shape, Stroke, font};

const POINTS_PER_MILLIMETRE: f32 = 72.0 / 25.4;
const REGULAR: Name = Name(b"Helvetica");
const BOLD: Name = Name(b"Helvetica-Bold");
/// How far from the corner the control points of a quarter circle lie, in radii.
const CORNER_CONTROL: f32 = 0.4477;

/// One page per drawing, whose unit is the millimetre. The bytes depend on nothing else.
pub(crate) fn render(pages: &[Drawing], title: &str, language: Language) -> Vec<u8> {
    let (mut pdf, mut next_id) = (Pdf::new(), Ref::new(1));
    let [catalog, tree, info] = [(); 3].map(|()| next_id.bump());
    let language = match language {
        Language::German => "de",
        Language::English => "en",
    };
    pdf.catalog(catalog).pages(tree).lang(TextStr(language));
    pdf.document_info(info).title(TextStr(title)).creator(TextStr("packgen"));
    let fonts = [REGULAR, BOLD].map(|name| (name, next_id.bump()));
    for (name, id) in fonts {
        pdf.type1_font(id).base_font(name).encoding_predefined(Name(b"WinAnsiEncoding"));
    }
    let mut page_ids = Vec::new();
    for drawing in pages {
        let (id, content) = (next_id.bump(), next_id.bump());
        let [width, height] = [drawing.width, drawing.height].map(|length| length * POINTS_PER_MILLIMETRE);
        let mut page = pdf.page(id);
        page.parent(tree).media_box(Rect::new(0.0, 0.0, width, height)).contents(content);
        page.resources().fonts().pairs(fonts);
        page.finish();
        pdf.stream(content, &paint(drawing));
        page_ids.push(id);
    }
    pdf.pages(tree).count(page_ids.len() as i32).kids(page_ids);
    pdf.finish()
}

fn paint(drawing: &Drawing) -> Vec<u8> {
    let mut content = Content::new();
    let scale = POINTS_PER_MILLIMETRE;
    content.transform([scale, 0.0, 0.0, -scale, 0.0, drawing.height * scale]);
    content.set_line_cap(LineCapStyle::ProjectingSquareCap);
    let mut painter = Painter { content, fill: None, stroke: None };
    drawing.shapes.iter().for_each(|shape| painter.shape(shape));
    painter.content.finish().into_vec()
}

/// Remembers the pens, since most shapes use those of the shape before.
struct Painter {
    content: Content,
    fill: Option<Color>,
    stroke: Option<(Color, f32)>,
}

impl Painter {
    fn shape(&mut self, shape: &Shape) {
        match *shape {
            Shape::Rect { x, y, width, height, radius, fill, stroke } => {
                fill.into_iter().for_each(|color| self.use_fill(color));
                stroke.into_iter().for_each(|stroke| self.use_stroke(stroke));
                self.outline([x, y, width, height], radius.min(width / 2.0).min(height / 2.0));
                match (fill, stroke) {
                    (Some(_), Some(_)) => self.content.fill_nonzero_and_stroke(),
                    (Some(_), None) => self.content.fill_nonzero(),
                    (None, Some(_)) => self.content.stroke(),
                    (None, None) => self.content.end_path(),
                };
            }
            Shape::Line { from, to, stroke } => {
                self.use_stroke(stroke);
                let [x1, y1, x2, y2] = [from.0, from.1, to.0, to.1].map(short);
                self.content.move_to(x1, y1).line_to(x2, y2).stroke();
            }
            Shape::Outline { ref points, stroke, dash } => {
                let Some((first, rest)) = points.split_first() else { return };
                self.use_stroke(stroke);
                self.content.save_state();
                if short(dash) > 0.0 {
                    // Square caps would grow into the gaps.
                    self.content.set_line_cap(LineCapStyle::ButtCap).set_dash_pattern([short(dash)], 0.0);
                }
                self.content.move_to(short(first.0), short(first.1));
                for &(x, y) in rest {
                    self.content.line_to(short(x), short(y));
                }
                self.content.close_and_stroke().restore_state();
            }
            Shape::Text { x, y, size, max_width, ref text, color, bold } => {
                self.use_fill(color);
                let size = font::fitted_size(text, size, bold, max_width);
                let (left, baseline) =
                    (x - font::width(text, size, bold) / 2.0, y + font::BASELINE_DROP * size);
                self.content
                    .begin_text()
                    .set_font(if bold { BOLD } else { REGULAR }, short(size))
                    .set_text_matrix([1.0, 0.0, 0.0, -1.0, short(left), short(baseline)])
                    .show(Str(&font::encode(text).collect::<Vec<_>>()))
                    .end_text();
            }
        }
    }

    fn outline(&mut self, [left, top, width, height]: [f32; 4], radius: f32) {
        if radius <= 0.0 {
            self.content.rect(short(left), short(top), short(width), short(height));
            return;
        }
        let (right, bottom) = (left + width, top + height);
        // Clockwise: each corner, the direction towards it, and the direction away from it.
        let corners = [
            ((right, top), (1.0, 0.0), (0.0, 1.0)),
            ((right, bottom), (0.0, 1.0), (-1.0, 0.0)),
            ((left, bottom), (-1.0, 0.0), (0.0, -1.0)),
            ((left, top), (0.0, -1.0), (1.0, 0.0)),
        ];
        self.content.move_to(short(left + radius), short(top));
        for ((x, y), towards, away) in corners {
            let along = |(dx, dy): (f32, f32), radii: f32| {
                (short(x + dx * radius * radii), short(y + dy * radius * radii))
            };
            let (start, end) = (along(towards, -1.0), along(away, 1.0));
            let (first, second) = (along(towards, -CORNER_CONTROL), along(away, CORNER_CONTROL));
            self.content
                .line_to(start.0, start.1)
                .cubic_to(first.0, first.1, second.0, second.1, end.0, end.1);
        }
        self.content.close_path();
    }

    fn use_fill(&mut self, color: Color) {
        if self.fill.replace(color) != Some(color) {
            let [red, green, blue] = channels(color);
            self.content.set_fill_rgb(red, green, blue);
        }
    }

    fn use_stroke(&mut self, Stroke { color, width }: Stroke) {
        if self.stroke.replace((color, width)) != Some((color, width)) {
            let [red, green, blue] = channels(color);
            self.content.set_stroke_rgb(red, green, blue).set_line_width(short(width));
        }
    }
}

fn channels(color: Color) -> [f32; 3] {
    [16, 8, 0].map(|shift| short(f32::from((color.0 >> shift) as u8) / 255.0))
}

/// Two decimals are finer than any printer, and halve the file.
fn short(number: f32) -> f32 {
    (number * 100.0).round() / 100.0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::family::drawing::tests::sample;

    #[test]
    fn pdf_snapshot() {
        let mut page = Drawing { width: 40.0, height: 20.0, shapes: Vec::new() };
        page.place(&sample(), (5.0, 5.0), 10.0);
        let bytes = render(&[page], "Größe", Language::German);
        let lines =
            bytes.split(|&byte| byte == b'\n').map(|line| line.trim_ascii_end().escape_ascii().to_string());
        insta::assert_snapshot!(lines.collect::<Vec<_>>().join("\n"));
    }
}
