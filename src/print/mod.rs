//! Worksheets and books as PDF. They know of a family only what it draws and says.
//!
//! Levels become [`puzzle`]s, [`worksheet`] or [`book`] lays these out as [`page`]s, and [`pdf`]
//! writes the pages. All lengths are millimetres, from the top left corner of the paper.

mod book;
mod chapters;
mod equal;
mod font;
mod grid;
mod job;
mod kdp;
mod page;
mod paper;
mod pdf;
mod puzzle;
mod warning;
mod words;
mod worksheet;

#[cfg(test)]
mod tests;

pub(crate) use book::{Book, book};
pub(crate) use chapters::{Chapters, Parts};
pub(crate) use equal::Equal;
pub(crate) use font::{Font, Fonts, read_font_file};
pub(crate) use grid::MAX_PER_PAGE;
pub(crate) use job::{Job, Printout, Section};
pub(crate) use kdp::Breach;
pub(crate) use paper::{Length, Paper};
pub(crate) use warning::Warning;
pub(crate) use words::Words;
pub(crate) use worksheet::worksheets;
