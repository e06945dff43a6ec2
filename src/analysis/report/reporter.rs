//! Measures packs, and puts the report together.

use std::path::Path;

use super::allowed::AllowedCheck;
use super::findings;
use super::pack::{Detail, MeasuredPack, PackMeasurer};
use super::plays::PlayAnalysis;
use super::result::Report;
use crate::analysis::paths::shown_path;
use crate::base::error::{Error, Result};
use crate::base::parallel::{Jobs, Progress};
use crate::build::Release;
use crate::build::expectations::check_number_of_expectations;
use crate::model::{Model, Plays};
use crate::pack::conditions::Expectation;
use crate::pack::figure_collector::FigureCollector;
use crate::pack::{EXTENSION, Pack};

/// Opens packs for a report or a calibration. A folder stands for all packs of the release in it.
///
/// # Errors
/// If a pack or a release cannot be opened.
pub fn open_packs(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Vec<Pack>> {
    let mut packs = Vec::new();
    for path in paths {
        let path = path.as_ref();
        if path.is_dir() {
            packs.extend(Release::packs_in(path)?);
        } else {
            packs.push(Pack::open(path)?);
        }
    }
    Ok(packs)
}

/// Measures every level of some packs, of any families, and finds what stands out.
///
/// ```
/// use packgen::analysis::{FindingLevel, Reporter};
///
/// let packs = [packgen::Pack::open("packs/samples/sudoku.jsonl.zst")?];
/// let report = Reporter::new(&packs).run()?;
/// println!("median: {}", report.packs[0].difficulty.median);
/// for finding in report.findings.iter().filter(|finding| finding.level == FindingLevel::Check) {
///     println!("{finding}");
/// }
/// # Ok::<(), packgen::Error>(())
/// ```
#[must_use]
pub struct Reporter<'a> {
    packs: &'a [Pack],
    plays: Option<&'a Plays>,
    models: Vec<&'a Model>,
    expectations: Vec<Expectation>,
    allowed: Vec<AllowedCheck>,
    jobs: Jobs,
    progress: Progress<'a>,
}

impl<'a> Reporter<'a> {
    /// A report on these packs.
    pub fn new(packs: &'a [Pack]) -> Self {
        Self {
            packs,
            plays: None,
            models: Vec::new(),
            expectations: Vec::new(),
            allowed: Vec::new(),
            jobs: Jobs::default(),
            progress: &|_| {},
        }
    }

    /// Compares the levels' difficulty with real plays, and flags the levels to retire.
    pub fn plays(self, plays: &'a Plays) -> Self {
        Self { plays: Some(plays), ..self }
    }

    /// Measures the difficulty of one family in the seconds that this model predicts.
    pub fn model(mut self, model: &'a Model) -> Self {
        self.models.push(model);
        self
    }

    /// Holds each pack to this expectation, and makes a check of each failure.
    ///
    /// A pack whose family does not have the figure gets a note instead.
    pub fn expect(mut self, expectation: Expectation) -> Self {
        self.expectations.push(expectation);
        self
    }

    /// Gives checks of this kind as notes.
    pub fn allow(mut self, check: AllowedCheck) -> Self {
        self.allowed.push(check);
        self
    }

    /// Sets the number of threads. The report does not depend on it.
    pub fn jobs(self, jobs: Jobs) -> Self {
        Self { jobs, ..self }
    }

    /// Reports progress. It counts every level of every pack once.
    pub fn progress(self, progress: Progress<'a>) -> Self {
        Self { progress, ..self }
    }

    /// Makes the report.
    ///
    /// # Errors
    /// If there is no pack or a pack is damaged; if a model fits no pack, or two are for one family; if an
    /// expectation or an allowed check fits no pack; or if the plays name no level of the packs, or have
    /// level numbers for several packs.
    pub fn run(self) -> Result<Report> {
        if self.packs.is_empty() {
            return Err(Error::input("there is no pack to report on"));
        }
        self.check_models()?;
        self.check_expectations()?;
        let (names, paths): (Vec<_>, Vec<_>) = self.packs.iter().map(|pack| self.name_and_path(pack)).unzip();
        for allowed in &self.allowed {
            allowed.check_pack(&names)?;
        }
        if let Some(plays) = self.plays {
            plays.check_numbers_fit(self.packs)?;
        }
        let mut packs = Vec::new();
        for (pack, (name, path)) in self.packs.iter().zip(names.into_iter().zip(paths)) {
            packs.push(self.measure(pack, name, path)?);
        }
        let plays = self.plays.map(|plays| PlayAnalysis::new(plays, &packs)).transpose()?;
        let findings = findings::of(&packs, plays.as_ref(), &self.allowed);
        Ok(Report::new(packs, plays, findings))
    }

    /// A model that would not be used is most likely a mistake.
    fn check_models(&self) -> Result<()> {
        for (at, model) in self.models.iter().enumerate() {
            let family = model.family();
            let cause = if self.models[..at].iter().any(|earlier| earlier.family() == family) {
                format!("this is the second model for {family} levels; give one for each family")
            } else if self.packs.iter().all(|pack| pack.family() != family) {
                format!("the model is for {family} levels, and none of the packs has any")
            } else {
                continue;
            };
            return Err(Error::input(cause).in_file(model.name()));
        }
        Ok(())
    }

    /// So is an expectation whose figure no pack has.
    fn check_expectations(&self) -> Result<()> {
        check_number_of_expectations(self.expectations.len())?;
        for expectation in &self.expectations {
            let try_on =
                |pack: &Pack| FigureCollector::new(&pack.header.segments[0].profile, expectation.figure());
            if self.packs[1..].iter().all(|pack| try_on(pack).is_err()) {
                try_on(&self.packs[0]).map_err(|error| error.context(format_args!("`{expectation}`")))?;
            }
        }
        Ok(())
    }

    /// What the report calls a pack, and the path that it shows.
    fn name_and_path(&self, pack: &Pack) -> (String, String) {
        let all_paths: Vec<&Path> = self.packs.iter().map(Pack::path).collect();
        let path = shown_path(pack.path(), &all_paths);
        // A pack is called by its file's name, unless another pack has the same one.
        let file_name = pack.path().file_name();
        let name = if all_paths.iter().filter(|other| other.file_name() == file_name).count() > 1 {
            path.clone()
        } else {
            let name = file_name.unwrap_or_default().to_string_lossy();
            name.strip_suffix(EXTENSION).unwrap_or(&name).to_owned()
        };
        (name, path)
    }

    fn measure(&self, pack: &Pack, name: String, path: String) -> Result<MeasuredPack> {
        let measurer = PackMeasurer {
            model: self.models.iter().copied().find(|model| model.family() == pack.family()),
            plays: self.plays,
            expectations: &self.expectations,
            detail: Detail::for_pack_count(self.packs.len()),
            jobs: self.jobs,
            progress: self.progress,
        };
        measurer.measure(pack, name, path)
    }
}
