//! Findings within one pack.

use super::{MAX_NAMED, id_list, level_numbers, of_its};
use crate::analysis::html::Finding;
use crate::analysis::packs::order::{Cases, MEMORY, OFF_CURVE};
use crate::analysis::packs::part::{Fault, Part};
use crate::analysis::packs::survey::Survey;
use crate::analysis::words::{capitalized, code, counted, list, percent, times};
use crate::generate::DUPLICATE;

/// From the first tenth of a ramp to the last, a smaller rise is none, or is hardly felt.
const FLAT: f64 = 0.05;
const GENTLE: f64 = 0.15;
/// The shares of a pack's levels from which on a fault is a concern.
const OFTEN_FAULTY: f64 = 0.05;
const OFTEN_ALIKE: f64 = 0.15;
const OFTEN_OFF_CURVE: f64 = 0.05;
const OFTEN_UNSEEN: f64 = 0.1;
/// Of the levels that were made.
const MANY_DUPLICATES: f64 = 0.25;
/// Fewer cases are chance, whatever their share.
const MIN_CASES: u64 = 5;
/// With fewer levels, chance alone keeps a label out.
const ENOUGH_LEVELS: u64 = 50;

pub(super) fn of(survey: &Survey) -> Vec<Finding> {
    let rules = [flat_ramp, spikes, off_curve, same_outline, same_motifs, old_scoring, unseen, unused];
    let mut findings: Vec<_> = rules.iter().filter_map(|rule| rule(survey)).collect();
    findings.extend(faults(survey));
    findings.extend(survey.parts.iter().find_map(|part| running_out(survey, part)));
    findings
}

fn is_often(cases: u64, levels: u64, share: f64) -> bool {
    cases >= MIN_CASES && cases as f64 >= share * levels as f64
}

fn flat_ramp(survey: &Survey) -> Option<Finding> {
    let rises = survey.sequence.ramps.iter().map(|(&segment, ramp)| (segment, ramp.rise(survey.scale)));
    let (segment, rise) = rises.min_by(|a, b| a.1.total_cmp(&b.1)).filter(|&(_, rise)| rise < GENTLE)?;
    let (segments, name) = (&survey.header.segments, code(&survey.name));
    let ramp = match segments.len() {
        1 => format!("The ramp of {name}"),
        _ => {
            format!("The ramp of levels {} to {} of {name}", segments[segment].first, segments[segment].last)
        }
    };
    let change = if rise > 0.0 { format!("only {} harder", percent(rise)) } else { "no harder".to_owned() };
    let result = format!("its last tenth is {change} than its first");
    if rise >= FLAT {
        return Some(Finding::note(format!("{ramp} is gentle: {result}.")));
    }
    let [low, high] = [5, 95].map(|percent| survey.difficulty.percentile(percent));
    let advice = if high >= (1.0 + 2.0 * GENTLE) * low {
        format!(
            "The levels do differ in {}: sort them anew with `reorder = true`, or give them a `curve`.",
            survey.scale
        )
    } else {
        "Its levels are all alike: widen `min_score` and `max_score`, or add a `part` of a harder profile."
            .to_owned()
    };
    Some(Finding::concern(format!("{ramp} is flat: {result}."), advice))
}

fn spikes(survey: &Survey) -> Option<Finding> {
    let mut spikes = survey.sequence.spikes.clone();
    spikes.sort_by(|a, b| b.factor.total_cmp(&a.factor));
    let (worst, name) = (spikes.first()?, code(&survey.name));
    let numbers: Vec<_> = spikes.iter().map(|spike| spike.number).collect();
    let place = level_numbers(&numbers);
    let subject = if spikes.len() == 1 { "it".to_owned() } else { format!("level {}", worst.number) };
    let text = format!(
        "{name} spikes at {place}: {subject} has {} the {} of any level around it.",
        times(worst.factor),
        survey.scale
    );
    let ids = id_list(spikes.iter().take(MAX_NAMED).map(|spike| spike.id));
    let advice = format!("Before it ships, `exclude = {ids}`; later, a `curve` with `reorder = true`.");
    Some(Finding::concern(text, advice))
}

fn off_curve(survey: &Survey) -> Option<Finding> {
    let Cases { count, first } = survey.sequence.off_curve;
    let shaped = survey.header.curves.iter().map(|curve| curve.last - curve.first + 1).sum();
    is_often(count, shaped, OFTEN_OFF_CURVE).then(|| {
        let text = format!(
            "{} strays from its curve: {}, from level {first} on, are more than {} of the range off.",
            code(&survey.name),
            of_its(count, survey),
            percent(OFF_CURVE),
        );
        let advice = "Shipped levels only change places: bring the `curve` nearer to them, or raise `count` to fill it.";
        Finding::concern(text, advice.to_owned())
    })
}

fn same_outline(survey: &Survey) -> Option<Finding> {
    let distinct = counted(survey.sample.outlines.distinct()?, "outline");
    let fault = format!("have the outline of one of the {MEMORY} before");
    look_alikes(survey, survey.sequence.same_outline, &fault, &format!(" It has {distinct} in all."))
}

fn same_motifs(survey: &Survey) -> Option<Finding> {
    look_alikes(survey, survey.sequence.same_motifs, "ask mostly the same as the one before", "")
}

fn look_alikes(survey: &Survey, Cases { count, first }: Cases, fault: &str, remark: &str) -> Option<Finding> {
    is_often(count, survey.count(), OFTEN_ALIKE).then(|| {
        let (name, levels) = (code(&survey.name), of_its(count, survey));
        let text = format!("Neighbours in {name} look alike: {levels} {fault}, first level {first}.{remark}");
        let advice = match survey.header.curves.is_empty() {
            true => "Give it a `curve`, which keeps them apart, or `rotate` several profiles.",
            false => "Raise the curve's `apart`, or `mix` in another profile to choose from.",
        };
        Finding::concern(text, advice.to_owned())
    })
}

/// A fault that several parts share is told once.
fn faults(survey: &Survey) -> Vec<Finding> {
    let mut all: Vec<(&Fault, u64)> = Vec::new();
    for fault in survey.parts.iter().flat_map(|part| &part.faults).filter(|fault| fault.levels > 0) {
        match all.iter_mut().find(|(known, _)| known.concern.metric == fault.concern.metric) {
            Some((_, levels)) => *levels += fault.levels,
            None => all.push((fault, fault.levels)),
        }
    }
    let finding = |(Fault { concern, first, .. }, levels): (&Fault, u64)| {
        let (name, share) = (code(&survey.name), percent(levels as f64 / survey.count() as f64));
        let text =
            format!("In {name}, {share} of the levels {}, such as level {}.", concern.fault, (*first)?);
        let advice = match concern.advice.strip_prefix("set ") {
            Some(setting) => format!("Set {}.", code(setting)),
            None => capitalized(concern.advice) + ".",
        };
        is_often(levels, survey.count(), OFTEN_FAULTY).then(|| Finding::concern(text, advice))
    };
    all.into_iter().filter_map(finding).collect()
}

fn running_out(survey: &Survey, part @ Part { counts, .. }: &Part) -> Option<Finding> {
    let duplicates = counts.rejected_as(DUPLICATE);
    let made = counts.count.saturating_add(duplicates);
    (!part.is_imported && is_often(duplicates, made, MANY_DUPLICATES)).then(|| {
        let (name, share) = (code(&survey.name_of(part)), percent(duplicates as f64 / made as f64));
        let text =
            format!("{name} is running out of distinct levels: {share} of those made were duplicates.");
        Finding::concern(text, "Lower `count`, or widen the profile before an update needs more.".to_owned())
    })
}

fn old_scoring(survey: &Survey) -> Option<Finding> {
    (survey.rated_anew > 0).then(|| {
        Finding::note(format!(
            "{} has {} scored by another revision than this packgen's, {}. The report rates them anew.",
            code(&survey.name),
            of_its(survey.rated_anew, survey),
            survey.kind().scoring_revision,
        ))
    })
}

fn unseen(survey: &Survey) -> Option<Finding> {
    let (levels, (figure, _)) = (survey.unseen.values().sum(), survey.unseen.iter().max_by_key(|it| it.1)?);
    is_often(levels, survey.count(), OFTEN_UNSEEN).then(|| {
        Finding::note(format!(
            "The model extrapolates for {}: {} lie outside all that were played, most often in {}.",
            code(&survey.name),
            of_its(levels, survey),
            code(figure),
        ))
    })
}

/// What the profile names, and no level has.
fn unused(survey: &Survey) -> Option<Finding> {
    let shares = survey.sample.tallies.iter().flat_map(|tally| tally.shares());
    let missing = shares.filter(|share| share.label.expected && share.of_levels == 0.0);
    let missing: Vec<_> = missing.map(|share| code(share.label.name)).collect();
    (survey.count() >= ENOUGH_LEVELS && !missing.is_empty()).then(|| {
        Finding::note(format!(
            "The profile of {} allows {}, which no level has.",
            code(&survey.name),
            list(&missing)
        ))
    })
}
