//! The parts that offer levels to slots, and the messages for slots and tables that come to nothing.

use std::collections::BTreeMap;

use super::slots::Slot;
use crate::base::error::{Error, Result};
use crate::build::pipeline::difficulty::DifficultyMeasure;
use crate::build::pipeline::plan::Role;
use crate::build::pipeline::replay::Candidates;
use crate::families::Proof;
use crate::generate::{ALIKE, SeenRange, explain};
use crate::pack::profile::Profile;
use crate::pack::stats::{Counts, Tally};
use crate::puzzle::Rejection;

/// Slots, and the sources that may fill them.
pub(in crate::build::pipeline) struct SlotGroup<'a> {
    /// By rising number.
    pub(super) slots: Vec<Slot>,
    pub sources: Vec<LevelSource<'a>>,
    /// If there are several sources, the position of the one that each slot was dealt to.
    pub(super) owners: Vec<Option<usize>>,
}

/// One part's candidates, and what has become of them so far.
pub(in crate::build::pipeline) struct LevelSource<'a> {
    pub(super) candidates: Candidates<'a>,
    /// The position of the draft's segment that its levels join.
    pub segment: usize,
    pub(super) role: Role,
    pub tally: Tally,
    /// The candidates that were looked at to learn what it can reach. They are offered again, and counted only then.
    pub(super) surveyed: Counts,
    /// The difficulties of its levels, whether placed or not.
    pub(super) seen: SeenRange,
    /// Its levels that are placed though they are excluded, with their numbers.
    pub(super) placed_but_excluded: Vec<(u64, Proof)>,
}

impl<'a> LevelSource<'a> {
    pub(in crate::build::pipeline) fn new(candidates: Candidates<'a>, segment: usize, role: Role) -> Self {
        Self {
            candidates,
            segment,
            role,
            tally: Tally::default(),
            surveyed: Counts::default(),
            seen: SeenRange::default(),
            placed_but_excluded: Vec::new(),
        }
    }

    pub(in crate::build::pipeline) fn profile(&self) -> &'a Profile {
        &self.candidates.part.profile
    }

    /// How many candidates it gets before it is given up.
    pub(super) fn window(&self) -> u64 {
        self.profile().info().patience()
    }

    pub(super) fn may_fill(&self, slot: &Slot) -> bool {
        self.role.levels.contains(&slot.number)
    }

    /// How far the slot's target lies outside the difficulties that were seen. It is 0 if it lies among them.
    pub(super) fn distance_to(&self, slot: &Slot) -> f64 {
        let Some((low, high)) = self.seen.bounds else { return f64::MAX };
        (low.as_f64() - slot.target).max(slot.target - high.as_f64()).max(0.0)
    }

    /// Fails if it is a table of a mix. Call it for a source that has filled no slot.
    pub(in crate::build::pipeline) fn check_may_be_idle(&self) -> Result<()> {
        let Some(place) = &self.role.place else { return Ok(()) };
        let cause = format!(
            "this table of `mix` fills no slot; bring the curve into its range, give it other `levels`, \
             or leave it out\n  {}",
            self.summary()
        );
        Err(Error::exhausted(cause).at(place))
    }

    /// What its candidates came to.
    pub(super) fn summary(&self) -> String {
        let id = self.profile().id();
        let is_mostly_surveyed = self.surveyed.candidates > self.tally.counts.candidates;
        let counts = if is_mostly_surveyed { &self.surveyed } else { &self.tally.counts };
        let candidates = counts.candidates;
        let found = match self.seen.bounds {
            Some((low, high)) => format!("{id} ranged from {low} to {high} in {candidates} candidates"),
            None => format!("{id} gave no level in {candidates} candidates{}", self.explanation(counts)),
        };
        match &self.role.place {
            Some(place) => format!("{place}: {found}"),
            None => found,
        }
    }

    fn explanation(&self, counts: &Counts) -> String {
        explain(self.profile(), counts, None)
    }
}

impl<'a> SlotGroup<'a> {
    pub(in crate::build::pipeline) fn new(slots: Vec<Slot>, sources: Vec<LevelSource<'a>>) -> Self {
        Self { slots, sources, owners: Vec::new() }
    }

    /// The least distance of a slot from any source that may fill it.
    pub(super) fn distance_to(&self, slot: &Slot) -> f64 {
        let sources = self.sources.iter().filter(|source| source.may_fill(slot));
        sources.map(|source| source.distance_to(slot)).fold(f64::MAX, f64::min)
    }

    /// The error for the slots at the `open` positions. It names the one that lies farthest from all levels that were
    /// seen, since that shows best what to change.
    pub(super) fn unfilled(
        &self,
        open: &[usize],
        last_refusals: &BTreeMap<u64, Rejection>,
        measure: DifficultyMeasure,
    ) -> Error {
        let slots = open.iter().map(|&at| &self.slots[at]);
        let worst = slots.max_by(|a, b| self.distance_to(a).total_cmp(&self.distance_to(b)));
        let worst = worst.unwrap_or(&self.slots[0]);
        let sources = Vec::from_iter(self.sources.iter().filter(|source| source.may_fill(worst)));
        // The curve is not at fault if there was no level to place.
        if let Some(first) = sources.first()
            && sources.iter().all(|source| source.seen.bounds.is_none())
        {
            return Error::exhausted(first.summary());
        }
        let Slot { number, target, tolerance, apart, .. } = *worst;
        let cause = match last_refusals.get(&number) {
            None => "that is out of reach".to_owned(),
            Some(&ALIKE) => {
                format!("those that do repeat an outline within {apart} levels, so lower `apart`")
            }
            Some(_) => "the profile has too few such levels".to_owned(),
        };
        let scale = measure.scale(self.sources[0].profile());
        let role = if worst.is_boss { "is a boss and " } else { "" };
        let mut message = format!(
            "no level fits slot {number}, which {role}asks for {target:.2} ± {tolerance:.2} in {scale}: {cause}"
        );
        if open.len() > 1 {
            message += &format!("; {} of {} slots are open", open.len(), self.slots.len());
        }
        for source in sources {
            message += &format!("\n  {}", source.summary());
        }
        Error::exhausted(message)
    }
}
