//! The kinds of finding that a report has. `docs/reports.md` gives the threshold of each.

use serde::Serialize;

use super::level_plays::FlaggedLevel;
use super::spikes::Spike;
use crate::analysis::calibration::LogWarning;

/// The kinds of finding in a [`Report`](super::Report), with their figures.
///
/// A share runs from 0 to 1. A `part` is an index into the [`parts`](super::PackFigures::parts) of the
/// finding's pack. Difficulties are on the [`scale`](super::PackFigures::scale) of that pack.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case", rename_all_fields = "camelCase")]
#[non_exhaustive]
pub enum ReportFinding {
    /// A check: the pack does not meet an [expectation](super::Reporter::expect).
    FailedExpectation {
        /// The expectation as text, such as `p95(score) <= 30`.
        condition: String,
        /// The pack's value of its figure.
        value: f64,
    },
    /// A note: the pack meets an expectation.
    MetExpectation {
        /// The expectation as text.
        condition: String,
        /// The pack's value of its figure.
        value: f64,
    },
    /// A note: some expectations are about figures that only other packs of the report have.
    SkippedExpectations {
        /// These expectations as text.
        conditions: Vec<String>,
    },
    /// A check: levels that were sorted from easy to hard barely get harder.
    FlatRamp {
        /// The numbers of the ramp's first and last level.
        levels: [u64; 2],
        /// By what share its last tenth is harder than its first.
        rise: f64,
    },
    /// A note: a ramp rises, but players will hardly feel it.
    GentleRamp {
        /// The numbers of the ramp's first and last level.
        levels: [u64; 2],
        /// By what share its last tenth is harder than its first.
        rise: f64,
    },
    /// A check: single levels are far harder than their neighbours.
    Spikes {
        /// Up to 100 such levels, the worst first.
        spikes: Vec<Spike>,
    },
    /// A check: a part of a pack starts far harder than all that comes before it, or the pack gets far easier for good.
    Cliff {
        /// The number of the first level after the cliff.
        first: u64,
        /// The part on its lower side.
        easier_part: usize,
        /// The part on its upper side.
        harder_part: usize,
        /// The difficulty before the cliff.
        from: f64,
        /// The difficulty after it, which is the lower one if the cliff leads down.
        to: f64,
    },
    /// A check: many levels are far from the target of their curve.
    OffCurve {
        /// How many levels are.
        count: u64,
        /// The number of the first.
        first: u64,
    },
    /// A check: many levels have the outline of one shortly before them.
    SameOutline {
        /// How many levels do.
        count: u64,
        /// The number of the first.
        first: u64,
    },
    /// A check: many levels ask mostly the same facts as the level before them.
    SameContent {
        /// How many levels do.
        count: u64,
        /// The number of the first.
        first: u64,
    },
    /// A check: many levels have a fault that their family defines, and that the profile could forbid.
    FaultyLevels {
        /// The metric that shows the fault, such as `repeated_facts`.
        metric: String,
        /// How many levels have it.
        count: u64,
        /// The number of one of them.
        first: u64,
    },
    /// A check: a profile made so many duplicates that it will soon have no new levels.
    RunningOut {
        /// The part that it made.
        part: usize,
        /// The share of duplicates among the levels that it made.
        duplicate_share: f64,
    },
    /// A note: another scoring revision rated some levels, so the report rated them again.
    OldScoring {
        /// How many levels.
        count: u64,
    },
    /// A note: many levels are unlike all that the model was fitted to.
    ModelExtrapolates {
        /// How many levels are.
        count: u64,
        /// The figure that most often lies outside the model's range.
        figure: String,
    },
    /// A note: the profile allows something, such as an operator, that no level has.
    UnusedOptions {
        /// Their names.
        names: Vec<String>,
    },
    /// There are no levels between an easier pack or part and a harder one. It is a check if both follow curves,
    /// and otherwise a note. The finding's pack is the harder one.
    Gap {
        /// The name of the easier pack or part.
        easier: String,
        /// The name of the harder one.
        harder: String,
        /// The difficulty at which the easier one ends.
        from: f64,
        /// The difficulty at which the harder one starts.
        to: f64,
    },
    /// A note: the order of the packs and parts of one family.
    Ranking {
        /// The name of the family.
        family: String,
        /// Their names, by rising median difficulty.
        names: Vec<String>,
    },
    /// A note: two packs or parts are about equally hard. The finding's pack is the harder one.
    EquallyHard {
        /// The name of the slightly easier pack or part.
        easier: String,
        /// The name of the slightly harder one.
        harder: String,
        /// It is 1 if neither tends to have the harder level.
        overlap: f64,
    },
    /// A check: the plays show that some levels should be retired.
    LevelsToRetire {
        /// These levels, the worst first.
        levels: Vec<FlaggedLevel>,
    },
    /// A check: a whole part takes much more or less time than other levels of its difficulty.
    PartOffPace {
        /// That part.
        part: usize,
        /// How many times as long its median level takes.
        factor: f64,
    },
    /// A check: at least half of the plays of a part are unsolved.
    PartAbandoned {
        /// That part.
        part: usize,
        /// The number of its plays.
        plays: u64,
        /// The number of those that are unsolved.
        unsolved: u64,
    },
    /// A note: how well the difficulty of a family's levels follows their real times.
    Agreement {
        /// The name of the family.
        family: String,
        /// The rank correlation.
        correlation: f64,
        /// The number of timed levels. Below 50, the correlation cannot be trusted.
        levels: u64,
    },
    /// A check: the difficulty of a family's levels says little about their real times.
    PoorAgreement {
        /// The name of the family.
        family: String,
        /// The rank correlation.
        correlation: f64,
        /// The number of timed levels.
        levels: u64,
    },
    /// A note: too few levels of a family were timed to compare them.
    TooFewTimes {
        /// The name of the family.
        family: String,
        /// The number of timed levels.
        levels: u64,
    },
    /// A note: some levels seem to take far more or less time than they should, but have too few plays.
    UncertainLevels {
        /// The name of the family.
        family: String,
        /// How many levels.
        count: u64,
    },
    /// A note: the log has a weakness.
    WeakLog(LogWarning),
}
