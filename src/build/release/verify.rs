//! Checks a release's folder as a whole: its checksums, its index, and what it keeps of an earlier release.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};

use serde_json::Value;

use super::index::{INDEX_FILE, IndexedPack, SUMS_FILE, export_file};
use super::shipped::{Release, ShippedPack, files_in};
use super::withdrawn::WITHDRAWN_FILE;
use crate::base::error::{Cause, Error, Result};
use crate::base::id::IdSet;
use crate::base::text::{self, Lines};
use crate::build::store::{ExistingFile, Manifest, PackFiles, digest};
use crate::pack::EXTENSION;

/// An error lists at most this many faults.
const MAX_LISTED_FAULTS: usize = 20;

/// What [`Release::verify_files`] found in a sound release.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct VerifiedFiles {
    /// How many files were held to their checksums.
    pub count: usize,
    /// The packs that lie in the folder, but are no part of the release.
    pub other_packs: Vec<PathBuf>,
}

impl Release {
    /// Checks that every file of the release is there and has its checksum, and that the index is true of the packs.
    ///
    /// This proves no level. [`Pack::verify`](crate::Pack::verify) does that for each of the [`packs`](Self::packs).
    ///
    /// # Errors
    /// If the checksums cannot be read, and with [`Cause::Differs`] and a line for each fault.
    pub fn verify_files(&self) -> Result<VerifiedFiles> {
        let sums = read_checksums(&self.folder.join(SUMS_FILE))?;
        let mut faults = Vec::new();
        for name in self.file_names().into_iter().filter(|name| !sums.contains_key(name)) {
            faults.push(format!("{name} belongs to the release, but {SUMS_FILE} does not list it"));
        }
        for (name, sum) in &sums {
            faults.extend(checksum_fault(&self.folder, name, sum));
        }
        faults.extend(self.index_faults()?);
        self.refuse("the release is not as it was built", faults)?;

        let is_other_pack = |path: &PathBuf| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            name.ends_with(EXTENSION) && !name.starts_with('.') && self.namesake_of(path).is_none()
        };
        let other_packs = files_in(&self.folder)?.into_iter().filter(is_other_pack).collect();
        Ok(VerifiedFiles { count: sums.len(), other_packs })
    }

    /// Checks that each pack of the `old` release is still there or was dropped by a recipe, and that all levels that
    /// were withdrawn before still are. [`verify_against`](crate::build::verify_against) checks the packs that remain.
    ///
    /// # Errors
    /// If an old pack cannot be read, and with [`Cause::Differs`] and a line for each fault.
    pub fn verify_packs_against(&self, old: &Self) -> Result<()> {
        let withdrawn: IdSet = self.withdrawn.levels().map(|(id, _)| id.hash).collect();
        let mut faults = Vec::new();
        for (name, pack) in old.packs().filter(|(name, _)| self.pack(name).is_none()) {
            let mut is_withdrawn = true;
            pack.for_each_record(|record| {
                is_withdrawn &= withdrawn.contains(&record.id.hash);
                Ok(())
            })?;
            if !is_withdrawn {
                faults.push(format!("the pack `{name}` is gone, though no recipe has it as `dropped`"));
            }
        }
        let forgotten = old.withdrawn.levels().filter(|(id, _)| !withdrawn.contains(&id.hash));
        for name in forgotten.map(|(_, name)| name).collect::<BTreeSet<_>>() {
            faults.push(format!("the levels of the dropped pack `{name}` are missing from {WITHDRAWN_FILE}"));
        }
        self.refuse(&format!("the release does not go on from {}", old.folder.display()), faults)
    }

    /// Every file that its build wrote, except for the checksums.
    fn file_names(&self) -> Vec<String> {
        let mut names = vec![INDEX_FILE.to_owned()];
        for ShippedPack { name, exports, .. } in &self.packs {
            names.extend(PackFiles::names(name));
            names.extend(exports.iter().map(|&format| export_file(name, format)));
        }
        if self.withdrawn.count() > 0 {
            names.push(WITHDRAWN_FILE.to_owned());
        }
        names
    }

    /// Compares what the index says of each pack with what a build would write of it today.
    fn index_faults(&self) -> Result<Vec<String>> {
        let path = self.folder.join(INDEX_FILE);
        let index = read_index_as_json(&path)?;
        // A file that is missing is named among the faults of the checksums.
        let size_of = |path: &Path| std::fs::metadata(path).map_or(0, |metadata| metadata.len());
        let mut faults = Vec::new();
        for (at, ShippedPack { name, pack, exports }) in self.packs.iter().enumerate() {
            let exports: Vec<_> = exports
                .iter()
                .map(|&format| (format, size_of(&self.folder.join(export_file(name, format)))))
                .collect();
            let truth = IndexedPack::new(name, &Manifest::of(pack), size_of(pack.path()), &exports);
            let truth = serde_json::to_value(truth).map_err(Error::failed)?;
            let stated = index["packs"][at].as_object().into_iter().flatten();
            for (key, value) in stated {
                if truth.get(key).is_some_and(|truth| !agrees(value, truth)) {
                    faults.push(format!("{INDEX_FILE} misstates `{key}` of the pack `{name}`"));
                }
            }
        }
        Ok(faults)
    }

    fn refuse(&self, summary: &str, faults: Vec<String>) -> Result<()> {
        if faults.is_empty() {
            return Ok(());
        }
        let mut lines: String =
            faults.iter().take(MAX_LISTED_FAULTS).map(|fault| format!("\n  {fault}")).collect();
        if faults.len() > MAX_LISTED_FAULTS {
            lines += &format!("\n  and {} more", faults.len() - MAX_LISTED_FAULTS);
        }
        Err(Error::failed(format!("{summary}{lines}")).because(Cause::Differs).in_file(self.folder.display()))
    }
}

/// Whether a stated value is the true one. A member that only one side has does not count, because the index of
/// another version of packgen may have fewer or more.
fn agrees(stated: &Value, truth: &Value) -> bool {
    match (stated, truth) {
        (Value::Object(stated), Value::Object(truth)) => {
            stated.iter().all(|(key, value)| truth.get(key).is_none_or(|truth| agrees(value, truth)))
        }
        (Value::Array(stated), Value::Array(truth)) => {
            stated.len() == truth.len()
                && stated.iter().zip(truth).all(|(stated, truth)| agrees(stated, truth))
        }
        (Value::Number(stated), Value::Number(truth)) => stated.as_f64() == truth.as_f64(),
        _ => stated == truth,
    }
}

/// Opening the release has shown that this file is an index, and within its limit.
fn read_index_as_json(path: &Path) -> Result<Value> {
    let bytes = std::fs::read(path).map_err(|cause| Error::unreadable(path.display(), &cause))?;
    let json = text::decode(&bytes, &path.to_string_lossy())?;
    serde_json::from_str(&json).map_err(|cause| Error::input(cause).in_file(path.display()))
}

/// The digest of each file by its name. It takes the lines that `sha256sum` writes, in text and in binary mode.
fn read_checksums(path: &Path) -> Result<BTreeMap<String, String>> {
    let mut lines = Lines::open(Some(path))?;
    let mut sums = BTreeMap::new();
    while let Some((number, line)) = lines.next_line()? {
        let line = line.trim();
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        let fault = |cause: &str| Err(Error::input(cause).at_line(path.display(), number));
        let (sum, name) = line.split_once(char::is_whitespace).unwrap_or_default();
        let name = name.trim_start().trim_start_matches('*').trim_start_matches("./");
        if sum.len() != 64 || !sum.bytes().all(|digit| digit.is_ascii_hexdigit()) || name.is_empty() {
            return fault("expected a SHA-256 of 64 hex digits, and the name of a file");
        }
        if !Path::new(name).components().all(|part| matches!(part, Component::Normal(_))) {
            return fault("this file lies outside the release's folder");
        }
        let sum = sum.to_ascii_lowercase();
        if sums.insert(name.to_owned(), sum.clone()).is_some_and(|earlier| earlier != sum) {
            return fault("an earlier line gives this file another checksum");
        }
    }
    Ok(sums)
}

fn checksum_fault(folder: &Path, name: &str, sum: &str) -> Option<String> {
    let path = folder.join(name);
    if !path.is_file() {
        return Some(format!("{name} is missing"));
    }
    match digest::of_file(&path) {
        Ok(found) if found == sum => None,
        Ok(_) if has_windows_line_ends(&path) => Some(format!(
            "{name} differs from its checksum, and has Windows line ends; if git gave it those, mark the folder \
             `-text` in .gitattributes"
        )),
        Ok(_) => Some(format!("{name} differs from its checksum")),
        Err(cause) => Some(format!("{name} cannot be read: {cause}")),
    }
}

fn has_windows_line_ends(path: &Path) -> bool {
    let first_line_ends_so = |file: ExistingFile| {
        let first_line = file.start().split_inclusive(|&byte| byte == b'\n').next();
        !file.first_line().is_empty() && first_line.is_some_and(|line| line.ends_with(b"\r\n"))
    };
    ExistingFile::read(path).is_ok_and(first_line_ends_so)
}
