//! What the user should know before printing.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use serde::Serialize;

use crate::puzzle::drawing::Support;

/// Something to consider before printing. The PDF is complete all the same.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Warning {
    /// Some cells are tight for handwriting.
    #[non_exhaustive]
    SmallCells {
        /// The width of the smallest of them.
        millimetres: f32,
    },
    /// Some type is below 7 pt on a worksheet, or below 16 pt in large print.
    #[non_exhaustive]
    SmallType {
        /// The size of the smallest type.
        points: f32,
        /// The size that it should have.
        least_points: f32,
        /// Whether it is in an answer, and not in a puzzle.
        is_answer: bool,
    },
    /// A chapter of a book has no solved example, since its profile gave no level that is not in the book.
    #[non_exhaustive]
    NoExample {
        /// The title of the chapter.
        chapter: String,
    },
    /// Some puzzles cannot have the support that was asked for, and are printed with the normal one.
    #[non_exhaustive]
    Unsupported {
        /// The support that was asked for.
        support: Support,
        /// Why it is impossible, in English words that complete "since".
        reason: &'static str,
        /// The numbers of the puzzles, as printed.
        numbers: Vec<u64>,
    },
    /// A replacement matches no wording, so it is probably mistyped.
    #[non_exhaustive]
    UnusedWord {
        /// The wording that was to be replaced.
        old: String,
        /// Its replacement.
        new: String,
        /// The file and the line, from 1, if the replacement was read from a file.
        place: Option<(PathBuf, u64)>,
        /// A similar wording that does exist.
        nearest: Option<String>,
    },
    /// The book breaks a rule of Amazon KDP.
    Kdp(KdpViolation),
}

/// A rule of Amazon KDP for paperbacks in black ink without bleed that a book breaks.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "rule", rename_all = "snake_case", rename_all_fields = "camelCase")]
#[non_exhaustive]
pub enum KdpViolation {
    /// The paper is not between 4×6 and 8.5×11.69 inches.
    TrimSize,
    /// The book is too thin or too thick.
    #[non_exhaustive]
    PageCount {
        /// The number of its pages.
        pages: usize,
        /// What is allowed for its size and colour of paper.
        allowed: RangeInclusive<usize>,
    },
    /// The gutter is too narrow for a book of this thickness.
    #[non_exhaustive]
    Gutter {
        /// The number of its pages.
        pages: usize,
        /// The narrowest gutter that is allowed.
        least_inches: f32,
    },
    /// The other margins are too narrow.
    #[non_exhaustive]
    Margin {
        /// The narrowest margin that is allowed.
        least_inches: f32,
    },
    /// Some type is too small. This is reported once for the answers and once for all other pages.
    #[non_exhaustive]
    SmallType {
        /// The size of the smallest type.
        points: f32,
        /// The smallest size that is allowed.
        least_points: f32,
        /// The page that has it, from 1.
        page: usize,
        /// Whether that page is part of the answers.
        is_answer: bool,
    },
}
