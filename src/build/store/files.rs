//! The three files of a run: the pack, its manifest and its statistics.

use std::fs::File;
use std::path::{Path, PathBuf};

use super::guard::{FileIdentity, Guard};
use super::manifest::Manifest;
use super::output::{self, FinishedFile, OutputFile};
use super::target::is_windows_device;
use super::writer::Writer;
use crate::base::error::{Cause, Error, Result};
use crate::base::parallel::Jobs;
use crate::pack::Pack;
use crate::pack::stats::Stats;
use crate::pack::{EXTENSION, Header};

/// The files that lie beside a pack, while they are written.
struct Companions {
    /// The manifest and the statistics.
    own: [OutputFile; 2],
    linked: [Option<OutputFile>; 2],
    force: bool,
}

impl Companions {
    /// Stages the pack too. Of the command's inputs it may replace only `base`, whose levels it keeps.
    fn with_pack(path: &Path, base: Option<&Pack>, guard: &Guard) -> Result<(OutputFile, Self)> {
        let stem = PackFiles::stem_of(path)?;
        let [_, manifest, stats] = PackFiles::names(stem);
        if cfg!(windows) && is_windows_device(path) {
            return Err(Error::input("Windows keeps this name for a device").in_file(path.display()));
        }
        let is_base = base.is_some_and(|base| FileIdentity::of(base.path()) == FileIdentity::of(path));
        let pack = if is_base {
            guard.without_input(path).create_unchecked(path)?
        } else {
            guard.create_unchecked(path)?
        };
        let own = [guard.create(manifest, Manifest::KIND)?, guard.create(stats, Manifest::STATISTICS_KIND)?];
        let linked = linked_companions(&pack, &own, guard)?;
        Ok((pack, Self { own, linked, force: guard.is_forced() }))
    }

    fn seal(self, pack: OutputFile, manifest: Manifest) -> Result<SealedPack> {
        let texts = [manifest.to_json()?.into_bytes(), manifest.statistics_csv().map_err(Error::failed)?];
        let [manifest_file, stats_file] = self.own;
        let files = [pack.finish()?, manifest_file.fill(&texts[0])?, stats_file.fill(&texts[1])?];
        let linked = self.linked.into_iter().zip(&texts).filter_map(|(file, text)| Some(file?.fill(text)));
        Ok(SealedPack { manifest, files, linked: linked.collect::<Result<_>>()?, force: self.force })
    }
}

/// The files of a run while they are written.
pub(crate) struct PackFiles {
    path: PathBuf,
    header: Header,
    writer: Writer<OutputFile>,
    companions: Companions,
}

impl PackFiles {
    /// The names of the pack, the manifest and the statistics.
    pub(crate) fn names(stem: &str) -> [String; 3] {
        [EXTENSION, ".manifest.json", ".stats.csv"].map(|ending| format!("{stem}{ending}"))
    }

    /// The path of the pack called `name` in `folder`.
    pub(crate) fn path_in(folder: &Path, name: &str) -> PathBuf {
        folder.join(format!("{name}{EXTENSION}"))
    }

    /// A pack's path without its ending.
    pub(crate) fn stem_of(path: &Path) -> Result<&str> {
        path.to_str().and_then(|path| path.strip_suffix(EXTENSION)).ok_or_else(|| {
            Error::input(format!("the path of a pack is UTF-8 and ends in `{EXTENSION}`"))
                .in_file(path.display())
        })
    }

    /// Fails at once if a file cannot be written, or, without `force`, if `path` plainly holds another pack.
    /// Of the command's inputs it may replace only `base`, whose levels it keeps.
    pub(crate) fn create(
        path: &Path,
        header: Header,
        base: Option<&Pack>,
        jobs: Jobs,
        guard: &Guard,
    ) -> Result<Self> {
        let (pack, companions) = Companions::with_pack(path, base, guard)?;
        if !guard.is_forced() && path.is_file() && Pack::peek_header(path).ok().as_ref() != Some(&header) {
            return Err(holds_another_pack(path));
        }
        Ok(Self {
            path: path.to_owned(),
            writer: Writer::new(pack, &header, jobs).map_err(|cause| Error::unwritable(path, &cause))?,
            header,
            companions,
        })
    }

    /// Copies the file of `base`, so that whatever another release wrote into it stays.
    pub(crate) fn copy(path: &Path, base: &Pack, guard: &Guard) -> Result<SealedPack> {
        let (mut pack, companions) = Companions::with_pack(path, Some(base), guard)?;
        let mut file =
            File::open(base.path()).map_err(|cause| Error::unreadable(base.path().display(), &cause))?;
        std::io::copy(&mut file, &mut pack).map_err(|cause| Error::unwritable(path, &cause))?;
        let manifest = Manifest::new(base.header.clone(), base.closing.clone(), base.content.clone());
        let sealed = companions.seal(pack, manifest)?;
        if sealed.files[0].current_path().is_file() && sealed.open()?.content != base.content {
            return Err(base.error("it changed while it was read"));
        }
        Ok(sealed)
    }

    /// Adds the next level, which belongs to the header's segment at `segment`. Its record goes on with `pieces`.
    pub(crate) fn push(&mut self, segment: usize, pieces: &[&[u8]]) -> Result<()> {
        let (segment, date) =
            (self.header.is_interleaved().then_some(segment), self.header.date_of(self.writer.next_number()));
        self.writer.push(segment, date, pieces).map_err(|cause| Error::unwritable(&self.path, &cause))
    }

    pub(crate) fn copy_line(&mut self, line: &[u8]) -> Result<()> {
        self.writer.copy_line(line).map_err(|cause| Error::unwritable(&self.path, &cause))
    }

    pub(crate) fn seal(self, stats: Vec<Stats>) -> Result<SealedPack> {
        let (pack, closing, content) =
            self.writer.finish(stats).map_err(|cause| Error::unwritable(&self.path, &cause))?;
        self.companions.seal(pack, Manifest::new(self.header, closing, content))
    }

    /// A nameless file on the pack's disk.
    pub(crate) fn scratch_file(&self) -> Result<File> {
        self.companions.own[0].scratch_file()
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }
}

/// Those of a linked pack's companions that lie beside its target, and would go stale.
fn linked_companions(
    pack: &OutputFile,
    own: &[OutputFile; 2],
    guard: &Guard,
) -> Result<[Option<OutputFile>; 2]> {
    let Some(stem) = pack.target().to_str().and_then(|path| path.strip_suffix(EXTENSION)) else {
        return Ok([None, None]);
    };
    let [_, manifest, stats] = PackFiles::names(stem).map(PathBuf::from);
    let stage = |path: &Path, own: &OutputFile, kind| {
        (path.is_file() && FileIdentity::of(path) != FileIdentity::of(own.target()))
            .then(|| guard.create(path, kind))
            .transpose()
    };
    Ok([stage(&manifest, &own[0], Manifest::KIND)?, stage(&stats, &own[1], Manifest::STATISTICS_KIND)?])
}

/// The files of a run, complete but not yet in place.
pub(crate) struct SealedPack {
    pub manifest: Manifest,
    /// The pack first.
    pub files: [FinishedFile; 3],
    /// What is committed with them, such as the manifest beside the target of a pack that is a link.
    pub linked: Vec<FinishedFile>,
    force: bool,
}

impl SealedPack {
    pub(crate) fn open(&self) -> Result<Pack> {
        Pack::open_as(self.files[0].current_path(), self.files[0].name())
    }

    pub(crate) fn commit(self) -> Result<Manifest> {
        let path = self.files[0].name().to_owned();
        output::commit_if(self.files.into_iter().chain(self.linked).collect(), || {
            let is_same =
                || Pack::open_as(&path, &path).is_ok_and(|pack| pack.content == self.manifest.content);
            if self.force || !path.is_file() || is_same() { Ok(()) } else { Err(holds_another_pack(&path)) }
        })?;
        Ok(self.manifest)
    }
}

fn holds_another_pack(path: &Path) -> Error {
    Error::failed(format!(
        "{} exists and is not the same pack; pass --force to replace it, or name another --out",
        path.display()
    ))
    .because(Cause::WouldLose)
}
