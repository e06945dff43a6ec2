//! A drawing as the operators of a page.

use pdf_writer::types::{LineCapStyle, LineJoinStyle, TextRenderingMode};
use pdf_writer::{Content, Finish, Str};

use super::subset::{Subset, UNITS_PER_EM};
use super::{FONT_NAMES, short};
use crate::print::font::Fonts;
use crate::print::paper::POINT;
use crate::puzzle::drawing::{Color, Drawing, Shape, Stroke};

/// How far from the corner the control points of a quarter circle lie, in radii.
const CORNER_CONTROL: f32 = 0.4477;
/// The line around a letter that stands in for a bold font, in ems.
const THICKENING: f32 = 0.035;

/// `subsets` are those of the regular and of the bold font.
pub(super) fn paint(drawing: &Drawing, fonts: &Fonts, subsets: &mut [Subset; 2]) -> Vec<u8> {
    let mut content = Content::new();
    content.transform([1.0 / POINT, 0.0, 0.0, -1.0 / POINT, 0.0, short(drawing.height / POINT)]);
    content.set_line_cap(LineCapStyle::ProjectingSquareCap);
    let mut painter = Painter { content, fonts, subsets, fill: None, stroke: None };
    drawing.shapes.iter().for_each(|shape| painter.shape(shape));
    painter.content.finish().into_vec()
}

/// Remembers the pens, since most shapes use those of the shape before.
struct Painter<'a, 'font> {
    content: Content,
    fonts: &'a Fonts<'a>,
    subsets: &'a mut [Subset<'font>; 2],
    fill: Option<Color>,
    stroke: Option<(Color, f32)>,
}

impl Painter<'_, '_> {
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
                self.text(text, (x, y), self.fonts.fitted_size(text, size, bold, max_width), color, bold);
            }
        }
    }

    fn text(&mut self, text: &str, (x, y): (f32, f32), size: f32, color: Color, bold: bool) {
        let (font, thicken) = (self.fonts.get(bold), bold && self.fonts.bold.is_none());
        let (run, which) = (font.run(text), usize::from(bold && !thicken));
        if run.glyphs.is_empty() {
            return;
        }
        self.use_fill(color);
        if thicken {
            self.use_stroke(Stroke { color, width: THICKENING * size });
            self.content.save_state().set_line_join(LineJoinStyle::RoundJoin);
            self.content.set_text_rendering_mode(TextRenderingMode::FillStroke);
        }
        let (left, baseline) = (x - run.width * size / 2.0, y + font.digit_height * size / 2.0);
        self.content.begin_text().set_font(FONT_NAMES[which], short(size));
        self.content.set_text_matrix([1.0, 0.0, 0.0, -1.0, short(left), short(baseline)]);
        let mut shown = self.content.show_positioned();
        let mut items = shown.items();
        for stretch in run.glyphs.chunk_by(|_, next| next.kerning == 0.0) {
            if stretch[0].kerning != 0.0 {
                items.adjust(short(-stretch[0].kerning * UNITS_PER_EM));
            }
            let codes = stretch.iter().flat_map(|&glyph| self.subsets[which].code(glyph).to_be_bytes());
            items.show(Str(&Vec::from_iter(codes)));
        }
        items.finish();
        shown.finish();
        self.content.end_text();
        if thicken {
            self.content.restore_state();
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
            match channels(color) {
                // A press would mix a grey in RGB from all its inks.
                [red, green, blue] if red == green && green == blue => self.content.set_fill_gray(red),
                [red, green, blue] => self.content.set_fill_rgb(red, green, blue),
            };
        }
    }

    fn use_stroke(&mut self, Stroke { color, width }: Stroke) {
        if self.stroke.replace((color, width)) != Some((color, width)) {
            match channels(color) {
                [red, green, blue] if red == green && green == blue => self.content.set_stroke_gray(red),
                [red, green, blue] => self.content.set_stroke_rgb(red, green, blue),
            };
            self.content.set_line_width(short(width));
        }
    }
}

fn channels(color: Color) -> [f32; 3] {
    [16, 8, 0].map(|shift| short(f32::from((color.0 >> shift) as u8) / 255.0))
}
