//! Reports on packs, tuning of profiles, and comparisons and calibrations in words.
//!
//! A [`Reporter`] measures packs and gives a [`Report`]. A [`Tuner`] samples a profile under several
//! settings and gives a [`Tuning`]. A [`Searcher`] looks for a profile that meets some targets, and gives a
//! [`Search`]. All three results are data that can be serialised, and can then be rendered as an HTML page.
//! The first two have typed [`Finding`]s.

// Nothing here knows a puzzle family by name. It uses only the metrics that a family declares.

mod bins;
mod calibration;
mod chart;
mod coverage;
mod diff;
mod distribution;
mod edit_check;
mod figures;
mod finding;
mod html;
mod markdown;
mod paths;
mod report;
mod sample;
#[cfg(test)]
mod tests;
mod tune;
mod words;

pub use self::calibration::{CalibrationText, LogWarning, describe_columns};
pub use self::diff::DiffSummary;
pub use self::figures::{DifficultyScale, LevelFigures, Quantiles};
pub use self::finding::{Finding, FindingLevel};
pub use self::report::{
    AllowedCheck, FamilyFigures, FlaggedLevel, LevelProblem, PackFigures, PartFigures, PlayFigures, Report,
    ReportFinding, Reporter, SpecialLevel, Spike, open_packs,
};
pub use self::tune::{
    Conflict, KeyChange, KeyEffect, Search, SearchProgress, Searcher, Setting, SettingFigures, TargetFigures,
    Tuner, Tuning, TuningFinding, Variation,
};
