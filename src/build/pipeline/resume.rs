//! Lets a run skip the candidates that an extended or excluded pack has used up.
//!
//! A pack of a million levels is extended by ten on the same seed. Starting at candidate 0, the run would make the
//! million again, only to reject each as excluded. The pack's statistics say how many candidates it has seen and
//! what became of them. So the run starts behind them, with the counts that it would have had at that point.

use super::plan::Plan;
use crate::generate::{DUPLICATE, EXCLUDED, Part, rejection_meaning};
use crate::pack::stats::Counts;
use crate::pack::{Pack, Segment};

/// The first candidates of `part` that need not be made, counted as its run would count them.
pub(super) fn skippable(plan: &Plan, part: &Part) -> Counts {
    plan.packs().map(|pack| used_up_by(pack, part)).max_by_key(|counts| counts.candidates).unwrap_or_default()
}

fn used_up_by(pack: &Pack, part: &Part) -> Counts {
    let mut used_up = Counts::default();
    if pack.header.shard.is_some() {
        return used_up;
    }
    for (segment, stats) in pack.header.segments.iter().zip(&pack.closing.segments) {
        let counts = &stats.counts;
        // A level that this segment rejected as excluded may be free today. That is ruled out if the excluded
        // levels are exactly those of the pack's earlier segments on this seed.
        let left_no_level_free = || counts.rejected_as(EXCLUDED) == used_up.rejected_as(EXCLUDED);
        if is_same_run(segment, counts, part)
            && left_no_level_free()
            && counts.candidates > used_up.candidates
        {
            used_up = as_a_later_run_counts(counts);
        }
    }
    used_up
}

/// Whether the segment took the first free levels of the very candidates that `part` would make.
fn is_same_run(segment: &Segment, counts: &Counts, part: &Part) -> bool {
    let kind = part.profile.kind();
    segment.seed == part.seed
        && segment.band == part.band
        && segment.profile == part.profile
        && !segment.imported
        && !segment.picked
        && segment.revisions() == [kind.generator_revision, kind.scoring_revision]
        && counts.rejected.keys().all(|reason| rejection_meaning(kind, reason).is_some())
}

/// For a later run, the levels of a finished run and their duplicates are excluded.
fn as_a_later_run_counts(counts: &Counts) -> Counts {
    let mut later = Counts { count: 0, ..counts.clone() };
    let duplicates = later.rejected.remove(DUPLICATE.name).unwrap_or(0);
    later.reject(EXCLUDED.name, counts.count + duplicates);
    later
}
