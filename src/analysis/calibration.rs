//! A calibration in words: how the log was read, what became of the plays, and what the model is worth.

use std::fmt;

use serde::Serialize;

use super::edit_check::{self, is_unedited};
use super::words::{code, counted, list, number, percent};
use crate::build::OutputKind;
use crate::model::{
    Calibration, ColumnChoice, ColumnRole, FEW_PLAYS, LogSummary, MAX_LEVELS, Merit, PlayCounts,
    TRUSTED_LEVELS,
};

/// If this share of the plays lacks something, that may distort the result.
const NOTABLE_SHARE: f64 = 0.25;

/// A weakness of a log that may distort what is learnt from it. It displays as a sentence.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(tag = "warning", rename_all = "snake_case")]
#[non_exhaustive]
pub enum LogWarning {
    /// Many plays are by no known player, so a player's speed cannot be told from a level's difficulty.
    UnknownPlayers {
        /// Of the plays that were used, from 0 to 1.
        share: f64,
    },
    /// Many plays are unsolved, and so have no time to compare.
    ManyUnsolved {
        /// Of all plays, from 0 to 1.
        share: f64,
    },
    /// Many plays were left out because of their hints.
    ManyHinted {
        /// Of all plays, from 0 to 1.
        share: f64,
    },
    /// Many rows name no level of the packs.
    UnknownLevels {
        /// Of all rows, from 0 to 1.
        share: f64,
    },
}

fn notable_share(part: u64, whole: u64) -> Option<f64> {
    Some(part as f64 / whole.max(1) as f64).filter(|&share| share >= NOTABLE_SHARE)
}

impl LogWarning {
    pub(super) fn unknown_players(counts: &PlayCounts) -> Option<Self> {
        notable_share(counts.lone_plays, counts.plays).map(|share| Self::UnknownPlayers { share })
    }

    pub(super) fn many_hinted(counts: &PlayCounts) -> Option<Self> {
        notable_share(counts.hinted, counts.total()).map(|share| Self::ManyHinted { share })
    }

    pub(super) fn unknown_levels(unknown: u64, rows: u64) -> Option<Self> {
        notable_share(unknown, rows).map(|share| Self::UnknownLevels { share })
    }

    /// The warnings that apply to a calibration.
    pub fn all(calibration: &Calibration) -> Vec<Self> {
        let counts = &calibration.counts;
        let warnings = [
            Self::unknown_players(counts),
            notable_share(counts.unsolved, counts.total()).map(|share| Self::ManyUnsolved { share }),
            Self::many_hinted(counts),
            Self::unknown_levels(calibration.unknown, calibration.log.rows),
        ];
        warnings.into_iter().flatten().collect()
    }
}

impl fmt::Display for LogWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (share, rest) = match *self {
            Self::UnknownPlayers { share } => (
                share,
                "of the plays name no `player` who solved another level. \
                 If better players got the harder levels, these look too quick.",
            ),
            Self::ManyUnsolved { share } => (
                share,
                "of the plays are unsolved. Only solved ones have a time, so hard levels may look too quick.",
            ),
            Self::ManyHinted { share } => {
                (share, "of the plays were solved with hints, and are left out. `--max-hints` allows some.")
            }
            Self::UnknownLevels { share } => (share, "of the rows have an unknown id. Is a pack missing?"),
        };
        write!(f, "{} {rest}", percent(share))
    }
}

/// Says which column of a log serves for what, with a line for each role.
pub fn describe_columns(log: &LogSummary) -> String {
    let describe = |column: &ColumnChoice| {
        let name = code(column.name.as_deref().unwrap_or_default());
        let values: Vec<String> = column.values.iter().map(|value| code(value)).collect();
        if values.is_empty() { name } else { format!("{name}, where it is {}", values.join(" or ")) }
    };
    let roles = [
        (ColumnRole::Id, None),
        (ColumnRole::Pack, None),
        (ColumnRole::Hours, None),
        (ColumnRole::Minutes, None),
        (ColumnRole::Seconds, None),
        (ColumnRole::Milliseconds, None),
        (ColumnRole::Event, None),
        (ColumnRole::Solved, Some("none, so every play counts as solved")),
        (ColumnRole::Player, Some("none")),
        (ColumnRole::Hints, None),
        (ColumnRole::Verdict, None),
    ];
    let mut text = "Columns of the plays:\n".to_owned();
    for (role, if_absent) in roles {
        let columns: Vec<String> =
            log.columns.iter().filter(|column| column.role == role).map(describe).collect();
        if !columns.is_empty() {
            let remark = if role == ColumnRole::Id && log.level_numbers { ", as level numbers" } else { "" };
            text += &format!("  {role:<12} {}{remark}\n", list(&columns));
        } else if let Some(remark) = if_absent {
            text += &format!("  {role:<12} {remark}\n");
        }
    }
    text
}

/// Puts a [`Calibration`] into words.
#[derive(Debug, Clone, Copy)]
pub struct CalibrationText<'a>(&'a Calibration);

impl<'a> CalibrationText<'a> {
    /// The kind of file that [`model_file`](Self::model_file) gives, for a [`Guard`](crate::build::Guard).
    pub const MODEL_FILE: OutputKind =
        OutputKind::new("unedited model", |file| file.starts_with("# Fitted to ") && is_unedited(file))
            .with_ending("toml");

    /// The texts of this calibration.
    pub fn new(calibration: &'a Calibration) -> Self {
        Self(calibration)
    }

    /// The columns, an account of every row, the agreements and the verdict.
    pub fn summary(self) -> String {
        let Calibration { log, unknown, surplus, counts, .. } = self.0;
        let mut lines = vec![(log.rows, "rows".to_owned()), (*unknown, "with an unknown id".to_owned())];
        lines.extend(rows_left_out(log).into_iter().map(|(count, what)| (count, what.to_owned())));
        lines.extend(plays_left_out(counts).into_iter().map(|(count, what)| (count, what.to_owned())));
        if *surplus > 0 {
            lines.push((*surplus, format!("beyond the {} most played levels", number(MAX_LEVELS as u64))));
        }
        lines.push((counts.plays, format!("used: {}", levels_and_players(counts))));

        let mut text = describe_columns(log) + "\n";
        let width = number(log.rows).len();
        for (count, what) in lines {
            text += &format!("{:>width$} {what}\n", number(count));
        }
        text += "\nRank correlation with the players' times, on levels that the model was not fitted to:\n";
        for (name, agreement) in self.agreements() {
            text += &format!("  {name:<6} {agreement:5.2}\n");
        }
        text + "\n" + &self.verdict()
    }

    /// What the model's merit means, and then each warning. Each has a line of its own.
    pub fn verdict(self) -> String {
        let Calibration { counts, score_agreement, effort_agreement, merit, .. } = self.0;
        let rival = if effort_agreement.is_some_and(|effort| effort >= *score_agreement) {
            "effort"
        } else {
            "score"
        };
        let mut text = match merit {
            Merit::Better => format!("The model orders levels better than the stock {rival}.\n"),
            Merit::NoBetter => format!(
                "The model is no better than the stock {rival}, beyond chance. \
                 Use it for its seconds, not for a better order.\n"
            ),
            Merit::Unrelated => format!(
                "The model is no better than the stock {rival}, nor than chance. \
                 A recipe refuses it; gather more plays.\n"
            ),
            Merit::TooFew => format!(
                "The data are too few to trust the model or these figures: it takes {TRUSTED_LEVELS} played levels, \
                 not {}. A recipe refuses the model.\n",
                counts.levels
            ),
        };
        for warning in LogWarning::all(self.0) {
            text += &format!("{warning}\n");
        }
        text
    }

    /// The model as TOML, under comments that say where it comes from and how to read it.
    pub fn model_file(self) -> String {
        let Calibration { counts, model, .. } = self.0;
        let agreements: Vec<_> =
            self.agreements().iter().map(|(name, value)| format!("{name} {value:.2}")).collect();
        let verdict: String = self.verdict().lines().map(|sentence| format!("# {sentence}\n")).collect();
        edit_check::add(format!(
            "# Fitted to {} of {}.\n\
             # Cross-validated rank correlation with the players' times: {}.\n\
             {verdict}#\n\
             # A typical player takes `seconds` for a level whose figures are all `typical`. Each term multiplies that:\n\
             #   percent  so much longer for every `per` more, up to the ends of the `range` that was played\n\
             #   power    by ((1 + value) / (1 + typical)) to this power\n{}",
            counted(counts.plays, "play"),
            counted(counts.levels, "level"),
            list(&agreements),
            model.to_toml(),
        ))
    }

    fn agreements(self) -> Vec<(&'static str, f64)> {
        let mut agreements = vec![("score", self.0.score_agreement)];
        if let Some(effort) = self.0.effort_agreement {
            agreements.push(("effort", effort));
        }
        agreements.push(("model", self.0.model_agreement));
        agreements
    }
}

/// The numbers of rows that are no plays of their own, with the reasons that occur.
pub(super) fn rows_left_out(log: &LogSummary) -> Vec<(u64, &'static str)> {
    let all =
        [(log.other_events, "of other events, such as starts"), (log.duplicates, "repeating an earlier row")];
    all.into_iter().filter(|&(count, _)| count > 0).collect()
}

/// The numbers of plays whose time is not used, with their reasons.
pub(super) fn plays_left_out(counts: &PlayCounts) -> Vec<(u64, &'static str)> {
    let mut reasons = vec![(counts.unsolved, "unsolved")];
    if counts.hinted > 0 {
        reasons.push((counts.hinted, "solved with hints"));
    }
    reasons.push((counts.untimed, "without a time"));
    reasons.push((counts.idle, "idle outliers"));
    reasons.push((counts.hasty, "too quick to be real"));
    reasons
}

/// The levels and the players of the plays that were used.
pub(super) fn levels_and_players(counts: &PlayCounts) -> String {
    let levels = counted(counts.levels, "level");
    let mut text =
        format!("{levels}, {} of them with fewer than {FEW_PLAYS} plays", number(counts.thin_levels));
    if counts.players > 0 {
        text += &format!(", by {}", counted(counts.players, "player"));
    }
    text
}
