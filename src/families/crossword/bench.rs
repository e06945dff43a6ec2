//! The stages one by one, for `benches/crossword`. No part of the API.

use serde_json::{Map, Value};

use super::family::{Crossword, Scratch};
use super::generator::Pass;
use super::level::Level;
use super::params::Params;
use super::resolve::resolve;
use crate::base::names::{fields_of, snake_case};
use crate::base::rng::Rng;
use crate::puzzle::{Family, Make, Store};

/// Holds one finished candidate, on which each stage can run again.
pub struct Stages {
    family: Crossword,
    scratch: Scratch,
    rng: Rng,
    level: Level,
    bytes: Vec<u8>,
}

impl Stages {
    /// Starts on the first candidate of a built-in profile.
    pub fn new(profile: &str) -> Self {
        let (_, text) =
            Crossword::LISTING.profiles.iter().find(|(name, _)| *name == profile).expect("a built-in name");
        let table: Value = toml::from_str(text).expect("a built-in profile is TOML");
        let member = |&key: &&str| Some((key.to_owned(), table["params"].get(snake_case(key))?.clone()));
        let members = Map::from_iter(fields_of::<Params>().iter().filter_map(member));
        let written = serde_json::from_value(members.into()).expect("a built-in profile has the right types");
        let params = resolve(written, &|_, path| path.into()).expect("a built-in profile is possible");
        let mut stages = Self {
            family: Crossword::new(&params).expect("a built-in profile is valid"),
            scratch: Scratch::default(),
            rng: Rng::from_bytes(b"bench"),
            level: Level::default(),
            bytes: Vec::new(),
        };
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
        self.scratch.generator.fill_numbers(
            &self.family.params,
            &self.family.facts,
            Pass::Only,
            &mut self.rng,
        )
    }

    /// Gives the outline other blanks.
    pub fn blanks(&mut self) -> bool {
        let knots = u32::from(self.family.params.logic_percent > 0);
        self.scratch.generator.choose_blanks(&self.family.params, &self.family.facts, knots, &mut self.rng)
    }

    /// Checks the rules, solves and rates.
    pub fn check(&mut self) -> bool {
        self.family.check(&self.level, &mut self.scratch).is_ok()
    }

    /// Writes the canonical form and the record.
    pub fn serialise(&mut self) -> usize {
        self.bytes.clear();
        self.family.write_canonical(&self.level, &mut self.scratch, &mut self.bytes);
        serde_json::to_writer(&mut self.bytes, &self.level.members()).expect("a record can be written");
        self.bytes.len()
    }
}
