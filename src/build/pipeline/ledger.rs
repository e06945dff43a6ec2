//! Which levels are taken, and how far each seed's candidates are used up.
//!
//! A run takes the first levels of its seed that are free. Once it is done, every level among the
//! candidates that it saw is taken, so the next run on that seed and band can start behind them.
//! It gets the very levels and statistics that it would get from candidate 0, which keeps a recipe
//! linear and an extension cheap.

use std::collections::BTreeSet;

use super::plan::Plan;
use crate::base::error::Result;
use crate::base::id::{IdSet, LevelId};
use crate::base::parallel::Jobs;
use crate::generate::{DUPLICATE, EXCLUDED, Part, rejection_meaning};
use crate::pack::level::Level;
use crate::pack::level::record::Record;
use crate::pack::profile::Profile;
use crate::pack::stats::Counts;
use crate::pack::{Band, Pack, Segment};

#[derive(Default)]
pub(crate) struct Ledger {
    /// Ids, and with `keeps_classes` what they share with their isomorphs.
    taken: IdSet,
    keeps_classes: bool,
    passed: Vec<Passed>,
    /// The packs and ids that only the pack at hand excludes, and what they have added to `taken`.
    exclusions: BTreeSet<String>,
    borrowed: Vec<u64>,
}

/// The first candidates of a seed, none of which gives a level that is free and in the band.
struct Passed {
    profile: Profile,
    seed: String,
    band: Band,
    /// What a run would make of them.
    counts: Counts,
    /// It holds only for packs that exclude all of these too.
    needs: BTreeSet<String>,
}

impl Ledger {
    /// With `keeps_classes` it serves profiles that refuse isomorphs.
    pub(crate) fn new(keeps_classes: bool) -> Self {
        Self { keeps_classes, ..Self::default() }
    }

    pub(super) fn taken(&self) -> &IdSet {
        &self.taken
    }

    pub(crate) fn take(&mut self, mut ids: IdSet) {
        if ids.len() > self.taken.len() {
            std::mem::swap(&mut ids, &mut self.taken);
        }
        self.taken.extend(ids);
    }

    /// Takes the levels that a pack holds or has retired. Returns the first that was taken already.
    pub(crate) fn add_pack(&mut self, pack: &Pack) -> Result<Option<(u64, LevelId)>> {
        let mut repeat = None;
        self.taken.reserve(pack.count() as usize);
        pack.for_each_record(|&Record { number, id, .. }| {
            repeat = repeat.or((!self.add(id.hash)).then_some((number, id)));
            Ok(())
        })?;
        pack.header.retired.iter().for_each(|entry| _ = self.add(entry.id.hash));
        self.add_classes(pack)?;
        self.learn_from(pack, repeat.is_none());
        Ok(repeat)
    }

    pub(crate) fn add_classes(&mut self, pack: &Pack) -> Result<()> {
        if !self.keeps_classes {
            return Ok(());
        }
        let visit = |level: &Level, _: &Segment, found: &mut Vec<u64>| {
            found.extend(level.parsed()?.class());
            Ok(())
        };
        pack.map_levels(Jobs::new(1)?, &|_| {}, visit, |found| {
            found.into_iter().for_each(|class| _ = self.add(class));
            Ok(())
        })
    }

    fn add(&mut self, hash: u64) -> bool {
        let is_new = self.taken.insert(hash);
        if is_new && !self.exclusions.is_empty() {
            self.borrowed.push(hash);
        }
        is_new
    }

    /// Does `work` with the plan's own exclusions among the taken levels.
    pub(super) fn excluding<T>(
        &mut self,
        plan: &Plan,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let packs = plan.excluded.iter().map(|pack| pack.content_sha256().to_owned());
        self.exclusions = packs.chain(plan.shape.barred.iter().map(LevelId::to_string)).collect();
        plan.excluded.iter().try_for_each(|pack| self.add_pack(pack).map(drop))?;
        plan.shape.barred.iter().for_each(|id| _ = self.add(id.hash));
        let done = work(self);
        self.borrowed.drain(..).for_each(|hash| _ = self.taken.remove(&hash));
        self.exclusions.clear();
        done
    }

    /// The candidates that a run of `part` need not look at, as it would count them.
    pub(super) fn passed(&self, part: &Part) -> Counts {
        self.longest(part).map(|passed| passed.counts.clone()).unwrap_or_default()
    }

    fn longest(&self, part: &Part) -> Option<&Passed> {
        self.known(&part.profile, &part.seed, part.band).max_by_key(|passed| passed.counts.candidates)
    }

    fn known(&self, profile: &Profile, seed: &str, band: Band) -> impl Iterator<Item = &Passed> {
        self.passed.iter().filter(move |passed| {
            (passed.profile.tag(), passed.seed.as_str(), passed.band) == (profile.tag(), seed, band)
                && passed.profile == *profile
                && passed.needs.is_subset(&self.exclusions)
        })
    }

    /// Notes a finished run, whose levels are taken.
    pub(super) fn note_run(&mut self, part: &Part, counts: &Counts) {
        let needs = match self.longest(part) {
            Some(start) if start.counts.rejected_as(EXCLUDED) == counts.rejected_as(EXCLUDED) => {
                start.needs.clone()
            }
            None if counts.rejected_as(EXCLUDED) == 0 => BTreeSet::new(),
            _ => self.exclusions.clone(),
        };
        let Part { profile, seed, band, .. } = part.clone();
        self.passed.push(Passed { profile, seed, band, counts: as_passed(counts), needs });
    }

    /// Notes the runs behind a stored pack, where its statistics prove that they left no level free.
    ///
    /// A run left free only what it counted as excluded, for reasons that may be gone. If that is
    /// nothing, all is well. If it is as many levels as an earlier run on the seed has passed, and
    /// the two share no level, then it is just those.
    fn learn_from(&mut self, pack: &Pack, shares_no_level: bool) {
        for (segment, stats) in pack.header.segments.iter().zip(&pack.closing.segments) {
            let (Segment { profile, seed, band, .. }, counts) = (segment, &stats.counts);
            let kind = profile.kind();
            let is_plain_run = !(segment.imported || segment.picked || pack.header.shard.is_some())
                && segment.revisions() == [kind.generator_revision, kind.scoring_revision]
                && counts.rejected.keys().all(|name| rejection_meaning(kind, name).is_some());
            let excluded = counts.rejected_as(EXCLUDED);
            let explains = |earlier: &Passed| {
                earlier.counts.rejected_as(EXCLUDED) == excluded
                    && earlier.counts.candidates < counts.candidates
            };
            if is_plain_run
                && (excluded == 0 || shares_no_level && self.known(profile, seed, *band).any(explains))
            {
                let (profile, seed, needs) = (profile.clone(), seed.clone(), self.exclusions.clone());
                self.passed.push(Passed { profile, seed, band: *band, counts: as_passed(counts), needs });
            }
        }
    }
}

/// How a later run counts the candidates of a finished one: its levels and their repeats are excluded.
fn as_passed(counts: &Counts) -> Counts {
    let mut passed = Counts { count: 0, ..counts.clone() };
    let repeats = passed.rejected.remove(DUPLICATE.name).unwrap_or(0);
    passed.reject(EXCLUDED, counts.count + repeats);
    passed
}
