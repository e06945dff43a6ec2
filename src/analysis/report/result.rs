//! A report as data.

use serde::Serialize;

use super::kinds::ReportFinding;
use super::pack::MeasuredPack;
use super::part::MeasuredPart;
use super::plays::{FamilyPlays, PlayAnalysis};
use crate::analysis::figures::{DifficultyScale, LevelFigures, Quantiles};
use crate::analysis::finding::{Finding, FindingLevel};
use crate::analysis::words::counted;
use crate::build::CheckedExpectation;
use crate::model::{LogSummary, PlayCounts};

pub(super) const TITLE: &str = "Difficulty report";
/// What a report says first if none of its findings is a check.
pub(super) const ALL_IS_WELL: &str = "Nothing calls for a change.";

/// What a [`Reporter`](super::Reporter) found. It holds no absolute path and no player's name.
#[derive(Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The figures of each pack, in the order in which the packs were given.
    pub packs: Vec<PackFigures>,
    /// How the difficulty compares with real plays, if there are any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plays: Option<PlayFigures>,
    /// What stands out. Checks come before notes.
    pub findings: Vec<Finding<ReportFinding>>,
    /// The full distributions, from which the page draws its charts.
    #[serde(skip)]
    pub(super) measured_packs: Vec<MeasuredPack>,
    #[serde(skip)]
    pub(super) play_analysis: Option<PlayAnalysis>,
}

/// The figures of one pack.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct PackFigures {
    /// The name of its file without the ending, or its path if two packs have the same name.
    pub name: String,
    /// The name of its puzzle family.
    pub family: String,
    /// The number of levels.
    pub count: u64,
    /// What the difficulty is measured in.
    pub scale: DifficultyScale,
    /// The difficulty of its levels.
    pub difficulty: Quantiles,
    /// Their scores and metrics.
    #[serde(flatten)]
    pub contents: LevelFigures,
    /// Its levels, grouped by the profile and the band that made them. Most packs have one part.
    pub parts: Vec<PartFigures>,
    /// The number of each stage's first level, if the pack states stages.
    pub stages: Vec<u64>,
    /// Its levels that are tagged as bosses.
    pub bosses: Vec<SpecialLevel>,
    /// Its pinned levels.
    pub pins: Vec<SpecialLevel>,
    /// How it stands to each expectation whose figure it has.
    pub expectations: Vec<CheckedExpectation>,
}

/// A boss or a pinned level. It counts in the figures of its pack and its part like any other.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SpecialLevel {
    /// Its number in the pack.
    pub number: u64,
    /// Its difficulty, on the pack's scale.
    pub difficulty: f64,
}

/// The levels of a pack that one profile and one band made.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct PartFigures {
    /// The profile's id, with its layout and with the settings that tell it from the pack's other parts.
    pub name: String,
    /// The id of the profile.
    pub profile: String,
    /// The number of its first level.
    pub first: u64,
    /// The number of its last level. Levels of other parts may lie in between.
    pub last: u64,
    /// The number of its levels.
    pub count: u64,
    /// The share of its candidates that became levels, from 0 to 1.
    pub success_rate: f64,
    /// The difficulty of its levels, on the pack's scale.
    pub difficulty: Quantiles,
}

/// How a log of plays compares with the packs.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PlayFigures {
    /// How the log was read.
    #[serde(flatten)]
    pub log: LogSummary,
    /// The rows that name no level of the packs.
    pub unknown: u64,
    /// One entry for each family that was played.
    pub families: Vec<FamilyFigures>,
}

/// The plays of the levels of one family.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct FamilyFigures {
    /// The name of the family.
    pub family: String,
    /// What became of the plays.
    #[serde(flatten)]
    pub counts: PlayCounts,
    /// The rank correlation of the levels' difficulty with their times, if at least ten were timed.
    pub agreement: Option<f64>,
}

impl Report {
    pub(super) fn new(
        packs: Vec<MeasuredPack>,
        plays: Option<PlayAnalysis>,
        findings: Vec<Finding<ReportFinding>>,
    ) -> Self {
        Self {
            packs: packs.iter().map(PackFigures::of).collect(),
            plays: plays.as_ref().map(PlayFigures::of),
            findings,
            measured_packs: packs,
            play_analysis: plays,
        }
    }

    /// Whether any finding asks for action.
    pub fn has_checks(&self) -> bool {
        self.findings.iter().any(|finding| finding.level == FindingLevel::Check)
    }

    /// What the report covers, such as `300 levels in 2 packs`.
    pub(super) fn subtitle(&self) -> String {
        let levels = counted(self.packs.iter().map(|pack| pack.count).sum(), "level");
        let mut text = format!("{levels} in {}", counted(self.packs.len() as u64, "pack"));
        if let Some(PlayFigures { log, .. }) = &self.plays {
            text += &format!(", and {}", counted(log.rows - log.other_events - log.duplicates, "play"));
        }
        text
    }

    /// The findings for a terminal, one on each line.
    pub fn to_text(&self) -> String {
        let mut text = if self.has_checks() { String::new() } else { format!("note: {ALL_IS_WELL}\n") };
        for finding in &self.findings {
            text += &format!("{finding}\n");
        }
        text
    }
}

impl PackFigures {
    fn of(pack: &MeasuredPack) -> Self {
        Self {
            name: pack.name.clone(),
            family: pack.kind().name.to_owned(),
            count: pack.count(),
            scale: DifficultyScale::of(pack.scale),
            difficulty: Quantiles::of(&pack.difficulty),
            contents: LevelFigures::of(&pack.sample),
            parts: pack.parts.iter().map(PartFigures::of).collect(),
            stages: pack.header.design.stages.iter().copied().collect(),
            bosses: SpecialLevel::all(pack.difficulty_series.bosses()),
            pins: SpecialLevel::all(pack.difficulty_series.pins()),
            expectations: pack.expectations.clone(),
        }
    }
}

impl SpecialLevel {
    fn all(marked: &[(u64, f64)]) -> Vec<Self> {
        marked.iter().map(|&(number, difficulty)| Self { number, difficulty }).collect()
    }
}

impl PartFigures {
    fn of(measured: &MeasuredPart) -> Self {
        let part = &measured.part;
        Self {
            name: part.name.clone(),
            profile: part.profile.id().to_owned(),
            first: part.first,
            last: part.last,
            count: part.count,
            success_rate: measured.success_rate(),
            difficulty: Quantiles::of(&measured.difficulty),
        }
    }
}

impl PlayFigures {
    fn of(plays: &PlayAnalysis) -> Self {
        let of_family = |family: &FamilyPlays| FamilyFigures {
            family: family.name.to_owned(),
            counts: family.counts,
            agreement: family.trend.map(|trend| trend.agreement),
        };
        Self {
            log: plays.log.clone(),
            unknown: plays.unknown,
            families: plays.families.iter().map(of_family).collect(),
        }
    }
}
