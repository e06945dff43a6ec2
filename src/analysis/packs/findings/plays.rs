//! Findings from a game's plays.

use super::{MAX_NAMED, id_list, level_numbers};
use crate::analysis::calibration::{mixed_up, unknown_ids};
use crate::analysis::html::Finding;
use crate::analysis::packs::fieldwork::{Fieldwork, MIN_TREND_LEVELS, PartTrial, Study, Symptom};
use crate::analysis::packs::survey::Survey;
use crate::analysis::words::{code, counted, percent, times};
use crate::model::TRUSTED_LEVELS;
use crate::pack::Scale;

/// Below this rank correlation, about two pairs of levels in five are the wrong way round.
const POOR_AGREEMENT: f64 = 0.3;
/// A whole part is off its labels by this factor.
const OFF_PACE: f64 = 1.5;
const MOSTLY_ABANDONED: f64 = 0.5;
const ENOUGH_PLAYS: u64 = 50;

pub(super) fn of(fieldwork: &Fieldwork, surveys: &[Survey]) -> Vec<Finding> {
    let packs = surveys.iter().enumerate();
    let mut findings: Vec<_> = packs.filter_map(|(pack, survey)| misfits(fieldwork, pack, survey)).collect();
    for study in &fieldwork.studies {
        for (&(pack, part), trial) in &study.parts {
            let name = code(&surveys[pack].name_of(&surveys[pack].parts[part]));
            findings.extend(off_pace(&name, study, trial).into_iter().chain(mostly_abandoned(&name, trial)));
        }
        findings.push(agreement(study));
        findings.extend(suspects(study).into_iter().chain(mixed_up(&study.ledger)).map(Finding::note));
    }
    findings.extend(unknown_ids(fieldwork.unknown, fieldwork.rows).map(Finding::note));
    findings
}

fn misfits(fieldwork: &Fieldwork, pack: usize, survey: &Survey) -> Option<Finding> {
    let misfits = fieldwork.misfits_of(pack);
    let clause = |symptom: Symptom| {
        let levels = misfits.iter().filter(|trial| trial.symptoms.contains(&symptom));
        let numbers: Vec<_> = levels.map(|trial| trial.level.number).collect();
        let verb = if numbers.len() == 1 { "is" } else { "are" };
        (!numbers.is_empty()).then(|| format!("{} {verb} {}", level_numbers(&numbers), symptom.text()))
    };
    let clauses: Vec<_> = Symptom::ALL.into_iter().filter_map(clause).collect();
    let advice = match misfits.len() {
        0 => return None,
        1..=MAX_NAMED => format!("Add `retire = {}`.", id_list(misfits.iter().map(|trial| trial.level.id))),
        _ => "The page lists their ids, ready for `retire`.".to_owned(),
    };
    Some(Finding::concern(format!("In {}, {}.", code(&survey.name), clauses.join("; ")), advice))
}

fn recalibrate(scale: Scale) -> String {
    match scale {
        Scale::Model => "Run `calibrate` again with these plays.".to_owned(),
        _ => "Run `calibrate` with these plays, and name its file as the pack's `model`.".to_owned(),
    }
}

fn off_pace(name: &str, Study { scale, .. }: &Study, trial: &PartTrial) -> Option<Finding> {
    let pace = trial.pace.filter(|pace| pace.max(1.0 / pace) >= OFF_PACE)?;
    let text =
        format!("{name} as a whole takes {} as long as other levels of the same {scale}.", times(pace));
    Some(Finding::concern(text, recalibrate(*scale)))
}

fn mostly_abandoned(name: &str, &PartTrial { plays, unsolved, .. }: &PartTrial) -> Option<Finding> {
    let share = unsolved as f64 / plays as f64;
    (plays >= ENOUGH_PLAYS && share >= MOSTLY_ABANDONED).then(|| {
        let text = format!("{name} is abandoned in {} of its {}.", percent(share), counted(plays, "play"));
        Finding::concern(
            text,
            "Lower its `curve` or `max_score`, or put an easier `part` before it.".to_owned(),
        )
    })
}

fn agreement(Study { family, scale, ledger, trend, .. }: &Study) -> Finding {
    let levels = counted(ledger.levels, &format!("{family} level"));
    let Some(agreement) = trend.map(|trend| trend.agreement) else {
        return Finding::note(format!(
            "There are times of only {levels}; comparing them takes {MIN_TREND_LEVELS}."
        ));
    };
    let figure = format!("the rank correlation is {agreement:.2} over {levels}");
    if ledger.levels < TRUSTED_LEVELS {
        Finding::note(format!("Between {scale} and real time, {figure}, which are too few to trust it."))
    } else if agreement < POOR_AGREEMENT {
        Finding::concern(format!("The {scale} says little of the real time: {figure}."), recalibrate(*scale))
    } else {
        Finding::note(format!("Between {scale} and real time, {figure}."))
    }
}

fn suspects(study: &Study) -> Option<String> {
    let levels =
        counted(Some(study.suspects()).filter(|&count| count > 0)?, &format!("{} level", study.family));
    Some(format!("The time of {levels} looks far off the label, but the plays are too few to be sure."))
}
