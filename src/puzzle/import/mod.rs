//! Reading levels that other programs or people made.

mod json_levels;
pub(crate) mod json_tokens;
#[cfg(test)]
mod tests;

use std::io::Read;
use std::sync::Arc;

pub(crate) use self::json_levels::json_levels;
use super::{Family, Flaw};
use crate::base::error::Result;
use crate::base::text::Lines;

/// The lines of a file that is imported.
pub(crate) type ImportLines = Lines<Box<dyn Read>>;
/// The levels of a file. An error is a fault of the whole file, and ends the import.
pub(crate) type LevelTexts = Box<dyn Iterator<Item = Result<LevelText>>>;

pub(crate) trait Import: Family {
    /// Cuts a file into its levels as it streams by. This runs on the one thread that reads, so the
    /// slow work belongs in [`adopt`](Self::adopt). For JSON, call [`json_levels()`].
    fn split(source: ImportLines) -> LevelTexts;

    /// Reads one level of [`split`](Self::split), and finds its solution if that is missing.
    ///
    /// It also returns parameters under which the level is valid. They demand none of the style that
    /// generated levels have. They should be equal for as many levels as possible, because each
    /// distinct set becomes a segment of the pack. [`Make::check`](super::Make::check) judges the
    /// level next, under those parameters.
    fn adopt(text: &str, scratch: &mut Self::Scratch) -> Result<(Self::Params, Self::Level), Flaw>;
}

/// One level of a file that is imported, as text.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct LevelText {
    /// The line on which it starts, from 1.
    pub line: u64,
    /// Its text for [`Import::adopt`], or why it cannot be read while the levels after it can.
    pub text: Result<String, Flaw>,
    /// The header of the pack, if the text is one of that pack's compact records. Such a record
    /// leaves out what its profile says, such as a deal's layout or a crossword's signs.
    pub pack_header: Option<Arc<str>>,
}

impl LevelText {
    /// A level that is complete without a pack's header.
    pub(crate) fn new(line: u64, text: Result<String, Flaw>) -> Self {
        Self { line, text, pack_header: None }
    }
}
