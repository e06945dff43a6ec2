//! Fills slots that several sources may fill, and gives each source its share.
//!
//! 1. A survey of each source's first levels shows which slots it can reach.
//! 2. [`deal`] gives each slot to one of the sources that reach it.
//! 3. Slots that none reached are open to all. They come first, so that a curve out of reach fails early.
//! 4. Each source fills its own slots.
//! 5. What a source could not fill is open to all too.

use std::ops::ControlFlow;

use super::deal::deal;
use super::passes::{Budget, PASSES, Placer};
use super::slots::{OpenSlots, Slot};
use super::source::{LevelSource, SlotGroup};
use crate::base::error::{Error, Result};
use crate::build::pipeline::draft::DraftLevel;
use crate::generate::{OUT_OF_BAND, Outcome};

/// How many levels of a source are surveyed.
const SURVEYED_LEVELS: usize = 300;
/// A source reaches a slot if a surveyed level misses the target by at most this share of the tolerance.
const REACH: f64 = 0.6;
/// Slots that are open to all are offered in rounds. This many rounds make one window of candidates, among all sources.
const ROUNDS_PER_WINDOW: u64 = 8;

impl Placer<'_> {
    pub(super) fn fill_from_several(&mut self, group: &mut SlotGroup) -> Result<()> {
        if group.owners.is_empty() {
            self.deal_slots(group)?;
        }
        let positions = 0..group.slots.len();
        let undealt = positions.clone().filter(|&at| group.owners[at].is_none()).collect();
        self.offer_to_all(group, undealt)?;
        for (own, source) in group.sources.iter_mut().enumerate() {
            let is_own_and_open =
                |&at: &usize| group.owners[at] == Some(own) && self.is_open(&group.slots[at]);
            let mut open = OpenSlots::new(&group.slots, positions.clone().filter(is_own_and_open));
            self.run_passes(source, &mut open, false)?;
        }
        self.offer_to_all(group, positions.collect())
    }

    fn deal_slots(&self, group: &mut SlotGroup) -> Result<()> {
        let surveys =
            group.sources.iter_mut().map(|source| self.survey(source)).collect::<Result<Vec<_>>>()?;
        let weights: Vec<_> = group.sources.iter().map(|source| source.role.weight).collect();
        let reaches = |source: usize, slot: &Slot| {
            let reach = REACH * slot.tolerance;
            let at = surveys[source].partition_point(|&difficulty| difficulty < slot.target - reach);
            let has_one_near =
                surveys[source].get(at).is_some_and(|&difficulty| difficulty <= slot.target + reach);
            has_one_near && group.sources[source].may_fill(slot)
        };
        group.owners = deal(&group.slots, &weights, reaches);
        Ok(())
    }

    /// The difficulties of the source's first levels, ascending. It looks at no more than one window of candidates.
    fn survey(&self, source: &mut LevelSource) -> Result<Vec<f64>> {
        let profile = source.profile();
        let mut difficulties = Vec::new();
        source.candidates.feed(0, |batch| {
            for (outcome, _) in &batch.outcomes {
                source.surveyed.candidates += 1;
                match outcome {
                    Outcome::Defect(message) => return Err(Error::failed(message).context(profile.id())),
                    Outcome::Rejected(reason) => source.surveyed.reject(reason.name(profile), 1),
                    Outcome::OutOfBand { .. } => source.surveyed.reject(OUT_OF_BAND.name, 1),
                    Outcome::Level { proof, body } => {
                        let level = DraftLevel::new(source.segment, proof, &batch.bytes[body.clone()]);
                        let difficulty = self.measure.of(profile, level.rating, &level.line)?;
                        source.seen.add(difficulty);
                        difficulties.push(difficulty.as_f64());
                    }
                }
                if difficulties.len() == SURVEYED_LEVELS || source.surveyed.candidates == source.window() {
                    return Ok(ControlFlow::Break(()));
                }
            }
            Ok(ControlFlow::Continue(()))
        })?;
        // A table of a mix must give levels. A profile that is merely on offer for a successor need not.
        if difficulties.is_empty() && source.role.place.is_some() {
            return Err(Error::exhausted(source.summary()));
        }
        difficulties.sort_by(f64::total_cmp);
        Ok(difficulties)
    }

    /// Fills the slots at the `wanted` positions from any source, or fails after a window in which none was filled.
    fn offer_to_all(&mut self, group: &mut SlotGroup, mut wanted: Vec<usize>) -> Result<()> {
        // These slots are hard to fill, so the strict passes are left out.
        let mut strictnesses = PASSES.into_iter().filter(|pass| pass.tolerance_share == 1.0);
        let mut empty_rounds = 0;
        loop {
            wanted.retain(|&at| self.is_missing(&group.slots[at]));
            if wanted.is_empty() {
                return Ok(());
            } else if empty_rounds == ROUNDS_PER_WINDOW {
                return Err(group.unfilled(&wanted, &self.last_refusals, self.measure));
            }
            let strictness = strictnesses.next().unwrap_or(PASSES[PASSES.len() - 1]);
            let turns = turns(group, &wanted);
            let shares = ROUNDS_PER_WINDOW * turns.len() as u64;
            empty_rounds += 1;
            for (source, positions) in turns {
                let source = &mut group.sources[source];
                let mut open = OpenSlots::new(
                    &group.slots,
                    positions.into_iter().filter(|&at| self.is_open(&group.slots[at])),
                );
                let open_before = open.len();
                let budget = Budget { levels: u64::MAX, candidates: source.window().div_ceil(shares) };
                self.run_pass(source, &mut open, strictness, budget)?;
                if open.len() < open_before {
                    empty_rounds = 0;
                }
            }
        }
    }
}

/// The sources that take part in a round, each with the slots that it tries. A source tries a slot only if no other
/// has come much nearer to it, so that the window is spent where there is hope.
fn turns(group: &SlotGroup, wanted: &[usize]) -> Vec<(usize, Vec<usize>)> {
    let mut tried = vec![Vec::new(); group.sources.len()];
    for &at in wanted {
        let slot = &group.slots[at];
        let farthest = group.distance_to(slot) + slot.tolerance;
        for (source, positions) in group.sources.iter().zip(&mut tried) {
            if source.may_fill(slot) && source.distance_to(slot) <= farthest {
                positions.push(at);
            }
        }
    }
    tried.into_iter().enumerate().filter(|(_, positions)| !positions.is_empty()).collect()
}
