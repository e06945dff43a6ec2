//! Reports on packs, tuning of profiles, and comparisons and calibrations in words.
//!
//! A [`Reporter`] measures packs and gives a [`Report`]. A [`Tuner`] samples a profile under several
//! settings and gives a [`Tuning`]. Both results are data that can be serialised, with typed
//! [`Finding`]s, and both can then be rendered as an HTML page.

// Nothing here knows a puzzle family by name. It uses only the metrics that a family declares.

mod bins;
mod calibration;
mod chart;
mod coverage;
mod diff;
mod distribution;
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
pub use self::tune::{Setting, SettingFigures, Tuner, Tuning, TuningFinding, Variation};
