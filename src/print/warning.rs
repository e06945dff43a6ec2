//! What the user should know before printing.

use super::kdp::Breach;
use crate::puzzle::drawing::Support;

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Warning {
    /// Cells of this width are tight for handwriting.
    SmallCells(f32),
    /// The puzzles with these numbers are printed with normal support in place of `support`.
    Unsupported {
        support: Support,
        reason: &'static str,
        numbers: Vec<u64>,
    },
    /// A replacement that matches no wording.
    UnusedWord {
        place: String,
        old: String,
        nearest: Option<String>,
    },
    Kdp(Breach),
}
