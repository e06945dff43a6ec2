//! Decides how far a re-ordering may move each level, and what becomes of the shipped curves.
//!
//! The range is cut into *blocks*, and a level moves only within its block. A block ends where a stage does. If the
//! shipped shape is kept, it also ends where a curve does, and where one profile gives way to another for good.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use super::draft::{DraftLevel, PackDraft};
use super::plan::{NewOrder, Reorder};
use crate::pack::Curve;

impl PackDraft<'_> {
    /// The blocks of a re-ordering, in order. The curves must be those that the pack will have.
    pub(super) fn blocks(
        &self,
        reorder: &Reorder,
        levels: &BTreeMap<u64, DraftLevel>,
    ) -> Vec<RangeInclusive<u64>> {
        let mut starts = self.design.stages.clone();
        if reorder.order == NewOrder::ShippedShape {
            starts.extend(self.curves.iter().flat_map(|curve| [curve.first, curve.last + 1]));
            starts.extend(self.starts_of_parts(levels));
        }
        starts.retain(|start| reorder.levels.contains(start));
        starts.extend([*reorder.levels.start(), reorder.levels.end() + 1]);
        Vec::from_iter(starts).array_windows().map(|&[start, next]| start..=next - 1).collect()
    }

    /// The numbers at which the profile changes, and all segments so far have ended. A pack of plain parts states
    /// no stages, so this is how its tutorial is known.
    fn starts_of_parts(&self, levels: &BTreeMap<u64, DraftLevel>) -> BTreeSet<u64> {
        let unpinned = || levels.iter().filter(|&(&number, _)| !self.design.is_pinned(number));
        let mut last_of_segment = vec![0; self.segments.len()];
        for (&number, level) in unpinned() {
            last_of_segment[level.segment] = number;
        }
        let mut starts = BTreeSet::new();
        let mut last_so_far = 0;
        let mut profile_before = None;
        for (&number, level) in unpinned() {
            let profile = &self.segments[level.segment].segment.profile;
            if last_so_far < number && profile_before != Some(profile) {
                starts.insert(number);
            }
            last_so_far = last_so_far.max(last_of_segment[level.segment]);
            profile_before = Some(profile);
        }
        starts
    }
}

/// The curves after a re-ordering. Within its range they are dropped, or kept as a mere shape. Outside of it, they
/// promise what they did before.
pub(super) fn curves_after(reorder: &Reorder, curves: &[Curve]) -> Vec<Curve> {
    let (first, last) = (*reorder.levels.start(), *reorder.levels.end());
    let mut after = Vec::<Curve>::new();
    for curve in curves {
        let kept = curve.within(first..=last).filter(|_| reorder.order == NewOrder::ShippedShape);
        let shape = kept.map(|piece| Curve { tolerance: None, sorted_by_model: true, ..piece });
        for piece in
            [curve.within(1..=first - 1), shape, curve.within(last + 1..=u64::MAX)].into_iter().flatten()
        {
            match after.last_mut() {
                Some(before) if continues(before, &piece) => before.last = piece.last,
                _ => after.push(piece),
            }
        }
    }
    after
}

/// Whether two pieces are of one curve, which an earlier re-ordering has cut.
fn continues(before: &Curve, piece: &Curve) -> bool {
    before.last + 1 == piece.first
        && *before == Curve { first: before.first, last: before.last, ..piece.clone() }
}
