//! Worksheets and books as PDF.
//!
//! Put the levels into a [`Content`], and make [`Worksheets`] or a [`Book`] of it. A [`Layout`] holds the
//! options that both share. [`ClassSet`] chooses levels of equal difficulty, one for each child.
//!
//! ```
//! use packgen::print::{Content, Layout, Worksheets};
//! use packgen::{Language, Profile};
//!
//! let levels = Profile::load("klasse_1")?.generate("week 12", 2)?;
//! let layout = Layout::new().language(Language::English).paper("letter".parse()?);
//! let printout = Worksheets::new(Content::from_levels(levels)).layout(layout).run()?;
//! assert_eq!(printout.pages, 3);
//! assert!(printout.pdf().starts_with(b"%PDF"));
//! # Ok::<(), packgen::Error>(())
//! ```

// This module knows of a family only what it draws and says. Each level becomes a `puzzle`. `worksheet` or
// `book` places the puzzles on `page`s, which are drawings, and `pdf` writes those. All lengths are
// millimetres, measured from the top left corner of the paper.

mod book;
mod class_set;
mod content;
mod font;
mod layout;
mod page;
mod paper;
mod pdf;
mod printout;
mod puzzle;
mod selection;
mod slots;
mod warning;
mod words;
mod worksheet;

#[cfg(test)]
mod tests;

pub use self::book::{Book, Chapters, PaperColor};
pub use self::class_set::{ClassSet, Day, EqualLevels, SharedMetric};
pub use self::content::Content;
pub use self::font::Font;
pub use self::layout::Layout;
pub use self::paper::{Length, Paper};
pub use self::pdf::PDF;
pub use self::printout::{Printout, Section, SectionKind};
pub use self::selection::Selection;
pub use self::warning::{KdpViolation, Warning};
pub use self::words::Words;
pub use self::worksheet::Worksheets;
