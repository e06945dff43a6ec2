//! What worksheets and books have in common: their options, and their result.

use std::ops::RangeInclusive;

use super::font::Fonts;
use super::paper::{Length, Paper};
use super::warning::Warning;
use super::words::Words;
use crate::puzzle::drawing::Support;

pub(crate) struct Job<'a> {
    pub paper: Paper,
    pub margin: Option<Length>,
    /// The margin on the bound side.
    pub gutter: Option<Length>,
    pub fonts: Fonts<'a>,
    pub words: Words,
    /// The heading of every sheet, or the title of a book.
    pub title: Option<String>,
    pub instruction: Option<String>,
    /// Each level is printed in each of these ways.
    pub supports: Vec<Support>,
    pub per_page: usize,
    pub answer_key: bool,
    /// Without it, as many as stay easy to read.
    pub answers_per_page: Option<usize>,
    /// Counts the puzzles from 1, whatever their numbers in a pack.
    pub renumber: bool,
}

impl Job<'_> {
    pub(super) fn margin(&self) -> f32 {
        self.margin.map_or_else(|| self.paper.default_margin(), |Length(margin)| margin)
    }
}

pub(crate) struct Printout {
    pub pdf: Vec<u8>,
    pub pages: usize,
    /// Which pages hold what, counted from 1.
    pub sections: Vec<(Section, RangeInclusive<usize>)>,
    pub warnings: Vec<Warning>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Section {
    Puzzles(Support),
    Answers,
}
