//! Sets one number in a square or on a tile. A fraction is stacked, and its sign and brackets stand beside the bar.

use crate::puzzle::drawing::{Color, Shape, Stroke};

/// All lengths are in the height of a square.
const SIZE: f32 = 0.42;
const FRACTION_SIZE: f32 = 0.36;
/// How far the middle of a numerator or a denominator lies from the bar.
const RISE: f32 = 0.21;
const BRACKET_SIZE: f32 = 0.72;
const BRACKET_WIDTH: f32 = 0.2;
const MINUS_WIDTH: f32 = 0.24;
/// The room that stays free beside a number, on both sides together.
const PADDING: f32 = 0.2;
/// The width of a digit, as a share of its size.
const DIGIT_WIDTH: f32 = 0.57;

/// A number whose text is such as `(−3/4)`.
struct Fraction<'a> {
    numerator: &'a str,
    denominator: &'a str,
    is_negative: bool,
    has_brackets: bool,
}

impl<'a> Fraction<'a> {
    fn of(text: &'a str) -> Option<Self> {
        let (numerator, denominator) = text.trim_matches(['(', '−', ')']).split_once('/')?;
        Some(Self {
            numerator,
            denominator,
            is_negative: text.contains('−'),
            has_brackets: text.starts_with('('),
        })
    }

    fn bar_width(&self) -> f32 {
        self.numerator.len().max(self.denominator.len()) as f32 * DIGIT_WIDTH * FRACTION_SIZE + 0.06
    }

    fn width(&self) -> f32 {
        let minus = if self.is_negative { MINUS_WIDTH } else { 0.0 };
        let brackets = if self.has_brackets { 2.0 * BRACKET_WIDTH } else { 0.0 };
        self.bar_width() + minus + brackets
    }
}

pub(super) fn is_stacked(text: &str) -> bool {
    Fraction::of(text).is_some()
}

/// The width of a square in which the number is still easy to read.
pub(super) fn square_width(text: &str) -> f32 {
    let narrow = text.chars().filter(|&next| next.is_whitespace() || ".,()".contains(next)).count();
    let digits = text.chars().count() as f32 - narrow as f32 / 2.0;
    // Four digits fit a square at five sixths of their size.
    let inline = digits * DIGIT_WIDTH * SIZE / 1.2;
    (Fraction::of(text).map_or(inline, |fraction| fraction.width() - PADDING / 2.0) + PADDING).max(1.0)
}

/// The shapes of a number in the middle of a square of that `width`.
pub(super) fn number(text: &str, (x, y): (f32, f32), width: f32, color: Color) -> Vec<Shape> {
    let set = |text: &str, x: f32, y: f32, size: f32, bold: bool| Shape::Text {
        x,
        y,
        size,
        max_width: width - PADDING,
        text: text.to_owned(),
        color,
        bold,
    };
    let bold = color == Color::ANSWER;
    let Some(fraction) = Fraction::of(text) else { return vec![set(text, x, y, SIZE, bold)] };
    let middle = if fraction.is_negative { x + MINUS_WIDTH / 2.0 } else { x };
    let half = fraction.bar_width() / 2.0;
    let stroke = Stroke { color, width: 0.028 };
    let mut shapes = vec![
        set(fraction.numerator, middle, y - RISE, FRACTION_SIZE, bold),
        Shape::Line { from: (middle - half, y), to: (middle + half, y), stroke },
        set(fraction.denominator, middle, y + RISE, FRACTION_SIZE, bold),
    ];
    if fraction.is_negative {
        shapes.push(set("−", middle - half - MINUS_WIDTH / 2.0 - 0.015, y, FRACTION_SIZE, bold));
    }
    if fraction.has_brackets {
        let distance = (fraction.width() - BRACKET_WIDTH) / 2.0;
        // A bracket's middle lies lower than a digit's.
        let y = y - 0.06;
        shapes.extend([
            set("(", x - distance, y, BRACKET_SIZE, false),
            set(")", x + distance, y, BRACKET_SIZE, false),
        ]);
    }
    shapes
}
