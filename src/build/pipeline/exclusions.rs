//! The levels that a pack's new levels must differ from.

use super::plan::Plan;
use crate::base::error::Result;
use crate::base::parallel::Jobs;
use crate::generate::LevelSet;
use crate::pack::level::Level;
use crate::pack::{Pack, Segment};

pub(super) struct Exclusions<'a> {
    /// The levels of the rest of the release.
    of_release: &'a LevelSet,
    /// The levels that only this pack excludes, and the new levels that it has so far.
    own: LevelSet,
}

impl<'a> Exclusions<'a> {
    /// `of_release` must hold the levels of the plan's base.
    pub(super) fn new(plan: &Plan, of_release: &'a LevelSet) -> Result<Self> {
        let mut own = LevelSet::default();
        for pack in &plan.excluded {
            own.add_pack(pack, plan.refuses_isomorphs())?;
        }
        own.ids.extend(plan.excluded_ids.iter().map(|id| id.hash));
        Ok(Self { of_release, own })
    }

    pub(super) fn sets(&self) -> [&LevelSet; 2] {
        [self.of_release, &self.own]
    }

    /// Keeps the levels of one part out of the parts that follow.
    pub(super) fn add(&mut self, mut levels: LevelSet) {
        // Adding the smaller set to the larger saves time and memory.
        if levels.ids.len() > self.own.ids.len() {
            std::mem::swap(&mut levels, &mut self.own);
        }
        self.own.ids.extend(levels.ids);
        self.own.classes.extend(levels.classes);
    }
}

impl LevelSet {
    /// The levels of a plan's base, for a pack that is no part of a release.
    pub(super) fn of_base(plan: &Plan) -> Result<Self> {
        let mut levels = Self::default();
        if let Some(base) = &plan.base {
            levels.add_pack(base, plan.refuses_isomorphs())?;
        }
        Ok(levels)
    }

    /// Adds the levels that a pack holds or has retired. Classes take time, so they are added only on request.
    pub(crate) fn add_pack(&mut self, pack: &Pack, with_classes: bool) -> Result<()> {
        self.ids.reserve(pack.count() as usize);
        pack.for_each_record(|record| {
            self.ids.insert(record.id.hash);
            Ok(())
        })?;
        self.ids.extend(pack.header.retired.iter().map(|entry| entry.id.hash));
        if with_classes {
            self.add_classes(pack)?;
        }
        Ok(())
    }

    pub(crate) fn add_classes(&mut self, pack: &Pack) -> Result<()> {
        let visit = |level: &Level, _: &Segment, classes: &mut Vec<u64>| {
            if let Some(class) = level.parsed()?.class() {
                classes.push(class);
            }
            Ok(())
        };
        pack.map_levels(Jobs::new(1)?, &|_| {}, visit, |classes| {
            self.classes.extend(classes);
            Ok(())
        })
    }
}
