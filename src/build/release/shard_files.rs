//! The shards of a recipe, which lie in one folder with a file for each part of each pack.

use std::path::{Path, PathBuf};

use super::pack::RecipePack;
use super::shipped::files_in;
use crate::base::error::{Error, Result};
use crate::build::pipeline::Shards;
use crate::pack::EXTENSION;

/// What the shards of the pack's part at position `at` are named after.
pub(super) fn part_name(entry: &RecipePack, at: usize) -> String {
    format!("{}.part-{}", entry.name, at + 1)
}

pub(super) struct ShardFiles {
    folder: PathBuf,
    pub paths: Vec<PathBuf>,
}

impl ShardFiles {
    pub(super) fn list(folder: &Path) -> Result<Self> {
        let mut paths = files_in(folder).map_err(Error::into_failure)?;
        paths.retain(|path| file_name(path).contains(".shard-") && file_name(path).ends_with(EXTENSION));
        Ok(Self { folder: folder.to_owned(), paths })
    }

    /// The shards for each of the pack's parts.
    pub(super) fn of(&self, entry: &RecipePack) -> Result<Vec<Shards>> {
        let mut all = Vec::new();
        for (at, part) in entry.plan.parts.iter().enumerate() {
            let name = part_name(entry, at);
            let prefix = format!("{name}.shard-");
            // The paths are sorted, so the shards of one part lie side by side.
            let start = self.paths.partition_point(|path| file_name(path) < prefix.as_str());
            let own = self.paths[start..].iter().take_while(|path| file_name(path).starts_with(&prefix));
            let shards =
                Shards::open(own).map_err(|error| error.context(self.folder.join(&name).display()))?;
            shards.check_against(&entry.plan, part)?;
            all.push(shards);
        }
        Ok(all)
    }
}

fn file_name(path: &Path) -> &str {
    path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
}
