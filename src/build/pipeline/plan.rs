//! What a pack shall hold.

use crate::base::error::{Error, Result};
use crate::base::id::LevelId;
use crate::base::parallel::{Jobs, Progress};
use crate::build::store::Guard;
use crate::generate::Part;
use crate::model::Predictor;
use crate::pack::profile::Profile;
use crate::pack::{Curve, Day, Header, Order, Pack, Shard, ShardNote};

/// The most levels that one build arranges in memory for a pack.
pub(crate) const MAX_HELD: u64 = 200_000;

#[derive(Debug, Default)]
pub(crate) struct Plan {
    /// A shipped pack, whose levels come first as they are, unless the shape says otherwise.
    pub base: Option<Pack>,
    pub parts: Vec<Part>,
    /// Packs whose levels may not appear.
    pub excluded: Vec<Pack>,
    pub shape: Shape,
}

/// What only a recipe can ask for.
#[derive(Debug, Default)]
pub(crate) struct Shape {
    pub turns: Turns,
    /// Over the new levels, or over all if they are re-ordered.
    pub curve: Option<Curve>,
    /// Curves, ramps and refills go by its seconds.
    pub model: Option<Predictor>,
    /// The day of level 1, if the base has none.
    pub start_date: Option<Day>,
    /// Levels of the base whose slots are refilled.
    pub retire: Vec<LevelId>,
    /// The profiles that may refill the slots of imported levels.
    pub successors_from: Vec<Profile>,
    /// The base's levels move too: onto the curve, or else into a ramp.
    pub reorder: bool,
    /// Single levels that may not appear.
    pub barred: Vec<LevelId>,
}

/// Which part gives which of the new levels.
#[derive(Debug, Default)]
pub(crate) enum Turns {
    /// One part after the other.
    #[default]
    InOrder,
    /// The position of each new level's part.
    Each(Vec<usize>),
    /// The first part that reaches the curve there. Each part's count is that of all new levels.
    Mixed,
}

/// How a plan is carried out. None of it changes the pack.
#[derive(Clone, Copy)]
pub(crate) struct Run<'a> {
    pub jobs: Jobs,
    pub guard: &'a Guard,
    pub progress: Progress<'a>,
}

impl Plan {
    /// A pack of `part.count` levels in all: those of `base`, and as many of `part` as that leaves.
    pub(crate) fn up_to(mut part: Part, base: Option<Pack>, excluded: Vec<Pack>) -> Result<Self> {
        part.count = Self::missing(part.count, base.as_ref())?;
        let parts = (part.count > 0).then_some(part).into_iter().collect();
        Ok(Self { base, parts, excluded, shape: Shape::default() })
    }

    /// How many levels `base` lacks to a total of `count`.
    pub(crate) fn missing(count: u64, base: Option<&Pack>) -> Result<u64> {
        let Some(base) = base else { return Ok(count) };
        count.checked_sub(base.count()).ok_or_else(|| {
            let shipped = base.count();
            let cause =
                format!("it has {shipped} levels already; the count is the new total and cannot be {count}");
            Error::input(cause).in_file(base.path().display())
        })
    }

    /// The files that the plan was made from.
    pub(crate) fn input_files(&self) -> impl Iterator<Item = &std::path::Path> {
        let profiles = self.parts.iter().map(|part| &part.profile).flat_map(Profile::files);
        self.base.iter().chain(&self.excluded).map(Pack::path).chain(profiles.map(AsRef::as_ref))
    }

    pub(crate) fn shipped_count(&self) -> u64 {
        self.base.as_ref().map_or(0, Pack::count)
    }

    /// How many levels the pack grows by.
    pub(crate) fn new_count(&self) -> u64 {
        let counts = self.parts.iter().map(|part| part.count);
        if matches!(self.shape.turns, Turns::Mixed) { counts.max().unwrap_or(0) } else { counts.sum() }
    }

    pub(crate) fn start_date(&self) -> Option<Day> {
        self.base.as_ref().and_then(|base| base.header.start_date).or(self.shape.start_date)
    }

    pub(crate) fn refuses_isomorphs(&self) -> bool {
        let refilled = self.base.iter().filter(|_| !self.shape.retire.is_empty());
        let stored = refilled.flat_map(|base| &base.header.segments).map(|segment| &segment.profile);
        self.parts
            .iter()
            .map(|part| &part.profile)
            .chain(stored)
            .chain(&self.shape.successors_from)
            .any(|profile| profile.info().refuses_isomorphs())
    }

    /// Whether the new levels must all be made before the first is written.
    pub(super) fn holds_levels(&self) -> bool {
        let Shape { turns, curve, model, reorder, .. } = &self.shape;
        let ramps_by_model = model.is_some() && self.parts.iter().any(|part| part.order == Order::Ramp);
        !matches!(turns, Turns::InOrder) || curve.is_some() || *reorder || ramps_by_model
    }

    /// The base, if the pack is to be just that.
    pub(super) fn unchanged_base(&self) -> Option<&Pack> {
        let is_idle = self.parts.is_empty() && self.shape.retire.is_empty() && !self.shape.reorder;
        self.base.as_ref().filter(|base| is_idle && base.header.start_date == self.start_date())
    }

    /// Refuses what no pack could be, before any level is made.
    pub(crate) fn check(&self) -> Result<()> {
        if let Some(base) = self.base.as_ref().filter(|base| base.header.shard.is_some()) {
            return Err(
                Error::input("a shard cannot be extended; merge it first").in_file(base.path().display())
            );
        }
        let count = Part::check_count(self.shipped_count() + self.new_count())?;
        if self.holds_levels() && (if self.shape.reorder { count } else { self.new_count() }) > MAX_HELD {
            return Err(Error::input(format!(
                "a curve, a rotation, a model or a re-ordering arranges at most {MAX_HELD} levels at a time"
            )));
        }
        let mut segments = self.base.as_ref().map(|base| base.header.segments.clone()).unwrap_or_default();
        let mut before = self.shipped_count();
        for part in &self.parts {
            part.check_band()?;
            segments.push(part.segment(before));
            before += part.count;
        }
        Header::new(segments, None)?;
        match self.start_date().map(|start| start.plus(count - 1)) {
            Some(None) => Err(Error::input("the calendar would run past the year 9999")),
            _ => Ok(()),
        }
    }

    pub(super) fn shard_note(&self, part: &Part, shard: Shard) -> ShardNote {
        let mut exclude: Vec<_> = self.excluded.iter().map(Pack::reference).collect();
        exclude.sort_by(|a, b| a.content_sha256.cmp(&b.content_sha256));
        exclude.dedup();
        let extend = self.base.as_ref().map(Pack::reference);
        ShardNote { shard, count: part.count, order: part.order, extend, exclude }
    }
}
