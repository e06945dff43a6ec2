//! Fonts: reading and checking their files, and measuring text in them.

mod file;
mod shaper;

use std::sync::LazyLock;

pub use self::file::Font;
use self::shaper::Shaper;
use crate::base::error::{Error, Result};
use crate::puzzle::drawing::{Drawing, Shape};

/// Noto Sans, regular and bold. Its digits suit children who learn to read: the 1 has an upstroke and no foot.
static BUILT_IN: LazyLock<[Result<Font>; 2]> = LazyLock::new(|| {
    [notosans::REGULAR_TTF, notosans::BOLD_TTF].map(|bytes| Font::from_bytes(bytes, "Noto Sans"))
});

/// The regular and the bold style of the pages.
pub(super) struct Fonts<'a> {
    pub regular: Shaper<'a>,
    /// Without it, the regular font is thickened.
    pub bold: Option<Shaper<'a>>,
}

impl<'a> Fonts<'a> {
    pub(super) fn new(regular: &'a Font, bold: Option<&'a Font>) -> Result<Self> {
        Ok(Self { regular: Shaper::new(regular)?, bold: bold.map(Shaper::new).transpose()? })
    }

    pub(super) fn built_in() -> Result<Self> {
        let [regular, bold] = BUILT_IN.each_ref().map(|font| font.as_ref().map_err(Error::clone));
        Self::new(regular?, Some(bold?))
    }

    pub(super) fn get(&self, bold: bool) -> &Shaper<'a> {
        match &self.bold {
            Some(font) if bold => font,
            _ => &self.regular,
        }
    }

    pub(super) fn width(&self, text: &str, size: f32, bold: bool) -> f32 {
        self.get(bold).shape(text).width * size
    }

    /// `size`, or less if the text would be wider than `max_width`.
    pub(super) fn fitted_size(&self, text: &str, size: f32, bold: bool, max_width: f32) -> f32 {
        let wanted = self.width(text, size, bold);
        if wanted > max_width { size * max_width / wanted } else { size }
    }

    /// The size at which the smallest text of a drawing is printed.
    pub(super) fn smallest_type(&self, drawing: &Drawing) -> f32 {
        let sizes = drawing.shapes.iter().filter_map(|shape| match *shape {
            Shape::Text { size, max_width, ref text, bold, .. } => {
                Some(self.fitted_size(text, size, bold, max_width))
            }
            _ => None,
        });
        sizes.fold(f32::INFINITY, f32::min)
    }

    /// Breaks the text into lines of at most `max_width`: at its line ends, at spaces, and within a
    /// word only if that is longer than a line.
    pub(super) fn wrap(&self, text: &str, size: f32, bold: bool, max_width: f32) -> Vec<String> {
        let mut lines = Vec::new();
        for paragraph in text.lines() {
            let mut line = String::new();
            for word in paragraph.split_ascii_whitespace() {
                if !line.is_empty() {
                    let longer = format!("{line} {word}");
                    if self.width(&longer, size, bold) <= max_width {
                        line = longer;
                        continue;
                    }
                    lines.push(line);
                }
                let mut pieces = self.get(bold).break_word(word, max_width / size);
                line = pieces.pop().unwrap_or_default();
                lines.append(&mut pieces);
            }
            lines.push(line);
        }
        lines
    }
}
