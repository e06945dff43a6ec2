//! The last line of a TOML file that people are meant to edit. Its hash tells an untouched file from theirs, even in
//! a copy or a checkout.

use crate::base::rng::hash64;
use crate::build::ExistingFile;

const START: &str = "# Once this file is edited, packgen replaces it only with --force. Check: ";

fn last_line(text: &[u8]) -> String {
    format!("{START}{:08x}\n", hash64(text) as u32)
}

/// Adds the line to a text that ends with a line break.
pub(super) fn add(mut text: String) -> String {
    text.push('\n');
    let line = last_line(text.as_bytes());
    text + &line
}

pub(super) fn is_unedited(file: &ExistingFile) -> bool {
    let text = file.start();
    memchr::memmem::rfind(text, START.as_bytes())
        .is_some_and(|at| text[at..] == *last_line(&text[..at]).as_bytes())
}
