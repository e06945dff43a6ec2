//! Builds a recipe. No file is replaced until all are complete, and have passed the check if there is one.

use std::path::{Path, PathBuf};

use super::checksums::Checksums;
use super::index::{INDEX_FILE, Index, IndexedPack, SUMS_FILE, export_file};
use super::lock::Lock;
use super::pack::RecipePack;
use super::recipe::Recipe;
use super::replaced;
use super::withdrawn::{WITHDRAWN_FILE, Withdrawn};
use crate::base::error::{Cause, Error, Result};
use crate::build::pipeline::{Ledger, Run, Shards};
use crate::build::store::output::{self, FinishedFile};
use crate::build::store::{Manifest, PackFiles};
use crate::pack::{Content, Pack, Shard};

/// Is told of each finished pack.
pub(crate) type Observer<'a> = &'a dyn Fn(&Path, &Manifest);

pub(crate) struct Build<'a> {
    pub recipe: &'a Recipe,
    pub out_dir: &'a Path,
    pub run: Run<'a>,
    pub observer: Observer<'a>,
    /// Is told what a user may not have meant.
    pub warn: &'a dyn Fn(String),
}

/// A release whose packs are complete, but not in place.
#[derive(Default)]
struct Built {
    /// What the checksums list.
    files: Vec<FinishedFile>,
    /// What lies beside the targets of links.
    linked: Vec<FinishedFile>,
    /// The position of each pack among the files, and its content.
    packs: Vec<(usize, Content)>,
    index: Vec<IndexedPack>,
    lock: Lock,
}

impl Build<'_> {
    /// Writes the release, from the shards in `shard_dir` if there is one. With `check` the lock is
    /// compared instead of written.
    pub(crate) fn release(&self, shard_dir: Option<&Path>, check: bool) -> Result<()> {
        let lock_path = self.recipe.lock_path();
        // Before it is read as a lock, this refuses one that is the recipe or another input.
        let lock_file = (!check).then(|| self.run.guard.create_unchecked(&lock_path)).transpose()?;
        let locked = if check { Lock::read(&lock_path)? } else { Lock::read_if_any(&lock_path)? };
        self.check_outputs()?;
        let index_file = self.run.guard.create_unchecked(&self.out_dir.join(INDEX_FILE))?;
        let sums_file = self.run.guard.create_unchecked(&self.out_dir.join(SUMS_FILE))?;

        let (mut ledger, withdrawn) = self.open_ledger()?;
        // An update that makes no new levels has no shards, nor a folder for them.
        let shard_dir =
            shard_dir.filter(|_| self.recipe.packs.iter().any(|entry| !entry.plan.parts.is_empty()));
        let (shard_files, mut built) = (shard_dir.map(ShardFiles::list).transpose()?, Built::default());
        for entry in &self.recipe.packs {
            let shards = shard_files.as_ref().map(|files| files.of(entry)).transpose()?.unwrap_or_default();
            self.add_pack(entry, &shards, &mut ledger, &mut built)?;
        }
        if check {
            locked.require(&built.lock, &lock_path)?;
        }

        let Built { mut files, linked, packs, index, lock } = built;
        if withdrawn.count() > 0 {
            files.push(
                self.run
                    .guard
                    .create_unchecked(&self.out_dir.join(WITHDRAWN_FILE))?
                    .fill(withdrawn.to_text())?,
            );
        }
        files.push(index_file.fill(Index::new(index, &withdrawn).to_json()?)?);
        let mut warnings = self.departures(&locked, &lock);
        for path in Checksums::of_last_build(self.out_dir).left_over(&files) {
            warnings.push(format!(
                "{} is left from an earlier build, and is no part of this one",
                path.display()
            ));
        }
        files.push(sums_file.fill(Checksums::text_for(&files)?)?);
        files.extend(lock_file.map(|file| file.fill(lock.to_toml())).transpose()?);
        files.extend(linked);
        for (at, content) in packs {
            if let Some(copy) = replaced::keep(&files[at], &content)? {
                warnings.push(format!(
                    "{} is replaced; the old pack is kept as {}",
                    files[at].name().display(),
                    copy.display()
                ));
            }
        }
        output::commit(files)?;
        warnings.into_iter().for_each(self.warn);
        Ok(())
    }

    fn add_pack(
        &self,
        entry: &RecipePack,
        shards: &[Shards],
        ledger: &mut Ledger,
        built: &mut Built,
    ) -> Result<()> {
        let path = PackFiles::path_in(self.out_dir, &entry.name);
        let sealed = entry
            .plan
            .write_among(&path, ledger, shards, self.run)
            .map_err(|error| error.context(about(entry)))?;
        let pack = (self.keeps_classes() || !entry.exports.is_empty()).then(|| sealed.open()).transpose()?;
        (self.observer)(&path, &sealed.manifest);
        built.index.push(IndexedPack::new(&entry.name, &entry.exports, &sealed.manifest));
        built.lock.add(&entry.name, &sealed.manifest);
        built.packs.push((built.files.len(), sealed.manifest.content));
        built.files.extend(sealed.files);
        built.linked.extend(sealed.linked);
        let Some(pack) = pack else { return Ok(()) };
        ledger.add_classes(&pack)?;
        for &format in &entry.exports {
            let mut file =
                self.run.guard.create_unchecked(&self.out_dir.join(export_file(&entry.name, format)))?;
            crate::build::store::export(&pack, format, self.run.jobs, &|_| {}, |bytes| file.append(bytes))?;
            built.files.push(file.finish()?);
        }
        Ok(())
    }

    /// Writes one shard of every part of every pack.
    pub(crate) fn shard(&self, shard: Shard) -> Result<()> {
        let (mut files, (mut ledger, _)) = (Vec::new(), self.open_ledger()?);
        for entry in &self.recipe.packs {
            for (at, part) in entry.plan.parts.iter().enumerate() {
                let path = PackFiles::path_in(self.out_dir, &shard.name_for(&part_name(entry, at)));
                let sealed = entry.plan.write_shard_among(part, shard, &path, &mut ledger, self.run);
                let sealed = sealed.map_err(|error| error.context(about(entry)))?;
                (self.observer)(&path, &sealed.manifest);
                files.extend(sealed.files.into_iter().chain(sealed.linked));
            }
        }
        output::commit(files)
    }

    /// Warnings of what the old lock has, and the new one neither equals nor extends.
    fn departures(&self, locked: &Lock, built: &Lock) -> Vec<String> {
        let differs = |entry: &&RecipePack| {
            let kept = [built.content_of(&entry.name), entry.plan.base.as_ref().map(Pack::content_sha256)];
            locked.content_of(&entry.name).is_some_and(|locked| !kept.contains(&Some(locked)))
        };
        let changed = self.recipe.packs.iter().filter(differs).map(|entry| {
            format!("{} differs from the one in the old lock; if that one is shipped, `shipped` must name its folder", about(entry))
        });
        let gone =
            locked.missing_in(built).filter(|name| self.recipe.dropped.iter().all(|dropped| dropped != name));
        let gone = gone.map(|name| {
            format!(
                "pack `{name}` is in the old lock, but not in the recipe; if it is shipped, its levels may now stand in \
                 another pack, which `shipped` and `dropped` prevent"
            )
        });
        changed.chain(gone).collect()
    }

    /// Tries every output before the work, which also keeps each away from what the recipe reads.
    fn check_outputs(&self) -> Result<()> {
        let mut names = self.recipe.packs.iter().flat_map(RecipePack::file_names);
        names.try_for_each(|name| self.run.guard.create_unchecked(&self.out_dir.join(name)).map(drop))
    }

    fn keeps_classes(&self) -> bool {
        self.recipe.packs.iter().any(|entry| entry.plan.refuses_isomorphs())
    }

    /// Shipped levels cannot move, so they are taken before any pack gets new ones.
    fn open_ledger(&self) -> Result<(Ledger, Withdrawn)> {
        let (mut ledger, shipped) = (Ledger::new(self.keeps_classes()), self.recipe.shipped.as_ref());
        for entry in &self.recipe.packs {
            entry.doubts.iter().for_each(|doubt| (self.warn)(format!("{}: {doubt}", about(entry))));
            let Some(base) = &entry.plan.base else { continue };
            let Some((number, id)) = ledger.add_pack(base)? else { continue };
            let fault = base
                .error(format!("level {number} ({id}): another pack that the recipe extends holds it too"));
            // What a whole release has shipped twice cannot be undone.
            match shipped.and_then(|release| release.find(&entry.name)) {
                Some(_) => (self.warn)(fault.to_string()),
                None => return Err(fault.because(Cause::BrokenLevel)),
            }
        }
        let mut withdrawn = shipped.map(|release| release.withdrawn.clone()).unwrap_or_default();
        for dropped in self.recipe.left_out() {
            ledger.add_pack(&dropped.pack)?;
            withdrawn.add(&dropped.name, &dropped.pack)?;
        }
        ledger.take(withdrawn.levels().map(|(id, _)| id.hash).collect());
        Ok((ledger, withdrawn))
    }
}

fn about(entry: &RecipePack) -> String {
    format!("pack `{}`", entry.name)
}

fn part_name(entry: &RecipePack, at: usize) -> String {
    format!("{}.part-{}", entry.name, at + 1)
}

/// The files in a folder of shards.
struct ShardFiles<'a> {
    folder: &'a Path,
    paths: Vec<PathBuf>,
}

impl<'a> ShardFiles<'a> {
    fn list(folder: &'a Path) -> Result<Self> {
        let listing =
            std::fs::read_dir(folder).and_then(|files| files.map(|file| Ok(file?.path())).collect());
        let mut paths: Vec<PathBuf> =
            listing.map_err(|cause| Error::unreadable(folder.display(), &cause).into_failure())?;
        paths.sort();
        Ok(Self { folder, paths })
    }

    /// The shards for each of the pack's parts.
    fn of(&self, entry: &RecipePack) -> Result<Vec<Shards>> {
        let open = |(at, part)| {
            let name = part_name(entry, at);
            let own: Vec<_> =
                self.paths.iter().filter(|path| Shard::is_file_for(path, &name)).cloned().collect();
            let shards =
                Shards::open(&own).map_err(|error| error.in_file(self.folder.join(&name).display()))?;
            shards.check_against(&entry.plan, part).map(|()| shards)
        };
        entry.plan.parts.iter().enumerate().map(open).collect()
    }
}
