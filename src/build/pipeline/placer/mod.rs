//! Finds a level for each slot that asks for a difficulty, as the slots of a curve do.
//!
//! A generator cannot aim at a difficulty. So candidates are made in their usual order, and each level takes the
//! nearest open slot that it fits. There are five passes. Each looks at more candidates and asks less of them, but
//! none exceeds a slot's tolerance or lets an outline return too soon.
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

mod slots;
mod source;

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use self::slots::{OpenSlots, Strictness};
pub(super) use self::slots::{Slot, differs_from_neighbours};
pub(super) use self::source::LevelSource;
use self::source::unfilled_slots;
use super::difficulty::DifficultyMeasure;
use super::draft::DraftLevel;
use crate::base::error::{Error, Result};
use crate::base::parallel::Progress;
use crate::families::Proof;
use crate::generate::{
    ALIKE, Admission, EXCLUDED, Finding, LevelSet, OFF_CURVE, OUT_OF_BAND, Outcome, Patience, Reason,
};
use crate::puzzle::Rejection;
use crate::puzzle::metrics::Likeness;

const PASSES: [Strictness; 5] = [
    Strictness { tolerance_share: 0.3, shared_motifs: 0.125 },
    Strictness { tolerance_share: 0.6, shared_motifs: 0.125 },
    Strictness { tolerance_share: 1.0, shared_motifs: 0.25 },
    Strictness { tolerance_share: 1.0, shared_motifs: 0.5 },
    Strictness { tolerance_share: 1.0, shared_motifs: 1.0 },
];
/// The first pass looks at this many levels for each open slot. Each later pass doubles that, and the last has no limit.
pub(super) const LEVELS_PER_SLOT: u64 = 6;
/// A pass looks at enough levels for at least this many slots, because a single open slot is hard to hit.
const MIN_SLOTS_PER_PASS: u64 = 50;

/// Slots, and the sources that may fill them. In each pass the sources take turns in this order.
pub(super) struct SlotGroup<'a> {
    pub slots: Vec<Slot>,
    pub sources: Vec<LevelSource<'a>>,
}

pub(super) struct Placer<'a> {
    measure: DifficultyMeasure<'a>,
    admission: Admission<'a>,
    /// False while the slots are filled as if nothing were excluded.
    refuses_excluded: bool,
    /// What the placed levels and their shipped neighbours look like, by number.
    likenesses: BTreeMap<u64, Likeness>,
    placed: BTreeMap<u64, DraftLevel>,
    progress: Progress<'a>,
}

impl<'a> Placer<'a> {
    /// `neighbours` are the levels around the slots that have their numbers already.
    pub(super) fn new(
        measure: DifficultyMeasure<'a>,
        excluded: &'a [&'a LevelSet],
        neighbours: BTreeMap<u64, Likeness>,
        progress: Progress<'a>,
    ) -> Self {
        Self {
            measure,
            admission: Admission::new(excluded),
            refuses_excluded: false,
            likenesses: neighbours,
            placed: BTreeMap::new(),
            progress,
        }
    }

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

    fn fill_group(&mut self, SlotGroup { slots, sources }: &mut SlotGroup) -> Result<()> {
        let mut open = OpenSlots::new(slots, |slot| !self.placed.contains_key(&slot.number));
        for (pass, strictness) in PASSES.into_iter().enumerate() {
            for source in sources.iter_mut() {
                // A profile that gave no level in a whole pass will give none in the next.
                if open.is_empty() || source.gave_no_level() {
                    continue;
                }
                let first_quota = (open.len() as u64).max(MIN_SLOTS_PER_PASS) * LEVELS_PER_SLOT;
                let quota = if pass + 1 == PASSES.len() { u64::MAX } else { first_quota << pass };
                self.run_pass(source, &mut open, strictness, quota)
                    .map_err(|error| error.context(source.candidates.part.profile.id()))?;
            }
        }
        if open.is_empty() { Ok(()) } else { Err(unfilled_slots(&open, sources, self.measure)) }
    }

    /// Ends when no slot is open, when `quota` levels were seen, or when a whole window of candidates filled no slot.
    fn run_pass(
        &mut self,
        source: &mut LevelSource,
        open: &mut OpenSlots,
        strictness: Strictness,
        mut quota: u64,
    ) -> Result<()> {
        let candidates = source.candidates;
        let mut patience = Patience::new(candidates.part.profile.info().patience());
        candidates.feed(source.tally.counts.candidates, |batch| {
            for outcome in &batch.outcomes {
                let reason = match outcome {
                    Outcome::Defect(message) => return Err(Error::failed(message)),
                    Outcome::Rejected(reason) => Some(*reason),
                    Outcome::OutOfBand { .. } => Some(OUT_OF_BAND.into()),
                    Outcome::Level { proof, body } => {
                        quota -= 1;
                        self.offer(proof, &batch.bytes[body.clone()], source, open, strictness)?
                            .map(Reason::from)
                    }
                };
                if let Some(reason) = reason {
                    source.tally.count_rejection(reason.name(&candidates.part.profile));
                    patience.note(Finding::Nothing);
                } else {
                    patience.note(Finding::New);
                }
                if open.is_empty() || quota == 0 || patience.has_empty_window() {
                    return Ok(ControlFlow::Break(()));
                }
            }
            Ok(ControlFlow::Continue(()))
        })
    }

    /// Places the level, or returns why it cannot be placed.
    fn offer(
        &mut self,
        proof: &Proof,
        body: &[u8],
        source: &mut LevelSource,
        open: &mut OpenSlots,
        strictness: Strictness,
    ) -> Result<Option<Rejection>> {
        let profile = &source.candidates.part.profile;
        let mut level = DraftLevel::new(source.segment, proof, body);
        let difficulty = self.measure.of(profile, level.rating, &level.line)?;
        source.seen.add(difficulty);
        let fitting = open.fitting(difficulty, proof.score, strictness);
        let Some(&nearest) = fitting.first() else { return Ok(Some(OFF_CURVE)) };

        let is_excluded = self.admission.clash_with_excluded(proof).is_some();
        let refusal = if is_excluded && self.refuses_excluded {
            Some(EXCLUDED)
        } else {
            self.admission.clash_with_admitted(proof)
        };
        if let Some(refusal) = refusal {
            open.last_refusals.insert(nearest, refusal);
            return Ok(Some(refusal));
        }

        let likeness = profile.read(&level.line)?.likeness();
        let suits_neighbours = |&at: &usize| {
            let Slot { number, apart, .. } = open.all[at];
            differs_from_neighbours(&likeness, number, apart, strictness.shared_motifs, &self.likenesses)
        };
        let Some(at) = fitting.into_iter().find(suits_neighbours) else {
            open.last_refusals.insert(nearest, ALIKE);
            return Ok(Some(ALIKE));
        };

        let number = open.all[at].number;
        open.close(at);
        level.marks.predicted_seconds = self.measure.predicted_seconds(difficulty);
        self.admission.admit(proof, &mut source.tally);
        self.likenesses.insert(number, likeness);
        self.placed.insert(number, level);
        if is_excluded {
            source.placed_but_excluded.push((number, *proof));
        } else {
            (self.progress)(1);
        }
        Ok(None)
    }
}
