//! The serial half: filters and counts candidates in index order, and says why a run gave up.

use std::ops::ControlFlow;

use super::candidates::{Batch, Outcome};
use super::part::Part;
use super::patience::Patience;
use super::reasons::{DUPLICATE, EXCLUDED, ISOMORPH, OUT_OF_BAND, Seen, explain, rejections};
use crate::base::error::{Error, Result};
use crate::base::id::IdSet;
use crate::base::parallel::Progress;
use crate::families::Proof;
use crate::pack::stats::{Counts, Tally};
use crate::puzzle::Rejection;

/// What became of a candidate.
pub(crate) enum Verdict<'a> {
    Accepted { proof: &'a Proof, body: &'a [u8] },
    Rejected(Rejection),
}

pub(crate) type Sink<'a> = &'a mut dyn FnMut(Verdict) -> Result<()>;

/// What a finished run leaves.
pub(crate) struct Harvest {
    pub tally: Tally,
    /// The ids and classes of its levels.
    pub ids: IdSet,
}

pub(crate) struct Selector<'a> {
    part: &'a Part,
    /// Levels that may not appear, by id or class: shipped, excluded, or in an earlier part.
    taken: &'a IdSet,
    /// Those of them that have come up in this run.
    taken_met: IdSet,
    accepted: IdSet,
    /// Of the accepted levels, if the profile refuses isomorphs.
    classes: IdSet,
    candidates: u64,
    rejected: Vec<(Rejection, u64)>,
    /// Its counts are filled in at the end.
    tally: Tally,
    scores_out_of_band: Seen,
    efforts_out_of_band: Seen,
    patience: Patience,
    progress: Progress<'a>,
    sink: Sink<'a>,
}

impl<'a> Selector<'a> {
    pub(crate) fn new(part: &'a Part, taken: &'a IdSet, progress: Progress<'a>, sink: Sink<'a>) -> Self {
        let mut accepted = IdSet::default();
        // A set that grows needs half as much memory again. If there is no room, the run may well fail first.
        _ = accepted.try_reserve(part.count as usize);
        Self {
            part,
            taken,
            taken_met: IdSet::default(),
            accepted,
            classes: IdSet::default(),
            candidates: 0,
            rejected: Vec::new(),
            tally: Tally::default(),
            scores_out_of_band: Seen::default(),
            efforts_out_of_band: Seen::default(),
            patience: Patience::new(part.profile.info().patience()),
            progress,
            sink,
        }
    }

    /// Counts the first candidates as `passed` says, for a run that starts behind them.
    pub(crate) fn pass_over(&mut self, passed: &Counts) {
        let counted = |reason: Rejection| Some((reason, *passed.rejected.get(reason.name)?));
        self.candidates = passed.candidates;
        self.rejected = rejections(self.part.profile.kind()).filter_map(counted).collect();
        self.patience.pass_over(passed.candidates, passed.rejected_as(EXCLUDED));
    }

    /// Takes the next candidates. Breaks once the part is full.
    pub(crate) fn offer(&mut self, batch: &Batch) -> Result<ControlFlow<()>> {
        // Each verdict waits for a cache miss in the set of ids. Those overlap only in a tight loop,
        // so all verdicts are in before the first level is copied anywhere.
        let (missing_before, mut verdicts) = (self.missing(), Vec::with_capacity(batch.outcomes.len()));
        for outcome in &batch.outcomes {
            if self.missing() == 0 {
                break;
            }
            self.candidates += 1;
            let verdict = self.judge(outcome, &batch.bytes)?;
            if let Verdict::Rejected(rejection) = verdict {
                match self.rejected.iter_mut().find(|(known, _)| known.name == rejection.name) {
                    Some((_, count)) => *count += 1,
                    None => self.rejected.push((rejection, 1)),
                }
            }
            verdicts.push(verdict);
            if self.patience.is_over(self.missing()) {
                return Err(self.exhausted());
            }
        }
        verdicts.into_iter().try_for_each(&mut *self.sink)?;
        (self.progress)(missing_before - self.missing());
        Ok(if self.missing() == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }

    fn judge<'b>(&mut self, outcome: &'b Outcome, bytes: &'b [u8]) -> Result<Verdict<'b>> {
        Ok(Verdict::Rejected(match *outcome {
            Outcome::Defect(ref message) => {
                return Err(Error::failed(message).context(self.part.profile.id()));
            }
            Outcome::Rejected(rejection) => {
                // A shard has met it, and did not give up there.
                if rejection == EXCLUDED {
                    self.patience.note_new();
                }
                rejection
            }
            Outcome::OutOfBand(score, effort) => {
                self.scores_out_of_band.add(score);
                effort.into_iter().for_each(|effort| self.efforts_out_of_band.add(effort));
                OUT_OF_BAND
            }
            Outcome::Level { proof, .. } if self.taken.contains(&proof.id.hash) => {
                // On the same seed all shipped levels come again, which is no sign of exhaustion.
                if self.taken_met.insert(proof.id.hash) {
                    self.patience.note_new()
                } else {
                    self.patience.note_repeat()
                }
                EXCLUDED
            }
            Outcome::Level { proof, .. } if self.is_isomorph(&proof) => {
                self.patience.note_repeat();
                ISOMORPH
            }
            Outcome::Level { ref proof, ref body } if self.accepted.insert(proof.id.hash) => {
                self.patience.note_new();
                self.tally.scores.add(proof.score);
                self.tally.goal.add(proof.goal);
                self.classes.extend(proof.class);
                return Ok(Verdict::Accepted { proof, body: &bytes[body.clone()] });
            }
            Outcome::Level { .. } => {
                self.patience.note_repeat();
                DUPLICATE
            }
        }))
    }

    /// A plain repeat is no isomorph, but a duplicate.
    fn is_isomorph(&self, proof: &Proof) -> bool {
        proof.class.is_some_and(|class| self.classes.contains(&class) || self.taken.contains(&class))
            && !self.accepted.contains(&proof.id.hash)
    }

    fn missing(&self) -> u64 {
        self.part.count - self.accepted.len() as u64
    }

    fn counts(&self) -> Counts {
        let rejected =
            self.rejected.iter().map(|(rejection, count)| (rejection.name.to_owned(), *count)).collect();
        Counts { count: self.accepted.len() as u64, candidates: self.candidates, rejected }
    }

    pub(crate) fn finish(mut self) -> Harvest {
        self.tally.counts = self.counts();
        self.accepted.extend(self.classes);
        Harvest { tally: self.tally, ids: self.accepted }
    }

    fn exhausted(&self) -> Error {
        let (counts, profile) = (self.counts(), &self.part.profile);
        let cause = match (self.patience.saw_repeats(), counts.count) {
            (true, _) => "the profile has too few distinct levels".to_owned(),
            (false, 0) if self.scores_out_of_band.0.is_some() => "the band is out of reach".to_owned(),
            (false, 0) => "the profile is impossible, or too tight for the generator".to_owned(),
            (false, found) => format!("they are too rare, about 1 in {}", counts.candidates / found),
        };
        let band = self.part.band;
        let remark = self.scores_out_of_band.0.map(|(low, high)| {
            let efforts = self.efforts_out_of_band.0.filter(|_| band.bounds_effort());
            let efforts = efforts.map(|(low, high)| format!(", and their efforts from {low} to {high}"));
            format!(
                "the scores seen outside the band {band} range from {low} to {high}{}",
                efforts.unwrap_or_default()
            )
        });
        let (found, wanted, candidates) = (counts.count, self.part.count, counts.candidates);
        let reasons = explain(profile, &counts, remark);
        Error::exhausted(format!(
            "found only {found} of {wanted} levels in {candidates} candidates: {cause}{reasons}"
        ))
        .context(profile.id())
    }
}
