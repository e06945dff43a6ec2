//! What stands out, as sentences. `docs/tuning.md` lists the rules.
//!
//! A concern is something that a designer would act on, and names the key to change. What was asked
//! for, or costs only time, is none.

mod ladder;
mod pack;
mod plays;

use super::fieldwork::Fieldwork;
use super::ladder::Ladder;
use super::survey::Survey;
use crate::analysis::html::Finding;
use crate::analysis::words::{counted, list, number};
use crate::base::id::LevelId;

/// More ids than these would bury a sentence.
const MAX_NAMED: usize = 8;

/// Concerns come first.
pub(super) fn of(surveys: &[Survey], fieldwork: Option<&Fieldwork>) -> Vec<Finding> {
    let mut findings = fieldwork.map(|fieldwork| plays::of(fieldwork, surveys)).unwrap_or_default();
    findings.extend(Ladder::all(surveys).iter().flat_map(ladder::of));
    findings.extend(surveys.iter().flat_map(pack::of));
    findings.sort_by_key(|finding| finding.advice.is_none());
    if findings.iter().all(|finding| finding.advice.is_none()) {
        findings.insert(0, Finding::note("Nothing calls for a change.".to_owned()));
    }
    findings
}

/// A recipe's list of ids.
pub(super) fn id_list(ids: impl IntoIterator<Item = LevelId>) -> String {
    format!("[{}]", Vec::from_iter(ids.into_iter().map(|id| format!("\"{id}\""))).join(", "))
}

/// `level 7`, `levels 7 and 9`, `levels 7, 9, … and 12 more`.
fn level_numbers(numbers: &[u64]) -> String {
    let mut named: Vec<_> = numbers.iter().take(MAX_NAMED).map(u64::to_string).collect();
    let more = (numbers.len() - named.len()) as u64;
    named.extend((more > 0).then(|| format!("{} more", number(more))));
    format!("level{} {}", if numbers.len() == 1 { "" } else { "s" }, list(&named))
}

/// `3 of its 150 levels`.
fn of_its(part: u64, survey: &Survey) -> String {
    format!("{} of its {}", number(part), counted(survey.count(), "level"))
}
