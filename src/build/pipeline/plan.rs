//! What a pack shall hold.

use std::path::Path;

use crate::base::error::{Error, Result};
use crate::base::id::LevelId;
use crate::base::parallel::{Jobs, Progress};
use crate::build::store::Guard;
use crate::generate::Part;
use crate::model::Predictor;
use crate::pack::profile::Profile;
use crate::pack::{Curve, Day, Header, Order, Pack, Segment};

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
    pub arrangement: Arrangement,
}

/// How the levels are chosen and ordered, in the ways that only a recipe can ask for.
#[derive(Debug, Default)]
pub(crate) struct Arrangement {
    pub turns: Turns,
    /// It covers the new levels, or all levels if they are re-ordered.
    pub curve: Option<Curve>,
    /// If there is a model, its seconds are the difficulty for curves, ramps and successors.
    pub model: Option<Predictor>,
    /// The day of level 1, if the base has none.
    pub start_date: Option<Day>,
    /// Levels of the base that get a successor.
    pub retire: Vec<LevelId>,
    /// The profiles that may give the successors of imported levels.
    pub successors_from: Vec<Profile>,
    /// The base's levels move too: onto the curve if there is one, or else into a ramp.
    pub reorder: bool,
}

/// Which part gives which of the new levels.
#[derive(Debug, Default)]
pub(crate) enum Turns {
    /// One part after the other.
    #[default]
    InOrder,
    /// A rotation. For each new level, this lists the position of its part.
    Rotation(Vec<usize>),
    /// Each slot of the curve goes to the first part that offers a fitting level. Every part's count is the number
    /// of all new levels.
    Mix,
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
        let counts = self.parts.iter().map(|part| part.count);
        match self.arrangement.turns {
            Turns::Mix => counts.max().unwrap_or(0),
            _ => counts.sum(),
        }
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
        let Arrangement { turns, curve, model, reorder, .. } = &self.arrangement;
        let ramps_by_model = model.is_some() && self.parts.iter().any(|part| part.order == Order::Ramp);
        !matches!(turns, Turns::InOrder) || curve.is_some() || *reorder || ramps_by_model
    }

    /// The base, if the plan changes nothing about it.
    pub(super) fn unchanged_base(&self) -> Option<&Pack> {
        let keeps_levels =
            self.parts.is_empty() && self.arrangement.retire.is_empty() && !self.arrangement.reorder;
        self.base.as_ref().filter(|base| keeps_levels && base.header.start_date == self.start_date())
    }

    /// Refuses a plan that cannot become a pack, before any level is made.
    pub(crate) fn check(&self) -> Result<()> {
        if let Some(base) = self.base.as_ref().filter(|base| base.header.shard.is_some()) {
            return Err(
                Error::input("a shard cannot be extended; merge it first").in_file(base.path().display())
            );
        }
        let count = Part::check_count(self.shipped_count() + self.new_count())?;
        let arranged = if self.arrangement.reorder { count } else { self.new_count() };
        if self.arranges_in_memory() && arranged > MAX_ARRANGED {
            return Err(Error::input(format!(
                "a curve, a rotation, a model or a re-ordering arranges at most {MAX_ARRANGED} levels at a time"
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
        if self.start_date().is_some_and(|start| start.plus(count - 1).is_none()) {
            return Err(Error::input("the calendar would run past the year 9999"));
        }
        Ok(())
    }
}
