//! The serial half: filters and counts candidates in index order, and says why a run gave up.

use std::ops::ControlFlow;

use super::candidates::{Batch, Maker, Outcome};
use super::part::Part;
use super::patience::Patience;
use crate::base::error::{Error, Result};
use crate::base::id::IdSet;
use crate::base::parallel::{Jobs, Progress, map_in_order};
use crate::base::score::Score;
use crate::families::engine::Proof;
use crate::families::kind::Kind;
use crate::family::Rejection;
use crate::level::seed::Stream;
use crate::pack::Shard;
use crate::pack::stats::{Counts, Reached, ScoreCounts, Stats};

pub(crate) const ISOMORPH: Rejection =
    Rejection { name: "isomorph", meaning: "it is an earlier level in disguise" };
pub(crate) const DUPLICATE: Rejection =
    Rejection { name: "duplicate", meaning: "it repeats a level of this run" };
const OUT_OF_BAND: Rejection =
    Rejection { name: "out_of_band", meaning: "its score or effort is outside the band" };
const EXCLUDED: Rejection = Rejection {
    name: "excluded",
    meaning: "it is already shipped, or in an excluded pack or an earlier part",
};

/// Every reason for which a candidate of this family can be rejected.
pub(crate) fn rejections(kind: &Kind) -> impl Iterator<Item = Rejection> {
    [DUPLICATE, OUT_OF_BAND, EXCLUDED, ISOMORPH].into_iter().chain(kind.rejections.iter().copied())
}

/// What a key in the statistics means, as a clause that can follow a colon.
pub(crate) fn rejection_meaning(kind: &Kind, name: &str) -> Option<&'static str> {
    rejections(kind).find(|rejection| rejection.name == name).map(|rejection| rejection.meaning)
}

/// What became of a candidate.
pub(crate) enum Verdict<'a> {
    Accepted { proof: Proof, body: &'a [u8] },
    Rejected(Rejection),
}

pub(crate) type Sink<'a> = &'a mut dyn FnMut(Verdict) -> Result<()>;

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
    scores: ScoreCounts,
    scores_out_of_band: Option<(Score, Score)>,
    efforts_out_of_band: Option<(Score, Score)>,
    goal: Reached,
    patience: Patience,
    progress: Progress<'a>,
    sink: Sink<'a>,
}

impl<'a> Selector<'a> {
    pub(crate) fn new(part: &'a Part, taken: &'a IdSet, progress: Progress<'a>, sink: Sink<'a>) -> Self {
        Self {
            part,
            taken,
            taken_met: IdSet::default(),
            accepted: IdSet::default(),
            classes: IdSet::default(),
            candidates: 0,
            rejected: Vec::new(),
            scores: ScoreCounts::default(),
            scores_out_of_band: None,
            efforts_out_of_band: None,
            goal: Reached::default(),
            patience: Patience::new(part.profile.engine().patience()),
            progress,
            sink,
        }
    }

    /// Generates the candidates of `shard` until the part is full.
    pub(crate) fn generate(&mut self, shard: Shard, jobs: Jobs) -> Result<()> {
        let (part, mut next) = (self.part, 0);
        let stream = Stream::new(&part.profile, &part.seed);
        let next_range = |size: usize| {
            next += size as u64;
            Ok(Some(next - size as u64..next))
        };
        let work = |range: std::ops::Range<u64>| {
            let mut maker = Maker::new(part, &stream);
            range.for_each(|own| maker.make(own * shard.of + shard.index - 1));
            maker.batch
        };
        map_in_order(jobs, next_range, work, |batch| self.offer(&batch))
    }

    /// Takes the next candidates. Breaks once the part is full.
    pub(crate) fn offer(&mut self, batch: &Batch) -> Result<ControlFlow<()>> {
        let missing_before = self.missing();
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
            (self.sink)(verdict)?;
            if self.patience.is_over(self.missing()) {
                return Err(self.exhausted());
            }
        }
        (self.progress)(missing_before - self.missing());
        Ok(if self.missing() == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }

    fn judge<'b>(&mut self, outcome: &Outcome, bytes: &'b [u8]) -> Result<Verdict<'b>> {
        Ok(Verdict::Rejected(match *outcome {
            Outcome::Defect(ref message) => return Err(Error::failed(message).at(self.part.profile.id())),
            Outcome::Rejected(rejection) => {
                // A shard has met it, and did not give up there.
                if rejection == EXCLUDED {
                    self.patience.note_new();
                }
                rejection
            }
            Outcome::OutOfBand(score, effort) => {
                let widen = |range: &mut Option<(Score, Score)>, value: Score| {
                    *range =
                        Some(range.map_or((value, value), |(low, high)| (low.min(value), high.max(value))));
                };
                widen(&mut self.scores_out_of_band, score);
                effort.into_iter().for_each(|effort| widen(&mut self.efforts_out_of_band, effort));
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
            Outcome::Level { proof, ref body } if self.accepted.insert(proof.id.hash) => {
                self.patience.note_new();
                self.scores.add(proof.score);
                self.goal.add(proof.goal);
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

    pub(crate) fn missing(&self) -> u64 {
        self.part.count - self.accepted.len() as u64
    }

    fn counts(&self) -> Counts {
        let rejected =
            self.rejected.iter().map(|(rejection, count)| (rejection.name.to_owned(), *count)).collect();
        Counts { count: self.accepted.len() as u64, candidates: self.candidates, rejected }
    }

    /// The statistics, and the ids and classes of the accepted levels.
    pub(crate) fn finish(mut self) -> (Stats, IdSet) {
        let soft_goal = (self.goal.of > 0).then_some(self.goal);
        let stats = Stats { counts: self.counts(), scores: self.scores.spread(), soft_goal };
        self.accepted.extend(self.classes);
        (stats, self.accepted)
    }

    fn exhausted(&self) -> Error {
        let (counts, profile) = (self.counts(), &self.part.profile);
        let cause = match (self.patience.saw_repeats(), counts.count) {
            (true, _) => "the profile has too few distinct levels".to_owned(),
            (false, 0) if self.scores_out_of_band.is_some() => "the band is out of reach".to_owned(),
            (false, 0) => "the profile is impossible, or too tight for the generator".to_owned(),
            (false, found) => format!("they are too rare, about 1 in {}", counts.candidates / found),
        };
        let mut message = format!(
            "found only {} of {} levels in {} candidates: {cause}",
            counts.count, self.part.count, counts.candidates
        );
        for (reason, count) in counts.ranked_rejections() {
            let meaning = rejection_meaning(profile.kind(), reason).unwrap_or_default();
            message += &format!("\n  {count} {reason}: {meaning}");
        }
        if let Some((low, high)) = self.scores_out_of_band {
            message += &format!(
                "\n  the scores seen outside the band {} range from {low} to {high}",
                self.part.band
            );
        }
        if let Some((low, high)) = self.efforts_out_of_band.filter(|_| self.part.band.bounds_effort()) {
            message += &format!(", and their efforts from {low} to {high}");
        }
        let main_rejection = self.rejected.iter().max_by_key(|(_, count)| count);
        if let Some(advice) = main_rejection.and_then(|&(reason, _)| profile.engine().advice(reason)) {
            message += &format!("\n  {advice}");
        }
        Error::exhausted(message).at(profile.id())
    }
}
