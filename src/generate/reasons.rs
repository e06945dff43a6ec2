//! Why candidates of any family are turned down, and words for a run that gave up.

use super::unmet::describe_conditions;
use crate::base::score::Score;
use crate::families::kind::Kind;
use crate::pack::conditions::REASON_PREFIX;
use crate::pack::profile::Profile;
use crate::pack::stats::Counts;
use crate::puzzle::Rejection;

pub(crate) const ISOMORPH: Rejection =
    Rejection { name: "isomorph", meaning: "it is an earlier level in disguise" };
pub(crate) const DUPLICATE: Rejection =
    Rejection { name: "duplicate", meaning: "it repeats a level of this run" };
pub(crate) const OUT_OF_BAND: Rejection =
    Rejection { name: "out_of_band", meaning: "its score or effort is outside the band" };
pub(crate) const EXCLUDED: Rejection = Rejection {
    name: "excluded",
    meaning: "it is already shipped, or in an excluded pack or an earlier part",
};
pub(crate) const OFF_CURVE: Rejection =
    Rejection { name: "off_curve", meaning: "no open slot asks for its difficulty" };
pub(crate) const ALIKE: Rejection =
    Rejection { name: "alike", meaning: "it is too much like a neighbour of the slot that it fits" };

/// Why a candidate did not become a level.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reason {
    /// One of the [`rejections`] that every profile of the family has.
    Listed(Rejection),
    /// It fails the profile's condition at this position.
    Condition(usize),
}

impl Reason {
    /// Its key in the statistics of a run of this profile.
    pub(crate) fn name(self, profile: &Profile) -> &str {
        match self {
            Self::Listed(rejection) => rejection.name,
            Self::Condition(at) => &profile.filter().tests[at].reason,
        }
    }
}

impl From<Rejection> for Reason {
    fn from(rejection: Rejection) -> Self {
        Self::Listed(rejection)
    }
}

/// Every reason for which a candidate of this family can be rejected. Shards store a reason as its position here.
pub(crate) fn rejections(kind: &Kind) -> impl Iterator<Item = Rejection> {
    [DUPLICATE, OUT_OF_BAND, EXCLUDED, ISOMORPH]
        .into_iter()
        .chain(kind.rejections.iter().copied())
        .chain([OFF_CURVE, ALIKE])
}

/// What a key in the statistics means, as a clause that can follow a colon.
pub(crate) fn rejection_meaning(kind: &Kind, name: &str) -> Option<&'static str> {
    if name.starts_with(REASON_PREFIX) {
        return Some("it does not meet this condition");
    }
    rejections(kind).find(|rejection| rejection.name == name).map(|rejection| rejection.meaning)
}

/// The lines that follow the message of a run that gave up: one for each reason, the most frequent first,
/// then one for each condition, then `remark`, and then the family's advice.
pub(crate) fn explain(profile: &Profile, counts: &Counts, remark: Option<String>) -> String {
    let kind = profile.kind();
    let ranked = counts.ranked_rejections();
    let line = |&(reason, count): &(&str, u64)| {
        format!("{count} {reason}: {}", rejection_meaning(kind, reason).unwrap_or_default())
    };
    let most_frequent =
        ranked.first().and_then(|(name, _)| rejections(kind).find(|known| known.name == *name));
    let advice = most_frequent.and_then(|rejection| profile.info().advice(rejection));
    let conditions = if has_unmet_conditions(counts) { describe_conditions(profile) } else { Vec::new() };
    let lines = ranked.iter().map(line).chain(conditions).chain(remark).chain(advice);
    lines.map(|line| format!("\n  {line}")).collect()
}

/// Whether a condition has rejected any of the candidates.
pub(super) fn has_unmet_conditions(counts: &Counts) -> bool {
    counts.rejected.keys().any(|reason| reason.starts_with(REASON_PREFIX))
}

/// The range of the values that were seen so far.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct SeenRange {
    /// The lowest and the highest value, once there is any.
    pub bounds: Option<(Score, Score)>,
}

impl SeenRange {
    pub(crate) fn add(&mut self, value: Score) {
        let (low, high) = self.bounds.unwrap_or((value, value));
        self.bounds = Some((low.min(value), high.max(value)));
    }
}
