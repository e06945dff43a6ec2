//! A comparison of two packs or two releases in words, for a terminal or for a pull request.

mod markdown;
mod sentences;
mod text;

use crate::build::{LevelCounts, PackDiff, ReleaseDiff};

/// Puts a [`PackDiff`] or a [`ReleaseDiff`] into words.
///
/// ```
/// use packgen::analysis::DiffSummary;
/// use packgen::build::{Release, ReleaseDiff};
///
/// let release = Release::open("packs/samples")?;
/// let diff = ReleaseDiff::between(&release, &release)?;
/// assert!(DiffSummary::of_release(&diff).to_markdown().contains("No level changes"));
/// # Ok::<(), packgen::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct DiffSummary<'a> {
    packs: Vec<(&'a str, &'a PackDiff)>,
    /// The sums over a release. A single pack has none.
    total: Option<LevelCounts>,
}

impl<'a> DiffSummary<'a> {
    /// The summary of one pack, which it calls `name`.
    pub fn of_pack(name: &'a str, diff: &'a PackDiff) -> Self {
        Self { packs: vec![(name, diff)], total: None }
    }

    /// The summary of a whole release.
    pub fn of_release(diff: &'a ReleaseDiff) -> Self {
        let packs = diff.packs.iter().map(|pack| (pack.name.as_str(), &pack.diff)).collect();
        Self { packs, total: Some(diff.counts) }
    }

    /// Plain text with a paragraph for each pack. It lists only the first few changed levels of each kind.
    pub fn to_text(&self) -> String {
        text::of(&self.packs, self.total)
    }

    /// Markdown for a pull request's comment or a job's summary, of at most 30,000 bytes.
    ///
    /// It starts with a sentence on each changed pack, the largest change in difficulty first.
    pub fn to_markdown(&self) -> String {
        markdown::of(&self.packs)
    }
}
