//! What the benchmarks need beyond the public API: generating and checking as separate calls.

use std::collections::VecDeque;

use super::generator::Generator;
use super::level::Level;
use super::params::Demands;
use super::rules;
use crate::base::error::{Error, Result};
use crate::base::rng::Rng;
use crate::base::typed;

/// Makes and checks candidates for one set of parameters.
pub struct Bench {
    demands: Demands,
    generator: Generator,
    level: Level,
    kept: VecDeque<Level>,
}

impl Bench {
    /// `params` are as a pack's header has them.
    pub fn new(params: &serde_json::Value) -> Result<Self> {
        let params = typed::read(params).map_err(Error::input)?;
        let demands =
            Demands::new(&params).map_err(|error| Error::input(error.message).context(error.key))?;
        Ok(Self { demands, generator: Generator::default(), level: Level::default(), kept: VecDeque::new() })
    }

    /// Generates a candidate, and says whether it would go on to the checker.
    pub fn generate(&mut self, candidate: u64) -> bool {
        self.generator.generate(&self.demands, &mut Rng::stream(0, candidate), &mut self.level).is_ok()
    }

    /// Generates a candidate, and keeps it if it would go on to the checker.
    pub fn keep(&mut self, candidate: u64) {
        if self.generate(candidate) {
            self.kept.push_back(self.level.clone());
        }
    }

    /// Checks the next of the kept candidates, and says whether it passes. After the last comes the first
    /// again.
    pub fn check_next(&mut self) -> bool {
        self.kept.rotate_left(1);
        rules::check(&self.demands, &self.kept[0], &mut self.generator.solver).is_ok()
    }
}
