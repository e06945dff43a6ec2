//! How much room text takes in an SVG picture.
//!
//! The viewer chooses the font, so this can only be an estimate. The only texts of a drawing that can
//! outgrow their room are long numbers, so every letter counts as wide as a digit.

/// How far below the middle of a digit its baseline lies, as a share of the font size.
pub(crate) const BASELINE_DROP: f32 = 0.35;

/// In thousandths of the font size. It is the same in Helvetica, Arial and Liberation Sans, regular or bold.
const DIGIT_WIDTH: f32 = 556.0;

/// `size`, or less if the text would be wider than `max_width`.
pub(crate) fn fitted_size(text: &str, size: f32, max_width: f32) -> f32 {
    let wanted = text.chars().count() as f32 * DIGIT_WIDTH * size / 1000.0;
    if wanted > max_width { size * max_width / wanted } else { size }
}
