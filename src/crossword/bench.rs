//! The stages one by one, for `benches/crossword`. No part of the API.

use super::level::Level;
use super::{Crossword, Scratch};
use crate::base::rng::Rng;
use crate::family::{Family, Make, Store};
use crate::profile::Profile;

/// Holds one finished candidate, on which each stage can run again.
pub struct Stages {
    family: Crossword,
    scratch: Scratch,
    rng: Rng,
    level: Level,
    bytes: Vec<u8>,
}

impl Crossword {
    /// The family behind a crossword profile.
    pub(super) fn of(profile: &Profile) -> Self {
        let params = serde_json::from_value(profile.params().clone()).expect("a crossword profile");
        Self::new(&params).expect("a loaded profile is valid")
    }
}

impl Stages {
    /// Starts on the first candidate of a crossword profile.
    pub fn new(profile: &Profile) -> Self {
        let (scratch, level, bytes) = Default::default();
        let mut stages =
            Self { family: Crossword::of(profile), scratch, rng: Rng::from_bytes(b"bench"), level, bytes };
        stages.next_candidate();
        stages
    }

    /// All three stages of generation.
    pub fn next_candidate(&mut self) {
        while self.family.generate(&mut self.rng, &mut self.scratch, &mut self.level).is_err() {}
    }

    /// Grows another outline.
    pub fn layout(&mut self) -> bool {
        let params = &self.family.params;
        self.scratch.generator.lay_out(
            params,
            self.family.sizes[0],
            params.reachable_crossings(),
            &mut self.rng,
        )
    }

    /// Gives the outline other numbers.
    pub fn numbers(&mut self) -> bool {
        self.scratch.generator.fill_numbers(&self.family.params, &mut self.rng)
    }

    /// Gives the outline other blanks.
    pub fn blanks(&mut self) -> bool {
        let knots = u32::from(self.family.params.logic_percent > 0);
        self.scratch.generator.choose_blanks(&self.family.params, knots, &mut self.rng)
    }

    /// Checks the rules, solves and rates.
    pub fn check(&mut self) -> bool {
        self.family.check(&self.level, &mut self.scratch).is_ok()
    }

    /// Writes the canonical form and the record.
    pub fn serialise(&mut self) -> usize {
        self.bytes.clear();
        self.family.write_canonical(&self.level, &mut self.scratch, &mut self.bytes);
        self.level.write_members(&mut self.bytes);
        self.bytes.len()
    }
}
