//! Findings from a game's plays.

use super::{MAX_NAMED_LEVELS, level_numbers};
use crate::analysis::calibration::LogWarning;
use crate::analysis::finding::{Finding, Wording};
use crate::analysis::report::kinds::ReportFinding;
use crate::analysis::report::level_plays::{FlaggedLevel, LevelProblem, PartPlays};
use crate::analysis::report::pack::MeasuredPack;
use crate::analysis::report::plays::{FamilyPlays, MIN_TREND_LEVELS, PlayAnalysis};
use crate::analysis::words::{code, counted, id_list, percent, times};
use crate::model::TRUSTED_LEVELS;
use crate::pack::Scale;

/// Below this rank correlation, about two pairs of levels in five are the wrong way round.
const POOR_AGREEMENT: f64 = 0.3;
/// A part is flagged if it takes this many times as long as its difficulty predicts, or as short.
const OFF_PACE_FACTOR: f64 = 1.5;
/// A part is flagged if this share of its plays is unsolved, and it has enough plays to show that.
const MOSTLY_ABANDONED: f64 = 0.5;
const MIN_PART_PLAYS: u64 = 50;

pub(super) fn of(plays: &PlayAnalysis, packs: &[MeasuredPack]) -> Vec<Finding<ReportFinding>> {
    let mut found = Vec::new();
    for (position, pack) in packs.iter().enumerate() {
        found.push(levels_to_retire(pack, plays.flagged_levels(position)));
    }
    for family in &plays.families {
        for (&(pack, part), part_plays) in &family.parts {
            found.push(part_off_pace(&packs[pack], part, part_plays));
            found.push(part_abandoned(&packs[pack], part, part_plays));
        }
        found.push(Some(agreement(family)));
        found.push(uncertain_levels(family));
        found.push(LogWarning::unknown_players(&family.counts).map(weak_log));
        found.push(LogWarning::many_hinted(&family.counts).map(weak_log));
    }
    found.push(LogWarning::unknown_levels(plays.unknown, plays.log.rows).map(weak_log));
    found.into_iter().flatten().collect()
}

fn levels_to_retire(pack: &MeasuredPack, levels: Vec<FlaggedLevel>) -> Option<Finding<ReportFinding>> {
    if levels.is_empty() {
        return None;
    }
    let mut clauses = Vec::new();
    for problem in LevelProblem::ALL {
        let affected = levels.iter().filter(|level| level.problems.contains(&problem));
        let numbers: Vec<u64> = affected.map(|level| level.number).collect();
        if !numbers.is_empty() {
            let verb = if numbers.len() == 1 { "is" } else { "are" };
            clauses.push(format!("{} {verb} {}", level_numbers(&numbers), problem.text()));
        }
    }
    let message = format!("In {}, {}.", code(&pack.name), clauses.join("; "));
    let advice = if levels.len() <= MAX_NAMED_LEVELS {
        format!("Add `retire = {}`.", id_list(levels.iter().map(|level| level.id.as_str())))
    } else {
        "The page lists their ids, ready for `retire`.".to_owned()
    };
    Some(Wording::check(message, advice).of(ReportFinding::LevelsToRetire { levels }, Some(&pack.name)))
}

fn advice_to_calibrate(scale: Scale) -> &'static str {
    match scale {
        Scale::Model => "Run `calibrate` again with these plays.",
        _ => "Run `calibrate` with these plays, and name its file as the pack's `model`.",
    }
}

fn part_off_pace(pack: &MeasuredPack, part: usize, plays: &PartPlays) -> Option<Finding<ReportFinding>> {
    let factor = plays.time_factor.filter(|factor| factor.max(1.0 / factor) >= OFF_PACE_FACTOR)?;
    let message = format!(
        "{} as a whole takes {} as long as other levels of the same {}.",
        code(&pack.part_name(part)),
        times(factor),
        pack.scale
    );
    let kind = ReportFinding::PartOffPace { part, factor };
    Some(Wording::check(message, advice_to_calibrate(pack.scale)).of(kind, Some(&pack.name)))
}

fn part_abandoned(
    pack: &MeasuredPack,
    part: usize,
    part_plays: &PartPlays,
) -> Option<Finding<ReportFinding>> {
    let PartPlays { plays, unsolved, .. } = *part_plays;
    let share = unsolved as f64 / plays as f64;
    if plays < MIN_PART_PLAYS || share < MOSTLY_ABANDONED {
        return None;
    }
    let name = code(&pack.part_name(part));
    let message = format!("{name} is abandoned in {} of its {}.", percent(share), counted(plays, "play"));
    let advice = "Lower its `curve` or `max_score`, or put an easier `part` before it.";
    Some(
        Wording::check(message, advice)
            .of(ReportFinding::PartAbandoned { part, plays, unsolved }, Some(&pack.name)),
    )
}

fn agreement(plays: &FamilyPlays) -> Finding<ReportFinding> {
    let family = plays.name.to_owned();
    let scale = plays.scale;
    let levels = plays.counts.levels;
    let levels_in_words = counted(levels, &format!("{family} level"));
    let Some(correlation) = plays.trend.map(|trend| trend.agreement) else {
        let message =
            format!("There are times of only {levels_in_words}; comparing them takes {MIN_TREND_LEVELS}.");
        return Wording::note(message).of(ReportFinding::TooFewTimes { family, levels }, None);
    };
    let figure = format!("the rank correlation is {correlation:.2} over {levels_in_words}");
    if levels >= TRUSTED_LEVELS && correlation < POOR_AGREEMENT {
        let message = format!("The {scale} says little of the real time: {figure}.");
        let kind = ReportFinding::PoorAgreement { family, correlation, levels };
        return Wording::check(message, advice_to_calibrate(scale)).of(kind, None);
    }
    let doubt = if levels < TRUSTED_LEVELS { ", which are too few to trust it" } else { "" };
    let message = format!("Between {scale} and real time, {figure}{doubt}.");
    Wording::note(message).of(ReportFinding::Agreement { family, correlation, levels }, None)
}

fn uncertain_levels(plays: &FamilyPlays) -> Option<Finding<ReportFinding>> {
    let count = plays.levels.iter().filter(|level| level.is_uncertain()).count() as u64;
    if count == 0 {
        return None;
    }
    let levels = counted(count, &format!("{} level", plays.name));
    let message =
        format!("The time of {levels} looks far off the label, but the plays are too few to be sure.");
    Some(
        Wording::note(message)
            .of(ReportFinding::UncertainLevels { family: plays.name.to_owned(), count }, None),
    )
}

fn weak_log(warning: LogWarning) -> Finding<ReportFinding> {
    Wording::note(warning.to_string()).of(ReportFinding::WeakLog(warning), None)
}
