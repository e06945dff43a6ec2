//! Checks that the designer has seen and accepts.

use std::str::FromStr;

use super::kinds::ReportFinding;
use crate::analysis::finding::{Finding, FindingLevel};
use crate::base::error::{Error, Result, suggestion};

/// The kinds of finding that are checks. A failed expectation is not among them, since it cannot be allowed.
const ALLOWABLE_KINDS: [&str; 13] = [
    "flat_ramp",
    "spikes",
    "cliff",
    "gap",
    "off_curve",
    "same_outline",
    "same_content",
    "faulty_levels",
    "running_out",
    "levels_to_retire",
    "part_off_pace",
    "part_abandoned",
    "poor_agreement",
];

/// A kind of check that is meant, so that a report gives it as a note.
///
/// It parses from `KIND` for all packs, or from `KIND:PACK` for one, such as `cliff:bonus`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct AllowedCheck {
    kind: String,
    pack: Option<String>,
}

impl FromStr for AllowedCheck {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (kind, pack) = match text.split_once(':') {
            Some((kind, pack)) => (kind.trim(), Some(pack.trim().to_owned())),
            None => (text.trim(), None),
        };
        if !ALLOWABLE_KINDS.contains(&kind) {
            return Err(Error::input(format!(
                "`{kind}` is no check that can be allowed; {}",
                suggestion(kind, ALLOWABLE_KINDS)
            )));
        }
        Ok(Self { kind: kind.to_owned(), pack })
    }
}

impl AllowedCheck {
    /// Refuses a pack that the report does not have, which is most likely misspelt.
    pub(super) fn check_pack(&self, names: &[String]) -> Result<()> {
        match &self.pack {
            Some(pack) if !names.contains(pack) => Err(Error::input(format!(
                "`{}` is allowed for `{pack}`, but there is no such pack; {}",
                self.kind,
                suggestion(pack, names)
            ))),
            _ => Ok(()),
        }
    }

    /// Makes the finding a note, if it is the check that is allowed.
    pub(super) fn apply(&self, finding: &mut Finding<ReportFinding>) {
        let is_of_pack = self.pack.is_none() || self.pack == finding.pack;
        let is_of_kind = || serde_json::to_value(&finding.kind).is_ok_and(|json| json["kind"] == *self.kind);
        if finding.level == FindingLevel::Check && is_of_pack && is_of_kind() {
            finding.level = FindingLevel::Note;
            finding.message += " This is allowed.";
            finding.advice = None;
        }
    }
}
