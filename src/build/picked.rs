//! Writes levels that the caller has picked.

use std::path::Path;

use super::store::{Guard, Manifest, PackFiles};
use crate::base::error::{Error, Result};
use crate::base::parallel::Jobs;
use crate::families::Proof;
use crate::families::adopter::IMPORTED_SEED;
use crate::generate::Admission;
use crate::pack::level::Level;
use crate::pack::level::head::RecordHead;
use crate::pack::stats::Tally;
use crate::pack::{Header, Segment};

/// What such a pack states in place of the seed of a run.
const SEED: &str = "picked";
/// The most profiles in one such pack.
const MAX_PROFILES: usize = 1000;

/// Writes levels of one family as a pack, in this order, with its manifest and statistics beside it.
///
/// Each is proven again, and keeps its id, seed and profile. It gets a new number, and loses the date and the tags
/// that it had in another pack.
///
/// ```
/// let pack = packgen::Pack::open("packs/samples/sudoku.jsonl.zst")?;
/// let folder = tempfile::tempdir()?;
/// let path = folder.path().join("best.jsonl.zst");
/// packgen::build::write_levels(&path, &[pack.level(3)?, pack.level(1)?], &packgen::build::Guard::new())?;
/// assert_eq!(packgen::Pack::open(&path)?.level(1)?.seed(), pack.level(3)?.seed());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If there is no level, one is broken or stands twice, the families differ, or the guard refuses a file.
pub fn write_levels(path: impl AsRef<Path>, levels: &[Level], guard: &Guard) -> Result<Manifest> {
    if levels.is_empty() {
        return Err(Error::input("a pack needs at least one level"));
    }
    let mut segments = Vec::new();
    let mut tallies = Vec::new();
    let mut positions = Vec::new();
    let mut admission = Admission::new(&[]);
    for (number, level) in (1..).zip(levels) {
        let proof = level.named(level.parsed().and_then(|parsed| parsed.prove()))?;
        if admission.refusal(&proof).is_some() {
            return Err(Error::input(format!("level {number} ({}) repeats an earlier one", proof.id)));
        }
        let position = add_to_segment(&mut segments, level, number)?;
        tallies.resize_with(segments.len(), Tally::default);
        // A level of an earlier scoring revision keeps its score.
        admission.admit(&Proof { score: level.score(), ..proof }, &mut tallies[position]);
        positions.push(position);
    }
    let mut files =
        PackFiles::create(path.as_ref(), Header::new(segments, None)?, None, Jobs::default(), guard)?;
    for (level, position) in levels.iter().zip(positions) {
        files.push(position, RecordHead::default(), &level.as_record().body())?;
    }
    files.seal(tallies.into_iter().map(Tally::stats).collect())?.commit()
}

/// Adds a level to the segment of its profile and revisions, and returns that segment's position.
fn add_to_segment(segments: &mut Vec<Segment>, level: &Level, number: u64) -> Result<usize> {
    let imported = level.seed() == IMPORTED_SEED;
    let is_its_own = |segment: &Segment| {
        (&segment.profile, segment.revisions(), segment.imported)
            == (level.profile(), level.own_revisions(), imported)
    };
    if let Some(position) = segments.iter().position(is_its_own) {
        segments[position].add(number, number, 1);
        return Ok(position);
    } else if segments.len() == MAX_PROFILES {
        return Err(Error::input(format!("the levels have more than {MAX_PROFILES} different profiles")));
    }
    let mut segment = if imported {
        Segment::imported(level.profile(), number)
    } else {
        Segment::new(level.profile(), SEED, number, number)
    };
    [segment.generator_revision, segment.scoring_revision] = level.own_revisions();
    segment.picked = !imported;
    segments.push(segment);
    Ok(segments.len() - 1)
}
