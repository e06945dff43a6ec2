//! Offers the levels of one source to open slots, in passes that ask less and less of them.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use super::slots::{OpenSlots, Slot, Strictness, differs_from_neighbours};
use super::source::LevelSource;
use crate::base::error::{Error, Result};
use crate::base::parallel::Progress;
use crate::build::pipeline::difficulty::DifficultyMeasure;
use crate::build::pipeline::draft::DraftLevel;
use crate::families::Proof;
use crate::generate::{ALIKE, Admission, EXCLUDED, LevelSet, OFF_CURVE, OUT_OF_BAND, Outcome, Reason};
use crate::puzzle::Rejection;
use crate::puzzle::metrics::Likeness;

pub(super) const PASSES: [Strictness; 5] = [
    Strictness { tolerance_share: 0.3, shared_motifs: 0.125 },
    Strictness { tolerance_share: 0.6, shared_motifs: 0.125 },
    Strictness { tolerance_share: 1.0, shared_motifs: 0.25 },
    Strictness { tolerance_share: 1.0, shared_motifs: 0.5 },
    Strictness { tolerance_share: 1.0, shared_motifs: 1.0 },
];
/// The first pass looks at this many levels for each open slot. Each later pass doubles that.
pub(in crate::build::pipeline) const LEVELS_PER_SLOT: u64 = 6;
/// A pass looks at enough levels for at least this many slots, because a single open slot is hard to hit.
const MIN_SLOTS_PER_PASS: u64 = 50;

/// The most that one pass looks at.
pub(super) struct Budget {
    pub levels: u64,
    pub candidates: u64,
}

pub(in crate::build::pipeline) struct Placer<'a> {
    pub(super) measure: DifficultyMeasure<'a>,
    pub(super) admission: Admission<'a>,
    /// False while the slots are filled as if nothing were excluded.
    pub(super) refuses_excluded: bool,
    /// What the placed levels and their shipped neighbours look like, by number.
    pub(super) likenesses: BTreeMap<u64, Likeness>,
    pub(super) placed: BTreeMap<u64, DraftLevel>,
    /// For each number, why the last level of the right difficulty did not get it.
    pub(super) last_refusals: BTreeMap<u64, Rejection>,
    /// Whether a level has come within the tolerance of an open slot since this pass began or last filled one.
    saw_near_miss: bool,
    progress: Progress<'a>,
}

impl<'a> Placer<'a> {
    /// `neighbours` are the levels around the slots that have their numbers already.
    pub(in crate::build::pipeline) fn new(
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
            last_refusals: BTreeMap::new(),
            saw_near_miss: false,
            progress,
        }
    }

    pub(super) fn is_open(&self, slot: &Slot) -> bool {
        !self.placed.contains_key(&slot.number)
    }

    /// Whether the slot is open, and may not stay so.
    pub(super) fn is_missing(&self, slot: &Slot) -> bool {
        self.is_open(slot) && !slot.is_optional
    }

    /// Runs all passes. If no other source could step in, the last pass has no budget.
    pub(super) fn run_passes(
        &mut self,
        source: &mut LevelSource,
        open: &mut OpenSlots,
        is_only_source: bool,
    ) -> Result<()> {
        for (pass, strictness) in PASSES.into_iter().enumerate() {
            let in_first_pass = (open.len() as u64).max(MIN_SLOTS_PER_PASS) * LEVELS_PER_SLOT;
            let is_unlimited = is_only_source && pass + 1 == PASSES.len();
            let levels = if is_unlimited { u64::MAX } else { in_first_pass << pass };
            let had_empty_window =
                self.run_pass(source, open, strictness, Budget { levels, candidates: u64::MAX })?;
            // The later passes could not have used any level of that window either.
            if had_empty_window && !self.saw_near_miss {
                break;
            }
        }
        Ok(())
    }

    /// Ends when no slot is missing, when the budget is spent, or when a whole window of candidates filled no slot.
    /// Returns whether it was the last of these.
    pub(super) fn run_pass(
        &mut self,
        source: &mut LevelSource,
        open: &mut OpenSlots,
        strictness: Strictness,
        mut budget: Budget,
    ) -> Result<bool> {
        if open.is_done() {
            return Ok(false);
        }
        let profile = source.profile();
        let window = source.window();
        let mut rejected_in_a_row = 0;
        self.saw_near_miss = false;
        let outcome = source.candidates.feed(source.tally.counts.candidates, |batch| {
            for (outcome, _) in &batch.outcomes {
                budget.candidates -= 1;
                let reason = match outcome {
                    Outcome::Defect(message) => return Err(Error::failed(message)),
                    Outcome::Rejected(reason) => Some(*reason),
                    Outcome::OutOfBand { .. } => Some(OUT_OF_BAND.into()),
                    Outcome::Level { proof, body } => {
                        budget.levels -= 1;
                        self.offer(proof, &batch.bytes[body.clone()], source, open, strictness)?
                            .map(Reason::from)
                    }
                };
                if let Some(reason) = reason {
                    source.tally.count_rejection(reason.name(profile));
                    rejected_in_a_row += 1;
                } else {
                    rejected_in_a_row = 0;
                }
                if open.is_done()
                    || budget.levels == 0
                    || budget.candidates == 0
                    || rejected_in_a_row == window
                {
                    return Ok(ControlFlow::Break(()));
                }
            }
            Ok(ControlFlow::Continue(()))
        });
        outcome.map_err(|error| error.context(profile.id()))?;
        Ok(rejected_in_a_row == window)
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
        let profile = source.profile();
        let mut level = DraftLevel::new(source.segment, proof, body);
        let difficulty = self.measure.of(profile, level.rating, &level.line)?;
        source.seen.add(difficulty);
        if !self.saw_near_miss {
            self.saw_near_miss = !open.fitting(difficulty, proof.score, PASSES[PASSES.len() - 1]).is_empty();
        }
        let fitting = open.fitting(difficulty, proof.score, strictness);
        let Some(nearest) = fitting.first().map(|&at| open.all[at].number) else {
            return Ok(Some(OFF_CURVE));
        };

        let is_excluded = self.admission.clash_with_excluded(proof).is_some();
        let refusal = if is_excluded && self.refuses_excluded {
            Some(EXCLUDED)
        } else {
            self.admission.clash_with_admitted(proof)
        };
        if let Some(refusal) = refusal {
            self.last_refusals.insert(nearest, refusal);
            return Ok(Some(refusal));
        }

        let likeness = profile.read(&level.line)?.likeness();
        let suits_neighbours = |&at: &usize| {
            let Slot { number, apart, .. } = open.all[at];
            differs_from_neighbours(&likeness, number, apart, strictness.shared_motifs, &self.likenesses)
        };
        let Some(at) = fitting.into_iter().find(suits_neighbours) else {
            self.last_refusals.insert(nearest, ALIKE);
            return Ok(Some(ALIKE));
        };

        let number = open.all[at].number;
        open.close(at);
        self.saw_near_miss = false;
        level.marks.predicted_seconds = self.measure.predicted_seconds(difficulty);
        level.add_tags(&source.role.tags);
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
