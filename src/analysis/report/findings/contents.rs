//! Findings about the levels of one pack, whatever their order.

use super::{is_often, of_its_levels};
use crate::analysis::finding::{Finding, Wording};
use crate::analysis::report::kinds::ReportFinding;
use crate::analysis::report::order::Occurrences;
use crate::analysis::report::pack::MeasuredPack;
use crate::analysis::words::{capitalized, code, list, percent};
use crate::generate::DUPLICATE;
use crate::puzzle::metrics::Concern;

/// The shares of a pack's levels from which on something is flagged.
const OFTEN_FAULTY: f64 = 0.05;
const OFTEN_OUT_OF_RANGE: f64 = 0.1;
/// A profile is running out if this share of the levels that it made were duplicates.
const MANY_DUPLICATES: f64 = 0.25;
/// In a smaller pack, an operator or a strategy may be missing by chance.
const MIN_LEVELS_FOR_UNUSED: u64 = 50;

pub(super) fn of(pack: &MeasuredPack) -> Vec<Finding<ReportFinding>> {
    let mut found = faulty_levels(pack);
    let rules = [running_out, old_scoring, model_extrapolates, unused_options];
    found.extend(rules.iter().filter_map(|rule| rule(pack)));
    found.into_iter().map(|(kind, wording)| wording.of(kind, Some(&pack.name))).collect()
}

/// One finding for each of the family's concerns, even if several parts share it.
fn faulty_levels(pack: &MeasuredPack) -> Vec<(ReportFinding, Wording)> {
    let mut totals: Vec<(&Concern, Occurrences)> = Vec::new();
    for of_part in pack.parts.iter().flat_map(|part| &part.concerns).filter(|it| it.levels.count > 0) {
        match totals.iter_mut().find(|(concern, _)| concern.metric == of_part.concern.metric) {
            Some((_, total)) => total.count += of_part.levels.count,
            None => totals.push((&of_part.concern, of_part.levels)),
        }
    }
    let mut found = Vec::new();
    for (concern, Occurrences { count, first }) in totals {
        if is_often(count, pack.count(), OFTEN_FAULTY) {
            let share = percent(count as f64 / pack.count() as f64);
            let message = format!(
                "In {}, {share} of the levels {}, such as level {first}.",
                code(&pack.name),
                concern.fault
            );
            let kind = ReportFinding::FaultyLevels { metric: concern.metric.to_owned(), count, first };
            found.push((kind, Wording::check(message, capitalized(concern.advice) + ".")));
        }
    }
    found
}

/// Flags the first part that is running out.
fn running_out(pack: &MeasuredPack) -> Option<(ReportFinding, Wording)> {
    for (at, part) in pack.parts.iter().enumerate() {
        let duplicates = part.counts.rejected_as(DUPLICATE);
        let made = part.counts.count.saturating_add(duplicates);
        if !part.is_imported && is_often(duplicates, made, MANY_DUPLICATES) {
            let duplicate_share = duplicates as f64 / made as f64;
            let message = format!(
                "{} is running out of distinct levels: {} of those made were duplicates.",
                code(&pack.part_name(at)),
                percent(duplicate_share)
            );
            let advice = "Lower `count`, or widen the profile before an update needs more.";
            return Some((
                ReportFinding::RunningOut { part: at, duplicate_share },
                Wording::check(message, advice),
            ));
        }
    }
    None
}

fn old_scoring(pack: &MeasuredPack) -> Option<(ReportFinding, Wording)> {
    let count = pack.rated_again;
    if count == 0 {
        return None;
    }
    let message = format!(
        "{} has {} scored by another revision than this packgen's, {}. The report rates them anew.",
        code(&pack.name),
        of_its_levels(count, pack),
        pack.kind().scoring_revision,
    );
    Some((ReportFinding::OldScoring { count }, Wording::note(message)))
}

fn model_extrapolates(pack: &MeasuredPack) -> Option<(ReportFinding, Wording)> {
    let count = pack.out_of_range.values().sum();
    if !is_often(count, pack.count(), OFTEN_OUT_OF_RANGE) {
        return None;
    }
    let (figure, _) = pack.out_of_range.iter().max_by_key(|&(_, levels)| levels)?;
    let message = format!(
        "The model extrapolates for {}: {} lie outside all that were played, most often in {}.",
        code(&pack.name),
        of_its_levels(count, pack),
        code(figure),
    );
    Some((ReportFinding::ModelExtrapolates { count, figure: figure.clone() }, Wording::note(message)))
}

fn unused_options(pack: &MeasuredPack) -> Option<(ReportFinding, Wording)> {
    let shares = pack.sample.tallies.iter().flat_map(|tally| tally.shares());
    let unused = shares.filter(|share| share.label.expected && share.of_levels == 0.0);
    let names: Vec<String> = unused.map(|share| share.label.name.to_owned()).collect();
    if names.is_empty() || pack.count() < MIN_LEVELS_FOR_UNUSED {
        return None;
    }
    let listed: Vec<String> = names.iter().map(|name| code(name)).collect();
    let message =
        format!("The profile of {} allows {}, which no level has.", code(&pack.name), list(&listed));
    Some((ReportFinding::UnusedOptions { names }, Wording::note(message)))
}
