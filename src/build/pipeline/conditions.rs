//! Settles the conditions that hold for every level that a plan adds to its pack.
//!
//! A game's tray does not grow with an update. So an extension that states no conditions goes on with the shipped ones.

use super::plan::{PackConditions, Plan};
use crate::base::error::{Cause, Error, Result};
use crate::pack::Header;
use crate::pack::conditions::Condition;

impl Plan {
    /// Holds the parts to the `stated` conditions. With `None`, it holds them to those of the base.
    pub(crate) fn set_conditions(&mut self, stated: Option<Vec<Condition>>) -> Result<()> {
        let are_inherited = stated.is_none();
        self.conditions =
            PackConditions { all: stated.unwrap_or_else(|| self.shipped_conditions()), are_inherited };
        for part in &mut self.parts {
            part.profile = part.profile.with_conditions(self.conditions.all.iter().cloned())?;
        }
        Ok(())
    }

    /// The conditions that the base's levels were made under.
    pub(crate) fn shipped_conditions(&self) -> Vec<Condition> {
        self.base.as_ref().map(|base| common_conditions(&base.header)).unwrap_or_default()
    }
}

impl PackConditions {
    /// If a run has given up under conditions that the user did not state, its error says where they come from.
    pub(super) fn explain(&self, error: Error) -> Error {
        if !self.are_inherited || self.all.is_empty() || error.cause() != Cause::Exhausted {
            return error;
        }
        let quoted: Vec<_> = self.all.iter().map(|condition| format!("`{condition}`")).collect();
        error.with_note(format_args!(
            "the shipped conditions go on until you state others: {}",
            quoted.join(", ")
        ))
    }
}

/// The conditions that all generated levels of the pack were made under. Those on an earlier scale of scores are left out.
fn common_conditions(header: &Header) -> Vec<Condition> {
    // A pinned level has the profile of another pack, which says nothing of this one.
    let generated = header.segments.iter().filter(|own| !own.imported && !header.design.is_pinned(own.first));
    let Some(mut last) = generated.clone().next_back().cloned() else { return Vec::new() };
    if !last.has_current_scoring() {
        last.drop_bounds_on_rating();
    }
    let is_common =
        |condition: &&Condition| generated.clone().all(|own| own.profile.conditions().contains(condition));
    last.profile.conditions().iter().filter(is_common).cloned().collect()
}
