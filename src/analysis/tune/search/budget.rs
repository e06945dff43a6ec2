//! How large the samples of a search are, and how much work each of its steps may take.
//!
//! Work is counted in estimated microseconds. With the default count, a unit is 1.5 seconds.

use super::survey::{Size, Survey};

/// A unit of work is this much for each level of the count.
const WORK_PER_LEVEL: u64 = 750;
/// A slow profile gets up to so many units for a sample, and has fewer levels than the count if they do not suffice.
const MOST_UNITS_PER_SAMPLE: u64 = 2;
/// However slow the starting profile is, a sample of it has this percentage of the count.
const LEAST_PERCENT_OF_COUNT: u64 = 5;
/// A setting may be as slow as it likes if a sample still has this percentage of the count, or half of the
/// levels that one of the starting profile has.
const ENOUGH_PERCENT_OF_COUNT: u64 = 15;

#[derive(Debug, Clone, Copy)]
pub(super) struct Budget {
    /// The size of the samples that pick and confirm a winner.
    pub full: Size,
    /// A setting whose full sample has fewer levels is too slow to be confirmed.
    fewest_levels: u64,
    unit: u64,
}

impl Budget {
    /// The size of the survey that shows how slow the starting profile is.
    pub(super) const FIRST_LOOK: Size = Size { levels: 40, work: 500_000 };

    /// `needed_levels` is the least that the figures of the targets need.
    pub(super) fn new(count: u64, needed_levels: u64, first_look: &Survey) -> Self {
        let unit = WORK_PER_LEVEL * count;
        let work_per_level = first_look.work().checked_div(first_look.rows.len() as u64).unwrap_or(1);
        let percent = |percent: u64| (count * percent).div_ceil(100);
        let least_levels = percent(LEAST_PERCENT_OF_COUNT).max(needed_levels * 3 / 2);
        let work = (work_per_level * count)
            .clamp(unit, MOST_UNITS_PER_SAMPLE * unit)
            .max(work_per_level * least_levels);
        let levels = (work / work_per_level).min(count);
        Self {
            full: Size { levels, work },
            fewest_levels: percent(ENOUGH_PERCENT_OF_COUNT).min(levels.div_ceil(2)).max(needed_levels),
            unit: unit.max(work / MOST_UNITS_PER_SAMPLE),
        }
    }

    pub(super) fn most_work_per_level(self) -> u64 {
        self.full.work / self.fewest_levels
    }

    /// How many levels a full sample has, if so many `levels` took so much `work`.
    pub(super) fn affordable_levels(self, levels: u64, work: u64) -> u64 {
        (self.full.work * levels).div_ceil(work).clamp(1, self.full.levels)
    }

    pub(super) fn to_climb(self) -> u64 {
        8 * self.unit
    }

    /// For going on after a climb that gave no confirmed winner.
    pub(super) fn to_climb_on(self) -> u64 {
        2 * self.unit
    }

    pub(super) fn to_pick_a_winner(self) -> u64 {
        self.unit
    }

    /// A search that has done this much work climbs no further.
    pub(super) fn in_all(self) -> u64 {
        14 * self.unit
    }

    pub(super) fn for_conflicts(self) -> u64 {
        6 * self.unit
    }

    pub(super) fn for_effects(self) -> u64 {
        4 * self.unit
    }
}
