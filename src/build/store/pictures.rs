//! Writes a pack as a folder of pictures, for layout programs.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::guard::Guard;
use super::kind::{ExistingFile, OutputKind};
use super::{output, stamp};
use crate::base::error::{Error, Result};
use crate::base::parallel::{Jobs, Progress};
use crate::pack::level::{Level, SvgOptions};
use crate::pack::{EXTENSION, Pack, Segment};

const PICTURE: OutputKind = OutputKind::new("picture of a level", is_picture);

fn is_picture(file: &ExistingFile) -> bool {
    file.starts_with("<svg ")
        && file.contains(r#"role="img" text-anchor="middle""#)
        && file.contains(", level ")
}

/// Writes an SVG file for every level, as `PACK-007.svg` or `PACK-007-solution.svg`. The names sort in level order.
///
/// Pictures that an earlier export of a pack of this name left are removed if they show none of this pack's levels
/// under its number, and have not been edited. No other file is touched.
#[must_use]
pub struct PictureExport<'a> {
    pack: &'a Pack,
    options: SvgOptions,
    guard: Guard,
    jobs: Jobs,
    progress: Progress<'a>,
}

/// A level's picture, ready to be written.
struct Picture {
    number: u64,
    id: String,
    svg: String,
}

impl std::fmt::Debug for PictureExport<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("PictureExport")
            .field("pack", &self.pack.path())
            .field("options", &self.options)
            .finish_non_exhaustive()
    }
}

impl<'a> PictureExport<'a> {
    /// An export of all levels.
    pub fn new(pack: &'a Pack, options: SvgOptions) -> Self {
        Self { pack, options, guard: Guard::new(), jobs: Jobs::default(), progress: &|_| {} }
    }

    /// Decides which files may be replaced.
    pub fn guard(mut self, guard: Guard) -> Self {
        self.guard = guard;
        self
    }

    /// The number of threads. The default is one per core.
    pub fn jobs(mut self, jobs: Jobs) -> Self {
        self.jobs = jobs;
        self
    }

    /// Reports how many more levels are drawn.
    pub fn progress(mut self, progress: Progress<'a>) -> Self {
        self.progress = progress;
        self
    }

    /// Writes the pictures into `folder`, and returns the outdated pictures that it has removed.
    ///
    /// # Errors
    /// If a level is broken, or a file cannot be written or may not be replaced. The pictures are put in place in
    /// batches, so a fault can leave some old and some new, but each whole.
    pub fn save(self, folder: impl AsRef<Path>) -> Result<Vec<PathBuf>> {
        let names = Names::new(self.pack, folder.as_ref());
        let guard = self.guard.input(self.pack.path());
        let options = self.options;

        // An old picture is outdated unless it is about to be replaced, or turns out to show the right level.
        let mut outdated = BTreeSet::new();
        for (path, number) in names.existing() {
            if (1..=self.pack.count()).contains(&number) && path == names.path(number, options.solution) {
                // This finds a foreign file before any picture is written.
                guard.create(&path, PICTURE)?;
            } else if guard.check_is_no_input(&path, &path).is_ok() {
                outdated.insert(path);
            }
        }
        let draw = |level: &Level, _: &Segment, pictures: &mut Vec<Picture>| {
            pictures.push(Picture { number: level.number(), id: level.id(), svg: level.svg(options)? });
            Ok(())
        };
        self.pack.map_levels(self.jobs, self.progress, draw, |pictures| {
            let mut files = Vec::new();
            for Picture { number, id, svg } in pictures {
                files.push(guard.create(names.path(number, options.solution), PICTURE)?.fill(svg)?);
                let other_side = names.path(number, !options.solution);
                if outdated.contains(&other_side)
                    && ExistingFile::read(&other_side).is_ok_and(|file| file.contains(&id))
                {
                    outdated.remove(&other_side);
                }
            }
            output::commit(files)
        })?;

        let mut removed = Vec::new();
        for path in outdated {
            if ExistingFile::read(&path).is_ok_and(|file| is_picture(&file)) && !stamp::is_broken(&path) {
                fs::remove_file(&path).map_err(|cause| Error::unwritable(&path, &cause))?;
                removed.push(path);
            }
        }
        Ok(removed)
    }
}

/// The names of one pack's pictures.
struct Names<'a> {
    folder: &'a Path,
    stem: String,
    digits: usize,
}

impl<'a> Names<'a> {
    fn new(pack: &Pack, folder: &'a Path) -> Self {
        let file = pack.path().file_name().unwrap_or_default().to_string_lossy();
        let stem = file.strip_suffix(EXTENSION).unwrap_or("level").to_owned();
        Self { folder, stem, digits: pack.count().to_string().len() }
    }

    fn path(&self, number: u64, solution: bool) -> PathBuf {
        let Self { folder, stem, digits } = self;
        let side = if solution { "-solution" } else { "" };
        folder.join(format!("{stem}-{number:0digits$}{side}.svg"))
    }

    /// The files that are named like a picture of a pack of this name and of any length, with their numbers.
    fn existing(&self) -> Vec<(PathBuf, u64)> {
        // A folder that cannot be listed is either missing, or fails with a better message when it is written to.
        let entries = fs::read_dir(Path::new(".").join(self.folder)).into_iter().flatten().flatten();
        let named = entries.filter_map(|entry| {
            let number = self.number_in(entry.file_name().to_str()?)?;
            Some((self.folder.join(entry.file_name()), number))
        });
        named.filter(|(path, _)| path.is_file()).collect()
    }

    fn number_in(&self, file_name: &str) -> Option<u64> {
        let rest = file_name.strip_prefix(&self.stem)?.strip_prefix('-')?.strip_suffix(".svg")?;
        let digits = rest.strip_suffix("-solution").unwrap_or(rest);
        digits.parse().ok().filter(|_| digits.bytes().all(|byte| byte.is_ascii_digit()))
    }
}
