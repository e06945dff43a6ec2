//! Makes and orders the levels of curves, rotations, pins and re-orderings, which all wait in memory.

use std::collections::BTreeMap;

use super::blocks::curves_after;
use super::difficulty::DifficultyMeasure;
use super::draft::{DraftLevel, PackDraft};
use super::exclusions::Exclusions;
use super::placer::{LevelSource, Placer, Slot, SlotGroup};
use super::plan::{Arrangement, NewOrder, Plan, RunOptions, Turns};
use super::replay::Candidates;
use super::select::select;
use crate::base::error::Result;
use crate::pack::curve::{MAX_APART, curve_of};
use crate::pack::design::{BOSS_TAG, Pin};
use crate::pack::{Curve, Order};

/// Levels by their numbers.
type Numbered = BTreeMap<u64, DraftLevel>;

pub(super) struct Arranger<'a> {
    pub plan: &'a Plan,
    /// One for each part.
    pub candidates: &'a [Candidates<'a>],
    /// The position of the first part's segment in the draft. Those of the other parts follow it.
    pub first_segment: usize,
    pub options: &'a RunOptions<'a>,
}

impl Arranger<'_> {
    /// Fills the draft's `levels`, and settles its curves and its design.
    pub(super) fn arrange(&self, draft: &mut PackDraft, exclusions: &mut Exclusions) -> Result<()> {
        let Arrangement { curves, pins, reorder, .. } = &self.plan.arrangement;
        let mut levels = Numbered::new();
        if self.plan.moves_shipped_levels() {
            levels = draft.take_shipped()?;
        }
        let (shipped_pins, new_pins) =
            pins.split_at(pins.partition_point(|pin| pin.number <= self.plan.shipped_count()));
        draft.pin_shipped(shipped_pins, &mut levels)?;
        for pin in new_pins {
            draft.design.add_pin(Pin { number: pin.number, moved: false });
        }
        let old_order: Vec<_> = levels.values().map(|level| level.id).collect();

        self.settle_curves(draft);
        // A new curve takes the shipped levels first, and new levels fill its gaps. Any other order needs all levels.
        if let Some(reorder) = reorder.as_ref().filter(|reorder| reorder.order == NewOrder::Curve) {
            draft.reorder(reorder, curves, &mut levels, self.measure())?;
        }
        self.add_new_levels(&mut levels, draft, exclusions)?;
        draft.pin_new(new_pins, &mut levels)?;
        if let Some(reorder) = reorder.as_ref().filter(|reorder| reorder.order != NewOrder::Curve) {
            draft.reorder(reorder, &draft.curves, &mut levels, self.measure())?;
        }

        if old_order.iter().zip(levels.values()).any(|(id, level)| *id != level.id) {
            draft.reorderings = draft.reorderings.saturating_add(1);
        }
        draft.put_levels(levels);
        Ok(())
    }

    fn measure(&self) -> DifficultyMeasure<'_> {
        DifficultyMeasure { model: self.plan.arrangement.model.as_ref() }
    }

    fn settle_curves(&self, draft: &mut PackDraft) {
        let Arrangement { curves, reorder, .. } = &self.plan.arrangement;
        match reorder {
            Some(reorder) if reorder.order == NewOrder::Curve => {
                draft.curves = curves_after(reorder, &draft.curves);
                // Shipped levels may be far from any target, so their new curve promises no tolerance.
                draft.curves.extend(curves.iter().map(|curve| Curve { tolerance: None, ..curve.clone() }));
                draft.curves.sort_by_key(|curve| curve.first);
            }
            Some(reorder) => draft.curves = curves_after(reorder, &[&draft.curves[..], curves].concat()),
            None => draft.curves.extend_from_slice(curves),
        }
    }

    /// For each turn, the numbers that it fills among those that have no level yet.
    fn numbers_by_turn(&self, levels: &Numbered, draft: &PackDraft) -> BTreeMap<usize, Vec<u64>> {
        let one_after_the_other = |counts: &mut dyn Iterator<Item = u64>| -> Vec<usize> {
            counts.enumerate().flat_map(|(turn, count)| std::iter::repeat_n(turn, count as usize)).collect()
        };
        let turns = match &self.plan.arrangement.turns {
            Turns::InOrder => one_after_the_other(&mut self.plan.parts.iter().map(|part| part.count)),
            Turns::Mixed(counts) => one_after_the_other(&mut counts.iter().copied()),
            Turns::Rotation(turns) => turns.clone(),
        };
        let empty = (draft.shipped_count() + 1..).filter(|number| !levels.contains_key(number));
        let mut numbers = BTreeMap::<_, Vec<_>>::new();
        for (turn, number) in turns.into_iter().zip(empty) {
            numbers.entry(turn).or_default().push(number);
        }
        numbers
    }

    fn add_new_levels(
        &self,
        levels: &mut Numbered,
        draft: &mut PackDraft,
        exclusions: &mut Exclusions,
    ) -> Result<()> {
        let Arrangement { curves, roles, .. } = &self.plan.arrangement;
        let numbers_by_turn = self.numbers_by_turn(levels, draft);
        let mut groups = BTreeMap::<usize, SlotGroup>::new();
        for (at, role) in roles.iter().enumerate() {
            let numbers = &numbers_by_turn[&role.turn];
            // All numbers of a turn lie on one curve, or on none.
            let Some(curve) = curve_of(curves, numbers[0]) else {
                levels.extend(numbers.iter().copied().zip(self.take_as_they_come(at, draft, exclusions)?));
                continue;
            };
            let slot = |&number: &u64| Slot {
                is_optional: draft.design.is_pinned(number),
                ..Slot::on(curve, number)
            };
            let group = groups
                .entry(role.turn)
                .or_insert_with(|| SlotGroup::new(numbers.iter().map(slot).collect(), Vec::new()));
            group.sources.push(LevelSource::new(self.candidates[at], self.first_segment + at, role.clone()));
        }
        if groups.is_empty() {
            return Ok(());
        }
        self.fill_slots(groups.into_values().collect(), levels, draft, exclusions)
    }

    /// The levels of the part at the position `at`, which follows no curve.
    fn take_as_they_come(
        &self,
        at: usize,
        draft: &mut PackDraft,
        exclusions: &mut Exclusions,
    ) -> Result<Vec<DraftLevel>> {
        let candidates = self.candidates[at];
        let segment = self.first_segment + at;
        let mut levels = Vec::new();
        let tally = select(self.plan, candidates, exclusions, self.options, |proof, body| {
            let mut level = DraftLevel::new(segment, proof, body);
            level.add_tags(self.plan.tags_of(at));
            levels.push(level);
            Ok(())
        })?;
        draft.segments[segment].tally = tally.without_scores();
        if candidates.part.order == Order::Ramp {
            levels = draft.sort_into_ramp(levels, self.measure())?;
        }
        Ok(levels)
    }

    fn fill_slots(
        &self,
        mut groups: Vec<SlotGroup>,
        levels: &mut Numbered,
        draft: &mut PackDraft,
        exclusions: &mut Exclusions,
    ) -> Result<()> {
        let last_shipped = draft.read_shipped(|number| number + MAX_APART > self.plan.shipped_count())?;
        let neighbours = draft.likenesses(last_shipped.iter().chain(&*levels))?;
        let excluded = exclusions.sets();
        let (new, new_set) =
            Placer::new(self.measure(), &excluded, neighbours, self.options.progress).fill(&mut groups)?;
        exclusions.add(new_set);
        levels.extend(new);
        for source in groups.into_iter().flat_map(|group| group.sources) {
            if source.tally.counts.count == 0 && !self.has_shipped_levels(&source) {
                source.check_may_be_idle()?;
            }
            let own = &mut draft.segments[source.segment];
            own.tally = source.tally.without_scores();
            own.segment.picked = true;
        }
        Ok(())
    }

    /// An update may repeat the mix of the launch, though its easiest table has nothing more to give.
    fn has_shipped_levels(&self, source: &LevelSource) -> bool {
        let mut segments = self.plan.base.iter().flat_map(|base| &base.header.segments);
        segments.any(|segment| segment.profile.tag() == source.profile().tag())
    }
}

impl PackDraft<'_> {
    /// Takes all shipped levels into memory. The tag of a boss stays behind, since it belongs to the number.
    fn take_shipped(&mut self) -> Result<Numbered> {
        let mut levels = self.read_shipped(|_| true)?;
        self.base = None;
        self.successors.clear();
        self.design.tags.clear();
        for (&number, level) in &mut levels {
            if self.is_boss(number) {
                level.marks.tags.retain(|tag| tag != BOSS_TAG);
            }
        }
        Ok(levels)
    }

    /// Takes the levels in their final order, and tags the bosses.
    fn put_levels(&mut self, levels: Numbered) {
        for (number, mut level) in levels {
            if self.is_boss(number) {
                level.marks.tags.retain(|tag| tag != BOSS_TAG);
                level.marks.tags.insert(0, BOSS_TAG.to_owned());
            }
            self.design.tags.extend(level.marks.tags.iter().cloned());
            self.levels.push(level);
        }
    }

    fn is_boss(&self, number: u64) -> bool {
        curve_of(&self.curves, number).is_some_and(|curve| curve.is_boss(number))
    }
}
