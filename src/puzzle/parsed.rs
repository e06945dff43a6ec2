//! A level as its family's own type, on which the hooks of `Show` and `Measure` work.

use std::sync::{Arc, OnceLock};

use super::{Flaw, Make};
use crate::base::scratch::with_scratch;

/// A level that was read from its record, together with its profile.
pub(crate) struct Parsed<F: Make> {
    pub family: Arc<F>,
    pub level: F::Level,
    rating: OnceLock<Result<F::Rating, Flaw>>,
}

impl<F: Make> Parsed<F> {
    pub(crate) fn new(family: &Arc<F>, level: F::Level) -> Self {
        Self { family: Arc::clone(family), level, rating: OnceLock::new() }
    }

    /// Notes what the checker has found for a new `level`.
    pub(crate) fn set_rating(&mut self, rating: F::Rating) {
        self.rating = OnceLock::from(Ok(rating));
    }

    /// What the checker finds. It runs once, however many hooks ask.
    pub(crate) fn rating(&self) -> Result<&F::Rating, Flaw> {
        let check = || with_scratch(|scratch| self.family.check(&self.level, scratch));
        self.rating.get_or_init(check).as_ref().map_err(Flaw::clone)
    }
}
