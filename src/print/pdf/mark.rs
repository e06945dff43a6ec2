//! Tells a PDF that packgen wrote from any other, so that only the former is replaced without asking.
//!
//! A book may carry no metadata, so the mark is a comment. It stands before the three lines with which
//! every PDF ends:
//!
//! ```text
//! %packgen
//! startxref
//! 86110
//! %%EOF
//! ```
//!
//! A program that edits the file either drops comments or appends a new ending. So a copy with a
//! teacher's notes in it does not count as packgen's.

use memchr::memmem;

use crate::build::{ExistingFile, OutputKind};

/// The kind of file of a [`Printout`](crate::print::Printout). Pass it to
/// [`Guard::create`](crate::build::Guard::create) to find out before the work whether a path may be written.
pub const PDF: OutputKind = OutputKind::new("PDF", is_own).with_ending("pdf");

const MARK: &[u8] = b"\n%packgen";
const ENDING: &[u8] = b"\nstartxref\n";

/// Nothing refers to a position after the trailer, so the mark can be inserted there.
pub(super) fn add(mut pdf: Vec<u8>) -> Vec<u8> {
    if let Some(at) = memmem::rfind(&pdf, ENDING) {
        pdf.splice(at..at, MARK.iter().copied());
    }
    pdf
}

fn is_own(file: &ExistingFile) -> bool {
    let Some(at) = memmem::rfind(file.end(), ENDING) else { return false };
    let (before, ending) = file.end().split_at(at);
    let is_last = ending[ENDING.len()..]
        .strip_suffix(b"\n%%EOF")
        .is_some_and(|offset| offset.iter().all(u8::is_ascii_digit));
    file.starts_with("%PDF-") && is_last && (before.ends_with(MARK) || is_unmarked_own(file, before))
}

/// packgen 0.1.0 wrote no mark. Its sheets name their creator, and its books start with fixed bytes. In both,
/// the trailer has only these entries, while a program that appends changes adds more.
fn is_unmarked_own(file: &ExistingFile, before_ending: &[u8]) -> bool {
    const BOOK_START: &[u8] =
        b"%PDF-1.7\n%\x80\x80\x80\x80\n\n1 0 obj\n<<\n  /Type /Catalog\n  /Pages 2 0 R\n  \
                                /PageLayout /TwoColumnRight\n  /Lang (";
    const SHEETS_START: &[u8] = b"%PDF-1.7\n%\x80\x80\x80\x80\n\n3 0 obj\n<<\n  /Title ";
    let is_book = file.starts_with(BOOK_START) && before_ending.ends_with(b"\n  /Root 1 0 R\n>>");
    let is_sheets = file.starts_with(SHEETS_START)
        && file.contains("\n  /Creator (packgen)\n")
        && before_ending.ends_with(b"\n  /Root 1 0 R\n  /Info 3 0 R\n>>");
    // An appended change leaves the first ending in place, and refers to it.
    (is_book || is_sheets) && memmem::find(before_ending, b"/Prev").is_none()
}
