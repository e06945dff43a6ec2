//! A page, and ways to put type on it.

use super::font::Fonts;
use super::paper::Paper;
use crate::base::error::{Error, Result};
use crate::puzzle::drawing::{Color, Drawing, Shape, Stroke};

/// The distance from one line of a paragraph to the next, in font sizes.
const LEADING: f32 = 1.35;
/// The least room between the two texts of a row, in font sizes.
const ROW_GAP: f32 = 0.8;
const SMALLEST_AREA: f32 = 40.0;

/// A rectangle on a page.
#[derive(Debug, Clone, Copy)]
pub(super) struct Area {
    pub left: f32,
    pub top: f32,
    pub width: f32,
    pub height: f32,
}

impl Area {
    /// The paper without `margin` at the top and bottom, and without `left` and `right` at the sides.
    pub(super) fn within(paper: Paper, margin: f32, [left, right]: [f32; 2]) -> Result<Self> {
        let width = paper.width - left - right;
        let height = paper.height - 2.0 * margin;
        if width.min(height) < SMALLEST_AREA {
            let [width, height] = [width, height].map(|length| length.max(0.0));
            return Err(Error::input(format!(
                "the margins leave {width:.0} x {height:.0} mm of the paper, and a page needs {SMALLEST_AREA} mm each way"
            )));
        }
        Ok(Self { left, top: margin, width, height })
    }

    pub(super) fn right(self) -> f32 {
        self.left + self.width
    }

    pub(super) fn bottom(self) -> f32 {
        self.top + self.height
    }

    /// What is left of it from `top` down.
    pub(super) fn below(self, top: f32) -> Self {
        Self { top, height: self.bottom() - top, ..self }
    }

    /// What is left of it without `length` on the left side.
    pub(super) fn indented(self, length: f32) -> Self {
        Self { left: self.left + length, width: self.width - length, ..self }
    }

    /// Narrower by `length` on either side.
    pub(super) fn inset(self, length: f32) -> Self {
        Self { left: self.left + length, width: self.width - 2.0 * length, ..self }
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct TextStyle {
    pub size: f32,
    pub bold: bool,
    pub color: Color,
}

impl TextStyle {
    pub(super) fn scaled(self, factor: f32) -> Self {
        Self { size: self.size * factor, ..self }
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Align {
    Left,
    Centre,
    Right,
}

#[derive(Clone)]
pub(super) struct Page<'a> {
    fonts: &'a Fonts<'a>,
    pub drawing: Drawing,
}

impl<'a> Page<'a> {
    pub(super) fn new(paper: Paper, fonts: &'a Fonts<'a>) -> Self {
        Self { fonts, drawing: Drawing { width: paper.width, height: paper.height, shapes: Vec::new() } }
    }

    pub(super) fn width(&self, text: &str, style: TextStyle) -> f32 {
        self.fonts.width(text, style.size, style.bold)
    }

    /// Writes one line between the sides of `area`, smaller if it must, and returns its width.
    pub(super) fn text(
        &mut self,
        text: &str,
        style: TextStyle,
        align: Align,
        area: Area,
        baseline: f32,
    ) -> f32 {
        let TextStyle { bold, color, .. } = style;
        let size = self.fonts.fitted_size(text, style.size, bold, area.width);
        let width = self.fonts.width(text, size, bold);
        let x = match align {
            Align::Left => area.left + width / 2.0,
            Align::Centre => area.left + area.width / 2.0,
            Align::Right => area.right() - width / 2.0,
        };
        if !text.is_empty() {
            let y = baseline - self.fonts.get(bold).digit_height * size / 2.0;
            let text = text.to_owned();
            self.drawing.shapes.push(Shape::Text { x, y, size, max_width: area.width, text, color, bold });
        }
        width
    }

    /// Writes a text at either side of `area`, both smaller if they would meet. Returns the room between them.
    pub(super) fn row(
        &mut self,
        left: (&str, TextStyle),
        right: (&str, TextStyle),
        area: Area,
        baseline: f32,
    ) -> Area {
        let wanted = self.width(left.0, left.1) + ROW_GAP * left.1.size + self.width(right.0, right.1);
        let factor = (area.width / wanted).min(1.0);
        let start = self.text(left.0, left.1.scaled(factor), Align::Left, area, baseline);
        let end = self.text(right.0, right.1.scaled(factor), Align::Right, area, baseline);
        Area { left: area.left + start, width: area.width - start - end, ..area }
    }

    /// Writes a paragraph from the top of `area`, and returns the area below it. That has a
    /// negative height if the paragraph was too long.
    pub(super) fn paragraph(&mut self, text: &str, style: TextStyle, align: Align, mut area: Area) -> Area {
        for line in self.fonts.wrap(text, style.size, style.bold, area.width) {
            self.text(&line, style, align, area, area.top + style.size);
            area = area.below(area.top + LEADING * style.size);
        }
        area
    }

    pub(super) fn paragraph_height(&self, text: &str, style: TextStyle, width: f32) -> f32 {
        self.fonts.wrap(text, style.size, style.bold, width).len() as f32 * LEADING * style.size
    }

    /// A line from one side of `area` to the other.
    pub(super) fn rule(&mut self, area: Area, y: f32, stroke: Stroke) {
        // A line has square ends, which reach past its end points by half its width.
        let area = area.inset(stroke.width / 2.0);
        if area.width > 0.0 {
            self.drawing.shapes.push(Shape::Line { from: (area.left, y), to: (area.right(), y), stroke });
        }
    }

    pub(super) fn dot(
        &mut self,
        (x, y): (f32, f32),
        radius: f32,
        fill: Option<Color>,
        stroke: Option<Stroke>,
    ) {
        let side = 2.0 * radius;
        self.drawing.shapes.push(Shape::Rect {
            x: x - radius,
            y: y - radius,
            width: side,
            height: side,
            radius,
            fill,
            stroke,
        });
    }
}
