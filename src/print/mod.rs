//! Worksheets and books as PDF. They know of a family only what it draws and says.

mod pdf;
mod worksheet;

pub(crate) use worksheet::{PerPage, SheetOptions, Worksheets};
