//! Finds a level for each slot that asks for a difficulty, as the slots of a curve do.
//!
//! A generator cannot aim at a difficulty. So candidates are made in their usual order, and each level takes the
//! nearest open slot that it fits. There are five passes. Each looks at more candidates and asks less of them, but
//! none exceeds a slot's tolerance or lets an outline return too soon. If several sources may fill the same slots,
//! `mix` first deals the slots out among them.
//!
//! # Example
//!
//! A curve from 10 to 30 over three levels has slots with the targets 10, 20 and 30. Its tolerance is a twentieth of
//! its range, so about 1. The first pass allows 0.3 of that.
//!
//! | Pass | Difficulty | What happens |
//! |---|---|---|
//! | 1 | 19.8 | It is within 0.3 of slot 2, and takes it. |
//! | 1 | 20.1 | No open slot is near, so it is rejected as `off_curve`. |
//! | 1 | 10.1 | It fits slot 1, but has the outline of level 2. It is rejected as `alike`. |
//! | 1 | 10.2 | It takes slot 1. |
//! | 1 | 29.5 | It is 0.5 from slot 3, which is too far for this pass. It is rejected, and does not come back. |
//! | 2 | 30.5 | After 300 levels the second pass allows 0.6, so it takes slot 3. |
//!
//! # Excluded levels
//!
//! If an excluded level were simply passed over, a later level would take its slot. That level's own slot would go
//! to a third, and so on through the pack. So all slots are first filled as if nothing were excluded. Then the
//! excluded levels are taken out, and only their slots are filled again.

mod deal;
mod mix;
mod passes;
mod slots;
mod source;

use std::collections::BTreeMap;

#[cfg(test)]
pub(super) use self::deal::deal;
pub(super) use self::passes::{LEVELS_PER_SLOT, Placer};
use self::slots::OpenSlots;
pub(super) use self::slots::{Slot, differs_from_neighbours};
pub(super) use self::source::{LevelSource, SlotGroup};
use super::draft::DraftLevel;
use crate::base::error::Result;
use crate::generate::LevelSet;

impl Placer<'_> {
    /// Returns the level of each slot by its number, and the same levels as a set.
    pub(super) fn fill(mut self, groups: &mut [SlotGroup]) -> Result<(BTreeMap<u64, DraftLevel>, LevelSet)> {
        for group in groups.iter_mut() {
            self.fill_group(group)?;
        }
        for source in groups.iter_mut().flat_map(|group| &mut group.sources) {
            self.take_out_excluded(source);
        }
        self.refuses_excluded = true;
        for group in groups {
            self.fill_group(group)?;
        }
        Ok((self.placed, self.admission.admitted))
    }

    fn take_out_excluded(&mut self, source: &mut LevelSource) {
        for (number, proof) in source.placed_but_excluded.drain(..) {
            self.placed.remove(&number);
            self.likenesses.remove(&number);
            self.admission.take_back(&proof, &mut source.tally);
        }
    }

    fn fill_group(&mut self, group: &mut SlotGroup) -> Result<()> {
        let [only] = &mut group.sources[..] else { return self.fill_from_several(group) };
        let slots = &group.slots;
        let mut open = OpenSlots::new(slots, (0..slots.len()).filter(|&at| self.is_open(&slots[at])));
        self.run_passes(only, &mut open, true)?;
        let missing: Vec<_> = (0..slots.len()).filter(|&at| self.is_missing(&slots[at])).collect();
        if missing.is_empty() {
            Ok(())
        } else {
            Err(group.unfilled(&missing, &self.last_refusals, self.measure))
        }
    }
}
