//! What a pack's header says of its design, beside the curves: stages, pins and tags.
//!
//! A loader needs none of it. It is there so that an update, `verify` and `report` know what the designer meant.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::base::error::{Error, Result};

/// The tag of each level that a curve lifts.
pub(crate) const BOSS_TAG: &str = "boss";

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Design {
    /// The number of each stage's first level. A stage ends where the next one starts.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub stages: BTreeSet<u64>,
    /// By rising number.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pins: Vec<Pin>,
    /// Every tag that one of the pack's levels has.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub tags: BTreeSet<String>,
}

/// A number whose level the designer chose. No curve holds for it, and no re-ordering moves it.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Pin {
    pub number: u64,
    /// Its level, or the one that this replaces, was shipped under another number.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub moved: bool,
}

impl Design {
    /// Fails unless it fits a pack of `count` levels.
    pub(super) fn check(&self, count: u64) -> Result<()> {
        let mut numbers = self.stages.iter().copied().chain(self.pins.iter().map(|pin| pin.number));
        if let Some(number) = numbers.find(|number| !(1..=count).contains(number)) {
            return Err(Error::input(format!("a stage or a pin names level {number}, which does not exist")));
        }
        if !self.pins.is_sorted_by(|one, next| one.number < next.number) {
            return Err(Error::input("the pins do not rise by number"));
        }
        Ok(())
    }

    pub(crate) fn pin(&self, number: u64) -> Option<Pin> {
        let at = self.pins.binary_search_by_key(&number, |pin| pin.number).ok()?;
        Some(self.pins[at])
    }

    pub(crate) fn is_pinned(&self, number: u64) -> bool {
        self.pin(number).is_some()
    }

    /// A number that was ever declared as moved stays so, since a pack may be compared with any earlier release.
    #[cfg(feature = "authoring")]
    pub(crate) fn add_pin(&mut self, pin: Pin) {
        match self.pins.binary_search_by_key(&pin.number, |pin| pin.number) {
            Ok(at) => self.pins[at].moved |= pin.moved,
            Err(at) => self.pins.insert(at, pin),
        }
    }
}
