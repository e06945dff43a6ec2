//! Writes the three files of a pack: the pack itself, its manifest and its statistics.

use std::fs::File;
use std::path::{Path, PathBuf};

use super::guard::{FileIdentity, Guard, has_content, needs_force};
use super::kind::{ExistingFile, OutputKind};
use super::manifest::Manifest;
use super::output::{self, FinishedFile, OutputFile};
use super::target::is_windows_device;
use super::writer::Writer;
use crate::base::error::{Cause, Error, Result};
use crate::base::parallel::Jobs;
use crate::base::text::ZSTD_MAGIC;
use crate::pack::level::head::RecordHead;
use crate::pack::stats::Stats;
use crate::pack::{Content, EXTENSION, Header, Pack};

/// The files of a pack while they are written.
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
            Error::input(format!("the path of a pack must be UTF-8 and end in `{EXTENSION}`"))
                .in_file(path.display())
        })
    }

    /// Fails if one of the three files cannot be written, is an input, or is a foreign file. It changes none.
    pub(crate) fn check_outputs(path: &Path, guard: &Guard) -> Result<()> {
        Companions::create_with_pack(path, None, guard)?;
        Ok(())
    }

    /// Starts the files. Of the guard's inputs the pack may replace only `base`, whose levels it keeps.
    pub(crate) fn create(
        path: &Path,
        header: Header,
        base: Option<&Pack>,
        jobs: Jobs,
        guard: &Guard,
    ) -> Result<Self> {
        let (pack, companions) = Companions::create_with_pack(path, base, guard)?;
        // Only the finished pack can tell whether it is the same. But another header tells before the work that it is not.
        let needs_same_pack = !guard.may_replace_any_pack() && has_content(path);
        if needs_same_pack && Pack::peek_header(path).ok().as_ref() != Some(&header) {
            return Err(holds_another_pack(path));
        }
        let writer = Writer::new(pack, &header, jobs).map_err(|cause| Error::unwritable(path, &cause))?;
        Ok(Self { path: path.to_owned(), header, writer, companions })
    }

    /// Copies the file of `base` byte for byte, so that whatever another packgen wrote into it stays.
    pub(crate) fn copy(path: &Path, base: &Pack, guard: &Guard) -> Result<SealedPack> {
        let (mut pack, companions) = Companions::create_with_pack(path, Some(base), guard)?;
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

    /// Adds the next level, which belongs to the header's segment at `segment`. The number, the segment and the date
    /// in `head` are filled in here.
    pub(crate) fn push(&mut self, segment: usize, mut head: RecordHead, body: &[u8]) -> Result<()> {
        head.number = self.writer.next_number();
        head.segment = self.header.is_interleaved().then_some(segment);
        head.date = self.header.date_of(head.number);
        self.writer.push(&head, body).map_err(|cause| Error::unwritable(&self.path, &cause))
    }

    /// Adds a whole line of another pack, which must have the next number.
    pub(crate) fn copy_line(&mut self, line: &[u8]) -> Result<()> {
        self.writer.copy_line(line).map_err(|cause| Error::unwritable(&self.path, &cause))
    }

    /// Completes the files, with the statistics of each segment.
    pub(crate) fn seal(self, stats: Vec<Stats>) -> Result<SealedPack> {
        let (pack, closing, content) =
            self.writer.finish(stats).map_err(|cause| Error::unwritable(&self.path, &cause))?;
        self.companions.seal(pack, Manifest::new(self.header, closing, content))
    }

    /// A nameless file on the pack's disk.
    pub(crate) fn scratch_file(&self) -> Result<File> {
        self.companions.manifest.scratch_file()
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }
}

/// The files that lie beside a pack, while they are written.
struct Companions {
    manifest: OutputFile,
    statistics: OutputFile,
    /// If the pack is a link, these lie beside its target, and would be out of date unless they were renewed too.
    linked_manifest: Option<OutputFile>,
    linked_statistics: Option<OutputFile>,
    replacement: Replacement,
}

/// What the pack's path may hold at the moment when the pack is put in place.
struct Replacement {
    of_any_pack: bool,
    /// The content of the base, if the pack extends it in place.
    base: Option<Content>,
}

impl Companions {
    fn create_with_pack(path: &Path, base: Option<&Pack>, guard: &Guard) -> Result<(OutputFile, Self)> {
        let [_, manifest, statistics] = PackFiles::names(PackFiles::stem_of(path)?);
        if cfg!(windows) && is_windows_device(path) {
            return Err(Error::input("Windows keeps this name for a device").in_file(path.display()));
        }
        let existing = FileIdentity::of(path);
        let base = base.filter(|base| existing.is_some() && FileIdentity::of(base.path()) == existing);
        let pack = match base {
            Some(_) => guard.without_input(path).create_unchecked(path)?,
            None => guard.create_unchecked(path)?,
        };
        let is_no_pack = || ExistingFile::read(path).is_ok_and(|file| !file.starts_with(ZSTD_MAGIC));
        if guard.may_replace_any_pack() && !guard.is_forced() && has_content(path) && is_no_pack() {
            return Err(needs_force(path, "it exists, and is no pack"));
        }
        let manifest = guard.create(manifest, Manifest::KIND)?;
        let statistics = guard.create(statistics, Manifest::STATISTICS_KIND)?;
        let mut companions = Self {
            manifest,
            statistics,
            linked_manifest: None,
            linked_statistics: None,
            replacement: Replacement {
                of_any_pack: guard.may_replace_any_pack(),
                base: base.map(|base| base.content.clone()),
            },
        };
        if let Some(stem) = pack.target().to_str().and_then(|target| target.strip_suffix(EXTENSION)) {
            let [_, manifest, statistics] = PackFiles::names(stem);
            companions.linked_manifest =
                create_linked(manifest.as_ref(), &companions.manifest, Manifest::KIND, guard)?;
            companions.linked_statistics =
                create_linked(statistics.as_ref(), &companions.statistics, Manifest::STATISTICS_KIND, guard)?;
        }
        Ok((pack, companions))
    }

    fn seal(self, pack: OutputFile, manifest: Manifest) -> Result<SealedPack> {
        let json = manifest.to_json()?;
        let csv = manifest.statistics_csv().map_err(Error::failed)?;
        let files = [pack.finish()?, self.manifest.fill(&json)?, self.statistics.fill(&csv)?];
        let mut linked = Vec::new();
        if let Some(file) = self.linked_manifest {
            linked.push(file.fill(&json)?);
        }
        if let Some(file) = self.linked_statistics {
            linked.push(file.fill(&csv)?);
        }
        Ok(SealedPack { manifest, files, linked, replacement: self.replacement })
    }
}

/// Starts the file at `path` if it exists, and is not the one that `own` replaces anyway.
fn create_linked(
    path: &Path,
    own: &OutputFile,
    kind: OutputKind,
    guard: &Guard,
) -> Result<Option<OutputFile>> {
    if path.is_file() && FileIdentity::of(path) != FileIdentity::of(own.target()) {
        guard.create(path, kind).map(Some)
    } else {
        Ok(None)
    }
}

/// The files of a pack, complete but not yet in place.
pub(crate) struct SealedPack {
    pub manifest: Manifest,
    /// The pack, its manifest and its statistics.
    pub files: [FinishedFile; 3],
    /// Other files that are put in place together with them.
    pub linked: Vec<FinishedFile>,
    replacement: Replacement,
}

impl SealedPack {
    pub(crate) fn open(&self) -> Result<Pack> {
        Pack::open_as(self.files[0].current_path(), self.files[0].name())
    }

    pub(crate) fn commit(self) -> Result<Manifest> {
        let path = self.files[0].name().to_owned();
        let files = self.files.into_iter().chain(self.linked).collect();
        output::commit_if(files, || self.replacement.check(&path, &self.manifest.content))?;
        Ok(self.manifest)
    }
}

impl Replacement {
    /// This runs while other runs wait to write into the folder, so what it sees still holds at the rename.
    fn check(&self, path: &Path, new: &Content) -> Result<()> {
        if !has_content(path) || self.of_any_pack && self.base.is_none() {
            return Ok(());
        }
        let current = Pack::open(path).ok().map(|pack| pack.content);
        if current.as_ref() == Some(new) {
            Ok(())
        } else if !self.of_any_pack {
            Err(holds_another_pack(path))
        } else if current == self.base {
            Ok(())
        } else {
            let cause =
                "it changed while it was extended, and its new levels would be lost; run the command again";
            Err(Error::failed(cause).because(Cause::WouldLose).in_file(path.display()))
        }
    }
}

fn holds_another_pack(path: &Path) -> Error {
    needs_force(path, "it exists, and is not the same pack").into_failure()
}
