//! Finds a level for each slot that asks for a difficulty.
//!
//! Candidates come in order, and each goes to the nearest open slot whose neighbours it does not
//! resemble. The first pass is strict; each later one looks at more candidates and asks less of them,
//! but never goes beyond a slot's reach or lets an outline return.
//!
//! All slots are first filled as if no level were taken. Only then are the taken ones thrown out and
//! their slots filled again. So excluding a level changes its own slot, and no other.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use super::draft::Held;
use super::gauge::Gauge;
use super::replay::Supply;
use crate::base::error::{Error, Result};
use crate::base::id::IdSet;
use crate::base::parallel::Progress;
use crate::base::score::Score;
use crate::families::Proof;
use crate::generate::{ALIKE, DUPLICATE, EXCLUDED, ISOMORPH, OFF_CURVE, OUT_OF_BAND, Outcome, Seen, explain};
use crate::pack::curve::shared_motifs;
use crate::pack::stats::Tally;
use crate::puzzle::Rejection;
use crate::puzzle::metrics::Likeness;

/// What one pass asks of a level.
#[derive(Clone, Copy)]
struct Fit {
    /// The share of its slot's reach that it may use.
    reach: f64,
    /// The share of its motifs that an adjacent level may have too.
    shared: f64,
}

const PASSES: [Fit; 5] = [
    Fit { reach: 0.3, shared: 0.125 },
    Fit { reach: 0.6, shared: 0.125 },
    Fit { reach: 1.0, shared: 0.25 },
    Fit { reach: 1.0, shared: 0.5 },
    Fit { reach: 1.0, shared: 1.0 },
];
/// The first pass looks at this many levels for each open slot, and each later one at twice as many.
pub(super) const DRAWS_PER_SLOT: u64 = 6;
/// Fewer open slots count as this many, since any one of them is hard to hit.
const FEW_SLOTS: u64 = 50;
/// How many open slots a level tries on either side of its difficulty.
const TRIES: usize = 24;

#[derive(Debug, Clone, Copy)]
pub(super) struct Slot {
    pub number: u64,
    pub target: f64,
    /// How far from the target its level may be.
    pub reach: f64,
    /// No outline returns within this many levels. With 0, neighbours do not count at all.
    pub apart: u64,
    /// The score to keep, as long as a pass is strict.
    pub score: Option<Score>,
}

/// Slots, and the sources that may fill them. The first that reaches a slot gets it.
pub(super) struct Group<'a> {
    pub slots: Vec<Slot>,
    pub sources: Vec<Source<'a>>,
}

pub(super) struct Source<'a> {
    supply: Supply<'a>,
    pub strand: usize,
    /// Without scores.
    pub tally: Tally,
    seen: Seen,
    /// Its placed levels that are taken, by number.
    doomed: Vec<(u64, Proof)>,
}

impl<'a> Source<'a> {
    pub(super) fn new(supply: Supply<'a>, strand: usize) -> Self {
        Self { supply, strand, tally: Tally::default(), seen: Seen::default(), doomed: Vec::new() }
    }
}

pub(super) struct Placer<'a> {
    gauge: Gauge<'a>,
    taken: &'a IdSet,
    /// Whether taken levels are turned away yet.
    minds_taken: bool,
    /// By number, of the placed levels and of those around the slots.
    looks: BTreeMap<u64, Likeness>,
    placed: BTreeMap<u64, Held>,
    /// The ids and classes of the placed levels.
    own: IdSet,
    progress: Progress<'a>,
}

/// The slots of a group that are still empty.
struct Open<'a> {
    slots: &'a [Slot],
    /// The target's bits, which sort as it does, and the slot's position.
    by_target: BTreeSet<(u64, usize)>,
    /// Why the last level that came near a slot did not get it.
    misses: BTreeMap<usize, Rejection>,
}

impl<'a> Placer<'a> {
    pub(super) fn new(
        gauge: Gauge<'a>,
        taken: &'a IdSet,
        looks: BTreeMap<u64, Likeness>,
        progress: Progress<'a>,
    ) -> Self {
        Self {
            gauge,
            taken,
            minds_taken: false,
            looks,
            placed: BTreeMap::new(),
            own: IdSet::default(),
            progress,
        }
    }

    /// Returns the level of each slot by its number, and their ids and classes.
    pub(super) fn fill(mut self, groups: &mut [Group]) -> Result<(BTreeMap<u64, Held>, IdSet)> {
        groups.iter_mut().try_for_each(|group| self.fill_group(group))?;
        groups
            .iter_mut()
            .flat_map(|group| &mut group.sources)
            .for_each(|source| self.throw_out_taken(source));
        self.minds_taken = true;
        groups.iter_mut().try_for_each(|group| self.fill_group(group))?;
        Ok((self.placed, self.own))
    }

    fn throw_out_taken(&mut self, source: &mut Source) {
        for (number, proof) in source.doomed.drain(..) {
            self.placed.remove(&number);
            self.looks.remove(&number);
            [proof.id.hash].iter().chain(&proof.class).for_each(|hash| _ = self.own.remove(hash));
            source.tally.counts.count -= 1;
            source.tally.counts.reject(EXCLUDED, 1);
            source.tally.goal.remove(proof.goal);
        }
    }

    fn fill_group(&mut self, Group { slots, sources }: &mut Group) -> Result<()> {
        let empty = slots.iter().enumerate().filter(|(_, slot)| !self.placed.contains_key(&slot.number));
        let by_target = empty.map(|(at, slot)| (slot.target.abs().to_bits(), at)).collect();
        let mut open = Open { slots, by_target, misses: BTreeMap::new() };
        for (pass, fit) in PASSES.into_iter().enumerate() {
            for source in sources.iter_mut() {
                let draws = (open.by_target.len() as u64).max(FEW_SLOTS) * DRAWS_PER_SLOT;
                let quota = if pass + 1 == PASSES.len() { u64::MAX } else { draws << pass };
                // A profile that has given no level in a whole pass will give none in the next.
                if !open.by_target.is_empty()
                    && (source.tally.counts.candidates == 0 || source.seen.0.is_some())
                {
                    self.pass(source, &mut open, fit, quota)
                        .map_err(|error| error.context(source.supply.part.profile.id()))?;
                }
            }
        }
        if open.by_target.is_empty() { Ok(()) } else { Err(self.out_of_reach(&open, sources)) }
    }

    /// Ends when no slot is open, `quota` levels were seen, or the profile's patience brought none.
    fn pass(&mut self, source: &mut Source, open: &mut Open, fit: Fit, mut quota: u64) -> Result<()> {
        let supply = source.supply;
        let patience = supply.part.profile.info().patience();
        let mut in_vain = 0;
        supply.feed(source.tally.counts.candidates, |batch| {
            for outcome in &batch.outcomes {
                let rejection = match outcome {
                    Outcome::Defect(message) => return Err(Error::failed(message)),
                    Outcome::Rejected(rejection) => Some(*rejection),
                    Outcome::OutOfBand(..) => Some(OUT_OF_BAND),
                    Outcome::Level { proof, body } => {
                        quota -= 1;
                        let held = Held::new(source.strand, proof, &batch.bytes[body.clone()]);
                        self.offer(held, proof, source, open, fit)?
                    }
                };
                source.tally.counts.candidates += 1;
                in_vain = if rejection.is_some() { in_vain + 1 } else { 0 };
                rejection.into_iter().for_each(|reason| source.tally.counts.reject(reason, 1));
                if open.by_target.is_empty() || quota == 0 || in_vain >= patience {
                    return Ok(ControlFlow::Break(()));
                }
            }
            Ok(ControlFlow::Continue(()))
        })
    }

    /// Places the level, or returns why not.
    fn offer(
        &mut self,
        mut held: Held,
        proof: &Proof,
        source: &mut Source,
        open: &mut Open,
        fit: Fit,
    ) -> Result<Option<Rejection>> {
        let profile = &source.supply.part.profile;
        let reading = self.gauge.read(profile, held.rating, &held.line)?;
        source.seen.add(reading);
        let near = open.near(reading, proof.score, fit);
        let Some(&nearest) = near.first() else { return Ok(Some(OFF_CURVE)) };
        let is_taken = clash(self.taken, proof).is_some();
        let mut refusal = (is_taken && self.minds_taken).then_some(EXCLUDED).or(clash(&self.own, proof));
        if refusal.is_none() {
            let look = profile.read(&held.line)?.likeness();
            if let Some(&at) = near.iter().find(|&&at| self.stands_out(&look, &open.slots[at], fit)) {
                let Slot { number, target, .. } = open.slots[at];
                open.by_target.remove(&(target.abs().to_bits(), at));
                held.marks.predicted_seconds = self.gauge.noted(reading);
                self.own.extend([proof.id.hash].into_iter().chain(proof.class));
                self.looks.insert(number, look);
                self.placed.insert(number, held);
                source.doomed.extend(is_taken.then_some((number, *proof)));
                source.tally.counts.count += 1;
                source.tally.goal.add(proof.goal);
                (self.progress)(u64::from(!is_taken));
                return Ok(None);
            }
            refusal = Some(ALIKE);
        }
        open.misses.extend(refusal.map(|reason| (nearest, reason)));
        Ok(refusal)
    }

    fn stands_out(&self, look: &Likeness, slot: &Slot, fit: Fit) -> bool {
        stands_out(look, slot.number, slot.apart, fit.shared, &self.looks)
    }

    fn out_of_reach(&self, open: &Open, sources: &[Source]) -> Error {
        // The slot that lies farthest from all that was seen shows best what to change.
        let distance = |at: usize| {
            let target = open.slots[at].target;
            let ranges = sources.iter().filter_map(|source| source.seen.0);
            ranges
                .map(|(low, high)| (low.as_f64() - target).max(target - high.as_f64()))
                .fold(f64::MAX, f64::min)
        };
        let worst =
            open.by_target.iter().map(|&(_, at)| at).max_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        let worst = worst.unwrap_or_default();
        let Slot { number, target, reach, apart, .. } = open.slots[worst];
        let cause = match open.misses.get(&worst) {
            None => "that is out of reach".to_owned(),
            Some(&ALIKE) => {
                format!("those that do repeat an outline within {apart} levels, so lower `apart`")
            }
            Some(_) => "the profile has too few such levels".to_owned(),
        };
        let scale = self.gauge.scale(&sources[0].supply.part.profile);
        let mut message = format!(
            "no level fits slot {number}, which asks for {target:.2} ± {reach:.2} in {scale}: {cause}"
        );
        if open.by_target.len() > 1 {
            message += &format!("; {} of {} slots are open", open.by_target.len(), open.slots.len());
        }
        for Source { supply, tally, seen, .. } in sources {
            let (profile, candidates) = (&supply.part.profile, tally.counts.candidates);
            message += &match seen.0 {
                Some((low, high)) => {
                    format!("\n  {} ranged from {low} to {high} in {candidates} candidates", profile.id())
                }
                None => {
                    let reasons = explain(profile, &tally.counts, None);
                    format!("\n  {} gave no level in {candidates} candidates{reasons}", profile.id())
                }
            };
        }
        Error::exhausted(message)
    }
}

impl Open<'_> {
    /// The positions of the slots that such a level may take, the nearest first.
    fn near(&self, reading: Score, score: Score, fit: Fit) -> Vec<usize> {
        let value = reading.as_f64();
        let (below, above) =
            (self.by_target.range(..(value.to_bits(), 0)), self.by_target.range((value.to_bits(), 0)..));
        let distance = |at: usize| (self.slots[at].target - value).abs();
        let fits = |&at: &usize| {
            let slot = &self.slots[at];
            let keeps_score = slot.score.is_none_or(|kept| fit.reach == 1.0 || kept == score);
            distance(at) <= slot.reach * fit.reach && keeps_score
        };
        let mut near: Vec<_> =
            below.rev().take(TRIES).chain(above.take(TRIES)).map(|&(_, at)| at).filter(fits).collect();
        near.sort_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        near
    }
}

/// How a level repeats one of `known`, which holds ids and classes.
fn clash(known: &IdSet, proof: &Proof) -> Option<Rejection> {
    let is_isomorph = proof.class.is_some_and(|class| known.contains(&class));
    known.contains(&proof.id.hash).then_some(DUPLICATE).or(is_isomorph.then_some(ISOMORPH))
}

/// Whether a level at `number` has an outline that no level within `apart` has, and shares at most
/// the part `shared` of its motifs with each adjacent one.
pub(super) fn stands_out(
    look: &Likeness,
    number: u64,
    apart: u64,
    shared: f64,
    looks: &BTreeMap<u64, Likeness>,
) -> bool {
    looks.range(number.saturating_sub(apart)..=number + apart).all(|(&at, other)| {
        (look.outline.is_none() || look.outline != other.outline)
            && (at.abs_diff(number) > 1 || shared_motifs(look, other) <= shared)
    })
}
