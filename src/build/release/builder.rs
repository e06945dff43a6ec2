//! The public way to build a recipe.

use std::path::PathBuf;

use super::build::{Build, BuiltPack, BuiltRelease, LockMode};
use super::recipe::Recipe;
use super::shard_files::{ShardFiles, part_name};
use crate::base::error::{Error, Result};
use crate::base::parallel::{Jobs, Progress};
use crate::build::pipeline::RunOptions;
use crate::build::store::{Guard, PackFiles, output};
use crate::pack::Shard;

/// Builds all packs of a [`Recipe`], with their exports, the index, the checksums and the lock.
///
/// ```
/// use packgen::build::{Recipe, ReleaseBuilder};
///
/// # let folder = tempfile::tempdir().unwrap();
/// # let (path, out) = (folder.path().join("game.toml"), folder.path().join("v1"));
/// std::fs::write(&path, "[[pack]]\nname = 'meadow'\nprofile = 'klasse_1'\ncount = 10").unwrap();
/// let release = ReleaseBuilder::new(Recipe::open(&path)?).out_dir(out).run()?;
/// assert_eq!(release.packs[0].manifest.counts().count, 10);
/// # Ok::<(), packgen::Error>(())
/// ```
#[must_use]
pub struct ReleaseBuilder<'a> {
    recipe: Recipe,
    out_dir: PathBuf,
    lock_mode: LockMode,
    shard_dir: Option<PathBuf>,
    options: RunOptions<'a>,
    on_pack: &'a dyn Fn(&BuiltPack),
}

impl std::fmt::Debug for ReleaseBuilder<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("ReleaseBuilder")
            .field("recipe", &self.recipe.path())
            .field("out_dir", &self.out_dir)
            .finish_non_exhaustive()
    }
}

impl<'a> ReleaseBuilder<'a> {
    /// A build into the recipe's folder.
    pub fn new(recipe: Recipe) -> Self {
        let out_dir = recipe.folder().to_owned();
        Self {
            recipe,
            out_dir,
            lock_mode: LockMode::default(),
            shard_dir: None,
            options: RunOptions::default(),
            on_pack: &|_| {},
        }
    }

    /// The folder for all files but the lock.
    pub fn out_dir(mut self, folder: impl Into<PathBuf>) -> Self {
        self.out_dir = folder.into();
        self
    }

    /// What happens if a pack differs from the lock.
    pub fn lock_mode(mut self, mode: LockMode) -> Self {
        self.lock_mode = mode;
        self
    }

    /// Takes the levels from the shards in this folder, which [`run_shard`](Self::run_shard) has written.
    pub fn shard_dir(mut self, folder: impl Into<PathBuf>) -> Self {
        self.shard_dir = Some(folder.into());
        self
    }

    /// Decides which files may be replaced. A different pack is replaced without force, and kept under `replaced/`.
    pub fn guard(mut self, guard: Guard) -> Self {
        self.options.guard = guard;
        self
    }

    /// The number of threads. The default is one per core.
    pub fn jobs(mut self, jobs: Jobs) -> Self {
        self.options.jobs = jobs;
        self
    }

    /// Reports how many more levels are made, up to [`Recipe::levels_to_make`].
    pub fn progress(mut self, progress: Progress<'a>) -> Self {
        self.options.progress = progress;
        self
    }

    /// Reports each pack as soon as it is complete. Its file is in place only when the whole build has succeeded.
    pub fn on_pack(mut self, on_pack: &'a dyn Fn(&BuiltPack)) -> Self {
        self.on_pack = on_pack;
        self
    }

    /// Builds the release.
    ///
    /// # Errors
    /// If a pack cannot be made, holds a level that was shipped elsewhere, retired or withdrawn, fails an
    /// expectation ([`Cause::Unmet`](crate::Cause::Unmet)), or differs from the lock
    /// ([`Cause::Differs`](crate::Cause::Differs)), and if a file cannot be written or may not be replaced.
    /// No file is changed then.
    pub fn run(self) -> Result<BuiltRelease> {
        let mut options = self.options_with_inputs();
        let mut shard_files = None;
        // An update that makes no new levels has no shards, nor a folder for them.
        let has_parts = self.recipe.packs.iter().any(|entry| !entry.plan.parts.is_empty());
        if let Some(folder) = self.shard_dir.as_ref().filter(|_| has_parts) {
            self.check_seed_is_shared()?;
            let files = ShardFiles::list(folder)?;
            options.guard = options.guard.inputs(&files.paths);
            shard_files = Some(files);
        }
        let Self { recipe, out_dir, lock_mode, on_pack, .. } = self;
        Build { recipe, out_dir, lock_mode, shard_files, options, on_pack }.run()
    }

    /// Writes one shard of every part of every pack, and nothing else. The lock is read, but not compared or written.
    ///
    /// # Errors
    /// If neither the recipe nor its lock has a seed, if a shard cannot be made, and if a file cannot be written
    /// or may not be replaced.
    pub fn run_shard(self, shard: Shard) -> Result<BuiltRelease> {
        self.check_seed_is_shared()?;
        let options = self.options_with_inputs();
        let mut result = BuiltRelease::default();
        let mut files = Vec::new();
        for entry in &self.recipe.packs {
            result.warnings.extend(entry.warnings.clone());
            for at in 0..entry.plan.parts.len() {
                let path = PackFiles::path_in(&self.out_dir, &shard.name_for(&part_name(entry, at)));
                let sealed = entry.plan.write_shard(at, shard, &path, &options);
                let sealed = sealed.map_err(|error| error.context(format_args!("pack `{}`", entry.name)))?;
                files.extend(sealed.files);
                files.extend(sealed.linked);
                let built = BuiltPack {
                    name: entry.name.clone(),
                    path,
                    manifest: sealed.manifest,
                    expectations: Vec::new(),
                };
                (self.on_pack)(&built);
                result.packs.push(built);
            }
        }
        output::commit(files)?;
        Ok(result)
    }

    fn options_with_inputs(&self) -> RunOptions<'a> {
        let guard = self.options.guard.clone().inputs(self.recipe.input_files()).renewing_any_pack();
        RunOptions { guard, ..self.options.clone() }
    }

    fn check_seed_is_shared(&self) -> Result<()> {
        let Some(seed) = self.recipe.drawn_seed() else { return Ok(()) };
        let cause = format!(
            "shards need a seed, because each machine would draw another; write `seed = \"{seed}\"` or any other at the top"
        );
        Err(Error::input(cause).in_file(self.recipe.path().display()))
    }
}
