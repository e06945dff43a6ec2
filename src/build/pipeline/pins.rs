//! Puts the levels that the designer chose at their numbers.
//!
//! | The number is | The pinned level is | The level that had the number |
//! |---|---|---|
//! | new | of another pack | is left out. It was made all the same, so that a pin changes no other level. |
//! | shipped | of another pack | is retired, and the pinned level is its successor. |
//! | shipped | shipped in this pack | gets the pinned level's old number. |

use std::collections::BTreeMap;

use super::draft::{DraftLevel, DraftSegment, PackDraft};
use super::plan::PinnedLevel;
use crate::base::error::Result;
use crate::generate::EXCLUDED;
use crate::pack::design::Pin;
use crate::pack::level::head::Marks;
use crate::pack::stats::Tally;
use crate::pack::{Band, Order, Retired, Segment};

impl PackDraft<'_> {
    /// Carries out pins on new numbers.
    pub(super) fn pin_new(
        &mut self,
        pins: &[PinnedLevel],
        levels: &mut BTreeMap<u64, DraftLevel>,
    ) -> Result<()> {
        for displaced in self.put_in_place(pins, levels)?.into_values() {
            self.leave_out(&displaced)?;
        }
        Ok(())
    }

    /// Carries out pins on shipped numbers. `levels` must hold all shipped levels.
    ///
    /// Pins may form a chain. If level 5 is pinned to 7, and level 7 to 9, then the old level 9 is displaced. It gets
    /// the number that the chain's first pin has freed, which is 5. If that first pin brings a level of another pack,
    /// no number is freed, and the displaced level is retired.
    pub(super) fn pin_shipped(
        &mut self,
        pins: &[PinnedLevel],
        levels: &mut BTreeMap<u64, DraftLevel>,
    ) -> Result<()> {
        let pin_at: BTreeMap<_, _> = pins.iter().map(|pin| (pin.number, pin)).collect();
        for (number, displaced) in self.put_in_place(pins, levels)? {
            let mut first = pin_at[&number];
            while let Some(&earlier) = first.shipped_as.and_then(|old_number| pin_at.get(&old_number)) {
                first = earlier;
            }
            if let Some(freed) = first.shipped_as {
                levels.insert(freed, displaced);
                self.design.add_pin(Pin { number: freed, moved: true });
            } else {
                self.leave_out(&displaced)?;
                levels.entry(first.number).and_modify(|level| level.succeed(&displaced));
                self.retired.push(Retired { id: displaced.id, by: levels[&first.number].id });
                self.design.add_pin(Pin { number: first.number, moved: first.number != number });
            }
        }
        Ok(())
    }

    /// Gives each pinned level its number. Returns the levels that are left without one, by their old numbers.
    fn put_in_place(
        &mut self,
        pins: &[PinnedLevel],
        levels: &mut BTreeMap<u64, DraftLevel>,
    ) -> Result<BTreeMap<u64, DraftLevel>> {
        let involved = pins.iter().flat_map(|pin| [Some(pin.number), pin.shipped_as]).flatten();
        let mut lifted: BTreeMap<_, _> = involved.filter_map(|number| levels.remove_entry(&number)).collect();
        let first_own_segment = self.segments.len();
        for pin in pins {
            let mut level = match pin.shipped_as.and_then(|old_number| lifted.remove(&old_number)) {
                Some(shipped) => shipped,
                None => self.adopt(pin, first_own_segment)?,
            };
            level.add_tags(&pin.tags);
            levels.insert(pin.number, level);
            let moved = pin.shipped_as.is_some_and(|old_number| old_number != pin.number);
            self.design.add_pin(Pin { number: pin.number, moved });
        }
        Ok(lifted)
    }

    /// Takes in a level of another pack, with its seed and its profile. Pinned levels of one origin share a segment,
    /// which is one of those from `first_own_segment` on.
    fn adopt(&mut self, pin: &PinnedLevel, first_own_segment: usize) -> Result<DraftLevel> {
        let mut segment = pin.origin.clone();
        segment.set_places(1, 1, 1);
        segment.band = Band::default();
        segment.order = Order::Generated;
        segment.picked = true;
        let known = (first_own_segment..self.segments.len()).find(|&at| self.segments[at].segment == segment);
        let at = known.unwrap_or_else(|| self.add_segment(segment));
        let tally = &mut self.segments[at].tally;
        tally.counts.count += 1;
        tally.counts.candidates += 1;
        tally.goal.add(pin.level.prove()?.goal);
        // What the other pack said of the level's place does not hold here.
        Ok(DraftLevel { segment: at, marks: Marks::default(), ..DraftLevel::shipped(&pin.level.as_record()) })
    }

    pub(super) fn add_segment(&mut self, segment: Segment) -> usize {
        self.segments.push(DraftSegment { segment, tally: Tally::default() });
        self.segments.len() - 1
    }

    /// Counts a level as excluded in the statistics of its segment.
    pub(super) fn leave_out(&mut self, level: &DraftLevel) -> Result<()> {
        let own = &mut self.segments[level.segment];
        let goal = own.goal_of(level)?;
        own.tally.goal.remove(goal);
        own.tally.counts.count -= 1;
        own.tally.counts.reject(EXCLUDED.name, 1);
        own.segment.picked = true;
        Ok(())
    }

    /// Cuts the segments so that none runs past a pinned level.
    ///
    /// A pin at 7 in a segment of 200 levels would make two segments interleave, which takes format version 2.
    /// Three segments of the levels 1 to 6, 7, and 8 to 200 do not.
    pub(super) fn cut_segments_at_pins(&mut self) -> Result<()> {
        let mut has_a_piece = vec![false; self.segments.len()];
        // For each segment, the position of its piece since the last cut.
        let mut pieces = BTreeMap::new();
        let mut last_pinned_segment = None;
        for (number, at) in (self.shipped_count() + 1..).zip(0..self.levels.len()) {
            let whole = self.levels[at].segment;
            let pinned_segment = self.design.is_pinned(number).then_some(whole);
            if pinned_segment != last_pinned_segment {
                pieces.clear();
            }
            last_pinned_segment = pinned_segment;
            // The first piece is the segment itself, and keeps the count of its rejected candidates.
            let piece = *pieces.entry(whole).or_insert_with(|| {
                if !std::mem::replace(&mut has_a_piece[whole], true) {
                    return whole;
                }
                self.segments[whole].segment.picked = true;
                self.add_segment(self.segments[whole].segment.clone())
            });
            if piece != whole {
                self.move_to_segment(at, piece)?;
            }
        }
        Ok(())
    }

    /// Moves the level at the position `at`, and its share of the statistics.
    fn move_to_segment(&mut self, at: usize, segment: usize) -> Result<()> {
        let old = &mut self.segments[self.levels[at].segment];
        let goal = old.goal_of(&self.levels[at])?;
        old.tally.goal.remove(goal);
        old.tally.counts.count -= 1;
        old.tally.counts.candidates -= 1;
        let new = &mut self.segments[segment].tally;
        new.goal.add(goal);
        new.counts.count += 1;
        new.counts.candidates += 1;
        self.levels[at].segment = segment;
        Ok(())
    }
}
