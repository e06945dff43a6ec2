//! The levels of a pack that come from one profile.

use serde::{Deserialize, Serialize};

use super::band::Band;
use crate::pack::level::record::Revisions;
use crate::pack::profile::{self, Profile};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Segment {
    /// Its lowest and its highest level number.
    pub first: u64,
    pub last: u64,
    /// How many levels it has, if the pack's segments interleave.
    #[serde(rename = "count", default, skip_serializing_if = "Option::is_none")]
    pub(super) interleaved_count: Option<u64>,
    #[serde(with = "profile::as_stored")]
    pub profile: Profile,
    pub seed: String,
    pub generator_revision: u32,
    pub scoring_revision: u32,
    #[serde(flatten)]
    pub band: Band,
    pub order: Order,
    /// Its levels came from elsewhere, and no seed makes them again.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub imported: bool,
    /// Its levels are not simply the first that its seed gives.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub picked: bool,
}

#[cfg(feature = "authoring")]
impl Segment {
    /// Levels `first` to `last`, with the current revisions.
    pub(crate) fn new(profile: &Profile, seed: &str, first: u64, last: u64) -> Self {
        Self {
            first,
            last,
            interleaved_count: None,
            profile: profile.clone(),
            seed: seed.to_owned(),
            generator_revision: profile.kind().generator_revision,
            scoring_revision: profile.kind().scoring_revision,
            band: Band::default(),
            order: Order::Generated,
            imported: false,
            picked: false,
        }
    }

    /// Starts a segment of imported levels with level `number`.
    pub(crate) fn imported(profile: &Profile, number: u64) -> Self {
        Self { imported: true, ..Self::new(profile, crate::families::adopter::IMPORTED_SEED, number, number) }
    }

    /// Takes in `count` more levels, whose numbers lie from `first` to `last`.
    pub(crate) fn add(&mut self, first: u64, last: u64, count: u64) {
        self.set_places(self.first.min(first), self.last.max(last), self.count() + count);
    }

    pub(crate) fn set_places(&mut self, first: u64, last: u64, count: u64) {
        self.first = first;
        self.last = last;
        self.interleaved_count = Some(count);
    }

    /// The same segment without a count, as if it held every level from its first to its last.
    pub(crate) fn into_range(self) -> Self {
        Self { interleaved_count: None, ..self }
    }
}

impl Segment {
    pub(crate) fn count(&self) -> u64 {
        self.interleaved_count.unwrap_or(self.span())
    }

    /// How many numbers there are from its first to its last.
    pub(super) fn span(&self) -> u64 {
        self.last.saturating_add(1).saturating_sub(self.first)
    }

    pub(crate) fn revisions(&self) -> Revisions {
        [self.generator_revision, self.scoring_revision]
    }

    /// Drops the band, and the conditions on score and effort, for a level that is rated on another scale.
    pub(crate) fn drop_bounds_on_rating(&mut self) {
        self.band = Band::default();
        self.profile = self.profile.without_conditions_on_rating();
    }

    /// Whether this packgen would give its levels the same scores.
    pub(crate) fn has_current_scoring(&self) -> bool {
        self.scoring_revision == self.profile.kind().scoring_revision
    }
}

/// The order of the levels of one run.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[serde(rename_all = "lowercase")]
pub enum Order {
    /// As they are made.
    #[default]
    Generated,
    /// By rising score, and on equal scores by rising effort.
    Ramp,
}
