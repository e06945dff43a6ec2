//! The report on packs: their levels measured, what stands out, and the page.
//!
//! One pass over a pack gives its [`Survey`], in memory that does not grow with the pack. Findings
//! and the page are computed from surveys, and from the [`Fieldwork`] if there are plays.

mod fieldwork;
mod findings;
mod ladder;
mod order;
mod page;
mod part;
mod reading;
mod survey;

use std::path::Path;

use self::fieldwork::Fieldwork;
use self::survey::{Detail, Survey, Surveyor};
use super::html::Finding;
use crate::base::error::{Error, Result};
use crate::base::parallel::{Jobs, Progress};
use crate::model::{Model, Plays};
use crate::pack::{EXTENSION, Pack};

/// What is known beside the packs.
#[derive(Clone, Copy)]
pub(crate) struct Evidence<'a> {
    pub plays: Option<&'a Plays>,
    /// Each serves the packs of its family.
    pub models: &'a [Model],
}

/// What `packgen report` found.
pub(crate) struct Report {
    surveys: Vec<Survey>,
    fieldwork: Option<Fieldwork>,
    findings: Vec<Finding>,
}

impl Report {
    /// Measures every level of every pack. There must be one.
    pub(crate) fn new(packs: &[Pack], evidence: Evidence, jobs: Jobs, progress: Progress) -> Result<Self> {
        check_models(packs, evidence.models)?;
        let detail = Detail::of(packs.len());
        let survey = |pack: &Pack| {
            let model = evidence.models.iter().find(|model| model.family() == pack.family());
            let surveyor = Surveyor { model, plays: evidence.plays, detail, jobs, progress };
            surveyor.survey(pack, name_among(packs, pack))
        };
        let surveys: Vec<_> = packs.iter().map(survey).collect::<Result<_>>()?;
        let fieldwork = evidence.plays.map(|plays| Fieldwork::new(plays, &surveys)).transpose()?;
        Ok(Self { findings: findings::of(&surveys, fieldwork.as_ref()), surveys, fieldwork })
    }

    /// The findings as plain lines, those to act on first.
    pub(crate) fn findings(&self) -> impl Iterator<Item = String> {
        self.findings.iter().map(Finding::line)
    }

    pub(crate) fn html(&self) -> String {
        page::render(&self.surveys, self.fieldwork.as_ref(), &self.findings)
    }
}

/// A model that would go unused is a slip of the user.
fn check_models(packs: &[Pack], models: &[Model]) -> Result<()> {
    for (at, model) in models.iter().enumerate() {
        let family = model.family();
        let cause = if models[..at].iter().any(|earlier| earlier.family() == family) {
            format!("this is the second model for {family} levels; give one for each family")
        } else if packs.iter().all(|pack| pack.family() != family) {
            format!("the model is for {family} levels, and none of the packs has any")
        } else {
            continue;
        };
        return Err(Error::input(cause).in_file(model.name()));
    }
    Ok(())
}

/// The file's name without its ending, or its path if another pack has that name too.
fn name_among(packs: &[Pack], pack: &Pack) -> String {
    let own: &Path = pack.path();
    if packs.iter().filter(|other| other.path().file_name() == own.file_name()).count() > 1 {
        return own.display().to_string();
    }
    let name = own.file_name().unwrap_or_default().to_string_lossy();
    name.strip_suffix(EXTENSION).unwrap_or(&name).to_owned()
}
