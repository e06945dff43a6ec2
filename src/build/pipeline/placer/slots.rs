//! The places of a pack that ask for a difficulty, and which of them a level may take.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::score::Score;
use crate::pack::Curve;
use crate::pack::curve::shared_motifs;
use crate::puzzle::metrics::Likeness;

/// How many open slots a level tries on either side of its difficulty.
const SLOTS_PER_SIDE: usize = 24;

#[derive(Debug, Clone, Copy, Default)]
pub(in crate::build::pipeline) struct Slot {
    /// The number that its level will have.
    pub number: u64,
    /// The difficulty that it asks for.
    pub target: f64,
    /// How far from the target its level may be.
    pub tolerance: f64,
    /// Its level's outline may not occur within this many levels. With 0, neighbours do not matter at all.
    pub apart: u64,
    /// A score that its level should have exactly. Only the strict passes insist on it.
    pub preferred_score: Option<Score>,
    pub is_boss: bool,
    /// A pin will take its number. It takes a level that fits, so that the pin changes no other slot, but it waits for none.
    pub is_optional: bool,
}

impl Slot {
    /// The slot of level `number` on a curve.
    pub(in crate::build::pipeline) fn on(curve: &Curve, number: u64) -> Self {
        Self {
            number,
            target: curve.target(number),
            tolerance: curve.tolerance_at(number).unwrap_or(0.0),
            apart: curve.apart,
            is_boss: curve.is_boss(number),
            ..Self::default()
        }
    }
}

/// What one pass asks of a level.
#[derive(Clone, Copy)]
pub(super) struct Strictness {
    /// The share of its slot's tolerance that a level may use.
    pub tolerance_share: f64,
    /// The share of its motifs, such as a crossword's facts, that the level before or after it may have too.
    pub shared_motifs: f64,
}

/// Slots of a group that have no level yet. A slot is named by its position in `all`.
pub(super) struct OpenSlots<'a> {
    pub all: &'a [Slot],
    /// The bits of the target, and the position. The bits of floats from 0 up sort as the floats do.
    by_target: BTreeSet<(u64, usize)>,
    /// How many of them are not optional.
    required: usize,
}

impl<'a> OpenSlots<'a> {
    pub(super) fn new(all: &'a [Slot], positions: impl IntoIterator<Item = usize>) -> Self {
        let by_target: BTreeSet<_> = positions.into_iter().map(|at| sort_key(all, at)).collect();
        let required = by_target.iter().filter(|&&(_, at)| !all[at].is_optional).count();
        Self { all, by_target, required }
    }

    pub(super) fn len(&self) -> usize {
        self.by_target.len()
    }

    /// Whether all that are left are optional.
    pub(super) fn is_done(&self) -> bool {
        self.required == 0
    }

    pub(super) fn close(&mut self, at: usize) {
        self.by_target.remove(&sort_key(self.all, at));
        self.required -= usize::from(!self.all[at].is_optional);
    }

    /// The open slots that a level of this difficulty and score may take, the nearest first.
    pub(super) fn fitting(&self, difficulty: Score, score: Score, strictness: Strictness) -> Vec<usize> {
        let difficulty = difficulty.as_f64();
        let key = (difficulty.to_bits(), 0);
        let easier = self.by_target.range(..key).rev().take(SLOTS_PER_SIDE);
        let harder = self.by_target.range(key..).take(SLOTS_PER_SIDE);
        let distance = |at: usize| (self.all[at].target - difficulty).abs();
        let is_strict = strictness.tolerance_share < 1.0;
        let fits = |&at: &usize| {
            let slot = &self.all[at];
            let has_wrong_score =
                is_strict && slot.preferred_score.is_some_and(|preferred| preferred != score);
            distance(at) <= slot.tolerance * strictness.tolerance_share && !has_wrong_score
        };
        let mut fitting: Vec<_> = easier.chain(harder).map(|&(_, at)| at).filter(fits).collect();
        fitting.sort_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        fitting
    }
}

fn sort_key(slots: &[Slot], at: usize) -> (u64, usize) {
    // `abs` turns -0.0 into 0.0, whose bits are the lowest.
    (slots[at].target.abs().to_bits(), at)
}

/// Whether a level may stand at `number` among the numbered `others`. No level within `apart` may have its
/// outline, and the two adjacent levels may have at most the share `max_shared` of its motifs.
pub(in crate::build::pipeline) fn differs_from_neighbours(
    level: &Likeness,
    number: u64,
    apart: u64,
    max_shared: f64,
    others: &BTreeMap<u64, Likeness>,
) -> bool {
    others.range(number.saturating_sub(apart)..=number + apart).all(|(&at, other)| {
        let has_same_outline = level.outline.is_some() && level.outline == other.outline;
        let is_adjacent = at.abs_diff(number) <= 1;
        !has_same_outline && (!is_adjacent || shared_motifs(level, other) <= max_shared)
    })
}
