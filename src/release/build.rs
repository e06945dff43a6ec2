//! Builds a recipe. No file is replaced until all are complete.

use std::path::{Path, PathBuf};

use super::index::{self, INDEX_FILE, Index, SUMS_FILE};
use super::lock::Lock;
use super::recipe::{Recipe, RecipePack};
use crate::base::error::{Error, Result};
use crate::base::id::IdSet;
use crate::pack::{Pack, Shard};
use crate::pipeline::{Run, Shards, read_ids};
use crate::store::output::{self, Staged};
use crate::store::{Manifest, PackFiles};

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

impl Build<'_> {
    /// Writes the release, from the shards in `shard_dir` if there is one. With `check` the lock is
    /// compared instead of written.
    pub(crate) fn release(&self, shard_dir: Option<&Path>, check: bool) -> Result<()> {
        let lock_path = self.recipe.lock_path();
        // Before it is read as a lock, this refuses one that is the recipe or another input.
        let lock_file = (!check)
            .then(|| Staged::create(&lock_path).and_then(|_| Staged::replacing(&lock_path)))
            .transpose()?;
        let locked = check.then(|| Lock::read(&lock_path)).transpose()?;
        let index_file = Staged::create(&self.out_dir.join(INDEX_FILE))?;
        let sums_file = Staged::replacing(&self.out_dir.join(SUMS_FILE))?;
        self.check_outputs()?;

        let mut linked = Vec::new();
        let (mut files, mut index, mut built) = (Vec::new(), Index::default(), Lock::default());
        let mut taken = self.shipped_ids()?;
        for entry in &self.recipe.packs {
            let path = PackFiles::path_in(self.out_dir, &entry.name);
            let shards = shard_dir.map(|folder| shards_of(entry, folder)).transpose()?.unwrap_or_default();
            let sealed =
                entry.plan.write(&path, &taken, &shards, self.run).map_err(|error| error.at(about(entry)))?;
            let pack = sealed.open()?;
            read_ids(&pack, &mut taken)?;
            (self.observer)(&path, &sealed.manifest);
            index.add(entry, &sealed.manifest);
            built.add(&entry.name, &sealed.manifest);
            files.extend(sealed.files);
            linked.extend(sealed.linked);
            for &format in &entry.exports {
                let mut file = Staged::create(&self.out_dir.join(entry.export_file(format)))?;
                crate::store::export(&pack, format, self.run.jobs, &|_| {}, |bytes| file.append(bytes))?;
                files.push(file.seal()?);
            }
        }
        files.push(index_file.fill(index.to_json())?);
        let left_over = index::left_over(self.out_dir, &files);
        files.push(sums_file.fill(index::checksums(&files)?)?);
        // A lock that cannot be read is no obstacle to writing a new one.
        let earlier = if check { Lock::default() } else { Lock::read(&lock_path).unwrap_or_default() };
        files.extend(lock_file.map(|file| file.fill(built.to_toml())).transpose()?);
        files.extend(linked);
        output::commit(files)?;
        self.warn_of_replaced_levels(&earlier, &built);
        for path in left_over {
            (self.warn)(format!(
                "{} is left from an earlier build, and is no part of this one",
                path.display()
            ));
        }

        match locked.map(|locked| locked.differences(&built)).filter(|lines| !lines.is_empty()) {
            Some(lines) => Err(Error::failed(format!(
                "the build differs from {}\n  {}",
                lock_path.display(),
                lines.join("\n  ")
            ))),
            None => Ok(()),
        }
    }

    /// Writes one shard of every part of every pack.
    pub(crate) fn shard(&self, shard: Shard) -> Result<()> {
        let mut files = Vec::new();
        for entry in &self.recipe.packs {
            for (at, part) in entry.plan.parts.iter().enumerate() {
                let path = PackFiles::path_in(self.out_dir, &shard.name_for(&part_name(entry, at)));
                let sealed = entry
                    .plan
                    .write_shard(part, shard, &path, self.run)
                    .map_err(|error| error.at(about(entry)))?;
                (self.observer)(&path, &sealed.manifest);
                files.extend(sealed.files.into_iter().chain(sealed.linked));
            }
        }
        output::commit(files)
    }

    fn warn_of_replaced_levels(&self, earlier: &Lock, built: &Lock) {
        for entry in &self.recipe.packs {
            let kept = [built.content_of(&entry.name), entry.plan.base.as_ref().map(Pack::content_sha256)];
            if earlier.content_of(&entry.name).is_some_and(|locked| !kept.contains(&Some(locked))) {
                (self.warn)(format!(
                    "{} differs from the one in the old lock; if that one is shipped, `extend` must name its file",
                    about(entry)
                ));
            }
        }
    }

    /// Tries every output before the work, and keeps each away from the packs that the recipe reads.
    fn check_outputs(&self) -> Result<()> {
        for name in self.recipe.packs.iter().flat_map(RecipePack::file_names) {
            let path = self.out_dir.join(name);
            Staged::create(&path)?;
        }
        Ok(())
    }

    /// Shipped levels cannot move, so they are reserved before any pack gets new ones.
    fn shipped_ids(&self) -> Result<IdSet> {
        let mut ids = IdSet::default();
        for base in self.recipe.packs.iter().filter_map(|entry| entry.plan.base.as_ref()) {
            base.for_each_record(|record| match ids.insert(record.id.hash) {
                true => Ok(()),
                false => Err(base.level_error(record, "another pack that the recipe extends holds it too")),
            })?;
        }
        Ok(ids)
    }
}

fn about(entry: &RecipePack) -> String {
    format!("pack `{}`", entry.name)
}

fn part_name(entry: &RecipePack, at: usize) -> String {
    format!("{}.part-{}", entry.name, at + 1)
}

/// The shards in `folder` for each of the pack's parts.
fn shards_of(entry: &RecipePack, folder: &Path) -> Result<Vec<Shards>> {
    let listing = std::fs::read_dir(folder).and_then(|files| files.map(|file| Ok(file?.path())).collect());
    let mut paths: Vec<PathBuf> =
        listing.map_err(|cause| Error::failed(format!("cannot read {}: {cause}", folder.display())))?;
    paths.sort();
    let open = |(at, part)| {
        let name = part_name(entry, at);
        let own: Vec<_> = paths.iter().filter(|path| Shard::is_file_for(path, &name)).cloned().collect();
        let shards = Shards::open(&own).map_err(|error| error.at(folder.join(&name).display()))?;
        shards.check_against(&entry.plan, part).map(|()| shards)
    };
    entry.plan.parts.iter().enumerate().map(open).collect()
}
