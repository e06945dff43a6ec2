//! Judges one level by its plays.
//!
//! Among many levels, chance alone makes some look odd. So a level is flagged only if its problem is
//! both large and more than chance would give.

use serde::Serialize;

use super::pack::LoggedLevel;
use crate::model::Outcomes;

/// A level's time is far off if it is this many times as long as expected, or as short.
pub(super) const FAR_OFF: f64 = 2.0;
/// No level is flagged for fewer timed plays, unsolved plays or verdicts than this.
const MIN_PLAYS: u32 = 3;
/// A level is often abandoned if its share of unsolved plays exceeds that of its part by this much.
const MORE_ABANDONED: f64 = 0.25;

/// Why the plays speak against a level.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum LevelProblem {
    /// It takes at least twice as long as other levels of its difficulty.
    TooSlow,
    /// It takes at most half as long as those.
    TooQuick,
    /// Far more of its plays are unsolved than in the rest of its part.
    OftenAbandoned,
    /// At least two thirds of the testers' verdicts call it too hard.
    CalledTooHard,
    /// At least two thirds of the testers' verdicts call it too easy.
    CalledTooEasy,
}

impl LevelProblem {
    pub(super) const ALL: [Self; 5] =
        [Self::TooSlow, Self::TooQuick, Self::OftenAbandoned, Self::CalledTooHard, Self::CalledTooEasy];

    /// Completes "level 7 is …".
    pub(super) fn text(self) -> &'static str {
        match self {
            Self::TooSlow => "far harder than labelled",
            Self::TooQuick => "far easier than labelled",
            Self::OftenAbandoned => "often abandoned",
            Self::CalledTooHard => "called too hard",
            Self::CalledTooEasy => "called too easy",
        }
    }
}

/// A level that the plays speak against.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct FlaggedLevel {
    /// Its number in the pack.
    pub number: u64,
    /// Its id, as `retire` in a recipe takes it.
    pub id: String,
    /// What is wrong with it.
    pub problems: Vec<LevelProblem>,
    /// Its difficulty, on the pack's scale.
    pub difficulty: f64,
    /// The seconds that a typical player takes, if any play was timed.
    pub seconds: Option<f64>,
    /// How many times as long that is as for other levels of its difficulty and part.
    pub time_factor: Option<f64>,
    /// The number of its plays.
    pub plays: u32,
    /// The number of those that are unsolved.
    pub unsolved: u32,
}

/// The plays of all levels of one part.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct PartPlays {
    pub plays: u64,
    pub unsolved: u64,
    /// How many times as long its median level takes as its difficulty predicts, if enough were timed.
    pub time_factor: Option<f64>,
}

/// The plays of one level.
pub(super) struct LevelPlays {
    /// The position of its pack in the report.
    pub pack: usize,
    pub level: LoggedLevel,
    pub outcomes: Outcomes,
    /// The number of plays whose time is used.
    pub timed: u32,
    /// The time of a typical player.
    pub seconds: Option<f64>,
    /// How many times as long that is as for other levels of its difficulty and part.
    pub time_factor: Option<f64>,
    pub problems: Vec<LevelProblem>,
}

impl LevelPlays {
    pub(super) fn new(pack: usize, level: LoggedLevel, outcomes: Outcomes) -> Self {
        Self { pack, level, outcomes, timed: 0, seconds: None, time_factor: None, problems: Vec::new() }
    }

    /// Sets the problems, once the time factor is known. `noise` is the standard deviation of the
    /// logarithm of one play's time. Chance may explain up to `max_deviations` standard deviations.
    pub(super) fn find_problems(&mut self, part: PartPlays, noise: Option<f64>, max_deviations: f64) {
        let required_factor = match noise {
            Some(noise) if self.timed >= MIN_PLAYS => {
                let standard_error = noise / f64::from(self.timed).sqrt();
                libm::exp(max_deviations * standard_error).max(FAR_OFF)
            }
            _ => f64::INFINITY,
        };
        let factor = self.time_factor.unwrap_or(1.0);
        let Outcomes { judged, too_easy, too_hard, .. } = self.outcomes;
        let is_majority = |votes: u32| votes >= MIN_PLAYS && 3 * u64::from(votes) >= 2 * u64::from(judged);
        let applies = |problem: &LevelProblem| match problem {
            LevelProblem::TooSlow => factor >= required_factor,
            LevelProblem::TooQuick => 1.0 / factor >= required_factor,
            LevelProblem::OftenAbandoned => is_often_abandoned(self.outcomes, part, max_deviations),
            LevelProblem::CalledTooHard => is_majority(too_hard),
            LevelProblem::CalledTooEasy => is_majority(too_easy),
        };
        self.problems = LevelProblem::ALL.into_iter().filter(applies).collect();
    }

    /// Whether the time looks far off, but there are too few plays to flag the level.
    pub(super) fn is_uncertain(&self) -> bool {
        self.problems.is_empty() && self.time_factor.is_some_and(|factor| factor.max(1.0 / factor) >= FAR_OFF)
    }

    /// A number to sort flagged levels by. Losing half of the players weighs about as much as taking
    /// three times as long.
    pub(super) fn severity(&self) -> f64 {
        let unsolved_share = f64::from(self.outcomes.unsolved) / f64::from(self.outcomes.plays);
        libm::log(self.time_factor.unwrap_or(1.0)).abs() + 2.0 * unsolved_share
    }

    pub(super) fn to_flagged(&self) -> FlaggedLevel {
        FlaggedLevel {
            number: self.level.number,
            id: self.level.id.to_string(),
            problems: self.problems.clone(),
            difficulty: self.level.difficulty,
            seconds: self.seconds,
            time_factor: self.time_factor,
            plays: self.outcomes.plays,
            unsolved: self.outcomes.unsolved,
        }
    }
}

/// Compares the level's share of unsolved plays with that of the rest of its part, by a
/// likelihood-ratio test. The test's deviance is about the square of a number of standard deviations.
pub(super) fn is_often_abandoned(level: Outcomes, part: PartPlays, max_deviations: f64) -> bool {
    let plays = f64::from(level.plays);
    let unsolved = f64::from(level.unsolved);
    // One solved and one unsolved play are added, so that the share is neither 0 nor 1.
    let usual_share = (part.unsolved as f64 - unsolved + 1.0) / (part.plays as f64 - plays + 2.0);
    let term = |seen: f64, expected: f64| if seen > 0.0 { seen * libm::log(seen / expected) } else { 0.0 };
    let deviance =
        2.0 * (term(unsolved, plays * usual_share) + term(plays - unsolved, plays * (1.0 - usual_share)));
    level.unsolved >= MIN_PLAYS
        && unsolved / plays >= usual_share + MORE_ABANDONED
        && deviance >= max_deviations * max_deviations
}
