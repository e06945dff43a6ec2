//! A calibration in words: what became of the plays, and what the model is worth.

use super::words::{counted, list, number, percent};
use crate::model::{Calibration, FEW_PLAYS, Ledger, MAX_LEVELS, Merit, TRUSTED_LEVELS};

/// From this share on, the plays that lack something may bend the result.
const NOTABLE_SHARE: f64 = 0.25;

/// What the command prints.
pub(crate) fn summary(calibration: &Calibration) -> String {
    let Calibration { rows, unknown, surplus, ledger, .. } = *calibration;
    let mut counts = vec![(rows, "rows".to_owned()), (unknown, "with an unknown id".to_owned())];
    counts.extend(left_out(&ledger).map(|(count, what)| (count, what.to_owned())));
    counts.extend(
        (surplus > 0)
            .then(|| (surplus, format!("beyond the {} most played levels", number(MAX_LEVELS as u64)))),
    );
    counts.push((ledger.plays, format!("used: {}", basis(&ledger))));
    let width = number(rows).len();
    let mut text: String =
        counts.iter().map(|(count, what)| format!("{:>width$} {what}\n", number(*count))).collect();
    text += "\nRank correlation with the players' times, on levels that the model was not fitted to:\n";
    text.extend(agreements(calibration).map(|(name, value)| format!("  {name:<6} {value:5.2}\n")));
    text += "\n";
    text.extend(judgement(calibration).into_iter().map(|sentence| sentence + "\n"));
    text
}

/// The model's file, headed by where it comes from and how to read it.
pub(crate) fn model_file(calibration: &Calibration) -> String {
    let agreements: Vec<_> =
        agreements(calibration).map(|(name, value)| format!("{name} {value:.2}")).collect();
    let judgement: String = judgement(calibration).iter().map(|sentence| format!("# {sentence}\n")).collect();
    format!(
        "# Fitted to {} of {}.\n\
         # Cross-validated rank correlation with the players' times: {}.\n\
         {judgement}#\n\
         # A typical player takes `seconds` for a level whose figures are all `typical`. Each term multiplies that:\n\
         #   percent  so much longer for every `per` more, up to the ends of the `range` that was played\n\
         #   power    by ((1 + value) / (1 + typical)) to this power\n{}",
        counted(calibration.ledger.plays, "play"),
        counted(calibration.ledger.levels, "level"),
        list(&agreements),
        calibration.model.to_toml(),
    )
}

/// The plays of known levels whose time does not count, by reason.
pub(super) fn left_out(ledger: &Ledger) -> [(u64, &'static str); 4] {
    [
        (ledger.unsolved, "unsolved"),
        (ledger.untimed, "without a time"),
        (ledger.idle, "idle outliers"),
        (ledger.hasty, "too quick to be real"),
    ]
}

/// The levels and players behind the plays that count.
pub(super) fn basis(ledger: &Ledger) -> String {
    let players = if ledger.players > 0 {
        format!(", by {}", counted(ledger.players, "player"))
    } else {
        String::new()
    };
    let (levels, thin) = (counted(ledger.levels, "level"), number(ledger.thin_levels));
    format!("{levels}, {thin} of them with fewer than {FEW_PLAYS} plays{players}")
}

fn agreements(calibration: &Calibration) -> impl Iterator<Item = (&'static str, f64)> {
    let Calibration { stock, stock_effort, fitted, .. } = *calibration;
    [Some(("score", stock)), stock_effort.map(|it| ("effort", it)), Some(("model", fitted))]
        .into_iter()
        .flatten()
}

/// The verdict, and then each reason for doubt.
pub(crate) fn judgement(calibration: &Calibration) -> Vec<String> {
    let Calibration { rows, unknown, ledger, stock, stock_effort, merit, .. } = *calibration;
    let own = if stock_effort.is_some_and(|effort| effort >= stock) { "effort" } else { "score" };
    let mut sentences = vec![match merit {
        Merit::Better => format!("The model orders levels better than the stock {own}."),
        Merit::NoBetter => format!(
            "The model is no better than the stock {own}, beyond chance. Use it for its seconds, not for a better order."
        ),
        Merit::Unrelated => format!(
            "The model is no better than the stock {own}, nor than chance. Do not order levels by it; gather more plays."
        ),
        Merit::TooFew => format!(
            "The data are too few to trust the model or these figures: it takes {TRUSTED_LEVELS} played levels, not {}.",
            ledger.levels
        ),
    }];
    sentences.extend(mixed_up(&ledger));
    sentences.extend(notable(ledger.unsolved, ledger.rows()).map(|share| {
        format!("{share} of the plays are unsolved. Only solved ones have a time, so hard levels may look too quick.")
    }));
    sentences.extend(unknown_ids(unknown, rows));
    sentences
}

/// The share in words, if it may bend the result.
fn notable(part: u64, whole: u64) -> Option<String> {
    Some(part as f64 / whole.max(1) as f64).filter(|&share| share >= NOTABLE_SHARE).map(percent)
}

/// A warning if many rows name no level of the packs.
pub(super) fn unknown_ids(unknown: u64, rows: u64) -> Option<String> {
    notable(unknown, rows).map(|share| format!("{share} of the rows have an unknown id. Is a pack missing?"))
}

/// A warning if many plays cannot be told from their players.
pub(super) fn mixed_up(ledger: &Ledger) -> Option<String> {
    notable(ledger.lone_plays, ledger.plays).map(|share| {
        format!(
            "{share} of the plays name no `player` who solved another level. If better players got the harder levels, these look too quick."
        )
    })
}
