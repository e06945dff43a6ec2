//! The folder of a release that was built earlier.

use std::path::{Path, PathBuf};

use super::index::{INDEX_FILE, Index, IndexedPack, SUMS_FILE};
use super::withdrawn::{WITHDRAWN_FILE, Withdrawn};
use crate::base::error::{Cause, Error, Result};
use crate::build::store::{ExportFormat, PackFiles};
use crate::pack::{EXTENSION, Pack};

/// A folder that a recipe was built into. The release is what its `index.json` lists, and no other file counts.
///
/// ```
/// let release = packgen::build::Release::open("packs/samples")?;
/// for (name, pack) in release.packs() {
///     println!("{name}: {} levels", pack.count());
/// }
/// # Ok::<(), packgen::Error>(())
/// ```
#[derive(Debug)]
pub struct Release {
    pub(super) folder: PathBuf,
    number: u32,
    /// In the order of the index.
    pub(super) packs: Vec<ShippedPack>,
    pub(super) withdrawn: Withdrawn,
}

#[derive(Debug)]
pub(super) struct ShippedPack {
    pub name: String,
    pub pack: Pack,
    pub(super) exports: Vec<ExportFormat>,
}

impl Release {
    /// Opens the index in `folder`, and every pack that it lists.
    ///
    /// # Errors
    /// If there is no index, as after a build that did not finish, or if a listed file is missing or differs.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self> {
        let folder = folder.as_ref();
        std::fs::read_dir(folder).map_err(|cause| Error::unreadable(folder.display(), &cause))?;
        if !folder.join(INDEX_FILE).exists() {
            let cause = format!(
                "this folder is no release, because it has no {INDEX_FILE}; if its build was cut off, run that again. \
                 Packs from elsewhere are named one by one, in a recipe with `extend`"
            );
            return Err(Error::input(cause).because(Cause::Missing).in_file(folder.display()));
        }
        let index = Index::read(&folder.join(INDEX_FILE))?;
        let packs =
            index.packs.iter().map(|listed| ShippedPack::open(folder, listed)).collect::<Result<_>>()?;
        Ok(Self {
            folder: folder.to_owned(),
            number: index.release,
            packs,
            withdrawn: read_withdrawn(folder, &index)?,
        })
    }

    /// The packs of the release in `folder`. If the folder has no index, all packs in it by name, without shards.
    ///
    /// This suits work that only looks at levels. It does not tell what was shipped.
    ///
    /// # Errors
    /// If there is no pack, or one cannot be opened.
    pub fn packs_in(folder: impl AsRef<Path>) -> Result<Vec<Pack>> {
        let folder = folder.as_ref();
        if folder.join(INDEX_FILE).exists() {
            return Ok(Self::open(folder)?.packs.into_iter().map(|shipped| shipped.pack).collect());
        }
        let mut packs = Vec::new();
        for path in files_in(folder)? {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            // Hidden files are skipped, because macOS leaves a `._` twin of each file on other systems' disks.
            if name.ends_with(EXTENSION) && !name.starts_with('.') {
                packs.push(Pack::open(&path)?);
            }
        }
        packs.retain(|pack| pack.header.shard.is_none());
        if packs.is_empty() {
            let cause = format!("this folder holds no `{EXTENSION}` pack");
            return Err(Error::input(cause).because(Cause::Missing).in_file(folder.display()));
        }
        Ok(packs)
    }

    /// The files of the packs that the index in `folder` lists, even if they are missing or damaged.
    ///
    /// # Errors
    /// If the index cannot be read.
    pub fn pack_paths_in(folder: impl AsRef<Path>) -> Result<Vec<PathBuf>> {
        let folder = folder.as_ref();
        let index = Index::read(&folder.join(INDEX_FILE))?;
        Ok(index.packs.iter().map(|listed| PackFiles::path_in(folder, &listed.name)).collect())
    }

    /// Which release this is: 1 for a launch, and one more for each update.
    pub fn number(&self) -> u32 {
        self.number
    }

    /// Each pack with its name, in the order of the index.
    pub fn packs(&self) -> impl ExactSizeIterator<Item = (&str, &Pack)> {
        self.packs.iter().map(|shipped| (shipped.name.as_str(), &shipped.pack))
    }

    /// The pack of this name.
    pub fn pack(&self, name: &str) -> Option<&Pack> {
        self.find(name).map(|shipped| &shipped.pack)
    }

    /// The pack whose file has the same name as the file at `path`.
    pub fn namesake_of(&self, path: impl AsRef<Path>) -> Option<&Pack> {
        self.pack(path.as_ref().file_name()?.to_str()?.strip_suffix(EXTENSION)?)
    }

    /// The files that say what the release holds, for a [`Guard`](crate::build::Guard).
    pub fn files(&self) -> Vec<PathBuf> {
        let lists = [INDEX_FILE, SUMS_FILE, WITHDRAWN_FILE].map(|name| self.folder.join(name));
        self.packs().map(|(_, pack)| pack.path().to_owned()).chain(lists).collect()
    }

    pub(super) fn find(&self, name: &str) -> Option<&ShippedPack> {
        self.packs.iter().find(|shipped| shipped.name == name)
    }
}

impl ShippedPack {
    fn open(folder: &Path, listed: &IndexedPack) -> Result<Self> {
        let pack = Pack::open(PackFiles::path_in(folder, &listed.name))?;
        if pack.content_sha256() != listed.content_sha256 {
            let cause = format!("it is not the pack that {INDEX_FILE} beside it lists");
            return Err(pack.error(cause).because(Cause::Differs));
        }
        let exports = listed.exports.keys().map(|name| name.parse()).collect::<Result<_>>();
        let exports = exports.map_err(|error| error.in_file(folder.join(INDEX_FILE).display()))?;
        Ok(Self { name: listed.name.clone(), pack, exports })
    }
}

fn read_withdrawn(folder: &Path, index: &Index) -> Result<Withdrawn> {
    if index.withdrawn.is_none() {
        return Ok(Withdrawn::default());
    }
    let path = folder.join(WITHDRAWN_FILE);
    let withdrawn = Withdrawn::read(&path)?;
    if let Some(expected) = index.withdrawn_count
        && withdrawn.count() < expected
    {
        let cause = format!("it lists {} levels, but {INDEX_FILE} counts {expected}", withdrawn.count());
        return Err(Error::input(cause).because(Cause::Differs).in_file(path.display()));
    }
    Ok(withdrawn)
}

/// The paths of all entries of a folder, sorted.
pub(super) fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let unreadable = |cause| Error::unreadable(folder.display(), &cause);
    let mut paths = Vec::new();
    for entry in std::fs::read_dir(folder).map_err(unreadable)? {
        paths.push(entry.map_err(unreadable)?.path());
    }
    paths.sort();
    Ok(paths)
}
