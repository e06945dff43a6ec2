//! Builds a recipe. No file is replaced until all are complete, and agree with the lock.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::account::Account;
use super::checksums::Checksums;
use super::expect::Failures;
use super::index::{INDEX_FILE, Index, IndexedPack, SUMS_FILE, export_file};
use super::lock::{self, Lock, LockedPack};
use super::pack::RecipePack;
use super::recipe::Recipe;
use super::replaced;
use super::shard_files::ShardFiles;
use super::warning::BuildWarning;
use super::withdrawn::{WITHDRAWN_FILE, Withdrawn};
use crate::base::error::{Cause, Error, Result};
use crate::build::expectations::CheckedExpectation;
use crate::build::pipeline::{RunOptions, Shards};
use crate::build::store::output::{self, FinishedFile};
use crate::build::store::{Export, ExportFormat, Manifest, OutputFile, PackFiles, SealedPack};
use crate::pack::Pack;

/// What a build does if a pack differs from the lock.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum LockMode {
    /// Accepts it only if the pack's own entry or files have changed, and then writes the lock.
    #[default]
    Hold,
    /// Accepts no difference, and never writes the lock.
    Check,
    /// Accepts every difference, and writes the lock.
    Update,
}

/// What a build has written.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct BuiltRelease {
    /// In the order of the recipe.
    pub packs: Vec<BuiltPack>,
    /// What its user should know.
    pub warnings: Vec<BuildWarning>,
    /// What `index.json` holds. A build of shards writes none.
    index: Option<Value>,
}

/// All members of `index.json`, and `warnings` as sentences. Each pack also has its `path`, its `candidates` and its
/// `expectations`.
impl serde::Serialize for BuiltRelease {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut json =
            self.index.clone().unwrap_or_else(|| json!({ "packs": vec![json!({}); self.packs.len()] }));
        for (at, pack) in self.packs.iter().enumerate() {
            let listed = &mut json["packs"][at];
            listed["name"] = json!(pack.name);
            listed["count"] = json!(pack.manifest.counts().count);
            listed["path"] = json!(pack.path.to_string_lossy());
            listed["candidates"] = json!(pack.manifest.counts().candidates);
            listed["expectations"] = json!(pack.expectations);
        }
        json["warnings"] = self.warnings.iter().map(ToString::to_string).collect();
        json.serialize(serializer)
    }
}

/// A pack of a release, or a shard of one of its parts.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct BuiltPack {
    /// The pack's name in the recipe.
    pub name: String,
    /// Its file.
    pub path: PathBuf,
    /// What it holds.
    pub manifest: Manifest,
    /// How it stands to the recipe's `expect`. A shard is held to none.
    pub expectations: Vec<CheckedExpectation>,
}

/// One build of a whole release.
pub(super) struct Build<'a> {
    pub recipe: Recipe,
    pub out_dir: PathBuf,
    pub lock_mode: LockMode,
    pub shard_files: Option<ShardFiles>,
    /// Its guard knows the recipe's inputs.
    pub options: RunOptions<'a>,
    pub on_pack: &'a dyn Fn(&BuiltPack),
}

/// The files and lists of the packs that are complete, but not yet in place.
#[derive(Default)]
struct Pending {
    /// The files that the checksums list.
    files: Vec<FinishedFile>,
    /// The manifests and statistics beside the targets of packs that are links.
    linked: Vec<FinishedFile>,
    /// The position of each pack's own file among `files`.
    pack_positions: Vec<usize>,
    indexed: Vec<IndexedPack>,
    lock: Lock,
    failures: Failures,
    result: BuiltRelease,
}

impl Build<'_> {
    pub(super) fn run(mut self) -> Result<BuiltRelease> {
        // Every output is tried first, so that a refusal comes before the work.
        let lock_file = self.create_lock_file()?;
        let last_build = Checksums::of_last_build(&self.out_dir);
        for entry in &self.recipe.packs {
            PackFiles::check_outputs(&PackFiles::path_in(&self.out_dir, &entry.name), &self.options.guard)?;
            for &format in &entry.exports {
                self.create_export(entry, format, &last_build)?;
            }
        }
        let guard = &self.options.guard;
        let index_file = guard.create(self.out_dir.join(INDEX_FILE), Index::KIND)?;
        let sums_file = guard.create(self.out_dir.join(SUMS_FILE), Checksums::KIND)?;
        let mut account = Account::open(&self.recipe)?;
        let mut withdrawn_file = None;
        if account.withdrawn.count() > 0 {
            withdrawn_file = Some(guard.create(self.out_dir.join(WITHDRAWN_FILE), Withdrawn::KIND)?);
        }

        let mut pending = Pending::default();
        pending.lock.seed.clone_from(&self.recipe.seed_to_lock);
        for at in 0..self.recipe.packs.len() {
            self.add_pack(at, &mut account, &last_build, &mut pending)?;
        }
        pending.failures.refuse_any()?;
        self.hold_to_lock(&pending.lock)?;

        let Pending { mut files, linked, pack_positions, indexed, lock, mut result, .. } = pending;
        if let Some(file) = withdrawn_file {
            files.push(file.fill(account.withdrawn.to_text())?);
        }
        // The index is renamed after all that it lists. If the build is killed before that, the folder has no index
        // or one that does not match, and cannot pass for a release.
        let release = self.recipe.shipped.as_ref().map_or(1, |shipped| shipped.number().saturating_add(1));
        let index = Index::new(release, indexed, &account.withdrawn);
        files.push(index_file.fill(index.to_json()?)?);
        result.index = Some(json!(index));
        result.warnings.extend(self.departures_from_old_lock(&lock));
        let excluded = self.recipe.packs.iter().flat_map(|entry| &entry.plan.excluded);
        let left_over = last_build.left_over(&files, &Vec::from_iter(excluded.map(Pack::path)));
        result.warnings.extend(left_over.into_iter().map(|path| BuildWarning::LeftOver { path }));
        files.push(sums_file.fill(Checksums::text_for(&files)?)?);
        if let Some(file) = lock_file {
            files.push(file.fill(lock.to_toml())?);
        }
        files.extend(linked);
        for (at, pack) in pack_positions.into_iter().zip(&result.packs) {
            if let Some(copy) = replaced::keep(&files[at], &pack.manifest.content)? {
                result.warnings.push(BuildWarning::Replaced { path: pack.path.clone(), copy });
            }
        }
        output::commit_if(files, || self.check_lock_is_as_read(&lock))?;
        Ok(result)
    }

    fn create_lock_file(&self) -> Result<Option<OutputFile>> {
        let path = self.recipe.lock_path();
        match (self.lock_mode, &self.recipe.lock) {
            (LockMode::Check, Some(_)) => Ok(None),
            (LockMode::Check, None) => {
                let cause = "there is no lock to check against; restore it, or build once without checking";
                Err(Error::input(cause).because(Cause::Missing).in_file(path.display()))
            }
            // If there is a file, it has been read as a lock.
            _ => self.options.guard.create_unchecked(&path).map(Some),
        }
    }

    fn create_export(
        &self,
        entry: &RecipePack,
        format: ExportFormat,
        last_build: &Checksums,
    ) -> Result<OutputFile> {
        let path = self.out_dir.join(export_file(&entry.name, format));
        // Some formats carry no mark of who wrote them, but the checksums of the last build tell.
        let guard = &self.options.guard;
        let may_replace_any = guard.is_forced() || last_build.matches(&path);
        guard.clone().force(may_replace_any).create(path, format.output_kind())
    }

    fn add_pack(
        &mut self,
        at: usize,
        account: &mut Account,
        last_build: &Checksums,
        pending: &mut Pending,
    ) -> Result<()> {
        let name = self.recipe.packs[at].name.clone();
        let in_pack = |error: Error| error.context(format_args!("pack `{name}`"));
        let path = PackFiles::path_in(&self.out_dir, &name);
        let shards = match &self.shard_files {
            Some(files) => files.of(&self.recipe.packs[at])?,
            None => Vec::new(),
        };
        let place = self.recipe.packs[at].place.clone();
        // If a run gives up, the pack's keys are the cause.
        let at_table =
            |error: Error| if error.cause() == Cause::Exhausted { error.at(&place) } else { error };
        let sealed = self.write_pack(at, &path, &shards, account).map_err(in_pack).map_err(at_table)?;
        let entry = &self.recipe.packs[at];
        let pack = sealed.open()?;
        pending.result.warnings.extend(entry.warnings.clone());
        pending.result.warnings.extend(account.enter(&self.recipe, &name, &pack).map_err(in_pack)?);

        let file_bytes = sealed.files[0].size()?;
        pending.lock.packs.push(self.lock_entry(entry, &sealed.manifest));
        pending.pack_positions.push(pending.files.len());
        pending.files.extend(sealed.files);
        pending.linked.extend(sealed.linked);
        let mut exports = Vec::new();
        for &format in &entry.exports {
            let mut file = self.create_export(entry, format, last_build)?;
            Export::new(&pack, format).jobs(self.options.jobs).stream(|bytes| file.append(bytes))?;
            let file = file.finish()?;
            exports.push((format, file.size()?));
            pending.files.push(file);
        }
        pending.indexed.push(IndexedPack::new(&name, &sealed.manifest, file_bytes, &exports));
        let expectations = entry.expected.check(&name, &pack, self.options.jobs, &mut pending.failures)?;
        let built = BuiltPack { name: name.clone(), path, manifest: sealed.manifest, expectations };
        (self.on_pack)(&built);
        pending.result.packs.push(built);
        Ok(())
    }

    fn write_pack(
        &mut self,
        at: usize,
        path: &Path,
        shards: &[Shards],
        account: &Account,
    ) -> Result<SealedPack> {
        let entry = &self.recipe.packs[at];
        let sealed = entry.plan.write_in_release(path, account.taken(), shards, &self.options)?;
        let built = self.lock_entry(entry, &sealed.manifest);
        let loses_locked_levels =
            self.locked(entry).is_some_and(|locked| locked.is_changed_unasked_in(&built));
        if !(self.lock_mode == LockMode::Update && entry.shared_stream && loses_locked_levels) {
            return Ok(sealed);
        }
        // The shared stream no longer gives the locked levels, so there is no reason left to stay on it.
        // The shards hold candidates of that stream, and are of no use for the pack's own.
        let entry = &mut self.recipe.packs[at];
        entry.choose_streams(false);
        entry.plan.write_in_release(path, account.taken(), &[], &self.options)
    }

    fn locked(&self, entry: &RecipePack) -> Option<&LockedPack> {
        self.recipe.lock.as_ref()?.find(&entry.name)
    }

    fn lock_entry(&self, entry: &RecipePack, manifest: &Manifest) -> LockedPack {
        let built = LockedPack {
            name: entry.name.clone(),
            count: manifest.total.count,
            content_sha256: manifest.content.sha256.clone(),
            shared_stream: entry.shared_stream,
            origin: Some(entry.origin.clone()),
        };
        match self.locked(entry) {
            // A newer packgen that gives the same pack leaves the lock as it is.
            Some(locked)
                if locked.origin.is_some()
                    && locked.has_same_levels(&built)
                    && !locked.is_edited_in(&built) =>
            {
                locked.clone()
            }
            _ => built,
        }
    }

    fn hold_to_lock(&self, built: &Lock) -> Result<()> {
        let Some(locked) = &self.recipe.lock else { return Ok(()) };
        let unasked = locked.unasked_changes(built);
        let (lines, advice) = match self.lock_mode {
            LockMode::Check if unasked.is_empty() => (
                locked.differences(built),
                "\nif the change is meant, build without --check, and commit the new lock",
            ),
            LockMode::Check | LockMode::Hold => (
                unasked,
                "\nif the locked packs are shipped, name their folder as `shipped`; otherwise --update accepts other levels",
            ),
            LockMode::Update => return Ok(()),
        };
        if lines.is_empty() { Ok(()) } else { Err(lock::refusal(&self.recipe.lock_path(), &lines, advice)) }
    }

    /// Two first builds of a recipe draw different seeds, and the second must not replace the first one's lock.
    fn check_lock_is_as_read(&self, built: &Lock) -> Result<()> {
        let path = self.recipe.lock_path();
        let current = Lock::read(&path)?;
        if self.lock_mode == LockMode::Check || current == self.recipe.lock || current.as_ref() == Some(built)
        {
            return Ok(());
        }
        let cause = "it changed during the build, so no file was replaced; run the build again";
        Err(Error::failed(cause).because(Cause::WouldLose).in_file(path.display()))
    }

    /// Warns of each pack of the old lock that the new release neither holds, extends nor drops.
    fn departures_from_old_lock(&self, built: &Lock) -> Vec<BuildWarning> {
        let Some(old) = &self.recipe.lock else { return Vec::new() };
        let mut warnings = Vec::new();
        for (entry, new) in self.recipe.packs.iter().zip(&built.packs) {
            let Some(locked) = old.find(&entry.name) else { continue };
            let is_extended =
                entry.plan.base.as_ref().map(Pack::content_sha256) == Some(&locked.content_sha256);
            if !locked.has_same_levels(new) && !is_extended {
                warnings.push(BuildWarning::DiffersFromLock { pack: entry.name.clone() });
            }
        }
        for name in old.missing_in(built) {
            if self.recipe.dropped.iter().all(|dropped| dropped != name) {
                warnings.push(BuildWarning::MissingFromRecipe { pack: name.to_owned() });
            }
        }
        warnings
    }
}
