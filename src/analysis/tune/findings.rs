//! What stands out among the settings of a tuning run.

use super::differences::Differences;
use super::result::{SettingFigures, Tuning, TuningFinding};
use crate::analysis::finding::{Finding, Wording};
use crate::analysis::words::{code, counted, list, percent, rounded};

/// A difference in cost below this factor is not worth a finding.
const NOTABLE_COST: f64 = 2.0;

/// A setting that gave levels, with its index.
type Success<'a> = (usize, &'a SettingFigures);

pub(super) fn of(tuning: &Tuning) -> Vec<Finding<TuningFinding>> {
    let successes = tuning.successes();
    let name = |setting: usize| code(&tuning.assignments(setting).join(", "));
    let mut findings = Vec::new();

    let failed: Vec<usize> =
        (0..tuning.settings.len()).filter(|&at| tuning.settings[at].error.is_some()).collect();
    if !failed.is_empty() {
        let message =
            format!("{} of {} failed.", failed.len(), counted(tuning.settings.len() as u64, "setting"));
        let kind = TuningFinding::FailedSettings { settings: failed };
        findings.push(Wording::check(message, "The table says why.").of(kind, None));
    }

    let median = |figures: &SettingFigures| figures.contents.score.median;
    if let Some([(easiest, easy), (hardest, hard)]) = extremes(&successes, median) {
        let [low, high] = [easy, hard].map(median);
        if low == high {
            let message = format!("Every setting has the same median score, {low:.2}.");
            findings.push(Wording::note(message).of(TuningFinding::SameMedian { median: low }, None));
        } else {
            let overlap = hard.detail.sample.scores.overlap(&easy.detail.sample.scores);
            let is_chance = !Differences(successes.iter().map(|&(_, it)| it).collect()).in_column("score");
            let message = format!(
                "The median score runs from {low:.2} at {} to {high:.2} at {}. These two overlap by {}{}.",
                name(easiest),
                name(hardest),
                percent(overlap),
                if is_chance { ", and differ no more than chance explains" } else { "" }
            );
            findings.push(
                Wording::note(message).of(TuningFinding::ScoreRange { easiest, hardest, overlap }, None),
            );
        }
    }

    let cost = |figures: &SettingFigures| 1.0 / figures.success_rate;
    if let Some([(cheapest, cheap), (costliest, costly)]) = extremes(&successes, cost)
        && cost(costly) >= NOTABLE_COST * cost(cheap)
    {
        let [low, high] = [cheap, costly].map(cost).map(rounded);
        let message = format!(
            "A level takes {low} candidates at {}, but {high} at {}.",
            name(cheapest),
            name(costliest)
        );
        findings.push(Wording::note(message).of(TuningFinding::CostRange { cheapest, costliest }, None));
    }

    for same in successes.chunk_by(|a, b| a.1.detail.fingerprint == b.1.detail.fingerprint) {
        if same.len() > 1 {
            let settings: Vec<usize> = same.iter().map(|&(at, _)| at).collect();
            let names: Vec<String> = settings.iter().map(|&at| name(at)).collect();
            let message = format!("{} give the very same levels.", list(&names));
            findings.push(Wording::note(message).of(TuningFinding::SameLevels { settings }, None));
        }
    }
    findings
}

/// The settings with the lowest and the highest figure, if there are at least two settings.
fn extremes<'a>(
    successes: &[Success<'a>],
    figure: impl Fn(&SettingFigures) -> f64,
) -> Option<[Success<'a>; 2]> {
    let mut sorted = successes.to_vec();
    sorted.sort_by(|a, b| figure(a.1).total_cmp(&figure(b.1)));
    match sorted[..] {
        [lowest, .., highest] => Some([lowest, highest]),
        _ => None,
    }
}
