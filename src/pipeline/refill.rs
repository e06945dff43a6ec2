//! Retires shipped levels. Each slot gets a level of about the same difficulty from the profile that
//! is stored with it, so a game's loader needs to know nothing of it.

use std::collections::{BTreeMap, BTreeSet};

use super::draft::{Draft, Held};
use super::gauge::Gauge;
use super::ledger::Ledger;
use super::placer::{Group, Placer, Slot, Source};
use super::plan::Run;
use super::replay::Supply;
use crate::base::error::Result;
use crate::base::id::{IdSet, LevelId};
use crate::base::score::Score;
use crate::family::metrics::Likeness;
use crate::pack::curve::MAX_APART;
use crate::pack::{Band, Order, Pack, Retired};
use crate::run::Part;

/// A successor's difficulty is within a tenth of the retired level's, with room for rounding.
const REACH: f64 = 0.099;

impl Draft<'_> {
    /// Finds a successor for each level of `base` that is among `ids`.
    pub(super) fn refill(
        &mut self,
        base: &Pack,
        ids: &[LevelId],
        gauge: Gauge,
        ledger: &mut Ledger,
        run: Run,
    ) -> Result<()> {
        let (wanted, mut numbers) = (ids.iter().map(|id| id.hash).collect::<IdSet>(), BTreeSet::new());
        base.for_each_id(|number, id| {
            numbers.extend(wanted.contains(&id.hash).then_some(number));
            Ok(())
        })?;
        let near = |number: u64| {
            numbers.range(number.saturating_sub(MAX_APART)..=number + MAX_APART).next().is_some()
        };
        let mut around = self.read_shipped(near)?;

        let mut slots = BTreeMap::<usize, Vec<Slot>>::new();
        for (&number, old) in around.iter().filter(|(number, _)| numbers.contains(number)) {
            let strand = &mut self.strands[old.strand];
            let mut worker = strand.segment.profile.engine().worker();
            // The old level may have been rated on another scale than its successor will be.
            let proof = worker.prove(&old.line, false)?;
            let reading = gauge.read(&mut *worker, (proof.score, proof.effort), &old.line)?;
            strand.tally.goal.remove(proof.goal);
            let score = proof.effort.map(|_| proof.score);
            let is_on = |scale| scale == gauge.scale(&strand.segment.profile);
            slots.entry(old.strand).or_default().push(Slot { score, ..slot(base, number, reading, is_on) });
        }
        let parts: Vec<_> = slots.keys().map(|&strand| self.refilling_part(strand)).collect();
        let group = |((strand, slots), part)| Group {
            slots,
            sources: vec![Source::new(Supply { part, shards: None, jobs: run.jobs }, strand)],
        };
        let mut groups: Vec<_> = slots.into_iter().zip(&parts).map(group).collect();
        let looks = self.looks(around.iter().filter(|(number, _)| !numbers.contains(number)))?;
        let (refills, ids) = Placer::new(gauge, ledger.taken(), looks, run.progress)
            .fill(&mut groups)
            .map_err(|error| error.at("retiring"))?;
        ledger.take(ids);

        for source in groups.iter().flat_map(|group| &group.sources) {
            let goal = &mut self.strands[source.strand].tally.goal;
            (goal.met, goal.of) = (goal.met + source.tally.goal.met, goal.of + source.tally.goal.of);
        }
        for (number, mut new) in refills {
            let (old, segment) = (around[&number].id, &self.strands[new.strand].segment);
            let current =
                [segment.profile.kind().generator_revision, segment.profile.kind().scoring_revision];
            new.marks.replaces = Some(old);
            new.marks.revisions = (current != segment.revisions()).then_some(current);
            self.retired.push(Retired { id: old, by: new.id });
            around.insert(number, new.clone());
            self.refills.insert(number, new);
        }
        self.unmark_broken_ramps(&around);
        Ok(())
    }

    /// Its seed differs from the segment's own, and from that of every earlier refill.
    fn refilling_part(&self, strand: usize) -> Part {
        let segment = &self.strands[strand].segment;
        let seed = format!("{}/refill-{}-{}", segment.seed, segment.first, self.retired.len());
        let band = if segment.has_current_scoring() { segment.band } else { Band::default() };
        Part { band, ..Part::plain(&segment.profile, &seed, 1) }
    }

    /// A successor may be a little easier than the level before it, or harder than the next.
    fn unmark_broken_ramps(&mut self, around: &BTreeMap<u64, Held>) {
        for (&number, new) in &self.refills {
            let segment = &mut self.strands[new.strand].segment;
            let is_own = |(_, level): &(&u64, &Held)| level.strand == new.strand;
            let (before, after) =
                (around.range(..number).rfind(is_own), around.range(number + 1..).find(is_own));
            // Beyond `around` lie levels of the segment that nobody has looked at.
            let is_near = |at: &u64| at.abs_diff(number) <= MAX_APART;
            let follows = number == segment.first
                || before.is_some_and(|(at, it)| is_near(at) && it.rating <= new.rating);
            let precedes = number == segment.last
                || after.is_some_and(|(at, it)| is_near(at) && new.rating <= it.rating);
            if !(follows && precedes) {
                segment.order = Order::Generated;
            }
        }
    }

    /// The base's levels with the `wanted` numbers, and successors in place of retired ones.
    pub(super) fn read_shipped(&self, wanted: impl Fn(u64) -> bool) -> Result<BTreeMap<u64, Held>> {
        let (mut found, Some(base)) = (BTreeMap::new(), self.base) else { return Ok(BTreeMap::new()) };
        base.for_each_line(|number, line| {
            if wanted(number) {
                let stored = Held::shipped(&base.parse_record(number, line)?);
                found.insert(number, self.refills.get(&number).cloned().unwrap_or(stored));
            }
            Ok(())
        })?;
        Ok(found)
    }

    pub(super) fn looks<'h>(
        &self,
        levels: impl Iterator<Item = (&'h u64, &'h Held)>,
    ) -> Result<BTreeMap<u64, Likeness>> {
        let look =
            |level: &Held| self.strands[level.strand].segment.profile.engine().worker().likeness(&level.line);
        levels.map(|(&number, level)| Ok((number, look(level)?))).collect()
    }
}

/// Near the retired level's `reading`, and still on its curve if that level is.
fn slot(base: &Pack, number: u64, reading: Score, is_on: impl Fn(crate::pack::Scale) -> bool) -> Slot {
    let (value, curve) = (reading.as_f64(), base.header.curve_of(number));
    let (mut low, mut high) = (value * (1.0 - REACH), value * (1.0 + REACH));
    if let Some(curve) = curve.filter(|curve| is_on(curve.by))
        && let Some(tolerance) = curve.tolerance.filter(|&most| (curve.target(number) - value).abs() <= most)
    {
        (low, high) = (low.max(curve.target(number) - tolerance), high.min(curve.target(number) + tolerance));
    }
    // Levels that were only sorted by their curve have no promise of neighbours to keep.
    let apart = curve.filter(|curve| curve.tolerance.is_some()).map_or(0, |curve| curve.apart);
    Slot { number, target: (low + high) / 2.0, reach: (high - low) / 2.0, apart, score: None }
}
