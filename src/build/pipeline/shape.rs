//! Makes and arranges the levels of a curve, a rotation or a re-ordering, which all wait in memory.

use std::collections::BTreeMap;

use super::draft::{Draft, Held};
use super::gauge::Gauge;
use super::ledger::Ledger;
use super::placer::{Group, Placer, Slot, Source};
use super::plan::{Plan, Run, Turns};
use super::replay::Supply;
use crate::base::error::Result;
use crate::generate::{Selector, Verdict};
use crate::pack::stats::Tally;
use crate::pack::{Curve, Order};

/// Runs a part that takes its levels as they come, starting behind the candidates that are used up.
pub(super) fn select(
    supply: Supply,
    ledger: &mut Ledger,
    run: Run,
    mut sink: impl FnMut(Verdict) -> Result<()>,
) -> Result<Tally> {
    let passed = ledger.passed(supply.part);
    let mut selector = Selector::new(supply.part, ledger.taken(), run.progress, &mut sink);
    selector.pass_over(&passed);
    supply.feed(passed.candidates, |batch| selector.offer(batch))?;
    let harvest = selector.finish();
    ledger.note_run(supply.part, &harvest.tally.counts);
    ledger.take(harvest.ids);
    Ok(harvest.tally)
}

pub(super) struct Shaper<'a> {
    pub plan: &'a Plan,
    /// One for each part.
    pub supplies: &'a [Supply<'a>],
    pub run: Run<'a>,
}

impl Shaper<'_> {
    /// Fills the draft's held levels. Its last strands are those of the parts.
    pub(super) fn arrange(&self, draft: &mut Draft, ledger: &mut Ledger) -> Result<()> {
        let shape = &self.plan.shape;
        let moving = if shape.reorder { draft.read_shipped(|_| true)? } else { BTreeMap::new() };
        let before: Vec<_> = moving.values().map(|level| level.id).collect();
        if shape.reorder {
            (draft.base, draft.refills, draft.curves) = Default::default();
        }
        draft.held = match &shape.curve {
            Some(curve) => {
                let placed = draft.onto_curve(moving, curve, self.gauge())?;
                // Shipped levels get as near to the curve as they can, which may be far.
                draft
                    .curves
                    .push(Curve { tolerance: curve.tolerance.filter(|_| !shape.reorder), ..curve.clone() });
                self.follow(curve, placed, draft, ledger)?
            }
            None if shape.reorder => {
                let levels = moving.into_values().chain(self.take_turns(draft, ledger)?).collect();
                draft.as_ramp(levels, self.gauge())?
            }
            None => self.take_turns(draft, ledger)?,
        };
        if !before.iter().zip(&draft.held).all(|(id, level)| *id == level.id) {
            draft.reorderings = draft.reorderings.saturating_add(1);
        }
        Ok(())
    }

    fn gauge(&self) -> Gauge<'_> {
        Gauge(self.plan.shape.model.as_ref())
    }

    /// The position of each new level's part. A mix counts as one.
    fn turns(&self) -> Vec<usize> {
        let parts = self.plan.parts.iter().enumerate();
        match &self.plan.shape.turns {
            Turns::InOrder => {
                parts.flat_map(|(at, part)| std::iter::repeat_n(at, part.count as usize)).collect()
            }
            Turns::Each(turns) => turns.clone(),
            Turns::Mixed => vec![0; self.plan.new_count() as usize],
        }
    }

    fn first_strand(&self, draft: &Draft) -> usize {
        draft.strands.len() - self.supplies.len()
    }

    /// The new levels as each part gives them.
    fn take_turns(&self, draft: &mut Draft, ledger: &mut Ledger) -> Result<Vec<Held>> {
        let mut piles = Vec::new();
        for (strand, &supply) in (self.first_strand(draft)..).zip(self.supplies) {
            let mut levels = Vec::new();
            let tally = select(supply, ledger, self.run, |verdict| {
                if let Verdict::Accepted { proof, body } = verdict {
                    levels.push(Held::new(strand, proof, body));
                }
                Ok(())
            })?;
            draft.strands[strand].tally =
                Tally { counts: tally.counts, goal: tally.goal, ..Tally::default() };
            if supply.part.order == Order::Ramp && !self.plan.shape.reorder {
                levels = draft.as_ramp(levels, self.gauge())?;
            }
            piles.push(levels.into_iter());
        }
        Ok(self.turns().into_iter().filter_map(|part| piles[part].next()).collect())
    }

    /// All levels of the curve: the `placed` ones, and new ones in the other slots.
    fn follow(
        &self,
        curve: &Curve,
        mut placed: BTreeMap<u64, Held>,
        draft: &mut Draft,
        ledger: &mut Ledger,
    ) -> Result<Vec<Held>> {
        let sources = (self.first_strand(draft)..)
            .zip(self.supplies)
            .map(|(strand, &supply)| Source::new(supply, strand));
        let mut groups: Vec<_> = match self.plan.shape.turns {
            Turns::Mixed => vec![Group { slots: Vec::new(), sources: sources.collect() }],
            _ => sources.map(|source| Group { slots: Vec::new(), sources: vec![source] }).collect(),
        };
        let empty = (curve.first..=curve.last).filter(|number| !placed.contains_key(number));
        for (number, part) in empty.zip(self.turns()) {
            let (target, reach) = (curve.target(number), curve.tolerance.unwrap_or(0.0));
            groups[part].slots.push(Slot { number, target, reach, apart: curve.apart, score: None });
        }
        let leading_up = draft.read_shipped(|number| number + curve.apart >= curve.first)?;
        let looks = draft.looks(leading_up.iter().chain(&placed))?;
        let (new, ids) =
            Placer::new(self.gauge(), ledger.taken(), looks, self.run.progress).fill(&mut groups)?;
        ledger.take(ids);
        placed.extend(new);
        for source in groups.into_iter().flat_map(|group| group.sources) {
            let strand = &mut draft.strands[source.strand];
            (strand.tally, strand.segment.picked) = (source.tally, true);
        }
        Ok(placed.into_values().collect())
    }
}
