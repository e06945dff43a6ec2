//! What takes the place of a pinned level that is retired.
//!
//! A pin need not be like the levels around it. Its successor should be, as if the number had never been pinned. So
//! it comes from the profiles of its stage, aims at the curve, and gets a segment of its own.

use std::collections::BTreeMap;

use super::draft::{DraftLevel, PackDraft};
use super::placer::Slot;
use crate::base::error::{Error, Result};
use crate::generate::Part;
use crate::pack::conditions::Condition;
use crate::pack::curve::{MAX_APART, curve_of};
use crate::pack::profile::Profile;
use crate::pack::{Scale, Segment};

impl PackDraft<'_> {
    /// The slot that the curve has at `number`, if that curve promises a difficulty on this `scale`.
    pub(super) fn slot_on_curve(&self, number: u64, scale: Scale) -> Option<Slot> {
        let curve = curve_of(&self.curves, number)?;
        (curve.tolerance.is_some() && curve.by == scale).then(|| Slot::on(curve, number))
    }

    /// Those of the `nearby` levels that are ordinary levels of the stage of `number`, the nearest first.
    pub(super) fn ordinary_neighbours<'l>(
        &self,
        number: u64,
        nearby: &'l BTreeMap<u64, DraftLevel>,
    ) -> Vec<&'l DraftLevel> {
        let stage_of = |number: u64| self.design.stages.range(..=number).next_back();
        let mut neighbours =
            Vec::from_iter(nearby.range(number.saturating_sub(MAX_APART)..=number + MAX_APART));
        neighbours.retain(|&(&other, level)| {
            let is_generated = !self.segments[level.segment].segment.imported;
            is_generated && !self.design.is_pinned(other) && stage_of(other) == stage_of(number)
        });
        neighbours.sort_by_key(|(other, _)| other.abs_diff(number));
        neighbours.into_iter().map(|(_, level)| level).collect()
    }

    /// The parts that may give the successor of the pinned level at `number`. The `offered` profiles of the recipe come
    /// after those of its neighbours, and so are used only if those cannot reach the slot.
    pub(super) fn parts_after_pin(
        &self,
        number: u64,
        nearby: &BTreeMap<u64, DraftLevel>,
        offered: &[Profile],
        conditions: &[Condition],
    ) -> Result<Vec<Part>> {
        let segment_of = |level: &DraftLevel| self.segments[level.segment].segment.clone();
        let own = segment_of(&nearby[&number]);
        let seed = format!("{}/refill-{number}-{}", own.seed, self.retired.len());
        let profile_of = |mut segment: Segment| {
            if !segment.has_current_scoring() {
                segment.drop_bounds_on_rating();
            }
            segment.profile
        };
        let neighbours = self.ordinary_neighbours(number, nearby).into_iter().map(segment_of).map(profile_of);
        let last_resort = (!own.imported).then(|| profile_of(own));
        let mut parts = Vec::<Part>::new();
        for profile in neighbours.chain(offered.iter().cloned()).chain(last_resort) {
            let profile = profile.with_conditions(conditions.iter().cloned())?;
            if parts.iter().all(|part| part.profile != profile) {
                parts.push(Part::plain(&profile, &seed, 1));
            }
        }
        if parts.is_empty() {
            return Err(Error::input("it is imported, so the pack needs a `profile` for its successor"));
        }
        Ok(parts)
    }

    /// Returns the segment's position. If the part does not give the successor, the segment stays empty and is dropped.
    pub(super) fn add_segment_for_successor(&mut self, part: &Part, number: u64) -> usize {
        let mut segment = part.segment(number - 1);
        segment.picked = true;
        self.add_segment(segment)
    }

    /// Makes `number` an ordinary one again, unless the pack must go on declaring a move or an exception to its curve.
    pub(super) fn release_pin(&mut self, number: u64, scale: Scale) {
        let has_promise = curve_of(&self.curves, number).is_some_and(|curve| curve.tolerance.is_some());
        if !has_promise || self.slot_on_curve(number, scale).is_some() {
            self.design.pins.retain(|pin| pin.number != number || pin.moved);
        }
    }
}
