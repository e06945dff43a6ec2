//! The public ways to write a single pack.

use std::path::Path;

use super::merge::Shards;
use super::plan::{Plan, RunOptions};
use crate::base::error::{Error, Result};
use crate::base::parallel::{Jobs, Progress};
use crate::build::store::{Guard, Manifest};
use crate::generate::{DEFAULT_SEED, Part};
use crate::pack::profile::Profile;
use crate::pack::{Band, Order, Pack, Shard};

/// Writes a pack of one profile, with its manifest and its statistics beside it.
///
/// ```
/// use packgen::build::{Order, PackBuilder};
///
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("year_1.jsonl.zst");
/// let profile = packgen::Profile::load("klasse_1")?;
/// let manifest = PackBuilder::new(&profile, 20).seed("spring").order(Order::Ramp).write(&path)?;
/// assert_eq!(manifest.content_sha256(), packgen::Pack::open(&path)?.content_sha256());
/// # Ok::<(), packgen::Error>(())
/// ```
#[must_use]
pub struct PackBuilder<'a> {
    /// Its count is the pack's total.
    part: Part,
    /// It has no parts yet.
    plan: Plan,
    shard: Option<Shard>,
    options: RunOptions<'a>,
}

impl std::fmt::Debug for PackBuilder<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("PackBuilder")
            .field("part", &self.part)
            .field("shard", &self.shard)
            .finish_non_exhaustive()
    }
}

impl<'a> PackBuilder<'a> {
    /// A pack of `count` levels in all, including those of a pack that it extends.
    pub fn new(profile: &Profile, count: u64) -> Self {
        Self {
            part: Part::plain(profile, DEFAULT_SEED, count),
            plan: Plan::default(),
            shard: None,
            options: RunOptions::default(),
        }
    }

    /// Any text. The same seed gives the same pack, and the default is [`DEFAULT_SEED`].
    pub fn seed(mut self, seed: impl Into<String>) -> Self {
        self.part.seed = seed.into();
        self
    }

    /// Keeps only the new levels that lie within this band.
    pub fn band(mut self, band: Band) -> Self {
        self.part.band = band;
        self
    }

    /// The order of the new levels.
    pub fn order(mut self, order: Order) -> Self {
        self.part.order = order;
        self
    }

    /// Starts with the levels of this pack, as they are. With a forced guard, the result may replace its file.
    ///
    /// If the profile has no conditions, the new levels meet those that all levels of `base` were made under.
    pub fn extend(mut self, base: Pack) -> Self {
        self.plan.base = Some(base);
        self
    }

    /// Keeps out the levels of this pack. It can be called for several packs.
    pub fn exclude(mut self, pack: Pack) -> Self {
        self.plan.excluded.push(pack);
        self
    }

    /// Does only this share of the work. A [`ShardMerge`] joins all shares into the pack.
    pub fn shard(mut self, shard: Shard) -> Self {
        self.shard = Some(shard);
        self
    }

    /// Decides which files may be replaced. Without force, a pack replaces only a pack of the same content.
    pub fn guard(mut self, guard: Guard) -> Self {
        self.options.guard = guard;
        self
    }

    /// The number of threads. The default is one per core.
    pub fn jobs(mut self, jobs: Jobs) -> Self {
        self.options.jobs = jobs;
        self
    }

    /// Reports how many more levels are made.
    pub fn progress(mut self, progress: Progress<'a>) -> Self {
        self.options.progress = progress;
        self
    }

    /// How many new levels will be made, which is what the progress adds up to.
    pub fn levels_to_make(&self) -> u64 {
        let new = self.part.count.saturating_sub(self.plan.shipped_count());
        new.div_ceil(self.shard.map_or(1, Shard::count))
    }

    /// Makes the levels and writes the three files. `path` ends in `.jsonl.zst`.
    ///
    /// # Errors
    /// If the request is impossible, the profile does not yield enough levels, a file cannot be written or may not be
    /// replaced, or another run has changed the pack that is extended in place. No file is changed then.
    pub fn write(self, path: impl AsRef<Path>) -> Result<Manifest> {
        let Self { mut part, mut plan, shard, mut options } = self;
        Part::check_count(part.count)?;
        if let Some(base) = plan.base.as_ref().filter(|base| base.family() != part.profile.family()) {
            let cause = format!(
                "it holds {} levels, which {} levels cannot extend",
                base.family(),
                part.profile.family()
            );
            return Err(Error::input(cause).in_file(base.path().display()));
        }
        options.guard = options.guard.inputs(part.profile.files()).inputs(plan.pack_files());
        part.count = Plan::missing(part.count, plan.base.as_ref())?;
        let stated = Some(part.profile.conditions().to_vec()).filter(|stated| !stated.is_empty());
        if part.count > 0 {
            plan.parts.push(part);
        }
        plan.set_conditions(stated)?;
        let sealed = match (shard, plan.parts.first()) {
            (None, _) => plan.write(path.as_ref(), &[], &options)?,
            (Some(shard), Some(_)) => {
                plan.check()?;
                plan.write_shard(0, shard, path.as_ref(), &options)?
            }
            (Some(_), None) => {
                return Err(Error::input("the count leaves no new levels to share among shards"));
            }
        };
        // Some file systems of Windows cannot replace a file that is open, so the plan's packs are closed first.
        drop(plan);
        sealed.commit()
    }
}

/// Joins the shards of one run into the very pack that a single run would have written.
///
/// ```
/// use packgen::build::{PackBuilder, Shard, ShardMerge};
///
/// # let folder = tempfile::tempdir().unwrap();
/// # let [one, two, all] = ["1", "2", "all"].map(|name| folder.path().join(format!("{name}.jsonl.zst")));
/// let profile = packgen::Profile::load("klasse_1")?;
/// PackBuilder::new(&profile, 10).shard(Shard::new(1, 2)?).write(&one)?;
/// PackBuilder::new(&profile, 10).shard(Shard::new(2, 2)?).write(&two)?;
/// assert_eq!(ShardMerge::open([one, two])?.write(all)?.counts().count, 10);
/// # Ok::<(), packgen::Error>(())
/// ```
#[must_use]
pub struct ShardMerge<'a> {
    shards: Shards,
    at_hand: Vec<Pack>,
    options: RunOptions<'a>,
}

impl std::fmt::Debug for ShardMerge<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("ShardMerge").field("shards", &self.shards.packs().len()).finish_non_exhaustive()
    }
}

impl<'a> ShardMerge<'a> {
    /// Opens all shards of a run, in any order.
    ///
    /// # Errors
    /// If a shard is damaged, missing, given twice, or of another run.
    pub fn open(shards: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self> {
        Ok(Self { shards: Shards::open(shards)?, at_hand: Vec::new(), options: RunOptions::default() })
    }

    /// Supplies a pack that the shards extend or exclude. That is needed only if it lies neither at the relative path
    /// that they name, nor beside them.
    pub fn with(mut self, pack: Pack) -> Self {
        self.at_hand.push(pack);
        self
    }

    /// Decides which files may be replaced. Without force, a pack replaces only a pack of the same content.
    pub fn guard(mut self, guard: Guard) -> Self {
        self.options.guard = guard;
        self
    }

    /// The number of threads. The default is one per core.
    pub fn jobs(mut self, jobs: Jobs) -> Self {
        self.options.jobs = jobs;
        self
    }

    /// Reports how many more levels are merged.
    pub fn progress(mut self, progress: Progress<'a>) -> Self {
        self.options.progress = progress;
        self
    }

    /// How many new levels the run has, which is what the progress adds up to.
    pub fn levels_to_make(&self) -> u64 {
        self.shards.new_count()
    }

    /// Writes the pack's three files. Where shards repeat each other's levels, the missing ones are generated.
    ///
    /// # Errors
    /// If a pack that the shards extend or exclude is missing, and as for [`PackBuilder::write`].
    pub fn write(self, path: impl AsRef<Path>) -> Result<Manifest> {
        let Self { shards, at_hand, mut options } = self;
        let plan = shards.plan(&at_hand)?;
        options.guard = options.guard.inputs(shards.packs().iter().map(Pack::path)).inputs(plan.pack_files());
        let sealed = plan.write(path.as_ref(), &[shards], &options)?;
        // Some file systems of Windows cannot replace a file that is open.
        drop((plan, at_hand));
        sealed.commit()
    }
}
