//! Runs a part that takes its levels as they come.

use super::exclusions::Exclusions;
use super::plan::{Plan, RunOptions};
use super::replay::Candidates;
use super::resume::skippable;
use crate::base::error::Result;
use crate::families::Proof;
use crate::generate::{Selector, Verdict};
use crate::pack::stats::Tally;

/// Calls `take` with the proof and the body of each of the part's levels, and then adds them to the exclusions.
pub(super) fn select(
    plan: &Plan,
    candidates: Candidates,
    exclusions: &mut Exclusions,
    options: &RunOptions,
    mut take: impl FnMut(&Proof, &[u8]) -> Result<()>,
) -> Result<Tally> {
    let skipped = skippable(plan, candidates.part);
    let start = skipped.candidates;
    let excluded = exclusions.sets();
    let mut selector = Selector::new(candidates.part, &excluded, skipped, options.progress);
    let mut sink = |verdict: Verdict| match verdict {
        Verdict::Accepted { proof, body } => take(proof, body),
        Verdict::Rejected(_) => Ok(()),
    };
    candidates.feed(start, |batch| selector.offer(batch, &mut sink))?;
    let (tally, levels) = selector.finish();
    exclusions.add(levels);
    Ok(tally)
}
