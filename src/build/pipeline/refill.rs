//! Retires shipped levels. Each successor joins the segment of the level that it replaces, so a
//! game's loader needs to know nothing of it.

use std::collections::{BTreeMap, BTreeSet};

use super::draft::{Draft, Held};
use super::gauge::Gauge;
use super::ledger::Ledger;
use super::placer::{Group, Placer, Slot, Source};
use super::plan::{Run, Shape};
use super::replay::Supply;
use crate::base::error::{Error, Result};
use crate::base::id::IdSet;
use crate::base::score::Score;
use crate::families::Proof;
use crate::generate::Part;
use crate::pack::curve::MAX_APART;
use crate::pack::level::Level;
use crate::pack::level::record::{Record, write_start};
use crate::pack::profile::Profile;
use crate::pack::{Band, Order, Pack, Retired, Scale, Segment};

/// A successor's difficulty is within a tenth of the retired level's, with room for rounding.
const REACH: f64 = 0.099;

impl Draft<'_> {
    /// Finds a successor for each level of `base` that `shape` retires.
    pub(super) fn refill(&mut self, base: &Pack, shape: &Shape, ledger: &mut Ledger, run: Run) -> Result<()> {
        let (wanted, mut numbers) =
            (shape.retire.iter().map(|id| id.hash).collect::<IdSet>(), BTreeSet::new());
        base.for_each_record(|&Record { number, id, .. }| {
            numbers.extend(wanted.contains(&id.hash).then_some(number));
            Ok(())
        })?;
        let near = |number: u64| {
            numbers.range(number.saturating_sub(MAX_APART)..=number + MAX_APART).next().is_some()
        };
        let (mut around, gauge) = (self.read_shipped(near)?, Gauge(shape.model.as_ref()));

        let mut slots = BTreeMap::<usize, Vec<Slot>>::new();
        for &number in &numbers {
            let old = &around[&number];
            slots.entry(old.strand).or_default().push(self.vacate(base, number, old, gauge)?);
        }
        let parts = slots.iter().map(|(&strand, slots)| {
            self.refilling_parts(strand, &shape.successors_from)
                .map_err(|error| error.context(format_args!("retiring level {}", slots[0].number)))
        });
        let parts = parts.collect::<Result<Vec<_>>>()?;
        let mut groups = Vec::new();
        for ((strand, slots), parts) in slots.into_iter().zip(&parts) {
            let source = |part| Source::new(Supply { part, shards: None, jobs: run.jobs }, strand);
            groups.push(Group { slots, sources: parts.iter().map(source).collect() });
        }
        let looks = self.looks(around.iter().filter(|(number, _)| !numbers.contains(number)))?;
        let (refills, ids) = Placer::new(gauge, ledger.taken(), looks, run.progress)
            .fill(&mut groups)
            .map_err(|error| error.context("retiring"))?;
        ledger.take(ids);

        for (number, mut new) in refills {
            let (old, strand) = (around[&number].id, &mut self.strands[new.strand]);
            let proof = proof_in(&strand.segment, &new).ok_or_else(unsuitable)?;
            strand.tally.goal.add(proof.goal);
            let kind = strand.segment.profile.kind();
            let current = [kind.generator_revision, kind.scoring_revision];
            new.marks.replaces = Some(old);
            new.marks.revisions = (current != strand.segment.revisions()).then_some(current);
            self.retired.push(Retired { id: old, by: new.id });
            around.insert(number, new.clone());
            self.refills.insert(number, new);
        }
        self.unmark_broken_ramps(&around);
        Ok(())
    }

    /// Takes a level out of its strand's statistics, and says what its slot asks for.
    fn vacate(&mut self, base: &Pack, number: u64, old: &Held, gauge: Gauge) -> Result<Slot> {
        let strand = &mut self.strands[old.strand];
        let profile = &strand.segment.profile;
        // The old level may have been rated on another scale than its successor will be.
        let proof = profile.read(&old.line)?.prove()?;
        let reading = gauge.read(profile, (proof.score, proof.effort), &old.line)?;
        strand.tally.goal.remove(proof.goal);
        // Where difficulty is effort, the score still says which strategies a player must know.
        let score = proof.effort.map(|_| proof.score);
        Ok(Slot { score, ..slot(base, number, reading, gauge.scale(&strand.segment.profile)) })
    }

    /// What refills a strand: its own profile. That of imported levels allows anything, such as
    /// six digits for a seven-year-old, so those take the `offered` profiles that suit them.
    fn refilling_parts(&self, strand: usize, offered: &[Profile]) -> Result<Vec<Part>> {
        let segment = &self.strands[strand].segment;
        // It differs from the segment's own seed, and from that of every earlier refill.
        let seed = format!("{}/refill-{}-{}", segment.seed, segment.first, self.retired.len());
        if !segment.imported {
            let band = if segment.has_current_scoring() { segment.band } else { Band::default() };
            return Ok(vec![Part { band, ..Part::plain(&segment.profile, &seed, 1) }]);
        }
        let mut parts = Vec::<Part>::new();
        for profile in offered {
            if parts.iter().all(|part| part.profile != *profile) && suits(profile, segment)? {
                parts.push(Part::plain(profile, &seed, 1));
            }
        }
        if parts.is_empty() { Err(unsuitable()) } else { Ok(parts) }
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
}

/// Whether the profile's levels can stand in the segment, as a sample tells.
fn suits(profile: &Profile, segment: &Segment) -> Result<bool> {
    Ok(profile.family() == segment.profile.family()
        && profile.info().format_version() <= segment.profile.info().format_version()
        && proof_in(segment, &Held::shipped(&profile.level("sample")?.as_record())).is_some())
}

/// What the segment's profile finds, if that is all that the level's record says.
fn proof_in(segment: &Segment, level: &Held) -> Option<Proof> {
    let mut line = Vec::new();
    write_start(1, &mut line);
    line.extend_from_slice(level.body());
    Level::new(&segment.profile, &Record::parse(&line).ok()?).prove_with_rating().ok()
}

fn unsuitable() -> Error {
    Error::input(
        "it is imported, so the pack needs a `profile` for its successor, with the same family, size, layout and rules",
    )
}

/// Near the retired level's `reading`, and still on its curve if that level is.
fn slot(base: &Pack, number: u64, reading: Score, scale: Scale) -> Slot {
    let (value, curve) = (reading.as_f64(), base.header.curve_of(number));
    let (mut low, mut high) = (value * (1.0 - REACH), value * (1.0 + REACH));
    if let Some(curve) = curve.filter(|curve| curve.by == scale)
        && let Some(tolerance) = curve.tolerance.filter(|&most| (curve.target(number) - value).abs() <= most)
    {
        (low, high) = (low.max(curve.target(number) - tolerance), high.min(curve.target(number) + tolerance));
    }
    // Levels that were only sorted by their curve have no promise of neighbours to keep.
    let apart = curve.filter(|curve| curve.tolerance.is_some()).map_or(0, |curve| curve.apart);
    Slot { number, target: (low + high) / 2.0, reach: (high - low) / 2.0, apart, score: None }
}
