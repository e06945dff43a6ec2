//! Naming levels, and writing and reading them.

use serde::Serialize;

use super::{Family, Flaw};

/// The three forms of a level: the canonical one behind its id, the compact record, and the full level.
pub(crate) trait Store: Family {
    /// The public type of the full level, such as `sudoku::Puzzle`.
    type Puzzle: Serialize + 'static;

    /// Appends bytes that are equal exactly for levels that count as duplicates. Ids are their hash
    /// and players' saved progress depends on ids, so this never changes.
    fn write_canonical(&self, level: &Self::Level, scratch: &mut Self::Scratch, out: &mut Vec<u8>);

    /// A hash that levels share if they are one puzzle in disguise, where that is wider than the id.
    /// No pack stores it.
    fn class(&self, _level: &Self::Level, _scratch: &mut Self::Scratch) -> Option<u64> {
        None
    }

    /// The family's members of a compact record, as a struct.
    fn record(&self, level: &Self::Level, rating: &Self::Rating) -> impl Serialize;

    /// Reads a whole record line, ignoring members that it does not know. No hook may panic on a
    /// level that this accepts, even if the level breaks the rules.
    fn read_record(&self, line: &[u8]) -> Result<Self::Level, Flaw>;

    /// The family's members of the full level.
    fn export(&self, level: &Self::Level, context: &ExportContext) -> Result<Self::Puzzle, Flaw>;
}

/// What an exported level says beyond its own content.
#[derive(Debug, Clone, Copy)]
pub(crate) struct ExportContext<'a> {
    /// The hash in the level's id.
    pub level_hash: u64,
    pub profile_id: &'a str,
    pub display_name: &'a str,
}
