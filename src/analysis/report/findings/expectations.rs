//! Findings about what a pack was expected to be like.

use crate::analysis::finding::{Finding, Wording};
use crate::analysis::report::kinds::ReportFinding;
use crate::analysis::report::pack::MeasuredPack;
use crate::analysis::words::{code, list};

pub(super) fn of(pack: &MeasuredPack) -> Vec<Finding<ReportFinding>> {
    let name = code(&pack.name);
    let mut found = Vec::new();
    for checked in &pack.expectations {
        let condition = checked.expectation.to_string();
        let value = checked.value;
        let message = format!("In {name}, {checked}.");
        found.push(if checked.holds {
            (ReportFinding::MetExpectation { condition, value }, Wording::note(message))
        } else {
            let advice = "Change the pack, or the expectation if the pack is as you mean it.";
            (ReportFinding::FailedExpectation { condition, value }, Wording::check(message, advice))
        });
    }
    if !pack.skipped_expectations.is_empty() {
        let conditions: Vec<String> = pack.skipped_expectations.iter().map(ToString::to_string).collect();
        let listed: Vec<String> = conditions.iter().map(|condition| code(condition)).collect();
        let message = format!(
            "{name} is not held to {}: {} levels have no such figure.",
            list(&listed),
            pack.kind().name
        );
        found.push((ReportFinding::SkippedExpectations { conditions }, Wording::note(message)));
    }
    found.into_iter().map(|(kind, wording)| wording.of(kind, Some(&pack.name))).collect()
}
