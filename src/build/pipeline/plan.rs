//! What a pack shall hold.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::path::Path;

use crate::base::error::{Error, Result};
use crate::base::id::LevelId;
use crate::base::parallel::{Jobs, Progress};
use crate::base::place::Place;
use crate::build::store::Guard;
use crate::generate::Part;
use crate::model::Predictor;
use crate::pack::conditions::Condition;
use crate::pack::design::Design;
use crate::pack::level::Level;
use crate::pack::profile::Profile;
use crate::pack::{Curve, Day, Header, MAX_COUNT, MAX_LINE_BYTES, Order, Pack, Segment};

/// The most levels that one build arranges in memory for a pack.
pub(crate) const MAX_ARRANGED: u64 = 200_000;

#[derive(Debug, Default)]
pub(crate) struct Plan {
    /// A shipped pack. Its levels come first and stay as they are, unless the arrangement says otherwise.
    pub base: Option<Pack>,
    pub parts: Vec<Part>,
    /// Packs whose levels may not appear.
    pub excluded: Vec<Pack>,
    /// Single levels that may not appear.
    pub excluded_ids: Vec<LevelId>,
    pub conditions: PackConditions,
    pub arrangement: Arrangement,
}

/// The conditions of a whole pack. Its new levels, successors and pinned levels all meet them.
#[derive(Debug, Default)]
pub(crate) struct PackConditions {
    pub all: Vec<Condition>,
    /// They are the base's, since the user has stated none.
    pub are_inherited: bool,
}

/// How the levels are chosen and ordered, in the ways that only a recipe can ask for.
#[derive(Debug, Default)]
pub(crate) struct Arrangement {
    pub turns: Turns,
    /// One for each part, or none if the plan comes from no recipe.
    pub roles: Vec<Role>,
    /// In the order of their levels. They cover new levels, and those that are sorted onto a new curve.
    pub curves: Vec<Curve>,
    /// The numbers of the new levels at which a stage starts.
    pub stages: BTreeSet<u64>,
    /// By rising number.
    pub pins: Vec<PinnedLevel>,
    /// If there is a model, its seconds are the difficulty for curves, ramps and successors.
    pub model: Option<Predictor>,
    /// The day of level 1, if the base has none.
    pub start_date: Option<Day>,
    /// Levels of the base that get a successor.
    pub retire: Vec<LevelId>,
    /// Whether one of those is pinned, so that its successor needs a new segment.
    pub retires_a_pin: bool,
    /// The profiles that may give the successors of imported levels.
    pub successors_from: Vec<Profile>,
    pub reorder: Option<Reorder>,
}

/// What a recipe says of a part, apart from how its levels are made.
#[derive(Debug, Clone)]
pub(crate) struct Role {
    /// The position of its turn among the [`Turns`]. The tables of one mix share a turn.
    pub turn: usize,
    /// What each of its levels is tagged with.
    pub tags: Vec<String>,
    /// The numbers that it may fill.
    pub levels: RangeInclusive<u64>,
    /// Its share of the slots that other tables of its mix can fill too.
    pub weight: f64,
    pub follows_a_curve: bool,
    /// Where it was written, if it is a table of a mix.
    pub place: Option<Place>,
}

impl Role {
    /// The role of a part that has its turn to itself.
    pub(crate) fn alone(turn: usize, tags: Vec<String>) -> Self {
        Self { turn, tags, levels: 1..=MAX_COUNT, weight: 1.0, follows_a_curve: false, place: None }
    }
}

/// A level that the designer has chosen for a number.
#[derive(Debug)]
pub(crate) struct PinnedLevel {
    pub number: u64,
    pub level: Level,
    /// Its segment in the pack that it comes from, with the level's own revisions.
    pub origin: Segment,
    /// Its number in the base, if it is shipped there.
    pub shipped_as: Option<u64>,
    pub tags: Vec<String>,
    pub place: Place,
}

/// Sorts shipped levels again. Pinned levels stay, and no level leaves its stage.
#[derive(Debug)]
pub(crate) struct Reorder {
    /// They start among the shipped levels, and hold all of the new ones or none.
    pub levels: RangeInclusive<u64>,
    pub order: NewOrder,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum NewOrder {
    /// Each shipped curve keeps its shape, and levels on no curve become a ramp.
    ShippedShape,
    Ramp,
    /// The levels follow the arrangement's only curve.
    Curve,
}

/// Which part gives which of the new levels.
#[derive(Debug, Default)]
pub(crate) enum Turns {
    /// One part after the other.
    #[default]
    InOrder,
    /// A rotation. For each new level, this lists the position of its part.
    Rotation(Vec<usize>),
    /// One turn after the other, each of this many levels, and some are shared by the tables of a mix. The count of
    /// such a table is the most levels that it could give.
    Mixed(Vec<u64>),
}

/// How a plan is carried out. None of it changes the pack.
#[derive(Clone)]
pub(crate) struct RunOptions<'a> {
    pub jobs: Jobs,
    pub guard: Guard,
    pub progress: Progress<'a>,
}

impl Default for RunOptions<'_> {
    fn default() -> Self {
        Self { jobs: Jobs::default(), guard: Guard::new(), progress: &|_| {} }
    }
}

impl Part {
    /// The segment that this part becomes if `before` other levels precede it.
    pub(super) fn segment(&self, before: u64) -> Segment {
        let mut segment = Segment::new(&self.profile, &self.seed, before + 1, before + self.count);
        segment.band = self.band;
        segment.order = self.order;
        segment
    }
}

impl Plan {
    /// How many levels must be added to `base` to make `total`.
    pub(crate) fn missing(total: u64, base: Option<&Pack>) -> Result<u64> {
        let Some(base) = base else { return Ok(total) };
        total.checked_sub(base.count()).ok_or_else(|| {
            let shipped = base.count();
            let cause =
                format!("it has {shipped} levels already; the count is the new total and cannot be {total}");
            Error::input(cause).in_file(base.path().display())
        })
    }

    /// The base and the excluded packs.
    pub(crate) fn packs(&self) -> impl Iterator<Item = &Pack> {
        self.base.iter().chain(&self.excluded)
    }

    pub(crate) fn pack_files(&self) -> impl Iterator<Item = &Path> {
        self.packs().map(Pack::path)
    }

    pub(crate) fn shipped_count(&self) -> u64 {
        self.base.as_ref().map_or(0, Pack::count)
    }

    /// How many levels the pack grows by.
    pub(crate) fn new_count(&self) -> u64 {
        match &self.arrangement.turns {
            Turns::Mixed(counts) => counts.iter().sum(),
            _ => self.parts.iter().map(|part| part.count).sum(),
        }
    }

    pub(crate) fn total_count(&self) -> u64 {
        self.shipped_count() + self.new_count()
    }

    /// Whether the part at this position gives its levels to a curve.
    pub(super) fn follows_a_curve(&self, part: usize) -> bool {
        self.arrangement.roles.get(part).is_some_and(|role| role.follows_a_curve)
    }

    /// The tags of the levels of the part at this position.
    pub(super) fn tags_of(&self, part: usize) -> &[String] {
        self.arrangement.roles.get(part).map_or(&[], |role| &role.tags)
    }

    pub(crate) fn start_date(&self) -> Option<Day> {
        self.base.as_ref().and_then(|base| base.header.start_date).or(self.arrangement.start_date)
    }

    /// Every profile from which the plan may make a level.
    pub(crate) fn profiles(&self) -> Vec<&Profile> {
        let mut profiles: Vec<_> = self.parts.iter().map(|part| &part.profile).collect();
        profiles.extend(&self.arrangement.successors_from);
        if let Some(base) = &self.base
            && !self.arrangement.retire.is_empty()
        {
            profiles.extend(base.header.segments.iter().map(|segment| &segment.profile));
        }
        profiles
    }

    pub(crate) fn refuses_isomorphs(&self) -> bool {
        self.profiles().iter().any(|profile| profile.info().refuses_isomorphs())
    }

    /// Whether all new levels must be made before the first can be written.
    pub(super) fn arranges_in_memory(&self) -> bool {
        let Arrangement { turns, curves, pins, model, .. } = &self.arrangement;
        let ramps_by_model = model.is_some() && self.parts.iter().any(|part| part.order == Order::Ramp);
        let places_levels = !curves.is_empty() || !pins.is_empty() || self.moves_shipped_levels();
        !matches!(turns, Turns::InOrder) || places_levels || ramps_by_model
    }

    /// Whether the base's levels are arranged in memory too.
    pub(super) fn moves_shipped_levels(&self) -> bool {
        let pins_a_shipped_number =
            self.arrangement.pins.first().is_some_and(|pin| pin.number <= self.shipped_count());
        self.arrangement.reorder.is_some() || self.arrangement.retires_a_pin || pins_a_shipped_number
    }

    /// Whether the new levels of an update start a stage: the pack has a design, and they have another profile or
    /// another tag than its last stage. A plain pack states no stages, which keeps the content that a lock may hold.
    pub(super) fn grows_by_a_stage(&self) -> bool {
        let Some(base) = &self.base else { return false };
        let Header { design, segments, curves, .. } = &base.header;
        let Arrangement { roles, pins, curves: new_curves, .. } = &self.arrangement;
        let has_new_tag = roles.iter().flat_map(|role| &role.tags).any(|tag| !design.tags.contains(tag));
        let has_bosses = curves.iter().chain(new_curves).any(|curve| curve.boss.is_some());
        let has_design = *design != Design::default() || has_bosses || !pins.is_empty();
        let start_of_last_stage = design.stages.last().copied().unwrap_or(1);
        let is_in_last_stage = |part: &Part| {
            segments.iter().any(|own| own.last >= start_of_last_stage && own.profile == part.profile)
        };
        has_new_tag || (has_design && !self.parts.iter().all(is_in_last_stage))
    }

    /// The base, if the plan changes nothing about it.
    pub(super) fn unchanged_base(&self) -> Option<&Pack> {
        let keeps_levels =
            self.parts.is_empty() && self.arrangement.retire.is_empty() && !self.moves_shipped_levels();
        self.base.as_ref().filter(|base| keeps_levels && base.header.start_date == self.start_date())
    }

    /// A segment for each part. If the levels are arranged in memory, the segments get their numbers only then, and
    /// hold one level each until that.
    pub(super) fn new_segments(&self) -> Vec<Segment> {
        let is_arranged = self.arranges_in_memory();
        let mut before = self.shipped_count();
        let mut segments = Vec::new();
        for part in &self.parts {
            let mut segment = part.segment(before);
            if is_arranged {
                segment.last = segment.first;
            }
            before = segment.last;
            segments.push(segment);
        }
        segments
    }

    /// Refuses a plan that cannot become a pack, before any level is made.
    pub(crate) fn check(&self) -> Result<()> {
        if let Some(base) = self.base.as_ref().filter(|base| base.header.shard.is_some()) {
            return Err(
                Error::input("a shard cannot be extended; merge it first").in_file(base.path().display())
            );
        }
        let count = Part::check_count(self.total_count())?;
        let arranged = if self.moves_shipped_levels() { count } else { self.new_count() };
        if self.arranges_in_memory() && arranged > MAX_ARRANGED {
            return Err(Error::input(format!(
                "a curve, a rotation, a model, a pin or a re-ordering arranges at most {MAX_ARRANGED} levels at a time"
            )));
        }
        let mut segments = self.base.as_ref().map(|base| base.header.segments.clone()).unwrap_or_default();
        for part in &self.parts {
            part.check_band()?;
        }
        segments.extend(self.new_segments());
        let header = Header::new(segments, None)?;
        // Where levels are arranged in memory, segments may be joined, so only the finished header can tell.
        if !self.arranges_in_memory()
            && serde_json::to_vec(&header).map_err(Error::failed)?.len() > MAX_LINE_BYTES
        {
            return Err(Error::input(format!(
                "the header states the profile of each of {} parts, and would pass the limit of {} MiB",
                header.segments.len(),
                MAX_LINE_BYTES >> 20
            )));
        }
        if self.start_date().is_some_and(|start| start.plus(count - 1).is_none()) {
            return Err(Error::input("the calendar would run past the year 9999"));
        }
        Ok(())
    }
}
