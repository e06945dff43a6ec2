//! A picture of one level, which SVG and PDF both render.

pub(crate) mod font;
pub(crate) mod markup;
pub(crate) mod svg;

pub(crate) use crate::base::language::Language;

/// Shapes in painting order. The origin is at the top left, and one unit is about one cell or tile.
#[derive(Debug, Clone, Default)]
pub(crate) struct Drawing {
    pub width: f32,
    pub height: f32,
    pub shapes: Vec<Shape>,
}

impl Drawing {
    /// Paints `other` on top, `scale` times its size, with its top left corner at `(left, top)`.
    pub(crate) fn place(&mut self, other: &Self, (left, top): (f32, f32), scale: f32) {
        let moved = |(x, y): (f32, f32)| (left + x * scale, top + y * scale);
        for mut shape in other.shapes.iter().cloned() {
            match &mut shape {
                Shape::Rect { x, y, width, height, radius, stroke, .. } => {
                    (*x, *y) = moved((*x, *y));
                    *width *= scale;
                    *height *= scale;
                    *radius *= scale;
                    if let Some(stroke) = stroke {
                        stroke.width *= scale;
                    }
                }
                Shape::Line { from, to, stroke } => {
                    *from = moved(*from);
                    *to = moved(*to);
                    stroke.width *= scale;
                }
                Shape::Outline { points, stroke, dash } => {
                    for point in points {
                        *point = moved(*point);
                    }
                    stroke.width *= scale;
                    *dash *= scale;
                }
                Shape::Path { points, stroke } => {
                    for point in points {
                        *point = moved(*point);
                    }
                    stroke.width *= scale;
                }
                Shape::Text { x, y, size, max_width, .. } => {
                    (*x, *y) = moved((*x, *y));
                    *size *= scale;
                    *max_width *= scale;
                }
            }
            self.shapes.push(shape);
        }
    }
}

#[derive(Debug, Clone)]
pub(crate) enum Shape {
    Rect {
        x: f32,
        y: f32,
        width: f32,
        height: f32,
        radius: f32,
        fill: Option<Color>,
        stroke: Option<Stroke>,
    },
    Line {
        from: (f32, f32),
        to: (f32, f32),
        stroke: Stroke,
    },
    /// A closed path through `points`, with sharp corners and no fill.
    Outline {
        points: Vec<(f32, f32)>,
        stroke: Stroke,
        /// The length of a dash and of a gap, or 0 for a solid line.
        dash: f32,
    },
    /// An open path through `points`, with round corners and ends.
    Path {
        points: Vec<(f32, f32)>,
        stroke: Stroke,
    },
    /// Centred on `(x, y)`. It shrinks to fit into `max_width`.
    Text {
        x: f32,
        y: f32,
        size: f32,
        max_width: f32,
        text: String,
        color: Color,
        bold: bool,
    },
}

/// `0xRRGGBB`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Color(pub u32);

impl Color {
    pub(crate) const INK: Self = Self(0x1b1f24);
    pub(crate) const PAPER: Self = Self(0xffffff);
    /// The background of a cell that is given.
    pub(crate) const SHADE: Self = Self(0xe9ecef);
    /// The colour of what a player fills in.
    pub(crate) const ANSWER: Self = Self(0x0072b2);
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Stroke {
    pub color: Color,
    pub width: f32,
}

/// How a level is drawn.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct DrawOptions {
    /// Fill in the answer.
    pub solution: bool,
    /// Leave out small print that a reader who only compares answers does not need.
    pub is_answer_key: bool,
    pub language: Language,
    pub support: Support,
}

/// How much a printed sheet helps. With each of them, a level has the same answer, and only that one.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Support {
    /// The hardest blanks are filled in.
    Easy,
    /// The level as it is.
    #[default]
    Normal,
    /// The pool of tiles is left out, except for the tiles that steps of logic need.
    Hard,
}

impl Support {
    /// `easy`, `normal` or `hard`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Normal => "normal",
            Self::Hard => "hard",
        }
    }
}

#[cfg(test)]
mod tests;
