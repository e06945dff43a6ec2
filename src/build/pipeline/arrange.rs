//! Makes and orders the levels of a curve, a rotation or a re-ordering, which all wait in memory.

use std::collections::BTreeMap;

use super::difficulty::DifficultyMeasure;
use super::draft::{DraftLevel, PackDraft};
use super::exclusions::Exclusions;
use super::placer::{LevelSource, Placer, Slot, SlotGroup};
use super::plan::{Plan, RunOptions, Turns};
use super::replay::Candidates;
use super::select::select;
use crate::base::error::Result;
use crate::pack::{Curve, Order};

pub(super) struct Arranger<'a> {
    pub plan: &'a Plan,
    /// One for each part.
    pub candidates: &'a [Candidates<'a>],
    pub options: &'a RunOptions<'a>,
}

impl Arranger<'_> {
    /// Fills the draft's `levels`. The draft's last segments must be those of the parts.
    pub(super) fn arrange(&self, draft: &mut PackDraft, exclusions: &mut Exclusions) -> Result<()> {
        let reorder = self.plan.arrangement.reorder;
        let mut moving = BTreeMap::new();
        if reorder {
            moving = draft.read_shipped(|_| true)?;
            draft.base = None;
            draft.successors.clear();
            draft.curves.clear();
        }
        let old_order: Vec<_> = moving.values().map(|level| level.id).collect();
        draft.levels = if let Some(curve) = &self.plan.arrangement.curve {
            let placed = draft.sort_onto_curve(moving, curve, self.measure())?;
            // Shipped levels may be far from any target, so a re-ordered pack promises no tolerance.
            let tolerance = if reorder { None } else { curve.tolerance };
            draft.curves.push(Curve { tolerance, ..curve.clone() });
            self.fill_curve(curve, placed, draft, exclusions)?
        } else if reorder {
            let levels = moving.into_values().chain(self.take_turns(draft, exclusions)?).collect();
            draft.sort_into_ramp(levels, self.measure())?
        } else {
            self.take_turns(draft, exclusions)?
        };
        let has_moved = old_order.iter().zip(&draft.levels).any(|(id, level)| *id != level.id);
        if has_moved {
            draft.reorderings = draft.reorderings.saturating_add(1);
        }
        Ok(())
    }

    fn measure(&self) -> DifficultyMeasure<'_> {
        DifficultyMeasure { model: self.plan.arrangement.model.as_ref() }
    }

    /// For each new level, the position of its part. All parts of a mix count as the part 0.
    fn turns(&self) -> Vec<usize> {
        match &self.plan.arrangement.turns {
            Turns::InOrder => {
                let parts = self.plan.parts.iter().enumerate();
                parts.flat_map(|(at, part)| std::iter::repeat_n(at, part.count as usize)).collect()
            }
            Turns::Rotation(turns) => turns.clone(),
            Turns::Mix => vec![0; self.plan.new_count() as usize],
        }
    }

    /// Each part's candidates, with the position of its segment in the draft.
    fn parts(&self, draft: &PackDraft) -> Vec<(usize, Candidates<'_>)> {
        let first = draft.segments.len() - self.candidates.len();
        (first..).zip(self.candidates.iter().copied()).collect()
    }

    /// Makes each part's levels, and deals them out in the order of the turns.
    fn take_turns(&self, draft: &mut PackDraft, exclusions: &mut Exclusions) -> Result<Vec<DraftLevel>> {
        let mut levels_by_part = Vec::new();
        for (segment, candidates) in self.parts(draft) {
            let mut levels = Vec::new();
            let tally = select(self.plan, candidates, exclusions, self.options, |proof, body| {
                levels.push(DraftLevel::new(segment, proof, body));
                Ok(())
            })?;
            draft.segments[segment].tally = tally.without_scores();
            if candidates.part.order == Order::Ramp && !self.plan.arrangement.reorder {
                levels = draft.sort_into_ramp(levels, self.measure())?;
            }
            levels_by_part.push(levels.into_iter());
        }
        Ok(self.turns().into_iter().filter_map(|part| levels_by_part[part].next()).collect())
    }

    /// Returns all levels of the curve in order: the `placed` ones, and new ones in the other slots.
    fn fill_curve(
        &self,
        curve: &Curve,
        mut placed: BTreeMap<u64, DraftLevel>,
        draft: &mut PackDraft,
        exclusions: &mut Exclusions,
    ) -> Result<Vec<DraftLevel>> {
        let sources =
            self.parts(draft).into_iter().map(|(segment, candidates)| LevelSource::new(candidates, segment));
        let mut groups: Vec<_> = match self.plan.arrangement.turns {
            Turns::Mix => vec![SlotGroup { slots: Vec::new(), sources: sources.collect() }],
            _ => sources.map(|source| SlotGroup { slots: Vec::new(), sources: vec![source] }).collect(),
        };
        let empty = (curve.first..=curve.last).filter(|number| !placed.contains_key(number));
        for (number, part) in empty.zip(self.turns()) {
            groups[part].slots.push(Slot {
                number,
                target: curve.target(number),
                tolerance: curve.tolerance.unwrap_or(0.0),
                apart: curve.apart,
                preferred_score: None,
            });
        }
        let last_shipped = draft.read_shipped(|number| number + curve.apart >= curve.first)?;
        let neighbours = draft.likenesses(last_shipped.iter().chain(&placed))?;
        let excluded = exclusions.sets();
        let (new, new_set) =
            Placer::new(self.measure(), &excluded, neighbours, self.options.progress).fill(&mut groups)?;
        exclusions.add(new_set);
        placed.extend(new);
        for source in groups.into_iter().flat_map(|group| group.sources) {
            let own = &mut draft.segments[source.segment];
            own.tally = source.tally.without_scores();
            own.segment.picked = true;
        }
        Ok(placed.into_values().collect())
    }
}
