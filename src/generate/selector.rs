//! The serial half of a run: takes the first levels that may be admitted, and says why it gave up.

use std::ops::ControlFlow;

use super::admission::{Admission, LevelSet};
use super::candidates::{Batch, Outcome};
use super::part::Part;
use super::patience::{Finding, Patience};
use super::reasons::{EXCLUDED, OUT_OF_BAND, Reason, SeenRange, explain, has_unmet_conditions};
use crate::base::error::{Error, Result};
use crate::base::id::IdSet;
use crate::base::parallel::Progress;
use crate::families::Proof;
use crate::pack::stats::{Counts, Tally};

/// What became of a candidate.
pub(crate) enum Verdict<'a> {
    Accepted { proof: &'a Proof, body: &'a [u8] },
    Rejected(Reason),
}

pub(crate) struct Selector<'a> {
    part: &'a Part,
    admission: Admission<'a>,
    tally: Tally,
    patience: Patience,
    /// The ids of the excluded levels that have come up in this run.
    excluded_seen: IdSet,
    scores_out_of_band: SeenRange,
    efforts_out_of_band: SeenRange,
    progress: Progress<'a>,
}

impl<'a> Selector<'a> {
    /// `skipped` counts the candidates before the first one that will be offered. None of them became a level.
    pub(crate) fn new(
        part: &'a Part,
        excluded: &'a [&'a LevelSet],
        skipped: Counts,
        progress: Progress<'a>,
    ) -> Self {
        let mut admission = Admission::new(excluded);
        // A set that has to grow needs half as much memory again. A failure here is ignored, because a run
        // with an absurd count is likely to give up long before it needs the room.
        _ = admission.admitted.ids.try_reserve(part.count as usize);
        let patience = Patience::after(skipped.candidates, skipped.rejected_as(EXCLUDED));
        Self {
            part,
            admission,
            tally: Tally { counts: skipped, ..Tally::default() },
            patience,
            excluded_seen: IdSet::default(),
            scores_out_of_band: SeenRange::default(),
            efforts_out_of_band: SeenRange::default(),
            progress,
        }
    }

    /// Judges the next candidates, and gives each verdict to `sink`. Breaks once the part has all its levels.
    pub(crate) fn offer(
        &mut self,
        batch: &Batch,
        sink: impl FnMut(Verdict) -> Result<()>,
    ) -> Result<ControlFlow<()>> {
        let missing_before = self.missing();
        // Looking up an id usually misses the CPU's cache. The CPU can wait for several such misses at once
        // only in a tight loop, so the whole batch is judged before the first level is copied anywhere.
        let mut verdicts = Vec::with_capacity(batch.outcomes.len());
        for (outcome, work) in &batch.outcomes {
            if self.missing() == 0 {
                break;
            }
            let verdict = self.judge(outcome, &batch.bytes)?;
            if let Verdict::Rejected(reason) = verdict {
                self.tally.count_rejection(reason.name(&self.part.profile));
            }
            verdicts.push(verdict);
            if self.patience.is_hopeless(*work, self.missing()) {
                return Err(self.exhausted());
            }
        }
        verdicts.into_iter().try_for_each(sink)?;
        (self.progress)(missing_before - self.missing());
        Ok(if self.missing() == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }

    /// The statistics of the run, and its levels.
    pub(crate) fn finish(self) -> (Tally, LevelSet) {
        (self.tally, self.admission.admitted)
    }

    fn judge<'b>(&mut self, outcome: &'b Outcome, bytes: &'b [u8]) -> Result<Verdict<'b>> {
        match outcome {
            Outcome::Defect(message) => Err(Error::failed(message).context(self.part.profile.id())),
            // Only the replay of a shard says this. The candidate was a sound level, so it counts as
            // a sign of life here, just as it did in the shard's own run.
            Outcome::Rejected(Reason::Listed(EXCLUDED)) => Ok(self.reject(EXCLUDED, Finding::New)),
            Outcome::Rejected(reason) => Ok(self.reject(*reason, Finding::Nothing)),
            Outcome::OutOfBand { score, effort } => {
                self.scores_out_of_band.add(*score);
                if let Some(effort) = effort {
                    self.efforts_out_of_band.add(*effort);
                }
                Ok(self.reject(OUT_OF_BAND, Finding::Nothing))
            }
            Outcome::Level { proof, body } => Ok(self.judge_level(proof, &bytes[body.clone()])),
        }
    }

    fn judge_level<'b>(&mut self, proof: &'b Proof, body: &'b [u8]) -> Verdict<'b> {
        let Some(rejection) = self.admission.refusal(proof) else {
            self.admission.admit(proof, &mut self.tally);
            self.patience.note(Finding::New);
            return Verdict::Accepted { proof, body };
        };
        // A run on the seed of a shipped pack meets each shipped level once. That does not mean that the
        // profile is running out of levels, so only a second meeting counts as a repeat.
        let is_first_meeting = rejection == EXCLUDED && self.excluded_seen.insert(proof.id.hash);
        self.reject(rejection, if is_first_meeting { Finding::New } else { Finding::Repeat })
    }

    fn reject(&mut self, reason: impl Into<Reason>, finding: Finding) -> Verdict<'static> {
        self.patience.note(finding);
        Verdict::Rejected(reason.into())
    }

    fn missing(&self) -> u64 {
        self.part.count - self.tally.counts.count
    }

    fn exhausted(&self) -> Error {
        let Counts { count: found, candidates, .. } = self.tally.counts;
        let cause = if self.patience.saw_repeats() {
            "the profile has too few distinct levels".to_owned()
        } else if let Some(candidates_per_level) = candidates.checked_div(found) {
            format!("they are too rare, about 1 in {candidates_per_level}")
        } else if has_unmet_conditions(&self.tally.counts) {
            "no level meets its conditions".to_owned()
        } else if self.scores_out_of_band.bounds.is_some() {
            "the band is out of reach".to_owned()
        } else {
            "the profile is impossible, or too tight for the generator".to_owned()
        };
        let wanted = self.part.count;
        let reasons = explain(&self.part.profile, &self.tally.counts, self.remark_on_band());
        Error::exhausted(format!(
            "found only {found} of {wanted} levels in {candidates} candidates: {cause}{reasons}"
        ))
        .context(self.part.profile.id())
    }

    fn remark_on_band(&self) -> Option<String> {
        let band = self.part.band;
        let (low, high) = self.scores_out_of_band.bounds?;
        let mut remark = format!("the scores seen outside the band {band} range from {low} to {high}");
        if let Some((low, high)) = self.efforts_out_of_band.bounds
            && band.bounds_effort()
        {
            remark += &format!(", and their efforts from {low} to {high}");
        }
        Some(remark)
    }
}
