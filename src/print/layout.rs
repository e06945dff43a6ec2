//! The options that worksheets and books have in common.

use std::path::PathBuf;

use super::font::{Font, Fonts};
use super::paper::{Length, POINT, Paper};
use super::words::{Wording, Words};
use crate::base::error::{Error, Result};
use crate::base::language::Language;
use crate::puzzle::drawing::Support;

const LEAST_POINTS: f32 = 7.0;
const LARGE_PRINT_POINTS: f32 = 16.0;

/// The paper, the type and the words of the pages.
///
/// By default a page is A4, is in German, and holds one puzzle. An answer key follows the puzzles.
#[derive(Debug, Clone)]
#[must_use]
pub struct Layout {
    pub(super) paper: Paper,
    margin: Option<Length>,
    pub(super) gutter: Option<Length>,
    pub(super) per_page: usize,
    pub(super) answer_key: bool,
    pub(super) answers_per_page: Option<usize>,
    pub(super) language: Language,
    pub(super) title: Option<String>,
    pub(super) instruction: Option<String>,
    pub(super) large_print: bool,
    pub(super) squares: Option<bool>,
    pub(super) examples: bool,
    words: Words,
    font: Option<Font>,
    bold_font: Option<Font>,
}

impl Default for Layout {
    fn default() -> Self {
        Self {
            paper: Paper::A4,
            margin: None,
            gutter: None,
            per_page: 1,
            answer_key: true,
            answers_per_page: None,
            language: Language::default(),
            title: None,
            instruction: None,
            large_print: false,
            squares: None,
            examples: true,
            words: Words::new(),
            font: None,
            bold_font: None,
        }
    }
}

impl Layout {
    /// The most puzzles or answers that a page can hold.
    pub const MAX_PER_PAGE: usize = 12;

    /// The default layout.
    pub fn new() -> Self {
        Self::default()
    }

    /// The size of a page after trimming.
    pub fn paper(self, paper: Paper) -> Self {
        Self { paper, ..self }
    }

    /// The margin. The default is 15 mm on A4, and less on small paper.
    pub fn margin(self, margin: Length) -> Self {
        Self { margin: Some(margin), ..self }
    }

    /// The margin on the bound side: the inner one in a book, and the left one on a sheet. In a book,
    /// the default grows with the number of pages.
    pub fn gutter(self, gutter: Length) -> Self {
        Self { gutter: Some(gutter), ..self }
    }

    /// The number of puzzles on a page, from 1 to [`MAX_PER_PAGE`](Self::MAX_PER_PAGE).
    pub fn per_page(self, per_page: usize) -> Self {
        Self { per_page, ..self }
    }

    /// Whether the answers follow the puzzles.
    pub fn answer_key(self, answer_key: bool) -> Self {
        Self { answer_key, ..self }
    }

    /// The number of answers on a page, from 1 to [`MAX_PER_PAGE`](Self::MAX_PER_PAGE). The default is
    /// as many as stay easy to read.
    pub fn answers_per_page(self, count: usize) -> Self {
        Self { answers_per_page: Some(count), ..self }
    }

    /// The language of the words and of the signs.
    pub fn language(self, language: Language) -> Self {
        Self { language, ..self }
    }

    /// The heading of every sheet, or the title of a book. The default comes from the levels' profiles.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: Some(title.into()), ..self }
    }

    /// The text that says what to do, in place of the family's own.
    pub fn instruction(self, instruction: impl Into<String>) -> Self {
        Self { instruction: Some(instruction.into()), ..self }
    }

    /// Sets all words and answers in at least 16 pt, and warns of puzzles that have smaller type.
    pub fn large_print(self, large_print: bool) -> Self {
        Self { large_print, ..self }
    }

    /// Whether a worksheet has squared space to calculate in. By default, a number above 10,000 asks for it.
    pub fn squares(self, squares: bool) -> Self {
        Self { squares: Some(squares), ..self }
    }

    /// Whether each chapter of a book has a solved example and any table of sums, and a sheet for the first weeks of
    /// school has a worked example in place of its task. They have by default.
    pub fn examples(self, examples: bool) -> Self {
        Self { examples, ..self }
    }

    /// Replacements for fixed words, headings and grades.
    pub fn words(self, words: Words) -> Self {
        Self { words, ..self }
    }

    /// A font in place of Noto Sans. Without a `bold` style, bold text is the regular one, thickened.
    pub fn font(self, regular: Font, bold: Option<Font>) -> Self {
        Self { font: Some(regular), bold_font: bold, ..self }
    }

    /// The least size of any type.
    pub(super) fn least_type(&self) -> f32 {
        POINT * if self.large_print { LARGE_PRINT_POINTS } else { LEAST_POINTS }
    }

    pub(super) fn margin_or_default(&self) -> f32 {
        self.margin.map_or_else(|| self.paper.default_margin(), Length::millimetres)
    }

    /// The files that the fonts and words were read from.
    pub(super) fn files(&self) -> impl Iterator<Item = PathBuf> {
        let fonts = self.font.iter().chain(&self.bold_font).filter_map(|font| font.path.clone());
        fonts.chain(self.words.files.iter().cloned())
    }
}

/// A checked [`Layout`] with its fonts and words ready for use. It serves for one PDF.
pub(super) struct Setup<'a> {
    pub layout: &'a Layout,
    /// Each level is printed once with each of these.
    pub supports: &'a [Support],
    /// The seed that the answer key shows.
    pub seed: Option<&'a str>,
    pub fonts: Fonts<'a>,
    pub words: Wording<'a>,
}

impl<'a> Setup<'a> {
    pub(super) fn new(layout: &'a Layout, supports: &'a [Support], seed: Option<&'a str>) -> Result<Self> {
        let is_possible = |count| (1..=Layout::MAX_PER_PAGE).contains(&count);
        if !is_possible(layout.per_page) || !layout.answers_per_page.is_none_or(is_possible) {
            return Err(Error::input(format!(
                "a page holds from 1 to {} puzzles or answers",
                Layout::MAX_PER_PAGE
            )));
        }
        if supports.is_empty() {
            return Err(Error::input("at least one kind of support is needed"));
        }
        for (at, support) in supports.iter().enumerate() {
            if supports[..at].contains(support) {
                return Err(Error::input(format!("the support `{}` is named twice", support.name())));
            }
        }
        let fonts = match &layout.font {
            Some(regular) => Fonts::new(regular, layout.bold_font.as_ref())?,
            None => Fonts::built_in()?,
        };
        Ok(Self { layout, supports, seed, fonts, words: Wording::new(layout.language, &layout.words) })
    }
}
