//! Naming levels, and writing and reading them.

use super::{Family, Flaw};
use crate::base::score::Score;

pub(crate) trait Store: Family {
    /// The lowest version of the pack format whose loaders read this profile's levels rightly.
    fn format_version(&self) -> u32 {
        1
    }

    /// Appends bytes that are equal exactly for levels that count as duplicates. Ids are their hash
    /// and players' saved progress depends on ids, so this never changes.
    fn write_canonical(&self, level: &Self::Level, scratch: &mut Self::Scratch, out: &mut Vec<u8>);

    /// A hash that levels share if they are one puzzle in disguise, where that is wider than the id.
    /// No pack stores it.
    fn class(&self, _level: &Self::Level, _scratch: &mut Self::Scratch) -> Option<u64> {
        None
    }

    /// Appends the family's members of a compact record, as `"a":1,"b":2` without braces.
    fn write_record(&self, level: &Self::Level, rating: &Self::Rating, out: &mut Vec<u8>);

    /// Reads a whole record line, ignoring members that it does not know. No other method may panic
    /// on a level that this accepts, even if the level breaks the rules.
    fn read_record(&self, line: &[u8], level: &mut Self::Level) -> Result<(), Flaw>;

    /// Appends the family's members of the full level, as a JSON object.
    fn export(&self, level: &Self::Level, context: &ExportContext, out: &mut Vec<u8>) -> Result<(), Flaw>;

    /// The level in one of the listing's line formats, or why it has no such form.
    fn export_line(&self, format: &str, _level: &Self::Level, _score: Score) -> Result<String, Flaw> {
        Err(Flaw::broken(format_args!("{} levels have no `{format}` form", Self::LISTING.name)))
    }
}

/// What an exported level says beyond its own content.
#[derive(Debug, Clone, Copy)]
pub(crate) struct ExportContext<'a> {
    /// The hash in the level's id.
    pub level_hash: u64,
    pub profile_id: &'a str,
    pub display_name: &'a str,
}
