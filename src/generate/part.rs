//! What one run is asked for.

use crate::base::error::{Error, Result};
use crate::pack::profile::Profile;
use crate::pack::{Band, MAX_COUNT};

/// A request for new levels from one profile and one seed. In a pack it becomes one segment.
#[derive(Debug, Clone)]
pub(crate) struct Part {
    pub profile: Profile,
    pub seed: String,
    pub count: u64,
    pub band: Band,
    #[cfg(feature = "authoring")]
    pub order: crate::pack::Order,
}

impl Part {
    /// A part that takes levels of any score, in the order in which they come.
    pub(crate) fn plain(profile: &Profile, seed: &str, count: u64) -> Self {
        Self {
            profile: profile.clone(),
            seed: seed.to_owned(),
            count,
            band: Band::default(),
            #[cfg(feature = "authoring")]
            order: crate::pack::Order::Generated,
        }
    }

    pub(crate) fn check_count(count: u64) -> Result<u64> {
        if (1..=MAX_COUNT).contains(&count) {
            Ok(count)
        } else {
            Err(Error::input(format!("the count must be from 1 to {MAX_COUNT}")))
        }
    }

    /// Refuses a band on the effort if the family's levels have no effort.
    pub(crate) fn check_band(&self) -> Result<()> {
        let kind = self.profile.kind();
        if self.band.bounds_effort() && !kind.has_effort {
            return Err(Error::input(format!(
                "{} levels have no effort; set the band on their score",
                kind.name
            )));
        }
        Ok(())
    }
}
