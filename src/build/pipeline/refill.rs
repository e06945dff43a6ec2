//! Retires shipped levels, and finds their successors.
//!
//! A successor takes the number and the segment of the level that it replaces, so a game's loader needs no change.
//! It takes that level's tags and its role too: the successor of a boss is a boss. For a pinned level, see `retired_pins`.

use std::collections::{BTreeMap, BTreeSet};

use super::difficulty::{DifficultyMeasure, ScoreAndEffort};
use super::draft::{DraftLevel, PackDraft};
use super::exclusions::Exclusions;
use super::placer::{LevelSource, Placer, Slot, SlotGroup};
use super::plan::{Plan, Role, RunOptions};
use super::replay::Candidates;
use crate::base::error::{Error, Result};
use crate::base::id::{IdSet, LevelId};
use crate::base::score::Score;
use crate::families::Proof;
use crate::generate::Part;
use crate::pack::conditions::Condition;
use crate::pack::curve::{MAX_APART, curve_of};
use crate::pack::level::Level;
use crate::pack::level::head::RecordHead;
use crate::pack::level::record::Record;
use crate::pack::profile::Profile;
use crate::pack::{Curve, Order, Pack, Retired, Scale, Segment};

/// A successor's difficulty is within a tenth of the retired level's. A little is left as room for rounding.
const TOLERANCE: f64 = 0.099;
/// A boss's successor may be only this much easier, so that it stays a peak.
const BOSS_TOLERANCE_DOWNWARDS: f64 = 0.02;

impl PackDraft<'_> {
    /// Finds a successor for each level of `base` that the plan retires.
    pub(super) fn refill(
        &mut self,
        base: &Pack,
        plan: &Plan,
        exclusions: &mut Exclusions,
        options: &RunOptions,
    ) -> Result<()> {
        let arrangement = &plan.arrangement;
        let measure = DifficultyMeasure { model: arrangement.model.as_ref() };
        let numbers = numbers_of(base, &arrangement.retire)?;
        let is_near_a_retired_level = |number: u64| {
            numbers.range(number.saturating_sub(MAX_APART)..=number + MAX_APART).next().is_some()
        };
        let mut nearby = self.read_shipped(is_near_a_retired_level)?;

        // Levels of one segment share their sources, but each pinned level has its own.
        let mut slots_by_origin = BTreeMap::<_, Vec<Slot>>::new();
        for &number in &numbers {
            let pin = self.design.is_pinned(number).then_some(number);
            let slot = self.slot_for_successor(number, &nearby, measure)?;
            slots_by_origin.entry((nearby[&number].segment, pin)).or_default().push(slot);
        }
        let mut parts_by_origin = Vec::new();
        for (&(segment, pin), slots) in &slots_by_origin {
            let (offered, conditions) = (&arrangement.successors_from, &plan.conditions.all);
            let parts = match pin {
                Some(number) => self.parts_after_pin(number, &nearby, offered, conditions),
                None => self.parts_for_successors(segment, offered, conditions),
            };
            let number = slots[0].number;
            parts_by_origin
                .push(parts.map_err(|error| error.context(format_args!("retiring level {number}")))?);
        }
        let mut groups = Vec::new();
        for (((segment, pin), slots), parts) in slots_by_origin.into_iter().zip(&parts_by_origin) {
            let mut sources = Vec::new();
            for part in parts {
                let segment = match pin {
                    Some(number) => self.add_segment_for_successor(part, number),
                    None => segment,
                };
                let candidates = Candidates { part, shards: None, jobs: options.jobs };
                sources.push(LevelSource::new(candidates, segment, Role::alone(0, Vec::new())));
            }
            groups.push(SlotGroup::new(slots, sources));
        }

        let neighbours = self.likenesses(nearby.iter().filter(|(number, _)| !numbers.contains(number)))?;
        let excluded = exclusions.sets();
        let (successors, new_set) = Placer::new(measure, &excluded, neighbours, options.progress)
            .fill(&mut groups)
            .map_err(|error| error.context("retiring"))?;
        exclusions.add(new_set);
        for (number, successor) in successors {
            let scale = measure.scale(&self.segments[successor.segment].segment.profile);
            self.add_successor(number, &nearby[&number], successor)?;
            self.release_pin(number, scale);
            nearby.insert(number, self.successors[&number].clone());
        }
        self.unmark_broken_ramps(&nearby);
        Ok(())
    }

    fn slot_for_successor(
        &self,
        number: u64,
        nearby: &BTreeMap<u64, DraftLevel>,
        measure: DifficultyMeasure,
    ) -> Result<Slot> {
        let mut example = &nearby[&number];
        let scale = measure.scale(&self.segments[example.segment].segment.profile);
        if self.design.is_pinned(number) {
            if let Some(slot) = self.slot_on_curve(number, scale) {
                return Ok(slot);
            }
            example = self.ordinary_neighbours(number, nearby).first().copied().unwrap_or(example);
        }
        let profile = &self.segments[example.segment].segment.profile;
        // The stored score may be of an earlier scoring revision, so the level is rated again.
        let proof = profile.read(&example.line)?.prove()?;
        let difficulty = measure.of(profile, ScoreAndEffort::of(&proof), &example.line)?;
        let mut slot = successor_slot(number, difficulty, scale, curve_of(&self.curves, number));
        // Where the effort is the difficulty, the score still says which strategies a player must know.
        if proof.effort.is_some() {
            slot.preferred_score = Some(proof.score);
        }
        Ok(slot)
    }

    /// Successors come from the segment's own profile. But the profile of imported levels allows anything, such as
    /// six-digit numbers for a seven-year-old. So their successors come from those of the `offered` profiles that suit.
    ///
    /// Either way they meet the segment's conditions, and the `conditions` that the pack has today.
    fn parts_for_successors(
        &self,
        segment: usize,
        offered: &[Profile],
        conditions: &[Condition],
    ) -> Result<Vec<Part>> {
        let mut segment = self.segments[segment].segment.clone();
        if !segment.has_current_scoring() {
            segment.drop_bounds_on_rating();
        }
        // This seed differs from the segment's own, and from that of every earlier retirement.
        let seed = format!("{}/refill-{}-{}", segment.seed, segment.first, self.retired.len());
        let conditions = [segment.profile.conditions(), conditions].concat();
        if !segment.imported {
            let profile = segment.profile.with_conditions(conditions)?;
            return Ok(vec![Part { band: segment.band, ..Part::plain(&profile, &seed, 1) }]);
        }
        let mut parts = Vec::<Part>::new();
        for profile in offered {
            let narrowed = profile.with_conditions(conditions.iter().cloned())?;
            if parts.iter().all(|part| part.profile != narrowed) && suits(profile, &segment)? {
                parts.push(Part::plain(&narrowed, &seed, 1));
            }
        }
        if parts.is_empty() { Err(no_suitable_profile()) } else { Ok(parts) }
    }

    fn add_successor(&mut self, number: u64, retired: &DraftLevel, mut successor: DraftLevel) -> Result<()> {
        if successor.segment == retired.segment {
            let own = &mut self.segments[retired.segment];
            own.tally.goal.remove(own.goal_of(retired)?);
        } else {
            self.leave_out(retired)?;
            let counts = &mut self.segments[successor.segment].tally.counts;
            counts.count += 1;
            counts.candidates += 1;
        }
        let own = &mut self.segments[successor.segment];
        let proof = prove_in(&own.segment, &successor).ok_or_else(no_suitable_profile)?;
        own.tally.goal.add(proof.goal);
        let kind = own.segment.profile.kind();
        let current = [kind.generator_revision, kind.scoring_revision];
        successor.succeed(retired);
        successor.marks.revisions = (current != own.segment.revisions()).then_some(current);
        self.retired.push(Retired { id: retired.id, by: successor.id });
        self.successors.insert(number, successor);
        Ok(())
    }

    /// A successor may be a little easier than the level before it, or harder than the next. Its segment is then no ramp.
    fn unmark_broken_ramps(&mut self, nearby: &BTreeMap<u64, DraftLevel>) {
        for (&number, successor) in &self.successors {
            let segment = &mut self.segments[successor.segment].segment;
            // `nearby` has gaps farther away, so a level found there need not be the segment's next one.
            let is_near_and_own = |(at, level): &(&u64, &DraftLevel)| {
                level.segment == successor.segment && at.abs_diff(number) <= MAX_APART
            };
            let before = nearby.range(..number).rfind(is_near_and_own);
            let after = nearby.range(number + 1..).find(is_near_and_own);
            let follows =
                number == segment.first || before.is_some_and(|(_, level)| level.rating <= successor.rating);
            let precedes =
                number == segment.last || after.is_some_and(|(_, level)| successor.rating <= level.rating);
            if !(follows && precedes) {
                segment.order = Order::Generated;
            }
        }
    }
}

fn numbers_of(pack: &Pack, ids: &[LevelId]) -> Result<BTreeSet<u64>> {
    let wanted: IdSet = ids.iter().map(|id| id.hash).collect();
    let mut numbers = BTreeSet::new();
    pack.for_each_record(|record| {
        if wanted.contains(&record.id.hash) {
            numbers.insert(record.number);
        }
        Ok(())
    })?;
    Ok(numbers)
}

/// Whether the profile's levels can stand in the segment, judged by one sample level.
fn suits(profile: &Profile, segment: &Segment) -> Result<bool> {
    Ok(profile.family() == segment.profile.family()
        && profile.info().format_version() <= segment.profile.info().format_version()
        && prove_in(segment, &DraftLevel::shipped(&profile.level("sample")?.as_record())).is_some())
}

/// Proves a level under the segment's profile. `None` if it breaks a rule there, or would get another id or rating.
fn prove_in(segment: &Segment, level: &DraftLevel) -> Option<Proof> {
    let mut line = Vec::new();
    RecordHead::numbered(1).write_record(level.body(), &mut line);
    Level::new(&segment.profile, &Record::parse(&line).ok()?).prove_with_rating().ok()
}

fn no_suitable_profile() -> Error {
    Error::input(
        "it is imported, so the pack needs a `profile` for its successor, with the same family, size, layout and rules",
    )
}

/// A slot near the retired level's `difficulty`. If that level was on its curve, the slot is on it too.
///
/// A level of 20 allows a successor from 18 to 22. If its curve asks for 21 ± 2, that narrows to 19 to 22,
/// so the slot asks for 20.5 ± 1.5.
pub(super) fn successor_slot(number: u64, difficulty: Score, scale: Scale, curve: Option<&Curve>) -> Slot {
    let difficulty = difficulty.as_f64();
    let is_boss = curve.is_some_and(|curve| curve.is_boss(number));
    let mut low = difficulty * (1.0 - if is_boss { BOSS_TOLERANCE_DOWNWARDS } else { TOLERANCE });
    let mut high = difficulty * (1.0 + TOLERANCE);
    let mut apart = 0;
    // A curve without a tolerance only sorted its levels. It promises nothing of their distance or their neighbours.
    if let Some(curve) = curve
        && let Some(tolerance) = curve.tolerance_at(number)
    {
        apart = curve.apart;
        let target = curve.target(number);
        if curve.by == scale && (target - difficulty).abs() <= tolerance {
            low = low.max(target - tolerance);
            high = high.min(target + tolerance);
        }
    }
    Slot {
        number,
        target: (low + high) / 2.0,
        tolerance: (high - low) / 2.0,
        apart,
        is_boss,
        ..Slot::default()
    }
}
