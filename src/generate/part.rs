//! What one run is asked for.

use crate::base::error::{Error, Result};
use crate::pack::profile::Profile;
use crate::pack::{Band, MAX_COUNT, Order, Segment};

/// New levels from one profile and seed. It becomes one segment.
#[derive(Debug, Clone)]
pub(crate) struct Part {
    pub profile: Profile,
    pub seed: String,
    pub count: u64,
    pub band: Band,
    pub order: Order,
}

impl Part {
    /// Any scores, as they come.
    pub(crate) fn plain(profile: &Profile, seed: &str, count: u64) -> Self {
        Self {
            profile: profile.clone(),
            seed: seed.to_owned(),
            count,
            band: Band::default(),
            order: Order::Generated,
        }
    }

    pub(crate) fn check_count(count: u64) -> Result<u64> {
        if (1..=MAX_COUNT).contains(&count) {
            Ok(count)
        } else {
            Err(Error::input(format!("the count must be from 1 to {MAX_COUNT}")))
        }
    }

    /// Refuses a band that its family cannot be held to.
    pub(crate) fn check_band(&self) -> Result<()> {
        match self.profile.kind() {
            kind if self.band.bounds_effort() && !kind.has_effort => {
                Err(Error::input(format!("{} levels have no effort; set the band on their score", kind.name)))
            }
            _ => Ok(()),
        }
    }

    /// The segment that this part becomes behind `before` other levels.
    pub(crate) fn segment(&self, before: u64) -> Segment {
        let mut segment = Segment::new(&self.profile, &self.seed, before + 1, before + self.count);
        (segment.band, segment.order) = (self.band, self.order);
        segment
    }
}
