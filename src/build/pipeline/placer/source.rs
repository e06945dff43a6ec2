//! The parts that offer levels to slots, and the message for slots that none of them could fill.

use super::slots::{OpenSlots, Slot};
use crate::base::error::Error;
use crate::build::pipeline::difficulty::DifficultyMeasure;
use crate::build::pipeline::replay::Candidates;
use crate::families::Proof;
use crate::generate::{ALIKE, SeenRange, explain};
use crate::pack::stats::Tally;

/// One part's candidates, and what has become of them so far.
pub(in crate::build::pipeline) struct LevelSource<'a> {
    pub(super) candidates: Candidates<'a>,
    /// The position of the draft's segment that its levels join.
    pub segment: usize,
    pub tally: Tally,
    /// The difficulties of its levels, whether placed or not.
    pub(super) seen: SeenRange,
    /// Its levels that are placed though they are excluded, with their numbers.
    pub(super) placed_but_excluded: Vec<(u64, Proof)>,
}

impl<'a> LevelSource<'a> {
    pub(in crate::build::pipeline) fn new(candidates: Candidates<'a>, segment: usize) -> Self {
        Self {
            candidates,
            segment,
            tally: Tally::default(),
            seen: SeenRange::default(),
            placed_but_excluded: Vec::new(),
        }
    }

    /// Whether it was tried, and not one of its candidates was a level.
    pub(super) fn gave_no_level(&self) -> bool {
        self.tally.counts.candidates > 0 && self.seen.bounds.is_none()
    }

    fn summary(&self) -> String {
        let profile = &self.candidates.part.profile;
        let candidates = self.tally.counts.candidates;
        match self.seen.bounds {
            Some((low, high)) => {
                format!("{} ranged from {low} to {high} in {candidates} candidates", profile.id())
            }
            None => {
                let reasons = explain(profile, &self.tally.counts, None);
                format!("{} gave no level in {candidates} candidates{reasons}", profile.id())
            }
        }
    }
}

/// Names the open slot that lies farthest from all levels that were seen, since it shows best what to change.
pub(super) fn unfilled_slots(open: &OpenSlots, sources: &[LevelSource], measure: DifficultyMeasure) -> Error {
    let distance = |at: usize| {
        let target = open.all[at].target;
        let ranges = sources.iter().filter_map(|source| source.seen.bounds);
        ranges.map(|(low, high)| (low.as_f64() - target).max(target - high.as_f64())).fold(f64::MAX, f64::min)
    };
    let worst = open.positions().max_by(|&a, &b| distance(a).total_cmp(&distance(b))).unwrap_or_default();
    let Slot { number, target, tolerance, apart, .. } = open.all[worst];
    let cause = match open.last_refusals.get(&worst) {
        None => "that is out of reach".to_owned(),
        Some(&ALIKE) => format!("those that do repeat an outline within {apart} levels, so lower `apart`"),
        Some(_) => "the profile has too few such levels".to_owned(),
    };
    let scale = measure.scale(&sources[0].candidates.part.profile);
    let mut message = format!(
        "no level fits slot {number}, which asks for {target:.2} ± {tolerance:.2} in {scale}: {cause}"
    );
    if open.len() > 1 {
        message += &format!("; {} of {} slots are open", open.len(), open.all.len());
    }
    for source in sources {
        message += &format!("\n  {}", source.summary());
    }
    Error::exhausted(message)
}
